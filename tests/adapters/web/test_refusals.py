"""What a page and the HTTP API add to a refusal."""

import html
import re

import pytest

RULED = ["board 7", "contract 4S S", "revoke E trick 3 won-by opponents later 1", "result 11"]


@pytest.fixture
def client(alone):
    return alone.client()


def opened(client, lines):
    return client.post("/api/deals/new/lines", json={"lines": lines}).json()["id"]


def text_of(response):
    return html.unescape(response.text)


@pytest.mark.parametrize(
    ("language", "detail", "text"),
    [
        (
            "en",
            "Did the revoke cost more than the transfer gives back (Law 64C)?",
            "Answer in the field `equity`, or give an adjusted score in `ns`.",
        ),
        (
            "fr",
            "La renonce a-t-elle coûté plus que le transfert ne rend (Loi\u00a064C)\u00a0?",
            "Répondez dans le champ `equity`, ou donnez une marque ajustée dans `ns`.",
        ),
    ],
)
def test_an_http_refusal_names_a_field_and_no_flag(client, language, detail, text):
    deal = opened(client, RULED)
    refused = client.post(
        f"/api/deals/{deal}/ruling", json={}, headers={"accept-language": language}
    ).json()
    assert refused["detail"].split() == detail.split()
    assert refused["code"] == "equity-unanswered"
    assert refused["remedy"] == {"text": text, "command": None, "field": "equity", "line": None}


def test_an_http_failure_with_nothing_to_be_done_has_no_remedy(client):
    assert client.get("/api/deals/12345678").json()["remedy"] is None


def test_a_form_quotes_a_line_only_if_somebody_typed_it(client):
    deal = opened(client, ["contract 4S S", "play H2 H3 H4 H5", "result 9"])
    tapped = client.post(f"/deals/{deal}/do/claim", data={"seat": "S", "tricks": "5"})
    typed = client.post(f"/deals/{deal}/do/lines", data={"lines": "claim S 5"})
    assert "Play is over." in text_of(tapped)
    assert "claim S 5" not in text_of(tapped)
    assert "Line 1, “claim S 5”: Play is over." in text_of(typed)


@pytest.mark.parametrize("words", ["`fix`", "--late"])
def test_a_page_leaves_a_users_own_words_alone(client, words):
    deal = opened(client, RULED)
    refused = client.post(f"/deals/{deal}/do/lines", data={"lines": f"claim {words}"})
    assert f"Line 1, “claim {words}”: “{words}” is not a seat" in text_of(refused)


def test_a_note_is_worded_for_the_door_that_shows_it(client):
    deal = opened(client, RULED)
    client.post(f"/api/deals/{deal}/ruling", json={"equity": "not-proven", "reason": "No proof"})
    assert "record the line `finding undetermined`" in client.get(f"/api/deals/{deal}").text
    assert "choose “Finding of fact”" in text_of(client.get(f"/deals/{deal}"))
    dossier = text_of(client.get(f"/api/deals/{deal}/dossier"))
    assert "Law 85B applies instead.<" in dossier


def test_a_softened_transfer_is_refused_beside_the_score_and_not_the_clause(client):
    ruling = {"equity": "adjusted", "ns": "11", "reason": "To be kind"}
    page = text_of(client.post(f"/deals/{opened(client, RULED)}/do/decide", data=ruling))
    assert 'name="ns"' in re.search(r"<input[^>]*aria-invalid[^>]*>", page)[0]
    assert "name it under “Clause, if not 64C”." in page
