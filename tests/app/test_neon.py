import dataclasses
import gc
import weakref

import pygame
import pytest

from game import new_game
from game.host import signals
from game.view.board.readout import Readout
from game.view.board.stage import Stage, Style
from game.view.looks.neon import cubes
from game.view.looks.neon.camera import facing_well
from game.view.looks.skin import PLAIN
from game.view.render.canvas import Canvas, bounds
from game.view.render.viewport import Viewport
from tests.rig import Memory, Rig

QUAD = {"mode": "tetraglow", "queue": "IOT", "field": ",".join(["ZZZSSSLLL."] * 7)}
DROP_IN_THE_WELL = "KeyX" + " ArrowRight" * 4 + " Space"
READOUT = Readout("Test", (("Score", "0"),), "", ())


def pixels(canvas):
    return pygame.image.tobytes(canvas.frame, "RGB")


def test_the_hud_says_exactly_what_it_should():
    rig = Rig(mode="tetraglow", queue="TILSOJ")
    assert rig.state["hud"] == {
        "title": "TetraGlow",
        "rows": (
            ("Score", "0"),
            ("Level", "1"),
            ("Lines", "0"),
            ("Next", "I L S O J"),
            ("Hold", "—"),
        ),
        "hint": "Arrows move/drop • Z/X rotate • Space hard drop • C hold • P pause • R restart",
    }
    rig.tap("KeyP")
    assert rig.state["menu"]["title"] == "PAUSED — Press P to resume"


def test_each_mode_has_its_own_view_and_v_changes_it_for_good():
    storage = Memory()
    assert [Rig(storage, mode=m).state["view"] for m in ("tetraglow", "classic")] == [
        "neon",
        "flat",
    ]
    Rig(storage, mode="classic").tap("KeyV")
    assert [Rig(storage, mode=m).state["view"] for m in ("tetraglow", "classic")] == [
        "neon",
        "neon",
    ]
    assert Rig(storage, mode="classic", view="flat").state["view"] == "flat"


def test_a_cube_shows_the_faces_that_look_toward_the_camera():
    camera = facing_well(pygame.Rect(0, 0, 400, 800), 10, 20)

    def overhang(x, y):
        sprite = cubes.solid(cubes.light(camera, x, y), "Z", PLAIN)
        drawn = sprite[0].get_bounding_rect(128).move(sprite[1])
        front = camera.cell_rect(x, y)
        sides = (front.left - drawn.left, front.top - drawn.top)
        sides += (drawn.right - front.right, drawn.bottom - front.bottom)
        return {name for name, far in zip("LTRB", sides, strict=True) if far > 2}

    assert [overhang(0, 0), overhang(9, 0), overhang(0, 21)] == [{"T", "R"}, {"T", "L"}, {"B", "R"}]


@pytest.mark.parametrize("width", [4, 10, 14])
def test_redrawing_some_rows_gives_the_same_picture_as_drawing_all(width):
    rules = dataclasses.replace(new_game("tetraglow").rules, width=width)
    g = new_game("tetraglow")
    g.players[0].piece = None
    viewport = Viewport(640, 480, 1)
    kept, canvas = Stage(viewport, rules, Style("neon")), Canvas(viewport.size)
    field = type(g.field)(width, rules.height)
    for step in range(24):
        field = field.with_cells(
            [(step * 3 % width, y) for y in range(step // 2, step // 2 + 2)], "T"
        )
        g.players[0].field = field = field.without_row(2) if step % 7 == 6 else field
        canvas.show(kept.sprites(g, READOUT, 0))
    fresh = Canvas(viewport.size)
    fresh.show(Stage(viewport, rules, Style("neon")).sprites(g, READOUT, 0))
    assert pixels(fresh) == pixels(canvas)


def test_effects_do_not_change_the_game_and_calm_stills_them():
    full, calm = Rig(**QUAD, seed=1), Rig(**QUAD, seed=1)
    calm.host.reduced_motion = True
    calm.send(signals.DisplayChanged())
    moving = []
    for rig in (full, calm):
        rig.tap(DROP_IN_THE_WELL)
        rig.host.presented.clear()
        rig.run(400)
        moving.append(bool(rig.host.presented))
    assert moving == [True, False]
    assert full.state["checksum"] == calm.state["checksum"]


def test_the_piece_is_drawn_over_every_effect():
    rig = Rig(mode="tetraglow", queue="IO", field=",".join(["ZZZSSSLLL."] * 20), size=(1280, 720))
    rig.tap(DROP_IN_THE_WELL)
    well = rig.session.stage._arenas[0]._well
    spot = well.cell_rect(*rig.game.players[0].piece.cells()[0]).center
    over = [sprite for sprite in rig.screen.sprites() if bounds([sprite])[0].collidepoint(spot)]
    assert over[-1] in well.piece(rig.game.players[0].piece)


def test_once_warm_a_clear_makes_no_new_cube(monkeypatch):
    rig = Rig(**QUAD)
    rig.run(5000)
    rig.tap(DROP_IN_THE_WELL.removesuffix(" Space"))
    made = []
    real = cubes.solid
    monkeypatch.setattr(Stage, "do_chore", lambda _: False)  # Spare time prepares the next clear.
    monkeypatch.setattr(cubes, "light", None)
    monkeypatch.setattr(cubes, "solid", lambda *given: made.append(1) or real(*given))
    rig.tap("Space")
    assert (rig.player["lines"], len(made)) == (4, 4)  # The new piece's.


def test_a_resize_lets_go_of_the_old_sprites():
    rig = Rig(**QUAD)
    gc.disable()
    try:
        old = weakref.ref(rig.session.stage._arenas[0]._well)
        rig.tap(DROP_IN_THE_WELL)
        rig.host.size = rig.host.size._replace(width=700)
        rig.send(signals.DisplayChanged())
        rig.frame()
        assert old() is None
    finally:
        gc.enable()
