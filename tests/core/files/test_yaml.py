"""YAML as people save and type it."""

import pytest

from core.files.yaml_reader import YamlFault, read_yaml
from core.text import Quoted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "’", "D’Arc × 2", "Æsa — “the Red”"])
def test_a_short_file_reads_the_same_in_every_encoding(name, encoding):
    assert read_yaml(f"name: {name}\r\n".encode(encoding)).value == {"name": name}


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", 1, "not text"),
        ("name: 火".encode("shift-jis") + b"\x81\x40", 1, "not text"),
        (b"name: Pier\nnotes: a\x1b[2J", 2, "control character '\\x1b'"),
        (b"[" * 100_000, 1, "the limit for nesting"),
    ],
    ids=range(4),
)
def test_what_is_no_yaml_is_refused_with_its_line(data, line, words):
    with pytest.raises(YamlFault) as refused:
        read_yaml(data)
    assert refused.value.line == line and words in str(refused.value)


def test_text_in_quotes_is_told_from_other_text():
    names = read_yaml(b"""["3 Amigos", '3 Amigos', 3 Amigos]""").value
    assert [isinstance(name, Quoted) for name in names] == [True, True, False]


@pytest.mark.parametrize("text", ["Thug #1", "Thug #A", "Thug # 2", "Gun #2 +4 1d6"])
@pytest.mark.parametrize("start", ["name: ", "attacks: ", "- "])
def test_text_that_a_number_sign_may_cut_short_is_refused_with_its_spelling(start, text):
    ((line, problem),) = read_yaml(f"\n{start}{text}\n".encode()).faults
    assert line == 2 and f'"{text}"' in problem
    assert read_yaml(f'{start}"{text}"\n'.encode()).faults == []


@pytest.mark.parametrize("line", ["name: Maya # Sam plays her", "stamina: 5 #tough", "gear: #x"])
def test_a_plain_comment_is_a_comment(line):
    assert read_yaml(line.encode()).faults == []
