"""What survives when names are long, sides are many or the window is small."""

import pytest

from app.drawing.layout import short_name
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, VEX, write

YSOLDE = {
    "name": "Ysolde of the Seven Silver Rivers",
    "side": "heroes",
    "initiative": 15,
    "counters": {"Injuries": 2, "Wounds": 1, "Fate": 3},
}
ORCS = {"name": "Black Mountain Orc Raider", "count": 8, "initiative": "1d4"}
TROLL = {"name": "Troll", "initiative": 3, "stamina": 40}


def row_of(gm, name):
    return " ".join(next(row for row in gm.pane("combatants") if name in row).split())


async def test_conditions_outlast_a_second_kind_of_armor():
    async with playing("lighthouse") as gm:
        assert "▰3/3 fire:3/3" in row_of(gm, "The Lamplighter")
        await gm.type(':set lamp conditions="soaking, muddy"\r')
        assert row_of(gm, "The Lamplighter").endswith("36/36 ▰3/3 soaking muddy")


async def test_stamina_and_wounds_share_one_column():
    async with playing(write(YSOLDE, ORCS, TROLL, rules="hardships")) as gm:
        await gm.type("\x1b:condition ysolde,troll prone\r:count troll Wounds 1\r")
        assert row_of(gm, "Ysolde").endswith("✚●● −6 −d10 prone Fate 3")
        assert row_of(gm, "Troll").endswith("40/40 ✚ −d10 prone")
        ysolde, *_, troll = filter(None, gm.pane("combatants"))
        assert ysolde.index("✚") == troll.index("▆")


async def test_a_wide_window_gives_its_room_to_long_names():
    async with playing(write(YSOLDE, ORCS, TROLL, rules="hardships"), size=(120, 40)) as gm:
        assert row_of(gm, "Black Mountain Orc Raider 8").endswith("unhurt")


async def test_armor_that_never_wears_is_one_number():
    async with playing("wolf-ford") as gm:
        await gm.type("\x1b:condition ysolde stunned\r")
        assert row_of(gm, "Ysolde").endswith("unhurt ▰3 ⊘stunned Fate 2")


async def test_the_mark_is_on_whoever_a_dialog_is_aimed_at():
    async with playing(write(YSOLDE, ORCS, TROLL, rules="hardships")) as gm:
        await gm.type("\x1ba")
        (marked,) = (row for row in gm.pane("combatants") if row.startswith("›"))
        assert "Black Mounta… 1" in marked and "→ Black Mountain Orc Raider 1" in gm.text


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Thug 3", "Thug 3"),
        ("Black Mountain Orc Raider 12", "Black Mountain… 12"),
        ("Black Mountain Orc Raider ×8", "Black Mountain… ×8"),
        ("Captain Maximiliana", "Captain Maximilia…"),
        ("影の忍者影の忍者影の忍者 2", "影の忍者影の忍 … 2"),
    ],
)
def test_a_name_that_is_cut_says_so_and_keeps_its_number(name, short):
    assert short_name(name) == short


async def test_a_form_keeps_the_numbers_of_copies():
    pair = {**ORCS, "name": "Black Mountain Orc Raider of the Long Northern Marches", "count": 2}
    async with playing(write(MAYA, pair, rules="hardships")) as gm:
        work = "\n".join(gm.pane("work"))
        assert "… 1 " in work and "… 2 " in work


async def test_an_area_attack_tells_copies_apart_in_its_title_boxes_and_odds():
    hero = {**MAYA, "attacks": "Nova +5 8 area"}
    async with playing(write(hero, {**ORCS, "count": 3, "stamina": 5}), size=(120, 40)) as gm:
        await gm.type("\rXa")
        for text in ("Black Mountain … 2's d20", "Black Mountain … 2  Hit", "… 3 ─"):
            assert text in gm.text


async def test_the_footer_keeps_the_number_of_a_copy():
    async with playing(write(MAYA, {**ORCS, "count": 2, "stamina": 5})) as gm:
        await gm.type("\rj")
        assert "a attack Black Mountain … 2" in gm.text


def three_sides(heroes=()):
    cultists = {"name": "Cultist of the Drowned Moon", "count": 12, "stamina": 4}
    watch = {"name": "Officer", "side": "the city watch", "count": 4, "stamina": 8}
    return write(MAYA, ROOK, *heroes, cultists, VEX, watch)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_three_sides_each_name_someone_and_copies_do_not_hide_their_leader(size):
    async with playing(three_sides(), size=size) as gm:
        turn = "\n".join(gm.pane("turn"))
        for text in ("○ Maya", "○ Rook", "Warlord Vex", "12○ Cultist", "○ Off"):
            assert text in turn
        await gm.type("\r j\r")
        turn = "\n".join(gm.pane("turn"))
        assert "▶ Cultist" in turn and "11○ Cultist" in turn and "Warlord Vex" in turn


async def test_the_turn_pane_counts_only_those_who_are_still_to_act():
    heroes = [{**MAYA, "name": name} for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    async with playing(three_sides(heroes)) as gm:
        assert "+3 more" in "".join(gm.pane("turn"))
        await gm.type("\r ")
        assert "+2 more" in "".join(gm.pane("turn"))


@pytest.mark.parametrize("size", [(80, 25), (100, 30), (103, 26)])
async def test_the_log_gives_way_to_a_dialog_only_in_the_smallest_window(size):
    async with playing("pier", size=size) as gm:
        await gm.type("\r")
        for key in "adce":
            await gm.type(key)
            assert gm.app.screen.dialogs and "▶ Kestrel's turn" in gm.text, key
            await gm.type("\x1b")


async def test_the_encounter_form_starts_with_this_games_rules_and_still_has_the_rest():
    async with playing("wolf-ford") as gm:
        await gm.type("\x1bE")
        assert "Death roll exceed" in gm.prose and "Exploit dice" not in gm.prose
        await gm.type("/defense per\r2\r")
        assert gm.last_command == "encounter defense_per_tier=2"
    async with playing("glass-tyrant") as gm:
        await gm.type("E")
        assert "Defense per tier 0" in gm.prose and "Death roll" not in gm.prose


async def test_an_exchange_keeps_the_numbers_of_copies():
    orcs = {**ORCS, "count": 2, "wound_level": 10, "defense": 10}
    hero = {**YSOLDE, "attacks": "Sweep 6k3 5 area"}
    async with playing(write(hero, orcs, rules="hardships", resolve="pool")) as gm:
        await gm.type("\x1b/raider 1\rXa")
        assert "Ysolde of the Sev…'s total" in gm.text and "Black Mountain … 2  Hit" in gm.text


async def test_a_forecast_has_the_whole_of_a_small_window_and_gives_it_back(monkeypatch):
    monkeypatch.setattr("app.dialogs.forecast.FIGHTS", 2)
    async with playing("pier") as gm:
        before = gm.text
        await gm.type(gm.app.keymap.key("forecast"))
        assert "Forecast" in gm.rows[1]
        await gm.type("\x1b")
        assert gm.text == before


async def test_the_start_screen_parts_its_columns_and_tells_of_wounds():
    title = "The very long siege of the Cathedral of Saint Bartholomew"
    async with playing(write(YSOLDE, ORCS, TROLL, rules="hardships", name=title)) as gm:
        await gm.type("\x1b:damage troll 5\r")
    async with playing() as gm:
        assert "…  AP 0" in gm.text
        for text in ("Rivers 1 Wound, 2 Injuries", "Raider 1 unhurt"):
            assert text in gm.prose
