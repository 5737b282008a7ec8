"""What Load tells of a record."""

from support import FORD
from web.serving import upload


def test_a_mailed_record_shows_its_typed_die_and_is_refused_by_another_game(serve, typed, tmp_path):
    record = tmp_path / "mailed.jsonl"
    typed("move b1 0403;pass;attack r1;b1", "play", FORD, "--seed", 4, "--record", record)
    for face in "12":  # At most one of them is the seed's.
        typed(face, "replay", record, "--resume", "--step", 4, "--own-dice")
    dice = serve(FORD).game("load", **upload(record.read_bytes()))["dice"]
    assert dice["doubts"].startswith("2 rewinds past a roll or a draw and ")
    assert any("at step 5 was typed" in each for each in dice["lines"])

    other = serve(FORD.parent / "spring_tide")
    found = other.objection("game/load", **upload(record.read_bytes()))
    assert found["message"] == "this is a record of another game: `ford`, not `spring_tide`"


def test_a_saved_game_that_cannot_be_read_is_listed_with_the_reason(serve):
    site = serve(FORD)
    (site.folder / "ford-torn.jsonl").write_text("{}")
    described = site.ask("game/saved_game", record="ford-torn.jsonl")
    assert described["trouble"] == "this is not a line of a game record"
