"""Powers that answer, by keyboard."""

from tests.support.screen import playing


async def test_an_offer_shows_its_cost_and_takes_one_key():
    async with playing("moonlit-crypt") as gm:
        gm.table.do("pick bastion", "pick regent")
        await gm.type(":attack carmilla miss\r")
        assert "y Carmilla's Riposte on Bone Regent · strikes with Siphon" in gm.prose
        await gm.type("y")
        assert gm.last_command == "use Riposte by=Carmilla" and "On offer" not in gm.text


async def test_a_guard_is_one_key_with_its_odds_beside_it():
    async with playing("moonlit-crypt") as gm:
        gm.table.do("pick bastion", "pick regent")
        await gm.type("/wick\ra")
        assert "G ○ Bastion's Interpose →" in gm.prose
        await gm.type("G\r")
        assert gm.last_command == "attack Wick taken-by=Bastion"


async def test_a_summons_and_a_form_take_two_keys_and_the_sheet_shows_the_totals():
    async with playing("moonlit-crypt") as gm:
        await gm.type("/wick\rb1")
        assert "Shade 2" in gm.table.names
        gm.table.do("pick regent")
        await gm.type(" /rue\rb1/rue\r\t")
        # Agility 2, the wolf's 2 and the ward's 1; the Bite's +6, less the dread's 1.
        assert "Defense +5" in gm.prose and "Bite +5" in gm.prose
