"""Play the evening of docs/evening.md in Chromium, and write the manual's pictures."""

import shutil
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

# The server and the finger that taps are the tests' own.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import CASES, ROOT
from support.hand import Hand
from support.server import new_deal, serving

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1100, "height": 790}


def shoot(page, name, top=None):
    """Save what the screen shows, scrolled down to the selector `top` if one is given."""
    page.wait_for_load_state()
    if top:
        page.locator(top).first.evaluate("top => scrollBy(0, top.getBoundingClientRect().y - 12)")
    page.mouse.move(0, 0)
    picture = Image.open(BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    small = picture.quantize(256, dither=Image.Dither.NONE)
    small.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def evening(page, url):
    hand = Hand(page, url)
    hand.tap("Load tonight's session")
    page.locator("[type=file]").set_input_files(ROOT / "examples" / "tuesday.xml")
    hand.tap("Load")
    page.goto(url)
    shoot(page, "tonight")

    hand.tap("Revoke", "7", "Table 3", "East")
    shoot(page, "question")
    hand.tap("Yes, and play is going on", "3")
    shoot(page, "play-on")

    page.goto(url)
    hand.tap("Insufficient bid", "8", "Table 1", "West", "No", "No")
    shoot(page, "options")
    shoot(page, "choice", top="text=After any other bid")
    hand.tap("Accepts it")

    page.goto(url)
    hand.tap("Table 3", "Play is over", "No", "the offender", "2", "9 tricks")
    shoot(page, "damage", top=".words")
    hand.tap("No: the transfer stands")
    shoot(page, "slip", top=".slip")

    hand.tap("Done", "Standings and scores")
    shoot(page, "to-key")
    shoot(page, "standings", top="h2:text-is('Standings')")
    hand.tap("Post the scores", "Close the session")


def replay(page, club):
    record = (CASES / "equity" / "long-suit-cut-off.txt").read_text(encoding="utf-8")
    page.goto(f"{club.url}/deals/{new_deal(club.client(), [record])}/replay")
    shoot(page, "replay")


def main():
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "club.db") as club,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        evening(browser.new_page(viewport=PHONE, locale="en-GB"), club.url)
        replay(browser.new_page(viewport=LAPTOP, locale="en-GB"), club)


if __name__ == "__main__":
    main()
