"""Arrivals and triggers by keys, in a fight and in the builder."""

from pathlib import Path

import pytest

from app.panes.rows import fitted_tags
from core.lines import Span, plain
from tests.support.screen import playing
from tests.support.table import MAYA, VEX, Table, write

NINJAS = {"name": "Ninja", "count": 4, "stamina": 5, "arrives": 3}
PHASE = "Vex at 20: say The mask cracks; set vex turns=2; second-wind vex"
DOOM = "at 4: say The engine fires; win villains"


def triggers(gm):
    return [line.partition(" ")[2] for line in gm.table.do("triggers").splitlines()]


async def test_a_full_row_still_says_that_someone_is_hidden():
    async with playing("lighthouse") as gm:
        await gm.type("/Lam\rv\r")
        assert "HID" in next(row for row in gm.rows if "36/36" in row)


async def test_reinforcements_wait_until_round_three_with_no_key():
    async with playing(write(MAYA, VEX, NINJAS, triggers=[DOOM])) as gm:
        assert "+ Ninja ×4 round 3" in gm.prose and "⚑ The engine fires round 4" in gm.prose
        await gm.type("\r " * 4)
        assert gm.commands == ["pick Maya", "end", 'pick "Warlord Vex"', "end"] * 2
        assert "Now in the fight: Ninja ×4" in gm.text and len(gm.table.names) == 6


@pytest.mark.parametrize(
    ("keys", "present", "due"),
    [("B\r", 5, []), ("Bs3\r", 4, [3]), ("Bw5\r", 1, [5] * 4), ("B-", 1, []), ("ZZ", 5, [])],
)
async def test_those_who_wait_are_brought_in_put_off_or_removed(keys, present, due):
    async with playing(write(MAYA, NINJAS)) as gm:
        await gm.type(keys)
        assert len(gm.table.names) == present
        assert [one.arrives for one in gm.table.fight.waiting.values()] == due


@pytest.mark.parametrize("order", ["picks", "track"])
async def test_when_nobody_can_act_the_footer_offers_to_let_time_pass(order):
    held = [{**one, "conditions": "stunned", "initiative": 1} for one in (MAYA, VEX)]
    async with playing(write(*held, conditions="stunned", order=order)) as gm:
        assert "nobody can act" in gm.text and "Z let time pass" in gm.text
        await gm.type("Z")
        assert gm.commands == ["wait"]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_fired_trigger_stays_on_show_until_it_is_dismissed_or_undone(size):
    async with playing(write(MAYA, VEX, triggers=[PHASE]), size=size) as gm:
        assert ("⚑20" if size[0] == 80 else "⚑20 The mask cracks") in gm.text
        await gm.type("jd10\rk\r a\x1b")
        assert "⚑ Triggered" in gm.text and "Done: set vex turns=2" in gm.prose
        assert "Skipped second-wind vex" in gm.pane("work")[2]
        await gm.type("\x1b")
        assert "⚑ Triggered" not in gm.text
        await gm.type("u" * len(gm.commands) + "/vex\rd10\r")
        assert "⚑ Triggered" in gm.text
        await gm.type("u")
        assert "⚑ Triggered" not in gm.text


async def test_a_trigger_that_fires_as_the_fight_opens_is_announced():
    async with playing(write(MAYA, VEX, triggers=["at 1: say Ambush"])) as gm:
        assert "⚑ Triggered" in gm.text and "⚑ Ambush" in gm.pane("work")[0]


async def test_a_winner_by_trigger_is_named_though_both_sides_stand():
    async with playing(write(MAYA, VEX, triggers=[DOOM])) as gm:
        await gm.type("\r " * 6 + "\x1b")
        assert "The fight is won by villains" in gm.rows[-2]


async def test_triggers_are_added_edited_in_place_and_dropped_one_step_each():
    async with playing(write(MAYA, VEX, triggers=[PHASE, DOOM])) as gm:
        await gm.type(":damage vex 5\rFnvex out\t\t\th\rF1vex at 26")
        assert "it will fire at once" in gm.prose
        await gm.type("\b\b15\rFj-")
        assert triggers(gm) == [PHASE.replace("Vex at 20", "vex at 15"), "vex out: win heroes"]
        assert len(gm.commands) == 4


async def test_a_faulty_trigger_keeps_its_form_open_at_the_fault():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type('F\rround 2\tA 6" gun; "duck"\tsave loot\r')
        assert "› Do" in gm.text and "save is not allowed here" in gm.prose
        await gm.type("\b" * 9 + "\r")
        assert [one.say for one in gm.table.fight.triggers] == ['A 6" gun; "duck"']


async def test_the_builder_edits_copies_and_removes_those_who_wait():
    async with playing() as gm:
        await gm.type("neDojo\rnNinja\tv\t2\t5\t/arr\r3\r")
        assert "Ninja 2 from round 3" in gm.text and "by itself" not in gm.text
        await gm.type("Xe/sta\r7\r+2\rk-\r")
        waiting = gm.table.fight.waiting.values()
        assert [(one.name, one.stamina) for one in waiting] == [
            (f"Ninja {n}", 7) for n in (1, 2, 3)
        ]
        await gm.type("p\r")
        assert "{name: Ninja, count: 3, stamina: 7, arrives: 3}" in Path("dojo.yaml").read_text()


async def test_the_builder_saves_no_trigger_whose_subject_has_been_renamed():
    async with playing() as gm:
        await gm.type("neDojo\rnOgre\tv\t\t9\r\r\r\rF\rogre out: win heroes\reTroll\rp")
        assert "F mends trigger 1" in gm.prose and not Path("dojo.yaml").exists()
        await gm.type("F\rtroll out\rp\r")
        assert triggers(gm) == ["troll out: win heroes"] and Path("dojo.yaml").exists()


async def test_a_stock_condition_that_someone_starts_with_is_defined_by_the_builder_alone():
    async with playing() as gm:
        await gm.type("ne\rnOgre\t/cond\rpoisoned\r")
        assert "poisoned: 2 poison damage a round" in gm.text
    table = Table.of({**VEX, "conditions": "poisoned"})
    table.do("add Imp conditions=stunned")
    assert not table.fight.setup.conditions


BUILDING = (
    "neMidnight\r"
    "nMercy\t\t\t14\t2\t\tStaff +3 4\tMend heal 1d6+2 3 uses\r"
    "nEcho\t\t\t12\t\t\tSpike +5 4 psychic, Blackout +5 0 inflict stunned 1 turn recharge 2\r"
    "nZip\t\t\t12\t\t\tJab +5 2, Whirl +5 3 area once\t/tur\r2\r"
    "nBulwark\t\t\t22\t5\t\tFist +4 5\tBrace temp 5 free once\r"
    "nGizmo\t\t\t12\t\t\tpistol\tWard inflict force field for 1\r"
    "nDoctor\tv\t\t50\t\t\tBeam +4 3, Dart +6 2 inflict hexed for 2\r"
    "nNinja\t\t2\t5\t/arr\r2\r"
    "nHostage\tcivilians\t2\t3\t/bys\ryes\r"
    "Chexed: 1 damage, attack -2\r"
    "TSirens\r\t\t2\r"
    "Fndoc at 25\tThe mask cracks\tset doc turns=2\r"
    "Fnround 9\tBoom\t\tv\r"
    "Fndoc out: win heroes\r"
    "p\r"
)


async def play_out(gm):
    """Each uses the first of their powers that is ready in the first round, and then attacks."""
    while not gm.table.fight.is_decided() and len(gm.commands) < 400:
        desk = gm.app.desk
        if not desk.active:
            await gm.type("\r")
        elif gm.table.state["round"] == 1 and "  b " in gm.rows[-2]:
            is_attack = not desk.active.sheet.powers
            await gm.type("b\r\r " if is_attack else "b1\r ")
        else:
            await gm.type("a\r ")


async def test_an_encounter_with_a_whole_script_is_built_and_played_to_its_end_by_keys():
    async with playing() as gm:
        await gm.type(BUILDING)
        written = Path("midnight.yaml").read_text()
        assert "hexed: {damage: 1, attack: -2}" in written and "{text: Sirens, at: 2}" in written
        assert "bystander: true" in written and len(triggers(gm)) == 3
        await play_out(gm)
        assert gm.table.state["winner"] == "heroes" and "is won by heroes" in gm.text
        assert gm.table.fight.by_name()["Doctor"].sheet.turns == 2 and "Ninja 2" in gm.table.names
        used = " ".join(gm.commands)
        assert all(name in used for name in ("Mend", "Blackout", "Whirl", "Brace", "Ward"))
        assert gm.table["Hostage 1"]["stamina"] == gm.table["Hostage 2"]["stamina"] == 3


async def test_the_deadline_and_a_stun_are_in_view_on_a_small_screen():
    async with playing("zero-hour") as gm:
        gm.table.do("condition doctor stunned turns=1")
        await gm.type("down")
        assert "round 7" in gm.rows[1]
        assert "⊘stunned" in gm.text


@pytest.mark.parametrize(
    ("width", "shown"), [(10, "⊘stunned …"), (12, "⊘stunned 1t "), (8, "⊘stunned")]
)
def test_a_narrow_row_gives_up_all_else_for_a_conditions_name(width, shown):
    tags = [Span("⊘stunned 1t", "warn"), Span("⚑22", "accent"), Span("V●", "good")]
    assert plain(fitted_tags(tags, width)) == shown


async def test_the_advice_about_an_invented_condition_is_not_cut_off():
    async with playing("zero-hour") as gm:
        await gm.type("c")
        await gm.paste("raging: +2 damage")
        assert "to hurt them each round" in gm.prose
