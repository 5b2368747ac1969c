"""Teach each shipped example in the simulator, learn it and do it anew, through the ROS nodes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import degrees, pi
from pathlib import Path

import numpy as np
from tamp_sampler_ros.action import RunTask
from tamp_sampler_ros.msg import ObjectList
from tamp_sampler_ros.srv import GetTrueState, Learn, LoadWorld

from benchmarks.report import show
from benchmarks.tabletop import footprint, onto
from tamp_sampler_ros.model.files import save
from tamp_sampler_ros.model.goals import Place
from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.model.scene import Scene, SceneObject
from tamp_sampler_ros.ros.client import Client, wait_until
from tamp_sampler_ros.ros.control.transport import RobotSettings
from tamp_sampler_ros.ros.convert_scene import scene_from_msg
from tamp_sampler_ros.ros.node import LATEST
from tamp_sampler_ros.ros.nodes.teach_terminal import Terminal
from tamp_sampler_ros.ros.processes import private_domain
from tamp_sampler_ros.ros.simulation.task_client import simulated_session
from tamp_sampler_ros.simulation.scenarios.exercises import arrange
from tamp_sampler_ros.simulation.scenarios.layout import Layout
from tamp_sampler_ros.simulation.scenarios.lessons import LESSONS

DEMONSTRATIONS = 5
FIRST_LESSON = 1000  # the seed of the first layout that is shown
PITCH = 0.085  # metres between the places on a tray
CORNERS = list(product((-0.095, 0.095), (-0.05, 0.05)))  # from the centre of a tray
WIDEST = 0.07  # metres across which the teacher grasps
ABOVE = 0.22  # the height at which the teacher carries things
SEVERAL = {"kitting": "any", "tidying": "repeat"}
SIMULATOR = {"real_time_factor": 2.0}


def places(
    layout: Layout, random: np.random.Generator | None = None
) -> list[tuple[SceneObject, SceneObject, Array]]:
    """Each part, its base, and its place: the base's centre, or one of a row along it.

    With two bases, one gets its part in the middle and the other in any corner, as all will do.
    """
    goals = [goal for goal in layout.goals if isinstance(goal, Place)]
    pairs = [(layout.find(goal.place), layout.find(goal.base or "")) for goal in goals]
    spots = [(PITCH * (number - (len(pairs) - 1) / 2), 0.0) for number in range(len(pairs))]
    if len({goal.base for goal in goals}) > 1:
        spots = (random or np.random.default_rng(0)).permutation(CORNERS).tolist()
        spots[1] = 0.0, 0.0
    return [
        (part, base, onto(part, base, *spot).end[:3, 3])
        for (part, base), spot in zip(pairs, spots, strict=False)
    ]


def _heading(tcp: Array, yaws: Array, others: list[SceneObject], rest: float) -> float:
    """Of these yaws, each as the wrist's nearer way round, the one with the most room."""

    def room(yaw: float) -> float:
        palm = tcp[:2] + np.outer(np.linspace(-0.1, 0.1, 9), (-np.sin(yaw), np.cos(yaw)))
        gaps = [
            np.linalg.norm(palm[reach] - other.xyz[:2], axis=1).min() - footprint(other)
            for other in others
            for reach in [slice(None) if 2 * other.xyz[2] > tcp[2] + 0.02 else slice(2, 7)]
        ]
        return min(np.min(gaps, initial=1), 0.06) - 0.001 * abs(yaw - rest)

    return max((yaws - rest + pi / 2) % pi + rest - pi / 2, key=room)


def script(layout: Layout, random: np.random.Generator) -> Iterator[str]:
    """What a teacher types: some keyframes are recorded in passing, as people do."""
    squared = len({goal.base for goal in layout.goals if isinstance(goal, Place)}) == 1
    any_yaw, side = np.linspace(0, pi, 12, endpoint=False), 0.0
    for part, base, place in places(layout, random):
        if side != np.sign(base.xyz[1]):
            yield from ["home"] * bool(side)
            side = np.sign(base.xyz[1])
            yield f"arm {'left' if side > 0 else 'right'}"
        rest = 0.5 - 0.7 * side
        others = [o for o in layout.objects if o not in (part, base) and not o.fixed]
        rise = np.array((0, 0, max(part.extent[2] / 2 - 0.02, 0)))
        grasp, release = part.xyz + rise, place + rise + (0, 0, 0.002)
        ways = (0, pi / 2) if part.extent[0] < WIDEST else (0,)
        faces = any_yaw if part.round else part.rpy[2] + np.array(ways)
        turns = any_yaw if base.round or not squared else np.array([base.rpy[2]])
        for tcp, yaws, gripper in ((grasp, faces, "close"), (release, turns, "open")):
            yaw = f"{degrees(_heading(tcp, yaws, others, rest)):.1f}"
            for step in ("above", gripper, "above"):
                x, y, z = tcp
                if step == "above":
                    x, y, z = random.normal((x, y, ABOVE), (0.002, 0.002, 0.03))
                yield f"move {x:.4f} {y:.4f} {z:.4f} {yaw}"
                if step != "above" or random.random() < 0.3:
                    yield "record" if step == "above" else step


def as_wanted(task: str, layout: Layout, truth: Scene) -> bool:
    """Within 1 cm of their places, in order from either end, and nothing else has moved."""
    if task == "tidying":  # anywhere in the tray
        return layout.score(truth)[0] == len(layout.goals)
    moves = places(layout)
    wanted = np.array([place for _, _, place in moves])
    actual = np.array([truth.find(part.id).xyz for part, _, _ in moves])
    apart = np.linalg.norm(actual[:, None] - wanted, axis=2)
    misses = [apart.diagonal().max(), np.fliplr(apart).diagonal().max()]
    misses += [apart.min(axis=0).max()] * (task == "kitting")  # its parts are all alike
    rest = [o for o in layout.objects if o not in [part for part, _, _ in moves]]
    shifts = [np.linalg.norm(np.subtract(truth.find(o.id).xyz, o.xyz)) for o in rest]
    return max(min(misses), *shifts) < 0.01


class School:
    """The nodes of the demo, and a teacher at the terminal."""

    def __init__(self, client: Client, folder: Path) -> None:
        self.client, self.folder = client, folder
        self.terminal = Terminal(client, RobotSettings(), None)
        self.lists = client.collect(ObjectList, "objects", LATEST)

    def set_table(self, task: str, seed: int, lesson: bool = False) -> Layout:
        layout, file = arrange(task, seed, lesson), self.folder / "world.yaml"
        save(layout, file)
        self.client.call(LoadWorld, "simulator/load_world", LoadWorld.Request(file=str(file)))
        self.lists.clear()
        wait_until(lambda: len(self.lists) > 7, "perception to take in the new table", 300)
        return layout

    def teach(self, task: str) -> Path:
        files = [self.folder / f"{task}_{number}.yaml" for number in range(DEMONSTRATIONS)]
        for seed, file in enumerate(files, FIRST_LESSON):
            layout = self.set_table(task, seed, lesson=True)
            self.terminal.tell("start", file=str(file))
            for line in script(layout, np.random.default_rng(seed)):
                self.terminal.obey(line)
            self.terminal.tell("finish")
        out, several = self.folder / f"{task}.yaml", SEVERAL.get(task, "")
        request = Learn.Request(
            demonstrations=list(map(str, files)), task=str(out), several=several
        )
        answer = self.client.call(Learn, "learn", request)
        print(f"\n{task}", answer.message, *answer.undecided, sep="\n", flush=True)
        return out

    def examine(self, task: str, file: Path, seed: int) -> str:
        """What went wrong on a new layout; nothing if all is well."""
        layout, goal = self.set_table(task, seed), RunTask.Goal(task=str(file), speed=0.7)
        result = self.client.result(self.client.send(RunTask, "run_task", goal), 900)
        truth = self.client.call(GetTrueState, "simulator/true_state", GetTrueState.Request())
        faults = [result.message] * (not result.success) + list(truth.hits)
        if not as_wanted(task, layout, scene_from_msg(truth.scene)):
            faults.append("an object is not where it should be")
        return "; ".join(faults)


@contextmanager
def school() -> Iterator[School]:
    nodes = simulated_session(arrange("stacking", 0), simulator=SIMULATOR)
    with private_domain(), tempfile.TemporaryDirectory() as folder, nodes as tasks:
        for node in tasks.processes:
            node.wait_for(timeout=600)
        yield School(tasks.client, Path(folder))


def main(count: int = 5, seed: int = 0) -> None:
    rows = []
    with school() as place:
        for task in (*LESSONS, "tidying"):
            file = place.teach(task)
            faults = {each: place.examine(task, file, each) for each in range(seed, seed + count)}
            wrong = [f"{each}: {fault}" for each, fault in faults.items() if fault]
            rows.append([task, f"{count - len(wrong)} of {count}", "\n".join(wrong)])
            print(*rows[-1], flush=True)
    show("Taught, learned and done through the nodes", ["Task", "Right", "Faults"], rows)
