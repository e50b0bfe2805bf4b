"""Drawing, breaking and typing text in any script."""

import pygame
import pytest

from game.host import signals
from game.host.desktop.typing_field import TypingField
from game.match.replay import formats
from game.view.menus import strips
from game.view.menus.metrics import Metrics
from game.view.menus.page import Item
from game.view.menus.rows import RowPlan
from game.view.render.colours import TEXT
from game.view.render.lettering import text, width_of, without_glyphs, wrap
from game.view.render.line_breaks import lines_of
from game.view.render.paragraph import fitted
from game.view.render.viewport import Viewport
from tests.rig import Rig
from tests.seen_text import spying
from web.languages import extracting


def drawn(words):
    return pygame.image.tobytes(text(words, 30), "RGBA")


@pytest.mark.parametrize(
    "words", ["Zoë Đặng µ", "Пётр Їжак", "髙橋さん♪𠮷", "김똠방", "张伟说：鑫"]
)
def test_a_name_has_its_letters_in_english(device, words):
    Rig(languages=device)
    assert without_glyphs(words) == set()
    assert len({drawn(letter) for letter in words}) == len(set(words))
    assert text(words, 30).size == (width_of(words, 30), text("A", 30).height)


def test_the_games_own_text_needs_no_fallback_font(device):
    Rig(languages=device)
    english = "".join("".join(message.id) for message in extracting.template())
    assert without_glyphs(english + english.upper()) == set()
    assert device.asked == []


def test_a_letter_that_no_font_has_is_named(device):
    Rig(languages=device)
    assert without_glyphs("aж日اก🙂") == set("اก🙂")


def test_a_blank_line_is_drawn_again_if_other_text_is_the_first_to_need_its_new_font(device):
    rig = Rig(languages=device)
    drawn("ж")  # This fetches the index.
    device.is_flowing = False
    blank = drawn("山")
    device.is_flowing = True
    width_of("山山", 30)  # A key press lays out a menu before the frame looks for fonts.
    rig.run(100)
    rig.tap("ArrowDown")
    assert drawn("山") != blank


def test_a_han_character_has_the_form_of_the_language(device):
    forms = {}
    for tag in ("ja", "zh-Hans", "en"):
        Rig(languages=device, lang=tag)
        forms[tag] = drawn("直")
    assert forms["en"] == forms["ja"] != forms["zh-Hans"]


@pytest.mark.parametrize(
    ("words", "most", "lines"),
    [
        ("今日は晴れ。明日", 5, ("今日は晴", "れ。明日")),
        ("あいうしょっく", 4, ("あいう", "しょっく")),
        ("あいう「え」お", 4, ("あいう", "「え」お")),
        ("使用Hold键，然后", 5, ("使用", "Hold", "键，然后")),
        ("블록을 빠르게 내리세요", 8, ("블록을 빠르게", "내리세요")),
        ("Il est prêt ? « Oui »", 11, ("Il est", "prêt ?", "« Oui »")),
        ("a Geschwindigkeit. b", 5, ("a", "Gesch", "windi", "gkei", "t. b")),
        ("。。。", 1, ("。", "。", "。")),
        ("", 5, ("",)),
        ("あいう • え", 4, ("あい", "う •", "え")),
        ("Garbage-Warteschlange", 15, ("Garbage-", "Warteschlange")),
    ],
)
def test_where_lines_break(words, most, lines):
    assert lines_of(words, " ", lambda line: len(line) <= most) == lines


def test_wrapped_lines_fit_and_lose_nothing(device):
    Rig(languages=device)
    words = "左に寄せて、Tスピンを狙う。Donaudampfschifffahrtsgesellschaft"
    lines = wrap(words, 15, 100)
    assert "".join(lines) == words
    assert max(width_of(line, 15) for line in lines) <= 100


def test_a_long_word_is_made_smaller_before_it_is_split_and_a_split_is_noticed():
    Rig()
    with spying() as spy:
        for width, split in ((150, set()), (40, {"Wahrscheinlichkeit"})):
            spy.asked_for.clear()
            fitted("Die Wahrscheinlichkeit", 30, width).sprites(TEXT, 0, 0)
            assert {line.broken_word for line in spy.asked_for} - {""} == split


def test_a_note_breaks_between_its_phrases_where_that_takes_no_more_lines():
    Rig()
    note, width = "Arrows: choose • Enter: play", width_of("Arrows: choose • Enter:", 20)
    assert strips.wrapped(note, 20, width) == ("Arrows: choose", "Enter: play")


def test_japanese_buttons_take_more_rows_rather_than_break_their_labels():
    Rig(lang="ja")
    items = [Item(label, beside=True) for label in ("もう一度", "リプレイ", "振り返り")]
    metrics = Metrics.of(Viewport(320, 568, 1, text_scale=2))
    rows = RowPlan(items, [[0, 1, 2]], metrics, width=300, gap=4, card_height=56).rows()
    assert [len(row.places) for row in rows] == [2, 1]


def test_a_rule_sets_name_takes_an_input_methods_text_and_travels_in_its_link():
    rig = Rig(mode="custom", width=6, title="幅６ー Узко!")
    rig.tap("KeyP")
    rig.choose("Keep these rules")
    assert rig.host.told["field"]["text"] == "幅６ー Узко"
    rig.tell(signals.Typed("せま", is_final=False))
    assert rig.host.told["field"]["text"] == "幅６ー Узко"
    rig.tell(signals.Typed("狭い\n"))
    rig.choose("Keep")
    assert (rig.state["message"], rig.host.told["field"]) == ("Kept as 狭い.", None)


def test_initials_in_any_script_reach_a_friend():
    rig = Rig(mode="tetraglow", seed=5)
    rig.top_out()
    rig.choose("Challenge a friend")
    rig.tell(signals.Edited("ж 山-김x"))
    rig.choose("Send the link")
    assert formats.read(rig.host.exchange.copied).by == rig.saves.settings["initials"] == "Ж山김"


def test_a_typed_comment_is_in_the_fumen_and_shows_when_that_is_opened():
    rig = Rig(mode="practice")
    rig.tap("KeyP")
    rig.choose("Share", "Copy fumen with a comment")
    rig.tell(signals.Edited("開幕TSD; потом"))
    rig.choose("Copy fumen")
    assert Rig(fumen=rig.host.exchange.copied).state["caption"]["words"] == "開幕TSD; потом"


def test_the_desktop_leaves_an_input_method_its_keys(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    enter = pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RETURN, key=pygame.K_RETURN, mod=0)
    letter = pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_a, mod=0)
    field = TypingField()
    assert field.signals(letter) is None
    field.follow({"box": [0, 0, 100, 40], "keys": ["Enter"]}, 1)
    assert (field.signals(letter), field.signals(enter)) == ([], None)
    composing = field.signals(pygame.Event(pygame.TEXTEDITING, text="やま"))
    assert (composing, field.signals(enter)) == ([signals.Typed("やま", is_final=False)], [])
    assert field.signals(pygame.Event(pygame.TEXTINPUT, text="山")) == [signals.Typed("山")]
    assert field.signals(enter) is None
    pygame.display.quit()
