"""Compose the robots of a cell file, and the tools on them, into one URDF."""

import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tamp_sampler_ros.model.cell_file import RobotEntry
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import EYE, Array, from_xyz_rpy
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.robot.description.urdf import (
    ENDLESS,
    VERSIONS,
    collision,
    collisions,
    element,
    origin,
    plain_joint,
    plain_link,
    rate_limit,
    root_link,
)
from tamp_sampler_ros.robot.description.xml_files import read_xml

__all__ = [
    "BASE_JOINTS",
    "ENDLESS",
    "ROOT",
    "Description",
    "Tool",
    "add_tool",
    "compose",
    "read_xml",
]

ROOT = "cell_origin"
BASE_JOINTS = ("base_x", "base_y", "base_yaw")
LinkPairs = set[frozenset[str]]


class Tool(NamedTuple):
    """Boxes, cylinders, spheres and meshes that are fixed to `link`, with poses in its frame."""

    name: str
    link: str
    shapes: tuple[SceneObject, ...]
    touch_links: tuple[str, ...] = ()


@dataclass
class Description:
    """One plain URDF, rooted at the world frame, with prefixed names and absolute mesh paths.

    Continuous joints are revolute with limits of ±ENDLESS, so that each joint has one value.
    Position limits are the soft ones, where those are tighter.
    """

    urdf: ET.Element
    rates: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The limits of each joint's acceleration and jerk."""
    visuals: dict[str, Callable[[], list[ET.Element]]] = field(default_factory=dict)
    """Each link's visual elements, as collision elements. They are read when they are needed."""
    drawn_only: set[str] = field(default_factory=set)
    """Links that came without collision elements, and have their visual ones for those."""
    exempt: LinkPairs = field(default_factory=set)
    """Pairs that the SRDFs say need no collision check."""
    touching: LinkPairs = field(default_factory=set)
    """Pairs that they exempt as `Default`: those touched in one pose, and may still crash."""
    envelopes: set[str] = field(default_factory=set)
    """Links with `disable_default_collisions`. They are checked only in the `enabled` pairs."""
    enabled: LinkPairs = field(default_factory=set)

    @property
    def text(self) -> str:
        return ET.tostring(self.urdf, encoding="unicode")

    @property
    def links(self) -> dict[str, ET.Element]:
        return {link.attrib["name"]: link for link in self.urdf.iterfind("link")}


@contextmanager
def _place(where: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _joint(name: str, parent: str, child: str, pose: Array, kind: str = "fixed") -> ET.Element:
    ends = element("parent", link=parent), element("child", link=child)
    return element("joint", *ends, origin(pose), name=name, type=kind)


def _mount(cell: ET.Element, entry: RobotEntry, root: str) -> None:
    """Fix a robot to the world, or to a carriage that slides along x and y and turns about z."""
    parent, pose = ROOT, entry.pose
    if entry.mobile:
        spans = (entry.mobile.x, entry.mobile.y, (-ENDLESS, ENDLESS))
        shift, pose = from_xyz_rpy(entry.xyz), from_xyz_rpy(rpy=entry.rpy)
        for name, axis, span in zip(BASE_JOINTS, ("1 0 0", "0 1 0", "0 0 1"), spans, strict=True):
            kind, speed = ("revolute", 1.0) if name == "base_yaw" else ("prismatic", 0.5)
            link = f"{entry.prefix}{name}_link"
            joint = _joint(entry.prefix + name, parent, link, shift, kind)
            limit = element("limit", lower=span[0], upper=span[1], velocity=speed, effort=1000)
            joint.extend([element("axis", xyz=axis), limit])
            cell.extend([element("link", name=link), joint])
            parent, shift = link, EYE
    cell.append(_joint(entry.prefix + "mount", parent, root, pose))


def _visuals(link: ET.Element, path: Path) -> list[ET.Element]:
    with _place(f"{path}: link {link.get('name')!r}"):
        return collisions(link, "visual", path.parent)


def _link(description: Description, given: ET.Element, prefix: str, path: Path) -> ET.Element:
    name = prefix + given.attrib["name"]
    with _place(f"{path}: link {given.get('name')!r}"):
        link = plain_link(given, name, path.parent)
    description.visuals[name] = partial(_visuals, given, path)
    if link.find("collision") is None and given.find("visual") is not None:
        try:
            link.extend(_visuals(given, path))
        except InputError as error:
            raise InputError(f"{error}; it has no <collision>, so its <visual> counts") from None
        description.drawn_only.add(name)
    return link


def _add_robot(description: Description, entry: RobotEntry) -> None:
    path, prefix = resolve(entry.urdf), entry.prefix
    robot = read_xml(path, entry.xacro_args)
    if (version := robot.get("version", VERSIONS[0])) not in VERSIONS:
        raise InputError(f"{path}: URDF {version} cannot be read; valid: {', '.join(VERSIONS)}")
    for part in robot:
        if part.tag in ("link", "joint") and not part.get("name"):
            raise InputError(f"{path}: a <{part.tag}> has no name")
    links = [_link(description, link, prefix, path) for link in robot.iterfind("link")]
    joints = []
    for joint in robot.iterfind("joint"):
        with _place(f"{path}: joint {joint.get('name')!r}"):
            joints.append(plain_joint(joint, prefix))
            rates = rate_limit(joint, "acceleration", "deceleration"), rate_limit(joint, "jerk")
        description.rates[prefix + joint.attrib["name"]] = rates
    for name, frame in entry.frames.items():
        known = [link.attrib["name"].removeprefix(prefix) for link in links]
        if frame.parent not in known:
            raise InputError(
                f"robots: frames.{name}.parent: {unknown('link', frame.parent, known)}"
            )
        links.append(element("link", name=prefix + name))
        mount = _joint(f"{prefix}{name}_mount", prefix + frame.parent, prefix + name, frame.pose)
        joints.append(mount)
    with _place(path):
        root = root_link([link.attrib["name"] for link in links], joints)
    description.urdf.extend(links + joints)
    _mount(description.urdf, entry, root)


def _add_semantics(description: Description, entry: RobotEntry, srdf: ET.Element) -> None:
    def pair(node: ET.Element) -> frozenset[str]:
        return frozenset(entry.prefix + node.get(key, "") for key in ("link1", "link2"))

    for node in srdf.iter("disable_collisions"):
        by_chance = node.get("reason", "").lower() == "default"
        (description.touching if by_chance else description.exempt).add(pair(node))
    description.enabled.update(map(pair, srdf.iter("enable_collisions")))
    for node in srdf.iter("disable_default_collisions"):
        description.envelopes.add(entry.prefix + node.get("link", ""))


def _geometry(thing: SceneObject) -> ET.Element:
    if thing.mesh:
        return element("mesh", filename=str(resolve(thing.mesh)), scale=(thing.scale or 1.0,) * 3)
    sizes = {"size": thing.size, "radius": thing.radius, "length": thing.height}
    return element(thing.shape, **{key: size for key, size in sizes.items() if size})


def add_tool(description: Description, tool: Tool) -> None:
    if tool.link not in (links := description.links):
        raise InputError(f"the tool {tool.name!r}: {unknown('link', tool.link, links)}")
    parts = (collision(_geometry(thing), thing.pose) for thing in tool.shapes)
    description.urdf.append(element("link", *parts, name=tool.name))
    description.urdf.append(_joint(f"{tool.name}_mount", tool.link, tool.name, EYE))
    description.exempt.update(frozenset((tool.name, link)) for link in tool.touch_links)


def compose(entries: tuple[RobotEntry, ...], tools: tuple[Tool, ...] = ()) -> Description:
    description = Description(element("robot", element("link", name=ROOT), name="cell"))
    for entry in entries:
        _add_robot(description, entry)
        if entry.srdf:
            _add_semantics(description, entry, read_xml(resolve(entry.srdf), entry.xacro_args))
    for tool in tools:
        add_tool(description, tool)
    for tag in ("link", "joint"):
        names = Counter(part.get("name") for part in description.urdf.iterfind(tag))
        for name in (name for name, count in names.items() if count > 1):
            raise InputError(f"robots: two {tag}s are named {name!r}; give each robot a prefix")
    return description
