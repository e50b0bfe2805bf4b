import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import game
from game.coach import puzzles, turns
from game.coach.wording.counts import spelt
from game.match.match import Match
from game.match.replay import formats
from tests.coach.games import by_bot, by_picture
from tests.rig import Rig
from web.cli import main

CASES = {
    "covers two holes": (
        "OSZSZI",
        """
        ...**.....
        ...**.....
        ####......
        ####......
        """,
    ),
    "blocks the T-spin slot": (
        "OTLJSZ",
        """
        ...**.....
        ...**.....
        ####......
        ###...####
        ####.#####
        """,
    ),
    "blocks the well": (
        "JOISZL",
        """
        .......*..
        .......***
        #########.
        #########.
        #########.
        #########.
        """,
    ),
    "misses a perfect clear": (
        "OSZSZJ",
        """
        **........
        **........
        ########..
        ########..
        """,
    ),
}


@pytest.mark.parametrize("reason", CASES)
def test_a_bad_move_gets_the_reason_that_the_picture_shows(reason):
    queue, picture = CASES[reason]
    [found] = game.review(by_picture(picture, queue)).moves
    assert (found.verdict in ("mistake", "blunder"), found.reason) == (True, reason)
    assert found.better in found.position.moves()


def test_a_plain_good_move_has_no_better_one():
    review = game.review(by_picture("###****###", "IOLJSZ"))
    [found] = review.moves
    assert (found.verdict, found.reason, found.better, review.accuracy) == ("good", "", None, 100)


def test_a_well_kept_for_a_quad_is_no_mistake_where_the_aim_is_survival():
    picture = "........*. ######***. " + "#########. " * 2
    [found] = game.review(by_picture(picture, "LOIJSZ", "tetraglow")).moves
    assert found.verdict == "good"


def test_it_does_not_see_past_the_previews():
    queue, picture = CASES["covers two holes"]
    one, other = (game.review(by_picture(picture, queue + rest)).moves for rest in ("IIII", "SZSZ"))
    assert one == other


@settings(max_examples=5, phases=[Phase.generate])
@given(st.integers(0, 2**32), st.sampled_from(["practice", "classic", "sprint", "dig", "marathon"]))
def test_every_piece_is_judged_and_every_reason_is_borne_out(seed, mode):
    text = by_bot(mode, seed, 24, "beginner")[0]
    review = game.review(text)
    assert len(review.moves) == Match.from_replay(formats.read(text)).game.players[0].pieces > 10
    assert 0 < review.accuracy < 100
    for found in review.moves:
        assert (found.verdict == "good") == (found.better is None)
        if found.better:
            own, other = map(found.position.after, (found.move, found.better))
            assert found.reason
            assert own.field != other.field or found.move.spin != found.better.spin
            if found.reason.startswith("covers"):
                made = own.holes - found.position.holes
                words = "covers one hole" if made == 1 else f"covers {spelt(made)} holes"
                assert found.reason == words
                assert other.holes < own.holes


def test_planted_drops_are_flagged_and_the_rest_are_not():
    text, planted = by_bot("sprint", 2, 40, plant_every=10)
    flagged = [n for n, found in enumerate(game.review(text).moves) if found.verdict != "good"]
    assert (flagged, len(planted)) == (planted, 4)


def test_each_seat_of_versus_is_its_own_and_doubles_is_refused():
    match = game.new_match("versus", seed=3)
    bot = game.Bot(match.game, 1, 20)
    while match.game.status == "playing":
        match.step(game.Button.HARD * (match.game.tick % 30 == 0), bot.buttons())
    dropper, player = (game.review(match.replay(), seat) for seat in (0, 1))
    assert [len(each.moves) for each in (dropper, player)] == [p.pieces for p in match.game.players]
    assert dropper.accuracy < 50 < 85 < player.accuracy
    with pytest.raises(ValueError, match="seat must be from 0 to 1"):
        game.review(match.replay(), 2)
    with pytest.raises(ValueError, match="two players on one field"):
        game.review(game.new_match("doubles").replay())


def test_a_huge_game_stops_at_the_limit_and_says_so(monkeypatch):
    monkeypatch.setattr(turns, "MOST_PIECES", 5)
    text = by_bot("sprint", 1, 8)[0]
    assert (len(game.review(text).moves), game.review(text).complete) == (5, False)
    rig = Rig()
    rig.paste(text)
    rig.tap("KeyC")
    while rig.state["hud"]["rows"][0][0] != "Accuracy":
        rig.frame()
    assert "A review stops at" in rig.state["message"]


def test_the_command_prints_each_mistake_with_both_pictures(tmp_path, capsys):
    file = tmp_path / "game.json"
    queue, picture = CASES["misses a perfect clear"]
    text = json.dumps(json.loads(by_picture(picture, queue)), indent=1)
    file.write_text(text, "utf-16", newline="\r\n")
    assert main(["review", str(file)]) == 0
    assert capsys.readouterr().out.splitlines()[2:] == [
        "Piece 1, at 0:00: blunder. The O misses a perfect clear."
        " Better: the O in columns 9 to 10, row 1.",
        "At once, the plan makes a perfect clear and attacks with 10 rows,"
        " against none for your move.",
        "  played      better",
        "  OO........  ..........",
        "  OO........  ..........",
        "  ########..  ########OO",
        "  ########..  ########OO",
        "",
        "The costliest habit in this game is missing perfect clears.",
    ]
    file.write_text(text[:-9])
    assert main(["review", str(file)]) == 1
    assert "cut short" in capsys.readouterr().err


TO_TRY = {"mode": "versus", "seed": 0, "options": {}, "handling": []}
TO_TRY["position"] = {"queue": "O", "still": True}
FLAT_O = ["O", [[0, 0], [0, 1], [1, 0], [1, 1]], False, "", 0, 0]


def test_a_position_to_try_may_leave_its_aim_to_the_mode():
    _, aim, better = puzzles.read_position_to_try(json.dumps(TO_TRY | {"better": FLAT_O}))
    assert (aim, better.cells) == ("attack", ((0, 0), (0, 1), (1, 0), (1, 1)))


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "doubles", "position": {"still": False}},
        {"better": [*FLAT_O[:2], "yes", *FLAT_O[3:]]},
        {"better": [*FLAT_O[:3], [], *FLAT_O[4:]]},
        {"better": [*FLAT_O[:4], "two", 0]},
    ],
)
def test_a_damaged_position_to_try_is_refused(change):
    with pytest.raises(ValueError, match="its position is damaged"):
        puzzles.read_position_to_try(json.dumps(TO_TRY | {"aim": "attack"} | change))
