"""How the bodies of a MuJoCo world become Gazebo's models, links and servos."""

import mujoco
import numpy as np

from tamp_sampler_ros.model.pose import Array
from tamp_sampler_ros.simulation.simulator import Simulator

# For each N·m that a joint can give. SDF has no motor inertia, so it is added to the link. These
# servos act once a step, and are stable while 4 · DAMPING · STEP / ROTOR stays under 2.
ROTOR, STIFFNESS, DAMPING = 0.003, 35.0, 0.5  # kg·m², N·m/rad, N·m·s/rad
FINGER_MASS, JAW_STIFFNESS = 0.25, 1000.0  # kg with its drive, and N/m of the gap


class Twin:
    """Gives `world.model` the masses that Gazebo gets. Bodies and joints go by MuJoCo's numbers.

    `robots` has the bodies of each chain, and `objects` the free bodies. Gazebo lists the poses of
    all moving models, robots first, and then those of their links; the `_rows` index that list.
    `names`, `stiffness` and `damping` are those of the servos for `Cell.joints`.
    """

    def __init__(self, world: Simulator) -> None:
        cell, model, self.data = world.cell, world.model, world.data
        model.opt.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
        links, self.objects = np.split(model.jnt_bodyid, [cell.model.nq])
        roots = model.body_rootid[links]
        self.robots = [links[roots == root] for root in np.unique(roots)]
        self.names = [f"joint_{row}" for row in model.actuator_trnid[:, 0]]
        efforts = cell.model.effortLimit[model.actuator_trnid[:, 0]]
        self.stiffness, self.damping = STIFFNESS * efforts, DAMPING * efforts
        rotors = ROTOR * efforts
        for arm in cell.arms.values():
            fingers, finger = links[cell.leader == arm.finger], arm.finger
            model.body_inertia[fingers] *= FINGER_MASS / model.body_mass[fingers, None]
            model.body_mass[fingers], rotors[finger] = FINGER_MASS, 0.0
            self.stiffness[finger] = JAW_STIFFNESS * world.levers[finger] ** 2
            self.damping[finger] = 2 * np.sqrt(self.stiffness[finger] * FINGER_MASS * len(fingers))
        model.body_inertia[links] += rotors[cell.leader, None]
        self._listed = [0] * len(self.robots) + list(self.objects)
        self.object_rows = np.arange(len(self.robots), len(self._listed))
        rows, bases = dict[int, int](), dict[int, int]()
        for bodies in self.robots:
            bases[bodies[0]] = len(self._listed)
            rows |= {body: len(self._listed) + 1 + n for n, body in enumerate(bodies)}
            self._listed += [0, *bodies]
        self._listed += [0] * len(self.objects)  # a link's pose is relative to its model
        self.link_rows = [rows[body] for body in links]
        self.parent_rows = [bases.get(body) or rows[model.body_parentid[body]] for body in links]

    def poses(self) -> Array:
        """What Gazebo would list for the world as it is."""
        return np.c_[self.data.xpos, np.roll(self.data.xquat, -1, axis=1)][self._listed]
