"""Having a plan's result seen: by a look, and if that does not show it, from elsewhere."""

from tamp_sampler_ros.execution import confirmation
from tamp_sampler_ros.execution.loop.looking import Looking
from tamp_sampler_ros.execution.loop.run import Run
from tamp_sampler_ros.execution.monitors.joint_states import PERIOD
from tamp_sampler_ros.execution.outcome import Fault
from tamp_sampler_ros.model.goals import Join, MoveJoints, id_of
from tamp_sampler_ros.model.plan import Plan
from tamp_sampler_ros.model.problem import Problem
from tamp_sampler_ros.model.scene import Scene

GLANCES = 3  # frames in which held parts may be measured, of which the first shows them arriving


def inspect_result(run: Run, looking: Looking, problem: Problem, plan: Plan, seen: bool) -> None:
    """Raise Fault unless the camera shows what a plan has just done to objects."""
    expected = run.supervisor.scene
    join = confirmation.join_of(problem, expected)
    placed = confirmation.put_down(plan, expected)
    if (join or placed) and not (seen or run.has_camera()):
        raise Fault("unconfirmed", "the plan has run, but no camera has checked its result")
    whole = Scene.trusted(objects=expected.objects + run.supervisor.cell.file.fixtures)
    try:
        if placed:
            confirmation.confirm_places(problem, plan, whole, run.look(), seen)
    except Fault as fault:
        if fault.cause not in ("unconfirmed", "goal_missed") or run.supervisor.hands.held:
            raise
        try:
            run.go_home(expected, seen)  # out of the camera's way
        except Fault as other:
            raise fault if other.cause == "no_plan" else other from None
        things, now = [expected.find(name) for name in sorted(placed)], looking.look()
        while seen and looking.at_result(confirmation.not_shown(things, now), now):
            now = looking.look()
        confirmation.confirm_places(problem, plan, whole, now, seen)
        looking.go_back()
        ends = [goal for goal in problem.goals if isinstance(goal, MoveJoints)]
        run.go_to(ends, expected, seen, "going back")
    if join:
        inspect_join(run, join, seen)


def inspect_join(run: Run, join: Join, seen: bool = True) -> None:
    """Measure the parts in the hands. If they are hidden, join them again in better view."""
    supervisor, places = run.supervisor, None
    hands = supervisor.hands
    parts = {hold.thing.id: hold.thing for hold in hands.held.values()}
    while True:
        run.say("looking")
        for _ in range(GLANCES):
            supervisor.transport.wait(PERIOD)
            now = run.look(aloud=False)
            if confirmation.confirm_join(join, hands, now, supervisor.monitor.q):
                return
        if places is None:
            lay = [parts[id_of(join.to)], parts[id_of(join.join)]]
            places = list(confirmation.viewpoints(supervisor.cell, lay, now.camera))
            places = [place for place in places if place != join.near]
        if not places:
            raise Fault("unconfirmed", "the camera does not see enough of the joined parts")
        goal = join.model_copy(update={"near": places.pop(0), "optional": False})
        again = Problem(objects=run.around(supervisor.scene, seen), goals=(goal,))
        try:
            run.attempt(again, "showing the join to the camera", seen)
        except Fault as fault:
            if fault.cause != "no_plan":
                raise
