"""An amendment that is typed after the colon."""

from tests.app.dialogs.test_amending import THREE_TURNS, encounter
from tests.support.screen import playing


async def test_a_typed_amendment_is_previewed_before_it_changes_anything():
    async with playing(encounter()) as gm:
        gm.table.do(*THREE_TURNS)
        await gm.type(":amend 2 attack vex mod=2\r")
        assert "Step 2 now hits" in gm.text and gm.table["Vex"]["stamina"] == 22
        await gm.type("\r")
        assert gm.table["Vex"]["stamina"] == 17
