"""A party file: bringing it in, and writing it back."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from app.config import Settings
from app.opening import open_session
from core.errors import UnusableFile
from core.files import disk
from core.files.encounters.reader import read_encounter, read_party
from core.journal.store.journal import Journal
from core.session import Session
from tests.support.program import answers, scuffle
from tests.support.table import MAYA, THUGS, VEX, Table, write

PARTY = """\
# Tuesday's table
name: The Night Shift
combatants:
  # Sam plays her
  - name: Maya
    side: heroes
    Stamina: 12   # level 2
    might: +2
    drama: 2
    attacks:
      - Grapnel +4 2d4 ranged  # from the museum job
      - pistol
    gear:
      - sonic trap
      - rope

  # Jo plays him
  - { name: "007",  side: heroes, stamina: 16, armour: 3 }
# the end
"""
FILE = Path("party.yaml")
GAP = "\t" if yaml.__with_libyaml__ else " "  # PyYAML's own parser refuses a tab there


def table_with(text=PARTY, *others, store=None, **setup):
    FILE.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Table.of(*(others or (VEX, THUGS)), party="party.yaml", store=store, **setup)


def edit(old, new):
    text = FILE.read_text("utf-8")
    assert old in text
    FILE.write_text(text.replace(old, new), "utf-8")


def next_week():
    return Table.open("fight.yaml")


def hero(name):
    return next(one for one in read_party(FILE).heroes if one.name == name)


def test_the_party_comes_first_and_opening_writes_nothing():
    table = table_with()
    assert table.names[:3] == ["Maya", "007", "Warlord Vex"] and table.state["to_pick"] == "heroes"
    table.do("damage maya 3", "party changes", "finish")
    assert FILE.read_text() == PARTY and len(list(Path().iterdir())) == 2


def test_only_the_lines_that_changed_are_touched():
    table = table_with()
    table.do("damage maya 5", "drama maya -1", "give maya rope 007", "count 007 Wounds 1")
    said = table.do("party save")
    assert "Maya: Stress 0 → 5 · Drama Points 2 → 1 · Gear − rope" in said
    assert FILE.read_text() == (
        PARTY.replace("drama: 2", "drama: 1")
        .replace("      - rope\n", "    stress: 5\n")
        .replace("armour: 3 }", "armour: 3, counters: {Wounds: 1}, gear: [rope] }")
    )
    assert "up to date" in table.do("party save")


@pytest.mark.parametrize(
    "saved",
    [
        PARTY.replace("\n", "\r\n").encode("utf-8-sig"),
        PARTY.encode("utf-16"),
        ("---\n" + PARTY.replace("\n  ", "\n")).encode(),
        PARTY.replace("\n  ", "\n    ").encode(),
    ],
    ids=["notepad", "utf-16", "flush", "deep"],
)
def test_the_encoding_the_line_ends_and_the_indentation_stay(saved):
    table_with(saved).do("drama maya 1", "party save")
    two, three = (
        f"drama: {n}".encode("utf-16-le" if saved[1:2] == b"\xfe" else "ascii") for n in "23"
    )
    assert FILE.read_bytes() == saved.replace(two, three)


def test_all_that_lasts_is_there_next_week_and_nothing_else():
    table = table_with()
    table.do('gather maya Doctor Null tier=4 total=18 fact="fears: bells #2"', "gear maya net")
    table.do("out maya", "dead 007", "condition maya prone", "heal maya 4 temp", "set maya will=5")
    table.do("stance maya offensive", "damage 007 5", "party save")
    later = next_week()
    maya = later.fight.by_name()["Maya"]
    assert (maya.out, maya.intel, maya.gear[-1]) == (True, {"Doctor Null": 1}, "net")
    assert [(fact.about, fact.text) for fact in maya.facts] == [("Doctor Null", "fears: bells #2")]
    assert (maya.sheet.will, maya.conditions, maya.temp, maya.stance) == (5, (), 0, "balanced")
    assert later["007"]["dead"] and later["007"]["armor"] == {"physical": 3}
    later.do("rest heroes", "party save")
    assert not next_week()["Maya"]["out"] and next_week()["007"]["dead"]


def test_a_level_up_made_in_the_file_meanwhile_is_kept():
    table = table_with()
    table.do("gear maya net", "damage maya 12", 'set maya attacks="Grapnel +5 2d4 ranged, pistol"')
    edit("Stamina: 12   # level 2", "Stamina: 15   # level 3")
    edit("      - pistol\n", "      - pistol\n      - knife\n")
    edit("      - rope\n", "      - rope\n      - flare\n")
    assert "keeps the file's newer stamina, attacks and gear" in table.do("party save")
    maya = hero("Maya")
    assert (maya.stamina, maya.stress, next_week()["Maya"]["out"]) == (15, 12, False)
    assert [(one.name, one.bonus) for one in maya.attacks][::2] == [("Grapnel", 5), ("knife", None)]
    assert maya.gear == ("sonic trap", "rope", "flare", "net")
    assert "# from the museum job" in FILE.read_text()
    table.do("heal maya 2", "party save")
    assert (hero("Maya").stamina, hero("Maya").stress, hero("Maya").out) == (15, 10, False)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("force", (13, 1)), ("keep=all", (15, 5)), ("keep=maya.stamina force", (15, 1))],
)
def test_a_real_conflict_is_asked_about(answer, expected):
    table = table_with()
    table.do("set maya stamina=13", "drama maya -1")
    edit("Stamina: 12", "Stamina: 15")
    edit("drama: 2", "drama: 5")
    before = FILE.read_text()
    asked = table.refusal("party save", forceable=True)
    assert "Maya's Stamina was 12, and is 13 here but 15 in the file" in asked
    assert "no conflict over 'maya.will'" in table.refusal("party save keep=maya.will force")
    assert FILE.read_text() == before
    table.do(f"party save {answer}")
    assert (hero("Maya").stamina, hero("Maya").drama) == expected
    assert "up to date" in table.do("party save")


def test_writing_again_after_more_play_an_undo_or_a_restart_is_no_conflict():
    table = table_with(store="night.fight")
    table.do("damage maya 3", "party save", "damage maya 2", "party save", "undo", "undo")
    table.session.close()
    resumed = Table(Session(Journal.resume(Path("night.fight"))))
    resumed.do("party save")
    resumed.session.close()
    assert hero("Maya").stress == 0


def test_the_previous_version_can_be_had_back_and_written_over_again():
    table = table_with()
    assert "no previous version" in table.refusal("party restore")
    table.do("damage maya 3", "party save")
    written = FILE.read_text()
    assert Path("party.yaml.bak").read_text() == PARTY
    table.do("party save", "party restore")
    assert (FILE.read_text(), Path("party.yaml.bak").read_text()) == (PARTY, written)
    table.do("party save")
    assert FILE.read_text() == written


def test_an_empty_previous_version_does_not_replace_the_party():
    table = table_with()
    Path("party.yaml.bak").write_text("")
    assert "the file is empty" in table.refusal("party restore")
    assert FILE.read_text() == PARTY


def test_restoring_over_an_emptied_file_does_not_call_the_two_the_same():
    table = table_with()
    table.do("damage maya 3", "party save")
    FILE.write_text("")
    assert "the same in both" not in table.do("party restore")
    assert FILE.read_text() == PARTY


@pytest.mark.parametrize("failing", [1, 3], ids=["the old version", "the new one"])
def test_a_failed_write_loses_nothing(failing, monkeypatch):
    table = table_with()
    table.do("damage maya 3", "party save", "damage maya 1")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    calls = []

    def fsync(handle):
        calls.append(handle)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(disk.os, "fsync", fsync)
        assert "no space left" in table.refusal("party save")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    table.do("party save")
    assert hero("Maya").stress == 4


def test_a_file_with_a_typo_in_it_is_never_written_over():
    table = table_with()
    edit("drama: 2", "drama: lots")
    assert "line 9" in table.refusal("party save force")
    assert "drama: lots" in FILE.read_text()


def test_guests_stay_out_the_absent_stay_in_and_newcomers_join():
    table = table_with(PARTY, {"name": "Guard", "side": "heroes", "count": 2}, VEX)
    table.do("remove 007", "add Wren side=heroes stamina=9", "add Wolf side=heroes")
    assert "not written: Guard 1, Guard 2 and Wolf" in table.do("party save without=wolf")
    assert [one.name for one in read_party(FILE).heroes] == ["Maya", "007", "Wren"]
    table.do("rename maya Nightjar", "party save with=guard1 without=wolf drop-absent")
    assert [one.name for one in read_party(FILE).heroes] == ["Nightjar", "Wren", "Guard 1"]
    assert all(line in FILE.read_text() for line in PARTY.splitlines() if "# " in line[:4])


def test_a_hero_taken_out_of_the_file_meanwhile_returns_only_if_the_gm_says_so():
    table = table_with()
    edit('  - { name: "007",  side: heroes, stamina: 16, armour: 3 }\n', "")
    assert "up to date" in table.do("party save")
    table.do("damage 007 9")
    assert "no longer in the file" in table.refusal("party save", forceable=True)
    table.do("party save force")
    assert hero("007").stress == 6


def test_an_encounter_that_lists_a_hero_too_says_only_how_they_start():
    table = table_with(PARTY, {**MAYA, "stamina": 8, "hidden": True}, VEX)
    assert table.names == ["Maya", "007", "Warlord Vex"]
    assert (table["Maya"]["stamina"], table["Maya"]["hidden"]) == (12, True)
    (warning,) = read_encounter(Path("fight.yaml")).warnings
    assert "fight.yaml: line 3" in warning and "'stamina'" in warning


def test_a_party_needs_no_sides_and_takes_the_encounters_name_for_the_players():
    table = table_with("combatants:\n- Ann\n- Bo\n", {"name": "Cy", "side": "party"}, VEX)
    assert [table[name]["side"] for name in ("Ann", "Bo")] == ["party", "party"]
    table.do("drama ann 1", "add Di side=party", "party save")
    assert FILE.read_text() == "combatants:\n- {name: Ann, drama: 1}\n- Bo\n- name: Di\n"


def test_copies_anchors_and_rolled_stamina():
    text = (
        "combatants:\n"
        "  - &twin {name: Castor, side: heroes, stamina: 9, gear: &kit [rope]}\n"
        "  - {<<: *twin, name: Pollux}\n"
        "  - {name: Hound, side: heroes, count: 2, stamina: 4, gear: *kit}\n"
        "  - {name: Imp, side: heroes, stamina: 2d6}\n"
    )
    table = table_with(text)
    table.do("damage castor 2", "gear castor net", "damage hound2 1", "party save")
    assert next_week().state["combatants"] == table.state["combatants"]
    assert hero("Imp").stamina == table["Imp"]["max_stamina"]


@pytest.mark.parametrize(
    "text",
    [
        "combatants:\n- &a {name: Ann, gear: &kit [net]}\n- {<<: *a, name: Bo, gear: *kit}\n",
        "combatants: [Ann, {name: Bo, gear: net, drama: }]\n",
        "{combatants: [Ann, {gear: [net], name: Bo}]}",
        "combatants:\n  name: Bo  # alone\n  gear: net\n",
    ],
    ids=["anchors", "blank", "brackets", "no list"],
)
def test_heroes_come_and_go_in_any_layout(text):
    table = table_with(text)
    if "Ann" in text:
        table.do("remove ann")
    table.do("gear bo lamp", "count bo Fate 1", "add Di side=heroes", "party save drop-absent")
    assert [one.name for one in read_party(FILE).heroes] == ["Bo", "Di"]
    assert (hero("Bo").gear, hero("Bo").counters) == (("net", "lamp"), {"Fate": 1})
    assert FILE.read_text().count("#") == text.count("#")


def test_what_a_hero_inflicts_stays_defined_and_no_encounter_redefines_it():
    text = (
        "conditions: {slimed: {defense: -2}}\n"
        "combatants:\n"
        "  - {name: Ann, side: heroes, attacks: [Goo +1 1 inflict slimed, Zap 0 inflict stunned]}\n"
    )
    table = table_with(text, conditions={"stunned": {"attack": -1}, "cursed": {"damage": 3}})
    assert table.fight.setup.conditions["slimed"].defense == -2
    assert "up to date" in table.do("party save")
    table.do('set ann powers="Hex inflict cursed"', "party save", "party save copy.yaml")
    for party in ("party.yaml", "copy.yaml"):
        conditions = Table.of(VEX, party=party).fight.setup.conditions
        assert (conditions["cursed"].damage, conditions["slimed"].defense) == ("3", -2)
    assert Table.of(VEX, party="party.yaml").fight.setup.definition("stunned").skip


def test_intel_keeps_the_name_that_the_file_gave_it():
    table = table_with("combatants:\n  - {name: Ann, intel: {vex: 1}}\n")
    assert table["Ann"]["intel"] == {"Warlord Vex": 1} and "up to date" in table.do("party save")
    table.do("gather ann vex total=30", "party save", "gather ann vex total=30", "party save")
    assert hero("Ann").intel == {"vex": 3}


def test_the_link_outlasts_the_next_encounter_and_its_replay_reads_no_file():
    table = table_with()
    write({"name": "Ogre"}, path="cave.yaml", party="party.yaml")
    table.do("damage maya 3", "rename 007 Bond")
    edit("Stamina: 12", "Stamina: 15")
    table.do("next-encounter cave.yaml", "damage maya 1")
    assert table.names == ["Maya", "Bond", "Ogre"] and table["Maya"]["stamina"] == 11
    FILE.rename("away.yaml")
    table.do("amend 1 damage maya 4")
    Path("away.yaml").rename(FILE)
    table.do("party save")
    assert (hero("Maya").stamina, hero("Maya").stress, hero("Bond").stamina) == (15, 5, 16)


def test_an_included_file_of_heroes_is_the_party_and_comes_in_once():
    FILE.write_text(PARTY)
    assert Table.of(VEX, include="party.yaml", party="party.yaml").names.count("Maya") == 1
    Table.of(VEX, include="party.yaml").do("damage maya 2", "party save")
    assert hero("Maya").stress == 2


def test_heroes_from_no_file_make_a_new_one_and_replace_nobody_unasked():
    table = Table.of(MAYA, VEX, rules="gods")
    assert "name one" in table.refusal("party save")
    table.do("damage maya 2", "party save party.yaml", "damage maya 1", "party save")
    assert (hero("Maya").stress, read_party(FILE).setup.rules) == (3, "gods")
    Path("other.yaml").write_text(PARTY)
    assert "did not come from it" in table.refusal("party save other.yaml", forceable=True)
    table.do("party save other.yaml force")
    assert [one.drama for one in read_party(Path("other.yaml")).heroes] == [0, 0]
    assert "cannot hold a party" in table.refusal("party save heroes.csv")


@pytest.mark.parametrize("command", ["party save", "party restore", "import foes.csv"])
def test_no_trigger_reaches_a_file(command):
    with pytest.raises(UnusableFile, match="is not allowed here"):
        table_with(triggers=[{"at": 1, "do": [command]}])


def test_faults_in_the_party_have_its_name_and_line():
    with pytest.raises(UnusableFile, match=r"party.yaml: line 9: field 'drama'"):
        table_with(PARTY.replace("drama: 2", "drama: x"))
    with pytest.raises(UnusableFile, match=r"line 1: party 'prty.yaml' .* mean 'party.yaml'"):
        Table.of(VEX, party="prty.yaml")


def test_the_option_takes_the_place_of_the_field():
    FILE.write_text(PARTY)
    write(VEX, party="missing.yaml")
    ran = scuffle("run", "fight.yaml", "--party", FILE, "--json", stdin="drama maya 1\nparty save")
    assert answers(ran)[1]["party"]["changes"] == {"Maya": ["Drama Points 2 → 3"]}
    assert "3 combatants" in scuffle("check", "fight.yaml", "--party", FILE).stdout


def test_rest():
    mender = {**MAYA, "armor": 4, "powers": ["Mend heal 1 once"], "counters": {"Injuries": 2}}
    table = Table.of({**mender, "counters": {"Injuries": 2, "Wounds": 1}}, VEX)
    table.do("pick maya", "use mend", "damage maya 30", "condition maya prone", "rest maya 5")
    maya = table["Maya"]
    assert (maya["stamina"], maya["out"], maya["armor"]) == (5, False, {"physical": 4})
    assert (maya["uses"], maya["conditions"]) == ({"Mend": 1}, [])
    assert maya["counters"] == {"Injuries": 0, "Wounds": 1}
    assert "Stamina 5 → 12" in table.do("rest heroes") and "nothing" in table.do("rest maya")
    table.do("dead maya")
    assert "dead" in table.refusal("rest maya")


def test_studying_someone_who_is_not_here():
    table = Table.of(MAYA, VEX)
    assert "tier=N" in table.refusal("gather maya Doctor Null")
    assert "vs DC 18. nothing learned" in table.do("gather maya Doctor Null tier=4 total=17")
    table.do("gather maya Doctor Null tier=4 total=18", "gather maya doctor null tier=4 roll=20")
    table.do("gather maya War tier=0 total=10")
    assert table["Maya"]["intel"] == {"Doctor Null": 2, "War": 1}
    table.do("amend 2 gather maya Doctor Null tier=4 total=3")
    assert table["Maya"]["intel"] == {"doctor null": 1, "War": 1}


_TEXTS = st.sampled_from(
    ["null", "~", "a: b", "x #1", "- y", "[z]", "007", "*a", 'q"', "é'", "No", "a, b", "<<", "? k"]
)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(["Maya", "007"]), _TEXTS), min_size=1, max_size=3))
def test_any_text_comes_back_as_it_was(pairs):
    table = table_with()
    for name, text in pairs:
        word = '"' + text.replace('"', '""') + '"'
        table.do(f"gear {name} {word}", f"gather {name} {word} tier=1 total=20 fact={word}")
        table.do(f"set {name} notes={word}", "party save")
    for played, read in zip(table.fight.combatants.values(), read_party(FILE).heroes, strict=False):
        assert (read.gear, read.facts, read.intel) == (played.gear, played.facts, played.intel)
        assert read.notes == played.sheet.notes


def test_a_party_is_held_to_the_rules_of_the_encounter_and_never_for_its_intel():
    text = "combatants:\n  - {name: Rex, side: heroes, defense: 12, intel: {Vex: 1}}\n"
    table_with(text, THUGS, rules="gods")
    assert read_encounter(Path("fight.yaml")).warnings == ()
    with pytest.raises(UnusableFile, match="line 2: field 'defense'"):
        table_with(text, THUGS)
    table_with(f"rules: gods\n{text}", THUGS, rules="express")
    (warning,) = read_encounter(Path("fight.yaml")).warnings
    assert "party.yaml: line 3: warning: field 'defense'" in warning


def test_an_encounter_that_only_includes_its_foes_is_no_party_file():
    write(VEX, path="foes.yaml")
    assert "no party file" in Table.of(MAYA, include="foes.yaml").refusal("party save")


def test_wounds_and_pools_are_written_back_and_rest_leaves_the_wounds():
    text = "combatants:\n  - {name: Tithon, wound_level: 15, defense: 12, pools: {dodge: 4k2}}\n"
    table = table_with(text, {"name": "Orc", "wound_level": 9}, rules="hardships", resolve="pool")
    table.do("count tithon Injuries 2", "count tithon Wounds 1", "set tithon pools=falter:4k3")
    edit("dodge: 4k2", "dodge: 5k2")
    table.do("initiative tithon=14", "out tithon", "rest tithon", "party save")
    tithon = hero("Tithon")
    assert tithon.counters == {"Injuries": 0, "Wounds": 1, "Tended Wounds": 1} and not tithon.out
    assert (tithon.pools, tithon.initiative) == ({"dodge": "5k2", "falter": "4k3"}, None)


def test_the_forecast_takes_a_party_and_else_names_the_current_one():
    FILE.write_text(PARTY)
    write(THUGS)
    ran = scuffle("forecast", "fight.yaml", "--party", FILE, "--fights", 5, "--cores", 1, "--json")
    assert "heroes" in answers(ran)[0]["wins"]
    Settings.load().change(party=str(FILE.resolve()))
    assert f"--party {FILE.resolve()}" in scuffle("forecast", "fight.yaml", "--fights", 5).stderr


@pytest.mark.parametrize(
    ("before", "changes"),
    [
        (
            "  - {name: Ann,  # one\n     gear: [net]}\n  - {name: Bo,  # two\n     will: 9}\n",
            {"[net]": "[], drama: 1"},
        ),
        (
            "- name: Ann\n  gear:\n      - net  # from Q\n      - rope\n"
            "  notes: a line\n    that goes on\n  counters:\n       Fate: 1\n# the end\n",
            {"- net  # from Q": "# from Q", "# the end": "  drama: 1\n# the end"},
        ),
        (
            f"  - name: Ann{GAP}# Q\n    gear: net\n    notes: |\n      # text\n\n      more\n",
            {"gear: net": "gear: []", "more\n": "more\n    drama: 1\n"},
        ),
    ],
    ids=["folded", "uneven", "block"],
)
def test_no_comment_is_lost_however_the_file_is_laid_out(before, changes):
    expected = f"combatants:\n{before}"
    table_with(expected).do("give ann net vex", "drama ann 1", "party save")
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert FILE.read_text() == expected


@pytest.mark.parametrize("step", ["remove maya", "rename maya Nightjar"])
def test_undoing_a_step_that_took_a_name_out_of_the_file_puts_it_back(step):
    table_with().do(step, "party save drop-absent", "undo", "party save drop-absent")
    assert [one.name for one in read_party(FILE).heroes] == ["007", "Maya"]
    assert hero("Maya").gear == ("sonic trap", "rope")


@pytest.mark.parametrize("change", ["damage maya 1", "damage al 1", "drama maya 1"])
def test_comments_inside_brackets_that_span_lines_stay(change):
    text = (
        "combatants:\n  - name: Maya\n    stamina: 15\n    gear: [\n      rope,   # 50 ft\n"
        "      map,    # from Vex\n    ]\n  - {name: Al,  # Sam\n     stamina: 16}  # end\n"
    )
    table_with(text).do(change, "party save")
    written = FILE.read_text("utf-8")
    assert all(comment in written for comment in ("# 50 ft", "# from Vex", "# Sam", "# end"))
    assert "      rope,   # 50 ft\n" in written


def test_restoring_lists_what_it_reverts():
    table = table_with()
    table.do("damage maya 1", "party save")
    edit("Stamina: 12", "Stamina: 22")
    assert "22 → 12" in table.do("party restore")


def both_have_changed():
    table = table_with(PARTY.replace("drama: 2", "drama: 2\n    counters: {Fate: 3}"))
    table.do("drama maya -1", "count maya Fate -2", "set maya stamina=13", "damage maya 2")
    edit("drama: 2", "drama: 5")
    edit("Fate: 3", "Fate: 0")
    edit("Stamina: 12", "Stamina: 15")
    return table


def test_a_value_in_conflict_is_not_shown_as_decided():
    told = both_have_changed().do("party changes")
    assert "Maya: Stress 0 → 2" in told and told.count("→") == 1
    assert "Drama Points was 2, and is 1 here but 5 in the file" in told


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("both=all keep=all", (4, 0, 15)), ("both=maya.drama force", (4, 1, 13))],
)
def test_both_changes_to_a_tally_can_count_and_count_once(answer, expected):
    table = both_have_changed()
    assert "both=Maya.drama counts both" in table.refusal("party save", forceable=True)
    assert "do not add up" in table.refusal("party save both=maya.stamina force")
    assert "no conflict over 'maya.stress'" in table.refusal("party save both=maya.stress force")
    assert "choose one" in table.refusal("party save both=maya.drama keep=maya.drama force")
    table.do(f"party save {answer}")
    maya = hero("Maya")
    assert (maya.drama, maya.counters["Fate"], maya.stamina) == expected
    assert "up to date" in table.do("party save")


@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        "combatants:\n  - name: Maya\n    stamina: 9\n\n  # Jo\n  - name: 007\n    stamina: 9\n",
        "combatants:\n  - &a {name: Maya, stamina: 9}  # Sam\n  - {<<: *a, name: 007}\n",
    ],
    ids=["mixed", "block", "inherited"],
)
def test_heroes_who_are_well_again_leave_the_file_as_it_was(text):
    table_with(text).do("damage heroes 5", "out heroes", "party save")
    assert "out: true" in FILE.read_text()
    next_week().do("rest heroes", "party save")
    assert FILE.read_text() == text


def test_stress_with_a_comment_or_an_inheritance_keeps_its_line():
    text = (
        "combatants:\n  - name: Al\n    stamina: 9\n    stress: 2  # stabbed\n"
        "  - &a {name: Bo, stamina: 9, stress: 2}\n  - {<<: *a, name: Cy, stress: 3}\n"
    )
    table_with(text).do("rest al,cy", "party save")
    assert FILE.read_text() == text.replace("2  #", "0  #").replace("stress: 3", "stress: 0")


@pytest.mark.parametrize("field", ["party", "include"])
def test_heroes_from_a_table_go_to_a_party_file_from_then_on(field):
    Path("pcs.csv").write_text("Name,Team,HP\nMaya,PC,12\n")
    table = Table.of(VEX, **{field: "pcs.csv"})
    assert "pcs.csv is a table and is never written to" in table.refusal("party save")
    table.do("party save party.yaml", "damage maya 2", "party save")
    assert hero("Maya").stress == 2


def test_out_is_written_only_for_a_hero_who_was_marked():
    table = table_with()
    table.do("damage maya 12", "out 007")
    edit("Stamina: 12", "Stamina: 25")
    edit("stamina: 16", "stamina: 26")
    table.do("party save")
    later = next_week()
    assert (later["Maya"]["stamina"], later["Maya"]["out"], later["007"]["out"]) == (
        13,
        False,
        True,
    )


def test_a_stored_fight_is_not_finished_until_its_heroes_are_written_or_given_up():
    table = table_with(store=Path("a.fight"))
    table.do("damage maya 9")
    assert "'party save' writes them" in table.refusal("finish", forceable=True)
    edit("might: +2", "might: two")
    assert "party.yaml" in table.refusal("finish", forceable=True)
    edit("might: two", "might: +2")
    table.do("finish force")
    assert FILE.read_text() == PARTY
    table.do("undo", "party save", "finish")
    assert hero("Maya").stress == 9


def test_the_old_version_is_safe_before_the_file_is_replaced(monkeypatch):
    table, move, seen = table_with(), disk.move_into_place, []

    def watched(draft, path, **how):
        if path.name == FILE.name:
            seen.append({one.read_text() for one in Path().glob("party.yaml.bak*")})
        move(draft, path, **how)

    monkeypatch.setattr(disk, "move_into_place", watched)
    table.do("damage maya 1", "party save")
    written = FILE.read_text()
    table.do("party restore")
    assert seen == [{PARTY}, {PARTY, written}]
    assert sorted(map(str, Path().glob("party*"))) == ["party.yaml", "party.yaml.bak"]


def test_a_party_in_windows_1252_keeps_its_letters():
    text = "combatants:\r\n  - name: Zoë  # Sam’s\r\n    stamina: 9\r\n"
    table_with(text.encode("cp1252")).do("gear zoe 龍", "party save")
    assert FILE.read_bytes().decode() == f"{text}    gear: [龍]\r\n"


def test_a_call_that_could_mean_two_fights_is_refused():
    table_with(store=Path("a.fight")).session.close()
    write(MAYA, path="other.yaml")
    with pytest.raises(UnusableFile, match=r"leave out other\.yaml"):
        open_session("other.yaml", "a.fight")
    with pytest.raises(UnusableFile, match="leave out --party"):
        open_session("a.fight", party="other.yaml")


def test_a_name_that_looks_like_a_count_is_written_in_quotes():
    table = table_with()
    table.do('add "3 Amigos" side=heroes', 'rename maya "Maya x4"', "party save")
    assert 'name: "3 Amigos"' in FILE.read_text() and 'name: "Maya x4"' in FILE.read_text()


def test_a_party_that_keeps_a_sheet_to_summon_can_be_written_twice():
    table = table_with(
        "heroes:\n  - {name: Maya, stamina: 12, powers: Call summon 2 Wisp for 3 rounds}\n"
        "  - {name: Wisp, stamina: 3, arrives: summoned}\n"
    )
    table.do("use call by=maya", "damage maya 2", "party save", "damage maya 1", "party save")
    table.do("finish")
    assert [(one.name, one.stress) for one in read_party(FILE).heroes] == [("Maya", 3), ("Wisp", 0)]


def test_the_next_encounter_says_how_the_partys_heroes_start():
    maya = {"name": "Maya", "hidden": True, "place": "roof", "stance": "defensive"}
    write(maya, VEX, path="next.yaml", party="party.yaml", places=["roof"])
    table = table_with()
    table.do("next-encounter next.yaml")
    maya = table.fight.by_name()["Maya"]
    assert (maya.hidden, maya.place, maya.stance) == (True, "roof", "defensive")


def test_a_due_roll_and_a_fugitives_wounds_go_on_to_the_next_encounter():
    wren = {"name": "Wren", "side": "heroes", "wound_level": 11, "attacks": "Axe 5k3 4"}
    table = Table.of(wren, {"name": "Chief", "wound_level": 9}, rules="hardships")
    table.do("damage wren 26 ask", "count chief Wounds 2", "leave chief")
    table.do("next-encounter fight.yaml", "death-roll wren total=1")
    assert table["Wren"]["dead"] and table["Chief"]["counters"] == {"Wounds": 2}
