"""The training sets of the shipped weights, and the commands that use them.

    python -m benchmarks.learning weights     trains the shipped weights again
    python -m benchmarks.learning study       the ablation, and the pictures of docs/samplers.md

Both keep their data and checkpoints in out/learning, and go on from there.
"""

import sys
from pathlib import Path

from benchmarks.families import draw
from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.files import load
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.samplers.weights import cell_identity
from tamp_sampler_ros.training.data import Data
from tamp_sampler_ros.training.pipeline import Training
from tamp_sampler_ros.training.trainer import Recipe

FIRST_SEED = 2 * 10**6  # far from those of any benchmark
STEPS = {"mobile_pandas": 8000, "dual_panda": 4000}
SETS = {
    ("mobile_pandas", "assembly"): {"mobile_assembly": 8000},
    ("mobile_pandas", "handover"): {"mobile_handover": 8000},
    ("dual_panda", "handover"): {"cubby": 3000, "handover": 1500},
    ("dual_panda", "pick_place"): {"shelf": 2000, "pick_place": 2000},
    ("dual_panda", "assembly"): {"assembly": 3000},
}


def training_set(cell: str, kind: str) -> tuple[Training, Data]:
    counts = SETS[cell, kind].items()
    problems = [draw(family, FIRST_SEED + n) for family, count in counts for n in range(count)]
    file = load(CellFile, config_path("cells", f"{cell}.yaml"))
    training = Training(file, cell, problems, Path("out", "learning"))
    return training, training.data(len(problems))[kind]


def train_weights() -> None:
    for cell, kind in SETS:
        training, data = training_set(cell, kind)
        folder = config_path("weights", f"{cell}-{cell_identity(training.planner.robot)}")
        training.fit(kind, data, Recipe(steps=STEPS[cell])).save(folder / f"{kind}.safetensors")
        print(f"{cell}, {kind}: trained on {len(data['q'])} problems", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["weights"]:
        train_weights()
    elif sys.argv[1:] == ["study"]:
        from benchmarks.study import run_study

        run_study(*training_set("dual_panda", "pick_place"))
    else:
        sys.exit(__doc__)
