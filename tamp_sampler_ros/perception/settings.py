"""What a user may tell perception."""

from typing import Literal

from pydantic import Field

from tamp_sampler_ros.model.schema import Document, Record, Uri


class Settings(Record):
    """Lengths are in metres. Sensor noise is measured from each frame, and needs no setting."""

    max_range: float = Field(
        default=3.0, ge=0.1, le=20, description="Depth beyond this is ignored."
    )
    max_object_size: float = Field(
        default=0.6, ge=0.01, le=5, description="Anything larger is an obstacle, not an object."
    )
    robot_margin: float = Field(
        default=0.012,
        ge=0.002,
        le=0.1,
        description="Depth this near to a robot's meshes is that robot.",
    )
    bump_tolerance: float = Field(
        default=0.008,
        ge=0.001,
        le=0.1,
        description="A larger jump of the view is a bump.",
    )
    max_correction: float = Field(
        default=0.02,
        ge=0,
        le=0.03,
        description="A camera pose that puts the robots this little off is mended.",
    )
    clearable: bool = Field(
        default=False, description="Let the planner move objects that no goal names."
    )
    voxel_size: float = Field(
        default=0.02, ge=0.01, le=0.1, description="The side of the occupancy map's voxels."
    )
    free_lifetime: float = Field(
        default=600.0,
        ge=1,
        description="Seconds after which free space that no camera has seen again is unknown.",
    )
    categories: str = Field(
        default="", description="A folder of categories, by which objects are named."
    )
    detections: Literal["categories", "objects"] = Field(
        default="categories",
        description="Whether a detector's boxes name objects, or also replace them.",
    )


class SettingsFile(Settings, Document):
    """The same in a file, which may have a `version`."""

    categories: Uri = ""
