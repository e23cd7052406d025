"""The app's files and storage in a browser, as hosts, phones and other apps treat them."""

import json
import zipfile
from base64 import b64encode

import pytest
from playwright.sync_api import expect
from promises import GOLDEN
from promises.comparing import differences

from renonce.adapters.phone.builder import site

from support.phone import LAST_RELEASE, Phone, hosting, shows

EMPTY_THE_CACHE = "caches.keys().then((all) => Promise.all(all.map((each) => caches.delete(each))))"
NO_ENGINE = "window.Worker = class { postMessage() {} };"
"""Python is slow to start, and the shell shows its first question without it."""
LOG_ID = "c638f86f-2e36-41d4-9955-b6db5df926f1"
"""That of the last release's log, which a restart must not take for a copy."""
INSTALLED = "window.matchMedia = () => ({ matches: true });"


@pytest.fixture
def phone(built, browser, tmp_path):
    with hosting(built[0]) as port:
        made = Phone(browser.browser_type, tmp_path / "profile", port)
    made.online = lambda: hosting(built[0], port)
    yield made
    made.switch_off()


def install(phone, script=NO_ENGINE):
    with phone.online():
        phone.switch_on(script)
        phone.name("Ann")


def reopen(phone, script=NO_ENGINE):
    phone.switch_off()
    phone.switch_on(script)
    phone.pages.locator(".occasions").wait_for()


def test_a_host_may_add_to_the_page_and_an_emptied_cache_is_filled_again(phone, built):
    with (built[1] / "index.html").open("a") as page:
        page.write("<!-- Served by a free host -->")
    install(phone)
    phone.tab.evaluate(EMPTY_THE_CACHE)
    phone.tab.reload()
    shows(phone.tab.locator("body"), "Open it once with a network")
    with phone.online():
        reopen(phone)
    reopen(phone, script="")
    phone.wait_for_the_engine()


def test_an_emptied_cache_is_filled_with_the_version_that_the_host_now_has(phone, built):
    install(phone)
    phone.tab.evaluate(EMPTY_THE_CACHE)
    files = {each.name: each.read_bytes() for each in built[1].iterdir()}
    site.write(built[1], files | {"shell.css": b"/* new */" + files["shell.css"]})
    with phone.online():
        reopen(phone)
    reopen(phone)
    assert phone.tab.evaluate("fetch('shell.css').then((css) => css.text())").startswith("/* new")


def test_files_that_go_while_there_is_no_network_are_missed_and_then_fetched(phone):
    install(phone)
    cache = "caches.keys().then(([name]) => caches.open(name))"
    phone.tab.evaluate(f"{cache}.then((cache) => cache.delete('python.bin'))")
    reopen(phone)
    shows(phone.tab.locator("#caution"), "Not ready to work offline")
    with phone.online():
        phone.tab.evaluate("dispatchEvent(new Event('online'))")
        shows(phone.tab.locator("#caution"), "The browser may erase")


def test_an_altered_file_is_not_blamed_on_the_network(phone, built):
    (built[1] / "python.bin").write_bytes(b"Of another version")
    with phone.online():
        phone.switch_on()
        phone.tab.get_by_role("button", name="Try again").wait_for()
        shows(phone.tab.locator("#state"), "not those of one version")


def test_storage_that_is_not_safe_is_shown_at_every_start(phone):
    def answering(is_safe):
        storage = "navigator.storage"
        return f"{NO_ENGINE} {storage}.persist = {storage}.persisted = async () => {is_safe};"

    install(phone)
    caution = lambda: phone.tab.locator("#caution")  # noqa: E731
    reopen(phone, answering("false"))
    shows(caution(), "Add this page to the home screen")
    reopen(phone, answering("false") + INSTALLED)
    shows(caution(), "Hand over every evening")
    reopen(phone, answering("true"))
    expect(caution()).to_be_hidden()
    reopen(phone, answering("true") + "navigator.standalone = false;")
    shows(caution(), "open it from there once with a network")


def test_safari_does_not_say_that_the_home_screens_app_is_ready(phone):
    with phone.online():
        phone.switch_on(f"{NO_ENGINE} navigator.standalone = false;")
        shows(phone.tab.locator("#install"), "open it from there once with a network")
        expect(phone.tab.locator("#state")).to_have_text("Downloaded for this browser only.")


def test_the_installed_app_takes_the_log_from_a_tab_and_not_from_itself(phone):
    install(phone)
    left = phone.tab
    phone.use(phone.open_tab(NO_ENGINE + INSTALLED))
    phone.pages.locator(".occasions").wait_for()
    shows(left.locator("#state"), "open in another tab")
    shows(phone.open_tab(NO_ENGINE + INSTALLED).locator("#state"), "open in another tab")
    expect(phone.pages.locator(".occasions")).to_be_visible()


STORAGE = """async ([files]) => {
    const done = (asked) => new Promise((give) => (asked.onsuccess = () => give(asked.result)));
    const opening = indexedDB.open(`renonce ${location.pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("blocks");
    const store = (await done(opening)).transaction("blocks", "readwrite").objectStore("blocks");
    for (const [name, content] of files) {
        const bytes = Uint8Array.from(atob(content), (each) => each.charCodeAt());
        for (let n = 0; n * 32768 <= bytes.length; n++) {
            store.put(bytes.slice(n * 32768, (n + 1) * 32768), [name, n]);
        }
    }
    const blocks = await done(store.getAll(IDBKeyRange.lowerBound([])));
    return new Blob(blocks).text();
}"""
"""Adds files to the browser's storage as format 2 laid them out, and gives all that it holds."""


def test_a_phone_of_the_last_release_opens_whole_and_takes_in_older_files(phone):
    install(phone)
    with zipfile.ZipFile(LAST_RELEASE / "storage.zip") as storage:
        files = [(name, b64encode(storage.read(name)).decode()) for name in storage.namelist()]
    assert "Dupont" in phone.tab.evaluate(STORAGE, [files])
    reopen(phone, script="")
    shows(phone.tab.locator("#waiting"), "Not handed over · 3")
    then = json.loads((LAST_RELEASE / "summaries.json").read_bytes())
    assert differences(then, [phone.api(f"deals/{each['id']}") for each in then]) == []
    phone.api("erasures", {"name": "Dupont"})
    assert "Dupont" not in phone.tab.evaluate(STORAGE, [[]])

    for file, agreeing in (
        ("format-2/cases.renonce", "Accept these changes"),  # It holds the phone's own evening.
        ("release-0.1.0/dossier.signed", "Take it in"),
    ):
        with phone.pages.locator("main").element_handle().owner_frame().expect_navigation():
            phone.tab.evaluate("pages.src = 'app/parcels'")
        phone.pages.locator("[type=file]").set_input_files(GOLDEN / file)
        phone.pages.get_by_role("button", name="See what it brings").press("Enter")
        phone.pages.get_by_role("button", name=agreeing).press("Enter")
        shows(phone.pages.locator("h1"), "The parcel is taken in")
    came = json.loads((GOLDEN / "format-2" / "figures.json").read_bytes())["summaries"]
    assert differences(came, {id: phone.api(f"deals/{id}") for id in came}) == []
    # Of all that came, only the session that was joined here and three erasures are to hand over.
    shows(phone.tab.locator("#waiting"), "Not handed over · 7")

    reopen(phone, script="")
    phone.api("deals/new/lines", {"lines": ["board 10"]})
    checkpoint = "fetch('app/api/checkpoints', { method: 'POST' }).then((made) => made.text())"
    assert phone.tab.evaluate(checkpoint).startswith(f"renonce/{LOG_ID}\n")


SECOND_TAP = """new MutationObserver((_, watching) => {
    watching.disconnect();
    arrived.scrollIntoView();
    const { x, y, width, height } = arrived.getBoundingClientRect();
    document.elementFromPoint(x + width / 2, y + height / 2).click();
}).observe(sheet, { attributeFilter: ["open"] })"""
"""It lands on the confirmation as the sheet opens, as happens with a list of a certain length."""


def test_a_double_tap_neither_sends_twice_nor_confirms_a_parcel(phone):
    install(phone, script="")
    phone.wait_for_the_engine()
    phone.api("deals/new/lines", {"lines": ["board 1"]})
    phone.tab.evaluate("window.taps = 0; download.addEventListener('click', () => taps++)")
    phone.tab.get_by_role("button", name="Hand over").click()
    phone.tab.get_by_role("link", name="Download").dblclick()
    shows(phone.tab.locator("#waiting"), "Sent, not confirmed · 1")
    expect(phone.tab.locator("#sheet")).to_be_hidden()
    phone.tab.evaluate(SECOND_TAP)
    phone.tab.get_by_role("button", name="Hand over").click()
    phone.tab.locator("#sheet").wait_for()
    sent = phone.tab.evaluate("fetch('app/outbox').then((listed) => listed.json())")["unconfirmed"]
    assert (phone.tab.evaluate("taps"), len(sent)) == (1, 1)
