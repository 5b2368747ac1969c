"""Open-set, few-shot classification: the nearest class mean, and zero-shot naming by words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from math import log
from pathlib import Path

import numpy as np

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import write_atomically
from tamp_sampler_ros.model.scene import UNKNOWN
from tamp_sampler_ros.paths import cache_path
from tamp_sampler_ros.perception.recognition.category_folder import FILE, CategoryFolder
from tamp_sampler_ros.perception.recognition.cutouts import Cutout, read_cutout, squared
from tamp_sampler_ros.perception.recognition.encoders import (
    Dinov2,
    ImageEncoder,
    Siglip,
    open_encoder,
    unit,
)
from tamp_sampler_ros.perception.recognition.transformer import Floats

COSINE_LEAD = 0.01  # by which the nearest examples must beat those of the next category
LOGIT_LEAD = log(2)  # the same for words: they must be twice as likely
CAPTION = "a photo of a {}."


def embed(encoder: ImageEncoder, cutout: Cutout) -> Floats:
    return encoder.image(*squared(cutout, encoder.side))


def _cached(
    encoder: ImageEncoder, keys: Sequence[bytes], compute: Callable[[list[int]], list[Floats]]
) -> list[Floats]:
    """The embeddings of what has these contents. `compute` gives those that are not on disk yet."""
    model, found = encoder.weights.identity.encode(), dict[int, Floats]()
    paths = [cache_path("embeddings_1", sha256(model + key).hexdigest()) for key in keys]
    for number, path in enumerate(paths):
        with suppress(OSError, ValueError):
            if abs(np.linalg.norm(stored := np.frombuffer(path.read_bytes(), "<f4")) - 1) < 1e-5:
                found[number] = stored
    missing = [number for number in range(len(keys)) if number not in found]
    for number, embedding in zip(missing, compute(missing) if missing else [], strict=True):
        found[number] = embedding
        with suppress(InputError):  # a cache that cannot be written only costs time
            write_atomically(paths[number], embedding.astype("<f4").tobytes())
    return [found[number] for number in range(len(keys))]


class Prototypes:
    """Unit vectors with names. A category has its examples' mean, and `unknown` each of its own."""

    def __init__(self, embeddings: dict[str, list[Floats]]) -> None:
        rows = [(n, unit(np.sum(each, axis=0))) for n, each in embeddings.items() if n != UNKNOWN]
        rows += [(UNKNOWN, each) for each in embeddings.get(UNKNOWN, [])]
        self.names, self.vectors = [name for name, _ in rows], np.array([v for _, v in rows])

    def nearest(self, scores: Floats, least: float, lead: float) -> str:
        """The name with the best score, if that is `least` or more and leads the next by `lead`."""
        *_, second, best = -np.inf, *np.sort(scores)
        sure = best >= least and best - second >= lead
        return self.names[int(scores.argmax())] if sure else UNKNOWN


def _of_examples(encoder: Dinov2, examples: dict[str, list[Path]]) -> Prototypes:
    def embedding(path: Path) -> Floats:
        cutout = read_cutout(path)
        key = str(cutout.shape).encode() + cutout.tobytes()
        return _cached(encoder, [key], lambda _: [embed(encoder, cutout)])[0]

    return Prototypes({name: list(map(embedding, paths)) for name, paths in examples.items()})


def _of_words(encoder: Siglip, words: dict[str, tuple[str, ...]]) -> Prototypes:
    texts = [CAPTION.format(word) for each in words.values() for word in each]
    keys = [text.encode() for text in texts]
    found = iter(_cached(encoder, keys, lambda some: encoder.phrases([texts[n] for n in some])))
    return Prototypes({name: [next(found) for _ in each] for name, each in words.items()})


class Classifier:
    """Names cutouts by a folder's examples and words. All that can fail fails on construction."""

    def __init__(self, folder: CategoryFolder) -> None:
        self._file = file = folder.file
        self._by_examples: tuple[Dinov2, Prototypes] | None = None
        self._by_words: tuple[Siglip, Prototypes] | None = None
        if folder.examples:
            dino = open_encoder(Dinov2, folder.model(file.examples_model))
            self._by_examples = dino, _of_examples(dino, folder.examples)
        if file.words:
            siglip = open_encoder(Siglip, folder.model(file.words_model))
            # What has only examples competes by its name, or it would take another's words.
            rivals = {name: (name.replace("_", " "),) for name in folder.examples}
            rivals.pop(UNKNOWN, None)
            self._by_words = siglip, _of_words(siglip, rivals | file.words)
        self.classify(np.full((8, 8, 4), 255, np.uint8))

    def classify(self, cutout: Cutout) -> str:
        """Its category, or `unknown`: if none is near, two are, or examples and words disagree."""
        votes, file = set[str](), self._file
        if self._by_examples:
            dino, shown = self._by_examples
            cosines = shown.vectors @ embed(dino, cutout)
            votes.add(shown.nearest(cosines, file.min_similarity, COSINE_LEAD))
            if shown.names[cosines.argmax()] == UNKNOWN and cosines.max() >= file.min_similarity:
                return UNKNOWN
        if self._by_words:
            siglip, told = self._by_words
            logits = siglip.logits(told.vectors @ embed(siglip, cutout))
            least = log(file.min_probability / (1 - file.min_probability))
            votes |= {told.nearest(logits, least, LOGIT_LEAD)} & file.words.keys()
        votes.discard(UNKNOWN)
        return votes.pop() if len(votes) == 1 else UNKNOWN


def load_classifier(path: str | Path) -> Classifier:
    """That of a folder of categories. It is kept while the folder's files stay as they are."""
    folder = CategoryFolder.read(path)
    files = [folder.path / FILE, *(image for each in folder.examples.values() for image in each)]
    return _kept(folder.path, tuple((f, f.stat().st_mtime_ns) for f in files if f.exists()))


@lru_cache(maxsize=1)
def _kept(path: Path, files: tuple[tuple[Path, int], ...]) -> Classifier:
    return Classifier(CategoryFolder.read(path))
