"""The play screen: it sorts input between commands, the banner and the game, and draws them."""

from typing import Any

from pygame import Rect

from game.engine.tension import depth, is_high
from game.host.signals import MOUSE, Down, Input, Picked, Pointer, Signal
from game.input.bindings import BUTTONS
from game.input.navigation import CHOOSING
from game.screens.play.banner import Banner
from game.screens.play.driver import Driver
from game.screens.screen import Screen
from game.view.render.canvas import Sprite


class PlayScreen(Screen):
    def __init__(self, driver: Driver) -> None:
        super().__init__(driver.ui)
        self.driver = driver
        self.name = driver.name
        self._told: tuple[object, dict[str, Any]] = (None, {})

    @property
    def menu(self) -> Banner | None:
        return self.driver.banner

    def trail(self) -> list[str]:
        return self.driver.trail()

    def objection(self) -> str:
        return self.driver.objection()

    def enter(self) -> None:
        self.driver.enter()

    def cover(self) -> None:
        self.driver.cover()

    def leave(self) -> None:
        self.driver.leave()

    def back(self) -> None:
        self.driver.back()

    def notice(self, signal: Signal) -> None:
        self.driver.notice(signal)

    def update_always(self, now_ms: float) -> bool:
        return self.driver.update_always(now_ms)

    def takes_quietly(self, signal: Signal) -> bool:
        return not self.driver.banner and self.driver.takes_quietly(signal)

    def input(self, signal: Input) -> None:
        driver, banner = self.driver, self.driver.banner
        if isinstance(signal, Picked) and not banner:
            driver.do(dict(enumerate(self._offered())).get(signal.item, ""))
            return
        seat, action = driver.route(signal)
        if (
            isinstance(signal, Down)
            and self._is_a_command(signal, action)
            and driver.do(action, seat)
        ):
            return
        if banner and not self._is_meant_for(banner, signal, seat if action in BUTTONS else None):
            return
        if isinstance(signal, Pointer) and self._on_a_button(signal, seat):
            return
        (banner or driver).input(signal)

    def _is_a_command(self, press: Down, action: str) -> bool:
        """Under a banner the menu's keys come first, except for what the banner itself names."""
        banner = self.driver.banner
        if not banner or not self.ui.devices.move_for(press.device, press.code):
            return True
        return action in banner.named and press.code not in CHOOSING

    @staticmethod
    def _is_meant_for(banner: Banner, signal: Input, seat: int | None) -> bool:
        match signal:
            case Down(code="Escape") | Pointer(device="mouse"):
                return True
            case Down() | Pointer(phase="press"):
                return banner.hears(signal.time_ms, seat)
        return True

    def _on_a_button(self, signal: Pointer, seat: int | None) -> bool:
        driver, banner = self.driver, self.driver.banner
        if signal.phase not in ("move", "press") or (
            banner and banner.picture().box.collidepoint(signal.spot)
        ):
            return False
        places = driver.buttons().items()
        under = next((name for name, rect in places if rect.collidepoint(signal.spot)), "")
        driver.hover = under if signal.device == MOUSE else ""
        self.ui.display.point(bool(under))
        return signal.phase == "press" and driver.do(under, seat)

    def update(self, now_ms: float) -> bool:
        driver = self.driver
        stage = driver.stage
        was_busy = stage.busy
        self.ui.stale |= stage.advance(now_ms) or was_busy != stage.busy
        busy = driver.update(now_ms)
        return (driver.banner.update(now_ms) or stage.busy or busy) if driver.banner else busy

    def sprites(self) -> list[Sprite]:
        driver = self.driver
        banner, stage, readout = driver.banner, driver.stage, driver.readout()
        if not banner:
            caption = driver.caption_picture()
            over = driver.overlay() + (caption.sprites if caption else [])
            return stage.sprites(driver.game, readout, self.ui.now_ms) + over
        readout, dimmed = readout._replace(has_banner=True), driver.paused or not stage.busy
        return stage.sprites(driver.game, readout, self.ui.now_ms, dimmed) + banner.sprites()

    def room_for_messages(self) -> Rect | None:
        layout = self.driver.stage.layout
        roomy = layout.wide and layout.help.width > 200 * self.ui.viewport.unit
        return layout.help if roomy else None

    def tension(self) -> tuple[int, bool] | None:
        driver, game = self.driver, self.driver.game
        if driver.banner or not driver.has_music:
            return None
        return depth(game), is_high(game.players[driver.focus or 0].field, game.rules)

    def _offered(self) -> dict[str, str]:
        names = self.driver.offered()
        commands = self.driver.commands() if names else {}
        return {name: commands[name].label for name in names if name in commands}

    def narration(self) -> dict[str, Any]:
        """In plain play it is the very same object for as long as the panel's figures are."""
        driver = self.driver
        readout = None if driver.banner or any(driver.stage.extras) else driver.readout()
        if readout is None or readout is not self._told[0]:
            self._told = readout, self._narration()
        return self._told[1]

    def _narration(self) -> dict[str, Any]:
        driver = self.driver
        player = driver.game.players[driver.focus or 0]
        figures = f"Score {player.score}, level {player.level}, lines {player.lines}"
        told = {"title": f"{driver.mode.title}: {self.name}"} | super().narration()
        if not driver.banner and (caption := driver.caption()):
            parts = (caption.title, caption.words, ", ".join(caption.keys), caption.unseen)
            told["note"] = ". ".join(filter(None, parts))
        if not driver.banner and (offered := self._offered()):
            told |= {"items": list(offered.values()), "selected": 0}
        wants = {"playing": not driver.banner, "keys": driver.keys_with_ctrl()}
        return told | wants | {"figures": figures, "game": driver.report()}
