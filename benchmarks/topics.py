"""A topic is a module of this folder that has a `main` function."""

import ast
import importlib
import inspect
from pathlib import Path
from typing import Any


def find_topics() -> dict[str, str]:
    """Each topic's first line, read without importing what the topic needs."""
    topics = {}
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        module = ast.parse(path.read_text(encoding="utf-8"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body):
            topics[path.stem] = (ast.get_docstring(module) or "").partition("\n")[0]
    return topics


def run_topic(name: str, options: dict[str, Any]) -> None:
    """Call its `main` with those of `options` that it takes."""
    main = importlib.import_module(f"benchmarks.{name}").main
    taken = inspect.signature(main).parameters
    main(**{key: value for key, value in options.items() if key in taken})
