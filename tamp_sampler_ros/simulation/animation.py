"""An animated picture of a run, drawn from joint values and object poses alone."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pinocchio as pin
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from tamp_sampler_ros.geometry.rasteriser import Lens, draw
from tamp_sampler_ros.geometry.shapes import shape_of
from tamp_sampler_ros.geometry.triangles import join
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.frame import Intrinsics
from tamp_sampler_ros.model.pose import Array, invert, transform
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.appearance import LIGHT, brightness, paint
from tamp_sampler_ros.simulation.camera import Camera
from tamp_sampler_ros.simulation.visuals import visuals

WIDTH, HEIGHT, FINER = 640, 410, 2  # pixels; drawn that much finer, for smooth edges
LENS = Intrinsics(
    WIDTH * FINER, HEIGHT * FINER, 720 * FINER, 720 * FINER, WIDTH * FINER / 2, 190 * FINER
)
AUDIENCE = Camera.looking((2.15, 0.0, 1.05), (0.2, 0.0, 0.33), LENS)
FRAME_MS, MAX_FRAMES = 90, 150
SHADES = 14  # few of them give plain patches, and so a small file
SMOOTHED = 1e-4  # m², twice the area of the largest face that is shaded as part of a curve
INSIDE = 0.5  # metres behind its plane, from which a face is seen from its back
BACKDROP, INK = (108, 128, 158), (30, 34, 44)


@dataclass(frozen=True)
class AnimationFrame:
    q: Array
    scene: Scene
    caption: str = ""


def _smooth_normals(vertices: Array, faces: NDArray) -> Array:
    """Of each face: the mean of those of its corners, unless it is large."""

    def unit(vectors: Array) -> Array:
        return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30)

    a, b, c = vertices[faces].transpose(1, 0, 2)
    across = np.cross(b - a, c - a)
    sums = [np.bincount(faces.ravel(), axis.repeat(3), len(vertices)) for axis in across.T]
    smooth, flat = unit(unit(np.stack(sums, 1))[faces].sum(axis=1)), unit(across)
    large = np.linalg.norm(across, axis=1) > SMOOTHED
    return np.where(large[:, None], flat, smooth)


class Painter:
    """Draws moments of one scene. Shadows fall on the plane z = 0."""

    def __init__(self, cell: Cell, scene: Scene, camera: Camera = AUDIENCE) -> None:
        self.cell, self.lens = cell, camera.lens
        self.camera_T_world, self.eye = invert(camera.world_T_camera), camera.world_T_camera[:3, 3]
        things, links = scene.objects + cell.file.fixtures, visuals(cell)
        self._joints = [link.joint for link in links]
        self._meshes = [shape_of(thing).mesh for thing in things] + [link.mesh for link in links]
        self._normals = [_smooth_normals(*mesh) for mesh in self._meshes]
        _, self.faces, source = join(self._meshes)
        paints = [paint(thing)[:3] for thing in things] + [link.color for link in links]
        self.colors = 255 * np.array(paints, np.float32)[source]
        self.font = ImageFont.load_default(16)

    def _poses(self, moment: AnimationFrame) -> list[Array]:
        data = self.cell.model.createData()
        pin.forwardKinematics(self.cell.model, data, self.cell.expand(moment.q))
        things = moment.scene.objects + self.cell.file.fixtures
        return [thing.pose for thing in things] + [data.oMi[j].homogeneous for j in self._joints]

    def _shadow(self, vertices: Array, above: NDArray) -> NDArray:
        flat = transform(self.camera_T_world, vertices - np.outer(vertices[:, 2], LIGHT / LIGHT[2]))
        coarse = Lens(self.lens.width // 2, self.lens.height // 2, *(v / 2 for v in self.lens[2:]))
        covered = (draw(flat, self.faces[above], coarse, True)[2] >= 0).view(np.uint8)
        return cv2.resize(cv2.blur(covered * np.uint8(36), (3, 3)), self.lens[:2])

    def picture(self, moment: AnimationFrame) -> Image.Image:
        placed = list(zip(self._poses(moment), self._meshes, self._normals, strict=True))
        vertices = np.vstack([transform(pose, points) for pose, (points, _), _ in placed])
        normals = np.vstack([own @ pose[:3, :3].T for pose, _, own in placed])
        towards = np.einsum("ij,ij->i", self.eye - vertices[self.faces[:, 0]], normals)
        normals[towards < -INSIDE] *= -1
        shade = np.round(brightness(normals) * SHADES).astype(np.float32) / SHADES
        heights = [vertices[corner, 2] for corner in self.faces.T]
        above = np.maximum.reduce(heights) > 1e-3
        table = np.full((len(self.faces) + 1, 4), (*BACKDROP, 0), np.uint8)
        table[:-1, :3] = self.colors * shade.clip(0, 1)[:, None]
        table[:-1, 3] = ~above & (np.minimum.reduce(heights) > -1e-3)
        face = draw(transform(self.camera_T_world, vertices), self.faces, self.lens, True)[2]
        pixels = table.view(np.uint32)[:, 0][face].view(np.uint8).reshape(*face.shape, 4)
        shadow = cv2.cvtColor(self._shadow(vertices, above) * pixels[..., 3], cv2.COLOR_GRAY2RGB)
        color = cv2.subtract(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), shadow)
        size = self.lens.width // FINER, self.lens.height // FINER
        image = Image.fromarray(cv2.resize(color, size, interpolation=cv2.INTER_AREA))
        ImageDraw.Draw(image).text(
            (size[0] / 2, size[1] - 10), moment.caption, INK, self.font, "md"
        )
        return image


class AnimationRecorder:
    """Keeps evenly spaced moments, fewer a second the longer it runs. Each gets `caption`."""

    def __init__(self, cell: Cell) -> None:
        self.cell, self.caption = cell, ""
        self._moments: list[AnimationFrame] = []
        self._due, self._period = -np.inf, 0.04

    def __len__(self) -> int:
        return len(self._moments)

    def offer(self, time: float, q: Array, scene: Callable[[], Scene]) -> None:
        """Call this often. `scene` is asked for only if the moment is kept."""
        if time >= self._due:
            self._moments.append(AnimationFrame(q, scene(), self.caption))
            if len(self._moments) > 8 * MAX_FRAMES:
                self._moments, self._period = self._moments[::2], 2 * self._period
            self._due = time + self._period - 1e-6

    def finish(self, q: Array, scene: Scene, reached: int, goals: int) -> None:
        """Add the last picture, which stays for a while and gives the score."""
        self._moments.append(AnimationFrame(q, scene, f"{reached} of {goals} goals reached"))

    def save(self, path: Path) -> None:
        """Write a GIF. A long run is shown faster."""
        moments = list(self._moments)
        painter = Painter(self.cell, moments[0].scene)
        count = min(len(moments) // 2 + 2, MAX_FRAMES)
        chosen = np.linspace(0, len(moments) - 1, count).round().astype(int)
        write_atomically(path, _gif([painter.picture(moments[number]) for number in chosen]))


def _gif(pictures: Sequence[Image.Image]) -> bytes:
    count = len(pictures)
    samples = np.vstack([np.asarray(picture) for picture in pictures[:: count // 4 + 1]])
    # One palette for all frames, so that only what moves is stored. Counting each colour once
    # gives small objects their share of it.
    distinct = np.unique(samples.reshape(-1, 3) @ (1 << 16, 1 << 8, 1))
    swatch = ((distinct[None, :, None] >> (16, 8, 0)) & 255).astype(np.uint8)
    palette = Image.fromarray(swatch).quantize(160, Image.Quantize.MAXCOVERAGE)
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    durations, file = [FRAME_MS] * (count - 1) + [1500], io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
