"""A viser page that plays a `Playback`, served to this computer only."""

import time
from contextlib import suppress
from html import escape
from typing import Any

import numpy as np
import viser
from scipy.spatial.transform import Rotation

from tamp_sampler_ros.apps.viewer.playback import Playback
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.triangles import Triangles
from tamp_sampler_ros.geometry.world_model import is_furniture
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.appearance import UNPAINTED, paint, rgba

HOST = "127.0.0.1"
FRAME = 1 / 30  # seconds
LINK, CULPRIT = (150, 160, 180), (255, 0, 200)
FAINT = 0.3  # the opacity of what is not solid, or would hide a culprit
SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1.0, "2×": 2.0, "4×": 4.0}
Color = tuple[int, int, int]


class _LocalServer(viser.ViserServer):
    """Viser would open a public tunnel for any page that asks. This one does not."""

    def request_share_url(self, verbose: bool = True) -> None:
        return None


def _color(thing: SceneObject) -> Color:
    """Its own colour. Without one, tables are light and what stands on them is dark."""
    red, green, blue, _ = rgba(UNPAINTED)
    if "color" in thing.attributes or is_furniture(shape_of(thing).support_surface(thing.pose)):
        with suppress(InputError):  # an attribute may hold any text
            red, green, blue, _ = paint(thing)
    return round(255 * red), round(255 * green), round(255 * blue)


def summary(plan: Plan) -> list[str]:
    if plan.solved:
        found = f"{plan.duration:.1f} s of motion"
        return [f"Solved: {found if plan.steps or not plan.keyframes else 'keyframes only'}"]
    lines = [f"Not solved: {plan.reason}"]
    if plan.failure and plan.failure.pair:
        lines.append("In magenta: {} and {}".format(*plan.failure.pair))
    return lines


def _paragraphs(*lines: str) -> str:
    style = "margin: 0.3em 0.9em; font-size: 0.85em; overflow-wrap: anywhere"
    return "".join(f'<p style="{style}">{escape(line)}</p>' for line in lines)


class Page:
    """Serves from the moment it is made. `port` 0 takes any free port, and a taken one the next."""

    def __init__(self, playback: Playback, port: int = 0) -> None:
        self.playback, self._meshes = playback, Meshes(playback.cell)
        zones = {zone.id for zone in playback.cell.file.keep_out}
        self._names = [part.link for part in self._meshes.parts]
        self._names += [thing.id for thing in playback.things]
        self._colors = [LINK] * len(self._meshes.parts) + [*map(_color, playback.things)]
        shapes = [part.mesh for part in self._meshes.parts]
        shapes += [shape_of(thing).mesh for thing in playback.things]
        self._faint = zones | {thing.id for thing in playback.things if thing.hidden_by}
        self._unknown = {thing.id for thing in playback.things if thing.unknown}
        self._server = _LocalServer(HOST, port, label="tamp-sampler", verbose=False)
        self.url = f"http://{HOST}:{self._server.get_port()}"
        self._nodes = [self._add(number, shape) for number, shape in enumerate(shapes)]
        self._add_controls()
        self._aim()
        self._clock, self._shown = float(self._slider.value), -1.0
        self.advance(0.0)

    def _add(self, number: int, shape: Triangles) -> Any:
        return self._server.scene.add_mesh_simple(
            f"/bodies/{number}",
            *shape,
            color=self._colors[number],
            flat_shading=True,
            side="double",
            cast_shadow=False,
        )

    def _add_controls(self) -> None:
        gui, plan, end = self._server.gui, self.playback.plan, self.playback.duration
        gui.configure_theme(show_logo=False, show_share_button=False)
        gui.add_html(_paragraphs(*summary(plan)))
        self._caption = gui.add_html("")
        self._playing: Any = gui.add_checkbox("Play", plan.solved)
        self._slider: Any = gui.add_slider(
            "Seconds", 0.0, round(end, 2), 0.01, 0.0 if plan.solved else round(end, 2)
        )
        self._speed = gui.add_dropdown("Speed", tuple(SPEEDS), initial_value="1×")

        @self._slider.on_update
        async def seek(event: viser.GuiEvent[Any]) -> None:
            if event.client is not None:
                self._playing.value, self._clock = False, float(event.target.value)
                # Send it back, to follow what was still on its way. Viser sends only changes.
                self._slider.value = self._clock + 0.01
                self._slider.value = self._clock

    def _aim(self) -> None:
        """Look at the robots and at what can move."""
        start = self.playback.at(0.0)
        poses = self._meshes.poses(start.q) + [t.pose for t in self.playback.things if t.movable]
        points = np.array([pose[:3, 3] for pose in poses] or [np.zeros(3)])
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        size = max(float(np.linalg.norm(np.ptp(points, axis=0))), 1.2)
        centre[1] += 0.12 * size  # the panel covers the right of the page
        self._server.initial_camera.look_at = centre
        self._server.initial_camera.position = centre + size * np.array([0.68, -0.12, 0.55])

    def advance(self, seconds: float) -> None:
        """Let time pass. A plan that has ended rests for a second, and starts again."""
        if self._playing.value:
            self._clock += seconds * SPEEDS[self._speed.value]
            self._clock %= self.playback.duration + 1.0
            self._slider.value = round(min(self._clock, self.playback.duration), 2)
        if (now := self._clock) == self._shown:
            return
        self._shown, moment = now, self.playback.at(now)
        poses = np.array(self._meshes.poses(moment.q) + list(moment.poses.values()))
        turns = np.roll(Rotation.from_matrix(poses[:, :3, :3]).as_quat(), 1, axis=1)
        with self._server.atomic():
            self._caption.content = _paragraphs(moment.caption)
            for number, node in enumerate(self._nodes):
                node.position, node.wxyz = poses[number, :3, 3], turns[number]
                name = self._names[number]
                node.color = CULPRIT if name in moment.culprits else self._colors[number]
                faint = name not in moment.culprits if moment.culprits else name in self._faint
                node.opacity = FAINT if faint or name in self._unknown else None

    def run(self) -> None:
        """Play until interrupted."""
        last = time.monotonic()
        while True:
            time.sleep(FRAME)
            before, last = last, time.monotonic()
            self.advance(last - before)

    def close(self) -> None:
        self._server.stop()
