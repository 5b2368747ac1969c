"""The arms are drawn with their visual meshes."""

import numpy as np
from scipy.spatial import KDTree
from simulated import load_cell

from tamp_sampler_ros.model.pose import transform
from tamp_sampler_ros.robot.meshes import Meshes
from tamp_sampler_ros.simulation.visuals import GRID, visuals


def test_a_panda_is_black_and_white_and_keeps_its_form_with_fewer_triangles():
    cell = load_cell()
    looks, parts = visuals(cell), Meshes(cell, visual=True).parts
    grays = [np.mean(look.color) for look in looks]
    assert min(grays) < 0.3 < 0.9 < max(grays)
    assert 3 * sum(len(look.mesh[1]) for look in looks) < sum(len(part.mesh[1]) for part in parts)
    for joint in {part.joint for part in parts}:
        whole = np.vstack([transform(p.joint_T_part, p.mesh[0]) for p in parts if p.joint == joint])
        drawn = np.vstack([look.mesh[0] for look in looks if look.joint == joint])
        assert KDTree(whole).query(drawn)[0].max() < GRID
        assert np.median(KDTree(drawn).query(whole[::20])[0]) < GRID
