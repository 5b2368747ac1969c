"""How often objects are named rightly, by three examples a category from other frames, or by words.

`python -m benchmarks categories` takes simulated household objects, of which none is seen twice.
`python -m benchmarks.categories NAMES FRAME...` takes frame folders with a `truth.png`. NAMES is a
YAML file that lists, under each folder's name, the category of label 1, 2 and so on, or `null`.
"""

import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.report import CELL, milliseconds, show
from tamp_sampler_ros.apps.cli.running import run_command
from tamp_sampler_ros.model.files import read_yaml
from tamp_sampler_ros.model.frame import Frame
from tamp_sampler_ros.model.scene import UNKNOWN
from tamp_sampler_ros.perception.camera.frame_folder import read_frame
from tamp_sampler_ros.perception.perceiver import Perceiver
from tamp_sampler_ros.perception.recognition import classifier
from tamp_sampler_ros.perception.recognition.category_folder import CategoriesFile, add_words
from tamp_sampler_ros.perception.recognition.cutouts import Cutout, cut_out, read_labels
from tamp_sampler_ros.perception.recognition.encoders import Dinov2, open_encoder
from tamp_sampler_ros.robot.cell import Cell
from tamp_sampler_ros.simulation.camera import Noise
from tamp_sampler_ros.simulation.scenarios.household import HOUSEHOLD, scatter
from tamp_sampler_ros.simulation.world import World

EXAMPLES, DRAWS = 3, 30
FOUND = 0.5  # the intersection over union from which a segment is a true object
UNTAUGHT = ("bottle", "hammer", "plant")  # of the simulated kinds
DEFAULTS = CategoriesFile()
COLUMNS = ["", "Objects", "Right", "Wrong", "Unknown", "Untaught objects", "Given a name"]


class Crop(NamedTuple):
    frame: int
    category: str
    cutout: Cutout


def crops(
    number: int, frame: Frame, truth: np.ndarray, found: np.ndarray, names: Iterable[str | None]
) -> Iterator[tuple[Crop, Crop | None]]:
    """Each named object by its true mask, and by perception's segment if there is one."""
    for label, name in enumerate(names, 1):
        if name and (mask := truth == label).any():
            segment = found == np.bincount(found[mask], minlength=2)[1:].argmax() + 1
            matches = (segment & mask).sum() >= FOUND * (segment | mask).sum()
            own = Crop(number, name, cut_out(frame.color, segment)) if matches else None
            yield Crop(number, name, cut_out(frame.color, mask)), own


def _row(title: str, answers: list[tuple[str | None, str]], draws: int = 1) -> list[str]:
    """From pairs of an object's category, or None if that was not taught, and what was said."""
    taught = [(wanted, said) for wanted, said in answers if wanted]
    others = [said != UNKNOWN for wanted, said in answers if not wanted]
    right = np.mean([wanted == said for wanted, said in taught])
    unknown = np.mean([said == UNKNOWN for _, said in taught])
    shares = [f"{share:.1%}" for share in (right, 1 - right - unknown, unknown)]
    counts = [round(len(each) / draws) for each in (taught, others)]
    return [title, str(counts[0]), *shares, str(counts[1]), f"{np.mean(others or [0]):.1%}"]


def by_examples(sets: dict[str, list[Crop]], kinds: set[str], seed: int) -> Iterator[list[str]]:
    """Each frame is tested DRAWS times, on examples that are drawn from the other frames."""
    encoder, seconds = open_encoder(Dinov2, DEFAULTS.examples_model), []
    for title, things in sets.items():
        vectors, random, scored = [], np.random.default_rng(seed), []
        for thing in things:
            start = time.process_time()
            vectors.append(classifier.embed(encoder, thing.cutout))
            seconds.append(time.process_time() - start)
        for frame in sorted({thing.frame for thing in things}) * DRAWS:
            shown = {kind: [] for kind in sorted(kinds)}
            for n in random.permutation(len(things)):
                if things[n].frame != frame and things[n].category in kinds:
                    shown[things[n].category].append(vectors[n])
            known = classifier.Prototypes(
                {kind: each[:EXAMPLES] for kind, each in shown.items() if len(each) >= EXAMPLES}
            )
            for thing, vector in zip(things, vectors, strict=True):
                if thing.frame == frame:
                    wanted = thing.category if thing.category in known.names else None
                    scored.append((wanted, known, known.vectors @ vector))
        for least in (DEFAULTS.min_similarity, 0.5, 0.7):
            answers = [(w, k.nearest(s, least, classifier.COSINE_LEAD)) for w, k, s in scored]
            yield _row(f"Examples, {title}, min_similarity {least}", answers, DRAWS)
    print("A crop takes {} / {} ms of CPU, median / p90".format(*milliseconds(seconds)))


def by_words(things: list[Crop], kinds: set[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for kind in kinds:
            add_words(Path(folder), kind, [kind])
        classify = classifier.load_classifier(folder).classify
    start = time.process_time()
    answers = [(t.category if t.category in kinds else None, classify(t.cutout)) for t in things]
    print(f"By words, a crop takes {1000 * (time.process_time() - start) / len(things):.0f} ms")
    return _row("Words, true masks", answers)


def measure(pairs: list[tuple[Crop, Crop | None]], kinds: set[str], seed: int, words: bool) -> None:
    true, own = [crop for crop, _ in pairs], [crop for _, crop in pairs if crop]
    rows = list(by_examples({"true masks": true, "own segments": own}, kinds, seed))
    show(", ".join(sorted(kinds)), COLUMNS, rows + ([by_words(true, kinds)] if words else []))


def main(count: int = 12, seed: int = 0) -> None:
    cell, pairs = Cell.load(CELL), []
    for number in range(seed, seed + count):
        layout = scatter(number)
        world, camera = World(cell, layout, seed=number), layout.camera.camera()
        frame = world.frame(camera, Noise())
        found = Perceiver(cell).update(frame, world.q).labels
        pairs += crops(number, frame, world.labels(camera), found, [None, *HOUSEHOLD])
    measure(pairs, HOUSEHOLD.keys() - UNTAUGHT, seed, words=False)


def recorded(names: Path, folders: list[Path], seed: int = 0, words: bool = False) -> None:
    """Every category with more objects than it needs examples is taught."""
    listed, pairs = read_yaml(names), []
    for number, folder in enumerate(folders):
        frame = read_frame(folder)
        truth = read_labels(folder / "truth.png", frame.color)
        pairs += crops(number, frame, truth, Perceiver().update(frame).labels, listed[folder.name])
    counts = Counter(crop.category for crop, _ in pairs)
    measure(pairs, {kind for kind, count in counts.items() if count > EXAMPLES}, seed, words)


if __name__ == "__main__":
    run_command(recorded)
