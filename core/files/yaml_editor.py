"""Changes values in the text of a YAML file, and leaves every other character as it was."""

import json
import re
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher
from typing import Any

from core.files.encounters.writer import Block
from core.files.yaml_reader import Node, text_in, tree_of
from core.model.fields import key_of
from core.text import Quoted

_NEEDS_NO_QUOTES = re.compile(r"(?i)(?!null$)[-+]?\w[-+\w ./()'!*]*")
_COMMENT = re.compile("#.*")


class YamlText:
    """Collects edits, each of which replaces a stretch of the text. No comment is ever lost."""

    def __init__(self, data: bytes) -> None:
        self._encoding = json.detect_encoding(data)  # by the byte order mark, or else UTF-8
        text = text_in(data).replace("\N{NO-BREAK SPACE}", " ")
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._read(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n")

    def _read(self, text: str) -> None:
        root = tree_of(text)
        assert root
        self._text, self.root = text, root
        self._code = _without_comments(text, root)
        self._edits: list[tuple[int, int, str]] = []
        self._removed: set[Node] = set()

    def set_fields(
        self, node: Node, old: Mapping[str, Any], new: Mapping[str, Any], gone: Collection[str] = ()
    ) -> None:
        """`old` has the present values as Scuffle writes them, to tell which parts can stay."""
        if node.kind == "text":  # a bare name
            self._replace(node, {"name": node, **new})
            return
        added = []
        for field, value in new.items():
            if pair := pair_in(node, field):
                column = None if node.style else pair[0].start.column
                self._change(pair[1], old.get(field), value, column)
            else:
                added.append((field, value))
        places = {at for at, (key, _) in enumerate(node.pairs) if key_of(key.text) in gone}
        self._rearrange(node, places, {len(node.pairs): added})

    def can_drop(self, mapping: Node, field: str) -> bool:
        """False if the field is inherited, or has a comment that would be left with no line."""
        if mapping.kind != "mapping" or not (pair := pair_in(mapping, field)):
            return False
        start = pair[0].start.index
        return bool(mapping.style) or not self._comments(start, self._next_line(start))

    def _change(self, node: Node, old: Any, new: Any, column: int | None = None) -> None:
        """A list or a mapping is changed item by item, unless an alias shares it."""
        is_shared = node.target or self._code[node.start.index] == "&"
        if is_shared or not (new and type(old) is type(new)):
            self._replace(node, new, column)
        elif (
            node.kind == "mapping" and isinstance(new, dict) and any(pair_in(node, k) for k in new)
        ):
            changed = {key: value for key, value in new.items() if old.get(key) != value}
            gone = {key_of(key.text) for key, _ in node.pairs} - set(map(key_of, new))
            self.set_fields(node, old, changed, gone)
        elif node.kind == "list" and isinstance(new, list) and len(node.children) == len(old) > 0:
            self._change_items(node, old, new)
        else:
            self._replace(node, new, column)

    def _change_items(self, node: Node, old: list[Any], new: list[Any]) -> None:
        gone: set[int] = set()
        added: dict[int, list[Any]] = {}
        matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
        for action, start, end, new_start, new_end in matcher.get_opcodes():
            if action == "replace" and end - start == new_end - new_start:
                for place, item in enumerate(new[new_start:new_end], start):
                    self._change(node.children[place], old[place], item)
            elif action != "equal":
                gone.update(range(start, end))
                added[start] = new[new_start:new_end]
        if node.style and len(gone) == len(old):
            self._replace(node, new)
        else:
            self._rearrange(node, gone, added)

    def _replace(self, node: Node, value: Any, column: int | None = None) -> None:
        """`column` is where the value's key starts. Without it, the value stays on one line."""
        self._removed.update(node.walk())
        start, end = node.start.index, self._end(node)
        text = _after_a_key(value, column)
        after_the_key = self._back_over_space(start)
        if start < end and "\n" not in self._code[after_the_key:start] + text:
            self._edit(start, end, text.lstrip())
        else:
            self._edit(after_the_key, max(after_the_key, end), text)

    def _rearrange(self, node: Node, gone: set[int], added: Mapping[int, list[Any]]) -> None:
        """Takes out the entries at some places, and adds others before some.

        An entry of a mapping is a pair. In brackets, at least one of the old entries must stay.
        """
        entries = node.pairs if node.kind == "mapping" else [(one, one) for one in node.children]
        starts, ends = [one.start.index for one, _ in entries], [self._end(e) for _, e in entries]
        # A comma right after the colon of a blank value would be part of its key.
        ends = [end + self._code.startswith(": ", end - 1) for end in ends]
        if node.kind == "list" and not node.style:
            starts = [self._code.rindex("-", 0, start) for start in starts]
        last_kept = None
        for place in range(len(entries) + 1):
            for entry in added.get(place, ()):
                if not node.style:
                    is_last = place == len(entries)
                    at = self._next_line(ends[-1]) if is_last else self._line_start(starts[place])
                    self._edit(at, at, _on_lines(entry, starts[0] - self._line_start(starts[0])))
                elif last_kept is None:
                    self._edit(starts[0], starts[0], f"{_inline(entry)}, ")
                else:
                    self._edit(ends[last_kept], ends[last_kept], f", {_inline(entry)}")
            if place not in gone:
                last_kept = place
                continue
            self._removed.update(one for part in entries[place] for one in part.walk())
            start, end = starts[place], ends[place]
            line_start, line_end = self._line_start(start), self._next_line(end)
            if not (self._code[line_start:start] + self._code[end:line_end]).strip(", \t\n"):
                self._edit(line_start, line_end, "")
            elif last_kept is None:
                self._edit(start, starts[place + 1], "")
            else:
                self._edit(ends[place - 1], end, "")

    def _edit(self, start: int, end: int, text: str) -> None:
        """The comments in that stretch move to lines of their own above it."""
        if comments := self._comments(start, end):
            top = self._line_start(start)
            line = self._text[top : self._next_line(top)]
            indent = line.removesuffix(line.lstrip())
            self._edits.append((top, top, "".join(f"{indent}{one}\n" for one in comments)))
        self._edits.append((start, end, text))

    def _comments(self, start: int, end: int) -> list[str]:
        lines = zip(
            self._text[start:end].split("\n"), self._code[start:end].split("\n"), strict=True
        )
        return [text[len(code.rstrip()) :].strip() for text, code in lines if text != code]

    def _line_start(self, index: int) -> int:
        return self._text.rfind("\n", 0, index) + 1

    def _next_line(self, index: int) -> int:
        return self._text.index("\n", index) + 1

    def _back_over_space(self, index: int) -> int:
        while self._code[index - 1].isspace():
            index -= 1
        return index

    def _end(self, node: Node) -> int:
        """YAML counts the blank lines after a | or > as part of its text."""
        return self._back_over_space(node.end.index)

    def _edited(self) -> str:
        for node in self.root.walk():
            if node.target in self._removed and node not in self._removed:
                self._replace(node, node.target)  # an alias whose anchor is gone
        pieces, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [self._text[done:start], text]
            done = max(done, end)
        return "".join(pieces) + self._text[done:]

    def data(self) -> bytes:
        return self._edited().replace("\n", self._newline).encode(self._encoding)


def pair_in(mapping: Node, field: str) -> tuple[Node, Node] | None:
    return next((pair for pair in mapping.pairs if key_of(pair[0].text) == key_of(field)), None)


def _without_comments(text: str, root: Node) -> str:
    """The text with its comments blanked out. Any # outside a text value starts a comment."""
    pieces, done = [], 0
    spans = [(one.start.index, one.end.index, one.style) for one in root.walk() if not one.children]
    for start, end, style in [*spans, (len(text), len(text), "")]:
        if style == "[":  # empty brackets
            continue
        if style in ("|", ">"):  # its first line may end in a comment
            start = text.index("\n", start)
        pieces += [
            _COMMENT.sub(lambda found: " " * len(found[0]), text[done:start]),
            text[start:end],
        ]
        done = end
    return "".join(pieces)


def _on_lines(entry: Any, column: int) -> str:
    """Writes a key and its value, or an item of a list, on lines of its own."""
    if isinstance(entry, tuple):
        text = f"{_inline(entry[0])}:{_after_a_key(entry[1], column)}"
    elif isinstance(entry, Block):
        text = "- " + "".join(_on_lines(pair, column + 2) for pair in entry.items()).strip()
    else:
        text = f"- {_inline(entry)}"
    return f"{' ' * column}{text}\n"


def _after_a_key(value: Any, column: int | None) -> str:
    """A list of mappings gets a line for each, unless it is inside brackets."""
    if column is None or not (isinstance(value, list) and any(isinstance(v, dict) for v in value)):
        return f" {_inline(value)}".rstrip()
    return "\n" + "".join(_on_lines(item, column + 2) for item in value).rstrip()


def _inline(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case tuple():
            return f"{_inline(value[0])}: {_inline(value[1])}"
        case dict():
            return f"{{{', '.join(map(_inline, value.items()))}}}"
        case list():
            return f"[{', '.join(map(_inline, value))}]"
        case Node(kind="mapping"):
            return _inline(dict(value.pairs))
        case Node(kind="list"):
            return _inline(value.children)
        case Node(text="" | "~" | "null" | "<<", style=""):  # in quotes, these would be text
            return value.text
        case Node():
            return _inline(Quoted(value.text) if value.style else value.text)
    if isinstance(value, Quoted) or not _NEEDS_NO_QUOTES.fullmatch(str(value)):
        return json.dumps(value, ensure_ascii=False)
    return str(value)
