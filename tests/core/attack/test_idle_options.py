"""An option that would change nothing is refused, and the same line without it is played."""

import pytest

from tests.support.table import Table

MAYA = {"name": "Maya", "side": "heroes", "stamina": 20, "might": 3, "drama": 1, "initiative": 9}
VEX = {"name": "Vex", "stamina": 30, "abilities": [{"name": "Acrobatics", "ranks": 2}]}
DOOR = {"name": "Door", "stamina": 9, "object": True}
POOLS = {"pools": {"attack": "5k3", "dodge": "4k2"}}


def make(resolve):
    if resolve == "pool":
        orc = {"name": "Orc", "wound_level": 11, "initiative": 1, **POOLS}
        cast = [MAYA | POOLS | {"counters": {"Fate": 1}}, VEX | {"initiative": 1}, orc]
        return Table.of(*cast, rules="hardships", resolve="pool")
    vex = VEX | {"defense": 12} if resolve == "stack" else VEX
    table = Table.of(MAYA | {"intel": {"Vex": 1}}, vex, DOOR, resolve=resolve)
    table.do("pick maya")
    return table


@pytest.mark.parametrize(
    ("resolve", "line", "option"),
    [
        ("opposed", "attack vex total=15", "mod=2"),
        ("opposed", "attack vex total=15", "adv"),
        ("opposed", "attack vex total=15", "boost=high-ground"),
        ("opposed", "contest vex total=15", "decrease=fog"),
        ("opposed", "use unarmed on=vex total=15", "dis"),
        ("opposed", "attack vex vs-total=15", "vs-mod=2"),
        ("opposed", "attack vex vs-total=15", "vs-adv"),
        ("opposed", "attack vex vs-total=15", "ability=none"),
        ("opposed", "contest vex vs-total=15", "vs-stat=will"),
        ("opposed", "attack door", "vs-total=15"),
        ("opposed", "attack vex", "ranged"),
        ("opposed", "attack vex", "vs-fate=1"),
        ("opposed", "attack vex", "death=9"),
        ("opposed", "damage vex 5", "location=head"),
        ("opposed", "damage vex 5", "falter=9"),
        ("stack", "attack vex total=15", "vs-dis"),
        ("stack", "attack vex", "ability=acrobatics"),
        ("manual", "attack vex", "ability=acrobatics"),
        ("pool", "attack orc total=15", "benefits=1"),
        ("pool", "attack orc total=15", "pool=6k3"),
        ("pool", "attack orc total=15", "vs-adv"),
        ("pool", "attack orc react=dodge vs-total=15", "vs-hardships=1"),
        ("pool", "attack orc vs-total=15", "range=2"),
        ("pool", "attack vex", "death=9"),
        ("pool", "contest orc", "location=head"),
        ("pool", "contest orc", "stat=will"),
    ],
)
def test_it_is_refused_by_name(resolve, line, option):
    table = make(resolve)
    assert option.partition("=")[0] in table.refusal(f"{line} {option}", forceable=False)
    table.do(line)


def test_the_refusal_points_at_the_word():
    refusal = make("opposed").session.run("attack vex total=15 mod=2").refusal
    assert (refusal.word, refusal.instead) == ("mod=2", "")


def test_spends_and_the_other_rolls_options_go_with_a_called_total():
    table = make("opposed")
    result = table.attack("vex total=15 overdrive intel vs=3,4 vs-adv vs-mod=1")
    assert (result["total"], result["defense"], result["damage"]) == (15, 7, 6)
    assert (table["Maya"]["drama"], table["Maya"]["intel"]) == (0, {})
    table = make("pool")
    table.do("attack orc total=15 fate=1 ask")
    assert table["Maya"]["counters"] == {"Fate": 0}
