"""The three messages of a camera that the cell file does not name."""

from tamp_sampler_ros.model.cell_file import CameraEntry
from tamp_sampler_ros.ros.cameras.messages import CameraMessages

PLAIN, KEYS = CameraMessages("", CameraEntry()), ("color", "depth", "camera_info")


def frame_to_msgs(frame, frame_id):
    capture = PLAIN.capture(frame, frame_id)
    return [capture[key] for key in KEYS]


def frame_from_msgs(*messages):
    return PLAIN.frame(dict(zip(KEYS, messages, strict=True)))
