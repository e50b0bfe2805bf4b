import pytest

import game
from game.match.replay import formats
from tests.rig import Rig


def sent(keys, initials="", seed=5, storage=None):
    """The message that challenges a friend, and the result in it."""
    rig = Rig(storage, mode="tetraglow", seed=seed)
    rig.tap(keys)
    rig.top_out()
    result = rig.state["menu"]["headline"]
    rig.choose("Challenge a friend")
    for letter in initials:
        rig.down(f"Key{letter}", label=letter.lower())
        rig.up(f"Key{letter}")
        rig.frame()
    rig.choose("Send the link")
    return rig.host.exchange.copied, result


def opened(text, rig=None):
    rig = rig or Rig()
    rig.paste(text)
    rig.run(500)
    return rig


WIDE = "ArrowLeft ArrowLeft ArrowLeft Space ArrowRight ArrowRight ArrowRight Space"


def test_a_challenge_opens_on_its_claim_is_raced_and_is_answered():
    text, result = sent("", "AB")
    assert text.startswith(f"Beat my {result} at TetraGlow: http://127.0.0.1/game/#beat=")
    rig = Rig(fragment=text[text.index("#") :])
    rig.run(500)
    assert (rig.state["menu"]["headline"], rig.labels) == (f"Beat AB's {result}", ["Play", "Watch"])
    rig.choose("Play")
    assert rig.player["next"] == Rig(mode="tetraglow", seed=5).player["next"]
    rig.run(2000)
    assert dict(rig.state["hud"]["rows"])["Behind"] == result
    rig.tap(WIDE)
    rig = rig.reload()
    rig.choose("Resume")
    assert "Behind" in dict(rig.state["hud"]["rows"])
    rig.top_out()
    assert rig.state["menu"]["note"] == f"You beat AB's {result} • New best! • Bronze at 2 000"
    own = rig.state["menu"]["headline"]
    assert dict(rig.state["hud"]["rows"])["Ahead"] == str(int(own) - int(result))
    progress = Rig(rig.storage).saves.progress
    assert (progress.uncounted(), progress.of("tetraglow")["games"]) == ([], 1)
    rig.choose("Answer", "Send the link")
    assert opened(rig.host.exchange.copied).state["menu"]["headline"] == f"Beat my {own}"


def test_links_for_one_game_make_a_table_that_is_kept_and_has_each_once():
    (low, least), (high, most) = sent("", "AB"), sent(WIDE, "CD")
    rig = opened(f"{low}\n{high}")
    opened(low, rig)
    opened(sent("", "EF", seed=6)[0], rig)
    rig = Rig(rig.storage)
    rig.choose("Records", "Challenges")
    rig.tap("ArrowDown Enter")
    rig.run(500)
    rows = [(item["label"], item["value"]) for item in rig.state["menu"]["items"][2:-1]]
    assert rows == [("1. CD", most), ("2. AB", least)]
    rig.choose("Delete theirs")
    rig.tap("Escape")
    assert rig.labels[0] == "Play"
    rig.choose("Delete theirs", "Keep them")
    assert len(rig.saves.challenges.games()) == 2
    rig.choose("Delete theirs", "Delete them")
    assert len(rig.saves.challenges.games()) == 1


def test_a_claim_that_its_buttons_do_not_bear_out_is_refused():
    replay = formats.read(sent("")[0])
    rig = opened(replay._replace(checksum=replay.checksum ^ 1).to_link("", "beat"))
    assert "do not lead to its checksum" in rig.state["message"]
    assert (rig.state["screen"], rig.storage) == ("menu", {})


def test_only_a_game_of_one_player_is_a_challenge():
    match = game.new_match("versus")
    match.step(0, 0)
    rig = opened(formats.read(match.replay()).to_link("", "beat"))
    assert "only a game of one player" in rig.state["message"]


@pytest.mark.parametrize(("pace", "word"), [(60, "Behind"), (15, "Ahead")])
def test_your_own_best_race_is_run_against_its_times(pace, word):
    rig = Rig(mode="sprint", lines=20)
    rig.play_out(30)
    rig.choose("Main menu", "Records", "Sprint · 20 lines", "Race your best")
    rig.run(500)
    rig.choose("Play")
    rig.play_out(pace)
    assert word in dict(rig.state["hud"]["rows"])
    assert rig.state["menu"]["note"].startswith(
        f"{'You beat' if pace < 30 else 'Short of'} your own"
    )
    assert rig.saves.challenges.values == {}


def test_opening_a_challenge_keeps_the_game_in_play():
    rig = Rig(mode="classic")
    rig.tap("Space")
    opened(sent("")[0], rig).choose("Play")
    assert "Continue Classic" in Rig(rig.storage).labels


def test_a_game_in_which_nothing_was_pressed_is_no_challenge():
    rig = Rig(mode="classic", level=10)
    while not rig.game.outcome:
        rig.frame(90)
    assert ("Results" in rig.labels, "Challenge a friend" in rig.labels) == (True, False)
