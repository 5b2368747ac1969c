"""Write the SDF file of a cell and a layout. It needs only the meshes beside it."""

import xml.etree.ElementTree as ET
from math import atan
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.pose import invert
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.appearance import LIGHT, SKY
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.cameras import SimulatedCameras
from tamp_sampler_ros.simulation.gazebo.models import Models, add, add_pose, add_system
from tamp_sampler_ros.simulation.gazebo.topics import STEP, WORLD, bridged, sensor_topic
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.world import World

PACE = 2.0  # the most simulated seconds a second while it steps; paused, it idles at that rate too
FRAME_RATE = 1.0  # a simulated second; without a GPU, drawing is what costs most
NEAR = 0.1  # metres within which a camera draws nothing, unless it measures from closer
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


def _add_camera(world: ET.Element, simulator: World, camera: Camera) -> None:
    """To the link that carries it, or else in a model of its own."""
    cell, lens, name = simulator.cell, camera.intrinsics, f"camera_{camera.name}".rstrip("_")
    pose, own = camera.world_T_camera @ OPTICAL_T_SENSOR, cell.cameras.get(camera.name)
    optics = {
        "horizontal_fov": 2 * atan(lens.width / 2 / lens.fx),
        "image": {"width": lens.width, "height": lens.height, "anti_aliasing": 0},
        "clip": {"near": min(camera.range[0] or NEAR, NEAR), "far": 10},
    }
    settings = {"topic": sensor_topic(camera.name), "update_rate": FRAME_RATE, "always_on": "true"}
    if own and own.moves:
        joint = cell.model.frames[cell.model.getBodyId(own.link)].parentJoint
        body = simulator.data.body(simulator.model.jnt_bodyid[joint - 1])
        world_T_link = np.r_[np.c_[body.xmat.reshape(3, 3), body.xpos], [(0, 0, 0, 1)]]
        (link,) = world.findall(f"model/link[@name='link_{body.id}']")
    else:
        add_pose(model := add(world, "model", {"static": "true"}, name=name), pose)
        link, world_T_link = add(model, "link", name="link"), pose
    sensor = add(link, "sensor", settings | {"camera": optics}, name=name, type="rgbd_camera")
    add_pose(sensor, invert(world_T_link) @ pose)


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


def write_world(layout: Layout, folder: Path, cell: Path | None = None) -> Path:
    """Write world.sdf, its meshes, and bridge.yaml for ros_gz_bridge. Returns the first.

    The default `cell` is that of the two Pandas.
    """
    robots, (root, world) = Cell.load(cell or config_path("cells", "dual_panda.yaml")), _stage()
    simulator = World(robots, layout, layout.start)
    Models(simulator, folder.resolve()).add_to(world)
    cameras = SimulatedCameras(robots, layout.camera.camera())
    for name in cameras.names:
        _add_camera(world, simulator, cameras.camera(name, simulator.q))
    ET.indent(root)
    bridges = [topic._asdict() for topic in bridged(cameras.names)]
    write_atomically(folder / "bridge.yaml", yaml.safe_dump(bridges).encode())
    write_atomically(folder / "world.sdf", ET.tostring(root, "utf-8", xml_declaration=True))
    return folder / "world.sdf"
