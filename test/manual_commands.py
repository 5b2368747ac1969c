"""What is done with each program that the manual calls. One that is not named here fails."""

import ast
import glob
import re
import runpy
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
import typer
import yaml
from manual import ROOT, commands

from benchmarks.topics import find_topics
from tamp_sampler_ros.apps.cli.main import app, main
from tamp_sampler_ros.paths import PACKAGE, config_path

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SUBCOMMANDS = typer.main.get_command(app).commands
# These take long, wait for a person or need a robot. Each has tests of its own that run it.
ONLY_PARSED = {"calibrate", "demo", "doctor", "gazebo", "perform", "teach", "train", "view"}
# These change the reader's machine or shell, and take none of our options.
OTHERS = {".", "cd", "export", "git", "micromamba", "mkdir", "rosdep", "source", "sudo"}


def tamp_sampler(name, *arguments):
    if name == "--help":
        return
    arguments = [path for word in arguments for path in sorted(glob.glob(word)) or [word]]
    given = SUBCOMMANDS[name].make_context(name, list(arguments)).params
    assert not [path for path in arguments if path.startswith("config/") and not glob.glob(path)]
    if name == "demo":
        assert config_path("tasks", f"{given['task']}.yaml").is_file()
    if name not in ONLY_PARSED:
        with patch("sys.argv", ["", name, *arguments]), pytest.raises(SystemExit) as ended:
            main()
        assert ended.value.code == 0


def python(flag, module, *arguments):
    assert flag == "-m"
    if module == "pytest":
        markers = {m.split(":")[0] for m in PROJECT["tool"]["pytest"]["ini_options"]["markers"]}
        if "-m" in arguments:
            assert set(arguments[arguments.index("-m") + 1].split()) - {"not", "and"} <= markers
        assert all((ROOT / word).exists() for word in arguments if word.startswith("test/"))
    elif module not in ("venv", "ruff", "mypy"):
        given = {}

        def parse_only(app):
            command = typer.main.get_command(app)
            given.update(command.make_context(module, list(arguments)).params)

        with patch.object(typer.Typer, "__call__", parse_only), patch.dict(sys.modules):
            for name in (module, f"{module}.__main__"):  # runpy warns if it is imported
                sys.modules.pop(name, None)
            runpy.run_module(module, run_name="__main__")
        assert given
        assert set(given.get("topics") or ()) <= set(find_topics())


def make(*arguments):
    """The target exists, and its last command takes the arguments."""
    dry = ["make", "--dry-run", "--no-print-directory", "-C", ROOT, *arguments]
    recipe = subprocess.run(dry, check=True, capture_output=True, text=True).stdout
    if any(word.startswith("ARGS=") for word in arguments):
        check(*list(commands(recipe))[-1])


def pip(verb, *arguments):
    assert verb in ("install", "wheel")
    for extra in re.findall(r"\[(.*?)\]", " ".join(arguments)):
        assert extra in PROJECT["project"]["optional-dependencies"]
    if "-r" in arguments:
        assert (ROOT / Path(arguments[arguments.index("-r") + 1]).name).is_file()


def colcon(*arguments):
    script = (ROOT / "scripts" / "check_install.sh").read_text(encoding="utf-8")
    assert " ".join(["colcon", *arguments]) in script


def check_install(kind, folder):
    assert kind in ("wheel", "git", "jazzy")


def _launch_words(name):
    """All text in a launch file and in those that it includes, among it the arguments' names."""
    tree = ast.parse((ROOT / "launch" / name).read_text(encoding="utf-8"))
    words = {str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    return words.union(*(_launch_words(w) for w in words if re.fullmatch(r"\w+\.launch\.py", w)))


def _interface(*parts):
    return getattr(import_module(".".join(parts[:-1])), parts[-1])


def _has_fields(message, values):
    fields = dict(zip(message.get_fields_and_field_types(), message.SLOT_TYPES, strict=True))
    for name, value in values.items():
        kind = getattr(fields[name], "value_type", fields[name])  # of a list, its items'
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                _has_fields(_interface(*kind.namespaced_name()), item)


def ros2(*arguments):
    match [word for word in arguments if not word.startswith("-")]:
        case ["launch", "tamp_sampler_ros", file, *settings]:
            assert {setting.partition(":=")[0] for setting in settings} <= _launch_words(file)
        case ["run", "tamp_sampler_ros", name, *_]:
            assert (PACKAGE / "ros" / "nodes" / f"{name}_node.py").is_file()
        case ["service", "call", _, kind, values]:
            _has_fields(_interface(*kind.split("/")).Request, yaml.safe_load(values))
        case ["action", "send_goal", _, kind, values]:
            _has_fields(_interface(*kind.split("/")).Goal, yaml.safe_load(values))
        case _:
            pytest.fail("no check is written for this use of ros2")


CHECKS = {
    "check_install.sh": check_install,
    "colcon": colcon,
    "make": make,
    "pip": pip,
    "python": python,
    "python3": python,
    "ros2": ros2,
    "tamp-sampler": tamp_sampler,
}


def check(program, *arguments):
    """Run a command of the manual in the working folder, or check it against the real program."""
    if program not in OTHERS:
        assert Path(program).name in CHECKS, f"add a check for {program} to {Path(__file__).name}"
        CHECKS[Path(program).name](*arguments)
