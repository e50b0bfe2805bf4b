"""Text grows, contrast follows the system, and a screen reader's signals work every menu."""

import pygame
import pytest

from game.coach.lessons import all_lessons
from game.host import signals
from game.view.board.miniature import miniature
from game.view.looks.skin import PLAIN
from game.view.menus.notice import notice
from game.view.render import legibility, lettering
from game.view.render.canvas import bounds
from game.view.render.colours import GLASS, luminance
from game.view.render.paragraph import fitted
from tests.remote import Remote
from tests.rig import Rig
from tests.seen_text import Line, spying
from tests.tour import walk_in
from tests.wire import MeshLine, Wire

LESSON = next(it.name for it in all_lessons() if it.title == "DT cannon")
PHONE, SIDEWAYS = (320, 568), (568, 320)


@pytest.fixture
def spy():
    with spying() as spy:
        yield spy


def with_system(rig, **preferences):
    rig.host.size = rig.host.size._replace(**preferences)
    rig.tell(signals.DisplayChanged())
    return rig


def lines_of(spy, sprites):
    return [it for it in spy.placed(sprites) if isinstance(it, Line)]


def size_of(spy, rig, words):
    return max(it.size for it in lines_of(spy, rig.screen.sprites()) if words in it.words)


def test_text_starts_at_the_browsers_size_and_the_setting_overrides_it(spy):
    rig = Rig(size=(1280, 720))
    rig.choose("Settings", "Sight and motion")
    sizes = [size_of(spy, with_system(rig, font_scale=it), "Contrast") for it in (0.5, 1, 3, 1.5)]
    assert sizes == [17, 17, 34, 26]
    assert rig.item("Text size")["detail"].endswith("150%")
    rig.tap("ArrowRight")
    assert (rig.item("Text size")["value"], size_of(spy, rig, "Contrast")) == ("100%", 17)
    rig.tap("ArrowLeft ArrowLeft")
    assert size_of(spy, rig.reload(), "Contrast") == 34


@pytest.mark.parametrize(("size", "least"), [((390, 844), 1.7), ((1280, 720), 1.65)])
def test_the_browsers_zoom_makes_text_grow(spy, size, least):
    rig = Rig(size=size)
    rig.choose("Settings")
    usual = size_of(spy, rig, "Sound")
    assert size_of(spy, with_system(rig, density=2), "Sound") / usual >= least


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, (1280, 720)])
def test_figures_captions_banners_and_notices_grow_and_the_well_stays_playable(spy, size):
    def measured(font_scale):
        rig = with_system(Rig(size=size, lesson=LESSON), font_scale=font_scale)
        cell = rig.session.stage.layout.main.cell
        caption = rig.screen.caption_picture()
        sizes = [
            size_of(spy, rig, rig.state["hud"]["rows"][0][0]),
            lines_of(spy, caption.sprites)[-1].size,
        ]
        sizes.append(lines_of(spy, notice("Saved.", rig.app.ui.viewport))[0].size)
        rig.tap("KeyP")
        return cell, [*sizes, size_of(spy, rig, "Resume")]

    (cell, usual), (smaller_cell, large) = measured(1), measured(2)
    assert min(after / before for before, after in zip(usual, large, strict=True)) >= 1.25, (
        usual,
        large,
    )
    assert smaller_cell >= max(10, 0.74 * cell)


def test_a_long_caption_has_pages_that_turn_by_themselves_and_at_a_tap():
    rig = with_system(Rig(size=SIDEWAYS, lesson=LESSON), font_scale=2)
    caption = rig.screen.caption_picture()
    assert len(caption.pages) > 1
    first = caption.sprites
    rig.run(2000)
    assert caption.sprites is first
    rig.run(8000)
    second = caption.sprites
    assert second is not first
    rig.click(caption.box, "touch")
    assert (rig.screen.caption_picture().sprites is second, rig.player["pieces"]) == (False, 0)


@pytest.mark.parametrize("by", ["keys", "wheel", "finger"])
def test_a_long_note_is_read_from_its_top_and_scrolls_to_its_buttons_and_back(spy, by):
    wire = Wire()
    rig = Remote(wire, [], wire.add_line(MeshLine), size=SIDEWAYS)
    with_system(rig, font_scale=2).choose("Online", "Open a room")

    def scroll(way):
        if by == "keys":
            return rig.tap("ArrowDown" if way > 0 else "ArrowUp")
        if by == "wheel":
            return rig.tell(signals.Wheel(way))
        for phase, y in (("press", 150), ("move", 150 - 40 * way), ("release", 150 - 40 * way)):
            rig.point(phase, 200, y, "touch")
        return rig.frame()

    first = [it.words for it in lines_of(spy, rig.screen.sprites())]
    seen = dict.fromkeys(first)
    assert not rig.item("Agree and open a room")["box"]
    for way in (1, -1):
        for _ in range(12):
            scroll(way)
            shown = [it.words for it in lines_of(spy, rig.screen.sprites())]
            seen |= dict.fromkeys(shown)
            if is_there := rig.item("Cancel")["box"] if way > 0 else shown == first:
                break
        assert is_there
    assert rig.note in " ".join(seen)


def test_a_label_shrinks_a_little_then_wraps_and_nothing_shrinks_below_the_floor(spy):
    Rig()
    words = "Standardwerte wiederherstellen"
    width = lettering.width_of(words, 20)
    assert (fitted(words, 20, width - 10).lines, fitted(words, 20, width // 2).lines) == (
        (words,),
        tuple(words.split()),
    )
    assert fitted(words, 20, 30).size == 16
    line = lettering.text(words, 20, fit=60)
    assert (line.width <= 60, spy.lines[line].size) == (True, legibility.LEAST_TEXT_CSS)


@pytest.mark.parametrize(
    "message", ["保存できませんでした。" * 5, f"Open https://example.test/{'x' * 70}"]
)
def test_a_message_with_no_spaces_or_a_link_is_wrapped_and_not_shrunk(spy, message):
    viewport = with_system(Rig(size=PHONE), font_scale=2).app.ui.viewport
    lines = lines_of(spy, notice(message, viewport))
    assert (len(lines) > 2, lines[0].size >= 22) == (True, True)


def contrast_of(frame, ink):
    """Compare a line's strokes with its ground. A twentieth at each end is left out as stray."""
    part = frame.subsurface(ink.inflate(2, 2).clip(frame.get_rect()))
    pixels = pygame.image.tobytes(part, "RGB")
    colours = zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)
    levels = sorted(map(luminance, colours))
    return (levels[len(levels) * 19 // 20] + 0.05) / (levels[len(levels) // 20] + 0.05)


def test_in_high_contrast_every_line_of_every_screen_has_seven_to_one_in_its_pixels(spy):
    rig = with_system(Rig(size=(1280, 720)), wants_contrast=True)
    ratios = {}
    for name in walk_in(rig):
        rig.app.message = ""
        rig.tell(signals.DisplayChanged())
        menu = rig.screen.menu
        for line in lines_of(spy, (menu or rig.screen).sprites()):
            ratios[name, line.words] = contrast_of(rig.app.canvas.frame, line.ink)
    assert len(ratios) > 500
    assert {place: ratio for place, ratio in ratios.items() if ratio < 7} == {}


def test_contrast_follows_the_system_live_unless_it_is_set_and_leaves_no_trace():
    rig = Rig(mode="tetraglow", seed=1)
    rig.tap("KeyP")
    rig.run(600)

    def pixels(wants_contrast):
        with_system(rig, wants_contrast=wants_contrast)
        return pygame.image.tobytes(rig.app.canvas.frame, "RGB")

    usual, high = pixels(False), pixels(True)
    assert (high != usual, high[:3], pixels(False) == usual) == (True, bytes(3), True)
    rig.saves.settings["contrast"] = "usual"
    assert pixels(True) == usual
    rig.saves.settings["contrast"] = "high"
    assert pixels(False) == high


def test_a_ghosts_small_stack_follows_a_change_of_contrast():
    rig = Rig(mode="marathon", seed=1)
    given = rig.game.players[0].field, 20, "Best", rig.session.stage.layout.main, PLAIN

    def ground(wants_contrast):
        with_system(rig, wants_contrast=wants_contrast)
        picture = miniature(*given)[-1][0]
        return tuple(picture.get_at(picture.get_rect().center))

    assert (ground(False), ground(True)) == (GLASS, (0, 0, 0, 255))


def test_a_slider_and_a_stepper_are_worked_and_announced():
    rig = Rig()
    rig.choose("Settings")
    sound, _, view, link = rig.host.told["controls"][:4]
    assert (sound["share"], view["more"], link, rig.host.told["change"]) == (
        0.7,
        "View: next",
        None,
        "",
    )
    for signal, change in (
        (signals.Picked(0, "left"), "Sound: 60%"),
        (signals.Picked(0, "slide", 0.25), "Sound: 25%"),
        (signals.Picked(0, "slide", 9), "Sound: 100%"),
        (signals.Picked(2, "right"), "View: Neon"),
        (signals.Picked(3, "slide", 0.5), "View: Neon"),
    ):
        rig.tell(signal)
        assert (rig.state["screen"], rig.host.told["change"]) == ("settings", change)


def test_every_screen_offers_items_or_a_way_out_and_every_list_a_way_back():
    rig = Rig()
    for name in walk_in(rig):
        told, menu = rig.host.told, rig.screen.menu
        if not menu:
            assert told["way_out"] in ("Pause", "Back"), name
        elif menu.page().style == "list":
            assert told["way_out"] or any(it.choose == menu.back for it in menu.page().items), name


def test_tab_goes_through_every_item_and_is_let_go_at_the_ends():
    rig = with_system(Rig(size=SIDEWAYS), font_scale=2)
    assert rig.host.told["tabs"] == [1]
    for place in range(1, len(rig.labels)):
        rig.tell(signals.Tabbed(1))
        menu = rig.state["menu"]
        assert (menu["selected"], bool(menu["items"][place]["box"])) == (place, True)
    assert rig.host.told["tabs"] == [-1]


def test_a_large_message_leaves_the_floor_of_a_running_game_in_sight():
    rig = with_system(Rig(size=PHONE, mode="marathon", lang="ru"), font_scale=2)
    message = "Две минуты на высокой скорости. В зачёт идёт первый финиш."
    card, *_ = notice(message, rig.app.ui.viewport, rig.screen.room_for_messages())
    assert bounds([card])[0].top >= rig.session.stage.layout.main.well.bottom


def test_the_row_that_turns_the_sheets_of_results_stays_where_it_is():
    rig = with_system(Rig(size=PHONE, mode="tetraglow"), font_scale=2)
    rig.top_out()
    rig.choose("Results")
    boxes = []
    for _ in range(4):
        boxes.append(rig.item("Show")["box"])
        rig.tap("ArrowRight")
    assert boxes == boxes[:1] * 4
