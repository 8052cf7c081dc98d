"""Everyone is in view, and nothing overlaps, whatever the game and the cast."""

import re

import pytest
from playwright.sync_api import expect

from core.files.disk import examples
from tests.support.browser import PHONE, TV, faults_on
from tests.support.table import Table

TITLE = "the Most Exalted and Serene Keeper of the Nine Lamps of the Old Harbour Town Quays"
SHEETS = {
    "express": {"stamina": 20, "armor": {"physical": 2, "psychic": 1}, "drama": 2},
    "gods": {"stamina": 20, "defense": 12, "gear": ["net", "tuning fork mine"]},
    "hardships": {"counters": {"Injuries": 1, "Wounds": 1}},
}


def named(kind, number, long):
    return f"{kind} {TITLE}"[: 79 - len(str(number))] + f" {number}" if long else f"{kind} {number}"


def cast_of(game, count, long):
    heroes = min(count // 2, 6)
    names = [named("Hero", number + 1, long) for number in range(heroes)]
    names += [named("Foe", number + 1, long) for number in range(count - heroes)]
    cast = [
        {"name": name, "side": "heroes" if place < heroes else "villains", **SHEETS[game]}
        for place, name in enumerate(names)
    ]
    cast[0]["initiative"] = 99
    table = Table.of(*cast, rules=game, name=TITLE[:80] if long else "A brawl")
    hero, foe = f'"{names[0]}"', f'"{names[-1]}"'
    if game != "hardships":
        table.do(f"pick {hero}")
    table.do(f"condition {hero} afraid for=9", f"condition {foe} {TITLE[:40].replace(' ', '-')}")
    table.do(f'out "{names[-2]}"', f"attack {foe} crit")
    return table, names


def names_on_cards(page):
    """In full, however they are cut."""
    whole = "(names) => names.map(({ dataset }) => dataset.whole + dataset.after)"
    return sorted(page.locator(".figure .name").evaluate_all(whole))


def is_above_the_fold(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= PHONE["height"]


@pytest.mark.parametrize(
    ("game", "count", "long"),
    [
        ("express", 4, True),
        ("express", 40, False),
        ("gods", 12, False),
        ("gods", 40, True),
        ("hardships", 4, False),
        ("hardships", 12, True),
        ("hardships", 40, True),
    ],
)
def test_everyone_is_in_view_and_nothing_overlaps(stage, game, count, long):
    table, names = cast_of(game, count, long)
    assert not long or {len(name) for name in names} == {80}
    page = stage.open(table, TV)
    assert faults_on(page) == []
    assert names_on_cards(page) == sorted(names)
    least = {4: 32, 12: 26, 40: 18}[count]
    assert page.locator(".name").first.evaluate("(name) => name.offsetHeight") >= least

    stage.resize(PHONE)
    assert faults_on(page) == []
    page.locator("#mine button").first.dispatch_event("click")
    assert faults_on(page) == []
    assert names_on_cards(page) == sorted(names)
    assert all(is_above_the_fold(page, part) for part in ("#mine", "#outlook", "#last"))


@pytest.mark.parametrize("example", ["lighthouse", "wolf-ford", "zero-hour"])
def test_ordinary_names_are_whole_on_a_tv(stage, example):
    page = stage.open(Table.open(examples()[example]), TV)
    assert faults_on(page) == []
    assert "…" not in "".join(page.locator(".label").all_text_contents())


def test_a_crowd_of_copies_folds_into_one_card_on_a_tv(stage):
    table = Table.of({"name": "Hero", "side": "heroes"}, {"name": "Rat", "count": 300})
    table.do("pick hero", "pick rat299")
    page = stage.open(table, TV)
    assert faults_on(page) == []
    assert names_on_cards(page) == ["Hero", "Rat ×300"]
    assert page.locator(".member.up").text_content() == "299"


def test_when_not_all_can_fit_a_tv_says_how_many_more_and_keeps_whoever_acts(stage):
    foes = [f"Foe {first}{second}" for first in "ABCDEFGHIJKLMNO" for second in "abcdefghij"]
    table = Table.of({"name": "Hero", "side": "heroes"}, *foes)
    table.do("pick hero", 'pick "Foe Oj"')
    page = stage.open(table, TV)
    assert faults_on(page) == []
    shown = names_on_cards(page)
    assert {"Hero", "Foe Oj"} <= set(shown) and len(shown) > 60
    assert page.locator(".more").text_content() == f"+{151 - len(shown)} more"


@pytest.mark.parametrize("size", [(960, 540), (1366, 768), (3440, 1440), (1024, 768)], ids=str)
def test_other_screens_and_many_sides(stage, size):
    sides = ["heroes", "heroes", "villains", "police", "wild things", TITLE[:40]]
    cast = [
        {"name": f"Fighter {n + 1}", "side": side, "stamina": 9} for n, side in enumerate(sides)
    ]
    table = Table.of(*cast, {"name": "Door", "object": True}, {"name": "Rat", "count": 9})
    table.do("squad rat*", "dead fighter4", "pick fighter1", "pick rat1", "act action", "out rat4")
    page = stage.open(table, {"width": size[0], "height": size[1]})
    assert faults_on(page) == []
    assert len(names_on_cards(page)) == 8


def test_a_hero_with_everything_still_leaves_the_turn_above_the_fold(stage):
    gear = [f"gadget number {number}" for number in range(12)]
    hero = {"name": "Maya", "side": "heroes", "stamina": 99999, "gear": gear, "drama": 3}
    table = Table.of({**hero, "armor": dict.fromkeys(["physical", "fire", "cold"], 100)}, "Orc")
    table.do(*(f"condition maya curse{letter} for=3 force" for letter in "abcdefghijklmnop"))
    page = stage.open(table, PHONE, name_kit=True)
    page.get_by_role("button", name="Maya").click()
    assert faults_on(page) == []
    assert is_above_the_fold(page, "#outlook") and is_above_the_fold(page, ".stats")
    stage.resize(TV)
    assert faults_on(page) == []


def test_a_pinned_heros_conditions_can_be_read_on_a_small_phone(stage):
    table = Table.open(examples()["zero-hour"])
    table.do(*(f"condition mercy {name} for=3" for name in ("prone", "blinded", "burning")))
    page = stage.open(table, {"width": 375, "height": 553})
    page.get_by_role("button", name="Mercy").click()
    assert faults_on(page) == []
    expect(page.locator(".rows .effect")).to_have_count(3)
    for row in page.locator(".rows .effect").all():
        expect(row).to_be_in_viewport(ratio=1)


def test_a_long_sides_name_gives_way_to_the_word_pick(stage):
    page = stage.open(Table.of({"name": "Rat", "side": TITLE[:40]}), PHONE)
    expect(page.locator("#headline")).to_have_text(re.compile("^The most.*… pick$"))
    assert faults_on(page) == []


def test_many_sides_have_a_colour_each_and_leave_the_heroes_legible(stage):
    heroes = {"name": "Hero", "count": 6, "side": "heroes", "stamina": 20, "armor": 3}
    sides = ["villains", "police", "cultists", "beasts"]
    others = [{"name": f"{side} man", "count": 3, "side": side, "stamina": 9} for side in sides]
    others.append({"name": "Goblin", "count": 6, "stamina": 9, "squad": True})
    page = stage.open(Table.of(heroes, *others), {"width": 1280, "height": 720})
    assert faults_on(page) == []
    styles = "(nodes, name) => nodes.map((node) => getComputedStyle(node)[name])"
    sizes = page.locator(".hero .chip").evaluate_all(styles, "fontSize")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 13
    assert len(set(page.locator(".side h3").evaluate_all(styles, "color"))) == 5
