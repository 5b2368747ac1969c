"""What a user may tell perception."""

from typing import Annotated, Literal

from pydantic import Field

from tamp_sampler_ros.model.schema import Length, Record


class Settings(Record):
    """Lengths are in metres. Sensor noise is measured from each frame, and needs no setting."""

    max_range: Length = 3.0
    """Depth beyond this is ignored."""
    max_object_size: Length = 0.6
    """Anything larger is an obstacle, not an object."""
    robot_margin: Annotated[float, Field(ge=0.002, le=0.1)] = 0.012
    """Depth this near to a robot's collision meshes is that robot."""
    bump_tolerance: Annotated[float, Field(ge=0.001, le=0.1)] = 0.008
    """The scene is untrusted when the robots or the table are seen this far from their place."""
    clearable: bool = False
    """Whether the planner may move perceived objects that no goal names."""
    detections: Literal["categories", "objects"] = "categories"
    """Whether a detector's boxes only name the objects that depth shows, or replace their shapes."""
