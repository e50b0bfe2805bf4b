"""The scene and the music, as they follow a game."""

import pygame
import pytest

from game import Button, new_game
from game.audio import music
from game.audio.sounds import SOUNDS
from game.host import signals
from game.view.board.readout import Readout
from game.view.board.stage import Stage, Style
from game.view.render.canvas import Canvas, touch
from game.view.render.viewport import Viewport
from tests.rig import Rig

VIEWPORT = Viewport(640, 360, 1)
READOUT = Readout("", (("", ""),), "", ())
STACK = ["JJJOOSSZZ."] * 9


@pytest.fixture(autouse=True)
def _typeface():
    Rig()


def drawn(stage, game, canvas=None):
    canvas = canvas or Canvas(VIEWPORT.size)
    changed = canvas.show(stage.sprites(game, READOUT, 0))
    return canvas, changed


def at_level(level, view="neon"):
    game = new_game("tetraglow", level=level, field=STACK)
    return drawn(Stage(VIEWPORT, game.rules, Style(view)), game)[0].frame


def pixels(frame):
    return pygame.image.tobytes(frame, "RGB")


def test_moods_are_distinct_and_dark_and_leave_the_pieces_and_the_flat_look_alone():
    frames = [at_level(level) for level in range(1, 14, 2)]
    means = [pygame.transform.average_color(frame, (0, 0, 200, 360))[:3] for frame in frames]
    assert len(set(means)) == 7
    assert max(map(sum, means)) < 110
    stage = Stage(VIEWPORT, new_game().rules, Style("neon"))
    cubes = [frame.get_at(stage.cell_rect(3, 4).center) for frame in frames]
    assert all(max(each) - min(each) <= 1 for each in zip(*cubes, strict=True))  # Rounding.
    assert pixels(at_level(1, "flat")) == pixels(at_level(5, "flat"))


@pytest.mark.parametrize(("first", "then"), [(1, 3), (5, 7), (9, 1)])
def test_the_light_rises_a_band_at_a_time_to_the_picture_that_a_new_stage_has(first, then):
    game = new_game("tetraglow", level=first, field=STACK)
    stage = Stage(VIEWPORT, game.rules, Style("neon"))
    canvas, _ = drawn(stage, game)
    drawn(stage, game, canvas)
    game.players[0].level, areas = then, []
    while not areas or stage.advance(0):
        areas.append(sum(rect.width * rect.height for rect in drawn(stage, game, canvas)[1]))
    assert pixels(canvas.frame) == pixels(at_level(then))
    assert (len(areas) > 20, max(areas) < 640 * 360 / 2) == (True, True)


def test_a_calm_scene_changes_at_once_and_does_not_stir():
    game = new_game("tetraglow", field=STACK)
    stage = Stage(VIEWPORT, game.rules, Style("neon", calm=True))
    canvas, _ = drawn(stage, game)
    game.players[0].level = 5
    drawn(stage, game, canvas)
    assert (stage.busy, pixels(canvas.frame) == pixels(at_level(5))) == (False, True)


@pytest.mark.parametrize(("combo", "calm", "lit"), [(0, False, 0), (2, False, 1), (2, True, 0)])
def test_a_combo_lights_the_ground(combo, calm, lit):
    game = new_game("tetraglow", queue="I", field=["###....###", ".#########"], combo=combo)
    stage = Stage(VIEWPORT, game.rules, Style("neon", calm))
    floor = stage.cell_rect(0, 0)
    spot = floor.left - floor.width, floor.bottom + floor.height
    before = drawn(stage, game)[0].frame.get_at(spot)
    stage.notice(game.step(Button.HARD), -500)
    stage.advance(0)
    assert (drawn(stage, game)[0].frame.get_at(spot).g > before.g + 2) == lit


def test_combos_climb_in_pitch():
    rig = Rig(mode="tetraglow", queue="OOOO", field=",".join(["XXXX..XXXX"] * 8))
    for _ in range(4):
        rig.tap("Space")
        rig.run(500)
    heard = [SOUNDS[name].notes[0].hertz for name, _ in rig.host.played if "combo" in name]
    assert (len(heard), heard) == (3, sorted(set(heard)))


def test_the_music_is_over_a_minute_long_and_all_in_a():
    assert music.BEATS * 60 / music.BEATS_A_MINUTE >= 60
    notes = [note for layer in music.layers() for note in layer.notes]
    assert {(pitch - 69) % 12 for _, _, pitch, _ in notes} == {0, 2, 4, 5, 7, 9, 11}
    assert max(start for start, *_ in notes) < music.BEATS


@pytest.mark.parametrize(
    ("query", "layers"),
    [
        ({"level": 1}, [0, 1]),
        ({"level": 2}, [0, 1, 2]),
        ({"level": 7}, [0, 1, 2, 3, 4]),
        ({"field": ",".join(["X9"] * 14)}, [0, 1, 5]),
    ],
)
def test_layers_enter_with_level_and_danger(query, layers):
    assert Rig(mode="tetraglow", **query).host.music[0] == layers


def test_music_stops_in_a_pause_a_hidden_tab_a_mute_and_a_menu():
    assert Rig().host.score is None
    rig = Rig(mode="tetraglow")
    heard = []
    for keys in ("KeyP", "KeyP", "KeyM", "KeyM"):
        rig.tap(keys)
        heard.append(bool(rig.host.music))
    rig.tell(signals.Hidden())
    assert (heard, rig.host.music) == ([False, True, False, True], None)


def test_music_has_its_own_loudness_and_plays_while_it_is_set():
    rig = Rig()
    rig.choose("Settings")
    rig.select("Music")
    rig.tap("ArrowLeft ArrowLeft")
    assert (rig.item("Sound")["value"], rig.host.music[1]) == ("70%", pytest.approx(0.4**1.5))
    rig.tap("ArrowDown")
    assert rig.host.music is None


def test_an_embed_has_music_only_once_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("tests.rig.ScriptedHost.is_embedded", True)
    rig = Rig(mode="tetraglow")
    heard = [bool(rig.host.music)]
    for command in (("music", ""), ("mute", ""), ("mute", "muted=false"), ("music", "on=false")):
        rig.tell(signals.EmbedCommand(*command))
        heard.append(bool(rig.host.music))
    assert (heard, rig.storage) == ([False, True, False, True, False], {})


def test_a_band_is_not_joined_to_a_tall_change_that_crosses_it():
    band, trail = pygame.Rect(0, 40, 100, 5), pygame.Rect(30, 0, 10, 90)
    assert Canvas((100, 100)).show([touch(band), touch(trail)]) == [band, trail]
