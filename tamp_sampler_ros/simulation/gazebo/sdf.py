"""Write the SDF file of two Pandas and a layout. It needs only the meshes beside it."""

import xml.etree.ElementTree as ET
from math import atan
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.appearance import LIGHT, SKY
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.gazebo.models import Models, add, add_pose, add_system
from tamp_sampler_ros.simulation.gazebo.topics import STEP, TOPICS, WORLD
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

PACE = 2.0  # the most simulated seconds a second while it steps; paused, it idles at that rate too
FRAME_RATE = 1.0  # a simulated second; without a GPU, drawing is what costs most
POSE_RATE = 250  # a second of real time. The last step's poses may be that late.
BARE: dict[str, Any] = {"showTitleBar": ("bool", "false"), "state": ("string", "docked")}
TOOLS = BARE | {"state": ("string", "floating"), "width": ("double", 250), "height": ("double", 50)}
UNSEEN = TOOLS | {"width": ("double", 5), "height": ("double", 5)}
VIEW = {"engine": "ogre2", "scene": "scene", "camera_pose": (1.7, 0, 1.0, 0, 0.45, 3.1416)}
WINDOW: dict[str, Any] = {
    "MinimalScene": (VIEW | {"ambient_light": (0.6,) * 3, "background_color": (0.8,) * 3}, BARE),
    **dict.fromkeys(("GzSceneManager", "InteractiveViewControl", "SelectEntities"), (None, UNSEEN)),
    "TransformControl": (None, TOOLS),
}
OPTICAL_T_SENSOR = np.array([(0, -1, 0, 0), (0, 0, -1, 0), (1, 0, 0, 0), (0, 0, 0, 1)])


def _add_camera(world: ET.Element, camera: Camera) -> None:
    model, lens = add(world, "model", {"static": "true"}, name="camera"), camera.intrinsics
    add_pose(model, camera.world_T_camera @ OPTICAL_T_SENSOR)
    optics = {
        "horizontal_fov": 2 * atan(lens.width / 2 / lens.fx),
        "image": {"width": lens.width, "height": lens.height, "anti_aliasing": 0},
        "clip": {"near": 0.1, "far": 10},
    }
    sensor = {"topic": "camera", "update_rate": FRAME_RATE, "always_on": "true", "camera": optics}
    add(add(model, "link", name="link"), "sensor", sensor, name="camera", type="rgbd_camera")


def _add_window(world: ET.Element) -> None:
    """A view of the table, and tools to drag things. It has no play button: the node steps."""
    window = add(world, "gui")
    for name, (settings, looks) in WINDOW.items():
        frame = add(add(window, "plugin", settings, filename=name, name=name), "gz-gui")
        for key, (kind, value) in looks.items():
            add(frame, "property", value, key=key, type=kind)


def _stage() -> tuple[ET.Element, ET.Element]:
    root = ET.Element("sdf", version="1.11")
    world = add(root, "world", name=WORLD)
    pace = {"max_step_size": STEP, "real_time_factor": PACE}
    add(world, "physics", pace, name="steps", type="ignored")
    systems: dict[str, dict[str, Any]] = {
        "Physics": {"engine": {"filename": "gz-physics-bullet-featherstone-plugin"}},
        "SceneBroadcaster": {"dynamic_pose_hertz": POSE_RATE},
        "Sensors": {"render_engine": "ogre2"},
        "UserCommands": {},
    }
    for name, settings in systems.items():
        add_system(world, name, settings)
    _add_window(world)
    sky = np.array(SKY) / 255
    add(world, "scene", {"ambient": (0.6,) * 3, "background": sky, "shadows": 0, "grid": 0})
    sun = {"direction": -LIGHT, "diffuse": (0.5,) * 3, "specular": (0,) * 3, "cast_shadows": 0}
    add(world, "light", sun, name="sun", type="directional")
    return root, world


def write_world(layout: Layout, folder: Path) -> Path:
    """Write world.sdf, its meshes, and bridge.yaml for ros_gz_bridge. Returns the first."""
    cell, (root, world) = Cell.load(config_path("cells", "dual_panda.yaml")), _stage()
    Models(World(cell, layout, layout.start), folder.resolve()).add_to(world)
    _add_camera(world, layout.camera.camera())
    ET.indent(root)
    bridges = [topic._asdict() for topic in TOPICS]
    write_atomically(folder / "bridge.yaml", yaml.safe_dump(bridges).encode())
    write_atomically(folder / "world.sdf", ET.tostring(root, "utf-8", xml_declaration=True))
    return folder / "world.sdf"
