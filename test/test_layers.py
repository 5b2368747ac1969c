"""Imports point one way, and only `ros` knows ROS."""

import ast

from tamp_sampler_ros.paths import PACKAGE

STAGES = ["perception", "teaching", "planning", "sampling", "execution", "simulation"]
LEVELS = {"paths": 0, "jit": 1, "model": 1, "robot": 2, **dict.fromkeys(STAGES, 3)}
TOP = 4
ROS = ("rclpy", "launch", "launch_ros", "moveit", "tf2_ros", "builtin_interfaces")


def imports():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((path, part, f"{node.module}.{name.name}") for name in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path, part, name.name) for name in node.names)


def test_no_layer_imports_a_higher_one():
    own = [(path, part, name) for path, part, name in imports() if name.startswith(PACKAGE.name)]
    assert len(own) > 100
    for path, part, name in own:
        assert LEVELS.get(name.split(".")[1], TOP) <= LEVELS.get(part, TOP), f"{path}: {name}"


def test_only_the_nodes_import_ros():
    for path, part, name in imports():
        root = name.split(".")[0]
        assert part == "ros" or not (root in ROS or root.endswith(("_msgs", "_srvs"))), path
