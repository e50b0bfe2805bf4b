"""Practice: painting, setting up, hints, perfect clears, links and fumens."""

import json
import subprocess
import sys
from math import inf
from pathlib import Path

import pytest

import game
from game.host import signals
from game.match.match import Match
from game.match.replay import formats
from game.match.request import Request
from game.match.setup import position_of
from game.screens import routes
from game.screens.workshop import history
from tests.app.test_links import PASSED_ON
from tests.rig import Memory, Rig

FIXTURES = Path(__file__).parents[1] / "fixtures"
PHONE, DESK = (390, 844), (1000, 560)
QUIZ = "v115@vhAAgWaAFLDmClcJSAVDEHBEooRBJoAVBv/rtC0XBA?A"
KEY_CODES = {"Left": "ArrowLeft", "Right": "ArrowRight", "Down": "ArrowDown", "Space": "Space"}
KEY_CODES |= {"←": "ArrowLeft", "→": "ArrowRight", "↓": "ArrowDown"}


def practice(size=DESK, **query):
    return Rig(size=size, **{"mode": "practice", "view": "flat", "seed": 1, **query})


def push(rig, *names, device="mouse"):
    for name in names:
        rig.click(rig.state["boxes"][name], device)


def drag(rig, *cells, device="mouse", lift=True):
    spots = [rig.driver.stage.cell_rect(*cell).center for cell in cells]
    phases = ["press", *["move"] * (len(cells) - 1)]
    for phase, spot in [*zip(phases, spots, strict=True), *[("release", spots[-1])] * lift]:
        rig.point(phase, *spot, device)
        rig.frame()


def pieces(rig):
    return rig.player["piece"]["kind"] + rig.player["next"]


def standing(rig):
    return rig.state["field"], pieces(rig)[:7], rig.player["hold"], dict(rig.driver.request.options)


def reloaded(rig):
    rig = rig.reload()
    rig.run(600)
    rig.tap("KeyP")
    return rig


def think(rig):
    for _ in range(3000):
        if rig.driver.guide.nodes is None:
            return rig.state["caption"]
        rig.frame()
    raise AssertionError("the search does not end")


def press_what_is_shown(rig):
    for chip in rig.state["caption"]["keys"]:
        key, count = chip.split()[0], int(chip.partition("×")[2] or 1)
        code = KEY_CODES.get(key, f"Key{key}")
        for _ in range(count):
            rig.down(code)
            rig.run(900 if "all the way" in chip or "until" in chip else 17)
            rig.up(code)
            rig.run(67)


@pytest.mark.parametrize("view", ["flat", "neon"])
@pytest.mark.parametrize(("size", "device"), [(DESK, "mouse"), (PHONE, "touch")])
def test_a_drag_paints_every_cell_on_its_way_and_erases_from_its_own_colour(view, size, device):
    rig = practice(size, view=view, hold="T")
    before = standing(rig)
    push(rig, "paint", device=device)
    drag(rig, (0, 0), (8, 0), device=device)
    push(rig, "brush L", device=device)
    drag(rig, (0, 2), (0, 0), device=device)
    assert rig.state["field"] == ["L.........", "L.........", "L########."]
    drag(rig, (0, 1), (0, 0), (2, 0), device=device)
    assert rig.state["field"] == ["L.........", "..........", "...######."]
    push(rig, "clear", device=device)
    assert standing(rig) == before
    push(rig, "undo", "undo", "done", device=device)
    assert standing(rig) == (["L.........", "L.........", "L########."], *before[1:])


def test_the_keys_paint_with_a_cursor_and_do_not_move_the_piece():
    rig = practice()
    piece = rig.player["piece"]
    rig.tap("KeyP")
    rig.choose("Paint")
    rig.tap("ArrowRight Digit2")
    rig.down("Space")
    rig.tap("ArrowRight ArrowRight")
    rig.up("Space")
    rig.tap("ArrowUp Enter")
    assert "Column 4, row 2 is I" in rig.host.told["note"]
    rig.tap("Delete Backspace Escape")
    assert (rig.state["field"], rig.player["piece"]) == (["...I......", ".III......"], piece)
    assert not rig.state["paused"]


def test_a_gamepad_and_a_screen_reader_paint_too():
    rig = practice()
    rig.plug()
    push(rig, "paint")
    rig.pad_tap(15, 5, 5, 0)
    for label in ("Cursor right", "Brush: Z", "Paint this cell"):
        rig.tell(signals.Picked(rig.host.told["items"].index(label)))
    rig.pad_tap(3, 6, 1, 2)
    assert (rig.state["field"][-1][:3], rig.player["pieces"]) == (".OZ", 1)


def test_a_painted_full_row_stays_for_the_painter_and_goes_unpaid_in_play():
    rig = practice(queue="O")
    push(rig, "paint")
    drag(rig, (0, 0), (9, 0), (9, 1))
    rig = reloaded(rig)
    assert rig.state["field"] == [".........#"]
    push(rig, "paint")
    assert rig.state["field"] == [".........#", "##########"]
    rig.tap("Escape Space")
    assert (rig.player["lines"], rig.player["pieces"]) == (0, 1)


def test_a_stroke_is_kept_when_the_window_is_left_and_gravity_waits_for_the_painter():
    rig = practice(gravity=1)
    push(rig, "paint")
    drag(rig, (0, 0), (2, 0), lift=False)
    rig.run(3000)
    assert rig.state["tick"] < 5
    assert reloaded(rig).state["field"] == ["###......."]


def edited():
    """A game with every kind of edit between its moves, and how it stood after each step."""
    rig = practice()
    seen = [standing(rig)]

    def note():
        seen.append(standing(rig))

    rig.tap("KeyC Space")
    note()
    rig.tap("KeyP")
    rig.choose("Set up", "Choose queue", "J", "L", "Play this queue")
    note()
    rig.paste(game.to_fumen([["####..####"]]))
    note()
    rig.tap("Space")
    note()
    rig.tap("KeyP")
    rig.choose("Set up")
    for row in ("Gravity", "Rising garbage", "Hold"):
        rig.choose(row)
        note()
    rig.tap("Escape Escape")
    return rig, seen


def test_every_edit_keeps_the_queue_and_hold():
    _, (_, played, queued, pasted, dropped, falling, rising, holding) = edited()
    assert (queued[0], queued[1][:2], queued[2]) == (played[0], "JL", played[2])
    assert pasted == (["####..####"], *queued[1:])
    assert falling == (*dropped[:3], {"gravity": True})
    assert rising == (*dropped[:3], {"gravity": True, "garbage": 10})
    assert holding[:2] == dropped[:2]
    assert holding[2] != dropped[2]


@pytest.mark.parametrize("reloads", [False, True])
def test_every_edit_and_move_is_undone_and_redone_in_order(reloads):
    rig, seen = edited()
    for key, order in (("KeyU", seen[-2::-1]), ("KeyY", seen[1:])):
        for expected in order:
            rig = reloaded(rig) if reloads else rig
            rig.tap(key)
            assert standing(rig) == expected
    assert len(rig.saves.unfinished.names()) == 1


def test_a_move_ends_the_redo_and_the_oldest_edits_go_at_the_limit(monkeypatch):
    monkeypatch.setattr(history, "MOST_EDITS", 2)
    rig = practice(queue="O")
    push(rig, "paint")
    for x in range(4):
        drag(rig, (x, 0))
    rig.tap("Escape KeyU KeyU KeyU Space KeyY")
    assert rig.state["field"][-1] == "##..OO...."


def test_with_gravity_off_nothing_locks_by_itself_after_an_undo():
    rig = practice(queue="O" * 12)
    rig.top_out()
    rig.run(600)
    rig.tap("KeyU")
    placed = rig.player["pieces"]
    rig.run(3000)
    rig.tap("KeyX")
    rig.run(3000)
    assert (rig.state["status"], rig.player["pieces"]) == ("playing", placed)


def test_a_set_up_outlives_a_top_out_a_restart_and_the_main_menu():
    rig = practice(queue="O" * 12)
    rig.paste(game.to_fumen([["#........."]]))
    rig.top_out()
    rig = rig.reload()
    rig.choose("Play again")
    rig.tap("KeyP")
    rig.choose("Main menu")
    assert len(rig.saves.unfinished.names()) == 1
    rig.choose("Continue Practice", "Resume")
    assert rig.state["field"] == ["#........."]
    rig.tap("KeyU")
    assert rig.state["field"] == []


def test_a_position_from_another_game_opens_whole_and_outlives_a_reload():
    given = {"field": ["##.#######"], "queue": "TIOSZJLT", "hold": "L", "combo": 2, "incoming": 3}
    position = position_of(game.new_game("versus", back_to_back=True, **given), 1)
    rig = Rig()
    rig.app.ui.replace(routes.Play(Request("practice", position=position)))
    rig.frame()
    rig = reloaded(rig)
    assert position_of(rig.game) == position == given | {"back_to_back": True}
    rig.tell(signals.WentBack(2))
    assert rig.saves.unfinished.names() == []


@pytest.mark.parametrize("view", ["flat", "neon"])
def test_idle_practice_asks_for_no_frames_and_a_key_shows_in_the_next(view):
    rig = practice(view=view, queue="OO")
    rig.tap("Space")
    for _ in range(60):
        if rig.sleeps_until_ms < inf:
            rig.run(500)
    frames = rig.frames_run
    rig.run(10_000)
    assert (rig.frames_run, rig.sleeps_until_ms) == (frames, inf)
    rig.down("ArrowLeft")
    rig.frame()
    assert rig.game.players[0].piece.cells()[0][0] == 3
    assert Match.from_replay(rig.driver.match.replay()).game.tick == rig.game.tick > 120


def test_a_queue_is_typed_on_a_russian_layout():
    rig = practice()
    rig.tap("KeyP")
    rig.choose("Set up", "Choose queue")
    for kind, letter in zip("IOTSZJL", "шщеыяод", strict=True):
        rig.down(f"Key{kind}", label=letter)
        rig.up(f"Key{kind}")
    rig.tap("Enter")
    assert pieces(rig)[:7] == "IOTSZJL"


def test_undo_and_hint_are_one_tap_on_a_phone():
    rig = practice(PHONE)
    rig.tap("Space")
    push(rig, "undo", "suggest", device="touch")
    assert (rig.player["pieces"], think(rig)["keys"][-1]) == (0, "Flick down")
    assert rig.game.players[0].piece.state == 0


def test_a_hints_keys_put_the_piece_in_its_place():
    rig = practice()
    for _ in range(6):
        rig.tap("KeyH")
        think(rig)
        shown = rig.driver.readout().suggestion
        press_what_is_shown(rig)
        events = rig.driver.match.moments[-1].game.events
        assert [each.cells for each in events if each.kind == "lock"] == [shown.cells()]
        assert rig.driver.readout().suggestion is None


def solving(**query):
    rig = practice(**query)
    rig.tap("KeyP")
    rig.choose("Find a perfect clear")
    return rig


def test_a_perfect_clear_is_shown_piece_by_piece_for_as_long_as_it_is_followed():
    rig = solving(field="XXXX6-XXXX6", queue="SJLI")
    assert think(rig)["title"] == "Perfect clear: piece 1 of 3"
    press_what_is_shown(rig)
    rig.tap("ArrowLeft ArrowLeft ArrowLeft Space")
    assert rig.state["caption"]["title"] == "Off the solution"
    assert rig.driver.readout().suggestion is None
    rig.tap("KeyU")
    for number in (2, 3):
        assert rig.state["caption"]["title"] == f"Perfect clear: piece {number} of 3"
        press_what_is_shown(rig)
    assert (rig.state["field"], rig.state["caption"]["title"]) == ([], "Perfect clear!")


def test_a_search_says_when_there_is_none():
    assert think(solving(field="X9"))["title"] == "No perfect clear"


def test_a_search_shows_progress_can_be_cancelled_and_names_its_limit(monkeypatch):
    is_over = []

    def search(*arguments, **more):
        while not is_over:
            yield 1
        raise ValueError("it has tried too many positions")

    monkeypatch.setattr("game.coach.solver.search", search)
    rig = solving()
    words = rig.state["caption"]["words"]
    rig.frame()
    assert words != rig.state["caption"]["words"]
    assert ("suggest", "Cancel") in rig.state["caption"]["buttons"]
    rig.tap("KeyH")
    assert rig.driver.guide is None
    rig = solving()
    is_over.append(True)
    assert think(rig)["words"] == "It has tried too many positions."


@pytest.fixture(scope="module")
def shared():
    field = "L.........,..........,LLX....SS."
    more = {"gravity": 1, "garbage": 5, "combo": 2, "back_to_back": 1, "incoming": 4}
    rig = practice(field=field, queue="TIO", hold="z", **more)
    rig.tap("KeyP")
    rig.choose("Share", "Copy link")
    return rig


@pytest.mark.parametrize("way", PASSED_ON)
def test_a_positions_link_opens_however_it_was_passed_on(shared, way):
    rig = Rig()
    rig.paste(PASSED_ON[way](shared.host.exchange.copied))
    assert position_of(rig.game) == position_of(shared.game)
    assert standing(rig) == standing(shared)
    assert rig.player["hold"] == "Z"


@pytest.mark.parametrize("ending", ["", ".", "),", "_"])
def test_and_as_an_address(shared, ending):
    query = shared.host.exchange.copied.partition("?")[2]
    assert query.startswith("field=L9-10-LLX4SS1&queue=TIO")
    assert standing(Rig(fragment=f"?{query}{ending}")) == standing(shared)


def test_without_a_web_address_the_position_is_copied_as_text_to_paste():
    rig, friend = practice(field="X9", hold="I"), Rig()
    rig.host.exchange.page = ""
    rig.tap("KeyP")
    rig.choose("Share", "Copy link")
    assert rig.host.exchange.copied.startswith("Open TetraGlow and paste this")
    friend.paste(rig.host.exchange.copied)
    assert standing(friend) == standing(rig)


@pytest.mark.parametrize("name", ["hold", "garbage", "incoming", "back_to_back", "field"])
def test_a_bad_value_in_a_positions_link_is_named(name):
    assert name in practice(**{name: "9999"}).state["message"]


@pytest.mark.parametrize("way", ["link", "paste at home", "paste in Practice"])
def test_a_fumens_quiz_is_the_queue(way):
    rig = {"link": lambda: Rig(fumen=QUIZ), "paste at home": Rig}.get(way, practice)()
    if way != "link":
        rig.paste(QUIZ)
    assert pieces(rig)[:7] == "IOJLSTZ"


def test_a_fumens_piece_is_in_play_and_its_place_is_shown():
    rig = Rig(fumen="v115@vhARQJ")
    assert pieces(rig)[0] == "I"
    assert sorted(rig.driver.readout().suggestion.cells()) == [(3, 0), (4, 0), (5, 0), (6, 0)]


def test_a_fumens_full_rows_clear_unpaid():
    rig = Rig(fumen=game.to_fumen([["#.........", *["#" * 10] * 4]]), queue="O")
    rig.tap("Space")
    assert (rig.player["lines"], rig.state["field"]) == (0, ["....OO....", "#...OO...."])
    assert rig.player["score"] < 50


def test_seven_pages_and_their_comments_outlive_a_reload():
    from game.text.fumen import FumenPage, write_fumen

    fields = [["#" * n + "." * (10 - n)] for n in range(1, 8)]
    rig = Rig(size=DESK)
    rig.paste(write_fumen([FumenPage(f, comment=f"Step {n}") for n, f in enumerate(fields, 1)]))
    rig.tap("PageDown PageDown")
    rig = reloaded(rig)
    for number in (3, 4, 5, 6, 7, 1):
        caption = rig.state["caption"]
        assert (caption["title"], caption["words"]) == (f"Page {number} of 7", f"Step {number}")
        assert rig.state["field"] == fields[number - 1]
        push(rig, "page_on")


def test_the_game_is_copied_as_pages_with_pieces_which_turn_as_they_are_followed():
    rig = practice(field="XXX4XXX", queue="ITOL")
    rig.tap("Space KeyX Space ArrowLeft ArrowLeft ArrowLeft Space KeyP")
    rig.choose("Share", "Copy the game as a fumen")
    friend = practice(fumen=rig.host.exchange.copied)
    for number in (1, 2, 3):
        assert friend.state["caption"]["title"] == f"Page {number} of 4"
        press_what_is_shown(friend)
    assert friend.state["field"] == rig.state["field"]


def test_a_copied_position_has_its_queue_and_hold_and_a_bad_fumen_changes_nothing():
    rig, friend = practice(field="XX8", hold="S"), Rig()
    rig.tap("KeyP")
    rig.choose("Share", "Copy fumen")
    friend.paste(rig.host.exchange.copied)
    friend.paste("v115@vh")
    assert "fumen cannot be opened" in friend.state["message"]
    assert standing(friend) == standing(rig)


def test_garbage_rises_after_every_so_many_pieces():
    played, counts = game.new_game("practice", garbage=2, queue="O" * 6), []
    for _ in range(5):
        played.step(game.Button.HARD)
        played.step()
        counts.append(sum(row.count("#") == 9 for row in played.field.picture()))
    assert counts == [0, 1, 1, 2, 2]


def test_a_plain_game_is_still_written_as_older_copies_read_it():
    rig = Rig()
    rig.choose("More modes", "Practice")
    header = json.loads(rig.driver.match.replay().to_text())
    assert (header["version"], header["options"]) == (1, {})


def test_a_replay_of_version_2_plays_to_its_checksum():
    text = (FIXTURES / "position-replay-v2.json").read_text()
    match = Match.from_replay(formats.read(text))
    assert (json.loads(text)["version"], match.replay().to_text()) == (2, text)


def stored_workshop(**changes):
    stored = json.loads((FIXTURES / "workshop-v1.json").read_text())
    ((key, text),) = stored.items()
    entry = json.loads(text)
    entry["request"]["workshop"] |= changes
    rig = Rig(Memory({key: json.dumps(entry)}))
    rig.tap("Enter")
    return rig


def test_a_stored_workshop_of_version_1_opens_with_its_history():
    rig = stored_workshop()
    rig.choose("Resume")
    assert rig.state["caption"]["title"] == "Page 1 of 2"
    rig.tap("KeyY")
    assert rig.player["pieces"] == 1
    rig.tap("KeyU KeyU")
    assert rig.state["field"] == ["....OO....", "....OO...."]


def test_a_newer_workshop_is_left_alone_and_a_damaged_one_keeps_its_game():
    rig = stored_workshop(version=2)
    assert ("newer version" in rig.state["message"], len(rig.storage)) == (True, 1)
    for changes in ({"now": 9}, {"chapters": [7]}, {"fumens": None}):
        state = stored_workshop(**changes).state
        assert ("damaged" in state["message"], state["field"]) == (True, ["##........"])


def test_the_page_starts_without_the_fumen_code_or_the_workshop():
    code = "import sys, game.app; print([m for m in sys.modules if 'fumen' in m or 'worksh' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "[]"


def test_practice_opens_as_it_was_left():
    rig = Rig()
    rig.choose("Learn", "Practice")
    rig.tap("Space KeyP")
    field = rig.state["field"]
    rig.choose("Main menu", "More modes", "Practice")
    assert (rig.state["field"], len(rig.saves.unfinished.names())) == (field, 1)
