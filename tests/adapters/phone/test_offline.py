"""A director's evening with no network. One test, since Python starts slowly in a browser."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from renonce.adapters.phone.builder import fetching, site

from support import CASES, pbn_session, ruling_only
from support.phone import PARTS, PATIENCE, Phone, hosting, shows


def test_an_evening_is_ruled_offline_outlives_a_kill_and_is_handed_over(
    built, browser, tmp_path, renonce
):
    host, folder = built
    assert site.gzipped_size(folder) <= 12_000_000
    with hosting(host) as port:
        phone = Phone(browser.browser_type, tmp_path / "profile", port)
        install(phone)
    try:
        phone.switch_on()
        load_the_session(phone)
        follow(phone, "Tonight")
        follow(phone, "Revoke")
        tap(phone, "1")
        finish_the_call(phone, table="1", ruling="4♠ by South +1")
        phone.kill()  # before any change of language, which the browser writes to disk late

        phone.switch_on()
        answer_while_the_engine_starts(phone)
        shows(phone.tab.locator("#waiting"), "Not handed over · 3")
        follow(phone, "Français")
        finish_the_call(phone, table="2", ruling="4♠ par Sud +1")
        go_back_and_reload(phone)
        shows(phone.tab.locator("#waiting"), "Not handed over · 3")
        ruled = [phone.api(f"deals/{each['id']}") for each in phone.api("incidents")]
        assert [each["ruling"]["ns"][0]["tricks"] for each in ruled] == [11, 11]
        hand_over(phone, ruled, tmp_path, renonce)
        take_in_an_appeal(phone, ruled[0]["id"], tmp_path, renonce)
        amend_and_appeal(phone, ruled[1]["id"])
        share(phone, ruled[1]["id"], tmp_path, renonce)
        rules_as_the_command_line_does(phone, renonce)
        workbook = "fetch('app/deals?format=xlsx').then((response) => response.text())"
        assert "xl/workbook.xml" in phone.tab.evaluate(workbook)
        with hosting(host, port):
            fetch_an_update(phone, folder)
        give_way_to_a_second_tab(phone)
        phone.switch_off()

        phone.switch_on()
        refuses_what_it_cannot_store(phone)
        assert phone.tab.evaluate("fetch('news.json').then((news) => news.json())") == "new"
        assert {each["id"] for each in phone.api("deals")} == {each["id"] for each in ruled}
        follow(phone, "Français")
        shows(phone.tab.locator("#bar"), "Rien à transmettre")
        follow(phone, "English")
        rule_on_a_lead_out_of_turn(phone)
        rule_on_an_insufficient_bid_and_enter_its_auction(phone)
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


def install(phone):
    phone.switch_on()
    phone.tab.get_by_text("Ready to work offline.").wait_for()
    phone.name("Ann Arbiter")
    phone.switch_off()


def load_the_session(phone):
    """No multipart body goes through the service worker, where Safari may lose it."""
    follow(phone, "Tonight")
    phone.tab.evaluate(
        """window.bodies = [];
        navigator.serviceWorker.addEventListener("message", ({ data: { asked } }) => {
            if (asked?.method === "POST") bodies.push(asked.headers["content-type"]);
        })"""
    )
    press(phone.pages.get_by_role("link", name="Load tonight's session"))
    cut_short = {"name": "club.bws", "mimeType": "text/plain", "buffer": b"\0\1\0\0Standard Jet DB"}
    phone.pages.locator("[type=file]").set_input_files(cut_short)
    press(phone.pages.get_by_role("button", name="Load", exact=True))
    shows(phone.pages.get_by_role("alert"), "MSysObjects")
    file = {"name": "tuesday.pbn", "mimeType": "text/plain", "buffer": pbn_session.pbn()}
    phone.pages.locator("[type=file]").set_input_files(file)
    phone.pages.get_by_role("button", name="Load", exact=True).press("Enter")
    shows(phone.pages.locator("main"), "Ada Ames")
    assert phone.tab.evaluate("window.bodies") == ["application/x-www-form-urlencoded"] * 2


def tap(phone, answer, name="answer"):
    """By the keyboard, since a second tap on the same spot is taken for a slip of the finger."""
    press(phone.pages.locator(f'button[name={name}][value="{answer}"]').first)


def follow(phone, link):
    press(phone.pages.get_by_role("link", name=link, exact=True).first)


def press(button):
    with button.element_handle().owner_frame().expect_navigation():
        button.press("Enter")


def answer_while_the_engine_starts(phone):
    follow(phone, "Revoke")
    tap(phone, "1")
    shows(phone.pages.locator(".kicker"), "Tuesday pairs")
    shows(phone.pages.locator(".kicker"), "board 1")


def rule_on_a_lead_out_of_turn(phone):
    follow(phone, "Tonight")
    follow(phone, "Opening lead out of turn")
    for answer in ("1", "3", "none"):
        tap(phone, answer)
    shows(phone.pages.locator(".words"), "South, you have five options")
    tap(phone, "spread")
    shows(phone.pages.locator(".words"), "North declares")


def rule_on_an_insufficient_bid_and_enter_its_auction(phone):
    follow(phone, "Tonight")
    follow(phone, "Insufficient bid")
    for answer in ("2", "3", "S", "no", "none"):
        tap(phone, answer)
    shows(phone.pages.locator(".words"), "West, you may choose")
    tap(phone, "accept")
    shows(phone.pages.locator(".words"), "counts as legal")
    press(phone.pages.get_by_text("Something else happened at the table"))
    follow(phone, "Enter the auction")
    for call in ("1S", "1H", "P"):
        tap(phone, call, name="call")
    shows(phone.pages.locator("#turn"), "North is to call.")


def finish_the_call(phone, table, ruling):
    for answer in (table, "defender", "over", "none", "offender", "2", "9"):
        tap(phone, answer)
    tap(phone, "no-damage", name="equity")
    shows(phone.pages.locator(".slip"), ruling)
    phone.pages.locator(".slip").get_by_role("button", name="92B").press("Enter")
    shows(phone.pages.get_by_role("dialog"), "30 minutes")
    phone.tab.keyboard.press("Escape")


def go_back_and_reload(phone):
    """Neither undoes a choice of language, and a reload keeps its page."""
    follow(phone, "English")
    follow(phone, "Français")
    follow(phone, "English")
    with phone.pages.locator("main").element_handle().owner_frame().expect_navigation():
        phone.tab.evaluate("history.back()")
    shows(phone.pages.locator(".slip"), "4♠ by South +1")
    phone.tab.reload()
    shows(phone.pages.locator(".slip"), "4♠ by South +1")


def hand_over(phone, ruled, folder, renonce):
    phone.tab.get_by_role("button", name="Hand over").click()
    shows(phone.tab.locator("#titles"), "Board 1")
    with phone.tab.expect_download() as download:
        phone.tab.get_by_role("link", name="Download").click()
    download.value.save_as(folder / "evening.renonce")
    shows(phone.tab.locator("#waiting"), "Sent, not confirmed · 3")
    confirm(phone)
    key = phone.tab.locator("#key").text_content()
    assert renonce("import", folder / "evening.renonce", "--key", key).code == 0
    assert renonce("verify").code == 0
    assert renonce("history", ruled[0]["id"], "--json").lines[-1]["by"] == "Ann Arbiter"
    assert [renonce("show", each["id"], "--json").json for each in ruled] == ruled


def confirm(phone):
    phone.tab.get_by_role("button", name="Hand over").click()
    phone.tab.get_by_role("button", name="Yes, it has been imported").click()
    shows(phone.tab.locator("#waiting"), "Nothing to hand over")


def take_in_an_appeal(phone, deal, folder, renonce):
    renonce("appeal", "lodge", deal, "--side", "ns", "--grounds", "It cost more")
    decision = ("--outcome", "varied", "--tricks", 12, "--reason", "Fairer")
    assert renonce("appeal", "decide", deal, *decision).code == 0
    assert renonce("export", "--format", "cases", deal, "-o", folder / "back.renonce").code == 0
    phone.tab.get_by_role("button", name="Hand over").click()
    phone.tab.get_by_role("button", name="Take in a parcel").click()
    expect(phone.pages.locator("#take-in button")).to_be_in_viewport(timeout=PATIENCE)
    phone.pages.locator("[type=file]").set_input_files(__file__)
    press(phone.pages.get_by_role("button", name="See what it brings"))
    expect(phone.pages.get_by_role("alert")).to_be_in_viewport(timeout=PATIENCE)
    phone.pages.locator("[type=file]").set_input_files(folder / "back.renonce")
    phone.pages.get_by_role("button", name="See what it brings").press("Enter")
    press(phone.pages.get_by_role("button", name="Accept these changes"))
    phone.pages.locator(f'a[href*="/deals/{deal}"]').first.press("Enter")
    shows(phone.pages.locator(".said"), "Fairer")
    shows(phone.tab.locator("#waiting"), "Nothing to hand over")


def amend_and_appeal(phone, deal):
    def fill_in(action, **values):
        phone.tab.evaluate("(src) => pages.src = src", f"app/deals/{deal}/do/{action}")
        for name, value in values.items():
            field = phone.pages.locator(f"[name={name}]")
            if field.first.get_attribute("type") == "radio":
                field.and_(phone.pages.locator(f"[value={value}]")).press("Space")
            else:
                field.fill(value)
        press(phone.pages.get_by_role("button", name="Record"))

    def standings():
        follow(phone, "Tonight")
        press(phone.pages.get_by_role("link", name="Standings and scores"))
        return phone.pages.locator(".standings").inner_text()

    before = standings()
    thirds = "2/3:13 1/3:3NTN+3"
    fill_in("amend", equity="adjusted", ns=thirds, cause="new-fact", reason="It cost more")
    assert standings() != before
    fill_in("appeal", side="ew", grounds="Too harsh")
    shows(phone.pages.locator(".next"), "An appeal is waiting to be heard.")


def share(phone, deal, folder, renonce):
    """A desktop has no share sheet, so this one keeps what it is given."""
    phone.tab.evaluate(
        """navigator.canShare = () => true;
        navigator.share = async ({ files }) => void (window.shared = files[0]);
        null"""
    )
    phone.tab.get_by_role("button", name="Hand over").click()
    phone.tab.get_by_role("button", name="Share").click()
    shows(phone.tab.locator("#waiting"), "Sent, not confirmed")
    confirm(phone)
    name, kind, content = phone.tab.evaluate(
        "async () => [shared.name, shared.type, [...new Uint8Array(await shared.arrayBuffer())]]"
    )
    assert (name[-12:], kind) == (".renonce.txt", "text/plain")
    (folder / name).write_bytes(bytes(content))
    assert renonce("import", folder / name, "--accept").code == 0
    shown = renonce("show", deal, "--json").json
    assert shown["ruling"]["ns"][0] == {"weight": 200 / 3, "tricks": 13, "score_ns": 510}
    assert shown["appeals"][0]["side"] == "ew"


def rules_as_the_command_line_does(phone, renonce):
    cases = sorted((CASES / "table").glob("*.txt"))
    texts = [each.read_text(encoding="utf-8") for each in cases]
    here = [ruling_only(each) for text in texts for each in phone.api("check", {"text": text})]
    assert here == [ruling_only(each) for each in renonce("check", *cases, "--json").lines]
    assert len(here) >= len(cases) > 20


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


def fetch_an_update(phone, folder):
    files = {each.name: each.read_bytes() for each in folder.iterdir()}
    site.write(
        folder, files | {"news.json": b'"new"', "shell.css": b"/* new */" + files["shell.css"]}
    )
    phone.tab.evaluate("navigator.serviceWorker.ready.then((ready) => void ready.update())")
    shows(phone.tab.locator("#notice"), "A new version is ready")
    assert "new" not in phone.tab.evaluate("fetch('shell.css').then((css) => css.text())")[:9]


def give_way_to_a_second_tab(phone):
    second = phone.open_tab()
    shows(second.locator("#state"), "open in another tab")
    second.close()
    unfit = phone.context.new_page()
    unfit.add_init_script("delete window.WebAssembly")
    unfit.goto(phone.url)
    shows(unfit.locator("#state"), "This browser cannot run the app")
