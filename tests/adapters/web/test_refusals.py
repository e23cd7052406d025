"""What a page and the HTTP API add to a refusal."""

import html
import re

import pytest

from renonce.adapters import api

from support.server import new_deal
from support.usebio_session import club_file

RULED = ["board 7", "contract 4S S", "revoke E trick 3 won-by opponents later 1", "result 11"]


def text_of(response):
    return html.unescape(response.text)


@pytest.mark.parametrize(
    ("language", "detail", "text"),
    [
        (
            "en",
            "Did the revoke cost more than the transfer gives back (Law 64C1)?",
            "Answer in the field `equity`, or give an adjusted score in `ns`.",
        ),
        (
            "fr",
            "La renonce a-t-elle coûté plus que le transfert ne rend (Loi\u00a064C1)\u00a0?",
            "Répondez dans le champ `equity`, ou donnez une marque ajustée dans `ns`.",
        ),
    ],
)
def test_an_http_refusal_names_a_field_and_no_flag(client, language, detail, text):
    deal = new_deal(client, RULED)
    refused = client.post(
        f"/api/deals/{deal}/ruling", json={}, headers={"accept-language": language}
    ).json()
    assert refused["detail"].split()[: len(detail.split())] == detail.split()
    assert refused["code"] == "equity-unanswered"
    assert refused["remedy"] == {"text": text, "command": None, "field": "equity", "line": None}


def test_an_http_failure_with_nothing_to_be_done_has_no_remedy(client):
    assert client.get("/api/deals/12345678").json()["remedy"] is None


def test_a_form_quotes_a_line_only_if_somebody_typed_it(client):
    deal = new_deal(client, ["contract 4S S", "play H2 H3 H4 H5", "result 9"])
    tapped = client.post(f"/deals/{deal}/do/claim", data={"seat": "S", "tricks": "5"})
    typed = client.post(f"/deals/{deal}/do/lines", data={"lines": "claim S 5"})
    assert "Play is over." in text_of(tapped)
    assert "claim S 5" not in text_of(tapped)
    assert "Line 1, “claim S 5”: Play is over." in text_of(typed)


@pytest.mark.parametrize("words", ["`fix`", "--late"])
def test_a_page_leaves_a_users_own_words_alone(client, words):
    deal = new_deal(client, RULED)
    refused = client.post(f"/deals/{deal}/do/lines", data={"lines": f"claim {words}"})
    assert f"Line 1, “claim {words}”: “{words}” is not a seat" in text_of(refused)


def test_a_note_is_worded_for_the_door_that_shows_it(client):
    deal = new_deal(client, RULED)
    client.post(f"/api/deals/{deal}/ruling", json={"equity": "not-proven", "reason": "No proof"})
    assert "record the line `finding undetermined`" in client.get(f"/api/deals/{deal}").text
    assert "choose “Finding of fact”" in text_of(client.get(f"/deals/{deal}"))
    dossier = text_of(client.get(f"/api/deals/{deal}/dossier"))
    assert "Law 85B</button></span> applies instead.<" in dossier


def test_a_softened_transfer_is_refused_beside_the_score_and_not_the_clause(client):
    ruling = {"equity": "adjusted", "ns": "11", "reason": "To be kind"}
    page = text_of(client.post(f"/deals/{new_deal(client, RULED)}/do/decide", data=ruling))
    assert 'name="ns"' in re.search(r"<input[^>]*aria-invalid[^>]*>", page)[0]
    assert "name it under “Clause, if it is another”." in re.sub("<.*?>", "", page)


def test_a_form_comes_back_with_the_lines_as_its_refusal_counts_them(client):
    sent = {"lines": "\n\n\ntable 2\n\nzz"}
    page = text_of(client.post(f"/deals/{new_deal(client, RULED)}/do/lines", data=sent))
    assert ">table 2\n\nzz</textarea>" in page
    assert "Line 3, “zz”" in page


def test_a_mistyped_duplicate_is_refused_beside_its_field(client):
    sent = {"reason": "Entered twice", "duplicate_of": "12345678"}
    page = text_of(client.post(f"/deals/{new_deal(client, RULED)}/do/void", data=sent))
    assert re.search(r'<input[^>]*name="duplicate_of"[^>]*aria-invalid', page)
    assert "Entered twice" in page


def test_an_adjusted_score_that_is_left_out_is_asked_for(client):
    sent = {"equity": "adjusted", "reason": "Damage"}
    refused = client.post(f"/api/deals/{new_deal(client, RULED)}/ruling", json=sent).json()
    assert (refused["code"], refused["detail"]) == ("not-a-score", "An adjusted score is needed.")


@pytest.mark.parametrize("query", ["anonymus=true", "what="])
def test_no_parcel_is_sent_for_a_request_that_was_not_understood(client, query):
    new_deal(client, RULED)
    assert client.get(f"/parcels/download?{query}").status_code == 422


def test_the_parcels_page_takes_no_whole_log_and_no_unknown_field(client, tmp_path):
    with api.Log(tmp_path / "other.db", user="Ann") as other:
        other.record("new", *RULED)
        other.backup(tmp_path / "backup.db")
    files = {"file": ("backup.db", (tmp_path / "backup.db").read_bytes())}
    assert "only from the command line" in client.post("/parcels", files=files).text
    assert "does not take dry_run" in client.post("/parcels", data={"dry_run": "true"}).text


def test_a_form_sent_again_with_other_content_is_not_a_retry(client):
    """The Back button brings a form back with the key that it had."""
    form = {"key": "same", "contract": "4S", "declarer": "S"}
    deals = [client.post("/new", data={**form, "laws": laws}) for laws in ("2017", "club", "club")]
    first, second, third = (each.headers["location"] for each in deals)
    assert first != second == third

    client.post("/api/sessions", json={"name": "Tuesday"})
    for content in (club_file(), club_file(tricks=10, score=420)):
        before = len(client.get("/api/sessions/Tuesday/history").json())
        files = {"files": ("club.xml", content)}
        client.post("/sessions/Tuesday/files", data={"key": "same"}, files=files)
        assert len(client.get("/api/sessions/Tuesday/history").json()) > before


def test_only_the_undo_button_takes_a_card_back(client):
    deal = new_deal(client, ["contract 4S S", "play H2 H3"])
    before = client.get(f"/api/deals/{deal}").json()
    assert client.post(f"/deals/{deal}/cards", data={"seat": "E"}).status_code == 422
    assert client.get(f"/api/deals/{deal}").json() == before
