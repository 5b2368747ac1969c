"""Other planners, each in a process of its own, from an environment of their own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "peers"
Ask = Callable[[dict[str, Any]], dict[str, Any]]


def _environment() -> dict[str, str]:
    """Without the paths through which a child would load this environment's libraries."""
    return {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "LD_LIBRARY_PATH")}


def _python() -> Path:
    """The peers' interpreter. They are installed on first use, inside this environment's folder."""
    home, wanted = Path(sys.prefix, "peers"), FOLDER / "requirements.txt"
    python, installed = home / "bin" / "python", home / "installed.txt"
    if not installed.is_file() or installed.read_text() != wanted.read_text():
        print(f"Installing the peers (700 MB) into {home}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "-r", wanted], check=True, env=_environment())
        installed.write_text(wanted.read_text())
    return python


@contextmanager
def peer(name: str, setup: dict[str, Any], hint: str = "") -> Iterator[Ask]:
    """Start `peers/<name>_worker.py`, and give a function that sends it a request and waits."""
    command = [_python(), FOLDER / f"{name}_worker.py"]
    read, write = os.pipe()
    process = subprocess.Popen(
        [*command, str(write)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        pass_fds=[write],
        env=_environment(),
        cwd=Path(sys.prefix, "peers"),  # KOMO writes a log where it runs
        bufsize=0,
    )
    os.close(write)

    def send(message: dict[str, Any]) -> None:
        process.stdin.write(json.dumps(message).encode() + b"\n")

    def ask(request: dict[str, Any]) -> dict[str, Any]:
        send(request)
        if not (line := answers.readline()):
            raise BrokenPipeError
        return json.loads(line)

    with process, open(read) as answers:
        try:
            send(setup)
            yield ask
        except BrokenPipeError:
            raise SystemExit(f"{name} stopped with the error above. {hint}") from None
        finally:
            process.kill()
