"""Find the robot's files in a MoveIt configuration package. It needs no ROS."""

from pathlib import Path
from typing import Any

from tamp_sampler_ros.model.cell_file import RobotEntry
from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import read_ros_yaml
from tamp_sampler_ros.model.uris import resolve


def config_folder(package: str) -> Path:
    """The package's folder, from its name or its path."""
    return Path(package).resolve() if Path(package).is_dir() else resolve(f"package://{package}")


def _only(folder: Path, kind: str) -> Path:
    for pattern in (f"*.{kind}.xacro", f"*.{kind}")[:: 1 if kind == "urdf" else -1]:
        if len(found := sorted(folder.glob(pattern))) == 1:
            return found[0]
    raise InputError(f"{folder}: no single {kind.upper()} file is there; name it with --{kind}")


def _assistant(folder: Path, kind: str) -> dict[str, Any]:
    """What the Setup Assistant has noted about the URDF or SRDF."""
    if not (path := folder / ".setup_assistant").is_file():
        return {}
    try:
        notes = read_ros_yaml(path)["moveit_setup_assistant_config"]
        return dict(notes.get(kind) or notes.get(kind.upper()) or {})
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError(f"{path}: not as MoveIt's Setup Assistant writes it") from None


def robot_entry(package: str, urdf: Path | None = None, srdf: Path | None = None) -> RobotEntry:
    """As MoveIt chooses: the package's own xacro comes before the URDF that it was made from."""
    folder = config_folder(package)
    config, noted = folder / "config", _assistant(folder, "urdf")
    if urdf is None and "package" in noted and not any(config.glob("*.urdf.xacro")):
        urdf = resolve(f"package://{noted['package']}/{noted.get('relative_path')}")
    if srdf is None and (relative := _assistant(folder, "srdf").get("relative_path")):
        srdf = folder / str(relative)
    arguments = (word.partition(":=") for word in str(noted.get("xacro_args") or "").split())
    limits = config / "joint_limits.yaml"
    return RobotEntry(
        urdf=str((urdf or _only(config, "urdf")).resolve()),
        srdf=str((srdf or _only(config, "srdf")).resolve()),
        joint_limits=str(limits) if limits.is_file() else None,
        xacro_args={name: value for name, _, value in arguments if name},
    )
