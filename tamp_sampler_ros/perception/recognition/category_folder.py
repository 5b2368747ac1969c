"""A folder of categories: `categories.yaml`, and for each category a folder of example images."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.scene import PENDING, UNKNOWN
from tamp_sampler_ros.model.schema import Document, Name, parse, require_unique
from tamp_sampler_ros.perception.camera.frame_folder import write_png
from tamp_sampler_ros.perception.recognition.cutouts import Cutout, framed

FILE = "categories.yaml"
IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".bmp")
CLUTTER = ("thumbs.db", "desktop.ini")  # left by file managers, like names that begin with a dot
MOST_CATEGORIES, MOST_EXAMPLES, MOST_WORDS = 200, 2000, 20


def category_name(text: str) -> str:
    """In small letters, since tasks know no case. It must do as a folder's name."""
    if not re.fullmatch(r"\w([\w -]{0,58}\w)?", text):
        raise InputError(f"{text!r} is no category: use up to 60 letters, digits, spaces, - and _")
    if text.casefold() == PENDING:
        raise InputError(f"{text!r} is no category: it marks an object that is still being named")
    return text.lower()


Words = Annotated[tuple[Name, ...], Field(min_length=1, max_length=MOST_WORDS)]


class CategoriesFile(Document):
    """A model is a folder, relative to this file, or else a name on Hugging Face's hub."""

    examples_model: Name = "facebook/dinov2-small"
    min_similarity: float = Field(default=0.6, gt=0, le=1)
    """The cosine between an object and the mean of a category's examples, at least."""
    words_model: Name = "google/siglip-base-patch16-224"
    min_probability: float = Field(default=0.01, gt=0, lt=1)
    """Of a category's words as the object's caption, at least."""
    words: dict[Annotated[str, AfterValidator(category_name)], Words] = Field(
        default_factory=dict, max_length=MOST_CATEGORIES
    )

    @field_validator("words", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        require_unique("category", (str(name).lower() for name in given))
        return {name: [each] if isinstance(each, str) else each for name, each in given.items()}


def _entries(folder: Path) -> list[Path]:
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    return [p for p in found if not p.name.startswith(".") and p.name.lower() not in CLUTTER]


def _read_file(folder: Path) -> CategoriesFile:
    return load(CategoriesFile, folder / FILE) if (folder / FILE).exists() else CategoriesFile()


@dataclass(frozen=True)
class CategoryFolder:
    """`examples` has each category's image files. Those of `unknown` show what is none of them."""

    path: Path
    file: CategoriesFile
    examples: dict[str, list[Path]]

    @classmethod
    def read(cls, path: str | Path) -> "CategoryFolder":
        """`path` is the folder, or the `categories.yaml` in it. No image is read yet."""
        folder = Path(path).expanduser().resolve()
        folder = folder.parent if folder.name == FILE else folder
        file, examples = _read_file(folder), dict[str, list[Path]]()
        models = {(folder / name).resolve() for name in (file.examples_model, file.words_model)}
        for inner in _entries(folder):
            has_model = any(model.is_relative_to(inner.resolve()) for model in models)
            if not inner.is_dir() or has_model or (inner / "config.json").exists():
                continue
            try:
                name = category_name(inner.name)
            except InputError as error:
                raise InputError(f"{inner}: {error}") from None
            for image in _entries(inner):
                if image.suffix.lower() not in IMAGES:
                    raise InputError(f"{image}: an example is a file of {', '.join(IMAGES)}")
                examples.setdefault(name, []).append(image)
            if len(examples) > MOST_CATEGORIES or sum(map(len, examples.values())) > MOST_EXAMPLES:
                limits = f"{MOST_CATEGORIES} categories and {MOST_EXAMPLES} examples"
                raise InputError(f"{folder}: more than the limits of {limits}")
        if not {*examples, *file.words} - {UNKNOWN}:
            raise InputError(f"{folder}: it has no category; add one with `tamp-sampler name`")
        return cls(folder, file, examples)

    def model(self, name: str) -> str:
        """The absolute path of a model's folder if there is one, and else its name on the hub."""
        path = self.path / Path(name).expanduser()
        on_hub = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) and not path.exists()
        return name if on_hub else str(path)


def add_example(folder: Path, category: str, cutout: Cutout) -> Path:
    """Store it under a new name, which is returned. The folder is made if it is missing."""
    inner, file = folder / category_name(category), _read_file(folder)
    path = next(p for number in count(1) if not (p := inner / f"{number}.png").exists())
    write_png(framed(cutout), path)
    if not (folder / FILE).exists():
        save(file, folder / FILE)
    return path


def add_words(folder: Path, category: str, words: list[str]) -> Path:
    """Add to a category's words in the folder's file, which is returned."""
    name, file = category_name(category), _read_file(folder)
    known = file.words | {name: tuple(dict.fromkeys((*file.words.get(name, ()), *words)))}
    save(parse(CategoriesFile, dict(file) | {"words": known}, str(folder / FILE)), folder / FILE)
    return folder / FILE
