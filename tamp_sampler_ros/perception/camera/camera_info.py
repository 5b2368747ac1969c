"""A calibration with the part of the sensor that is read out, as in ROS's CameraInfo."""

from dataclasses import replace

from pydantic import NonNegativeInt

from tamp_sampler_ros.model.frame import Calibration, Intrinsics
from tamp_sampler_ros.model.schema import Record


class RegionOfInterest(Record):
    """In pixels of the whole sensor. A size of 0 stands for all of it."""

    x_offset: NonNegativeInt = 0
    y_offset: NonNegativeInt = 0
    height: NonNegativeInt = 0
    width: NonNegativeInt = 0
    do_rectify: bool = False


class WindowedCalibration(Calibration):
    """The image's size and the matrix are those of the whole sensor, without binning."""

    binning_x: NonNegativeInt = 0
    binning_y: NonNegativeInt = 0
    roi: RegionOfInterest = RegionOfInterest()

    def of_image(self, shape: tuple[int, ...]) -> Intrinsics:
        """For an image of (rows, columns), as ROS's image_geometry computes them.

        One of the calibration's own size was neither cropped nor binned after it.
        """
        whole, roi = self.intrinsics, self.roi
        if shape[:2] == (whole.height, whole.width):
            return whole
        width, height = roi.width or whole.width, roi.height or whole.height
        across, down = self.binning_x or 1, self.binning_y or 1
        return replace(
            whole,
            width=width // across,
            height=height // down,
            fx=whole.fx / across,
            fy=whole.fy / down,
            cx=(whole.cx - roi.x_offset) / across,
            cy=(whole.cy - roi.y_offset) / down,
        )
