"""The manual's commands and examples work, and its links lead somewhere.

A fence is `sh`, `python`, `yaml`, or `text` for what is not to be typed.
"""

import ast
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from manual import PAGES, ROOT, anchors, code_spans, commands, every, examples, links
from manual_commands import SUBCOMMANDS, check
from scenes import planner

from tamp_sampler_ros.model.cell_file import CellFile
from tamp_sampler_ros.model.demonstration import Demonstration
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene
from tamp_sampler_ros.model.task import Task
from tamp_sampler_ros.model.uris import resolve
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.perception.recognition.category_folder import CategoriesFile
from tamp_sampler_ros.ros.control.controllers import ControllerSettings, choose_controllers
from tamp_sampler_ros.simulation.rig import Rig
from tamp_sampler_ros.simulation.scenarios.layout import Layout

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def each(language):
    return pytest.mark.parametrize("example", every(language), ids=lambda example: example.place)


@each_page
def test_every_fence_names_its_language(page):
    known = ("sh", "python", "yaml", "text")
    assert not [each.place for each in examples(page) if each.language not in known]


@each_page
def test_links_lead_to_files_and_headings(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / link.partition("#")[0] for link in links(PAGES[0])}


@each_page
def test_commands_in_running_text_exist(page):
    for span in code_spans(page):
        if found := re.match(r"tamp-sampler (\w\S*)", span):
            options = SUBCOMMANDS[found[1]].params
            valid = {name for option in options for name in option.opts + option.secondary_opts}
            assert set(re.findall(r"--[\w-]+", span)) <= valid | {"--help"}, span
        elif span.startswith("make "):
            check(*shlex.split(span))


def write_readers_files(folder):
    """The files of their own that the manual takes readers to have."""
    panda = load(CellFile, config_path("cells", "dual_panda.yaml")).robots[0]
    (config := folder / "my_moveit_config" / "config").mkdir(parents=True)
    for place in (folder, config):
        shutil.copy(resolve(panda.urdf), place / "robot.urdf.xacro")
        shutil.copy(resolve(panda.srdf), place / "robot.srdf")
    shown = load(Demonstration, config_path("tasks", "serving", "demo_0.yaml"))
    save(Scene(objects=shown.keyframes[0].objects), folder / "scene.yaml")


@each_page
def test_commands(page, tmp_path, monkeypatch):
    """A page's commands are taken in order, in one folder, so they may use each other's files."""
    scripts = [example.text for example in examples(page) if example.language == "sh"]
    monkeypatch.chdir(tmp_path)
    write_readers_files(tmp_path)
    if "tamp-sampler examples" not in "".join(scripts):
        (tmp_path / "config").symlink_to(config_path())
    for script in scripts:
        subprocess.run(["bash", "-n"], input=script, text=True, check=True)
        for words in commands(script):
            print("$", shlex.join(words))
            check(*words)


@pytest.mark.parametrize(
    "line",
    [
        "tamp-sampler demo --sed 1",
        "tamp-sampler view config/problems/gone.yaml",
        "tamp-sampler plan missing.yaml --out plans",
        "make bnech",
        "make bench ARGS=gone",
        "make demo ARGS='--sed 1'",
        "pip install '.[gone]'",
        "ros2 launch tamp_sampler_ros sim.launch.py sped:=1",
        "ros2 service call /plan tamp_sampler_ros/srv/GetPlan '{goals: [{plaec: a}]}'",
        "unheard-of",
    ],
)
def test_a_wrong_command_is_noticed(line):
    with pytest.raises(Exception, match=r"--sed|gone|2 == 0|bnech|sped|plaec|unheard-of"):
        check(*shlex.split(line))


def run_python(code, folder):
    """Run an example, with a value for each name that the text around it takes as known."""
    using = planner()
    cell, layout = using.cell, load(Layout, config_path("worlds", "one_cube.yaml"))
    problem = Problem(objects=layout.objects, goals=layout.goals, start=cell.named(cell.home))
    rig, plan = cache(lambda: Rig(cell, layout, using)), cache(lambda: using.plan(problem))
    known = {
        "cell": lambda: cell,
        "eyes": lambda: rig().perception,
        "folder": lambda: Path(folder),
        "frame": lambda: rig().world.frame(layout.camera.camera()),
        "move": lambda: plan().steps[0],
        "plan": plan,
        "planner": lambda: using,
        "problem": lambda: problem,
        "q": lambda: cell.home,
        "scene": lambda: Scene(objects=layout.objects),
        "task": lambda: load(Task, config_path("tasks", "cubes_on_stands.yaml")),
        "transport": lambda: rig().robot,
    }
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    exec(code, {name: make() for name, make in known.items() if name in used})


@each("python")
def test_python_example(example, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").symlink_to(config_path())
    if "session(" not in example.text:
        run_python(example.text, tmp_path)
        return
    # It starts rclpy itself, so it needs a process of its own, and a planner node to talk to.
    from tamp_sampler_ros.ros.processes import start_node

    request.getfixturevalue("ros_domain")
    node = start_node("planner", {"tf": False, "moveit": "none", "logs": tmp_path}, tmp_path)
    request.addfinalizer(node.stop)
    node.wait_for()
    script = f"import sys; sys.path[:0] = {[str(ROOT), str(ROOT / 'test')]!r}; import test_docs; "
    script += f"test_docs.run_python({example.text!r}, '.')"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


@each("yaml")
def test_yaml_example_is_a_file_of_some_format(example, tmp_path):
    (path := tmp_path / "example.yaml").write_text(example.text, encoding="utf-8")
    if "controller_names" in example.text:
        assert choose_controllers(planner().cell, ControllerSettings(controllers=str(path))).all
        return
    refusals = []
    for kind in (CellFile, Problem, Layout, Demonstration, Task, CategoriesFile):
        try:
            load(kind, path)
            return
        except InputError as error:
            refusals.append(f"as {kind.__name__}: {error}")
    pytest.fail("\n".join(refusals))
