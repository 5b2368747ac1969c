"""KOMO's side of the keyframe benchmark. It runs in the peers' environment.

A request with `objects` starts a problem, and an empty one asks for another solution to it.
"""

import json
import sys
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import robotic as ry
from robotic.manipulation import KOMO_ManipulationHelper as Helper

OPTIONS = {
    "damping": 1.0,
    "stopTolerance": 0.01,
    "lambdaMax": 100.0,
    "stopInners": 10,
    "stopEvals": 60,
    "stepMax": 0.5,
}
SPREAD = 0.7  # radians around home, for the seeds after the first
RESIDUAL = 0.05  # of all constraints together; positions are weighted by 10 a metre


def build_cell(setup: dict[str, Any]) -> Any:
    """KOMO's own Panda, with its capsules, and with the cell's mounts, limits and home."""
    config = ry.Config()
    world = config.addFrame("world")
    for arm, pose in setup["mounts"].items():
        config.addFile(ry.raiPath("panda/panda.g"), f"{arm}_")
        config.getFrame(f"{arm}_panda_base").setParent(world).setRelativePose(pose)
    for joint, limits in setup["limits"].items():
        config.getFrame(joint).setJoint(ry.JT.hingeZ, limits)
    config.setJointState([setup["home"][joint] for joint in config.getJointNames()])
    return config


def add_objects(config: Any, objects: list[dict[str, Any]]) -> list[Any]:
    frames = []
    for thing in objects:
        frame = config.addFrame(thing["id"], "world").setRelativePose(thing["pose"])
        thin = min(thing["size"]) < 0.005  # a pad only marks a goal
        if thing["fixed"]:  # a plain box takes far less time to make
            frame.setShape(ry.ST.box, thing["size"]).setContact(0 if thin else 1)
        else:
            frame.setShape(ry.ST.ssBox, [*thing["size"], 0.002]).setContact(1).setJoint(ry.JT.rigid)
        frames.append(frame)
    return frames


def formulate(config: Any, request: dict[str, Any], trial: int, rng: Any) -> Helper:
    """The first trial closes each hand across its object and keeps that upright. Others vary."""
    helper, grips = Helper(), request["grips"]
    last = request["keyframes"]
    helper.setup_sequence(config, last, 1e-3, 1e-3, True, True, False)
    for number, (at, arm, name) in enumerate(grips):
        helper.add_stable_frame(ry.JT.free, f"{arm}_gripper", f"grasp_{number}", initFrame=name)
        helper.snap_switch(float(at), f"grasp_{number}", name)
        axis = "z" if at > 1 and trial and rng.random() < 0.5 else "y"
        helper.grasp_box(float(at), f"{arm}_gripper", name, f"{arm}_palm", axis, margin=0.01)
    if "onto" in request:
        _, arm, name = grips[-1]
        faces = ["z", "zNeg", "y", "yNeg"] if len(grips) > 1 and trial else ["z"]
        helper.place_box(float(last), name, request["onto"], f"{arm}_palm", rng.choice(faces), 0.01)
    else:
        pair = request["join"]
        helper.komo.addObjective(
            [last], ry.FS.positionRel, pair, ry.OT.eq, [1e1], request["at"][:3]
        )
        helper.komo.addObjective(
            [last], ry.FS.quaternionRel, pair, ry.OT.eq, [1e0], request["at"][3:]
        )
    return helper


def solutions(config: Any, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Trials from KOMO's own seed, then from random ones. The clock stops between solutions."""
    started, spent = time.process_time(), 0.0
    ry.rnd_seed(request["seed"])
    rng = np.random.default_rng(request["seed"])
    frames = add_objects(config, request["objects"])
    try:
        for trial in count():
            helper = formulate(config, request, trial, rng)
            if trial:
                path = helper.komo.getPath()
                helper.komo.initWithPath(rng.normal(path, SPREAD))
            solver = ry.NLP_Solver(helper.komo.nlp(), verbose=0)
            result = solver.setOptions(verbose=0, **OPTIONS).solve()
            spent += time.process_time() - started
            answer = {"seconds": spent, "trials": trial + 1}
            if spent > request["timeout"]:
                yield answer
            elif result.eq + result.ineq < RESIDUAL:
                names = config.getJointNames()
                keyframes = [
                    {
                        "joints": dict(zip(names, q.tolist(), strict=False)),
                        "objects": {
                            name: helper.komo.getFrame(name, at).getTransform().tolist()
                            for _, _, name in request["grips"]
                        },
                    }
                    for at, q in enumerate(helper.komo.getPath(), 1)
                ]
                yield answer | {"keyframes": keyframes}
            started = time.process_time()
    finally:
        for frame in reversed(frames):
            config.delFrame(frame)


def main() -> None:
    config, running = build_cell(json.loads(sys.stdin.readline())), None
    with open(int(sys.argv[1]), "w") as answers:
        for line in sys.stdin:
            if request := json.loads(line):
                if running:
                    running.close()
                running = solutions(config, request)
            print(json.dumps(next(running)), file=answers, flush=True)


if __name__ == "__main__":
    main()
