"""Changing the past: amend, erase and insert."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from core.commands.catalog import COMMANDS
from core.files.encounters.roster import roster_folder
from core.journal.amending.replaying import Replayer
from core.journal.amending.table_rolls import ROLLS
from core.journal.store import fight_file
from core.journal.store.journal import Journal
from core.lines import plain
from core.model.events import Attacked
from core.players.follower import Follower
from core.players.projection import project
from core.session import Session
from tests.support.mishaps import overwrite
from tests.support.program import ROOT
from tests.support.table import MAYA, ROOK, THUGS, TRACK_EXAMPLE, Table, write

PATH = Path("test.fight")
RELEASED = ROOT / "tests" / "fixtures" / "release-1.0.0"
VEX = {"name": "Vex", "stamina": 22, "armor": 3, "agility": 4}
ARMED = {**MAYA, "drama": 2, "attacks": [{"name": "Baton", "damage": 8}, "Whip (+0 4d6)"]}


@pytest.fixture
def table():
    table = Table.of(ARMED, ROOK, VEX, THUGS, store=PATH)
    yield table
    table.session.close()


def reopen(table):
    table.session.close()
    table.session = Session(Journal.resume(PATH), seed=2)


def commands(table):
    return [step.command for step in table.journal.logged(1, table.journal.place.cursor)]


def differences(table, command):
    return table.answer(command).data["differences"]


def attacks_in(table, number):
    return [one for one in table.journal.step(number).logged.events if isinstance(one, Attacked)]


def faces_in(table, number):
    (attack,) = attacks_in(table, number)
    return attack.roll.faces, attack.defense and attack.defense.faces


class TestTheForgottenModifier:
    @pytest.fixture(autouse=True)
    def played(self, table):
        table.do("pick maya", "attack vex roll=12 vs=10", "pick vex", "attack rook", "roll 9d20")

    def test_it_keeps_every_die_and_says_what_is_different(self, table):
        later = table.journal.logged(3, 5)
        assert table.do("amend 2 attack vex mod=2").splitlines() == [
            "Step 2 is amended: attack vex mod=2 roll=12 vs=10",
            "    Maya → Vex, Baton: d20 12 +2 GM = 14 vs d20 10 +4 Agility = 14. "
            "HIT (a tie goes to the attacker)",
            "      8 physical − Armor 3 = 5 Stress. Armor 3 → 0, Stamina 22 → 17",
            "Step 2 now hits",
            "Vex: Stamina 22 → 17, Armor 3 → 0",
        ]
        assert table.journal.logged(3, 5) == later

    def test_the_log_the_summary_the_export_and_the_players_follow(self, table):
        follower = Follower(PATH)
        table.do("amend 2 attack vex mod=2", "export log.md")
        assert "Note: this step was amended to attack vex mod=2" in table.do("history")
        assert "Maya: dealt 5 Stress" in table.do("summary")
        exported = Path("log.md").read_text("utf-8")
        assert "was amended" in exported and "| Maya | 5 |" in exported
        assert follower.poll() and follower.view == project(table.journal)
        seen = [sighting.text for sighting in follower.view.log]
        assert "Maya hits Vex (14)" in seen and "amended" not in str(seen)

    def test_the_mark_stays_when_an_earlier_step_is_changed(self, table):
        table.do("amend 2 attack vex mod=2", "insert 1 note rain")
        marks = [line for line in table.do("history").splitlines() if "this step was" in line]
        assert len(marks) == 2

    def test_once_the_fight_is_as_it_was_the_rest_is_not_played_again(self, table, monkeypatch):
        table.do("heal vex 99", "recover vex", "add Wolf stamina=9d20", "damage wolf 9d4")
        old, played, again = table.fight, [], Replayer.again
        monkeypatch.setattr(Replayer, "again", lambda *given: played.append(1) or again(*given))
        assert differences(table, "amend 2 attack vex mod=2") == ["Step 2 now hits"]
        reopen(table)
        assert (table.fight, len(played), table.journal.place.cursor) == (old, 5, 9)

    def test_a_preview_changes_nothing_and_is_what_then_happens_even_unseeded(self, table):
        table.session.seed = None
        before, command = table.journal.place, "amend 2 attack vex mod=2 with=whip"
        shown = table.session.preview(command)
        table.session.preview("erase 5")
        assert table.journal.place == before
        assert table.answer(command).lines == shown.lines

    def test_it_is_one_undo_and_one_redo_across_restarts_and_later_play(self, table):
        old = table.fight, table.do("history")
        table.do("amend 2 attack vex mod=2")
        new = table.fight
        table.do("damage rook 1")
        reopen(table)
        assert table.do("undo") == "Undone: damage rook 1"
        assert table.do("undo") == "Undone: amend 2 attack vex mod=2"
        reopen(table)
        assert (table.fight, table.do("history")) == old
        assert table.do("undo") == "Undone: roll 9d20"
        assert table.do("redo", "redo") == "Redone: amend 2 attack vex mod=2"
        assert table.fight == new
        assert table.do("redo").startswith("Redone: damage rook 1")

    def test_a_kill_at_any_statement_leaves_it_wholly_done_or_not_done(self, table, monkeypatch):
        old, remains, connect = (table.fight, table.do("history")), [], fight_file._open_for_writing

        def keep_what_is_on_disk(statement):
            remains.append(Path(f"../killed-{len(remains)}"))
            shutil.copytree(".", remains[-1])

        def watched(path, mode):
            db = connect(path, mode)
            db.set_trace_callback(keep_what_is_on_disk)
            return db

        with monkeypatch.context() as patch:
            patch.setattr(fight_file, "_open_for_writing", watched)
            table.do("amend 2 attack vex mod=2")
        keep_what_is_on_disk("after the last")
        found = []
        for folder in remains:
            with closing(Session(Journal.resume(folder / PATH))) as session:
                found.append((session.fight, Table(session).do("history")))
        assert len(found) > 10
        assert found == [old] * (len(found) - 1) + [(table.fight, table.do("history"))]

    def test_the_old_line_is_a_branch(self, table):
        old = table.fight
        table.do("amend 2 attack vex mod=2", "note on we go")
        assert table.do("branches").startswith("Branch 1, 4 steps after step 1: attack vex roll=12")
        table.do("branch 1")
        assert table.fight == old
        assert table.do("undo") == "Undone: branch 1"

    def test_a_new_step_after_undoing_it_leaves_nothing_to_redo(self, table):
        table.do("amend 2 attack vex mod=2", "undo", "note no")
        assert table.do("undo", "redo").startswith("Redone: note no")
        assert table.refusal("redo") == "there is nothing to redo"

    def test_amending_a_step_to_itself_leaves_no_mark_and_no_branch(self, table):
        log = table.do("history")
        assert "Nothing is different now" in table.do("amend 2 attack Vex")
        assert (table.do("history"), table.journal.branch_outlines()) == (log, [])
        assert table.do("undo") == "Undone: amend 2 attack Vex"
        assert table.do("history") == log


class TestDice:
    def test_a_kept_defense_roll_goes_to_the_new_target(self, table):
        table.do("pick maya", "attack vex")
        faces = faces_in(table, 2)
        table.do("amend 2 attack thug1")
        assert faces_in(table, 2) == faces

    def test_in_an_area_each_defender_keeps_their_own(self, table):
        table.do("pick maya", "attack thug1,thug2,vex")
        old = {one.target.name: one.defense.faces for one in attacks_in(table, 2)}
        table.do("amend 2 attack vex,thug3,thug2")
        old["Thug 3"] = old.pop("Thug 1")
        assert {one.target.name: one.defense.faces for one in attacks_in(table, 2)} == old

    def test_called_totals_follow_their_defenders(self, table):
        table.do("pick maya", "attack thug1,thug2 total=12 vs-total=5,15")
        table.do("amend 2 attack thug2,vex,thug3")
        assert commands(table)[1] == "attack thug2,vex,thug3 total=12 vs-total=15,5,_"

    def test_a_modifier_that_a_kept_total_would_swallow_is_refused(self, table):
        table.do("pick maya", "attack vex total=12")
        assert "called total" in table.refusal("amend 2 attack vex mod=2")

    def test_what_is_typed_anew_replaces_only_that_die(self, table):
        table.do("pick maya", "attack vex total=30")
        defense = faces_in(table, 2)[1]
        table.do("amend 2 attack vex roll=3")
        assert (commands(table)[1], faces_in(table, 2)) == ("attack vex roll=3", ((3,), defense))

    @pytest.mark.parametrize("typed", ["", "roll=1"])
    def test_advantage_rolls_only_the_second_d20(self, table, typed):
        table.do("pick maya", f"attack vex {typed}")
        (first,), defense = faces_in(table, 2)
        table.do("amend 2 attack vex adv")
        faces = faces_in(table, 2)
        assert len(faces[0]) == 2 and first in faces[0] and faces[1] == defense

    def test_a_roll_that_had_two_d20s_is_not_said_to_gain_one(self, table):
        table.do("pick maya", "attack vex overdrive")
        assert "two d20s" not in table.do("amend 2 attack vex overdrive roll=15")

    def test_a_typed_face_that_stood_for_two_dice_still_does(self, table):
        table.do("pick maya", "attack vex adv roll=1", "amend 2 attack vex adv mod=2")
        assert faces_in(table, 2)[0] == (1,)

    def test_dice_that_an_amendment_leaves_unused_come_back_with_the_next(self, table):
        table.do("pick maya", "attack vex with=whip crit adv")
        log = table.journal.step(2).logged.events
        table.do("amend 2 attack vex miss")
        reopen(table)
        table.do("amend 2 attack vex with=whip crit adv")
        assert table.journal.step(2).logged.events[1:] == log

    def test_a_typed_boost_stays_with_its_source(self):
        table = Table.of(ARMED, VEX, resolve="stack")
        table.do("pick maya", "attack vex roll=9 decrease=cover d4=4")
        table.do("amend 2 attack vex decrease=cover boost=flanking")
        terms = {term.source: term.value for term in attacks_in(table, 2)[0].roll.terms}
        assert terms["cover"] == -4 and "flanking" in terms

    def test_a_later_step_keeps_a_typed_face_that_its_command_can_no_longer_give(self, table):
        table.do("damage thug2 1", "pick maya", "attack thug2 roll=3 vs=19")
        assert differences(table, "amend 1 damage thug2 9")[:3] == [
            "Step 1: Thug 2 is now Out",
            "Step 3 now hits",
            "Step 3: Thug 2 is already Out",
        ]
        table.do("amend 1 damage thug2 1")
        assert faces_in(table, 3) == ((3,), (19,))

    def test_a_newcomer_keeps_their_rolls_though_their_id_shifts(self):
        table = Table.of(*TRACK_EXAMPLE, order="track")
        table.do("note start", "add Imp count=2 stamina=9d20 initiative=9d20")
        rolled = [(table[name]["stamina"], table[name]["initiative"]) for name in table.names[3:]]
        table.do("insert 1 add Wolf stamina=9d20")
        assert [
            (one["stamina"], one["initiative"]) for one in table.state["combatants"][4:]
        ] == rolled

    def test_every_option_that_brings_a_roll_from_the_table_is_known(self):
        known = {name for options in ROLLS for name in options}
        for command in COMMANDS.values():
            for arg in command.with_role("option"):
                words = ("called total", "real d", "faces of", "own roll")
                assert arg.name in known or not any(word in arg.help.lower() for word in words)


class TestWhoIsWho:
    def test_targets_are_kept_when_a_renaming_is_erased(self, table):
        table.do("rename thug1 Big Sal", "damage big sal 1", "condition vex held until=end:sal")
        table.do("erase 1")
        assert commands(table) == ['damage "Thug 1" 1', 'condition vex held until=end:"Thug 1"']
        assert table["Thug 1"]["stamina"] == 3

    def test_and_when_a_renaming_gives_their_name_to_another(self, table):
        table.do("damage thug1 1", "insert 1 rename thug1 Sal", "insert 2 rename thug2 Thug 1")
        assert (table["Sal"]["stamina"], table["Thug 1"]["stamina"]) == (3, 4)

    def test_the_amended_command_may_use_the_name_of_then_or_of_now(self, table):
        table.do("damage vex 9", "rename thug1 Sal")
        for name, amount in (("thug1", 1), ("sal", 2)):
            table.do(f"amend 1 damage {name} {amount}")
            assert table["Sal"]["stamina"] == 4 - amount

    def test_a_copy_is_followed_when_its_number_changes(self, table):
        table.do("add thug", "add thug count=2", "damage thug5 1", "erase 1")
        assert [table[name]["stamina"] for name in ("Thug 4", "Thug 5")] == [3, 4]

    def test_a_group_is_those_who_were_in_it(self, table):
        table.do("add thug", "damage thug* 1", "insert 1 add thug")
        assert [table[f"Thug {n}"]["stamina"] for n in range(1, 6)] == [3, 3, 3, 4, 3]
        assert "Step 3 goes on without Thug 5" in differences(table, "erase 2")

    def test_a_number_is_never_taken_for_a_name(self, table):
        table.do("add thug", "add thug", "set thug5 stamina=5", "erase 1")
        assert commands(table)[1] == 'set "Thug 4" stamina=5'

    def test_a_changed_line_keeps_the_rest_of_its_words_and_their_order(self, table):
        rest = 'adv by=maya damage="2d6 fire" boost=a secret'
        table.do("encounter resolve=stack", "rename thug1 Sal", f"attack sal {rest}", "erase 2")
        assert commands(table)[1] == f'attack "Thug 1" {rest}'

    def test_a_misspelt_newcomer_is_still_the_same_one(self, table):
        table.do("add Wlof stamina=9", "damage wlof 2", "amend 1 add Wolf stamina=9")
        assert table["Wolf"]["stamina"] == 7

    def test_a_name_never_passes_to_someone_like_them(self, table):
        table.do("add Wolf Spider stamina=9", "add Wolf stamina=9", "damage wolf 2")
        assert "step 3 (damage wolf 2) could not be played: Wolf is not in" in table.refusal(
            "erase 2"
        )

    def test_an_attack_never_passes_to_whoever_now_has_the_turn(self, table):
        table.do("pick maya", "attack vex", "end")
        error = table.refusal("amend 1 pick rook", forceable=True)
        assert "step 2 (attack vex)" in error and "it is Rook's turn, not Maya's" in error


class TestAStepMeansWhatItMeant:
    def test_a_word_is_not_doubted_later_because_a_likely_slip_has_appeared(self, table):
        table.do("count maya Doubts 1", "insert 1 count rook Doubt 1")
        assert table["Maya"]["counters"] == {"Doubts": 1}

    @pytest.mark.parametrize(
        "command",
        [
            'set vex armor="{fire: 2}" counters=Scars:1 gear="[net, rope]"',
            "damage vex (2d6+1)*3/2 fire + 4d6kh3 acid half",
            "attack vex by=maya roll=_ counters=Scars:2 inflict=prone until=end:rook",
            "trigger vex at half: say Enraged; damage rook 1",
            "add Imp x2",
            "count maya Wonds 1 force",
        ],
    )
    def test_every_kind_of_argument_comes_back_from_the_file(self, table, command):
        table.do(command)
        fight, old = table.fight, table.journal.step(1)
        reopen(table)
        table.do("insert 1 drama maya 1", "erase 1")
        new = table.journal.step(1)
        assert (table.fight, new.logged, new.replay) == (fight, old.logged, old.replay)


class TestImpossibleSteps:
    def test_they_are_named_and_force_drops_them(self, table):
        table.do("damage thug2 1", "pick maya", "pick thug2", "attack rook", "damage rook 2")
        error = table.refusal("amend 1 damage thug2 9", forceable=True)
        assert "step 3 (pick thug2)" in error and "step 4 (attack rook)" in error
        answer = table.answer("amend 1 damage thug2 9 force")
        assert [step["step"] for step in answer.data["dropped"]] == [3, 4]
        assert "Step 4 (attack rook) is dropped: Thug 2 is already Out" in map(plain, answer.lines)
        assert commands(table) == ["damage thug2 9", "pick maya", "damage rook 2"]

    def test_force_also_overrules_for_the_new_command(self, table):
        table.do("pick maya", "attack vex", "end")
        table.refusal("insert 3 attack vex", forceable=True)
        table.do("insert 3 attack vex force")
        assert commands(table)[2] == "attack vex force"

    def test_after_a_note_force_is_text_unless_it_is_needed(self, table):
        table.do("add Wolf stamina=3", "damage wolf 1", "insert 1 note use the force")
        table.do("amend 2 note no wolf force")
        assert commands(table) == ["note use the force", "note no wolf"]

    @pytest.mark.parametrize(
        ("command", "error"),
        [
            ("amend 0 note x", "step 0 is the opening"),
            ("erase 2", "step 2 is undone; redo it first"),
            ("insert 3 note x", "there is no step 3; the last is 1"),
            ("amend 1", "COMMAND is missing"),
            ("amend one note x", "'one'"),
            ("amend 1 undo", "undo is not a step"),
            ("amend 1 amend 1 note x", "amend is not a step"),
            ("insert 1 save stolen.yaml", "save is not a step"),
            ("amend 1 attack vex", "no turn is running"),
            ("amend 1 damage nobody 3", "no combatant matches 'nobody'"),
        ],
    )
    def test_a_bad_amendment_says_why(self, table, command, error):
        table.do("note one", "note two", "undo")
        assert error in table.refusal(command)

    def test_inserting_after_the_last_step_is_just_typing(self, table):
        table.do("note one")
        assert "just type it" in table.refusal("insert 2 note two")

    def test_a_damaged_step_cannot_be_passed_even_by_force(self, table):
        table.do("damage maya 1", "damage maya 2", "damage maya 3")
        table.session.close()
        overwrite(PATH, PATH.read_bytes().replace(b"damage maya 2", b"damage maya 7"))
        reopen(table)
        assert "step 2 is damaged" in table.refusal("erase 1 force")
        table.do("erase 3")


class TestWhatTheNewCommandLeavesOut:
    def test_a_secret_step_stays_secret_until_it_is_made_public(self, table):
        table.do("roll d20 secret")
        seen = project(table.journal).log
        (told,) = differences(table, "amend 1 roll d20+2")
        assert told.startswith("Step 1 now rolls ")
        assert (commands(table), project(table.journal).log) == (["roll d20+2 secret"], seen)
        assert differences(table, "amend 1 roll d20+2 public") == ["Step 1 is no longer secret"]
        assert commands(table) == ["roll d20+2"] and project(table.journal).log != seen

    def test_other_options_are_named(self, table):
        table.do("pick maya", "attack vex roll=2 vs=19 mod=1 with=whip secret")
        assert differences(table, "amend 2 attack vex mod=2") == ["Step 2 no longer has: with=whip"]

    def test_nothing_is_said_to_be_different_only_when_nothing_is(self, table):
        table.do("note rain", "skip thug1")
        assert "Only the log is different now" in table.do("amend 1 note snow")
        assert "Thug 2: turns taken this round 0 → 1" in table.do("amend 2 skip thug2")
        table.do("add Wolf", "remove wolf")
        assert "different now" not in table.do("erase 3 force")


class TestErasing:
    def test_the_only_step_can_be_erased_undone_and_returned_to(self, table):
        table.do("damage maya 1")
        assert differences(table, "erase 1") == ["Maya: Stamina 11 → 12"]
        reopen(table)
        assert table.do("undo") == "Undone: erase 1"
        assert table["Maya"]["stamina"] == 11
        assert table.do("redo", "branch 1") == "Now at step 1: damage maya 1"

    def test_every_kind_of_difference_is_told(self, table):
        table.do("set maya might=5 gear=net", "condition maya prone", "count maya Wounds 2")
        table.do("encounter ties=defender", "remind tide", "add Wolf", "pick maya")
        assert [differences(table, "erase 1") for _ in range(7)] == [
            ["Maya: is without net, might 5 → 2"],
            ["Maya: no longer prone"],
            ["Maya: Wounds 2 → 0"],
            ["The encounter: ties defender → attacker"],
            ["Reminder no longer set: tide"],
            ["Wolf is not in the fight"],
            ["Maya: turns taken this round 1 → 0", "Now: heroes pick (was Maya's turn)"],
        ]


class TestTheDiskIsNotReadAgain:
    def test_across_next_encounter(self, table):
        listed = {"name": "Maya", "side": "heroes", "might": 0}
        path = write(listed, {"name": "Ogre", "stamina": "9d20"}, path="next.yaml")
        table.do("damage maya 5", "next-encounter next.yaml", "damage maya 1", "damage ogre 1")
        ogre = table["Ogre"]
        path.unlink()
        reopen(table)
        assert differences(table, "amend 1 damage maya 2") == ["Maya: Stamina 6 → 9"]
        table.do("insert 1 add Kid side=heroes")
        assert (table["Ogre"], table.fight.by_name()["Maya"].sheet.might) == (ogre, 0)
        assert table.names == ["Maya", "Rook", "Kid", "Ogre"]

    def test_a_name_that_was_given_in_an_encounter_that_is_over(self, table):
        write({"name": "Ogre"}, path="next.yaml")
        table.do("damage vex 1 fire", "rename vex Viper", "next-encounter next.yaml")
        table.do("amend 1 damage viper 2 fire")
        assert commands(table)[0].lower() == "damage vex 2 fire"

    def test_a_roster_that_has_changed(self, table):
        roster_folder().mkdir(parents=True)
        path = write({"name": "Yeti", "stamina": 9}, path=roster_folder() / "mine.yaml")
        table.do("add yeti", "add yeti", "add Gnu")
        write({"name": "Yeti", "stamina": 50}, {"name": "Gnu", "stamina": 50}, path=path)
        table.do("erase 1")
        assert (table["Yeti"]["stamina"], table["Gnu"]["stamina"]) == (9, None)


class TestAReleasedFight:
    @pytest.fixture(params=sorted(RELEASED.glob("*.fight")), ids=lambda path: path.stem)
    def table(self, request):
        with closing(Session(Journal.resume(Path(shutil.copy(request.param, PATH))))) as session:
            yield Table(session)

    def test_its_new_steps_can_be_amended(self, table):
        last = table.journal.place.cursor
        table.do("count all Scars 1", "roll 9d20", f"amend {last + 1} count all Scars 2")
        reopen(table)
        assert {one["counters"]["Scars"] for one in table.state["combatants"]} == {2}
        table.session.close()

    def test_its_own_steps_are_played_again_from_their_logs(self, table):
        opened = [n for n, line in enumerate(commands(table), 1) if line.startswith("next-enc")]
        if opened:
            error = table.refusal(f"insert {opened[-1]} count all Scars 1")
            assert f"step {opened[-1]} (next-encounter" in error and "release 1.0.0" in error
            assert "a whole later encounter" in error
        first, last = max([0, *opened]) + 1, table.journal.place.cursor
        # Stock conditions have acted since then, so only the steps before the first are replayed.
        stock = (
            n
            for n, line in enumerate(commands(table), 1)
            if re.search("stunned|grappled|Vesper. mod=2", line)
        )
        last = min([last, *(number - 1 for number in stock if number > first)])
        table.do(f"goto {last}")
        old = table.fight, commands(table)
        table.do(f"insert {first} count all Scars 1", f"erase {first}")
        assert (table.fight, commands(table)) == old


def test_the_dice_that_release_1_1_0_kept_for_triggers_are_found():
    """One trigger fired, and is now worded otherwise. The other's dice were left unused."""
    path = Path(shutil.copy(RELEASED.with_name("trigger-dice-format-2.fight"), PATH))
    with closing(Session(Journal.resume(path))) as session:
        table = Table(session)
        table.do("amend 2 damage vex 18 force")
        assert (table["Rook"]["stamina"], table["Maya"]["stamina"]) == (408, 405)


def test_a_seeded_amendment_rolls_for_a_trigger_as_release_1_1_0_did():
    table = Table.of({**ROOK, "stamina": 500}, VEX, triggers=["Vex at 10: damage rook 9d20"])
    table.do("damage vex 1 fire", "amend 1 damage vex 12 fire")
    assert table["Rook"]["stamina"] == 436


class TestTheScriptFollows:
    TRIGGERS = ("Vex at 10: say Enraged; damage rook 9d2; add Imp stamina=9d20", "at 9: say Dawn")

    @pytest.fixture
    def table(self):
        hero = {**ARMED, "stamina": 999, "powers": ["Mend heal 9d6 2 uses", "Salve heal 1"]}
        ninjas = {"name": "Ninja", "count": 2, "stamina": 9, "arrives": 2}
        return Table.of(hero, {**ROOK, "stamina": 99}, VEX, ninjas, triggers=list(self.TRIGGERS))

    def test_a_trigger_takes_its_dice_and_its_newcomers_to_whichever_step_now_fires_it(self, table):
        table.do("damage vex 1 fire", "damage vex 12 fire", "damage imp 1")
        rook, imp = table["Rook"], table["Imp"]
        first, second = differences(table, "amend 1 damage vex 12 fire")[:2]
        assert first.startswith("Step 1 now fires the trigger 'Vex at 10")
        assert "Step 2: Vex is now Out" in second
        assert (table["Rook"], table["Imp"]) == (rook, imp)

    def test_its_dice_outlast_an_amendment_in_which_it_never_fires(self, table):
        table.do("damage vex 12 fire", "note later")
        old = table.state
        assert "Imp is not in the fight" in differences(table, "amend 1 damage vex 1 fire")
        table.do("amend 1 damage vex 12 fire")
        assert table["Rook"] == old["combatants"][1]

    def test_a_tick_keeps_the_die_of_its_round(self, table):
        table.do("condition maya bleeding damage=9d20", "skip rook", "wait", "wait")
        maya = table["Maya"]
        table.do("insert 2 wait")
        table.do("erase 5")
        assert table["Maya"] == maya

    def test_uses_follow_and_a_called_amount_is_kept_for_its_own_power(self, table):
        table.do("damage rook 60", "use mend by=maya on=vex amount=7")
        assert "Rook: Stamina 39 → 46" in differences(table, "amend 2 use mend by=maya on=rook")
        assert differences(table, "amend 2 use salve by=maya on=rook") == [
            "Maya: uses of Mend 1 → 2",
            "Rook: Stamina 46 → 40",
        ]

    def test_someone_who_arrives_at_another_time_is_the_same_one(self, table):
        table.do("wait", "damage ninja2 3", "insert 1 arrive ninja2")
        # He is now the first that the players see, and so has traded numbers.
        assert (table["Ninja 1"]["stamina"], table["Ninja 2"]["stamina"]) == (6, 9)
        table.do("erase 1")
        assert (table["Ninja 1"]["stamina"], table["Ninja 2"]["stamina"]) == (9, 6)
        assert "Ninja 2 is not in the fight" in table.refusal("erase 1")

    def test_untrigger_drops_the_same_trigger(self, table):
        table.do("damage vex 1", "untrigger 2", "amend 1 damage vex 12 fire")
        assert (commands(table)[1], table.fight.triggers) == ("untrigger 1", ())


class TestThePool:
    @pytest.fixture
    def table(self):
        sheet = {"wound_level": 15, "defense": 10, "attacks": ["Axe 5k3 0"]}
        pools = {"dodge": "4k2", "resilience": "5k3", "falter": "4k3"}
        return Table.of(
            {**sheet, "name": "Tithon", "side": "heroes", "initiative": 30},
            {**sheet, "name": "Orc", "count": 2, "initiative": 1, "pools": pools},
            rules="hardships",
            resolve="pool",
        )

    def test_a_benefit_adds_one_d10_and_the_reaction_goes_to_the_new_target(self, table):
        table.do("attack orc1 react=dodge")
        was = attacks_in(table, 1)[0].exchange
        table.do("amend 1 attack orc2 react=dodge benefits=1")
        now = attacks_in(table, 1)[0].exchange
        assert [die.faces for die in now.attack.dice[:5]] == [die.faces for die in was.attack.dice]
        assert (len(now.attack.dice), now[3].dice) == (6, was[3].dice)

    def test_a_worse_harm_is_told_and_a_called_falter_roll_is_kept(self, table):
        table.do("attack orc1 total=12 location=torso")
        told = differences(table, "amend 1 attack orc1 total=26 location=torso falter=40")
        assert told[0] == "Step 1: Orc 1 now takes a Wound"
        table.do("amend 1 attack orc1 total=27 location=torso")
        assert commands(table) == ["attack orc1 total=27 location=torso falter=40"]

    def test_a_later_called_death_roll_that_is_no_longer_due_stops_nothing(self, table):
        table.do("count orc1 Wounds 2", "attack orc1 total=26 location=torso death=1")
        assert table["Orc 1"]["out"]
        table.do("erase 1")
        assert not table["Orc 1"]["out"]
