"""Compose the robots of a cell file into one URDF."""

import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from tamp_sampler_ros.model.cell_file import RobotEntry
from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.files import read_text
from tamp_sampler_ros.model.schema import Posed
from tamp_sampler_ros.model.uris import resolve

ROOT = "cell_origin"
ENDLESS = 1e6  # the position limit of a joint that has none
BASE_JOINTS = ("base_x", "base_y", "base_yaw")


@dataclass
class Description:
    """One URDF, rooted at the world frame, with prefixed names and absolute mesh paths.

    Continuous joints are revolute with limits of ±ENDLESS, so that each joint has one value.
    `exempt` holds the link pairs that the SRDFs say need no collision check.
    """

    urdf: ET.Element
    exempt: set[frozenset[str]] = field(default_factory=set)

    @property
    def text(self) -> str:
        return ET.tostring(self.urdf, encoding="unicode")


def read_xml(path: Path, arguments: dict[str, str | bool]) -> ET.Element:
    text = read_text(path)
    if path.suffix == ".xacro":
        import xacro
        import xacro.substitution_args

        # Left alone, $(find) needs ROS, and does not see packages from PyPI.
        xacro.substitution_args._eval_find = lambda name: str(
            resolve(f"package://{name}", path.parent)
        )

        mappings = {k: v if isinstance(v, str) else str(v).lower() for k, v in arguments.items()}
        try:
            text = xacro.process_file(str(path), mappings=mappings).toxml()
        except Exception as error:  # xacro lets the errors of users' expressions through
            raise InputError(f"{path}: xacro: {error}") from None
    try:
        return ET.fromstring(text)
    except ET.ParseError as error:
        raise InputError(f"{path}: {error}") from None


def _add_joint(
    robot: ET.Element, name: str, kind: str, parent: str, child: str, **tags: dict[str, object]
) -> None:
    joint = ET.SubElement(robot, "joint", name=name, type=kind)
    ET.SubElement(joint, "parent", link=parent)
    ET.SubElement(joint, "child", link=child)
    for tag, values in tags.items():
        ET.SubElement(joint, tag, {key: str(value) for key, value in values.items()})


def _origin(pose: Posed) -> dict[str, object]:
    return {"xyz": " ".join(map(repr, pose.xyz)), "rpy": " ".join(map(repr, pose.rpy))}


def _mount(cell: ET.Element, entry: RobotEntry, root_link: str) -> None:
    """Fix a robot to the world, or to a carriage that slides along x and y and turns about z."""
    parent, origin = ROOT, _origin(entry)
    if entry.mobile:
        spans = (entry.mobile.x, entry.mobile.y, (-ENDLESS, ENDLESS))
        for name, axis, span in zip(BASE_JOINTS, ("1 0 0", "0 1 0", "0 0 1"), spans, strict=True):
            kind, speed = ("revolute", 1.0) if name == "base_yaw" else ("prismatic", 0.5)
            link = f"{entry.prefix}{name}_link"
            ET.SubElement(cell, "link", name=link)
            _add_joint(
                cell,
                entry.prefix + name,
                kind,
                parent,
                link,
                origin={"xyz": origin.pop("xyz", "0 0 0")},
                axis={"xyz": axis},
                limit={"lower": span[0], "upper": span[1], "velocity": speed, "effort": 1000},
            )
            parent = link
    _add_joint(cell, entry.prefix + "mount", "fixed", parent, root_link, origin=origin)


def _add_robot(cell: ET.Element, entry: RobotEntry) -> None:
    path = resolve(entry.urdf)
    robot = read_xml(path, entry.xacro_args)
    for name, frame in entry.frames.items():
        known = [link.get("name", "") for link in robot.findall("link")]
        if frame.parent not in known:
            raise InputError(
                f"robots: frames.{name}.parent: {unknown('link', frame.parent, known)}"
            )
        ET.SubElement(robot, "link", name=name)
        _add_joint(robot, f"{name}_mount", "fixed", frame.parent, name, origin=_origin(frame))
    links, joints = robot.findall("link"), robot.findall("joint")
    for part in links + joints:
        named = [(part, "name")]
        for tag, key in (("parent", "link"), ("child", "link"), ("mimic", "joint")):
            named += [(node, key) for node in part.findall(tag)]
        for node, key in named:
            node.set(key, entry.prefix + node.get(key, ""))
        for mesh in part.iterfind("collision/geometry/mesh"):
            file = resolve(mesh.get("filename", ""), path.parent)
            if not file.is_file():
                raise InputError(f"{path}: link {part.get('name')!r}: no mesh file {file}")
            mesh.set("filename", str(file.resolve()))
        for visual in part.findall("visual"):
            part.remove(visual)
        if part.get("type") in ("floating", "planar"):
            raise InputError(f"{path}: joint {part.get('name')!r}: use `mobile` for a moving base")
        if part.get("type") == "continuous":
            part.set("type", "revolute")
            if (limit := part.find("limit")) is None:
                limit = ET.SubElement(part, "limit", velocity="0", effort="0")
            limit.attrib.update(lower=str(-ENDLESS), upper=str(ENDLESS))
    children = {child.get("link") for joint in joints for child in joint.findall("child")}
    roots = [link.attrib["name"] for link in links if link.get("name") not in children]
    if len(roots) != 1:
        raise InputError(f"{path}: a URDF needs one root link, and this has {len(roots)}")
    cell.extend(links + joints)
    _mount(cell, entry, roots[0])


def _exemptions(entry: RobotEntry) -> set[frozenset[str]]:
    """Pairs exempted as `Default` only touched in one pose and can still crash, so they stay."""
    if entry.srdf is None:
        return set()
    return {
        frozenset(entry.prefix + pair.get(key, "") for key in ("link1", "link2"))
        for pair in read_xml(resolve(entry.srdf), entry.xacro_args).iter("disable_collisions")
        if pair.get("reason") != "Default"
    }


def compose(entries: tuple[RobotEntry, ...]) -> Description:
    description = Description(ET.Element("robot", name="cell"))
    ET.SubElement(description.urdf, "link", name=ROOT)
    for entry in entries:
        _add_robot(description.urdf, entry)
        description.exempt |= _exemptions(entry)
    for tag in ("link", "joint"):
        names = [part.get("name") for part in description.urdf.findall(tag)]
        for a, b in combinations(names, 2):
            if a == b:
                raise InputError(f"robots: two {tag}s are named {a!r}; give each robot a prefix")
    return description
