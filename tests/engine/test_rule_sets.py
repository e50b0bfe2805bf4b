"""Rules as data: Custom, Versus's options, Survival, Combo, and modes with parts of their own."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game import Button, Handling
from game.engine import tension
from game.engine.board.rotation import RotationSystem
from game.engine.moves.presses import masks_for
from game.engine.rules import Clear
from game.match.match import Match
from game.match.replay import formats
from game.match.request import Request, request_of
from game.match.setup import Setup
from game.match.statistics import clear_name
from game.match.undo import Undo
from game.modes import CATALOGUE
from game.modes.parts.checks import check_mode
from game.modes.parts.figures import Reading
from game.modes.parts.options import switch
from game.modes.rulesets import srs
from game.modes.rulesets.guideline import GUIDELINE
from game.modes.rulesets.pieces import centred, own_pieces
from tests.engine.test_properties import random_buttons
from tests.pictures import hold, play, ticks_until

CUSTOM, VERSUS = CATALOGUE["custom"], CATALOGUE["versus"]
ODD_PIECES = own_pieces(
    {
        "I": "...../...../#####/...../.....",
        "X": ".#./###/.#.",
        "U": "#.#/###/...",
        "F": ".##/##./.#.",
        "Y": "..#./####/..../....",
        "D": "##/..",
        "M": "#",
    }
)


@pytest.fixture
def own_mode(monkeypatch, request):
    """Return a function that adds a mode with changed guideline rules, and returns its name."""

    def add(**changes):
        name = f"own {request.node.name}"  # Rules are cached by the mode's name.
        rules = replace(GUIDELINE, **changes)
        monkeypatch.setitem(CATALOGUE, name, replace(CATALOGUE["ultra"], rules=lambda: rules))
        return name

    return add


def options_of(mode):
    optional = {option.name: st.sampled_from(list(option.choices)) for option in mode.options}
    return st.fixed_dictionaries({}, optional=optional)


def check_moves_undo_and_replay(setup, pieces):
    """Place random pieces. Then play every move on offer, undo one, and verify the replay."""
    match, dice = Match(setup), random.Random(setup.seed)
    match._has_undo = True
    for _ in range(pieces):
        if not (moves := match.game.position().moves()):
            break
        low = sorted(moves, key=lambda move: max(y for _, y in move.cells))[: len(moves) // 3 + 1]
        for mask in masks_for(match.game, dice.choice(low)):
            match.step([mask])
    for move in match.game.position().moves():
        played = match.game.copy().play(move)  # At speed, the next piece may lock as it spawns.
        tick = next(event.tick for event in played if event.kind == "lock")
        events = {event.kind: event for event in played if event.tick == tick}
        result = events.get("clear") or events.get("spin") or events["lock"]
        locked = events["lock"].piece, tuple(sorted(events["lock"].cells))
        assert (*locked, result.spin, result.lines) == (
            move.piece,
            move.cells,
            move.spin,
            move.lines,
        )
    assert Match.from_replay(formats.read(match.replay().to_text())).replay() == match.replay()
    undo, last = Undo(match), match.moments[-1].game.checksum()
    undo.undo()
    assert Match.from_replay(match.replay()).game.describe() == match.game.describe()
    undo.redo()
    assert match.game.checksum() == last


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    options=options_of(CUSTOM),
    handling=st.sampled_from([Handling(), Handling(0, 0, 0), Handling(soft_centiticks=500)]),
    seed=st.integers(0, 999),
    pieces=st.integers(1, 8),
)
def test_any_custom_rules_can_be_played_undone_and_replayed(options, handling, seed, pieces):
    check_moves_undo_and_replay(Setup("custom", seed, options, handling=(handling,)), pieces)
    g = game.new_game("custom", **options)
    assert all(row.value(Reading(g, [0])) is not None for row in CUSTOM.hud_for(g.rules))
    assert CUSTOM.ranking_for(g.rules).result(g)[1] >= 0


@settings(max_examples=20, derandomize=True, deadline=None)
@given(options=options_of(VERSUS), seed=st.integers(0, 999))
def test_any_versus_rules_can_be_played_rolled_back_and_replayed(options, seed):
    check_moves_undo_and_replay(Setup("versus", seed, options, {"still": True}), 4)
    start = {"queue": "IOO", "field": ["###....###"] * 5, "combo": 6}
    match = Match(Setup("versus", seed, options, start))
    seats = len(match.game.players)
    script = [[Button.HARD] + [0] * (seats - 1), *random_buttons(seed, seats, 200)]
    for masks in script:
        match.step(masks)
    end = match.replay()
    match.rewind(match.moments[0])
    for masks in script:
        match.step(masks)
    assert Match.from_replay(formats.read(end.to_text())).replay() == match.replay()


@pytest.mark.parametrize("seed", range(6))
def test_a_modes_own_pieces_can_be_played_undone_and_replayed(own_mode, seed):
    width = (5, 10, 16)[seed % 3]
    mode = own_mode(
        rotation=ODD_PIECES, width=width, spawn=centred(ODD_PIECES, width), all_spins=seed > 2
    )
    check_moves_undo_and_replay(Setup(mode, seed, position={"queue": "MDXUFYI"[seed:]}), 6)


def test_five_cells_clear_five_lines(own_mode):
    mode = own_mode(rotation=ODD_PIECES, spawn=centred(ODD_PIECES), piece_colours={"X": "T"})
    g = game.new_game(mode, queue="I", hold="X", field=["UUUUUUUUU."] * 5)
    moves = g.position().moves()
    assert Counter(move.piece for move in moves) == {"I": 6 + 10, "X": 8}
    g.play(max(moves, key=lambda move: move.lines))
    assert (g.players[0].lines, g.field.picture()) == (5, [])
    assert [g.rules.colour_of(kind) for kind in "IXU#"] == ["I", "T", "T", "#"]


@pytest.mark.parametrize("title", CUSTOM.presets)
def test_each_preset_plays_as_its_mode_does(title):
    mode = title.split()[-1].lower()
    options = {"endless": True} if title.startswith("Endless") else {}
    g, twin = (
        game.new_game(mode, seed=5, **options),
        game.new_game("custom", seed=5, **CUSTOM.presets[title]),
    )
    shown = ("previews", "ghost", "hold", "goal_lines", "goal_ticks", "goal_level", "half_turns")
    assert [getattr(g.rules, name) for name in shown] == [
        getattr(twin.rules, name) for name in shown
    ]
    for _ in range(12):
        if moves := g.position().moves():
            move = min(moves, key=lambda move: (-move.lines, sum(y for _, y in move.cells)))
            assert g.play(move) == twin.play(move)
    for masks in random_buttons(1, 1, 600):
        assert g.step(*masks) == twin.step(*masks)
    assert g.players[0].fingerprint() == twin.players[0].fingerprint()


def test_every_solo_mode_has_a_preset():
    solo = {mode.title for name, mode in CATALOGUE.items() if game.rules_for(name).seats == 1}
    assert solo - CUSTOM.presets.keys() == {"Custom"}


@pytest.mark.parametrize("mode", ["custom", "versus"])
def test_every_value_has_a_category_of_its_own(mode):
    assert Request(mode).category == {"custom": "custom", "versus": "versus/easy"}[mode]
    for option in CATALOGUE[mode].options:
        for value in option.choices.keys() - {option.default}:
            seats = {"seats": option.least_seats} if option.least_seats > 2 else {}
            options = {option.name: value, **seats}
            assert request_of(Request(mode, options).category).options == options
            assert option.parse(str(value)) == value


@pytest.mark.parametrize("mode", game.MODES)
def test_every_mode_passes_the_checks_and_its_positions_pickle(mode):
    check_mode(CATALOGUE[mode])
    position = game.new_game(mode).position()
    assert pickle.loads(pickle.dumps(position)) == position


DEALER = cycle("IOT")  # It keeps its place between calls, as a randomizer must not.


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"width": 20}, "width must be a whole number from 2 to 16, not 20"),
        ({"width": 3, "spawn": centred(srs.SRS, 3)}, "I piece does not fit a width of 3"),
        ({"width": 5}, "spawns outside the well"),
        ({"hidden_rows": 0}, "spawns outside the well"),
        ({"gravity": 5}, "gravity fails with TypeError"),
        ({"gravity": lambda level: 0.5}, "result of gravity must be a whole number"),
        ({"points": lambda clear: 1}, "points fails with TypeError"),
        ({"randomizer": lambda kinds, queue, state: ("", state)}, "must deal letters"),
        ({"randomizer": lambda kinds, queue, state: (next(DEALER), state)}, "chance from `roll`"),
        ({"points": lambda clear, level: {1: 100}.get(clear.lines)}, "result of points"),
        ({"garbage_interval_ticks": lambda risen: 600 - 10 * risen}, "from 1 up, not -400"),
        ({"rotation": RotationSystem(srs.SHAPES, lambda *turn: ((9, 0),))}, "kicks must be"),
        ({"rotation": own_pieces({"p": "#"})}, "one capital letter"),
        ({"own_state": []}, "own state may hold only"),
        ({"start_field": ("##",)}, "start_field row 1"),
        ({"garbage_percents": (50, 50)}, "one entry for each"),
        ({"after_lock": 1}, "after_lock must be a function"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(own_mode, changes, cause):
    mode = own_mode(**changes)
    for load in (lambda: game.rules_for(mode), lambda: check_mode(CATALOGUE[mode])):
        with pytest.raises(ValueError, match=cause):
            load()


@pytest.mark.parametrize(
    "changes", [{"look": "pink"}, {"emblem": "Q"}, {"hud": ("Score",)}, {"aim": "fun"}]
)
def test_a_faulty_card_is_refused(changes):
    with pytest.raises(ValueError, match=f"{next(iter(changes))} must be"):
        check_mode(replace(CATALOGUE["ultra"], **changes))


@pytest.mark.parametrize(("queue", "status"), [("OTO", "won"), ("OTS", "lost")])
def test_a_mode_keeps_its_own_state_and_ends_the_game(own_mode, queue, status):
    mode = own_mode(
        own_state="",
        after_lock=lambda player, lock: player.own + lock.piece,
        is_won=lambda player: player.own.count("O") == 2,
        is_lost=lambda player: "S" in player.own,
    )
    g = game.new_game(mode, queue=queue)
    play(g, "!!")
    before = g.copy()
    play(g, "!")
    assert (g.status, before.status, before.players[0].own) == (status, "playing", "OT")
    checksum, before.players[0].own = before.checksum(), "TO"
    assert before.checksum() != checksum


def test_the_lock_delay_can_follow_the_level(own_mode):
    mode = own_mode(
        gravity=lambda level: 20 * 65536,
        lock_delay_by_level=lambda level: 30 // level,
        next_level=lambda level, lines, cleared: level + 4,
    )
    g = game.new_game(mode)
    assert [ticks_until(g, "lock") for _ in range(3)] == [30, 6, 3]
    check_moves_undo_and_replay(Setup(mode), 4)


def test_a_double_bag_deals_two_of_each():
    g = game.new_game("custom", randomizer="double_bag")
    assert Counter(g.position().piece + g.players[0].queue) == dict.fromkeys("IOTSZJL", 2)


@pytest.mark.parametrize(("spins", "name"), [("all", "S-spin double"), ("t", "Double")])
def test_a_wedged_piece_is_a_spin_if_all_spins_count(spins, name):
    g = game.new_game("custom", queue="S", spins=spins, field=["####..####", "###..#####"])
    events = g.play(max(g.position().moves(), key=lambda move: move.lines))
    assert [clear_name(event) for event in events if event.kind == "clear"] == [name]


def test_a_t_that_spawns_pointing_down_makes_full_spins_too():
    field = ["####......", "###...####", "####.#####"]
    moves = game.new_game("custom", queue="T", rotation="retro", field=field).position().moves()
    assert [move.spin for move in moves if move.lines == 2] == ["full"]


def test_versus_sends_the_guidelines_rows_unless_it_is_changed():
    attack = game.rules_for("versus").attack
    for lines in range(1, 6):
        for spin in ("", "mini", "full"):
            for combo in range(14):
                for flags in range(4):
                    clear = Clear(lines, spin, flags > 1, combo, flags % 2 == 1)
                    assert attack(clear) == GUIDELINE.attack(clear)


@pytest.mark.parametrize(
    ("preset", "clear", "sent"),
    [
        ("All spins and surge", Clear(2, "full", True, combo=2, chain=1), 7),
        ("All spins and surge", Clear(1, combo=6), 2),
        ("All spins and surge", Clear(3, "mini"), 2),
        ("All spins and surge", Clear(4, perfect=True), 9),
        ("All spins and surge", Clear(1, chain=4), 0),
        ("All spins and surge", Clear(2, chain=7), 1 + 6),
        ("All spins and surge", Clear(1, "mini", True, chain=7), 1),
        ("Long chains", Clear(4, "", True, chain=2), 5),
        ("Long chains", Clear(4, "", True, chain=8), 7),
        ("Lines only", Clear(4, "", True, combo=5, perfect=True), 4),
    ],
)
def test_attack_tables(preset, clear, sent):
    assert game.rules_for("versus", **VERSUS.presets[preset]).attack(clear) == sent


def quads(count, **options):
    """Return a game of Versus in which the first player has just made `count` quads."""
    field = ["#########."] * (4 * count + 1)
    g = game.new_game("versus", queue="I" * (count + 1), field=field, **options)
    play(g, ")>>>>!" * count)
    return g


def test_a_chain_is_counted_in_play():
    g = quads(4, chains="growing", combo_table="none")
    assert [rows for rows, _ in g.players[1].incoming] == [4, 5, 5, 6]
    assert g.position().chain == 4


def test_delayed_garbage_waits_and_a_cap_holds_the_rest_back():
    g = quads(1, garbage_delay=20, garbage_cap=2)
    play(g, "!", seat=1)
    assert g.position(1).incoming == 4
    hold(g, 0, 20)
    play(g, "!", seat=1)
    assert g.position(1).incoming == 2


def test_messy_garbage_moves_its_hole():
    incoming = quads(1, messiness=100).players[1].incoming
    assert [rows for rows, _ in incoming] == [1] * 4
    assert all(incoming[n] != incoming[n + 1] for n in range(3))


def test_a_handicap_scales_what_arrives_and_carries_the_fractions():
    g = quads(3, handicap_2=50, combo_table="none")
    assert [rows for rows, _ in g.players[1].incoming] == [2, 2, 3]


def test_survival_raises_rows_ever_faster_until_the_game_is_lost():
    g = game.new_game("survival")
    assert [ticks_until(g, "garbage") for _ in range(3)] == [360, 342, 327]
    ticks_until(g, "end", most=20_000)
    assert g.status == "lost"


def test_a_rising_row_waits_for_a_new_piece_and_lifts_an_old_one():
    g = game.new_game("custom", queue="OO", rise_seconds=1, gravity=1200, lock_delay=300)
    assert (ticks_until(g, "garbage"), g.players[0].risen) == (120, 2)
    assert min(y for _, y in g.players[0].piece.cells()) == 2
    play(g, "!")
    hold(g, 0, 70)
    assert [event.kind for event in play(g, "!")] == ["drop", "lock", "garbage", "spawn"]


def test_combo_can_always_begin_and_ends_at_a_lock_that_clears_nothing():
    for seed in range(20):
        g = game.new_game("combo", seed=seed)
        g.play(next(move for move in g.position().moves() if move.lines))
        assert g.status == "playing"
    miss = next(move for move in g.position().moves() if not move.lines)
    assert g.position().after(miss).piece is None
    g.play(miss)
    assert (g.status, CATALOGUE["combo"].ranking.result(g)) == ("lost", ("Combo", 1))


def shown(g, name):
    """Return the value of a figure in a game's HUD."""
    (figure,) = (it for it in CATALOGUE[g.rules.mode].hud_for(g.rules) if it.name == name)
    return figure.value(Reading(g, [0]))


@pytest.mark.parametrize(("mode", "listed"), [("tetraglow", "O T S Z J"), ("classic", "O T S")])
def test_the_panel_lists_only_the_previews_that_the_rules_show(mode, listed):
    assert shown(game.new_game(mode, queue="IOTSZJL"), "next") == listed


@pytest.mark.parametrize(("goal", "level"), [(30, "0 / 30"), (300, "0 / 100")])
def test_arcades_next_stop_is_never_beyond_a_custom_goal(goal, level):
    g = game.new_game("custom", base="arcade", goal="level", goal_level=goal)
    assert shown(g, "level") == level


def test_grey_rows_beyond_the_goal_do_not_make_the_rows_dug_negative():
    match = Match(Setup("custom", options={"goal": "garbage", "stack": "three_cells"}), ("human",))
    assert match.progress() == ("Rows dug", 0)


@pytest.mark.parametrize(("height", "rows"), [(8, 4), (10, 5), (20, 14)])
def test_the_music_hears_danger_when_the_well_shows_it(height, rows):
    games = (
        game.new_game("custom", height=height, field=["#" + "." * 9] * n) for n in range(rows + 1)
    )
    assert [tension.is_high(g.field, g.rules) for g in games] == [False] * rows + [True]


@pytest.mark.parametrize("name", ["level", "lang", "title", "lesson", "screen", "handling"])
def test_an_option_cannot_take_a_name_of_a_link_or_of_new_game(name):
    with pytest.raises(ValueError, match=f"an option cannot be named {name}"):
        replace(CATALOGUE["ultra"], options=(switch(name, "Switch"),))


def test_no_piece_follows_the_move_that_reaches_the_goal_level():
    g = game.new_game("arcade", level=998, queue="I", field=["######...."])
    move = max(g.position().moves(), key=lambda move: move.lines)
    foreseen = g.position().after(move)
    g.play(move)
    assert (g.status, foreseen.piece) == ("won", None)
