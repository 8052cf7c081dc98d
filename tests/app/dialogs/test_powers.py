"""Powers and conditions that act, by keys."""

import pytest

from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write

MERCY = {
    "name": "Mercy",
    "side": "heroes",
    "stamina": 10,
    "initiative": 20,
    "attacks": [
        "Staff +3 4",
        "Stun Ray +4 0 inflict stunned 1 turn recharge 2 4 AP",
        "Nova +5 8 area once",
    ],
    "powers": [
        "Mend heal 1d6+2 3 uses 2 AP",
        "Ward inflict force field for 1 round",
        "Brace temp 5 free",
    ],
}
HOSTAGE = {"name": "Hostage", "stamina": 3, "bystander": True}
WIDE = (120, 40)


def clinic(**setup):
    others = ({**MAYA, "stress": 9}, ROOK, HOSTAGE, VEX, THUGS)
    return write(MERCY, *({**one, "initiative": 1} for one in others), **setup)


async def keys_for(gm, keys):
    before = gm.keys_pressed
    await gm.type(keys)
    return gm.keys_pressed - before


def row(gm, name):
    return next(text for text in gm.pane("combatants") if name in text)


@pytest.mark.parametrize("order", ["picks", "track"])
@pytest.mark.parametrize("resolve", ["opposed", "stack", "manual"])
async def test_a_power_on_the_selected_one_takes_four_keys_or_fewer(order, resolve):
    async with playing(clinic(order=order, resolve=resolve)) as gm:
        await gm.type("\r" if order == "picks" else "")
        await gm.type("/rook\r")
        assert await keys_for(gm, "b1\r") <= 4
        assert gm.last_command == "use Mend on=Rook"


async def test_a_heal_opens_on_the_hurt_takes_the_players_roll_and_shows_as_pips():
    async with playing(clinic(), size=WIDE) as gm:
        await gm.type("b")
        assert "Mend Action · 3 of 3 left · heals 1d6+2" in gm.prose
        assert await keys_for(gm, "\r7\r") == 3
        assert gm.commands == ["pick Mercy", "use Mend on=Maya amount=7"]
        assert gm.table["Maya"]["stamina"] == 10 and "Mend ●●○" in row(gm, "Mercy")


async def test_a_force_field_on_any_ally_takes_four_keys_and_ends_with_none():
    async with playing(clinic()) as gm:
        await gm.type("\r")
        assert await keys_for(gm, "b2r\r") == 4
        assert "▰4/4" in row(gm, "Rook") and "force field 1" in row(gm, "Rook")
        await gm.type(" \r \r \r \r \r \r ")
        assert gm.table.state["round"] == 2 and not gm.table["Rook"]["conditions"]
        assert "4/4" not in row(gm, "Rook")


async def test_what_is_not_ready_says_why_is_passed_over_and_can_be_forced():
    async with playing(clinic()) as gm:
        await gm.type("\rb41\rb")
        assert "Stun Ray ✕ recharging until round 3" in gm.prose
        assert "Mend ✕ the Action is spent" in gm.prose and "› 3 Brace free" in gm.prose
        await gm.type("1")
        assert "will need forcing" in gm.prose
        await gm.type("\r!")
        assert gm.last_command == "use Mend on=Maya force"
        await gm.type("aw")
        assert "w Nova, 1 of 1 left" in gm.prose


async def test_a_power_out_of_turn_costs_nothing_and_one_that_is_wasted_says_so():
    async with playing(clinic()) as gm:
        await gm.type("j\rbo\r1r")
        assert "it would do nothing for Rook" in gm.prose
        await gm.type("\x1bbo\r2\r")
        assert gm.last_command == "use Ward on=Maya by=Mercy"


async def test_an_area_attack_opens_on_several_and_follows_the_weapon():
    async with playing(clinic()) as gm:
        await gm.type("\raww")
        assert "Mercy → Warlord Vex, Thug 1 and Thug 2" in gm.text
        await gm.type("w")
        assert "Mercy → Warlord Vex ─" in gm.text
        await gm.type("\x1bb5T ttt \rw")
        assert "Mercy → Thug 1 ─" in gm.text
        await gm.type("\x1bb5T ttt \r20\r")
        assert gm.last_command == 'attack "Thug 1","Thug 2","Thug 3" with=Nova roll=20'


@pytest.mark.parametrize(
    ("keys", "targets"),
    [("", None), ("\r", '"Warlord Vex","Thug 1","Thug 2"'), ("↓ \r", '"Warlord Vex","Thug 2"')],
)
async def test_an_area_that_scuffle_has_only_suggested_is_asked_about(keys, targets):
    async with playing(clinic()) as gm:
        await gm.type(f"\rb520\r{keys}")
        assert gm.commands[1:] == ([f"attack {targets} with=Nova roll=20"] if targets else [])
        assert targets or "Whom does Nova reach?" in gm.text


async def test_an_area_power_opens_on_all_whom_it_would_help():
    healer = {**MERCY, "powers": "Bless heal 2 area"}
    async with playing(write(healer, {**MAYA, "stress": 3}, {**ROOK, "stress": 9}, VEX)) as gm:
        await gm.type("b\r\r")
        assert gm.last_command == "use Bless on=Rook,Maya"


async def test_the_attack_dialog_gives_the_chance_to_inflict_and_habit_spends_no_use():
    async with playing(clinic()) as gm:
        await gm.type("\raw")
        odds = gm.table.odds('vex with="Stun Ray"')
        assert f"stunned {odds['hit']:.0%}" in gm.prose and "stunned 1 turn" in gm.prose
        await gm.type("20\t1\r a")
        assert "⊘ Warlord Vex" in gm.text and "⊘stunned 1t" in row(gm, "Warlord Vex")
        assert gm.commands[-1] == 'pick "Thug 1"'
        await gm.type("\x1b:wait\r\r:wait\r\r/mercy\ra")
        assert "w Staff" in gm.prose


async def test_the_ghost_shows_the_own_cost_of_a_power_and_of_an_attack():
    async with playing(clinic(order="track"), size=WIDE) as gm:
        await gm.type("b")
        assert "Mend, 2 AP → 2" in gm.prose
        await gm.type("4")
        assert "Standard Attack, 4 AP → 4" in gm.prose
        await gm.type("20\t1\r")
        assert gm.table["Mercy"]["ap"] == 4 and "⊘Warlord Vex" in gm.text


async def test_a_bystander_is_marked_and_is_never_the_target_by_itself():
    async with playing(write(MAYA, {**HOSTAGE, "side": "civilians"}, VEX)) as gm:
        assert "bystander" in row(gm, "Hostage") and "civilians" not in "".join(gm.pane("turn"))
        await gm.type("\r/host\ra")
        assert "A bystander: Hostage" in gm.text
        await gm.type("1\r \r \r")
        assert gm.selected == "Warlord Vex"


async def test_a_plain_fight_has_no_word_of_powers_and_its_key_picks_nobody():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("b")
        assert "Nobody here has a power" in gm.text and not gm.commands
        await gm.type("\r")
        assert "powers" not in gm.text


async def test_poison_for_three_rounds_takes_ten_keys_or_fewer_and_its_ticks_none():
    async with playing(write(MAYA, VEX)) as gm:
        start = gm.table.fight
        await gm.type("j")
        assert await keys_for(gm, "cpo\r3\r") <= 10
        await gm.type("u")
        assert gm.table.fight == start
        await gm.type("Uk" + "\r " * 8)
        assert gm.table["Warlord Vex"]["stamina"] == 24
        assert not gm.table["Warlord Vex"]["conditions"]


async def test_the_list_says_what_each_does():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("c")
        assert "stunned loses turns" in gm.prose
        await gm.type("\r2t\r")
        assert gm.last_command == "condition Maya stunned turns=2"
        assert gm.selected == "Warlord Vex"


@pytest.mark.parametrize("keys", ["clycanthropy\r*\r", "clycanthropy secret\r\r"])
async def test_a_condition_is_put_on_in_secret(keys):
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type(keys)
        assert gm.commands == ["condition Maya lycanthropy secret"]


async def test_a_contests_hold_can_last_until_a_turn_starts():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\rgdstart of war\r\r")
        assert gm.last_command.endswith('inflict=grappled until=start:"Warlord Vex"')


async def test_a_condition_is_invented_and_redefined_on_one_line():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("chexed: atack -2")
        assert "'atack -2' is not understood" in gm.prose
        await gm.type('\x1bchexed: 2 damage, "Hears whispers"\r3\r')
        assert "hexed (3 rounds): 2 damage a round, Hears whispers" in gm.prose
        await gm.type("chexed: attack -2\r")
        assert "hexed (3 rounds): −2 to attack" in gm.prose
        await gm.type("Chex\r")
        assert "attack -2" in gm.text
        await gm.type("\b\r")
        assert "hexed means: only a label" in gm.prose and len(gm.commands) == 3


async def test_a_contest_stuns_for_a_turn_with_the_stock_definition_in_one_step():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("\r")
        before = gm.table.fight
        await gm.type("gfstu\rd1t\r")
        assert "f inflict: stunned d 1 turn" in gm.prose
        await gm.type("20\t1\r")
        assert gm.table.fight.by_name()["Warlord Vex"].held_by.turns == 1
        await gm.type("u")
        assert gm.table.fight == before
