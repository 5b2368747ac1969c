"""The viewer: its timeline, its errors, and its page in a real browser."""

import io
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from replay import replay
from simulated import mug_and_loaf

from tamp_sampler_ros.apps.viewer.playback import Playback
from tamp_sampler_ros.collision.margins import ESTIMATED_DROP_HEIGHTS
from tamp_sampler_ros.geometry.resting import rests_on
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import load, save
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.paths import config_path
from tamp_sampler_ros.planning.planner import Planner
from tamp_sampler_ros.robot.cell import Cell

HANDOVER = config_path("problems", "handover.yaml")
VIEW = [sys.executable, "-c", "from tamp_sampler_ros.apps.cli.main import main; main()", "view"]
MARKUP = "<b>*post*</b> {1+1}"


@pytest.fixture(scope="module")
def problem():
    return load(Problem, HANDOVER)


@pytest.fixture(scope="module")
def planner(problem):
    return Planner(Cell.load(problem.cell))


@pytest.fixture(scope="module")
def plan(planner, problem):
    return planner.plan(problem)


@pytest.fixture(scope="module")
def jammed(problem):
    """A post stands in the left hand."""
    size, xyz, attributes = (0.05, 0.05, 0.6), (0, 0.29, 0.3), {"color": "no colour"}
    post = SceneObject(
        id=MARKUP, shape="box", size=size, xyz=xyz, fixed=True, attributes=attributes
    )
    return problem.model_copy(update={"objects": (*problem.objects, post)})


def test_the_bar_travels_without_a_jump_to_where_the_plan_leaves_it(planner, problem, plan):
    playback = Playback(planner.cell, problem, plan)
    track = np.array(
        [playback.at(t).poses["bar"] for t in np.arange(0, playback.duration + 1, 0.02)]
    )
    assert track[0] == pytest.approx(problem.find("bar").pose)
    assert track[-1] == pytest.approx(
        replay(planner.cell, problem, plan).objects["bar"].pose, abs=0.003
    )
    assert np.linalg.norm(np.diff(track[:, :3, 3], axis=0), axis=1).max() < 0.06


def test_a_mesh_and_a_surface_travel_with_the_hand_to_their_places(planner):
    problem = mug_and_loaf()
    for keyframes_only in (False, True):
        playback = Playback(
            planner.cell, problem, planner.plan(problem, keyframes_only=keyframes_only)
        )
        poses = playback.at(playback.duration).poses
        for goal in problem.goals:
            thing, base = problem.find(goal.place), problem.find(goal.base)
            gap = max(ESTIMATED_DROP_HEIGHTS) + 0.001
            assert rests_on(thing, poses[thing.id], base, poses[base.id], gap)


def test_keyframes_are_shown_one_after_another(planner, problem):
    plan = planner.plan(problem, keyframes_only=True)
    playback = Playback(planner.cell, problem, plan)
    for number, keyframe in enumerate(plan.keyframes):
        moment = playback.at(number + 0.5)
        assert planner.cell.named(moment.q) == pytest.approx(keyframe.joints)
        assert moment.poses["bar"] == pytest.approx(keyframe.objects["bar"].pose)


def test_a_plan_of_another_problem_is_refused(planner, plan):
    with pytest.raises(InputError, match=r"steps\[\d+\].object: unknown object 'bar'"):
        Playback(planner.cell, load(Problem, config_path("problems", "tower.yaml")), plan)


def test_bad_input_ends_with_status_2(tmp_path):
    (tmp_path / "plan.json").write_text('{"solved": true, "steps": [{"action": "jump"}]}')
    done = subprocess.run([*VIEW, HANDOVER, tmp_path / "plan.json"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "plan.json: steps[0]" in done.stderr


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs chromium or google-chrome on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()


@contextmanager
def viewing(browser, *files):
    """The command's page. It must load nothing from elsewhere, and end cleanly on Ctrl-C."""
    with subprocess.Popen([*VIEW, *files, "--port", "0"], stdout=subprocess.PIPE, text=True) as run:
        page, asked = browser.new_page(viewport={"width": 900, "height": 500}), []
        try:
            line = next(line for line in run.stdout if line.startswith("Open"))
            url = re.search(r"http://127\.0\.0\.1:\d+", line)[0]
            page.route(
                lambda to: not to.startswith(url),
                lambda r: (asked.append(r.request.url), r.abort()),
            )
            page.goto(f"{url}/?fixedDpr=0.5")
            yield page
        finally:
            page.close()
            run.send_signal(signal.SIGINT)
    assert run.returncode == 0
    assert asked == []


def wait_for_patch(page, tint, picture, there=True):
    """Wait until the right half of the scene has a patch of a tint such as (1, 0, 0), or none."""
    tint = np.array(tint, bool)
    for _ in range(40):
        shot = page.screenshot(path=picture, timeout=60_000)
        pixels = np.array(Image.open(io.BytesIO(shot)).convert("RGB"), int)[:, 400:]
        rise = pixels[..., tint].min(axis=2) - pixels[..., ~tint].max(axis=2)
        if (np.count_nonzero(rise > 70) > 15) == there:
            return
        page.wait_for_timeout(250)
    raise AssertionError(f"a patch of {tint} is {'missing' if there else 'there'}; see {picture}")


def test_a_plan_plays_in_the_browser_and_can_be_wound(browser, plan, tmp_path):
    save(plan, tmp_path / "plan.json")
    with viewing(browser, HANDOVER, tmp_path / "plan.json") as page:
        expect(page.get_by_text(f"Solved: {plan.duration:.1f} s")).to_be_visible(timeout=60_000)
        expect(page.get_by_text(re.compile(r"^([2-9]|\d\d+)/\d+: "))).to_be_visible(timeout=60_000)
        for key, step in (("Home", 1), ("End", len(plan.steps))):
            page.get_by_role("slider").press(key, timeout=60_000)
            expect(page.get_by_text(re.compile(f"^{step}/"))).to_be_visible(timeout=60_000)
            # The red bar starts on the table at the right, and ends on the other one.
            wait_for_patch(page, (1, 0, 0), tmp_path / f"{key}.png", there=key == "Home")


def test_a_failure_shows_its_pair_in_the_browser(browser, planner, jammed, tmp_path):
    plan = planner.plan(jammed)
    assert MARKUP in plan.failure.pair
    save(jammed, tmp_path / "jammed.yaml")
    with viewing(browser, tmp_path / "jammed.yaml") as page:
        pair = "In magenta: {} and {}".format(*plan.failure.pair)
        expect(page.get_by_text(pair)).to_be_visible(timeout=60_000)
        wait_for_patch(page, (1, 0, 1), tmp_path / "failure.png")


def test_a_failure_without_a_state_shows_the_start(planner, problem):
    plan = Plan(solved=False, reason="too wide", failure={"step": "grasp", "object": "bar"})
    playback = Playback(planner.cell, problem, plan)
    end = playback.at(playback.duration)
    assert end.culprits == ("bar",)
    assert end.q == pytest.approx(planner.cell.home)
