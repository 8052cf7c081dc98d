"""Only `app/terminal`, which patches Textual's input parser, may use its private names."""

import ast
import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module

import pytest
from textual.message_pump import MessagePump

import app

MODULES = [
    import_module(found.name)
    for found in pkgutil.walk_packages(app.__path__, "app.")
    if not found.name.startswith(("app.terminal", "app.__main__"))
]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@cache
def private_names(cls):
    """Its methods, and every attribute that its module uses."""
    used = re.findall(r"\bself\.(\w+)", inspect.getsource(inspect.getmodule(cls)))
    return set(filter(is_private, [*used, *vars(cls)]))


@cache
def nodes():
    trees = (ast.parse(inspect.getsource(module)) for module in MODULES)
    return [node for tree in trees for node in ast.walk(tree)]


def test_nothing_private_is_imported_from_textual():
    paths = [
        f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
        for node in nodes()
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    assert [path for path in paths if path[0] == "textual" and any(map(is_private, path))] == []


def test_no_private_attribute_of_another_object_is_used():
    reached = [
        ast.unparse(node)
        for node in nodes()
        if isinstance(node, ast.Attribute) and is_private(node.attr)
        if ast.unparse(node.value) not in ("self", "super()")
        if node.attr not in ("_replace", "_asdict", "_fields", "_exit")  # named tuples; os._exit
    ]
    assert reached == []


SUBCLASSES = [
    cls
    for module in MODULES
    for _, cls in inspect.getmembers(module, inspect.isclass)
    if cls.__module__ == module.__name__ and issubclass(cls, MessagePump)
]


@pytest.mark.parametrize("cls", SUBCLASSES, ids=lambda cls: cls.__name__)
def test_a_subclass_neither_uses_nor_overrides_what_is_private_to_textual(cls):
    bases = [base for base in cls.__mro__ if base.__module__.startswith("textual.")]
    theirs = set().union(*map(private_names, bases))
    ours = set(re.findall(r"(?:\bself\.|super\(\)\.|\bdef )(\w+)", inspect.getsource(cls)))
    assert ours & theirs == set()
