"""A pretrained model's files, from a folder or from Hugging Face's hub. Nothing is unpickled."""

import importlib
from pathlib import Path
from types import ModuleType

import numpy as np
from safetensors import SafetensorError, safe_open

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.perception.recognition.transformer import Floats

WEIGHTS = "model.safetensors"


class ModelUnavailable(InputError):
    """A package is missing, or the hub does not give the file."""


def optional(module: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise ModelUnavailable(f"{purpose} needs the package {module}; pip install it") from None


def model_file(model: str, name: str) -> Path:
    """`model` is a folder, or else `owner/name` on the hub, which is asked only for what is not in
    its client's cache."""
    if Path(model).is_absolute():
        if not (path := Path(model, name)).is_file():
            raise InputError(f"{path}: no such file")
        return path
    hub = optional("huggingface_hub", f"downloading {model}")
    if isinstance(cached := hub.try_to_load_from_cache(model, name), str):
        return Path(cached)
    try:
        return Path(hub.hf_hub_download(model, name))
    except Exception as error:  # the client lets the errors of its HTTP library through
        cause = str(error).strip().partition("\n")[0]
        raise ModelUnavailable(
            f"{model} is no folder, and its {name} cannot be downloaded: {cause}"
        ) from None


class Checkpoint:
    """Reads tensors by name, each only when it is asked for."""

    def __init__(self, model: str) -> None:
        self.path = model_file(model, WEIGHTS)
        status = self.path.stat()
        self.identity = f"{self.path.resolve()} {status.st_size} {status.st_mtime_ns}"

    def __call__(self, name: str) -> Floats:
        try:
            with safe_open(self.path, "np") as file:
                return np.asarray(file.get_tensor(name), np.float32)
        except (SafetensorError, OSError, TypeError) as error:
            raise InputError(f"{self.path}: {name} cannot be read: {error}") from None
