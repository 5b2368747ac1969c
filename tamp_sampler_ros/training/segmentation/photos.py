"""Frames of a random scene, with random paint, light, viewpoint and faults of the camera."""

from colorsys import hsv_to_rgb
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tamp_sampler_ros.geometry.rasteriser import Image, Labels, Lens, draw
from tamp_sampler_ros.geometry.triangles import boxes, join, prism
from tamp_sampler_ros.model.arrays import Flags
from tamp_sampler_ros.model.frame import Frame, Intrinsics
from tamp_sampler_ros.model.pose import Array, from_xyz_rpy, invert, transform, with_z
from tamp_sampler_ros.simulation.camera import Camera, Noise
from tamp_sampler_ros.training.segmentation.heaps import LaidThing
from tamp_sampler_ros.training.segmentation.things import Thing, block, spanning

WIDTH, HEIGHT = 448, 352  # the middle of a VGA image, where the objects are
VOXELS = 48  # along each side of the block of paint that a printed object is cut from
NUMBERS = 64  # a scene has fewer things than this
# Chances, for any scene and for one of plain things: of a camera with all a real one's faults, and
# of 2, 8 and 60 colours to choose from.
REAL = 0.72, 0.4
PALETTES = (0.06, 0.2, 0.74), (0.3, 0.45, 0.25)
_SUN = Lens(200, 200, 220.0, 220.0, 99.5, 99.5)
_TILES = np.c_[np.argwhere(np.ones((6, 6))) * 0.25 - 0.75, np.full(36, -0.02)]
_TABLE = LaidThing(Thing([boxes(_TILES, _TILES + np.array((0.25, 0.25, 0.02)))]), np.eye(4), True)


class Photo(NamedTuple):
    """`truth` numbers the object whose depth each pixel has, with 0 for none.

    `robot` marks a bar in front of the objects, which stands for a robot that is masked out.
    `vessels` says of each number whether that object is open at its top.
    """

    frame: Frame
    truth: Labels
    robot: Flags
    vessels: Flags


@cache
def _field(pixels: float) -> Image:
    field = np.random.default_rng(0).standard_normal((2 * HEIGHT, 2 * WIDTH), np.float32)
    field = np.asarray(cv2.GaussianBlur(field, (0, 0), pixels))
    return field / field.std()


def _ripples(random: Generator, *sizes: float) -> Image:
    """Noise of variance 1, which is alike over one of these `sizes` in pixels."""
    v, u = random.integers((HEIGHT, WIDTH))
    return _field(float(random.choice(sizes)))[v : v + HEIGHT, u : u + WIDTH]


def _color(random: Generator) -> Array:
    if random.random() < 0.33:
        return random.choice((0.07, 0.12, 0.3, 0.55, 0.85, 0.95)) * random.uniform(0.92, 1.08, 3)
    hue = random.choice((random.random(), random.choice((0, 0.07, 0.14, 0.35, 0.6))))
    return np.array(hsv_to_rgb(hue, random.uniform(0.3, 0.95), random.uniform(0.35, 1)))


def _print(random: Generator, points: Array) -> NDArray:
    """Which of five inks each point gets, or 0 for none: blots, or bands, labels and lettering."""
    if random.random() < 0.25:
        waves = np.sin(points @ random.normal(0, spanning(random, 30, 150), (3, 3))).sum(1)
        return (waves > random.uniform(0.3, 1.3)) + 2 * (waves < -random.uniform(0.8, 4))
    inks = np.zeros((VOXELS,) * 3, np.uint8)
    for number in range(random.integers(1, 12)):
        extent = (VOXELS * random.uniform(0.1, 0.75, 3) / (1 + 0.15 * number)).astype(int) + 1
        start = random.integers(0, VOXELS - extent + 1)
        spans = [slice(a, a + b) for a, b in zip(start, extent, strict=True)]
        for axis in random.permutation(3)[: random.integers(1, 3)]:
            spans[axis] = slice(None)
        label = inks[tuple(spans)]
        if random.random() < 0.35:
            letters = random.random([1 if n == VOXELS else n for n in label.shape]) < 0.4
            np.copyto(label, random.integers(6, dtype=np.uint8), where=letters)
        else:
            label[:] = random.integers(1, 6)
    index = (points - points.min(0)) / (np.ptp(points, axis=0) + 1e-6)
    if random.random() < 0.4:
        index = index + 0.06 * np.sin(index @ random.normal(0, 6, (3, 3)))
    return inks[tuple((index * VOXELS).astype(int).clip(0, VOXELS - 1).T)]


def _paint(
    random: Generator, placed: LaidThing, points: NDArray, part: NDArray, base: Array
) -> Array:
    """The colours of those world points, each of which lies on that part of a thing."""
    count = len(placed.thing.parts)
    coats = np.array((base, _color(random), _color(random)))
    coat = random.choice(3, count, p=(0.35, 0.5, 0.15)) * (random.random() < 0.55)
    colors = coats[coat * (np.arange(count) > 0)][part]
    if not placed.fixed and random.random() < placed.thing.printed:
        ink = _print(random, transform(invert(placed.pose), points))
        ink = ink * ((part == 0) | (random.random() < 0.5))
        inks = np.array([_color(random) for _ in range(6)])
        inks[2], inks[4] = 0.9, inks[1]
        colors = np.where(ink[:, None] > 0, inks[ink], colors)
    return colors


def _light(
    random: Generator, mesh: tuple[Array, NDArray], face: Labels, points: Image, camera: Camera
) -> tuple[Image, Image]:
    """The diffuse light and the gloss at each pixel, from one lamp that casts shadows."""
    corners, eye = mesh[0][mesh[1]], camera.world_T_camera[:3, 3]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals *= np.sign(((eye - corners[:, 0]) * normals).sum(1))[:, None]
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-15
    lamp = np.r_[random.normal(0, 0.5, 2), 1.0]
    lamp /= np.linalg.norm(lamp)
    between = lamp + eye / np.linalg.norm(eye)
    gloss = (normals @ between / np.linalg.norm(between)).clip(0) ** spanning(random, 20, 200)
    direct = (normals @ lamp).clip(0).astype(np.float32)[face]
    if random.random() < 0.7:
        sun_T_world = invert(from_xyz_rpy(2 * lamp) @ with_z(-lamp))
        nearest = draw(transform(sun_T_world, mesh[0]), mesh[1], _SUN, False)[0].clip(max=9)
        x, y, z = cv2.split(cv2.transform(points, sun_T_world[:3]))
        u, v = x * _SUN.fx + _SUN.cx, y * _SUN.fy + _SUN.cy
        lit = cv2.remap(nearest, u, v, cv2.INTER_NEAREST, borderValue=(9.0,)) > z - 0.01
        direct *= cv2.blur(lit.astype(np.float32), (int(random.integers(3, 16)),) * 2)
    ambient = random.uniform(0.35, 0.75)
    shine = (gloss * random.choice((0, random.uniform(0, 0.5)))).astype(np.float32)[face]
    return ambient + (1 - ambient) * direct, shine * direct


def _develop(random: Generator, color: Image, depth: Image, number: Labels) -> NDArray[np.uint8]:
    """As a real camera shows it: darker in crevices, unevenly lit, tinted, soft and grainy."""
    light = 1 + random.uniform(0, 0.12) * _ripples(random, 24)
    light += random.uniform(0, 0.04) * _ripples(random, 1, 3)
    for size in random.choice((5, 11, 25), random.integers(3)).tolist():
        sunk = (depth - cv2.blur(depth, (size, size))) * (2000 / size)
        light *= 1 - random.uniform(0, 0.5) * np.minimum(sunk, 2 - sunk).clip(0)
    joints = (np.diff(number, axis=0) != 0) & (abs(np.diff(depth, axis=0)) < 0.006)
    light[1:] *= 1 - random.uniform(0, 0.5) * joints.astype(np.float32)
    gain = 255 * spanning(random, 0.7, 1.7) * random.uniform(0.9, 1.1, 3)
    color = np.asarray(cv2.transform(color * light[..., None], np.diag(gain)))
    curve = 255 * np.linspace(0, 1, 256) ** spanning(random, 0.7, 1.4)
    image = cv2.LUT(cv2.convertScaleAbs(color), curve.astype(np.uint8))
    return np.asarray(cv2.GaussianBlur(image, (5, 5), random.uniform(0.3, 1.1)), np.uint8)


def _distort(random: Generator, depth: Image, number: Labels) -> tuple[Image, Labels]:
    """Depth whose outlines are swollen, ragged, smeared and off the colour's, and whose it is."""
    key = (np.rint(depth * 1e4) * NUMBERS + number).astype(np.float32)  # exact, and sorts by depth
    if random.random() < 0.5:
        key = np.asarray(cv2.erode(key, np.ones((int(random.integers(2, 6)),) * 2, np.uint8)))
    rows, columns = np.indices(depth.shape, np.float32)
    ragged, (dv, du) = (
        random.uniform(0, 1.6),
        random.normal(0, random.choice((0.5, 1.5, 3)), 2).tolist(),
    )
    u, v = (
        columns + du + ragged * _ripples(random, 2, 4),
        rows + dv + ragged * _ripples(random, 2, 4),
    )
    key = np.asarray(cv2.remap(key, u, v, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE))
    steps = np.floor(key / NUMBERS)
    depth, number = steps / 1e4, (key - steps * NUMBERS).astype(np.int32)
    if random.random() < 0.3:  # thin parts are lost
        depth = np.asarray(
            cv2.morphologyEx(depth, cv2.MORPH_CLOSE, np.ones((int(random.integers(3, 9)),) * 2))
        )
    wide = random.random() < 0.4
    low, high = np.array(((2, 0.015), (4.5, 0.07)) if wide else ((0.6, 0.003), (2, 0.03)))
    blur, step = np.asarray(random.uniform(low, high)).tolist()
    near = cv2.medianBlur(depth, 5)
    for _ in range(2):  # across all but the highest steps
        smeared = cv2.GaussianBlur(near, (0, 0), blur / 1.4)
        near = np.where(abs(smeared - near) < step / 2, smeared, near)
    depth = np.asarray(near, np.float32)
    if random.random() < 0.4:  # holes that the camera has filled in from their surroundings
        filled = _ripples(random, 5, 9) > random.uniform(0.3, 1.5)
        depth = np.where(filled, cv2.blur(depth, (int(random.integers(7, 28)),) * 2), depth)
    raised = cv2.blur((number > 0).astype(np.float32), (9, 9))
    size = spanning(random, 0.0003, 0.004) * (1 + random.uniform(0, 1.5) * raised)
    return (depth + size * depth * depth * _ripples(random, 3, 5, 9)).astype(np.float32), number


def _measure(
    random: Generator, color: NDArray[np.uint8], depth: Image, number: Labels, real: bool
) -> tuple[NDArray[np.uint8], Image, Labels]:
    noise = Noise()
    if real or random.random() < 0.4:
        blur, baseline = random.choice((0, 0.8)), random.choice((0, 0.03, 0.07, 0.15))
        noise = Noise(
            spanning(random, 0.0003, 0.003), 0.001, blur, random.uniform(-0.02, 0.02), baseline
        )
    shown = number
    if real and random.random() < 0.75:
        depth, number = _distort(random, depth, number)
    elif not noise.blur and random.random() < 0.5:
        depth = depth + random.uniform(0, 0.002) * _ripples(random, 0.3)
    color, measured = noise.spoil(color, depth, random)
    if real and random.random() < 0.5:  # no depth at edges, nor on much of a dark or shiny thing
        step = cv2.morphologyEx(depth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        holes = _ripples(random, 1, 3, 5)
        measured *= (step < spanning(random, 0.005, 0.04)) | (holes < random.uniform(-2, 0.5))
        limits = np.where(random.random(NUMBERS) < 0.2, random.uniform(0, 1.5, NUMBERS), 9)
        measured *= (holes < limits[number]) | (number == 0)
    return (
        color,
        np.asarray(np.rint(1000 * measured) / 1000, np.float32),
        np.where(number, number, shown),
    )


def _viewpoint(random: Generator, lowest: float) -> Camera:
    """From at least `lowest` radians above the table."""
    rise, turn = min(random.uniform(lowest, 1.65), 1.56), random.uniform(0, 2 * np.pi)
    away = np.array((np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)))
    target, focal = np.r_[random.normal(0, 0.03, 2), 0.04], random.uniform(500, 640)
    focal *= random.choice((0.55, 1, 1.5), p=(0.08, 0.84, 0.08))
    lens = Intrinsics(WIDTH, HEIGHT, focal, focal, (WIDTH - 1) / 2, (HEIGHT - 1) / 2)
    return Camera.looking(target + spanning(random, 0.48, 1.45) * away, target, lens)


def photograph(scene: list[LaidThing], random: Generator) -> Photo:
    plain = all(placed.thing.printed < 0.2 for placed in scene)
    camera, real = (
        _viewpoint(random, 1.0 if scene[0].fixed else 0.25),
        random.random() < REAL[plain],
    )
    bar = Thing([prism(False, (0.5, *random.uniform(0.02, 0.08, 2)))])
    at = random.uniform((-0.2, -0.2, 0.12), (0.2, 0.2, 0.3))
    held = LaidThing(block(random), from_xyz_rpy(at - (0, 0, 0.04), random.normal(0, 0.3, 3)))
    things = [
        _TABLE,
        *scene,
        held,
        LaidThing(bar, from_xyz_rpy(at, random.normal(0, 0.7, 3)), True),
    ]
    shown = things if random.random() < 0.12 else things[:-2]
    meshes = [(transform(p.pose, v), f) for p in shown for v, f in p.thing.parts]
    vertices, faces, source = join(meshes)
    counts = [len(p.thing.parts) for p in shown]
    seen = transform(invert(camera.world_T_camera), vertices)
    depth, _, face = draw(seen, faces, camera.lens, True)
    depth, mesh = depth.clip(max=2.6), np.r_[source, 0].astype(np.int32)[face]
    number = np.repeat(np.arange(len(shown), dtype=np.int32), counts)[mesh]
    points = (camera.rays * depth[..., None] + camera.world_T_camera[:3, 3]).astype(np.float32)
    ground = 0.6 * _color(random) + 0.4 * random.uniform(0.1, 0.9)
    grain = 1 + random.uniform(0, 0.08) * _ripples(random, 1, 3)
    color = grain[..., None] * ground.astype(np.float32)
    for _ in range(random.choice((0, 0, 0, 2, 6))):  # paper, tape and marks on the table
        middle, size = random.uniform(0, (WIDTH, HEIGHT)), 250 * random.random(2) ** 2 + 4
        mark = middle.tolist(), size.tolist(), random.uniform(0, 90)
        cv2.fillConvexPoly(color, cv2.boxPoints(mark).astype(np.int32), _color(random).tolist())
    bases = [_color(random) for _ in range(random.choice((2, 8, 60), p=PALETTES[plain]))]
    coats: dict[int, int] = {}  # twins are painted alike
    for n in range(1, len(shown)):
        if len(pixels := np.flatnonzero(number == n)):
            painter = np.random.default_rng(
                coats.setdefault(id(shown[n].thing), int(random.integers(2**31)))
            )
            base = bases[painter.integers(len(bases))]
            base = ground if shown[n].fixed and random.random() < 0.6 else base
            part, own = mesh.ravel()[pixels] - sum(counts[:n]), points.reshape(-1, 3)[pixels]
            color.reshape(-1, 3)[pixels] = _paint(painter, shown[n], own, part, base)
    diffuse, gloss = _light(random, (vertices, faces), face, points, camera)
    color = color * diffuse[..., None] + gloss[..., None]
    image = (
        _develop(random, color, depth, number) if real else cv2.convertScaleAbs(color, alpha=255)
    )
    image, depth, number = _measure(random, np.asarray(image, np.uint8), depth, number, real)
    robot = cv2.dilate((number == len(things) - 1).view(np.uint8), np.ones((7, 7), np.uint8)) > 0
    truth = (number * ~np.array([p.fixed for p in things])[number]).astype(np.uint8)
    smear = cv2.dilate(truth, np.ones((5, 5), np.uint8))  # the table that an outline has lifted
    truth = np.where(number == 0, smear, truth).astype(np.int32)
    vessels = np.array([p.thing.hollow and p.pose[2, 2] > 0.95 and not p.fixed for p in things])
    frame = Frame(image, depth, camera.intrinsics, camera.world_T_camera)
    return Photo(frame, truth, robot, vessels)
