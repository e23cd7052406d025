"""Every page, found from the routes, as axe-core sees it."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from support import FOUR_SPADES, routes
from support.effort import EFFORT
from support.usebio_session import REVOKE, club_file

FAULTS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] }))
    .violations.filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].target}`)"""
CONTRAST = {"runOnly": ["color-contrast", "link-in-text-block"]}
LOOKS = [(360, "light", {}), (360, "dark", CONTRAST), (1200, "dark", {}), (1200, "light", CONTRAST)]
"""A change of theme alone can spoil only what depends on colour."""
FORMS = ("correct", "amend", "score", "statement")
"""The others are made of the same fields, and are looked at in a long run."""


CLAIM = "irregularity disputed-claim seat S none"
CALLS = (
    ("irregularity opening-lead seat E none",),
    ("irregularity opening-lead seat E none", "refuse"),
    ("irregularity other-law",),
    (CLAIM,),
    (
        CLAIM,
        "found statement All good",
        "found objection No",
        "found claimed 10 left 3 won 7 due N",
    ),
)
"""Each stops at another kind of question: a choice, a card, a clause, words, and a judgement."""


def pages_of_calls(director):
    for lines in CALLS:
        told = director.post("/api/deals/new/lines", json={"lines": [*FOUR_SPADES, *lines]})
        yield (path := f"/deals/{told.raise_for_status().json()['id']}")
    yield from (f"{path}/{each}" for each in ("answers/i1.position", "slip", "replay"))


def pages(application, **values):
    for method, route in routes.of(application):
        if method == "GET" and not route.path.startswith(("/api/", "/openapi")):
            for path in routes.paths(route, **values):
                if EFFORT == "long" or "/do/" not in path or path.endswith(FORMS):
                    yield path


@pytest.mark.ci_only
def test_no_page_has_a_serious_fault_or_overflows_at_any_width_or_theme(
    shared, appealed, open_page
):
    director = shared.client("director")
    loaded = director.post("/api/sessions/new/files", files={"file": ("club.xml", club_file())})
    session = loaded.json()["id"]
    director.post("/api/deals/new/lines", json={"lines": REVOKE, "session": session})
    page, faults, seen = open_page(), set(), []
    page.context.add_cookies(
        [
            {"name": name, "value": value, "url": shared.url}
            for name, value in director.cookies.items()
        ]
    )
    routed = pages(shared.application, deal=appealed, session=session)
    for path in ["/nowhere", *pages_of_calls(director), *routed]:
        if "attachment" in director.get(path).headers.get("content-disposition", ""):
            continue
        response = page.goto(shared.url + path)
        if "html" not in response.headers["content-type"]:
            continue
        assert response.status < 500, path
        page.evaluate(AXE_SCRIPT)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        for width, theme, options in LOOKS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            found = page.evaluate(FAULTS, options)
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                found.append("wider than the screen")
            faults |= {f"{path} at {width}, {theme}: {each}" for each in found}
        seen.append(path)
    assert {"/", "/reports", f"/deals/{appealed}/replay"} < set(seen)
    assert not faults, "\n".join(sorted(faults))
