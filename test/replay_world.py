"""The state that `replay` carries along: where the robots and objects are, and what came near."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pinocchio as pin
from replay_bodies import Body, approaches, bodies_of, distance, swept_box

from tamp_sampler_ros.geometry.triangles import triangles
from tamp_sampler_ros.model.pose import separation
from tamp_sampler_ros.robot.meshes import Meshes, collide

STRIDE = 0.005  # the most radians or metres that a joint moves between two checked states
POSTURES = 60  # at random; parts that touch in nearly all of them are built to
CHUNK = 64  # states that share one broad phase


class Approach(NamedTuple):
    """A link or held object that was at `where`, and `gap` away from another link or object."""

    gap: float
    other: str
    mover: str
    where: np.ndarray


class Robots:
    """A cell's bodies, which of them are fingers and hands, and the pairs that must not touch."""

    def __init__(self, cell):
        meshes, model = Meshes(cell), cell.model
        self.bodies = [Body(part.link, part.shape, part.joint_T_part) for part in meshes.parts]
        self.joints = np.array([part.joint for part in meshes.parts])
        self.tcps = {
            name: model.frames[model.getBodyId(arm.tcp)] for name, arm in cell.arms.items()
        }
        chains = [list(model.supports[joint])[1:] for joint in self.joints.tolist()]
        self.fingers, self.hands = {}, {}
        for name, arm in cell.arms.items():
            self.fingers[name] = [
                i
                for i, chain in enumerate(chains)
                if any(cell.leader[j - 1] == arm.finger for j in chain)
            ]
            wrist = self.tcps[name].parentJoint
            self.hands[name] = {self.bodies[i].owner for i, c in enumerate(chains) if wrist in c}
        self.pairs = np.zeros((len(self.bodies),) * 2, bool)
        span = np.clip([cell.limits.lower, cell.limits.upper], -2 * np.pi, 2 * np.pi)
        draws = np.random.default_rng(1).uniform(*span, (POSTURES, len(cell.joints)))
        home, postures = meshes.poses(cell.home), [meshes.poses(q) for q in draws]
        for (i, a), (j, b) in combinations(enumerate(meshes.parts), 2):
            pair = frozenset((a.link, b.link))
            self.pairs[i, j] = not (
                a.joint == b.joint
                or pair in cell.description.exempt
                or any(i in fingers and j in fingers for fingers in self.fingers.values())
                or (len(set(chains[i]) ^ set(chains[j])) == 1 and self._adjacent(model, *pair))
            )
            if self.pairs[i, j] and collide(a.shape, home[i], b.shape, home[j]):
                share = np.mean([collide(a.shape, at[i], b.shape, at[j]) for at in postures])
                self.pairs[i, j] = share < (0.5 if pair in cell.description.touching else 0.9)

    def _adjacent(self, model, *links):
        """Whether no other link with a body is on the way from one link to the other."""
        ways = []
        for link in links:
            ways.append([model.getBodyId(link)])
            while ways[-1][-1]:
                ways[-1].append(model.frames[ways[-1][-1]].parentFrame)
        shared = set(ways[0]) & set(ways[1])
        between = {model.frames[f].name for f in set(ways[0]) ^ set(ways[1]) | {max(shared)}}
        return between & {body.owner for body in self.bodies} <= set(links)


robots_of = lru_cache(maxsize=4)(Robots)


class World:
    """`held[arm]` is (object, tcp_T_object). `takers[object]` are all arms that ever grip it."""

    def __init__(self, cell, problem, takers):
        self.cell, self.robots, self.takers = cell, robots_of(cell), takers
        self.data = cell.model.createData()
        self.q = cell.configuration(problem.start)
        things = (*problem.objects, *cell.file.fixtures, *cell.file.keep_out)
        self.things = {thing.id: thing for thing in things}
        self.poses = {thing.id: thing.pose for thing in things}
        self.shapes = {thing.id: bodies_of(thing) for thing in things}
        self.bodies = self.robots.bodies + [b for own in self.shapes.values() for b in own]
        self.held = {}
        for thing in things:
            if thing.held_by:
                self.attach(thing.held_by, thing.id)
        self.within = 2 * cell.file.clearance + 0.002
        self.approaches = []

    def attach(self, arm, name):
        self.held[arm] = name, np.linalg.inv(self.cell.tcp_pose(arm, self.q)) @ self.poses[name]

    def holders(self, name):
        return [arm for arm, (held, _) in self.held.items() if held == name]

    def finger_gaps(self, arm, name, skin):
        """Each finger body's centre, and its distance to the object made smaller by `skin`."""
        frames, shapes = self._frames([self.q])[0], bodies_of(self.things[name], skin)
        for i in self.robots.fingers[arm]:
            finger = self.robots.bodies[i]
            at = frames[self.robots.joints[i]] @ finger.offset
            gaps = [distance(finger, at, b, self.poses[name] @ b.offset) for b in shapes]
            yield at[:3, :3] @ finger.box[0] + at[:3, 3], min(gaps)

    def follow(self, path, pinched=None):
        """Go through `path` (n, joints). `pinched` is an (arm, object) whose fingers may touch."""
        along = np.r_[0, np.cumsum(np.abs(np.diff(path, axis=0)).max(axis=1))]
        marks = np.linspace(0, along[-1], int(np.ceil(along[-1] / STRIDE)) + 1)
        states = np.array([np.interp(marks, along, column) for column in np.transpose(path)]).T
        movers, checked = self._pairs(pinched)
        for first in range(0, len(states), CHUNK):
            self._check(states[first : first + CHUNK], movers, checked)
        self.q = np.array(path[-1])

    def _frames(self, states):
        """`world_T_joint`, (states, joints, 4, 4)."""
        frames = []
        for q in states:
            pin.forwardKinematics(self.cell.model, self.data, self.cell.expand(q))
            frames.append([at.homogeneous for at in self.data.oMi])
        return np.array(frames)

    def _pairs(self, pinched):
        """The bodies of links and held objects, and for each, which bodies it must not touch."""
        links, owners = len(self.robots.bodies), np.array([body.owner for body in self.bodies])
        is_object = np.arange(len(owners)) >= links
        carried = is_object & np.isin(owners, [name for name, _ in self.held.values()])
        movers = np.flatnonzero(~is_object | carried)
        checked = np.zeros((len(movers), len(owners)), bool)
        checked[:links, :links] = self.robots.pairs
        checked[:links, links:] = (self.robots.joints > 0)[:, None] | carried[links:]
        checked[links:] = is_object & (owners[movers[links:], None] != owners)
        touching = [(arm, name) for arm, (name, _) in self.held.items()]
        for arm, name in touching + ([pinched] if pinched else []):
            checked[np.ix_(self.robots.fingers[arm], is_object & (owners == name))] = False
        for thing in self.things.values():
            if thing.hidden_by:
                hands = [self.robots.hands[arm] for arm in self.takers.get(thing.hidden_by, ())]
                allowed = np.isin(owners[movers], [thing.hidden_by, *set().union(*hands)])
                checked[np.ix_(allowed, owners == thing.id)] = False
        return movers, checked

    def _carry(self, frames):
        """The poses (states, 4, 4) of the held objects."""
        carried = {}
        for arm, (name, tcp_T_object) in self.held.items():
            tcp = self.robots.tcps[arm]
            poses = frames[:, tcp.parentJoint] @ tcp.placement.homogeneous @ tcp_T_object
            if name in carried:
                apart = np.max([*map(separation, poses, carried[name])], axis=0)
                assert (apart <= (0.002, 0.02)).all(), f"two arms pull {name} apart"
            self.poses[name] = carried.setdefault(name, poses)[-1]
        return carried

    def _check(self, states, movers, checked):
        frames, links = self._frames(states), len(self.robots.bodies)
        carried = self._carry(frames)
        owners = [frames[:, joint] for joint in self.robots.joints]
        owners += [carried.get(b.owner, self.poses[b.owner][None]) for b in self.bodies[links:]]
        poses = [at @ body.offset for at, body in zip(owners, self.bodies, strict=True)]
        low, high = np.array([*map(swept_box, self.bodies, poses)]).transpose(1, 0, 2)
        apart = np.maximum(low[movers, None] - high, low - high[movers, None]).max(axis=2)
        for row, j in np.argwhere(checked & (apart < self.within)):
            i = movers[row]
            a, b = self.bodies[i], self.bodies[j]
            for state, gap in approaches(a, poses[i], b, poses[j], self.within):
                assert gap > 0, f"{a.owner} and {b.owner} collide"
                where = owners[i][state, :3, 3]
                self.approaches.append(Approach(gap - a.skin - b.skin, b.owner, a.owner, where))
        if space := self.cell.file.workspace:
            for i in movers:
                doubtful = (low[i] < space.min).any() or (high[i] > space.max).any()
                if doubtful and (i >= links or self.robots.joints[i] > 0):
                    points = poses[i][:, :3, :3] @ triangles(self.bodies[i].shape)[0].T
                    points = points.transpose(0, 2, 1) + poses[i][:, None, :3, 3]
                    inside = (points >= space.min).all() and (points <= space.max).all()
                    assert inside, f"{self.bodies[i].owner} leaves the workspace"
