"""From one game night to the next, by keys alone."""

import random
from pathlib import Path

import pytest

from app.config import Settings
from core.files.encounters.reader import read_party
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, VEX, write

FOES = "Dock fight\r\rMonster\tQty\tHP\tAC\tAttack\tDamage\tSpeed\rThug\t2\t4\t10\tPipe +2\t3\t30\r"
PARTY = Path("party.yaml")


def current_party(*heroes):
    write(*(heroes or (MAYA, ROOK)), path=PARTY, name="The Crew")
    Settings.load().change(party=str(PARTY.resolve()))


def hero(name, path=PARTY):
    return next(one for one in read_party(Path(path)).heroes if one.name == name)


def edit(old, new):
    PARTY.write_text(PARTY.read_text().replace(old, new))


async def until(gm, words):
    for _ in range(2400):
        if words in gm.prose:
            return
        await gm.pilot.pause(0.05)
    raise AssertionError(gm.text)


async def test_a_campaign_from_the_first_hero_to_next_weeks_fight():
    boss = {"name": "The Tyrant", "tier": 3, "stamina": 40, "defense": 16}
    write(boss, path="finale.yaml", name="Finale", rules="gods")
    async with playing() as gm:
        # The party is made once.
        await gm.type("pnew\rgNight Shift\r")
        await gm.type("nMaya\t/stam\r12\t/defe\r12\t/attacks\rBolt +4 4\r")
        await gm.type("nRook\t/stam\r16\t/defe\r12\t/attacks\rMaul +4 4\rp\r")
        assert "Night Shift 2 in the party night-shift.yaml" in gm.prose

        # It is in a new encounter with no key pressed, and the foes are pasted.
        await gm.type("n\rDocks\r")
        assert gm.table.names == ["Maya", "Rook"]
        await gm.paste(FOES)
        assert "D AC defense" in gm.prose and "G Speed notes" in gm.prose
        await gm.type("\r%thug count\r")
        await until(gm, "How often heroes win")
        await gm.type("\r")
        thugs = len(gm.table.names) - 2
        assert thugs > 2
        await gm.type("p\r")
        text = Path("docks.yaml").read_text()
        assert "party: night-shift.yaml" in text and "Maya" not in text

        # The fight is played, and its heroes go back into their file.
        await gm.type("/maya\rd5\r")
        while not gm.table.fight.is_decided():
            active = gm.app.desk.active
            if active is None:
                await gm.type("\r")
            else:
                await gm.type("a19\r " if active.is_hero else " ")
        await gm.type("Sf")
        assert "Maya: Stress 0 → 5" in gm.prose and hero("Maya", "night-shift.yaml").stress == 0
        await gm.type("w")
        assert hero("Maya", "night-shift.yaml").stress == 5

        # In downtime they rest a little, level up, make gear and study next week's boss.
        await gm.type("Op\rr2\rd\re/stam\r15\rjgsonic trap\rkityr")
        assert "The Tyrant Tier 3 · DC 16 · 25% · finale.yaml" in gm.prose
        await gm.type("\r18\rfears bells\r")
        assert "1 scene" in gm.text and "fears bells" in gm.text and "not written yet" in gm.text
        await gm.type("\x1bw")

    async with playing("finale.yaml") as gm:
        assert "Bring in Night Shift" in gm.text
        await gm.type("\r")
        maya, rook = gm.table["Maya"], gm.table["Rook"]
        assert gm.table.names == ["Maya", "Rook", "The Tyrant"]
        assert (maya["stamina"], maya["max_stamina"], maya["drama"]) == (12, 15, 1)
        assert (maya["intel"], rook["gear"]) == ({"The Tyrant": 1}, ["sonic trap"])
        assert "On The Tyrant: fears bells" in gm.prose


async def test_conflicts_are_asked_about_one_at_a_time():
    current_party()
    async with playing(write(VEX, party="party.yaml")) as gm:
        await gm.type(":set heroes might=7\r")
        edit("might: 2", "might: 3")
        edit("might: 5", "might: 6")
        await gm.type("Sfw")
        assert "Maya's Might was 2, and is 7 here but 3 in the file" in gm.prose
        await gm.type("h")
        assert hero("Maya").might == 3 and "Rook's Might" in gm.prose
        await gm.type("f")
        assert (hero("Maya").might, hero("Rook").might) == (7, 6)


async def test_a_typo_in_the_file_can_be_mended_and_the_writing_tried_again():
    current_party()
    async with playing(write(VEX, party="party.yaml")) as gm:
        await gm.type("d3\r:add Wolf side=heroes\r")
        edit("might: 2", "might: two")
        await gm.type("&")
        assert "line 6: field 'might'" in gm.prose
        edit("might: two", "might: 4")
        await gm.type("row")
        assert [(one.might, one.stress) for one in read_party(PARTY).heroes] == [(4, 3), (5, 0)]


async def test_a_strangers_encounter_changes_neither_the_settings_nor_its_party(home):
    write(MAYA, path="theirs.yaml")
    before = Path("theirs.yaml").read_bytes()
    triggers = [{"at": 1, "do": ["damage maya 3", "finish"]}]
    async with playing(write(VEX, party="theirs.yaml", triggers=triggers)) as gm:
        await gm.type("\r\r \r")
    assert Path("theirs.yaml").read_bytes() == before and not (home / "config.yaml").exists()


async def test_the_offer_can_be_declined_and_the_forecast_makes_it_again(home):
    current_party()
    async with playing(write(VEX, THUGS)) as gm:
        await gm.type("nd5\rf")
        assert gm.table.names[0] == "Warlord Vex" and "has no heroes" in gm.text
        await gm.type("y")
        assert gm.table.names[:2] == ["Maya", "Rook"] and gm.table["Warlord Vex"]["stamina"] == 25
        assert "Forecast from here" in gm.text and gm.table.state["to_pick"] == "heroes"


async def test_a_fight_that_was_only_looked_at_takes_the_party_as_it_is_today():
    current_party()
    file = write(VEX, party="party.yaml")
    async with playing(file):
        edit("stamina: 12", "stamina: 14")
    async with playing(file) as gm:
        assert gm.table["Maya"]["stamina"] == 14
        await gm.type("d1\r")
        edit("stamina: 14", "stamina: 18")
    async with playing(file) as gm:
        assert gm.table["Maya"]["stamina"] == 13 and "party.yaml has changed" in gm.prose


async def test_an_encounter_whose_triggers_name_the_heroes_opens_with_the_party():
    current_party()
    write(VEX, path="a.yaml", triggers=[{"out": "Maya", "say": "Retreat"}])
    async with playing() as gm:
        await gm.type("\r")
        assert gm.table.names == ["Maya", "Rook", "Warlord Vex"]


async def test_downtime_has_undo_outlasts_a_restart_and_writes_only_when_told():
    current_party({**MAYA, "stress": 4, "gear": ["rope", "net"]}, ROOK)
    before = PARTY.read_text()
    async with playing() as gm:
        await gm.type("p\rr\rxnet\rj--nWren" + "\r" * 7)
    assert PARTY.read_text() == before
    async with playing() as gm:
        await gm.type("p\ruU\x1b\x1b")
        assert all(words in gm.prose for words in ("Stress 4 → 0", "Rook: leaves", "Wren: joins"))
        await gm.type("wp\r")
        assert [one.name for one in read_party(PARTY).heroes] == ["Maya", "Wren"]
        assert hero("Maya").gear == ("rope",)
        await gm.type("b")
        assert "Rook: joins" in gm.prose
        await gm.type("b")
        assert PARTY.read_text() == before and gm.table.names == ["Maya", "Rook"]
        await gm.type("d\r\x1bxp\r")
        assert gm.table["Maya"]["drama"] == 0 and PARTY.read_text() == before


async def test_downtime_starts_anew_once_the_file_has_moved_on():
    current_party()
    async with playing() as gm:
        await gm.type("p\riDoctor Null\r4\r20\r\r\x1bw")
        assert hero("Maya").intel == {"Doctor Null": 1}
        await gm.type("p\r")
        assert "1 scene" in gm.text
        await gm.type("\x1b")
        edit("stamina: 12", "stamina: 14")
        await gm.type("p\r")
        assert "14/14" in gm.text and "1 scene" not in gm.text


async def test_the_builder_imports_a_file_in_one_step_and_names_a_bad_cell():
    Path("foes.csv").write_text("Name;HP\nOrc;9\nImp;3\n")
    async with playing() as gm:
        await gm.type("ne\ri\r\r")
        assert gm.table.names == ["Orc", "Imp"]
        await gm.type("u")
        await gm.paste("Name\tHP\rOrc\tlots")
        assert "row 2, column B 'HP'" in gm.prose and not gm.table.names
        current_party()
        gm.app.settings = Settings.load()
        await gm.type("\x1bUP")
        assert gm.table.names == ["Maya", "Rook", "Orc", "Imp"]


async def test_a_hero_changed_in_the_builder_is_offered_back_before_the_draft_goes():
    current_party()
    async with playing() as gm:
        await gm.type("n\rDen\re/stam\r20\rnOgre" + "\r" * 7 + "p")
        assert "Maya: Stamina 12 → 20" in gm.prose
        await gm.type("w\x1bk--p")
        await gm.type("\r")
        assert gm.table.names == ["Maya", "Ogre"]
        assert gm.table["Maya"]["stamina"] == 20 and gm.table["Ogre"]["side"] == "villains"


async def test_random_keys_in_downtime_break_neither_the_screen_nor_the_file(home, monkeypatch):
    monkeypatch.setattr("app.tui.ScuffleApp.exit", lambda *_, **__: None)
    current_party({**MAYA, "name": '[b]"a", b=c*', "gear": ["龍"]}, ROOK)
    generator = random.Random(1)
    # With no slash among them, no path can leave this test's folder.
    keys = "rRdDigvxnwwbeuU-o#jkhfl125 " + "\r" * 10 + "\x1b\x1b\t"
    async with playing() as gm:
        for _ in range(40):
            if gm.app.page_name != "downtime":
                gm.app.open_downtime(PARTY)
                await gm.type("")
            await gm.type("".join(generator.choices(keys, k=8)))
            while gm.app.screen.dialogs:
                await gm.type("\x1b")
            await gm.type("ww")
            assert read_party(PARTY).heroes
    reports = [report.read_text() for report in home.glob("reports/*")]
    assert not reports, reports[0]
    assert Path("party.yaml.bak").exists()


async def test_marking_a_fight_finished_on_the_start_screen_offers_its_heroes_back():
    current_party()
    async with playing(write(VEX, party="party.yaml")) as gm:
        await gm.type("d1\r&wd2\rO-")
        assert "Maya: Stress 1 → 3" in gm.prose
        await gm.type("w")
        assert hero("Maya").stress == 3


async def test_finishing_is_a_choice_of_writing_the_heroes_or_giving_their_changes_up():
    current_party()
    async with playing(write(VEX, party="party.yaml")) as gm:
        await gm.type("d5\rSf\x1b")
        assert not gm.table.fight.clock.finished
        await gm.type("Sfg")
        assert gm.table.fight.clock.finished and not gm.app.screen.dialogs
        await gm.type("Op\r")
        assert gm.table["Maya"]["stamina"] == 12 and not gm.app.screen.dialogs


async def test_the_next_encounter_asks_about_a_downtime_that_was_not_written():
    current_party()
    async with playing() as gm:
        await gm.type("p\rd\r\x1bl")
    async with playing(write(VEX, party="party.yaml")) as gm:
        assert "What happened in the last downtime is not in party.yaml" in gm.prose
        await gm.type("w")
        assert gm.table["Maya"]["drama"] == hero("Maya").drama == 1


@pytest.mark.parametrize(("key", "stamina"), [("w", 7), ("n", 12)])
async def test_downtime_asks_about_a_fight_that_was_not_written_back(key, stamina):
    current_party()
    async with playing(write(VEX, party="party.yaml", name="Docks")) as gm:
        gm.table.do("damage maya 5")
        await gm.type("Op\r")
        assert "What happened in 'Docks' is not in party.yaml" in gm.prose
        await gm.type(key)
        assert gm.table["Maya"]["stamina"] == stamina and not gm.app.screen.dialogs


async def test_the_builder_asks_which_table_and_what_unheaded_columns_are():
    table = "| Name | HP |\n|-|-|\n| {} | 5 |\n\n"
    Path("notes.md").write_text(f"# Bridge\n{table.format('Orc')}# Cave\n{table.format('Bat')}")
    async with playing() as gm:
        await gm.type("ne\ri\r")
        assert "All 2 tables" in gm.prose and "Cave Bat" in gm.prose
        await gm.type("cave\r\r")
        assert gm.table.names == ["Bat"]
        await gm.paste("Imp\t\t2\t30\t7\rOgre\t\t1\t40\t59")
        assert "A Imp, Ogre" in gm.prose
        await gm.type("nam\r")
        assert "One of them must be: name" in gm.prose
        await gm.type("e qty - hp\r\r")
        assert gm.table.names == ["Bat", "Imp 1", "Imp 2", "Ogre"]
        assert gm.table["Ogre"]["stamina"] == 59


async def test_both_changes_to_drama_points_can_be_kept():
    current_party({**MAYA, "drama": 2})
    async with playing(write(VEX, party="party.yaml")) as gm:
        edit("drama: 2", "drama: 5")
        await gm.type(":drama maya -1\r&")
        assert "You will be asked" in gm.prose and "5 → 1" not in gm.prose
        await gm.type("w")
        assert "Both changes 4 (−1 here, and +3 in the file)" in gm.prose
        await gm.type("b")
        assert hero("Maya").drama == 4


async def test_finishing_offers_a_party_file_to_heroes_from_a_table():
    Path("pcs.csv").write_text("Name,Team,HP\nMaya,PC,12\n")
    async with playing(write(VEX, include="pcs.csv")) as gm:
        await gm.type("d3\r:finish\r")
        assert "The heroes came from pcs.csv" in gm.prose
        await gm.type("w\r")
        assert hero("Maya").stress == 3


async def test_the_summary_offers_a_party_file_to_any_heroes():
    async with playing(write(MAYA, VEX)) as gm:
        await gm.type("d3\rSw\r")
        assert hero("Maya").stress == 3


async def test_the_downtime_of_a_table_is_kept_until_it_has_a_party_file():
    Path("pcs.csv").write_text("Name,Team,HP\nMaya,PC,12\n")
    Settings.load().change(party=str(Path("pcs.csv").resolve()))
    async with playing() as gm:
        await gm.type("p\rd\r\x1blp\rww\r")
        assert hero("Maya").drama == 1


async def test_a_file_name_may_start_with_a_tilde_that_is_nobodys_home():
    async with playing() as gm:
        await gm.type("pnew\rgCrew\rnMaya\t/stam\r12\t/defe\r12\t/attacks\rBolt +4 4\r")
        await gm.type("p~our crew\r")
        assert [one.name for one in read_party(Path("~our crew.yaml")).heroes] == ["Maya"]
        await gm.type("n\rDocks\rps~the docks\r")
        assert gm.app.page_name == "fight" and Path("~the docks.yaml").is_file()
