"""RoboPlan's side of the path benchmark. It runs in the peers' environment."""

import json
import sys
import time
from contextlib import suppress
from typing import Any

import numpy as np
from roboplan import core, rrt

OPTIONS = {
    "rrt_connect": True,
    "max_nodes": 1_000_000,
    "collision_check_step_size": 0.05,
    "collision_check_use_bisection": True,
}


def build_cell(setup: dict[str, Any]) -> Any:
    """The cell's own URDF and meshes, with the same link pairs left unchecked."""
    scene = core.Scene("cell", core.loadUrdfSceneDescriptionFromXml(setup["urdf"]))
    scene.addGroup("arms", setup["joints"])
    scene.setCollisions([tuple(pair) for pair in setup["unchecked"]], False)
    scene.setJointPositions(np.array([setup["home"][joint] for joint in scene.getJointNames()]))
    return scene


def answer(scene: Any, setup: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    started, names = time.process_time(), [thing["id"] for thing in request["objects"]]
    for thing in request["objects"]:
        box, pose = core.Box(*thing["size"]), np.asfortranarray(thing["pose"])
        scene.addBoxGeometry(thing["id"], "universe", box, pose, np.ones(4))
    still = names + setup["still"]
    scene.setCollisions([(a, b) for i, a in enumerate(names) for b in still[i + 1 :]], False)
    options = OPTIONS | {
        "max_connection_distance": request["step"],
        "max_planning_time": request["timeout"],
    }
    planner = rrt.RRT(scene, rrt.RRTOptions("arms", **options))
    planner.setRngSeed(request["seed"])
    ends = [core.JointConfiguration(setup["joints"], np.array(q)) for q in request["ends"]]
    ready = time.process_time()
    result = {"setup": ready - started}
    with suppress(RuntimeError):  # it has found no path
        first = planner.plan(*ends)
        found = time.process_time()
        shortcutter = core.PathShortcutter(scene, core.PathShortcuttingOptions("arms"))
        short = shortcutter.shortcut(first) if len(first.positions) > 2 else first
        result |= {"search": found - ready, "shorten": time.process_time() - found}
        result |= {
            "first": np.array(first.positions).tolist(),
            "short": np.array(short.positions).tolist(),
        }
    for name in names:
        scene.removeGeometry(name)
    return result


def main() -> None:
    setup = json.loads(sys.stdin.readline())
    scene = build_cell(setup)
    with open(int(sys.argv[1]), "w") as answers:
        for line in sys.stdin:
            print(json.dumps(answer(scene, setup, json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()
