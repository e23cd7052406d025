from support.calls import Director
from support.match_files import Event


def call_at_table_one(client, event, board):
    director = Director(client)
    director.see(client.post("/sessions/new/files", files={"files": ("a.xml", event.usebio())}))
    session = director.url.partition("?")[0][-36:]
    return director.go(f"/call?occasion=revoke&session={session}").tap(board, "pair_ns:1")


def test_the_round_is_asked_for_a_board_whose_number_is_used_again(client):
    event = Event(entries=4, rounds=3, sets=2)
    director = call_at_table_one(client, event, "4")
    assert director.topic == "round"
    director.tap("3", "defender", "playing")
    for turn, next_topic in (("1", "offender"), ("3", "earlier")):
        assert call_at_table_one(client, event, "4").tap(turn).topic == next_topic


def test_the_other_rooms_score_is_asked_for_if_the_file_has_no_boards(client):
    director = call_at_table_one(client, Event(entries=4, has_boards=False), "7")
    director.tap("defender", "over", "none", "offender", "2", "S", "9")
    assert director.topic == "traveller"
    assert director.see(client.post(director.action, data={"answer": "425"})).status == 422
    director.see(client.post(director.action, data={"answer": "-100"}))
    assert "Other room" in director.text
    assert director.topic != "traveller"
