"""Any rules can be drawn, in either view and in every theme."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pygame
import pytest

from game import Button, new_game
from game.engine.board.field import MAX_WIDTH, Field
from game.engine.game import Game
from game.modes import CATALOGUE
from game.modes.parts.checks import check_mode
from game.modes.rulesets.guideline import GUIDELINE
from game.modes.rulesets.pieces import centred, own_pieces
from game.view.board.effects.callouts import words_for
from game.view.board.layout import Extras, arrange
from game.view.board.readout import Readout
from game.view.board.stage import Stage, Style
from game.view.looks.catalogue import LOOKS, look_for
from game.view.looks.skin import Skin
from game.view.render.canvas import Canvas, bounds
from game.view.render.colours import GOLD, PIECES
from game.view.render.viewport import Viewport
from tests.rig import Memory, Rig

FIVES = own_pieces(
    {
        "I": "...../...../#####/...../.....",
        "F": ".##/##./.#.",
        "U": "#.#/###/...",
        "X": ".#./###/.#.",
    }
)
WINDOWS = [(1280, 720), (390, 844), (844, 390), (320, 568)]
SMALL = Viewport(480, 360, 1)
READOUT = Readout("", (("", ""),), "", ())
THEMED = {name: mode for name, mode in CATALOGUE.items() if mode.theme}
STYLES = [*map(Style, LOOKS), *(Style(mode.look, theme=mode.theme) for mode in THEMED.values())]


@pytest.fixture(autouse=True)
def _typeface():
    Rig()


def any_rules(dice):
    rotation = dice.choice([GUIDELINE.rotation, FIVES])
    width, rows = dice.randint(5 if rotation is FIVES else 4, MAX_WIDTH), dice.randint(4, 30)
    return replace(
        GUIDELINE,
        width=width,
        visible_rows=rows,
        previews=dice.randint(0, 6),
        hold=dice.random() < 0.5,
        rotation=rotation,
        spawn=centred(rotation, width, rows),
        garbage_interval_ticks=dice.choice([None, lambda risen: 60]),
    )


def game_of(rules, queue=""):
    player = new_game("marathon", seed=1).players[0]
    player.field, player.queue = Field(rules.width, rules.height), queue or rules.kinds * 3
    return Game(rules, [player])


def picture(stage, game, now_ms=0, readout=READOUT):
    canvas = Canvas(SMALL.size)
    stage.advance(now_ms)
    canvas.show(stage.sprites(game, readout, now_ms))
    return canvas.frame


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_no_layout_leaves_the_window_or_covers_the_well():
    dice = Random(1)
    for number in range(3000):
        rules, style = any_rules(dice), dice.choice(STYLES)
        size = dice.choice([*WINDOWS, (dice.randint(320, 2600), dice.randint(320, 1500))])
        viewport, extras = Viewport(*size, 1), Extras(dice.choice([0, 0, 2.4]))
        margins = look_for(style.view, style.theme).margins(rules)
        layout = arrange(viewport, rules, margins, extras)
        station = layout.main
        parts = [station.well, station.hold, station.queue, station.info]
        parts = [part for part in (*parts, layout.panel, layout.help, layout.dock) if part]
        assert all(map(viewport.safe.contains, parts)), number
        assert all(len(part.collidelistall(parts)) == 1 for part in parts), number
        assert (bool(station.hold), bool(station.queue)) == (rules.hold, rules.previews > 0)


@pytest.mark.parametrize("seed", range(18))
def test_every_piece_is_drawn_inside_the_window_and_every_preview_inside_its_tray(seed):
    rules, viewport = any_rules(Random(seed)), Viewport(*WINDOWS[seed % 4], 1)
    style = STYLES[seed % len(STYLES)]._replace(skin=Skin(seed % 2 == 0, seed % 3 == 0))
    game, stage = game_of(rules), Stage(viewport, rules, style)
    station = stage.layout.main
    cells = [(x, y) for x in (0, rules.width - 1) for y in (0, rules.visible_rows - 1)]
    for rect in (stage.cell_rect(*cell) for cell in (*cells, *game.players[0].piece.cells())):
        assert viewport.safe.contains(rect)
        assert rect.collidelist([stage.layout.panel, station.hold, station.queue]) == -1
    game.step(Button.HOLD)
    boxes = bounds(stage.sprites(game, READOUT, 0))
    trays = [tray for tray in (station.hold, station.queue) if tray]
    previews = [box for box in boxes for tray in trays if tray.contains(box)]
    assert len(previews) == rules.previews + rules.hold


@pytest.mark.parametrize("style", STYLES[:2])
def test_an_invisible_stack_fades_and_then_leaves_no_trace_until_the_end(style):
    rules = replace(GUIDELINE, invisible=True)
    low, high = game_of(rules, "O" * 14), game_of(rules, "O" * 14)
    high.players[0].field = Field.from_picture(["####.#####"] * 16, 10, rules.height)
    stages = Stage(SMALL, rules, style), Stage(SMALL, rules, style)

    def differ(now_ms, readout=READOUT):
        pairs = zip(stages, (low, high), strict=True)
        return len({pixels(picture(*pair, now_ms, readout)) for pair in pairs}) > 1

    assert not differ(0)
    for stage, game in zip(stages, (low, high), strict=True):
        stage.notice(game.step(Button.HARD), 0)
    assert [differ(300), differ(600)] == [True, False]
    assert not differ(600, READOUT._replace(paused=True, has_banner=True))
    assert differ(600, READOUT._replace(reveals=True))


def is_filled(rig, x, y):
    return max(rig.app.canvas.frame.get_at(rig.session.stage.cell_rect(x, y).center)[:3]) > 60


def test_an_invisible_stack_is_shown_at_the_end_and_in_the_replay():
    rig = Rig(size=(1280, 720), mode="custom", invisible=1, view="flat", queue="OOOOOOOOOOOO")
    rig.tap("Space")
    rig.run(700)
    seen = [is_filled(rig, 4, 0)]
    rig.tap("Escape")
    seen.append(is_filled(rig, 4, 0))
    rig.tap("Escape")
    rig.top_out()
    seen.append(is_filled(rig, 4, 0))
    rig.choose("Results", "Copy link")
    rig.paste(rig.host.exchange.copied)
    rig.run(900)
    assert (seen, rig.state["status"], is_filled(rig, 4, 0)) == ([0, 0, 1], "playing", True)


def test_rows_wait_above_a_clear_and_drop_before_the_next_piece_comes():
    rules = replace(GUIDELINE, entry_delay_ticks=lambda lock: 60)
    game, stage = game_of(rules, "I" * 14), Stage(SMALL, rules, Style("flat", calm=True))
    game.players[0].field = Field.from_picture(["Z.........", "###....###"], 10, rules.height)
    stage.notice(game.step(Button.HARD), 0)
    spots = [stage.cell_rect(0, y).center for y in (0, 1)]
    frames = [picture(stage, game, now_ms) for now_ms in (0, 500, 700)]
    reds = [[frame.get_at(spot).r > 150 for spot in spots] for frame in frames]
    assert reds == [[False, True], [False, True], [True, False]]


def count(frame, colour):
    return pygame.mask.from_threshold(frame, colour, (1, 1, 1)).count()


def test_a_bar_fills_toward_the_next_row_and_turns_red():
    game = game_of(replace(GUIDELINE, garbage_interval_ticks=lambda risen: 300), "O" * 14)
    stage, seen = Stage(SMALL, game.rules, Style("flat")), []
    for game.tick in (60, 180, 270):
        frame = picture(stage, game)
        seen.append((count(frame, GOLD), count(frame, PIECES["Z"]) > 0))
    assert 0 < seen[0][0] < seen[1][0]
    assert [is_red for _, is_red in seen] == [False, False, True]


def test_delayed_garbage_turns_red_when_it_can_enter():
    game = game_of(GUIDELINE, "O" * 14)
    game.players[0].incoming, game.players[0].delayed = ((3, 0),), ((20, 2),)
    stage = Stage(SMALL, game.rules, Style("flat"))
    reds = [count(picture(stage, game), PIECES["Z"]) for game.tick in (19, 20)]
    assert reds[1] == 3 * reds[0] > 0


def test_a_spin_is_named_after_its_piece():
    game = game_of(GUIDELINE)
    game.emit(game.players[0], "clear", piece="S", spin="mini", lines=2)
    assert [word.text for word in words_for(game.events, game.rules)] == ["S-SPIN", "DOUBLE"]


@pytest.mark.parametrize(
    ("mode", "level", "shown"), [("retro", 0, 0), ("arcade", 99, 1), ("arcade", 100, 0)]
)
def test_the_ghost_is_shown_only_where_the_rules_allow(mode, level, shown):
    game = new_game(mode, level=level)
    stage = Stage(SMALL, game.rules, Style("flat"))
    both = {pixels(picture(stage, game, 0, READOUT._replace(ghost=on))) for on in (False, True)}
    assert len(both) == 1 + shown


@pytest.mark.parametrize(("colour_blind", "changes"), [(False, True), (True, False)])
def test_the_consoles_colours_follow_the_level_unless_they_are_the_players(colour_blind, changes):
    game = new_game("retro", field=["JJJLLLIII."])
    style = Style("flat", skin=Skin(colour_blind), theme="console")
    stage = Stage(SMALL, game.rules, style)
    first = pixels(picture(stage, game))
    game.players[0].level = 1
    second = pixels(picture(stage, game))
    assert (first != second) == changes
    assert second == pixels(picture(Stage(SMALL, game.rules, style), game))


@pytest.mark.parametrize("mode", THEMED)
def test_a_theme_restyles_its_own_view_and_takes_patterns(mode):
    theme, view = THEMED[mode].theme, THEMED[mode].look
    assert [name for name in LOOKS if look_for(name, theme) != LOOKS[name]] == [view]
    frames = set()
    for patterns in (False, True):
        settings = json.dumps({"version": 1, "settings": {"patterns": patterns}})
        rig = Rig(Memory({"tetraglow.settings": settings}), mode=mode, seed=1)
        frames.add(pixels(rig.app.canvas.frame))
    rig.tap("KeyV")
    assert (len(frames), rig.state["view"] != view) == (2, True)


def test_a_theme_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="theme must be one of console, "):
        check_mode(replace(CATALOGUE["retro"], theme="sepia"))


def test_a_plain_game_loads_no_theme():
    script = (
        "import sys; from tests.rig import Rig; Rig(mode='tetraglow').tap('Space');"
        "sys.exit(any('.themes' in name or 'interludes' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
