"""A small arm of solids, whose files the tests write and vary."""

import yaml

from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.robot.cell import Cell

BOOM = '<origin xyz="0 0 0.18"/><geometry><cylinder radius="0.025" length="0.24"/></geometry>'
SWING = '<limit lower="-2.8" upper="2.8" velocity="1.5" effort="40"/>'


def link(name, size=None, z=0.0):
    box = f'<origin xyz="0 0 {z}"/><geometry><box size="{size}"/></geometry>'
    return f'<link name="{name}">{f"<collision>{box}</collision>" if size else ""}</link>'


def joint(name, parent, child, xyz="0 0 0", kind="fixed", more=""):
    ends = f'<parent link="{parent}"/><child link="{child}"/>'
    return f'<joint name="{name}" type="{kind}">{ends}<origin xyz="{xyz}"/>{more}</joint>'


def _hinge(name, parent, child, z, axis, limit=None):
    limit = limit or SWING.replace("2.8", "2.9")
    return joint(name, parent, child, f"0 0 {z}", "revolute", f'<axis xyz="{axis}"/>{limit}')


def _slide(name, side, more=""):
    limit = f'<axis xyz="{side} 0 0"/><limit lower="0" upper="0.04" velocity="0.2" effort="30"/>'
    return joint(name, "hand", f"{name}_pad", f"{0.004 * side} 0 0.06", "prismatic", limit + more)


PARTS = "\n".join(
    [
        link("foot", "0.14 0.14 0.08", 0.05),
        link("hub", "0.05 0.05 0.05", 0.03),
        link("mast", "0.05 0.05 0.26", 0.19),
        f'<link name="boom"><collision>{BOOM}</collision></link>',
        link("roll"),
        link("pitch"),
        link("hand", "0.1 0.04 0.04", 0.04),
        link("jaw_pad", "0.008 0.02 0.06", 0.03),
        link("thumb_pad", "0.008 0.02 0.06", 0.03),
        link("tip"),
        _hinge("swing", "foot", "hub", 0.14, "0 0 1", SWING),
        _hinge("lean", "hub", "mast", 0.06, "0 1 0"),
        _hinge("elbow", "mast", "boom", 0.38, "0 1 0"),
        _hinge("twist", "boom", "roll", 0.36, "0 0 1"),
        _hinge("nod", "roll", "pitch", 0, "0 1 0"),
        _hinge("spin", "pitch", "hand", 0.03, "0 0 1"),
        _slide("jaw", 1),
        _slide("thumb", -1, '<mimic joint="jaw"/>'),
        joint("tip", "hand", "tip", "0 0 0.11"),
    ]
)
URDF = f'<?xml version="1.0"?>\n<robot name="crane">\n{PARTS}\n</robot>\n'
HOME = {"elbow": 1.57, "nod": 1.57}
POST = {"id": "post", "shape": "box", "size": (0.03, 0.03, 0.08), "xyz": (0.2, 0, 0.58)}
PAST_THE_POST = Problem(
    objects=[POST | {"fixed": True}], start={"swing": -0.9}, goals=[{"joints": {"swing": 0.9}}]
)
"""Swinging straight there takes the boom through the post."""


def urdf(*changes, extra=""):
    """With pairs of an old text and a new one, and `extra` elements."""
    text = URDF.replace("</robot>", f"{extra}</robot>")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def crane_file(folder, text=URDF, srdf=None, joint_limits=None, **keys):
    folder.mkdir(exist_ok=True)
    robot = {}
    for key, content in (("urdf", text), ("srdf", srdf), ("joint_limits", joint_limits)):
        if content is not None:
            robot[key] = f"crane.{key}"
            data = content if isinstance(content, bytes) else content.encode()
            (folder / robot[key]).write_bytes(data)
    gripper = {"joint": "jaw", "open": 0.04, "closed": 0}
    arm = {"tcp": "tip", "approach": "z", "closing": "x", "gripper": gripper}
    data = {"robots": [robot], "arms": {"arm": arm}, "max_acceleration": 3, "home": HOME} | keys
    (folder / "cell.yaml").write_text(yaml.safe_dump(data))
    return folder / "cell.yaml"


def crane(folder, *contents, **keys):
    return Cell.load(crane_file(folder, *contents, **keys))
