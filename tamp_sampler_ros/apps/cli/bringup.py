"""Get started: the shipped examples, a cell file for your robot, and a check of that robot."""

from pathlib import Path
from typing import Annotated

import typer

from tamp_sampler_ros.apps.cli import calibrating
from tamp_sampler_ros.apps.cli.results import spare_inputs
from tamp_sampler_ros.model.errors import InputError

app = typer.Typer()
app.add_typer(calibrating.app)

MoveItConfig = Annotated[
    str | None, typer.Option(help="A MoveIt configuration package, by name or folder.")
]
WorldFrame = Annotated[str, typer.Option(help="The tf frame of the cell's origin.")]


@app.command()
def examples(
    out: Annotated[Path, typer.Option(help="A folder that does not exist yet.")] = Path("config"),
) -> None:
    """Copy the shipped cells, problems, tasks and worlds to a folder, to try and to edit."""
    from tamp_sampler_ros.model.files import write_atomically
    from tamp_sampler_ros.paths import config_path

    if out.exists():
        raise InputError(f"--out: {out} exists; choose another name")
    for part in ("cells", "problems", "tasks", "worlds"):
        for path in config_path(part).rglob("*.*"):
            write_atomically(out / path.relative_to(config_path()), path.read_bytes())
    print(f"Wrote {out}. Try: tamp-sampler view {out / 'problems' / 'handover.yaml'}")


@app.command()
def init(
    moveit_config: MoveItConfig = None,
    urdf: Annotated[Path | None, typer.Option(help="A URDF or xacro file.")] = None,
    srdf: Annotated[Path | None, typer.Option(help="Its SRDF.")] = None,
    xacro_arg: Annotated[
        list[str] | None, typer.Option(help="NAME:=VALUE, for xacro files. Repeat it.")
    ] = None,
    gripper: Annotated[
        list[str] | None, typer.Option(help="A gripper's joint, if there are over two. Repeat it.")
    ] = None,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The cell file.")] = Path("cell.yaml"),
    force: Annotated[bool, typer.Option("--force", help="Replace an existing file.")] = False,
) -> None:
    """Write a cell file for your robot, from its MoveIt configuration or its URDF and SRDF."""
    from tamp_sampler_ros.model.cell_file import RobotEntry
    from tamp_sampler_ros.model.files import save, write_atomically
    from tamp_sampler_ros.perception.mapping.free_zone import draft_free_space, free_space_text
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.robot.drafting import draft_cell
    from tamp_sampler_ros.robot.moveit_config import robot_entry

    if out.exists() and not force:
        raise InputError(f"--out: {out} exists; choose another name, or add --force")
    if moveit_config:
        entry = robot_entry(moveit_config, urdf, srdf)
    elif urdf:
        entry = RobotEntry(urdf=str(urdf.resolve()), srdf=str(srdf.resolve()) if srdf else None)
    else:
        raise InputError("give --moveit-config or --urdf")
    spare_inputs(out, (Path(uri) for uri in (entry.urdf, entry.srdf, entry.joint_limits) if uri))
    words = [word.partition(":=") for word in xacro_arg or ()]
    if not all(name and sign for name, sign, _ in words):
        raise InputError("--xacro-arg: give NAME:=VALUE")
    arguments = entry.xacro_args | {name: value for name, _, value in words}
    file = draft_cell(entry.model_copy(update={"xacro_args": arguments}), gripper)
    zones = draft_free_space(Cell(file))
    if out.suffix == ".json":
        save(file.model_copy(update={"free_space": zones}), out)
    else:  # as text, for the comment that asks to check them
        save(file, out)
        write_atomically(out, out.read_bytes() + free_space_text(zones).encode())
    for name, arm in file.arms.items():
        frame = file.robots[0].frames[arm.tcp]
        print(f"{name}: gripper {arm.gripper.joint}, TCP at {list(frame.xyz)} in {frame.parent}")
    print(f"Wrote {out}. Check `home` and `max_acceleration`, and add your table to `fixtures`.")
    print("Check `free_space` too: arms enter it although no camera has seen it.")


@app.command()
def urdf(
    cell: Annotated[Path, typer.Argument(help="A cell file.")], world_frame: WorldFrame = "world"
) -> None:
    """Print a cell's robots as one URDF, with collision geometry only."""
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.ros.moveit import model

    print(model.urdf(Cell.load(cell), world_frame))


@app.command()
def doctor(
    moveit_config: MoveItConfig = None,
    cell: Annotated[Path | None, typer.Option(help="A cell file, in place of its robot.")] = None,
    controllers: Annotated[
        str | None, typer.Option(help="A controllers file, in place of its controllers.")
    ] = None,
    namespace: Annotated[str, typer.Option(help="The robot's namespace.")] = "/",
    remap: Annotated[list[str] | None, typer.Option(help="OLD:=NEW. Repeat it.")] = None,
    world_frame: WorldFrame = "world",
    use_sim_time: Annotated[bool, typer.Option(help="Take the time from /clock.")] = False,
    tf: Annotated[bool, typer.Option(help="Check frames with tf2.")] = True,
    seconds: Annotated[float, typer.Option(min=0.5, max=60, help="How long to listen.")] = 4.0,
) -> None:
    """Check a running robot's topics, QoS, frames, controllers and joint names. It needs ROS 2."""
    from tamp_sampler_ros.perception.mapping.free_zone import draft_free_space
    from tamp_sampler_ros.robot.cell import Cell
    from tamp_sampler_ros.robot.drafting import draft_cell
    from tamp_sampler_ros.robot.moveit_config import config_folder, robot_entry
    from tamp_sampler_ros.ros.control.controllers import ControllerSettings, choose_controllers
    from tamp_sampler_ros.ros.optional import require

    if cell:
        robot = Cell.load(cell)
    elif moveit_config:
        file = draft_cell(robot_entry(moveit_config))
        robot = Cell(file.model_copy(update={"free_space": draft_free_space(Cell(file))}))
    else:
        raise InputError("give --moveit-config or --cell")
    source = controllers or (str(config_folder(moveit_config)) if moveit_config else "")
    chosen = choose_controllers(robot, ControllerSettings(controllers=source))
    require("rclpy", "rclpy", "doctor")
    from tamp_sampler_ros.ros.client import session
    from tamp_sampler_ros.ros.nodes.doctor import Doctor

    arguments = ["-p", f"use_sim_time:={use_sim_time}"]
    arguments += [word for rule in remap or () for word in ("-r", rule)]
    with session("doctor", namespace, arguments) as client:
        findings = Doctor(client, robot, world_frame, tf).examine(chosen, seconds)
    for subject, state, fix in findings:
        print(f"FIX {subject} {state}: {fix}" if fix else f"ok  {subject} {state}")
    raise typer.Exit(int(any(finding.fix for finding in findings)))
