"""The one play screen. It sorts input between commands, the banner and the game, and draws them."""

from typing import TYPE_CHECKING, Any, final

from pygame import Rect

from game.engine.tension import depth, is_high
from game.host import signals
from game.host.signals import MOUSE, TOUCH, Down, Input, Picked, Pointer, Signal
from game.input.bindings import BUTTONS
from game.input.navigation import CHOOSING
from game.language import as_sentences, listed, tr
from game.match import wording
from game.screens import routes
from game.screens.play.activity import Commands, Covered
from game.screens.play.banner import Banner
from game.screens.play.clocks import CLOCK_TICKS
from game.screens.play.phase import Phase
from game.screens.play.readout import readout_of
from game.screens.play.session import Session
from game.screens.play.spoken import spoken_figures, spoken_title
from game.screens.screen import Screen
from game.view.board.readout import Readout
from game.view.render.canvas import Sprite

if TYPE_CHECKING:
    from game.view.board.caption import Caption, CaptionPicture


@final
class PlayScreen(Screen):
    """Shows any session: a game, a lesson, a replay or an online round."""

    holds_game = True

    def __init__(self, session: Session, route: routes.Route, name: str = "play") -> None:
        super().__init__(session.services, route)
        self.session, self.name = session, name
        self._has_just_ended = False
        # Each of these is kept with the key that it was made for.
        self._readout: tuple[object, Readout] | None = None
        self._caption: tuple[object, CaptionPicture] | None = None
        self._banner_sprites: tuple[object, list[Sprite]] | None = None
        self._narration: tuple[object, dict[str, Any]] = (None, {})

    @property
    def menu(self) -> Banner | None:
        return self.session.phase.banner

    def bookmark(self) -> tuple[routes.Route, str | None]:
        return self.session.storage.bookmark(self.session.life.stored) or super().bookmark()

    def place(self) -> int:
        return self.session.clock.place()

    def go_to_place(self, place: int) -> None:
        self.session.clock.go_to_place(place)

    def history_entries(self) -> int:
        return 2 if self.session.is_game and not self.menu else 1  # The first Back pauses.

    def back(self) -> None:
        if self.history_entries() > 1:
            self.session.do("pause")
        elif not self.session.do("leave"):
            self.ui.close()

    def cover(self) -> None:
        self.notice(Covered())

    def leave(self) -> None:
        self.session.leave()

    def notice(self, signal: Signal) -> None:
        session = self.session
        for activity in session.activities:
            activity.notice(signal)
        if isinstance(signal, signals.Plugged):
            session.seating.connect()
        elif isinstance(signal, signals.Blurred | signals.Hidden):
            session.seating.let_go()  # The releases will go to some other window.
        elif isinstance(signal, signals.Unannounced) and session.is_game and not self.menu:
            session.phase.run(countdown=True)

    def handle_without_redraw(self, signal: Signal) -> bool:
        session = self.session
        if session.phase.banner or session.draft or not session.seating.people:
            return False
        if isinstance(signal, Pointer) and (signal.phase != "move" or session.has_buttons):
            return False
        return session.seating.input(signal, session.stage.layout)

    def input(self, signal: Input) -> None:
        session = self.session
        if isinstance(signal, Picked) and not self.menu:
            if signal.move == "back":
                self.back()
            elif signal.move == "choose":
                session.do(dict(enumerate(self._spoken())).get(signal.item, ""))
        elif (
            (isinstance(signal, Pointer) and self._takes_pointer(signal))
            or any(activity.input(signal) for activity in session.activities)
            or (isinstance(signal, Down) and self._takes_key(signal))
        ):
            return
        elif self.menu:
            self.menu.input(signal)
        else:
            session.seating.input(signal, session.stage.layout)

    def _takes_key(self, press: Down) -> bool:
        """Run the key's command, or swallow a press that a banner is not ready for."""
        banner, (seat, action) = self.menu, self.session.seating.action_of(press)
        # Under a banner the menu's keys come first, except for what the banner itself names.
        is_for_menu = banner and self.ui.devices.move_for(press.device, press.code)
        is_named = banner and action in banner.named and press.code not in CHOOSING
        if (is_named or not is_for_menu) and self.session.do(action, seat):
            return True
        if not banner or press.code == "Escape":
            return False
        return not banner.hears(press.time_ms, seat if action in BUTTONS else None)

    def _takes_pointer(self, signal: Pointer) -> bool:
        """Work the buttons round the well, or swallow a tap that a banner is not ready for."""
        session, banner, is_press = self.session, self.menu, signal.phase == "press"
        seat = session.seating.touch_seat if signal.device == TOUCH else None
        if (
            banner
            and is_press
            and signal.device == TOUCH
            and not banner.hears(signal.time_ms, seat)
        ):
            return True
        is_on_banner = banner and banner.picture().box.collidepoint(signal.spot)
        if is_on_banner or signal.phase not in ("move", "press"):
            return False
        if is_press and (paged := self._paged_caption()) and paged.box.collidepoint(signal.spot):
            paged.turn()
            return True
        places = self.buttons().items()
        under = next((name for name, rect in places if rect.collidepoint(signal.spot)), "")
        session.hover = under if signal.device == MOUSE else ""
        self.ui.display.point(bool(under))
        return is_press and bool(under) and session.do(under, seat)

    def update_always(self, now_ms: float) -> bool:
        return self.session.clock.follow(now_ms)

    def _paged_caption(self) -> "CaptionPicture | None":
        """Return the caption, if it has several pages."""
        was_paged = self._caption and len(self._caption[1].pages) > 1
        picture = self.caption_picture() if was_paged else None
        return picture if picture and len(picture.pages) > 1 else None

    def _turn_the_caption(self, now_ms: float) -> None:
        if paged := self._paged_caption():
            if now_ms >= paged.turns_at(now_ms):
                paged.turn()
                self.ui.stale = True
            self.ui.wake_in(paged.turns_at(now_ms) - now_ms)

    def update(self, now_ms: float) -> bool:
        if self._caption:
            self._turn_the_caption(now_ms)
        session = self.session
        stage = session.stage
        was_busy = session.phase.banner and stage.busy  # A banner dims the game once it is still.
        has_moved = stage.advance(now_ms)
        if self._has_just_ended or (was_busy and not stage.busy):
            self.ui.stale = True
        was_running = session.phase.current is Phase.RUNNING
        busy, banner = session.update(now_ms), session.phase.banner
        self._has_just_ended = bool(banner and was_running and session.phase.is_ended)
        if banner:
            busy = banner.update(now_ms) or stage.busy or busy or self._has_just_ended
        if self.ui.stale or self.ui.jobs:
            self._banner_sprites = None
        self.ui.stale |= has_moved
        return busy

    def use_spare_time(self, began_s: float) -> bool:
        return self.session.do_chores(began_s)

    def readout(self) -> Readout:
        """Return the panel, which is made again only when a figure or `Ui.epoch` has changed."""
        session, game = self.session, self.session.game
        tenths = game.tick // CLOCK_TICKS if session.shows_clock else 0
        still = session.stage.still_seats
        players = [(it.score, it.queue, it.hold) for it in game.players if it.seat not in still]
        if still and not tenths:  # What is written on the small wells may change at any time.
            tenths = game.tick // (5 * CLOCK_TICKS)
        key = self.ui.epoch, tenths, players, game.fallen
        if self._readout is None or self._readout[0] != key:
            self._readout = key, readout_of(session)
        return self._readout[1]

    def caption(self) -> "Caption | None":
        """Return the activities' captions as one: the first leads, and each other adds a line."""
        session = self.session
        if not session.stage.extras.caption_lines:
            return None
        first, *others = filter(None, (activity.caption() for activity in session.activities))
        lines = (wording.joined(": ", each.title, listed([*each.keys])) for each in others)
        buttons = tuple((name, it.button) for name, it in session.commands().items() if it.button)
        return first._replace(words=wording.joined("\n", first.words, *lines), buttons=buttons)

    def caption_picture(self) -> "CaptionPicture | None":
        """Return the caption as it is drawn, unless a banner is up."""
        if self.menu or not (caption := self.caption()):
            return None
        from game.view.board.caption import CaptionPicture  # A plain game has no caption.

        stage = self.session.stage
        pause = stage.hud.buttons(self.readout()).get("pause", Rect())
        given = (caption, stage.layout, self.ui.viewport, self.session.hover, pause)
        if not self._caption or self._caption[0] != (given, self.ui.text_epoch):
            self._caption = (given, self.ui.text_epoch), CaptionPicture(*given)
        return self._caption[1]

    def buttons(self) -> dict[str, Rect]:
        """Return the places on screen that run a command, by the command's name."""
        places = dict(self.session.stage.hud.buttons(self.readout()))
        if caption := self.caption_picture():
            places |= caption.places
        for activity in () if self.menu else self.session.activities:
            places |= activity.buttons()
        return places

    def sprites(self) -> list[Sprite]:
        session, now_ms = self.session, self.ui.now_ms
        banner, stage, readout = session.phase.banner, session.stage, self.readout()
        if self._has_just_ended:  # The result waits for the next frame, since this one is full.
            return stage.sprites(session.game, readout, now_ms)
        if banner:
            readout, dimmed = readout._replace(has_banner=True), readout.paused or not stage.busy
            over = self._sprites_of(banner)
            return stage.sprites(session.game, readout, now_ms, dimmed, banner.box) + over
        caption = self.caption_picture() if stage.extras.caption_lines else None
        if caption and len(caption.pages) > 1:
            self.ui.wake_in(caption.turns_at(now_ms) - now_ms)
        sprites = stage.sprites(session.game, readout, now_ms)
        if (touch := session.seating.touch) and not session.draft:
            sprites += touch.sprites(stage.layout, bool(caption) or stage.hud.lists_keys(readout))
        for activity in session.activities:
            sprites += activity.overlay()
        return sprites + caption.sprites if caption else sprites

    def _sprites_of(self, banner: Banner) -> list[Sprite]:
        """Draw the banner, unless nothing has changed but the effects behind it."""
        key = banner, self.ui.epoch
        if not self._banner_sprites or self._banner_sprites[0] != key:
            self._banner_sprites = key, banner.sprites()
        return self._banner_sprites[1]

    def room_for_messages(self) -> Rect | None:
        layout, viewport = self.session.stage.layout, self.ui.viewport
        if layout.wide:
            return layout.help if layout.help.width > 200 * viewport.text_unit else None
        if self.menu:
            return None
        safe, floor = viewport.safe, layout.main.well.bottom
        return Rect(safe.left, floor, safe.width, safe.bottom - floor)

    def tension(self) -> tuple[int, bool] | None:
        session, game = self.session, self.session.game
        if session.phase.banner or not session.has_music:
            return None
        return depth(game), is_high(game.players[session.focus or 0].field, game.rules)

    def narration(self) -> dict[str, Any]:
        # The very same object is returned for as long as the panel, or the banner, stays the same.
        banner = self.session.phase.banner
        is_plain = not (banner or any(self.session.stage.extras))
        source = self.readout() if is_plain else self._banner_sprites if banner else None
        if source is None or source is not self._narration[0]:
            self._narration = source, self._narrate(is_plain)
        return self._narration[1]

    def _spoken(self) -> Commands:
        """Return the commands that a screen reader is offered while there is no banner."""
        return {name: it for name, it in self.session.commands().items() if it.button or it.spoken}

    def _narrate(self, is_plain: bool) -> dict[str, Any]:
        session, keys = self.session, self.session.seating.keys_with_ctrl
        player = session.game.players[session.focus or 0]
        told = {"title": spoken_title(session.mode, self.name)} | super().narration()
        if self.menu:
            keys = [code for code in keys if code.startswith("Control")]
        elif not is_plain:
            if caption := self.caption():
                parts = caption.title, caption.words, listed([*caption.keys]), caption.unseen
                told["note"] = as_sentences(*parts)
            if spoken := self._spoken():
                # There is no cursor here, so the current item is the one that Enter runs, if any.
                selected = [*spoken].index("choose") if "choose" in spoken else None
                told |= {"items": [it.label for it in spoken.values()], "selected": selected}
        if not self.menu:
            told["way_out"] = tr("Pause") if self.history_entries() > 1 else tr("Back")
            told["takes_touch"] = bool(session.seating.people)
        if session.is_game and not told.get("items"):  # The score changes too often to be spoken.
            level, lines = player.level, player.lines
            told["progress"] = tr("Level {level}, lines {lines}", level=level, lines=lines)
        figures = spoken_figures(player)
        for gauges in self.readout().gauges[session.focus or 0 :][:1]:
            figures += "".join(f". {it.label} {it.value}" for it in gauges if it.value)
        for tag in self.readout().tags:
            if tag.is_target:
                figures = ". ".join((figures, tr("Your next attack hits {name}", name=tag.name)))
        return told | {"playing": not self.menu, "keys": keys, "figures": figures} | self._report()

    def _report(self) -> dict[str, Any]:
        """Describe the game for an embedding page, which hears only of games that are played."""
        session, game = self.session, self.session.match.game
        if not (session.is_game and session.phase.has_run):
            return {}
        player = game.players[session.focus or 0]
        report = {"mode": game.rules.mode, "status": session.clock.status}
        figures = {"score": player.score, "level": player.level, "lines": player.lines}
        return {"game": {**report, "round": session.number, **figures}}
