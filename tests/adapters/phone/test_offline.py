"""A director's evening with no network. One test, since Python starts slowly in a browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from renonce.adapters.phone.builder import fetching, site

from support import CASES, pbn_session, ruling_only
from support.browsers import ESCAPE, SPACE, App, Chromium, Firefox, WebKit, eventually
from support.phone import PARTS, Phone, hosting, shows


@pytest.mark.parametrize("kind", [Chromium, Firefox, WebKit])
def test_an_evening_is_ruled_offline_outlives_a_kill_and_is_handed_over(
    kind, built, tmp_path, renonce
):
    host, folder = built
    with kind(tmp_path) as browser:
        with hosting(host) as port:
            app = App(browser, port)
            install(app)
        load_the_session(app, tmp_path)
        app.follow("a", "Tonight")
        app.follow("main a", "Revoke")
        tap(app, "1")
        finish_the_call(app, table="1", ruling="4♠ by South +1")

        app.switch_on()
        answer_while_the_engine_starts(app)
        app.shows("#waiting", "Not handed over · 3")
        app.follow("a", "Français")
        finish_the_call(app, table="2", ruling="4♠ par Sud +1")
        go_back_and_reload(app)
        app.shows("#waiting", "Not handed over · 3")
        ruled = [app.api(f"deals/{each['id']}") for each in app.api("incidents")]
        assert [each["ruling"]["ns"][0]["tricks"] for each in ruled] == [11, 11]
        hand_over(app, ruled, renonce)
        take_in_an_appeal(app, ruled[0]["id"], tmp_path, renonce)
        amend_and_appeal(app, ruled[1]["id"])
        share(app, ruled[1]["id"], tmp_path, renonce)
        rules_as_the_command_line_does(app, renonce)
        assert "xl/workbook.xml" in fetch(app, "app/deals?format=xlsx")
        assert "Open it once with a network" in fetch(app, "news.json")
        with hosting(host, port):
            fetch_an_update(app, folder)

        app.reopen()
        eventually(lambda: fetch(app, "news.json") == "new")
        app.shows("#waiting", "Nothing to hand over")
        assert {each["id"] for each in app.api("deals")} == {each["id"] for each in ruled}
        app.follow("a", "Français")
        app.shows("#waiting", "Rien à transmettre")
        app.follow("a", "English")
        rule_on_a_lead_out_of_turn(app)
        rule_on_an_insufficient_bid_and_enter_its_auction(app)
        no_script_has_failed(app)


def test_a_full_storage_and_a_second_tab_are_explained(built, browser, tmp_path):
    """Only Chromium can be told that its storage is full."""
    host, folder = built
    assert site.gzipped_size(folder) <= 12_000_000
    with hosting(host) as port:
        phone = Phone(browser.browser_type, tmp_path / "profile", port)
        try:
            phone.switch_on()
            phone.name("Ann Arbiter")
            phone.wait_for_the_engine()
            give_way_to_a_second_tab(phone)
            phone.switch_off()
            phone.switch_on()
            refuses_what_it_cannot_store(phone)
            assert phone.api("deals") == []
            assert phone.errors == []
        finally:
            phone.switch_off()


def test_the_disk_holds_the_files_as_they_stood_at_each_save(built, open_page):
    host, folder = built
    shutil.copytree(folder, host / "bare")
    stdlib = fetching.fetched(PARTS) / "node_modules" / "pyodide" / "python_stdlib.zip"
    shutil.copy(stdlib, host / "bare")
    with hosting(host) as port:
        page = open_page()
        page.goto(f"http://127.0.0.1:{port}/bare/manifest.json")
        program = Path(__file__).with_name("scribbling.py").read_text(encoding="utf-8")
        saves, is_refused = page.evaluate(
            """async (program) => {
                const { Disk } = await import("./disk.js");
                const python = await (await import("./pyodide.mjs")).loadPyodide();
                const disk = await Disk.open("test", python.FS, "/kept");
                const saves = [];
                python.runPython(program);
                const digests = python.globals.get("digests");
                for (let n = 0; n < 60; n++) {
                    python.runPython("scribble()");
                    await disk.save();
                    await Disk.open("test", python.FS, `/${n}`);
                    saves.push(["/kept", `/${n}`].map((each) => digests(each)));
                }
                const stale = await Disk.open("test", python.FS, "/stale");
                for (const each of ["/kept", "/stale"]) python.FS.writeFile(`${each}/last`, each);
                await disk.save();
                return [saves, await stale.save().then(() => false, () => true)];
            }""",
            program,
        )
    assert [reopened for _, reopened in saves] == [held for held, _ in saves]
    assert len({held for held, _ in saves}) == 60
    assert is_refused, "a tab that lost the log wrote over a later save"


def fetch(app, address):
    return app.evaluate("fetch(arguments[0]).then((response) => response.text())", address)


def tap(app, answer, name="answer"):
    app.follow(f'button[name={name}][value="{answer}"]')


def install(app):
    app.switch_on()
    app.shows("#state", "Ready to work offline.")
    app.type("Ann Arbiter", "#name")
    app.press("#naming button")
    if isinstance(app.browser, Chromium):  # Unless it quits, it may take a minute to save the name.
        app.browser.quit()
        app.switch_on()


def load_the_session(app, folder):
    """No multipart body goes through the service worker, where Safari may lose it."""
    app.follow("a", "Tonight")
    app.follow("a", "Load tonight's session")
    app.evaluate(
        """void (window.bodies = [], navigator.serviceWorker.addEventListener("message", (got) => {
            const { asked } = got.data;
            if (asked?.method === "POST") window.bodies.push(asked.headers["content-type"]);
        }))"""
    )
    (folder / "club.bws").write_bytes(b"\0\1\0\0Standard Jet DB")
    app.type(folder / "club.bws", "[type=file]")
    app.follow("button", "Load")
    app.shows("[role=alert]", "MSysObjects")
    (folder / "tuesday.pbn").write_bytes(pbn_session.pbn())
    app.type(folder / "tuesday.pbn", "[type=file]")
    app.follow("button", "Load")
    app.shows("main", "Ada Ames")
    assert app.evaluate("window.bodies") == ["application/x-www-form-urlencoded"] * 2


def answer_while_the_engine_starts(app):
    app.follow("main a", "Revoke")
    tap(app, "1")
    app.shows(".kicker", "Tuesday pairs")
    app.shows(".kicker", "board 1")


def rule_on_a_lead_out_of_turn(app):
    app.follow("a", "Tonight")
    app.follow("main a", "Opening lead out of turn")
    for answer in ("1", "3", "E", "none"):
        tap(app, answer)
    app.shows(".words", "South, you have five options")
    tap(app, "spread")
    app.shows(".words", "North declares")


def rule_on_an_insufficient_bid_and_enter_its_auction(app):
    app.follow("a", "Tonight")
    app.follow("main a", "Insufficient bid")
    for answer in ("2", "3", "S", "no", "none"):
        tap(app, answer)
    app.shows(".words", "West, you may choose")
    tap(app, "accept")
    app.shows(".words", "counts as legal")
    app.follow("a", "Ruling")
    app.press("summary", "Something else happened at the table")
    app.follow("a", "Enter the auction")
    for call in ("1S", "1H", "P"):
        app.press(f'button[name=call][value="{call}"]')
    app.shows("#turn", "North is to call.")


def finish_the_call(app, table, ruling):
    for answer in (table, "defender", "over", "none", "offender", "2", "9"):
        tap(app, answer)
    tap(app, "no-damage", name="equity")
    app.shows(".slip", ruling)
    app.press(".slip button", "92B")
    app.shows(".gloss", "30 minutes")
    app.type(ESCAPE, ".gloss button")


def go_back_and_reload(app):
    """Neither undoes a choice of language, and a reload keeps its page."""
    for language in ("English", "Français", "English"):
        app.follow("a", language)
    for step in ("history.back()", "location.reload()"):
        app.shows(".slip", "4♠ by South +1")
        app.leave(lambda step=step: app.evaluate(step))
    app.shows(".slip", "4♠ by South +1")


def hand_over(app, ruled, renonce):
    app.click("#hand-over")
    app.shows("#titles", "Board 1")
    app.click("#download")
    app.shows("#waiting", "Sent, not confirmed · 3")
    confirm(app)
    key = app.evaluate('document.getElementById("key").textContent')
    assert renonce("import", app.downloaded(), "--key", key).code == 0
    assert renonce("verify").code == 0
    assert renonce("history", ruled[0]["id"], "--json").lines[-1]["by"] == "Ann Arbiter"
    assert [renonce("show", each["id"], "--json").json for each in ruled] == ruled


def confirm(app):
    app.click("#hand-over")
    app.click("button", "Yes, it has been imported")
    app.shows("#waiting", "Nothing to hand over")


def take_in_an_appeal(app, deal, folder, renonce):
    renonce("appeal", "lodge", deal, "--side", "ns", "--grounds", "It cost more")
    decision = ("--outcome", "varied", "--tricks", 12, "--reason", "Fairer")
    assert renonce("appeal", "decide", deal, *decision).code == 0
    assert renonce("export", "--format", "cases", deal, "-o", folder / "back.renonce").code == 0
    app.click("#hand-over")
    app.leave(lambda: app.click("button", "Take in a parcel"))
    comes_into_view(app, "#take-in button")
    app.type(__file__, "[type=file]")
    app.follow("button", "See what it brings")
    comes_into_view(app, "[role=alert]")
    app.type(folder / "back.renonce", "[type=file]")
    app.follow("button", "See what it brings")
    app.follow("button", "Accept these changes")
    app.follow(f'a[href*="/deals/{deal}"]')
    app.press("summary", "Rulings and appeals")
    app.shows(".said", "Fairer")
    app.shows("#waiting", "Nothing to hand over")


def comes_into_view(app, selector):
    seen = """[document.querySelector(arguments[0]).getBoundingClientRect()]
        .every(({ top, bottom }) => bottom > 0 && top < innerHeight)"""
    eventually(lambda: app.evaluate(seen, selector, frame=0))


def amend_and_appeal(app, deal):
    def fill_in(action, choices, **texts):
        going = 'document.getElementById("pages").src = arguments[0]'
        app.leave(lambda: app.evaluate(going, f"app/deals/{deal}/do/{action}"))
        for choice in choices:
            app.type(SPACE, f"[type=radio][value={choice}]")
        for name, text in texts.items():
            app.type(text, f"[name={name}]")
        app.follow("button", "Record")

    def standings():
        app.follow("a", "Tonight")
        app.follow("a", "Standings and scores")
        app.shows(".standings")
        return app.evaluate('document.querySelector(".standings").innerText', frame=0)

    before = standings()
    fill_in("amend", ["adjusted", "new-fact"], ns="2/3:13 1/3:3NTN+3", reason="It cost more")
    assert standings() != before
    fill_in("appeal", ["ew"], grounds="Too harsh")
    app.shows(".next", "An appeal is waiting to be heard.")


def share(app, deal, folder, renonce):
    """A desktop has no share sheet, so this one keeps what it is given."""
    app.evaluate(
        """void Object.assign(navigator, {
            canShare: () => true,
            share: async ({ files }) => void (window.shared = files[0]),
        })"""
    )
    app.click("#hand-over")
    app.click("#share")
    app.shows("#waiting", "Sent, not confirmed")
    confirm(app)
    name, content = app.evaluate(
        "shared.arrayBuffer().then((bytes) => [shared.name, [...new Uint8Array(bytes)]])"
    )
    if isinstance(app.browser, Chromium):
        assert (name[-12:], app.evaluate("shared.type")) == (".renonce.txt", "text/plain")
    (folder / name).write_bytes(bytes(content))
    assert renonce("import", folder / name, "--accept").code == 0
    shown = renonce("show", deal, "--json").json
    assert shown["ruling"]["ns"][0] == {"weight": 200 / 3, "tricks": 13, "score_ns": 510}
    assert shown["appeals"][0]["side"] == "ew"


def rules_as_the_command_line_does(app, renonce):
    cases = sorted((CASES / "table").glob("*.txt"))
    texts = [each.read_text(encoding="utf-8") for each in cases]
    here = [ruling_only(each) for text in texts for each in app.api("check", {"text": text})]
    assert here == [ruling_only(each) for each in renonce("check", *cases, "--json").lines]
    assert len(here) >= len(cases) > 20


def fetch_an_update(app, folder):
    files = {each.name: each.read_bytes() for each in folder.iterdir()}
    site.write(
        folder, files | {"news.json": b"new", "shell.css": b"/* new */" + files["shell.css"]}
    )
    app.evaluate("navigator.serviceWorker.ready.then((ready) => void ready.update())")
    app.shows("#notice", "A new version is ready")
    assert not fetch(app, "shell.css").startswith("/* new */")


def no_script_has_failed(app):
    """One is made to fail, which shows that the browser's console is being heard."""
    app.evaluate('void import("./files.js").then(({ offer }) => setTimeout(offer, 0, null))')
    (error,) = eventually(app.browser.script_errors)
    assert "files.js" in error


def refuses_what_it_cannot_store(phone):
    """Before the engine's first write, after which the browser remembers its free space a while."""
    devtools = phone.context.new_cdp_session(phone.tab)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.origin, "quotaSize": 1})
    phone.wait_for_the_engine()
    record = """fetch("app/api/deals/new/lines", {
            method: "POST", headers: { "content-type": "application/json" },
            body: JSON.stringify({ lines: ["board 9"] }),
        }).then((response) => response.status)"""
    assert phone.tab.evaluate(record) == 507
    shows(phone.tab.locator("#notice"), "storage is full, so that was not recorded")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": phone.origin})
    shows(phone.tab.locator("#notice"), "There is room again")
    phone.tab.evaluate("fetch('app/outbox/arrived?cursor=0', { method: 'POST' }).then(() => {})")
    expect(phone.tab.locator("#notice")).to_be_hidden()


def give_way_to_a_second_tab(phone):
    second = phone.open_tab()
    shows(second.locator("#state"), "open in another tab")
    second.close()
    unfit = phone.context.new_page()
    unfit.add_init_script("delete window.WebAssembly")
    unfit.goto(phone.url)
    shows(unfit.locator("#state"), "This browser cannot run the app")
