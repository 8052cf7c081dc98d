"""Parses dice notation such as `5d10!kh3 + 2 initiative`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NoReturn

from core import limits
from core.errors import Refusal
from core.text import one_line, quoted


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    sides: int
    keep: int
    keep_highest: bool = True
    explodes: bool = False


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[tuple[int, "Node"], ...]  # each with its sign


@dataclass(frozen=True, slots=True)
class Product:
    factors: tuple["Node", ...]


Node = int | Pool | Sum | Product


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    root: Node
    label: str
    dice: int


_POOL = re.compile(r"([0-9]*)d([0-9]+|%)")
_NUMBER = re.compile(r"[0-9]+")
_EXPLODE = re.compile(r"!")
_KEEP = re.compile(r"(kh|kl|dh|dl)([0-9]*)(?![a-z])")
_SIGN = re.compile(r"[-+]")
_TIMES = re.compile(r"\*")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r"\)")
_NOT_A_LABEL = re.compile(r"[0-9()!/.,%]|d[0-9%]|x ?[0-9]")
# One letter for one, so that positions in the two spellings agree.
_PLAIN = str.maketrans("DKHLX−–×", "dkhlx--*")


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.plain = source.translate(_PLAIN)
        self.position = 0
        self.dice = 0

    def fail(self, problem: str) -> NoReturn:
        raise Refusal(f"cannot read {quoted(self.source)} as a number or dice: {problem}")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        start = self.position + self.plain.startswith(" ", self.position)
        if match := pattern.match(self.plain, start):
            self.position = match.end()
        return match

    def number(self, digits: str) -> int:
        if len(digits) > len(str(limits.NUMBER)):
            self.fail(f"the limit for a number is {limits.NUMBER:,}")
        return int(digits)

    def sum(self, depth: int) -> Node:
        if depth > limits.NESTING:
            self.fail(f"the limit for nesting is {limits.NESTING} deep")
        terms: list[tuple[int, Node]] = []
        while (sign := self.take(_SIGN)) or not terms:
            terms.append((-1 if sign and sign[0] == "-" else 1, self.product(depth)))
        if len(terms) == 1 and isinstance(terms[0][1], int):
            return terms[0][0] * terms[0][1]
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def product(self, depth: int) -> Node:
        factors = [self.factor(depth)]
        while self.take(_TIMES):
            factors.append(self.factor(depth))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def factor(self, depth: int) -> Node:
        if sign := self.take(_SIGN):
            return Sum(((-1 if sign[0] == "-" else 1, self.unsigned(depth)),))
        return self.unsigned(depth)

    def unsigned(self, depth: int) -> Node:
        if self.take(_OPEN):
            inner = self.sum(depth + 1)
            if not self.take(_CLOSE):
                self.fail("a ')' is missing")
            return inner
        if match := self.take(_POOL):
            sides = 100 if match[2] == "%" else self.number(match[2])
            return self.pool(self.number(match[1] or "1"), sides)
        if not (match := self.take(_NUMBER)):
            self.fail("write something like 8, d20 or 2d6+3")
        return self.number(match[0])

    def pool(self, count: int, sides: int) -> Pool:
        self.dice += count
        if self.dice > limits.DICE:
            self.fail(f"the limit is {limits.DICE:,} dice a roll")
        if count < 1 or sides < 1:
            self.fail("a roll needs at least one die, and a die at least one side")
        explodes = self.take(_EXPLODE)
        rule = self.take(_KEEP)
        explodes = explodes or self.take(_EXPLODE)
        if explodes and sides == 1:
            self.fail("a one-sided die would explode for ever")
        if not rule:
            return Pool(count, sides, count, explodes=bool(explodes))
        named = self.number(rule[2] or "1")
        keep = named if rule[1].startswith("k") else count - named
        if not 1 <= keep <= count:
            self.fail(f"{rule[0]} must leave from 1 to {count} of the dice")
        return Pool(count, sides, keep, rule[1] in ("kh", "dl"), bool(explodes))

    def label(self) -> str:
        rest = self.source[self.position :]
        stuck_on = rest[:1] not in ("", " ", "[", "#")
        if stuck_on or _NOT_A_LABEL.match(self.plain[self.position :].lstrip()):
            self.fail(f"{quoted(rest)} is not understood")
        return rest.strip(" #[]")


def _largest(node: Node) -> int:
    """A bound on the size of the result, explosions aside."""
    match node:
        case int():
            return abs(node)
        case Pool():
            return node.keep * node.sides
        case Sum():
            return sum(_largest(term) for _, term in node.terms)
        case Product():
            return prod(max(1, _largest(factor)) for factor in node.factors)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Formula:
    if len(text) > limits.COMMAND_LENGTH:
        raise Refusal(f"the limit for dice is {limits.COMMAND_LENGTH:,} characters")
    parser = _Parser(one_line(text))
    root = parser.sum(depth=0)
    label = parser.label()
    if _largest(root) > limits.NUMBER:
        parser.fail(f"the limit for a number is {limits.NUMBER:,}")
    spelled = str(root) if isinstance(root, int) else parser.plain[: parser.position]
    return Formula(spelled.replace(" ", ""), root, label, parser.dice)


def flat(number: int) -> Formula:
    return Formula(str(number), number, "", 0)
