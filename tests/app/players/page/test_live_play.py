"""What the page shows as a fight is played."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from core.files.disk import examples
from tests.support.browser import PHONE, TV, faults_on, put_out_of_sight, serving
from tests.support.qr import scanned
from tests.support.table import MAYA, ROOK, THUGS, TRACK_EXAMPLE, VEX, Table

HOSTILE = ["<img/src='x'/onerror=alert(1)>", "</script><script>alert(2)</script>", "W" * 80]


def card(page, name):
    return page.locator(f'.figure[data-name="{name}"]')


def expect_caption(page, name, text):
    expect(card(page, name).locator(".caption")).to_have_attribute("data-text", text)


@pytest.fixture
def lighthouse():
    return Table.open(examples()["lighthouse"])


@pytest.fixture
def track():
    table = Table.of(*TRACK_EXAMPLE, rules="hardships")
    table.do("initiative tithon=3 goonther=2 orc=1")
    return table


def test_the_page_is_live_without_websockets_and_self_contained_and_text_stays_text(browser):
    table = Table.of(MAYA, VEX, THUGS, *HOSTILE, store="a.fight", name=HOSTILE[1])
    page = browser.new_page(viewport=TV)
    requests, surprises = [], []
    page.on("request", lambda request: requests.append(request.url))
    for event in ("dialog", "pageerror", "console"):
        page.on(event, lambda surprise: surprises.append(surprise))
    with page, serving("a.fight") as address:
        page.add_init_script("delete window.WebSocket")  # as good as Safari's refusing one
        page.goto(address)
        table.do("pick maya", "attack vex crit damage=20", f'condition maya "{HOSTILE[0]}"')
        expect(page.locator("#headline")).to_have_text("Maya's turn")
        expect(page.locator(".acting .condition")).to_have_text(HOSTILE[0])
        expect(page.locator(".figure", has_text="Vex")).to_have_text("Warlord Vexbadly hurt")
        shown = page.locator(".name").all_text_contents()[-3:]
        assert [name[:9] for name in shown] == [name[:9] for name in HOSTILE]
        page.set_viewport_size(PHONE)
        page.get_by_role("button", name="Maya").click()
        expect(page.locator("#mine .effect")).to_have_text(HOSTILE[0])
        assert page.locator("img").count() == 0 and not surprises
        assert all(url.startswith(address) for url in requests)
        table.do("goto 0")
        expect(page.locator("#headline")).to_have_text("Heroes pick")
    table.session.close()


def test_the_sides_face_each_other_and_say_who_is_still_to_act(stage, lighthouse):
    page = stage.open(lighthouse, TV)
    stage.do("pick kestrel")
    expect(page.locator("#next")).to_have_text("Next: villains")
    expect(page.locator(".picking h3")).to_have_text("villainspick next")
    heroes, villains = (card(page, name).bounding_box() for name in ("Anvil", "Thug 1"))
    assert heroes["x"] + heroes["width"] < TV["width"] / 2 < villains["x"]
    stage.do("pick thug1", "attack anvil miss", "out thug6")
    expect_caption(page, "Thug 1", "3 still to act · villains")
    expect_caption(page, "Kestrel", "has acted · heroes")
    expect_caption(page, "Anvil", "still to act · heroes")
    expect(card(page, "Thug 1").locator("h2")).to_have_text("Thug ×65 up")
    expect(page.locator(".member.acted")).to_have_text(["1"])
    expect(page.locator(".member.up")).to_have_text(["2"])
    assert faults_on(page) == []


def test_the_dead_objects_second_turns_and_no_drama_each_look_like_what_they_are(stage):
    table = Table.of(MAYA, ROOK, {**VEX, "turns": 2}, {"name": "Door", "object": True})
    table.do("dead rook")
    page = stage.open(table, TV)
    expect(card(page, "Maya")).to_contain_text("Drama 0")
    expect(card(page, "Rook")).to_contain_text("dead")
    expect_caption(page, "Door", "object · villains")
    expect_caption(page, "Warlord Vex", "2 turns to take · villains")
    assert faults_on(page) == []


def test_the_last_blow_is_large_for_a_moment_and_an_undo_is_no_blow(stage, lighthouse):
    def size():
        return page.locator(".deed").bounding_box()["height"]

    page = stage.open(lighthouse, TV)
    stage.do("pick kestrel", "attack thug1 roll=19 vs=1")
    expect(page.locator(".fresh")).to_have_text("Kestrel hits Thug 1 (24)Thug 1 is Out")
    assert faults_on(page) == []
    large = size()
    expect(page.locator(".fresh")).to_have_count(0)
    assert large > 1.4 * size()
    stage.do("damage anvil 9")
    expect(page.locator(".fresh")).to_have_text("Anvil takes 4 Stress")
    stage.do("undo")
    expect(page.locator(".deed")).to_contain_text("Kestrel hits")
    assert page.locator(".fresh").count() == 0


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_token_slides_to_its_number_unless_motion_is_reduced(stage, track, motion):
    page = stage.open(track, TV)
    page.emulate_media(reduced_motion=motion)
    page.evaluate(
        """() => {
          window.moved = [];
          addEventListener("transitionrun", ({ target }) => moved.push(target.textContent));
          const animate = Element.prototype.animate;
          Element.prototype.animate = function (...how) {
            moved.push("something else");
            return animate.apply(this, how);
          };
        }"""
    )
    stage.do("act 5", "count orc Wounds 1")
    expect(page.locator("#headline")).to_have_text("Goonther's turn")
    page.evaluate("() => Promise.all(document.getAnimations().map((one) => one.finished))")
    token = page.locator(".token", has_text="Tithon").bounding_box()
    assert token["x"] == pytest.approx(page.locator(".stop", has_text="5").bounding_box()["x"])
    moved = page.evaluate("moved")
    assert moved == [] if motion == "reduce" else "Tithon" in moved


def test_a_phone_remembers_its_hero_and_pins_what_they_need(stage):
    maya = {**MAYA, "drama": 2, "armor": 3, "gear": ["net"], "intel": {"Warlord Vex": 2}}
    table = Table.of(maya, ROOK, VEX)
    table.do("condition maya dazed for=2", "pick rook", "damage maya 4")
    page = stage.open(table, PHONE)
    page.get_by_role("button", name="Maya").click()
    page.reload()
    expect(page.locator(".stat")).to_have_text(["11/12Stamina", "2/3Armor", "2Drama"])
    expect(page.locator(".rows li")).to_have_text(
        ["dazed 2 rounds left", "Intel 2 on Warlord Vex", "Gear 1 ready"]
    )
    expect(page.locator("#outlook")).to_have_text("Still to act: you.")
    expect(page.locator("#last")).to_have_text("Maya takes 1 Stress")
    stage.do("pick vex", "pick maya")
    expect(page.locator("#outlook")).to_have_text("Your turn!")
    assert faults_on(page) == []
    card(page, "Rook").click()  # a stray tap
    expect(page.locator("#mine.pinned")).to_contain_text("Maya")
    page.get_by_role("button", name="Not you?").click()
    page.get_by_role("button", name="Rook").click()
    expect(page.locator("#outlook")).to_have_text("You have acted.")


def test_a_phone_whose_hero_was_replaced_while_it_was_away_asks_again(stage):
    page = stage.open(Table.of(MAYA, ROOK, VEX), PHONE)
    page.get_by_role("button", name="Rook").click()
    stage.do("remove rook", "add Nightshade side=heroes")
    expect(page.locator("#mine")).to_contain_text("Tap your hero")
    stage.do("undo", "undo")
    expect(page.locator("#mine.pinned")).to_contain_text("Rook")


def test_on_the_track_a_phone_says_how_many_act_before_you(stage, track):
    page = stage.open(track, PHONE)
    page.get_by_role("button", name="Tithon").click()
    stage.do("act 4", "count tithon Wounds 1")
    expect(page.locator("#outlook")).to_have_text("Two act before you: Goonther and Orc.")
    expect(page.locator(".stat")).to_have_text(["0Injuries", "1Wounds", "4AP"])
    stage.do("condition orc stunned")
    expect(page.locator("#outlook")).to_have_text("One acts before you: Goonther.")


def test_a_phone_shows_wounds_and_a_roll_that_is_due_and_then_the_winner(stage):
    page = stage.open(Table.open(examples()["wolf-ford"]), PHONE)
    page.get_by_role("button", name="Wren").click()
    stage.do("attack wren by=gorran total=24 location=torso ask")
    expect(page.locator(".stat")).to_have_text(["0Injuries", "1/2Wounds", "1Armor", "0AP"])
    expect(page.locator(".rows .effect").first).to_have_text("Falter Roll due (needs 14)")
    stage.do("out gorran")
    expect(page.locator(".result")).to_have_text("Heroes win")
    expect(page.locator(".deed")).to_have_text("Heroes win")
    assert faults_on(page) == []
    stage.resize(TV)
    assert faults_on(page) == []


def test_the_qr_code_in_the_browser_scans(stage, track):
    page = stage.open(track, TV)
    page.goto(f"{stage.server.address}join")
    assert scanned(Image.open(io.BytesIO(page.screenshot()))) == [stage.server.address]


def test_a_tv_is_kept_awake_again_each_time_it_comes_into_sight(browser, stage, track):
    address = stage.open(track, PHONE).url
    for size, locks in ((TV, ["screen"] * 2), (PHONE, [])):
        with browser.new_page(viewport=size) as page:
            page.add_init_script(
                "window.locks = []; navigator.wakeLock.request = async (kind) => locks.push(kind)"
            )
            page.goto(address)
            put_out_of_sight(page, True)
            put_out_of_sight(page, False)
            assert page.evaluate("locks") == locks


def test_a_shared_card_says_who_has_a_condition_and_the_page_why_it_has_stopped(stage):
    page = stage.open(Table.of(MAYA, {"name": "Zombie", "count": 20, "squad": True}), TV)
    stage.do("condition zombie20 burning")
    expect(page.locator(".squad .condition")).to_have_text("burning (Zombie 20)")
    stage.server.stop(for_good=True)
    stage.server = None
    expect(page.locator("#offline")).to_have_text("The GM has stopped sharing.")
