import sqlite3

import pytest

from app.keys import GROUPS
from core.journal.store.journal import Journal
from tests.support.screen import playing
from tests.support.table import MAYA, ROOK, THUGS, TRACK_EXAMPLE, VEX, write


@pytest.fixture
def pier():
    return write({**MAYA, "armor": 5, "drama": 1, "attacks": ["knife", "rifle"]}, ROOK, VEX, THUGS)


async def test_armor_five_hit_for_eight_in_three_keys(pier):
    async with playing(pier) as gm:
        await gm.type("d8\r")
        assert (gm.table["Maya"]["stamina"], gm.table["Maya"]["armor"]) == (9, {"physical": 2})
        assert "8 physical − Armor 5 = 3 Stress. Armor 5 → 2, Stamina 12 → 9" in gm.prose
        assert " 9/12" in gm.text and "2/5" in gm.text
        await gm.type("h2\r")
        assert gm.table["Maya"]["stamina"] == 11
        await gm.type("uu")
        assert "12/12" in gm.text and "Stress" not in gm.text
        await gm.type("U")
        assert " 9/12" in gm.text


async def test_the_tracks_worked_example_by_keys():
    async with playing(write(*TRACK_EXAMPLE, rules="hardships")) as gm:
        await gm.type("30\r24\r13\r")
        expected = {
            "": "Tithon 0, Goonther 0, Orc 0",
            "\rinter\r": "Goonther 0, Orc 0, Tithon 2",
            "\rrun\r": "Orc 0, Tithon 2, Goonther 5",
            " 1": "Orc 1, Tithon 2, Goonther 5",
            "a\r": "Tithon 2, Orc 4, Goonther 5",
            "r\r": "Tithon 3, Orc 4, Goonther 5",
        }
        for keys, positions in expected.items():
            await gm.type(keys)
            order = gm.table.state["order"]
            assert ", ".join(f"{name} {gm.table[name]['ap']}" for name in order) == positions
            assert [row.strip("│").split()[0] for row in gm.rows[4:7]] == order


async def test_the_selection_anticipates_and_the_common_jobs_are_short(pier):
    async with playing(pier) as gm:
        assert gm.selected == "Maya"
        await gm.type("\r")
        assert (gm.table.state["active"], gm.selected) == ("Maya", "Warlord Vex")
        await gm.type("jaw17\r")
        assert gm.last_command == 'attack "Thug 1" with=rifle roll=17'
        await gm.type("\r")
        assert gm.table.state["active"] == "Maya"
        await gm.type(":revive thug1\r/rook\r ")
        assert gm.selected == "Warlord Vex"
        await gm.type("\ra9\r")
        assert gm.last_command == "attack Maya vs=9"
        await gm.type(" :skip rook\r:out thug2,thug3\r:skip thug1\r:revive all force\r/maya\r\r!")
        await gm.type("/thug1\ra\r!")
        assert "with=rifle" in gm.last_command and "roll" not in gm.last_command


async def test_a_refusal_offers_one_key_to_force_it(pier):
    async with playing(pier) as gm:
        await gm.type("jj\r")
        assert "! forces it" in gm.text and gm.table.state["active"] is None
        await gm.type("!")
        assert gm.table.state["active"] == "Warlord Vex" and "Forced by the GM" in gm.text


async def test_the_switch_to_totals_is_remembered(pier):
    async with playing(pier) as gm:
        await gm.type("\ra25\r")
        assert "press t if that is a total" in gm.prose
        await gm.type("t\r")
        assert gm.last_command.endswith("total=25")
    async with playing(pier) as gm:
        await gm.type(" \ra12\r")
        assert gm.last_command == "attack Maya vs-total=12"


async def test_the_attack_dialog_shows_live_odds_prices_and_reasons():
    async with playing("glass-tyrant", size=(120, 40)) as gm:
        await gm.type("\ra")
        for text in ("d20 + 5 vs 16", "Hit 50%", "Only a crit hurts", "Overdrive (no Drama Point)"):
            assert text in gm.prose
        assert "Exploit: tuning fork mine → Hit 84%, 4.7 Stress" in gm.prose
        await gm.type("ehi")
        assert "d20 + 5 + 1d4 + 2 + 2d6 vs 16" in gm.prose and "Boosts 2/3" in gm.prose
        assert "Stress 0 5 14" in gm.prose
        await gm.type("1\t1\t1,1")
        assert "Hit 0%" in gm.prose
        await gm.type("\r")
        assert gm.last_command.endswith("d4=1 d6=1,1 roll=1")


async def test_the_ghost_shows_where_an_action_lands():
    async with playing(write(*TRACK_EXAMPLE, rules="hardships"), size=(120, 40)) as gm:
        await gm.type("30\r24\r13\r 2 5 4\r\rstandard")
        assert "●───────────◌" in gm.text
        assert "Standard Attack, 3 AP → 5: Orc acts" in gm.prose
        await gm.type("\x1b")
        assert "◌" not in gm.text


async def test_under_manual_one_dialog_holds_the_whole_exchange():
    async with playing(write(*TRACK_EXAMPLE, rules="hardships")) as gm:
        await gm.type("30\r24\r13\rakcharge\rrr1\t2\r")
        assert (gm.table["Tithon"]["ap"], gm.table["Orc"]["ap"]) == (5, 1)
        assert gm.table["Orc"]["counters"] == {"Injuries": 1, "Wounds": 2}
        await gm.type("r\r")
        assert gm.last_command == "react Orc Dodge 1"


async def test_the_first_attack_on_the_track_goes_at_an_enemy():
    cast = ({**MAYA, "initiative": 1}, {**ROOK, "initiative": 9}, {**VEX, "initiative": 5})
    async with playing(write(*cast, order="track")) as gm:
        assert gm.selected == "Maya"
        await gm.type("a\r")
        assert gm.last_command == 'attack "Warlord Vex"'


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("\rso", "stance Maya offensive"),
        ("\rg\r", 'contest "Warlord Vex" inflict=grappled'),
        ("\rtcrane\r\r", "tag crane"),
        ("cdazed\r2\r", "condition Maya dazed for=2"),
        ("cdazed\rend of rook\r", "condition Maya dazed until=end:Rook"),
        ("cdazed\r\rc\r\r", "clear Maya dazed"),
        ("#wounds 2\r", "count Maya Wounds 2"),
        ("ow", "second-wind Maya"),
        ("D\r", "drama Maya 1"),
        ("V\r", "recover Maya"),
        ("V2\r", "recover Maya 2"),
        ("h6 temp\r", "heal Maya 6 temp"),
        ("M\r1\r", "control Maya villains for=1"),
        ("va", "hide Maya until-acts"),
        ("vvvv", "reveal Maya"),
        ("eMay\tv\r", "set Maya name=May side=villains"),
        ("e\t\t\tfire:2\r", 'set Maya armor= armor="fire:2"'),
        ("kG", 'squad "Thug 3"'),
        ("kGG", 'unsquad "Thug 1","Thug 2","Thug 3"'),
        ("ndock\r2\r", 'add "Dock Bruiser" count=2'),
        ("xxd3 fire\r", "damage Maya,Rook 3 fire"),
        ("xx\x1bd3\r", 'damage "Warlord Vex" 3'),
        ("Ttide\r2\t3\r", "remind tide in=2 every=3"),
        ("Nhe lies\r", "note he lies"),
        ("*\r", "roll d20 secret"),
        ("EDocks\r", "encounter name=Docks"),
        (".:recover\r", "recover Maya"),
        (":hea\tro\t2\r", "heal Rook 2"),
        (":note a\r:note b\r:↑↑\r", "note a"),
        ("pgnet\rv\r\r", "give Maya net Rook"),
        ("pi15\rlame\r", 'gather Maya "Warlord Vex" roll=15 fact=lame'),
    ],
)
async def test_every_key_issues_a_command(pier, keys, command):
    async with playing(pier) as gm:
        await gm.type(keys)
        assert gm.last_command == command
        assert not gm.app.screen.dialogs


async def test_escape_backs_out_of_everything(pier):
    async with playing(pier) as gm:
        await gm.type("\r")
        before, page = gm.table.fight, gm.app.screen
        for key in "agtsdhc#DM/\tn+evHLNR*TpS>EW:.?A":
            await gm.type(key)
            assert gm.app.screen is not page or page.dialogs, key
            await gm.type("\x1b\x1b")
            assert gm.app.screen is page and not page.dialogs, key
        assert gm.table.fight == before


def test_no_two_jobs_share_a_key():
    keys = [job.key for jobs in GROUPS.values() for job in jobs if job.key]
    assert len(keys) == len(set(keys))


async def test_history_shows_a_step_finds_it_and_goes_back(pier):
    async with playing(pier) as gm:
        await gm.type("d8\rNthe bell tolls\rh1\rh1\rLbell\r")
        assert "After step 2" in gm.text and "Stamina 9/12" in gm.prose
        await gm.type("\r")
        assert (gm.table["Maya"]["stamina"], gm.table.journal.place.head) == (9, 4)


async def test_the_log_scrolls_back_and_returns_with_the_next_step(pier):
    async with playing(pier) as gm:
        await gm.type("".join(f"Nentry {n}\r" for n in "abcdefgh"))
        assert "entry a" not in gm.text
        await gm.type("⇞")
        assert "entry a" in gm.text and "entry h" not in gm.text
        await gm.type("uNentry z\r")
        assert "entry z" in gm.text and "entry h" not in gm.text


async def test_the_mouse_selects(pier):
    async with playing(pier) as gm:
        await gm.pilot.click("#combatants", offset=(6, 3))
        assert gm.selected == "Warlord Vex"


async def test_an_unsaved_fight_says_so_and_asks_before_quitting(pier, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("disk is full")

    async with playing(pier) as gm:
        with monkeypatch.context() as patch:
            patch.setattr("core.journal.store.fight_file._write", full)
            await gm.type("d8\r")
            assert "NOT SAVED: disk is full" in gm.rows[0] and " 9/12" in gm.text
            await gm.type("q")
            assert "This fight is not saved" in gm.text
            await gm.type("\x1b")
        while "NOT SAVED" in gm.rows[0]:
            await gm.pilot.pause(0.1)
        path = gm.table.journal.path
    journal = Journal.resume(path)
    journal.close()
    assert journal.place.cursor == 1


async def test_an_exception_behind_a_key_leaves_the_app_running(pier, monkeypatch, home):
    monkeypatch.setattr("app.flows.health.ask_for", lambda *_, **__: 1 / 0)
    async with playing(pier, size=(200, 40)) as gm:
        await gm.type("d")
        (report,) = (home / "reports").iterdir()
        assert report.name in gm.text
        await gm.type("\r")
        assert gm.table.state["active"] == "Maya"


async def test_a_changed_file_offers_to_resume_or_start_afresh(pier):
    async with playing(pier) as gm:
        await gm.type("d8\r")
    for stamina, key, expected in ((40, "r", " 9/12"), (50, "n", "50/50")):
        write({**MAYA, "stamina": stamina})
        async with playing(pier) as gm:
            assert "has changed" in gm.text
            await gm.type(key)
            assert expected in gm.text


async def test_themes_and_remapped_keys_persist(pier):
    async with playing(pier) as gm:
        await gm.type(".theme\rscuffle-light\r.remap\rdamage\rh")
    async with playing(pier) as gm:
        assert gm.app.theme == "scuffle-light" and "h damage  d heal" in gm.text
        await gm.type("h8\r")
        assert gm.last_command == "damage Maya 8"


async def test_a_faulty_config_is_named_and_never_overwritten(pier, home, monkeypatch):
    monkeypatch.setenv("SCUFFLE_HOME", "../home")  # the path's length decides where the line wraps
    home.mkdir()
    (home / "config.yaml").write_text("them: nord\n")
    async with playing(pier, size=(200, 40)) as gm:
        assert "line 1: unknown field 'them'; did you mean 'theme'?" in gm.prose
        await gm.type(".theme\rnord\r")
    assert (home / "config.yaml").read_text() == "them: nord\n"


async def test_every_theme_draws(pier):
    async with playing(pier) as gm:
        for theme in gm.app.available_themes:
            gm.app.theme = theme
            await gm.type("j")
            assert "Warlord Vex" in gm.text


async def test_the_forecast_runs_from_the_present_and_can_be_cancelled(pier, monkeypatch):
    monkeypatch.setattr("app.dialogs.forecast.FIGHTS", 20)
    async with playing(pier) as gm:
        await gm.type(":out villains\rf")
        await gm.app.workers.wait_for_complete()
        await gm.pilot.pause()
        assert "100% heroes" in gm.text
        monkeypatch.setattr("app.dialogs.forecast.FIGHTS", 1_000_000)
        await gm.type("\x1buf")
        assert "esc cancels" in gm.text
        await gm.type("\x1b\r")
        assert gm.table.state["active"] == "Maya"


async def test_an_attack_between_turns_picks_first(pier):
    async with playing(pier) as gm:
        await gm.type("a17\r")
        assert (gm.table.state["active"], gm.last_command) == (
            "Maya",
            'attack "Warlord Vex" roll=17',
        )
        await gm.type("a")
        assert "Will need forcing: Maya has acted" in gm.prose


async def test_tags_that_do_not_fit_are_counted_and_the_sheet_leads_with_them(pier):
    async with playing(pier) as gm:
        await gm.type(':set maya conditions="soaking, in debt, muddy, spotted"\r')
        assert "soaking" in gm.rows[2] and gm.rows[2].rstrip(" │")[-2] == "+"
        assert "soaking · in debt · muddy · spotted" in gm.text


async def test_the_actor_stays_on_a_crowded_board():
    async with playing(write({**MAYA, "count": 15}, {**VEX, "count": 15})) as gm:
        await gm.type("\r")
        assert sum("▶ Maya 1" in row[:28] for row in gm.rows[:14]) == 2


async def test_the_next_encounter_opens_on_its_first_row(pier):
    async with playing(pier) as gm:
        await gm.type("k>lighthouse\r")
        assert gm.selected == "Maya"


async def test_a_wiped_out_side_keeps_its_column_and_is_offered_second_wind(pier):
    async with playing(pier) as gm:
        await gm.type(":out heroes\r")
        assert "heroes villains" in gm.prose and "j to Maya for Second Wind" in gm.text
        await gm.type("/maya\rw")
        assert "left standing" not in gm.rows[-2] and not gm.table["Maya"]["out"]


async def test_the_mouse_chooses_in_a_dialog_and_a_click_outside_backs_out(pier):
    async with playing(pier) as gm:
        await gm.type("d")
        await gm.pilot.click("#combatants", offset=(6, 3))
        assert (gm.app.screen.dialogs, gm.selected) == ([], "Maya")
        await gm.type("s")
        await gm.pilot.click("#work", offset=(8, 2))
        assert gm.last_command == "stance Maya offensive"


@pytest.mark.parametrize("order", ["picks", "track"])
async def test_the_footer_says_what_to_do_when_nobody_can_act(order):
    async with playing(write({**ROOK, "initiative": 1}, order=order)) as gm:
        await gm.type("o")
        assert gm.rows[-2].strip() == "o bring someone back up  n add a combatant"
