"""Changing language halfway."""

import re
from urllib.parse import urljoin

from support.pbn_session import pbn


def test_the_language_can_be_changed_on_the_page_that_answers_any_form(shared):
    director = shared.client("director", "Claire Arbitre")
    director.post("/sessions/new/files", files={"files": ("tuesday.pbn", pbn())})
    session = re.search(r'href="(/sessions/[^"#?]+)', director.get("/sessions").text)[1]
    forms = {
        "/sessions/new/files": {},
        f"{session}/files": {},
        f"{session}/posting": {"minutes": "never"},
        "/log/verify": {},
        "/log/keys": {},
        "/log/forget": {"name": "Ada Ames"},
        "/people/role": {"name": "Claire Arbitre", "office": "nobody"},
        "/parcels": {},
        "/parcels/duplicates": {},
    }
    for action, values in forms.items():
        link = re.search(r'hreflang="fr".*href="(.*?)"', director.post(action, data=values).text)[1]
        french = director.get(urljoin(action, link))
        assert (action, french.status_code) == (action, 200)
        assert '<html lang="fr"' in french.text
        director.get("/?lang=en")
