"""Algorithm S1 as it is printed, with its whole candidate matrix: the oracle and the baseline."""

import numpy as np

from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Allowed, Task
from tamp_sampler_ros.teaching.layout import SceneTable

MAX_CELLS = 50_000_000


def _meets(value: object, condition: object) -> bool:
    if not isinstance(condition, Allowed):
        return value == condition
    if condition.one_of or value is None:
        return value in condition.one_of
    low, high = condition.min, condition.max
    return (low is None or value >= low) and (high is None or value <= high)


def vectors(task: Task, layout: SceneTable) -> list[list[int]]:
    """Each slot's candidates, by its own conditions."""
    grasped = {step.grasp for step in task.steps}
    return [
        [
            number
            for number, body in enumerate(layout.bodies)
            if (body.thing.movable or slot not in grasped)
            and all(_meets(body.attributes.get(name), wanted) for name, wanted in own.items())
        ]
        for slot, own in task.slots.items()
    ]


def stages(task: Task, scene: Scene) -> dict[str, np.ndarray]:
    """The matrix after each stage, as object numbers. Raises MemoryError for too large a one."""
    layout = SceneTable.of(scene.objects)
    columns, at = vectors(task, layout), list(task.slots).index
    if np.prod([len(column) for column in columns], dtype=float) * len(columns) > MAX_CELLS:
        raise MemoryError
    grids = np.meshgrid(*(np.array(column, dtype=np.int16) for column in columns), indexing="ij")
    rows = np.stack(grids, axis=-1).reshape(-1, len(columns))
    left = {"distinct": (rows := rows[np.diff(np.sort(rows, axis=1), axis=1).all(axis=1)])}

    def values(slot: str, name: str, kind: type) -> np.ndarray:
        every = [body.attributes.get(name, np.nan) for body in layout.bodies]
        return np.array(every, dtype=kind)[rows[:, at(slot)]]

    for each in task.spatial:
        related = layout.related(each.relation, each.gap, each.straight)
        rows = rows[related[rows[:, at(each.slot)], rows[:, at(each.to)]]]
    left["spatial"] = rows
    for equal in task.equal:
        first, *others = (values(slot, name, object) for slot, name in equal.items())
        rows = rows[np.all([first == other for other in others], axis=0)]
    left["discrete"] = rows
    for line in task.linear:
        expected = line.slope * values(*line.x, float) + line.offset
        above = values(*line.y, float) - expected
        slack = line.tolerance + 1e-9
        rows = rows[(above >= -slack) & (line.or_more | (above <= slack))]
    return left | {"continuous": rows}
