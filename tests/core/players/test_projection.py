from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.lines import plain
from core.model.combatant import DueRoll
from core.players.follower import Follower
from core.players.projection import project
from core.players.wording import plain_view
from tests.support.random_play import pairs, scripts, table_for
from tests.support.table import MAYA, ROOK, VEX, Table, write

SECRET_VEX = {
    **VEX,
    "stamina": 7310,
    "armor": 593,
    "will": 877,
    "agility": 461,
    "attack_bonus": 349,
}
SECRET_VEX |= {"vulnerability": "moonlight", "notes": "a twin", "initiative": 5}
SNIPER = {"name": "Sniper", "stamina": 5, "hidden": True, "initiative": 50}


def seen(table):
    return plain_view(project(table.journal, lines=None))


@pytest.fixture
def table():
    return Table.of(MAYA, ROOK, SECRET_VEX, SNIPER, notes="a trap")


def test_heroes_show_numbers_and_others_only_a_band(table):
    table.do(
        "pick maya",
        "attack vex roll=20 damage=1913 vulnerability",
        "pick vex",
        "attack maya roll=5 vs=1",
    )
    table.do(
        "condition vex slowed",
        "note he lies",
        "remind ambush",
        "roll d20 doom secret",
        "set vex will=751",
    )
    table.do("heal vex 29", "count vex Ammo 613", "export log.md players")
    for text in (
        seen(table),
        Path("log.md").read_text("utf-8"),
        project(table.journal).model_dump_json(),
    ):
        assert "Warlord Vex is hurt" in text and "slowed" in text and "Maya takes 8 Stress" in text
        for secret in (
            "7310",
            "5397",
            "1913",
            "593",
            "877",
            "461",
            "349",
            "354",
            "751",
            "29",
            "613",
        ):
            assert secret not in text
        for secret in ("moonlight", "twin", "trap", "lies", "ambush", "doom", "Sniper"):
            assert secret not in text
    assert "Maya (heroes): 4/12" in seen(table)


@pytest.mark.parametrize(
    ("damage", "band"), [(0, "unhurt"), (1, "hurt"), (14, "hurt"), (15, "badly hurt"), (30, "Out")]
)
def test_bands(damage, band):
    table = Table.of(MAYA, VEX)
    table.do(f"damage vex {damage}")
    assert project(table.journal).figures[1].band == band


@pytest.mark.parametrize("lead_in", [["pick maya", "end"], ["pick maya"]])
def test_during_a_hidden_turn_players_see_what_they_saw_before_it(table, lead_in):
    table.do(*lead_in)
    before = seen(table)
    for command in ("pick sniper", "roll d20", "attack maya crit damage=3"):
        table.do(command)
        assert seen(table) == before
    table.do("end")
    assert "9/12" in seen(table) and "Sniper" not in seen(table) and "Roll" not in seen(table)


def test_the_tracks_now_ignores_the_hidden():
    cast = [{**MAYA, "ap": 3, "initiative": 9}, {**SECRET_VEX, "ap": 4}]
    with_sniper = Table.of(*cast, SNIPER, order="track")
    with_sniper.do("act 1")
    assert seen(with_sniper) == seen(Table.of(*cast, order="track"))
    assert "Now: AP 3" in seen(with_sniper)


def test_revealing_someone_does_not_reveal_their_past(table):
    table.do(
        "attack maya by=sniper miss",
        "condition sniper prone",
        "clear sniper prone",
        "reveal sniper",
    )
    assert [one.text for one in project(table.journal).log] == ["Round 1", "Sniper appears"]


def test_hiding_or_removing_someone_leaves_no_line_behind(table):
    before = seen(table)
    for command in ("add Assassin", "hide assassin"):
        table.do(command)
    assert seen(table) == before
    table.do("remove assassin")
    assert seen(table) == before


def test_someone_can_be_hidden_until_they_first_act(table):
    table.do("hide sniper until-acts", "pick maya", "pick sniper")
    assert "Sniper" not in seen(table)
    table.do("attack maya miss")
    assert "Sniper's turn" in seen(table) and "Sniper misses Maya" in seen(table)


def test_a_follower_tracks_steps_undo_and_the_next_encounter():
    write("Ogre", path="next.yaml", name="The cave")
    table = Table.of(MAYA, VEX, store="test.fight")
    follower = Follower(Path("test.fight"))
    with closing(table.session):
        for command, news in [
            ("damage maya 3", True),
            ("note hm", False),
            ("goto 0", True),
            ("next-encounter next.yaml", True),
        ]:
            table.do(command)
            assert follower.poll() == news
            assert follower.view == project(table.journal)
    assert follower.view.title == "The cave"


_SECRETS = st.fixed_dictionaries(
    {
        **{
            stat: st.integers(0, 9)
            for stat in ("agility", "will", "might", "attack_bonus", "tier", "defense")
        },
        **{field: st.text("abc", min_size=1) for field in ("notes", "vulnerability")},
    }
)


@given(pairs, scripts, _SECRETS, st.integers(2, 9))
def test_states_that_differ_only_in_secrets_project_to_the_same_bytes(pair, script, secrets, scale):
    table = table_for(pair)
    for command in script:
        table.session.run(command)
    fight = table.fight
    before = project(table.journal, lines=None)
    everyone = fight.combatants
    for one in everyone.values():
        if one.hidden:
            sheet = one.sheet.but(name=f"Secret {one.id}", stamina=99, **secrets)
            everyone = everyone.plus(
                one.id, one.but(sheet=sheet, ap=one.ap + scale, out=not one.out, conditions=())
            )
        elif not one.is_hero:
            sheet = one.sheet.but(
                stamina=one.sheet.stamina and one.sheet.stamina * scale,
                wound_level=one.sheet.wound_level and one.sheet.wound_level * scale,
                wound_threshold=scale,
                pools=one.sheet.pools.plus("dodge", f"{scale}k1"),
                powers=(),
                **secrets,
            )
            armor = one.armor.plus("physical", scale)
            changed = one.but(
                sheet=sheet,
                stress=one.stress * scale,
                armor=armor,
                drama=scale,
                stance="defensive",
                gear=("x",),
                temp=scale,
                due=(DueRoll(name="Death", los=scale),),
            )
            everyone = everyone.plus(one.id, changed)
    stranger = next(iter(table_for(pair).fight.combatants.values())).but(id=999, hidden=True)
    table.journal.fight = fight.but(
        combatants=everyone.plus(999, stranger),
        waiting=fight.waiting.plus(998, stranger.but(id=998, hidden=False, arrives=scale)),
        triggers=fight.triggers[1:],
        reminders=(),
        setup=fight.setup.but(notes="secret"),
    )
    assert project(table.journal, lines=None).model_dump_json() == before.model_dump_json()


@given(pairs, scripts)
def test_the_name_of_someone_hidden_appears_nowhere(pair, script):
    table = table_for(pair)
    for command in script:
        answer = table.session.run(command)
        if table.fight.by_name().get("Vex") and table["Vex"]["hidden"]:
            view = project(table.journal, lines=None).model_dump_json()
            assert "Vex" not in view.replace("Vex 2", "").replace("Vex 3", ""), [
                *map(plain, answer.lines)
            ]


def test_a_round_seems_to_end_when_only_the_hidden_have_turns_left(table):
    alone = Table.of(MAYA, ROOK, SECRET_VEX)
    for fight in (table, alone):
        fight.do("pick maya", "pick vex", "pick rook", "end")
    assert seen(table) == seen(alone)
    table.do("pick sniper", "end")
    assert seen(table) == seen(alone)


def test_a_reaction_does_not_give_a_hidden_attacker_away():
    table = Table.of(MAYA, SNIPER, order="track")
    table.do("attack maya react=dodge miss")
    assert "Dodge" not in seen(table)
