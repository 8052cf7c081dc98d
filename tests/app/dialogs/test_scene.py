"""Places and leaving, by keyboard."""

from tests.support.screen import playing


async def test_a_move_is_a_letter_and_enter_and_a_rescue_two_keys():
    async with playing("bank-street") as gm:
        await gm.type("\rmb\r")
        assert gm.last_command == "move Kestrel bus"
        await gm.type("/pass\rlr")
        assert gm.table.state["left"] == {"Passenger 1": "rescued"}
        await gm.type("lb\r")
        assert gm.table.state["left"] == {}


async def test_the_default_target_is_in_reach_and_an_area_attack_offers_a_place():
    async with playing("bank-street") as gm:
        await gm.type("/gird\r\r")
        assert gm.selected == "Robber 1"
        await gm.type("awPv\r")
        assert "Girder → Ledger" in gm.text and "This takes Girder to vault" in gm.text


async def test_grouped_by_place_every_row_in_view_says_where_it_is():
    async with playing("bank-street") as gm:
        assert "@bus" in gm.text
        await gm.type("J")
        assert "roof  high ground" in gm.text and "@street" not in gm.text
        await gm.type("/ledger\r")
        assert "vault  darkness" in gm.text and "@street" in gm.text


async def test_a_retreat_opens_the_encounter_afresh_with_the_heroes_as_they_are():
    async with playing("bank-street") as gm:
        gm.table.do("gather kestrel ledger roll=20", "out girder", "leave passenger1")
        await gm.type(f"{gm.app.keymap.key('summary')}")
        assert "Rescued: Passenger 1" in gm.text
        await gm.type("rr\r")
        assert gm.table.state["left"] == {} and gm.table["Kestrel"]["intel"]
        assert gm.table["Girder"]["place"] == "street"


async def test_the_builder_shows_the_places_that_are_made():
    async with playing() as gm:
        await gm.type('neHeist\r@roof\rboost="high ground"\r')
        assert "@roof: high ground" in gm.prose
