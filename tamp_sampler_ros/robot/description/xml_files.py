"""Read URDF, SRDF and xacro files as leniently as ROS does."""

import re
import xml.etree.ElementTree as ET
from pathlib import Path
from xml.parsers import expat

from tamp_sampler_ros.model.errors import InputError
from tamp_sampler_ros.model.files import read_bytes
from tamp_sampler_ros.model.uris import resolve

_UNREAD = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?\]\]>", re.DOTALL)
_DECLARATION = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*<\?xml\s.*?\?>", re.DOTALL)
_ENCODING = re.compile(rb"""\bencoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")


def _declared(given: re.Match[bytes]) -> bytes:
    """A proper declaration, with the encoding and the line breaks of the given one.

    It was found in single bytes, so any UTF that it names is UTF-8.
    """
    encoding = found[1] if (found := _ENCODING.search(given[0])) else b"utf-8"
    return b'<?xml version="1.0" encoding="%s"?>' % encoding + b"\n" * given[0].count(b"\n")


def _parse(content: bytes, path: Path) -> ET.Element:
    """ROS reads with TinyXML-2, which knows no namespaces, looks into no comment, and takes a
    declaration that is late or misspelt. Lines keep their numbers."""
    content = _UNREAD.sub(lambda found: b"\n" * found[0].count(b"\n"), content)
    content = _DECLARATION.sub(_declared, content)
    if b"\0" not in content:  # UTF-16 has them
        content = _BARE_AMPERSAND.sub(b"&amp;", content)
    builder, parser = ET.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two: its encoding
        raise InputError(f"{path}: {error}") from None
    return builder.close()


def _expand(path: Path, arguments: dict[str, str | bool]) -> bytes:
    import xacro
    import xacro.substitution_args

    # Left alone, $(find) needs ROS, and does not see packages from PyPI.
    xacro.substitution_args._eval_find = lambda name: str(resolve(f"package://{name}", path.parent))
    mappings = {k: v if isinstance(v, str) else str(v).lower() for k, v in arguments.items()}
    try:
        return xacro.process_file(str(path), mappings=mappings).toxml().encode()
    except Exception as error:  # xacro lets the errors of users' expressions through
        raise InputError(f"{path}: xacro: {error}") from None


def read_xml(path: Path, arguments: dict[str, str | bool]) -> ET.Element:
    """A file's `<robot>`, without texts. One that holds xacro is expanded, whatever its name."""
    content = read_bytes(path)
    root = None if path.suffix == ".xacro" else _parse(content, path)
    if root is None or any(element.tag.startswith("xacro:") for element in root.iter()):
        root = _parse(_expand(path, arguments), path)
    if root.tag != "robot":
        raise InputError(f"{path}: its top element is <{root.tag}>, not <robot>")
    return root
