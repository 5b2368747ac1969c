"""A grasp is told from the fingers' motion, whatever the object's width."""

import pytest

from tamp_sampler_ros.model.pose import from_xyz_rpy
from tamp_sampler_ros.perception.tracking.closing import Closing


@pytest.mark.parametrize(
    ("readings", "gripping"),
    [
        ([(0.0, 0.7, False), (0.1, 0.7, False), (0.1, 0.45, False)], True),
        ([(0.0, 0.7, False), (0.1, 0.45, False), (0.3, 0.43, True)], True),
        ([(0.0, 0.7, False), (0.0, 0.45, False), (0.3, 0.45, True), (0.3, 0.6, True)], False),
        ([(0.0, 1.0, False), (0.0, 0.7, False), (0.1, 0.7, False)], False),
        ([(0.0, 0.7, False), (0.0, 0.45, False), (0.0, 0.0, True)], False),
    ],
    ids=["closed", "carried", "released", "narrowed on the way", "shut"],
)
def test_gripping(readings, gripping):
    closing = Closing()
    for x, openness, loaded in readings:
        closing.update(from_xyz_rpy((x, 0, 0)), openness, loaded)
    assert closing.gripping is gripping
