"""The picture of up to eight wells, drawn from a state and a readout alone."""

from dataclasses import replace
from itertools import combinations, product

import pytest

import game
from game.engine.state import State
from game.view.board.crowd.layout import arrange_crowd
from game.view.board.layout import NO_EXTRAS, Extras, arrange
from game.view.board.readout import Readout, WellTag
from game.view.board.stage import Stage, Style
from game.view.looks.catalogue import LOOKS
from game.view.render.canvas import bounds
from game.view.render.colours import TEXT
from game.view.render.lettering import shortened
from game.view.render.viewport import Viewport
from tests.rig import Rig
from tests.seen_text import spying

SIZES = [(320, 568), (390, 844), (568, 320), (844, 390), (800, 600), (1280, 720), (1920, 1080)]
TAGS = tuple(WellTag("W" * 16, "12 / 40", team=seat % 2) for seat in range(8))
READOUT = Readout("Race", (("Time", "0:01"),), "", (), tags=TAGS)


@pytest.fixture(autouse=True, scope="module")
def typeface():
    Rig()


def room(mode="versus", seats=8, **options):
    """Return separate games, and one state that holds the first player of each."""
    games = [game.new_game(mode, **options) for _ in range(seats)]
    for seat, each in enumerate(games):
        each.players[0].seat = seat
    rules = replace(games[0].rules, seats=seats, shared_field=False)
    return State(rules, [each.players[0] for each in games])


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_well_is_on_screen_and_clear_of_all_else(size):
    viewport = Viewport(*size, 1)
    needs = [NO_EXTRAS, Extras(dock_rows=2), Extras(2, 4, True, True)]
    for look, seats, large, extras in product(LOOKS.values(), (3, 8), ((), (1,), (0, 2)), needs):
        rules = game.new_game("versus", seats=seats).rules
        if len(large) != 1 and extras.caption_lines:
            continue  # Only a review has so long a caption, and it has one large well.
        layout = arrange_crowd(viewport, rules, look.margins(rules), extras, large)
        boxes = [it.well.unionall([it.hold, it.queue, it.info]) for it in layout.stations]
        case = seats, large, extras
        assert all(map(viewport.safe.contains, boxes)), case
        assert not any(one.colliderect(other) for one, other in combinations(boxes, 2)), case
        for other in (layout.panel, layout.help, layout.dock):
            assert other.collidelist(boxes) == -1, case


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_own_well_among_eight_is_nearly_as_large_as_in_solo_play(size):
    viewport = Viewport(*size, 1)
    alone, eight = game.new_game("marathon").rules, game.new_game("versus", seats=8).rules
    for look in LOOKS.values():
        layout = arrange_crowd(viewport, eight, look.margins(eight), NO_EXTRAS, (5,))
        solo = arrange(viewport, alone, look.margins(alone))
        assert layout.stations[5].cell >= (1 if solo.wide else 0.85) * solo.main.cell
        assert min(station.cell for station in layout.stations) >= 2


@pytest.mark.parametrize("focus", [2, None])
def test_a_thumbnail_changes_with_its_stack_and_shows_its_piece_only_to_a_watcher(focus):
    state = room()
    stage = Stage(Viewport(640, 360, 1), state.rules, Style("flat", focus=focus))
    rival, first = state.players[4], set(stage.sprites(state, READOUT, 0))
    rival.piece = rival.piece.moved(0, -5)
    moved = set(stage.sprites(state, READOUT, 0))
    assert len(moved - first) == (4 if focus is None else 0)
    rival.field = rival.field.with_cells([(0, 0)], "T")
    (changed,) = bounds(set(stage.sprites(state, READOUT, 0)) - moved)
    assert changed.contains(stage.layout.stations[4].well)


@pytest.mark.parametrize(
    "change", [{"place": 3}, {"is_target": True}, {"team": 5}, {"note": "1"}, {"name": "Ann"}]
)
@pytest.mark.parametrize(("seats", "focus"), [(8, 0), (8, 1), (2, 0)])
def test_every_part_of_a_tag_shows_on_a_well_of_any_kind(change, seats, focus):
    state, readout = room("sprint", seats), READOUT._replace(tags=TAGS[:seats])
    stage = Stage(Viewport(390, 700, 1), state.rules, Style("flat", focus=focus))

    def pixels(readout):
        return [(it[0].get_buffer().raw, it[1]) for it in stage.sprites(state, readout, 0)[1:]]

    tags = (TAGS[0], TAGS[1]._replace(**change), *TAGS[2:seats])
    assert pixels(readout) != pixels(readout._replace(tags=tags))


@pytest.mark.parametrize(("mode", "options"), [("retro", {}), ("custom", {"width": 4})])
@pytest.mark.parametrize("view", LOOKS)
def test_a_race_of_other_rules_stays_inside_the_window(mode, options, view):
    state, viewport = room(mode, **options), Viewport(320, 568, 1)
    stage = Stage(viewport, state.rules, Style(view, focus=7))
    boxes = bounds(stage.sprites(state, READOUT, 0))
    for station in stage.layout.stations[:7]:
        assert any(box.contains(station.well) for box in boxes[1:] if viewport.safe.contains(box))


@pytest.mark.parametrize("name", ["W" * 16, "Ann", "", "a\x00b\nc", "名前" * 8])
def test_a_name_fits_its_room_at_a_legible_size(name):
    line = shortened(name, 14, 10, 40, TEXT)
    assert line.width <= 40
    assert not name or line.height >= shortened("W", 10, 10, 40, TEXT).height


@pytest.mark.parametrize("view", LOOKS)
def test_a_stack_that_tops_out_stays_under_the_figures(view):
    field = "-".join(["6###1"] * 19)
    rig = Rig(size=(800, 600), mode="versus", view=view, field=field, incoming=10)
    panel = rig.session.stage.layout.panel
    above = (panel.left + 50, 0, panel.width - 100, panel.top)
    before = rig.app.canvas.frame.subsurface(above).copy().get_buffer().raw
    rig.top_out()
    assert len(rig.game.field.rows) > 26
    assert rig.app.canvas.frame.subsurface(above).copy().get_buffer().raw == before


@pytest.mark.parametrize("mode", ["versus", "classic"])
@pytest.mark.parametrize("size", [(568, 320), (844, 390), (640, 480)], ids=str)
def test_a_banner_overlaps_no_figures(mode, size):
    rig = Rig(size=size, mode=mode, view="flat")
    rig.tap("Escape")
    box, shown = rig.screen.menu.picture().box, set(rig.screen.sprites())
    figures = rig.session.stage.hud.sprites(rig.screen.readout()._replace(has_banner=True))
    assert box.collidelist(bounds(shown.intersection(figures))) == -1


@pytest.mark.parametrize(("size", "name"), [((320, 568), "J1"), ((1280, 720), "J1 Você")])
def test_your_own_tag_is_your_number_alone_where_more_would_be_cut(size, name):
    with spying() as spy:
        Rig(size=size, mode="versus", seats=4, lang="pt-BR").run(100)
    assert {it.words for it in spy.asked_for if it.words.startswith("J1")} == {name}
