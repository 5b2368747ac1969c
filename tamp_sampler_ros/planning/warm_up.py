"""Run each kernel once, so that no request waits for one to be compiled or loaded."""

from contextlib import suppress
from typing import Any

import numpy as np

from tamp_sampler_ros.collision.compiled import Robot
from tamp_sampler_ros.collision.continuous import sweep, too_close
from tamp_sampler_ros.collision.distance import finger_gap, pair_gap
from tamp_sampler_ros.collision.model import place
from tamp_sampler_ros.collision.tilt import TILT_LIMIT, levelled, tilt
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import SceneObject
from tamp_sampler_ros.planning.constraints.builder import Builder, Use
from tamp_sampler_ros.planning.constraints.factors import set_scene
from tamp_sampler_ros.planning.constraints.grasps import every_grasp_of, refusal
from tamp_sampler_ros.planning.constraints.holding import Burden
from tamp_sampler_ros.planning.constraints.relaxation import RELAXATIONS
from tamp_sampler_ros.planning.constraints.solver import solve
from tamp_sampler_ros.planning.failure import PlanningFailure
from tamp_sampler_ros.planning.motion.cartesian import trace, way_out
from tamp_sampler_ros.planning.motion.moves import trajectory
from tamp_sampler_ros.planning.motion.rrt_connect import connect, shorten
from tamp_sampler_ros.planning.motion.timing import round_corners, without_repeats
from tamp_sampler_ros.planning.motion.validator import MotionValidator
from tamp_sampler_ros.planning.samplers.analytic import pose_arms, sample, sample_blindly
from tamp_sampler_ros.planning.samplers.learned import Model
from tamp_sampler_ros.planning.samplers.poses import check_first_grasp, drop_blocked_grasps
from tamp_sampler_ros.planning.samplers.warm_up import warm_up_model
from tamp_sampler_ros.planning.state import NOTHING, Contact, initial_state


def warm_up(robot: Robot, models: dict[str, Model]) -> None:
    thing = SceneObject(id="far", shape="container", size=(1, 1, 1), wall=0.1, xyz=(0, 0, 40))
    far: dict[str, Any] = {"heights": ((0.03,) * 3,) * 3, "resolution": 0.01, "xyz": (0, 0, 45)}
    others = (SceneObject(id=shape, shape=shape, **far) for shape in ("surface", "heightmap"))
    state = initial_state(robot, Problem.model_construct(objects=(thing, *others)), ())
    builder = Builder(state, "", RELAXATIONS[0])
    builder.keyframe(Use("hold", 0, NOTHING, builder.lying(0), builder.fixed_grasp(NOTHING, 0)))
    world, graph, q, body = state.world, builder.build(), state.q, state.body(0)
    sample(world, graph, robot.postures, 0, 0)
    sample_blindly(world, graph, 0)
    pose_arms(world, graph, robot.postures, 0, 1, 0)
    drop_blocked_grasps(world, graph)
    check_first_grasp(world, graph)
    solve(world, graph)
    set_scene(world, graph, 0)
    if models:
        warm_up_model(next(iter(models.values())), builder, graph)

    moving, ends = robot.own[0], np.array([q, q + 1e-3 * robot.moved_by[0]])
    validator = MotionValidator(state, "", moving, q, (Contact("grasp", 0, 0, thing.pose, 0, 0),))
    validator.restart(q, q)
    checks = validator.checks
    sweep(world, checks, ends)
    too_close(world, checks, 0, q)
    levelled(world, checks.tilts, moving, ends)
    tilt(world, np.zeros(1, TILT_LIMIT)[0], q)
    connect(world, checks, ends, q, moving, 1, 0)
    shorten(world, checks, ends.copy(), 0, np.empty((3, len(q))))
    without_repeats(ends, 0, 0)
    validator.final_check(ends)
    trajectory(state, ends, round_corners(world, checks, ends, 0, 0), 1.0)
    trace(world, 0, moving, q, np.zeros((1, 3)), 0.0, False)
    way_out(world, 0, q)
    with suppress(PlanningFailure):
        Burden.of(state).slowdown("", moving, ends)
    place(world, q)
    finger_gap(world, 0, body, q)
    pair_gap(world, 0, body, q)
    state.hand(0, q)
    state.load_of(0)
    state.covers(1, 1)
    refusal(state, 1, 0)
    every_grasp_of(state, 1, 0)
    robot.hands[0].holds(state.shapes[1], np.eye(4), 0.0)
