"""Heroes & Hardships' pools, by keyboard."""

from tests.support.screen import playing
from tests.support.table import write

TITHON = {"name": "Tithon", "side": "heroes", "wound_level": 15, "defense": 12, "initiative": 30}
TITHON |= {"armor": 2, "attacks": "Warhammer 5k3 5", "pools": {"falter": "4k3"}}
ORC = {"name": "Orc", "wound_level": 11, "defense": 10, "initiative": 20, "out_at": 2}
ORC |= {"attacks": ["Axe 4k3 5", "Bow 4k3 3 ranged"]}


def pooled(*cast):
    return write(*(cast or (TITHON, ORC)), rules="hardships", resolve="pool")


async def test_an_attack_and_a_parry_down_to_the_wound_take_at_most_nine_keys():
    async with playing(pooled(TITHON, {**ORC, "wound_level": 14})) as gm:
        await gm.type("ap")
        assert all(text in gm.prose for text in ("Hit", "Injury", "Wound", "Counterstrike 3 AP →"))
        await gm.type("27\t14\r")
        assert gm.keys_pressed <= 9
        assert (gm.table["Orc"]["counters"], gm.table["Orc"]["ap"]) == ({"Wounds": 1}, 1)
        assert "Orc: Falter Roll, to reach" in gm.text
        await gm.type("\x1b")
        assert "✚" in gm.text and "Falter" in gm.pane("combatants")[1] and "Stress" not in gm.text
        await gm.type("y1\r")
        assert gm.table["Orc"]["conditions"] == ["faltering"]


async def test_a_winning_counterstrike_takes_at_most_ten_keys_and_asks_for_the_heros_roll():
    async with playing(pooled()) as gm:
        await gm.type("ac10\t30\r")
        assert gm.keys_pressed <= 10 and gm.table["Tithon"]["counters"] == {"Wounds": 1}
        assert "Tithon: Falter Roll, to reach" in gm.text
        await gm.type("\r")
        assert "Falter Roll 4k3" in gm.table.do("history 1")


async def test_an_opportunity_attack_takes_at_most_twelve_keys():
    async with playing(pooled({**TITHON, "initiative": 1}, ORC)) as gm:
        await gm.type(" 2")
        gm.keys_pressed = 0
        await gm.type("kxrop\r19\r")
        assert gm.keys_pressed <= 12
        assert gm.last_command.startswith(
            'attack Orc by=Tithon action="Opportunity Attack" total=19'
        )
        assert gm.table["Tithon"]["ap"] == 3


async def test_a_reaction_that_is_not_allowed_is_greyed_with_its_reason_before_enter():
    async with playing(pooled({**TITHON, "initiative": 1}, ORC)) as gm:
        await gm.type("aw")
        assert "a ranged attack cannot be dodged" in gm.prose and "Close range" in gm.prose
        await gm.type("d\bg\r")
        assert "react" not in gm.last_command and "range=2" in gm.last_command


async def test_a_hero_with_no_pools_is_asked_for_the_total():
    bare = {"name": "Wren", "side": "heroes", "wound_level": 12, "defense": 16, "initiative": 99}
    async with playing(pooled(bare, ORC)) as gm:
        await gm.type("a\r")
        assert "Type Wren's total" in gm.text
        await gm.type("12\r")
        assert gm.table.journal.place.cursor == 1


async def test_four_orcs_take_one_initiative():
    async with playing(pooled(TITHON, {**ORC, "count": 4, "initiative": "4k2"})) as gm:
        await gm.type("I\r")
        assert "Orc ×4" in gm.text
        await gm.type("17\r")
        assert [one["initiative"] for one in gm.table.state["combatants"]] == [30, 17, 17, 17, 17]


async def test_d_is_a_hit_and_under_manual_never_turns_damage_into_injuries():
    async with playing(pooled()) as gm:
        await gm.type("d9\r")
        assert gm.table["Tithon"]["counters"] == {"Injuries": 1}
    async with playing(
        write({"name": "Wren", "initiative": 1}, rules="hardships", path="m.yaml")
    ) as gm:
        await gm.type("d17\r")
        assert "no Wound Level" in gm.text and gm.table["Wren"]["counters"] == {}
        await gm.type("\b↓\r")
        assert gm.table["Wren"]["counters"] == {"Injuries": 1}


async def test_a_skill_is_rolled_by_key():
    async with playing(pooled()) as gm:
        await gm.type("Yf\r15\r")
        assert gm.last_command == "skill Tithon falter vs=15"


async def test_the_builder_offers_pools_first():
    async with playing() as gm:
        await gm.type("nh\rn")
        assert gm.table.fight.setup.resolve == "pool" and "Wound level" in gm.text


async def test_the_example_plays_to_its_end():
    async with playing("wolf-ford") as gm:
        await gm.type("\x1b")
        for _ in range(150):
            if gm.table.state["winner"]:
                break
            await gm.type("a\r")
            while "Roll, to reach" in gm.text:
                await gm.type("\r")
        assert gm.table.state["winner"]
        await gm.type("\x1bS")
        assert "Wound" in gm.text and "Stress" not in gm.text


async def test_whoever_was_just_felled_is_not_offered_a_reaction():
    async with playing(pooled(TITHON, {**ORC, "count": 2, "out_at": 1})) as gm:
        await gm.type("\x1ba30\r")
        assert gm.table["Orc 1"]["out"]
        assert "Orc 1 reacts" not in gm.text


async def test_a_past_exchange_reopens_with_its_totals_and_reaction():
    async with playing(pooled()) as gm:
        await gm.type("ap13\t14\r")
        await gm.type("<a")
        assert "Tithon → Orc" in gm.text and "● Block/Parry" in gm.text
        await gm.type("++")
        assert "Amend step 1: Tithon → Orc" in gm.text
        await gm.type("\r\r")
        assert "15" in gm.table.do("history 1") and "amended" in gm.text
