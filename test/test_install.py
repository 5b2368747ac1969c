"""What is declared, and a wheel in a read-only folder. scripts/check_install.sh does the rest."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

from tamp_sampler_ros import jit
from tamp_sampler_ros.paths import cache_path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
MANIFEST = ET.parse(ROOT / "package.xml").getroot()
KEYS = {tag.text for tag in MANIFEST if tag.tag in ("depend", "exec_depend")}
# What is imported, by its name on PyPI, where that differs.
ON_PYPI = {"cv2": "opencv-python-headless", "PIL": "pillow", "pinocchio": "pin", "yaml": "pyyaml"}
ON_PYPI |= {"collada": "pycollada"}
# The same for rosdep. A key is otherwise the module's name, or that with `python3-` before it.
IN_ROSDEP = {"cv2": "python3-opencv", "PIL": "python3-pil", "moveit": "moveit_py"}
# The user installs these with the part that needs them.
CHOSEN = {"torch", "franka_msgs"}
# Root may write anywhere, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def by_name(requirements):
    return {re.match(r"[\w-]+", line)[0]: line for line in requirements if line[:1].isalpha()}


def imported():
    for path in [*(ROOT / "tamp_sampler_ros").rglob("*.py"), *(ROOT / "launch").glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "require":
                yield from (name.value for name in node.args[1:2] if isinstance(name, ast.Constant))


def test_jazzy_gets_each_import_from_rosdep_or_else_from_pip():
    jazzy = by_name((ROOT / "requirements-jazzy.txt").read_text(encoding="utf-8").splitlines())
    wheel = by_name(PROJECT["dependencies"])
    assert jazzy.pop("numpy") == "numpy<2"
    assert jazzy.items() <= wheel.items()
    modules = set(imported()) - sys.stdlib_module_names - CHOSEN - {"tamp_sampler_ros"}
    for module in modules:
        keys = {IN_ROSDEP.get(module, module), f"python3-{module}"}
        assert bool(keys & KEYS) != (ON_PYPI.get(module, module) in jazzy), module
    unused = wheel.keys() - {ON_PYPI.get(module, module) for module in modules}
    assert unused == {"example-robot-data"}  # it has only files


def test_rosdep_has_each_package_that_is_launched():
    text = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "launch").glob("*.py"))
    started = set(re.findall(r'(?:package=|share_directory\()"(\w+)"', text))
    assert "rviz2" in started
    assert started <= KEYS


def test_the_versions_agree():
    assert MANIFEST.findtext("version") == PROJECT["version"]


def forbid_writing(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode & ~0o222)
    assert subprocess.run([*AS_A_USER, "touch", folder / "new"], capture_output=True).returncode


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel in it, which cannot be written to. Dependencies are our own."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("my site")
    for folder in ("tamp_sampler_ros", "config"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "setup.py", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--no-build-isolation", "--target", target, source], check=True)
    forbid_writing(target)
    yield target
    subprocess.run(["chmod", "-R", "u+w", target], check=True)


def run(installed, home, *command, **variables):
    """In a new home folder, with the installed package ahead of the checkout."""
    ours = ("XDG_", "TAMP_SAMPLER_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    path = os.pathsep.join(filter(None, [str(installed), os.environ.get("PYTHONPATH")]))
    environment |= {"HOME": str(home), "PYTHONPATH": path, **variables}
    line = [*AS_A_USER, sys.executable, *command]
    return subprocess.run(line, cwd=home, env=environment, capture_output=True, text=True)


def listing(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if path.suffix != ".pyc"}


def test_the_wheel_has_all_code_and_configurations(installed):
    shipped = {"config" / path for path in listing(ROOT / "config")}
    assert listing(installed / "tamp_sampler_ros") == listing(ROOT / "tamp_sampler_ros") | shipped


def test_the_demo_and_the_shipped_weights_run_from_the_wheel(installed, tmp_path):
    def command(*arguments):
        program, compiled = installed / "bin" / "tamp-sampler", str(cache_path())
        return run(installed, tmp_path, program, *arguments, TAMP_SAMPLER_CACHE=compiled)

    demo = command("demo")
    assert re.search(r"\n([1-9]) of \1 goals reached\n$", demo.stdout), demo.stdout + demo.stderr
    assert (tmp_path / "demo.gif").is_file()
    assert command("examples").returncode == 0
    assert command("examples").returncode == 2  # it would overwrite the user's edits
    plan = command(
        "plan", "config/problems/handover.yaml", "--sampler", "learned", "--out", "plans"
    )
    assert plan.returncode == 0, plan.stdout + plan.stderr


def test_a_read_only_install_keeps_its_compiled_code(installed, tmp_path):
    script = """
from tamp_sampler_ros.geometry import spatial
spatial.dot((1.0, 2.0, 3.0), (1.0, 0.0, 0.0))
print(spatial.__file__, "loaded" if spatial.dot.stats.cache_hits else "compiled")
"""
    source = installed / "tamp_sampler_ros" / "geometry" / "spatial.py"
    assert run(installed, tmp_path, "-c", script).stdout == f"{source} compiled\n"
    forbid_writing(tmp_path / ".cache")
    assert run(installed, tmp_path, "-c", script).stdout == f"{source} loaded\n"
    homeless = run(installed, tmp_path, "-c", script, TAMP_SAMPLER_CACHE=str(installed / "cache"))
    assert "(Permission denied); set TAMP_SAMPLER_CACHE" in homeless.stderr
    subprocess.run(["chmod", "-R", "u+w", tmp_path], check=True)


def test_compiled_code_follows_the_source_of_imports_and_not_its_place(tmp_path, monkeypatch):
    def folder(place, constant):
        (package := tmp_path / place / "tamp_sampler_ros").mkdir(parents=True)
        (package / "helper.py").write_text(f"SIZE = {constant}\n")
        (package / "user.py").write_text("from tamp_sampler_ros.helper import SIZE\n")
        monkeypatch.setattr(jit, "PACKAGE", package)
        return jit.CacheLocator(package / "user.py", 1).get_cache_path()

    assert folder("here", 1) == folder("there", 1) != folder("edited", 2)
