"""Retakes the manual's pictures of the players' page. Needs chromium on the PATH."""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, expect, sync_playwright

from app.players.server import PlayersServer
from core.files.disk import examples
from core.files.encounters.reader import read_encounter
from core.players.projection import project
from core.session import Session

DOCS = Path(__file__).parents[1] / "docs" / "pictures"
TV: ViewportSize = {"width": 1920, "height": 1080}
PHONE: ViewportSize = {"width": 390, "height": 720}
ZERO_HOUR = [
    *("pick zip", "attack guard2 roll=18 vs=2 damage=9"),
    *("pick doctor", "attack mercy with=venom roll=19 vs=1 damage=6"),
    *("pick mercy", "use mend amount=1"),
    *("pick guard1", "attack zip roll=17 vs=3 damage=7"),
    *("pick bulwark", "attack doctor roll=16 vs=4 damage=14"),
]
WOLF_FORD = [
    "initiative wren=30 gorran=28 ysolde=25 raider1=20 odo=18 raider2=9 raider3=8 raider4=7",
    *("attack raider4 total=31 location=torso", "act 5", "act 2", "act 4", "act 5", "act 3"),
    *("add raider count=5", "attack wren total=23 location=torso"),
]


def take(browser: Browser, name: str, example: str, script: list[str], hero: str = "") -> None:
    """With a hero, of a phone that has them pinned. The last step is played with the page open."""
    session = Session.begin(read_encounter(examples()[example]), seed=1)

    def play(command: str) -> None:
        if error := session.run(command).error:
            raise SystemExit(f"{command}: {error}")

    for command in script[:-1]:
        play(command)
    server = PlayersServer(project(session.journal, name_kit=True), port=0)
    page = browser.new_page(viewport=PHONE if hero else TV, reduced_motion="reduce")
    page.goto(server.address)
    if hero:
        page.get_by_role("button", name=hero).click()
    play(script[-1])
    server.publish(project(session.journal, name_kit=True))
    expect(page.locator(".fresh")).to_be_visible()
    page.screenshot(path=DOCS / f"players-{name}.png")
    page.close()
    server.stop()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["SCUFFLE_HOME"] = home
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        take(browser, "tv", "zero-hour", ZERO_HOUR)
        take(browser, "phone", "zero-hour", ZERO_HOUR, hero="Mercy")
        take(browser, "track", "wolf-ford", WOLF_FORD)
        browser.close()


if __name__ == "__main__":
    main()
