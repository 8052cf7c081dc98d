"""Powers that answer an event: by themselves, or as an offer."""

from itertools import product

import pytest

from core.errors import UnusableFile
from core.players.projection import project
from tests.support.dice import loaded
from tests.support.random_play import PAIRS
from tests.support.table import Table

THORNS = {"name": "Thorns", "when": "is hit", "damage": 2, "target": "attacker"}
RIPOSTE = {
    "name": "Riposte",
    "when": "is missed",
    "strike": "Blade",
    "target": "attacker",
    "uses": 1,
}
GUARD = {"name": "Interpose", "guard": True, "uses": 1, "per": "round"}


def fighter(name, side, *powers, **fields):
    sheet = {"stamina": 20, "attacks": "Blade +0 4", "pools": {"attack": "4k2"}, **fields}
    return {"name": name, "side": side, "powers": list(powers), **sheet}


def duel(*mercys, vex=(), rook=(), **setup):
    cast = (
        fighter("Mercy", "heroes", *mercys),
        fighter("Rook", "heroes", *rook),
        fighter("Vex", "villains", *vex),
    )
    return Table.of(*cast, **setup)


def staminas(table):
    return [one["stamina"] for one in table.state["combatants"]]


@pytest.mark.parametrize(("order", "resolve"), PAIRS)
def test_a_free_answer_happens_in_the_same_step_under_every_pair(order, resolve):
    table = duel(THORNS, order=order, resolve=resolve, rules="gods")
    answer = table.answer("attack mercy by=vex crit")
    assert table["Vex"]["stamina"] == 18 and answer.data["offers"] == []
    assert answer.data["attack"]["stress"] == 20 - table["Mercy"]["stamina"]
    table.do("undo")
    assert staminas(table) == [20, 20, 20]


@pytest.mark.parametrize(
    ("when", "commands", "fires"),
    [
        ("is attacked", ["attack mercy by=vex miss"], 1),
        ("is hit", ["attack mercy by=vex miss"], 0),
        ("is missed", ["attack mercy by=vex miss"], 1),
        ("is hit", ["contest mercy by=vex crit"], 0),
        ("is damaged", ["damage mercy 2 fire + 2 cold"], 1),
        ("is damaged", ["damage mercy 0"], 0),
        ("goes out", ["damage mercy 20", "dead mercy"], 1),
        ("is damaged", ["damage mercy 20"], 0),
        ("hits", ["attack vex,rook by=mercy crit"], 2),
        ("drops a foe", ["attack vex,rook by=mercy crit damage=20"], 1),
        ("turn starts", ["pick mercy", "pick vex"], 1),
        ("turn ends", ["pick mercy"], 0),
        ("turn ends", ["pick mercy", "end"], 1),
        ("round starts", ["wait", "wait"], 2),
        ("ally is attacked", ["attack rook by=vex miss", "attack mercy by=vex miss"], 1),
        ("ally is hit", ["attack rook by=vex crit", "attack vex by=rook crit"], 1),
        ("ally goes out", ["out rook", "out vex"], 1),
        ("is hit", ["condition mercy stunned", "attack mercy by=vex crit"], 0),
    ],
)
def test_each_event(when, commands, fires):
    table = duel({"name": "Echo", "when": when, "say": "Heard"})
    assert "\n".join(table.do(command) for command in commands).count("⚑ Heard") == fires


def test_turns_and_rounds_are_answered_on_the_track_too():
    powers = [{"name": when, "when": when, "say": when} for when in ("turn ends", "round starts")]
    first = fighter("Mercy", "heroes", *powers, "Ready when turn starts temp 3", initiative=9)
    table = Table.of(first, fighter("Vex", "villains", initiative=1), order="track")
    assert table["Mercy"]["temp"] == 3
    assert "⚑ turn ends" in table.do("act 5")
    assert "⚑ round starts" in table.do("act 5")


def test_an_area_is_resolved_first_and_answers_run_subject_source_others():
    def echo(when):
        return {"name": "Echo", "when": when, "say": when}

    table = duel(echo("is hit"), echo("ally is hit") | {"name": "Cry"}, vex=[echo("hits")])
    log = table.do("attack mercy,rook by=vex crit").splitlines()
    told = [line.partition(",")[0] for line in log if line[0] in "V⚑"]
    assert told == ["Vex → Mercy", "Vex → Rook", "⚑ is hit", "⚑ hits", "⚑ hits", "⚑ ally is hit"]


def test_two_sets_of_thorns_stop():
    thorns = THORNS | {"when": "is damaged"}
    table = duel(thorns, vex=[thorns])
    table.do("attack mercy by=vex crit")
    assert staminas(table) == [14, 20, 18]


def test_a_chain_past_the_limit_is_refused_and_named():
    sparks = [f"Spark{letter} when damaged 1 damage to enemies" for letter in "abcdefghi"]
    cast = [fighter(name, side, *sparks, stamina=99999) for name, side in (("A", "x"), ("B", "y"))]
    assert "A's Sparka → B's Spark" in Table.of(*cast).refusal("damage a 1")


def test_an_offer_waits_is_taken_on_the_events_target_and_lapses():
    table = duel(RIPOSTE, rook=["Jeer when ally attacked 1 damage to attacker once"])
    offers = table.answer("attack mercy by=vex miss").data["offers"]
    assert offers == [{"who": "Mercy", "power": "Riposte"}, {"who": "Rook", "power": "Jeer"}]
    answer = table.answer("use riposte by=mercy roll=15 vs=2")
    assert (answer.data["attack"]["target"], answer.data["offers"]) == ("Vex", offers[1:])
    assert table["Mercy"]["uses"] == {"Riposte": 0}
    assert table.answer("note later").data["offers"] == []
    assert "not on offer" in table.refusal("use jeer by=rook")


def test_the_fallen_can_still_take_their_last_offer_after_a_save():
    duel("Gasp when goes out 5 damage to enemies once").do("damage mercy 20", "save s.yaml")
    table = Table.open("s.yaml")
    table.do("use gasp")
    assert table["Vex"]["stamina"] == 15


@pytest.mark.parametrize(("order", "resolve"), PAIRS)
def test_a_guard_takes_the_attack_and_spends_a_use(order, resolve):
    table = duel(GUARD, order=order, resolve=resolve, rules="gods")
    answer = table.answer("attack rook by=vex taken-by=mercy crit")
    assert (answer.data["attack"]["target"], answer.data["offers"]) == ("Mercy", [])
    assert (table["Rook"]["stamina"], table["Mercy"]["uses"]) == (20, {"Interpose": 0})
    table.do("wait")
    assert table["Mercy"]["uses"] == {"Interpose": 1}


def test_a_spent_guard_is_refused_and_one_that_does_not_ask_steps_in():
    table = duel(GUARD | {"ask": False})
    assert table.attack("rook by=vex crit")["target"] == "Mercy"
    assert table.attack("rook by=vex crit")["target"] == "Rook"
    assert "used up" in table.refusal("attack rook by=vex taken-by=mercy", forceable=True)


@pytest.mark.parametrize("option", ["", "taken-by=rook", "answer=mercy"])
def test_the_odds_are_those_of_every_pair_of_dice(option):
    shield = "Shield when attacked inflict hasted 1 turn self once"
    auras = ["Dread aura enemies inflict prone"]
    table = duel(shield, *auras, THORNS, rook=[GUARD, "Rally aura allies inflict shielded"])
    table.do("condition rook wolf agility=4")
    odds, stress = table.odds(f"mercy by=vex {option}"), []
    for faces in product(range(1, 21), repeat=2):
        with loaded(lambda sides, left=iter(faces): next(left)):  # noqa: B008
            stress.append(table.session.preview(f"attack mercy by=vex {option}").data["attack"])
    assert odds["hit"] == pytest.approx(sum(one["hit"] for one in stress) / 400)
    assert odds["stress"] == pytest.approx(sum(one["stress"] for one in stress) / 400)


def test_the_odds_name_what_they_leave_out():
    assert "Not counted: Mercy's Thorns" in duel(THORNS).do("odds mercy by=vex")


def test_an_amendment_keeps_an_answers_dice_and_the_offer_that_was_taken():
    table = duel(THORNS | {"damage": "3d6"}, RIPOSTE)
    table.do("note start", "attack mercy by=vex crit", "attack mercy by=vex miss", "use riposte")
    lost = 20 - table["Vex"]["stamina"]
    table.do("insert 1 set vex stamina=60")
    assert table["Vex"]["stamina"] == 60 - lost
    assert "riposte" in table.refusal("amend 4 attack mercy by=vex crit").lower()


def test_a_hidden_owners_powers_name_nobody():
    witch = fighter("Witch", "villains", "Spite when ally hit 2 damage to attacker", hidden=True)
    witch["powers"].append("Gloom aura enemies inflict prone")
    table = Table.of(fighter("Mercy", "heroes"), fighter("Vex", "villains"), witch)
    table.do("pick mercy", "attack vex crit", "end")
    seen = project(table.journal, lines=None, name_kit=True).model_dump_json()
    assert "Mercy takes 2 Stress" in seen
    assert not any(word in seen for word in ("Witch", "Spite", "Gloom", "prone"))


@pytest.mark.parametrize(
    ("power", "problem"),
    [
        (THORNS | {"when": "is tickled"}, "is tickled"),
        ({"name": "X", "when": "is hit", "damage": 2}, "say whom X is for"),
        (THORNS | {"when": "turn starts"}, "has no attacker"),
        (RIPOSTE | {"strike": "Balde"}, "no such attack"),
        ({"name": "X", "summon": "Nobody"}, "nobody of that name"),
        ({"name": "X", "aura": "allies", "inflict": "prone", "uses": 1}, "leave out 'uses'"),
        ({"name": "X", "heal": 1, "per": "round"}, "once per"),
    ],
)
def test_a_power_that_could_not_work_is_refused_as_the_file_is_read(power, problem):
    with pytest.raises(UnusableFile, match=problem):
        duel(power)
