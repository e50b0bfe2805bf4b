"""Which language a player gets, and what a change of it does."""

import pygame
import pytest

from game.host import signals
from game.host.desktop.languages import system_languages
from game.text.fumen import FumenPage, write_fumen
from game.view.render.lettering import without_glyphs
from tests.language.samples import CATALOGUES
from tests.rig import Languages, Memory, Rig


def pixels(rig):
    return pygame.image.tobytes(rig.app.canvas.frame, "RGB")


@pytest.mark.parametrize(
    ("preferred", "tag"),
    [
        ("es-MX", "es"),
        ("pt", "pt-BR"),
        ("zh", "zh-Hans"),
        ("zh-CN", "zh-Hans"),
        ("zh-TW", "zh-Hans"),
        ("nl ru_RU en", "ru"),
        ("en-GB ja", "en"),
        ("nl", "en"),
    ],
)
def test_the_first_frame_is_in_the_devices_language(device, preferred, tag):
    device.preferred = preferred.split()
    rig = Rig(languages=device)
    assert (rig.frames_run, rig.state["language"], Languages.announced) == (0, tag, tag)
    assert rig.host.told["items"][-1] == CATALOGUES.get(tag, ["Settings"])[0]


def test_english_fetches_nothing(device):
    Rig(languages=device).choose("Settings")
    assert device.asked == []


@pytest.mark.parametrize("tag", ["es", "ru", "ja", "ko", "zh-Hans"])
def test_a_languages_own_text_needs_one_pack(device, tag):
    Rig(languages=device, lang=tag)
    text = "".join(CATALOGUES[tag])
    assert (without_glyphs(text + text.upper()), device.asked) == (set(), [tag])


def test_a_choice_shows_at_once_is_kept_and_reaches_another_tab(device):
    rig = Rig(languages=device)
    other = Rig(rig.storage, languages=device)
    rig.choose("Settings", "Language")
    names = [
        "English",
        "Español",
        "日本語",
        "한국어",
        "Português (Brasil)",
        "Русский",
        "中文 (简体)",
    ]
    assert (rig.labels[1:], without_glyphs("".join(names))) == (names, set())
    rig.choose("Русский")
    assert (rig.state["menu"]["title"], rig.item("Русский")["value"]) == ("Язык", "In use")
    rig.tap("Escape Escape")
    assert rig.labels[-1] == "Настройки"
    Rig()  # The tabs share a process here, so this undoes the first one's change for the second.
    other.tell(signals.StorageChanged())
    assert other.host.told["items"][-1] == "Настройки"
    assert rig.reload().state["language"] == "ru"


def test_a_links_language_lasts_for_the_visit_and_is_in_no_link(device):
    rig = Rig(languages=device, mode="sprint", lang="JA", seed=1)
    assert (rig.state["language"], rig.state["mode"]) == ("ja", "sprint")
    assert "lang" not in "".join(rig.host.tab.trail)
    assert rig.reload().state["language"] == "ja"
    assert Rig(rig.storage, languages=device).state["language"] == "en"


def test_a_choice_in_settings_ends_a_links_language(device):
    rig = Rig(languages=device, screen="language", lang="es")
    rig.choose("Follow the device")
    assert (rig.state["language"], rig.reload().state["language"]) == ("en", "en")


def test_an_unknown_language_gets_a_message(device):
    device.preferred = ["es"]
    state = Rig(languages=device, lang="tlh").state
    assert state["language"] == "es"
    assert "tlh" in state["message"]
    assert "zh-Hans" in state["message"]


@pytest.mark.parametrize("stored", ['{"version": 1, "settings": {"language": 5}}', "[]", "{"])
def test_a_damaged_setting_follows_the_device(device, stored):
    device.preferred = ["es"]
    assert Rig(Memory({"tetraglow.settings": stored}), languages=device).state["language"] == "es"


def test_a_catalogue_that_cannot_be_fetched_leaves_english_until_it_is_chosen_again(device):
    device.is_offline = True
    rig = Rig(languages=device, lang="es", screen="language")
    assert rig.state["language"] == "en"
    assert "(es) could not be loaded" in rig.state["message"]
    device.is_offline, device.is_flowing = False, False
    rig.choose("Español")
    assert rig.item("Español")["value"] == "Loading"
    device.is_flowing = True
    rig.run(100)
    assert (rig.state["language"], rig.state["message"]) == ("es", "")


def test_a_links_language_that_cannot_be_fetched_leaves_the_players_own(device, monkeypatch):
    def fetch(pack, usual=device.fetch):
        device.is_offline = pack == "es"
        return usual(pack)

    monkeypatch.setattr(device, "fetch", fetch)
    device.preferred = ["ru"]
    state = Rig(languages=device, lang="es").state
    assert (state["language"], "(es)" in state["message"]) == ("ru", True)


def test_one_more_file_is_one_more_language_and_a_broken_one_is_reported(tmp_path):
    (tmp_path / "uk.po").write_text('msgid "Settings"\nmsgstr "Налаштування"\n', "utf-8")
    (tmp_path / "it.po").write_text("not a catalogue")
    assert Rig(languages=Languages(tmp_path), lang="uk").labels[-1] == "Налаштування"
    assert "(it) could not" in Rig(languages=Languages(tmp_path), lang="it").state["message"]


def test_a_game_draws_a_comment_again_when_its_letters_have_come(device):
    fumen = write_fumen([FumenPage(["###....###"], comment="開幕 Тест 오프너")])
    device.is_flowing = False
    rig = Rig(languages=device, fumen=fumen, seed=1)
    rig.run(200)
    blank = pixels(rig)
    device.is_flowing = True
    rig.run(200)
    assert pixels(rig) != blank
    assert without_glyphs(rig.state["caption"]["words"]) == set()


def test_letters_that_cannot_be_fetched_are_reported_and_tried_again(device):
    device.is_offline = True
    rig = Rig(languages=device, screen="language")
    rig.run(100)
    assert "shown as boxes" in rig.state["message"]
    assert device.asked == ["letters"]
    device.is_offline = False
    rig.tell(signals.Shown())
    assert without_glyphs("日本語") == set()


def test_the_desktop_reads_the_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert system_languages() == ["pt_BR"]
    monkeypatch.setenv("LANGUAGE", "nl:de")
    assert system_languages() == ["nl", "de"]


def test_the_opening_banner_of_a_daily_game_follows_a_choice_in_another_tab():
    rig = Rig(daily="2026-12-31", view="flat")
    assert rig.labels == ["Start", "Main menu"]
    Rig(rig.storage).choose("Settings", "Language", "Deutsch")
    Rig()  # The tabs share a process here, so this undoes the change for the first.
    rig.tell(signals.StorageChanged())
    assert rig.labels[1] == "Hauptmenü"


def test_an_import_that_changes_the_language_still_says_what_it_did(device):
    elsewhere = Rig(languages=device)
    elsewhere.saves.settings["language"] = "es"
    backup = elsewhere.backup()
    rig = Rig(languages=device)
    device.is_flowing = False
    rig.paste(backup)
    rig.choose("Import")
    device.is_flowing = True
    rig.run(100)
    assert (rig.state["language"], rig.state["message"]) == ("es", "Imported 1 setting.")
