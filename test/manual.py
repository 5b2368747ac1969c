"""The manual's pages, taken apart: examples, commands in running text, links and headings."""

import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Example(NamedTuple):
    place: str
    language: str
    text: str


@cache
def _tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return [
        Example(f"{page.name}:{token.map[0] + 1}", token.info, token.content)
        for token in _tokens(page)
        if token.type in ("fence", "code_block")
    ]


def every(language):
    return [each for page in PAGES for each in examples(page) if each.language == language]


def _inline(page):
    return [child for token in _tokens(page) for child in token.children or ()]


def code_spans(page):
    return [token.content for token in _inline(page) if token.type == "code_inline"]


def links(page):
    """The targets of its links and images, but for those on the web."""
    found = (token.attrs.get("href") or token.attrs.get("src") for token in _inline(page))
    return [target for target in found if target and "://" not in target]


def anchors(page):
    """Its headings, as GitHub makes anchors of them."""
    tokens = _tokens(page)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def commands(script):
    """The words of each simple command, without the variables that are set before it."""
    for line in script.replace("\\\n", " ").splitlines():
        lexer, words = shlex.shlex(line, posix=True, punctuation_chars="&|;>"), []
        lexer.whitespace_split = True
        for word in [*lexer, ";"]:
            if word in ("&&", "||", "|", "&", ";"):
                if words:
                    yield words[: words.index(">")] if ">" in words else words
                words = []
            elif words or not re.match(r"\w+=", word):
                words.append(word)
