"""Where the package keeps its shipped configurations and its caches."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parent


def config_path(*parts: str) -> Path:
    """A shipped file. `config` lies inside an installed package, and beside it in a checkout."""
    installed = PACKAGE / "config"
    return (installed if installed.is_dir() else PACKAGE.parent / "config").joinpath(*parts)


def cache_path(*parts: str) -> Path:
    """A place for what can be made again: compiled kernels and collision models."""
    root = os.environ.get("TAMP_SAMPLER_CACHE") or user_cache_path("tamp_sampler_ros")
    return Path(root).joinpath(*parts)
