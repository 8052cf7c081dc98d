from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from core import changes
from core.commands.catalog import COMMANDS
from core.commands.completion import completions
from core.commands.words import as_word, split_words
from core.lines import plain
from tests.support.random_play import table_for
from tests.support.table import MAYA, THUGS, VEX, Table

ODD_NAMES = [
    "Zoë O'Neil",
    "[/]",
    "Force",
    "Smith, John",
    'The "Fixer"',
    "龍王",
    "a=b",
    "Villains Bane",
    "🐉",
]


@pytest.fixture
def table():
    return Table.of(MAYA, VEX, THUGS, *ODD_NAMES)


def marked(table, who):
    table.do(f"condition {who} here")
    return [one["name"] for one in table.state["combatants"] if one["conditions"]]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("THUG2", ["Thug 2"]),
        ('"thug 2"', ["Thug 2"]),
        ("vex", ["Warlord Vex"]),
        ("zoe", ["Zoë O'Neil"]),
        ("o'neil", ["Zoë O'Neil"]),
        ("thug*", ["Thug 1", "Thug 2", "Thug 3"]),
        ("*2,maya,maya", ["Maya", "Thug 2"]),
        ('"thug 1, thug 3"', ["Thug 1", "Thug 3"]),
        ("heroes", ["Maya"]),
        *((as_word(name), [name]) for name in ODD_NAMES),
    ],
)
def test_who(table, who, names):
    assert marked(table, who) == names


def test_a_name_wins_over_a_side_and_a_side_over_part_of_a_name(table):
    assert len(marked(table, "villains")) == 13
    table.do("undo", "add Heroes")
    assert marked(table, "heroes") == ["Heroes"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("out thug", "could be Thug 1, Thug 2 or Thug 3"),
        ("out mayya", "did you mean 'Maya'"),
        ("out wolf*", "nobody matches"),
        ("damge maya 3", "did you mean 'damage'"),
        ("damage maya", "AMOUNT is missing"),
        ('out "maya', "never closed"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("show me", "unexpected 'me'"),
        ("note " + "x" * 10_000, "10,000 characters"),
    ],
)
def test_refusals_say_why(table, command, reason):
    assert reason in table.refusal(command)


def test_a_note_is_kept_as_typed_less_control_codes(table):
    assert table.do('note 6" of a=b \x1b[31muse the force') == 'Note: 6" of a=b [31muse the force'


def test_queries_are_not_steps(table):
    table.do(
        "pick maya", "show", "help", "help attack", "odds vex", "summary", "history", "search maya"
    )
    assert table.journal.place.head == 1


def test_a_command_after_undo_drops_the_redo_tail_but_goto_does_not(table):
    table.do("note one", "note two", "note three", "goto 0", "goto 2", "note four")
    assert "nothing to redo" in table.refusal("redo")
    assert "three" not in table.do("history") and "3 note four" in table.do("search FOUR")


def test_an_unexpected_exception_changes_nothing_and_writes_a_report(table, monkeypatch, home):
    real = changes.damage

    def failing(play, target, blow, *_):
        real(play, target, blow)
        raise ZeroDivisionError("halfway")

    monkeypatch.setattr(changes, "damage", failing)
    before, error = table.fight, table.session.run("damage maya 3").error
    (report,) = (home / "reports").iterdir()
    assert str(report) in error and "halfway" in report.read_text()
    assert table.fight == before
    table.do("heal maya 1")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("dam", "damage "),
        ("attack v", 'attack "Villains Bane" '),
        ("attack maya,war", 'attack maya,"Warlord Vex" '),
        ('attack "thug 2', 'attack "Thug 2" '),
        ("attack vex over", "attack vex overdrive "),
        ("attack vex with=pi", "attack vex with=pistol "),
        ("stance maya o", "stance maya offensive "),
        ("set maya stam", "set maya stamina="),
        ("damage maya 3 ps", "damage maya 3 psychic "),
        ("act aim tu", "act aim turn="),
        ("use mend turn=ma", "use mend turn=Maya "),
        ("amend 3 dam", "amend 3 damage "),
        ("insert 3 attack vex over", "insert 3 attack vex overdrive "),
        ("amend 3 roll d20 pu", "amend 3 roll d20 public "),
    ],
)
def test_completion(table, typed, first):
    assert completions(typed, table.journal)[0].line == first


@pytest.mark.parametrize(
    ("command", "word", "not_for"), [("attack", "turn=NAME", "odds"), ("amend", "public", "insert")]
)
def test_help_has_the_words_that_no_command_reads_itself(table, command, word, not_for):
    assert word in table.do(f"help {command}") and word not in table.do(f"help {not_for}")


def test_the_summary_counts_harm_crits_and_spends(table):
    table.do(
        "drama maya 1",
        "pick maya",
        "attack vex crit overdrive",
        "attack vex by=maya miss",
        "damage maya 3",
    )
    assert "Maya: dealt 4 Stress, took 3, hit 1/2, crits 1, spent Drama ×1" in table.do("summary")


@pytest.mark.parametrize("audience", ["", "players"])
@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=alert(1)>",
        "**b** _i_ `c` ~~s~~",
        "[a](http://b.example) |",
        "# 1. &amp; \\",
        "1. one",
        "---",
    ],
)
def test_users_text_stays_text_in_an_export(name, audience):
    table = Table.of({**MAYA, "name": name}, VEX, name=name)
    table.do(
        f"pick {as_word(name)}", "attack vex crit", f"note {name}", f"export log.md {audience}"
    )
    tokens = MarkdownIt("gfm-like").parse(Path("log.md").read_text("utf-8"))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inline for child in children} <= {"text"}
    assert not {"ordered_list_open", "hr", "html_block"} & {token.type for token in tokens}
    assert sum(name in "".join(child.content for child in children) for children in inline) >= 4


@pytest.mark.parametrize("verb", ["save", "export"])
def test_no_file_is_overwritten_without_force(table, verb):
    Path("mine.txt").write_text("precious")
    assert "already exists" in table.refusal(f"{verb} mine.txt", forceable=True)
    assert Path("mine.txt").read_text() == "precious"
    table.do("damage maya 1", f"{verb} mine.txt force")
    assert "Maya" in Path("mine.txt").read_text("utf-8")
    assert "cannot write" in table.refusal(f"{verb} no/such/folder.txt")
    assert "fight file" in table.refusal(f"{verb} old.fight force")


@given(st.text(min_size=1))
def test_any_text_can_be_one_word(text):
    assert [word.text for word in split_words(as_word(text))] == [text]


_WORDS = 'maya vex thug* all 0 -1 3 2d6 , : "" * [ {a _ force start:maya a:1 ² [a,b]'
_VALUES = st.sampled_from([*_WORDS.split(), "9" * 30, "x" * 90, '"[{name: x}]"']) | st.text(
    max_size=5
)


@st.composite
def garbled(draw):
    command = draw(
        st.sampled_from([c for c in COMMANDS.values() if c.name not in ("save", "export")])
    )
    names = [arg.name for arg in command.args] + [
        "armor",
        "attacks",
        "intel",
        "name",
        "tier_damage",
        "squad",
    ]
    word = (
        _VALUES
        | st.sampled_from(names)
        | st.builds("{}={}".format, st.sampled_from(names), _VALUES)
    )
    return " ".join(
        [
            command.name,
            draw(st.sampled_from(["", "maya", "vex"])),
            *draw(st.lists(word, max_size=3)),
        ]
    )


@given(
    st.lists(garbled() | st.text(), min_size=20, max_size=30), st.sampled_from(["picks", "track"])
)
def test_any_line_gives_a_result_or_a_clear_refusal(lines, order):
    table = table_for((order, "opposed"))
    table.session.run("pick maya")
    for line in lines:
        completions(line, table.journal)
        answer = table.session.run(line)
        said = answer.error or "".join(map(plain, answer.lines))
        assert "fault of its own" not in said and "\x1b" not in said, line


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("condition warlord vex on edge", "Warlord Vex: on edge"),
        ("damage warlord vex 3", "Warlord Vex takes 3"),
        ("damage thug 2 3", "Thug 2 takes 3"),
        ("damage maya, thug 3 1", "Thug 3 takes 1"),
        ("damage maya 2 fire", "Maya takes 2 fire"),
        ("rename warlord vex Old Bob", "name Warlord Vex → Old Bob"),
    ],
)
def test_a_whole_name_needs_no_quotes(table, command, told):
    table.do("copy maya")
    assert told in table.do(command)


@pytest.mark.parametrize("words", ["d20 secret", "secret d20", "d20 secret sneak"])
def test_a_roll_is_secret_wherever_the_word_stands(table, words):
    assert table.do(f"roll {words}").endswith("(secret)")
