"""A cell's joints and arms as the kernels see them: arrays of records."""

from tamp_sampler_ros.model.arrays import Pose, Struct, Vector3, dtype_of


class Joint(Struct):
    """Row 0 is the world. A joint turns about, or slides along, its own z axis."""

    parent: int
    depth: int
    slides: bool
    dof: int  # its value is multiplier·q[dof] + shift
    multiplier: float
    shift: float
    offset: Pose  # parent_T_joint at value 0
    length: float  # the farthest that it gets from its parent
    world: Pose  # world_T_joint at `value`
    value: float
    moved: bool


JOINT = dtype_of(Joint)


class Dof(Struct):
    """One for each value of a configuration."""

    lower: float
    upper: float
    velocity: float
    acceleration: float
    arms: int  # a bit for each arm whose hand it moves
    endless: bool


DOF = dtype_of(Dof)


class ArmRecord(Struct):
    joint: int
    offset: Pose  # joint_T_hand
    finger: int  # the gripper's dof
    root: int  # the joint of its mobile base that carries it, or 0
    base: int  # the first of the three dofs of that base, or -1
    shoulder: Vector3  # in the world, with the base at its origin
    reach: float  # from the shoulder to the hand
    home: Pose  # world_T_hand at home, with the base at its origin


ARM = dtype_of(ArmRecord)
