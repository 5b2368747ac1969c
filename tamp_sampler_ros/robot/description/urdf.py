"""Rewrite links and joints as plain URDF 1.0, which every program reads alike.

Given an element that it cannot parse, urdfdom drops the rest of that link and carries on, and it
passes over what later versions add. So each value is checked here, and only what is used is kept.
"""

import xml.etree.ElementTree as ET
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from math import inf, isfinite, isnan
from pathlib import Path

import numpy as np
import pinocchio as pin

from tamp_sampler_ros.model.errors import InputError, unknown
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, to_xyz_rpy
from tamp_sampler_ros.model.schema import LONGEST
from tamp_sampler_ros.model.uris import resolve

ENDLESS = 1e6  # the position limit of a joint that has none
VERSIONS = ("1.0", "1.1", "1.2")
JOINTS = ("fixed", "revolute", "continuous", "prismatic")
SHAPES = {
    "box": {"size": 3},
    "cylinder": {"radius": 1, "length": 1},
    "capsule": {"radius": 1, "length": 1},
    "sphere": {"radius": 1},
    "mesh": {},
}
"""With how many numbers each of their dimensions has."""
LIMITS = ("lower", "upper", "velocity", "effort", "acceleration", "deceleration", "jerk")
MOMENTS = ("ixx", "ixy", "ixz", "iyy", "iyz", "izz")


def element(tag: str, *children: ET.Element, **values: object) -> ET.Element:
    """A new element. Its `values` are texts, numbers, or sequences of numbers."""
    made = ET.Element(tag)
    made.extend(children)
    for key, value in values.items():
        made.set(key, " ".join(map(str, np.ravel(np.asarray(value)).tolist())))
    return made


def origin(pose: Array) -> ET.Element:
    xyz, rpy = to_xyz_rpy(pose)
    return element("origin", xyz=xyz, rpy=rpy)


def collision(shape: ET.Element, pose: Array) -> ET.Element:
    return element("collision", origin(pose), element("geometry", shape))


def numbers(node: ET.Element, key: str, count: int = 1, default: str | None = None) -> list[float]:
    """The values of an attribute. Only limits may be infinite."""
    if (text := node.get(key, default)) is None:
        raise InputError(f"<{node.tag}> has no {key}")
    try:
        values = [float(word) for word in text.split()]
    except ValueError:
        values = []
    finite = node.tag in ("limit", "safety_controller") or all(map(isfinite, values))
    if len(values) != count or not finite or any(map(isnan, values)):
        wanted = "a number" if count == 1 else f"{count} numbers with spaces between them"
        raise InputError(f'<{node.tag} {key}="{text}">: expected {wanted}')
    return values


def _spelt_right(given: Iterable[str], known: Iterable[str], kind: str, likeness: float) -> None:
    """Other programs add their own names, so only one that is like a missing name is refused."""
    names, valid = set(given), set(known)
    for name in sorted(names - valid):
        close = get_close_matches(name.lower(), valid - names, 1, likeness)
        if close and ":" not in name:
            raise InputError(f"unknown {kind} {name!r}; did you mean {close[0]!r}?")


def _check_children(node: ET.Element, *known: str) -> None:
    _spelt_right((child.tag for child in node), known, "element", 0.8)


def _child(node: ET.Element, tag: str, *keys: str) -> ET.Element:
    """The first such child, or an empty one. It may have the attributes `keys`."""
    child = next(node.iterfind(tag), ET.Element(tag))
    _spelt_right(child.attrib, keys, f"attribute of <{tag}>", 0.65)
    return child


def _metres(node: ET.Element, key: str, count: int, default: str | None = None) -> list[float]:
    values = numbers(node, key, count, default)
    if max(map(abs, values)) > LONGEST:
        given = f'<{node.tag} {key}="{node.get(key)}">'
        raise InputError(f"{given}: over {LONGEST:g} m; lengths are in metres, not millimetres")
    return values


def pose_of(node: ET.Element) -> Array:
    """Of an element's `<origin>`."""
    given = _child(node, "origin", "xyz", "rpy", "quat_xyzw")
    pose = from_xyz_rpy(_metres(given, "xyz", 3, "0 0 0"), numbers(given, "rpy", 3, "0 0 0"))
    if "quat_xyzw" in given.attrib:
        turn = np.array(numbers(given, "quat_xyzw", 4))
        if "rpy" in given.attrib or not turn.any():
            raise InputError("<origin>: give either rpy, or a quat_xyzw that is not all 0")
        pose[:3, :3] = pin.Quaternion(turn).normalized().matrix()
    return pose


def _mesh(geometry: ET.Element, folder: Path) -> ET.Element:
    _spelt_right(geometry.attrib, ("filename", "scale"), "attribute of <mesh>", 0.65)
    if not (file := resolve(geometry.get("filename", ""), folder)).is_file():
        raise InputError(f"no mesh file {file}")
    scale = numbers(geometry, "scale", 3, "1 1 1")
    return element("mesh", filename=str(file.resolve()), scale=scale)


def _solids(shape: ET.Element, pose: Array) -> Iterator[ET.Element]:
    """A capsule is a cylinder with a sphere at each end."""
    sizes = {key: _metres(shape, key, count) for key, count in SHAPES[shape.tag].items()}
    if min(map(min, sizes.values())) < 0:
        raise InputError(f"<{shape.tag}>: a size is below 0")
    if shape.tag != "capsule":
        yield collision(element(shape.tag, **sizes), pose)
        return
    yield collision(element("cylinder", **sizes), pose)
    for side in (-0.5, 0.5):
        end = pose @ from_xyz_rpy((0, 0, side * sizes["length"][0]))
        yield collision(element("sphere", radius=sizes["radius"]), end)


def collisions(link: ET.Element, tag: str, folder: Path) -> list[ET.Element]:
    """A `<collision>` for each shape in a link's elements `tag`, with absolute mesh paths."""
    found: list[ET.Element] = []
    for node in link.iterfind(tag):
        _check_children(node, "origin", "geometry")
        shapes = node.findall("geometry/*")
        if not shapes and any(child.tag in SHAPES for child in node):
            raise InputError(f"<{tag}>: its shape must be inside <geometry>")
        for shape in shapes:
            if shape.tag not in SHAPES:
                raise InputError(f"<{tag}>: {unknown('shape', shape.tag, SHAPES)}")
            if shape.tag == "mesh":
                found.append(collision(_mesh(shape, folder), pose_of(node)))
            else:
                found += _solids(shape, pose_of(node))
    return found


def plain_link(link: ET.Element, name: str, folder: Path) -> ET.Element:
    """Without its visuals. A mass with no inertia is a point."""
    _check_children(link, "collision", "visual")
    made = element("link", *collisions(link, "collision", folder), name=name)
    if (given := link.find("inertial")) is not None:
        mass = numbers(_child(given, "mass", "value"), "value", 1, "0")
        inertia = _child(given, "inertia")
        moments = {key: numbers(inertia, key, 1, "0") for key in MOMENTS}
        parts = origin(pose_of(given)), element("mass", value=mass), element("inertia", **moments)
        made.append(element("inertial", *parts))
    return made


def _travel(joint: ET.Element, limit: ET.Element) -> tuple[float, float]:
    """The soft limits count too, unless both are 0, which is how exporters say none."""
    if joint.get("type") == "continuous":
        return -ENDLESS, ENDLESS
    if joint.find("limit") is None:
        raise InputError("it has no <limit>")
    (lower,), (upper,) = (numbers(limit, end, 1, "0") for end in ("lower", "upper"))
    safety = _child(joint, "safety_controller", "soft_lower_limit", "soft_upper_limit")
    (low,) = numbers(safety, "soft_lower_limit", 1, "-inf")
    (high,) = numbers(safety, "soft_upper_limit", 1, "inf")
    if low or high:
        lower, upper = max(lower, low), min(upper, high)
    if lower > upper:
        raise InputError(f"its lower limit, {lower:g}, is above its upper one, {upper:g}")
    return max(lower, -ENDLESS), min(upper, ENDLESS)


def rate_limit(joint: ET.Element, *keys: str) -> float:
    """The least of these limits; infinite where none is given, or 0."""
    given = (numbers(limit, key, 1, "0")[0] for limit in joint.iterfind("limit") for key in keys)
    return min((value for value in given if value > 0), default=inf)


def plain_joint(joint: ET.Element, prefix: str) -> ET.Element:
    """A continuous joint becomes revolute. A velocity or effort of 0 stands for no limit."""
    kind = joint.get("type", "")
    if kind in ("floating", "planar"):
        raise InputError("use `mobile` for a moving base")
    if kind not in JOINTS:
        raise InputError(unknown("type", kind, JOINTS))
    _check_children(joint, "origin", "axis", "limit", "mimic", "safety_controller")
    ends = (element(e, link=prefix + _child(joint, e).get("link", "")) for e in ("parent", "child"))
    made = element("joint", *ends, origin(pose_of(joint)), name=prefix + joint.attrib["name"])
    made.set("type", kind.replace("continuous", "revolute"))
    if kind == "fixed":
        return made
    axis = np.array(numbers(_child(joint, "axis", "xyz"), "xyz", 3, "1 0 0"))
    if not axis.any():
        raise InputError("<axis>: xyz is all 0")
    lower, upper = _travel(joint, _child(joint, "limit", *LIMITS))
    rates = {key: np.nan_to_num(rate_limit(joint, key), posinf=0) for key in ("velocity", "effort")}
    made.append(element("axis", xyz=axis / np.linalg.norm(axis)))
    made.append(element("limit", lower=lower, upper=upper, **rates))
    if joint.find("mimic") is not None:
        mimic = _child(joint, "mimic", "joint", "multiplier", "offset")
        rule = {k: numbers(mimic, k, 1, v) for k, v in (("multiplier", "1"), ("offset", "0"))}
        made.append(element("mimic", joint=prefix + mimic.get("joint", ""), **rule))
    return made


def root_link(links: list[str], joints: list[ET.Element]) -> str:
    """Of plain joints that make one tree of the links."""
    above: dict[str, str] = {}
    for joint in joints:
        parent, child = (joint[end].attrib["link"] for end in (0, 1))
        for name in (name for name in (parent, child) if name not in links):
            raise InputError(f"joint {joint.get('name')!r}: {unknown('link', name, links)}")
        if child in above:
            raise InputError(f"link {child!r} is the child of two joints; a URDF is a tree")
        above[child] = parent
    roots = [name for name in dict.fromkeys(links) if name not in above]
    if len(roots) != 1:
        listed = f": {', '.join(roots[:5])}" if roots else ""
        raise InputError(f"a URDF needs one root link, and this has {len(roots)}{listed}")
    for name in above:
        for _ in links:
            name = above.get(name, name)
        if name != roots[0]:
            raise InputError(f"link {name!r} is in a loop of joints; a URDF is a tree")
    return roots[0]
