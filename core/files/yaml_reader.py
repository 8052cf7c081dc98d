"""Reads YAML as nested text, within limits, keeping the line of everything."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from core import limits
from core.errors import Refusal, UnusableFile, os_reason
from core.model.fields import key_of
from core.text import Quoted, one_line, printable, quoted

# PyYAML has the quicker loader only where it was built with libyaml.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("~", "null", "Null", "NULL")
_TOO_DEEP = f"the limit for nesting is {limits.NESTING} deep"
# A real comment has a space and words after its #.
_CUT_OFF = re.compile(r"\s*(#[^\s#].*|# [0-9]+\s*$)")
_COMMENT_IN_BRACKETS = re.compile(r"""[\[{][^\[\]{}"']* #[^ ]""")
_NO_TEXT = re.compile(r"(?i)[-+0-9d ]+|true|false|yes|no")


BACKSLASHES = "double quotes give a backslash another meaning; put a path in 'single quotes'"


class YamlFault(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(eq=False)
class Node:
    """A value, and where it is written. An alias shares the children of its `target`."""

    kind: Literal["text", "list", "mapping"]
    start: yaml.Mark
    end: yaml.Mark
    text: str = ""
    style: str = ""  # the quote, | or > of text; or [ for a list or mapping in brackets
    characters: int = 0  # this and the next two count what its aliases stand for
    values: int = 1
    depth: int = 0
    children: list["Node"] = field(default_factory=list)  # in a mapping, keys and values in turn
    target: "Node | None" = None

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @cached_property
    def parts(self) -> dict[str | int, tuple["Node", int]]:
        """The children and their lines: by key, or by place among the items that are not blank."""
        if self.kind == "mapping":
            return {key_of(key.text): (value, _line(key.start)) for key, value in self.pairs}
        written = (item for item in self.children if item.text or item.kind != "text")
        return {place: (item, _line(item.start)) for place, item in enumerate(written)}

    def walk(self) -> Iterator["Node"]:
        """This node and all that are inside it, in order. An alias is not followed."""
        yield self
        for child in () if self.target else self.children:
            yield from child.walk()


class Document(NamedTuple):
    value: Any
    root: Node | None
    faults: list[tuple[int, str]]

    def line_of(self, path: Sequence[str | int]) -> int:
        """The line of the deepest part of the path that the file has."""
        node, line = self.root, _line(self.root.start) if self.root else 1
        for part in path:
            if node and (found := node.parts.get(key_of(part) if isinstance(part, str) else part)):
                node, line = found
        return line


def _line(mark: Any) -> int:
    return int(mark.line) + 1


class _Composer:
    """Sizes the tree as it builds it, so that an alias bomb is refused before it is expanded."""

    def __init__(self, text: str) -> None:
        self._events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self._anchors: dict[str, Node] = {}
        self._values = self._characters = 0

    def root(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                root = self._node(event, 0)
            elif root and isinstance(event, yaml.DocumentStartEvent):
                problem = "a second document starts here; remove the '---'"
                raise YamlFault(_line(event.start_mark), problem)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        start, end, anchor = event.start_mark, event.end_mark, event.anchor
        if isinstance(event, yaml.AliasEvent):
            if not (target := self._anchors.get(anchor)):
                problem = f"{quoted(f'*{anchor}')} refers to nothing complete above it"
                advice = "put text that starts with * in double quotes"
                raise YamlFault(_line(start), f"{problem}; {advice}")
            return self._counted(replace(target, start=start, end=end, target=target), depth)
        if anchor in self._anchors:
            raise YamlFault(_line(start), f"{quoted(f'&{anchor}')} is set twice; rename one")
        if isinstance(event, yaml.ScalarEvent):
            node = Node("text", start, end, event.value, event.style or "", len(event.value))
            self._counted(node, depth)
        else:
            node = self._collection(event, depth)
        if anchor:
            self._anchors[anchor] = node
        return node

    def _collection(self, first: Any, depth: int) -> Node:
        node = Node("list", first.start_mark, first.end_mark, depth=1)
        node.kind = "mapping" if isinstance(first, yaml.MappingStartEvent) else "list"
        node.style = "[" if first.flow_style else ""
        self._counted(node, depth)
        while isinstance(event := next(self._events), yaml.NodeEvent):
            node.children.append(child := self._node(event, depth + 1))
            node.values += child.values
            node.characters += child.characters
            node.depth = max(node.depth, child.depth + 1)
        node.end = event.end_mark if node.style else node.children[-1].end
        return node

    def _counted(self, node: Node, depth: int) -> Node:
        self._values += node.values
        self._characters += node.characters
        if depth + node.depth > limits.NESTING:
            raise YamlFault(_line(node.start), _TOO_DEEP)
        if self._values > limits.VALUES or self._characters > limits.FILE_BYTES:
            limit = f"{limits.VALUES:,} values" if self._values > limits.VALUES else "2 MB"
            raise YamlFault(_line(node.start), f"the limit is {limit} once aliases are expanded")
        return node


def tree_of(text: str) -> Node | None:
    try:
        return _Composer(text).root()
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text.splitlines()) from None


def _plain(node: Node, faults: list[tuple[int, str]], is_name: bool = False) -> Any:
    if node.kind == "text":
        if node.style in ("'", '"'):
            return Quoted(node.text)
        return "" if node.text in _NULLS and not (node.style or is_name) else node.text
    if node.kind == "list":
        return [_plain(item, faults) for item in node.children]
    if len(node.pairs) > limits.KEYS:
        raise YamlFault(_line(node.start), f"the limit is {limits.KEYS:,} keys in one place")
    own: dict[str, Any] = {}
    merged: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for key, child in node.pairs:
        line, name = _line(key.start), key_of(key.text)
        if key.kind != "text":
            faults.append((line, "a key must be plain text; put it in double quotes"))
        elif key.text == "<<" and not key.style:
            bases = _plain(child, faults)
            for base in bases if isinstance(bases, list) else [bases]:
                if isinstance(base, dict):
                    merged = {**base, **merged}
                else:
                    faults.append((line, "'<<' takes an alias of some fields"))
        elif name in lines:
            problem = f"duplicate key {quoted(key.text)}, also on line {lines[name]}; keep one"
            if name == "stamina":
                problem += ", the full amount, and give what is lost as 'stress'"
            faults.append((line, problem))
        else:
            lines[name] = line
            own[key.text] = _plain(child, faults, name == "name")
    return {**{key: value for key, value in merged.items() if key_of(key) not in lines}, **own}


def _syntax_fault(error: yaml.MarkedYAMLError, lines: list[str]) -> YamlFault:
    marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark] or [0]
    for number in marks:
        text = "".join(lines[number : number + 1])
        if "\t" in text[: len(text) - len(text.lstrip(" \t-"))]:
            return YamlFault(number + 1, "a tab is used for indentation; use spaces")
        if text.lstrip().startswith("```"):
            return YamlFault(number + 1, "a Markdown code fence is not YAML; delete the ``` lines")
        if _COMMENT_IN_BRACKETS.search(text):
            return YamlFault(number + 1, "' #' starts a comment; put the name in quotes")
    problem = error.problem or "not valid YAML"
    if "nesting depth" in problem:  # the parser has a far higher limit, and can look ahead to it
        return YamlFault(marks[0] + 1, _TOO_DEEP)
    advice = "check the indentation, and put text that holds : # [ ] { } or , in double quotes"
    if re.search("escape|hexa?decimal", problem):
        return YamlFault(marks[0] + 1, BACKSLASHES)
    if error.context and marks[-1] != marks[0]:
        problem += f" ({error.context} that starts on line {marks[-1] + 1})"
    return YamlFault(min(marks[0] + 1, max(1, len(lines))), f"{problem}; {advice}")


def _scalars(node: Node, key: str = "") -> Iterator[tuple[str, Node]]:
    """Every text value, with the key that it is under."""
    if node.kind == "text":
        yield key, node
    elif node.kind == "list":
        for item in node.children:
            yield from _scalars(item, key)
    else:
        for inner, child in node.pairs:
            yield from _scalars(child, key_of(inner.text))


def _cut_short(root: Node, lines: list[str]) -> Iterator[tuple[int, str]]:
    """YAML reads `Thug #1` as Thug and a comment, but it may as well be meant as one name."""
    for key, node in _scalars(root):
        end = node.end
        is_name = key in ("name", "combatants")
        if node.style or end.line >= len(lines) or (_NO_TEXT.fullmatch(node.text) and not is_name):
            continue
        if (node.text or is_name) and (cut := _CUT_OFF.match(lines[end.line], end.column)):
            whole = one_line(f"{node.text[-40:]} {cut[1][:40]}")
            advice = f'write "{whole}" in quotes, or give a comment a space and words after its #'
            yield end.line + 1, f"' #' starts a comment; {advice}"


def read_yaml(data: bytes) -> Document:
    try:
        text = text_in(data).replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    except Refusal as refusal:
        raise YamlFault(1, str(refusal)) from None
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise YamlFault(line, f"it holds the control character {control[0]!a}; delete that")
    if (root := tree_of(text)) is None:
        return Document(None, None, [])
    faults = list(dict(_cut_short(root, text.splitlines())).items()) if "#" in text else []
    return Document(_plain(root, faults), root, faults)


def text_in(data: bytes) -> str:
    """Every file's bytes become text here: by its byte order mark, as UTF-8, or as Windows-1252."""
    if data.isascii() and b"\0" not in data:  # which spares most launches a slow import
        return data.decode()
    from bs4.dammit import UnicodeDammit

    # Latin-1 takes any bytes, so the library never goes on to guess.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = read.unicode_markup or ""
    if read.original_encoding == "latin-1" or "\0" in text:
        raise Refusal("this is not text that Scuffle can read; save it as plain text in UTF-8")
    return text


def file_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as opened:
            data = opened.read(_limit_for(path) + 1)
    except (OSError, ValueError) as error:
        raise UnusableFile(printable(f"{path}: cannot be read: {os_reason(error)}")) from None
    return within_the_limit(data, path)


def _limit_for(name: object) -> int:
    return limits.BESTIARY_BYTES if str(name).lower().endswith(".json") else limits.FILE_BYTES


def within_the_limit(data: bytes, name: object) -> bytes:
    if len(data) > (limit := _limit_for(name)):
        raise UnusableFile(printable(f"{name}: the limit for a file is {limit >> 20} MB"))
    return data
