"""A game, drawn in one look at one size. A resize makes a new stage, and its caches go with it."""

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect

from game.engine.events import Event
from game.engine.rules import Rules
from game.engine.state import State
from game.view.board.arena import Arena
from game.view.board.hud import Hud
from game.view.board.layout import NO_EXTRAS, Extras, Layout, Margins, arrange
from game.view.board.readout import Readout, WellTag
from game.view.board.well_size import shrunk
from game.view.looks.catalogue import look_for
from game.view.looks.skin import PLAIN, Skin
from game.view.render.canvas import COPY, Sprite, opaque, put, touch
from game.view.render.viewport import Viewport

if TYPE_CHECKING:
    from game.view.board.crowd.thumbnail import Thumbnail
    from game.view.looks.neon.moods import Scene


class Style(NamedTuple):
    """The choices that a stage is built for. `view` and `theme` name its look."""

    view: str
    calm: bool = False  # Reduces motion.
    skin: Skin = PLAIN
    extras: Extras = NO_EXTRAS
    focus: int | None = None  # See `layout.arrange`.
    theme: str = ""
    # With three or more rivals and no focus, the seats that get full wells: those of the people
    # here. If there are none, the game is being watched and all its wells are alike.
    people: tuple[int, ...] = ()
    is_straight: bool = False  # Whether the neon view's camera looks straight on.
    well_size: float = 1  # As a share of the largest that fits.


_NO_TAG = WellTag("")


def layout_for(viewport: Viewport, rules: Rules, style: Style) -> Layout:
    """Return where a stage in this style has its wells, panels and buttons."""
    layout = _largest(viewport, rules, look_for(style.view, style.theme).margins(rules), style)
    has_caption = bool(style.extras.caption_lines or style.extras.caption_buttons)
    return shrunk(layout, style.well_size)._replace(has_caption=has_caption)


def _largest(viewport: Viewport, rules: Rules, margins: Margins, style: Style) -> Layout:
    if not rules.is_crowd:
        return arrange(viewport, rules, margins, style.extras, style.focus)
    from game.view.board.crowd.layout import arrange_crowd

    large = style.people if style.focus is None else (style.focus,)
    return arrange_crowd(viewport, rules, margins, style.extras, large)


class Stage:
    """Draws a whole game: the backdrop, an `Arena` or `Thumbnail` for each field, and the `Hud`."""

    def __init__(self, viewport: Viewport, rules: Rules, style: Style) -> None:
        look = look_for(style.view, style.theme, style.is_straight)
        skin = style.skin.for_rules(rules)
        self.layout = layout = layout_for(viewport, rules, style)
        self.hud = Hud(viewport, layout, look)
        self._shared = rules.shared_field
        self._backdrop = look.backdrop(viewport, layout, rules)
        self._veil = opaque((viewport.width, 64))
        self._veil.fill((150, 154, 170))
        self._arena_at = {
            seat: Arena(look, station, rules, self._backdrop, skin)
            for seat, station in enumerate(layout.stations)
            if not station.is_thumbnail
        }
        self._arenas = list(self._arena_at.values())
        # An inset stands in the larger well's margin, so it goes on top.
        self._back_to_front = sorted(self._arena_at, key=lambda n: -layout.stations[n].cell)
        self._thumbnails: dict[int, Thumbnail] = {}
        if rules.is_crowd:
            from game.view.board.crowd import thumbnail

            self._thumbnails = {
                seat: thumbnail.Thumbnail(station, rules, skin, is_live=not self._arenas)
                for seat, station in enumerate(layout.stations)
                if station.is_thumbnail
            }
        # The seats whose falling pieces are not drawn, so that their moves change no pixel.
        self.still_seats = frozenset(self._thumbnails if self._arenas else ())
        self._focus = None if self._shared else style.focus
        for arena in self._arenas:
            arena.taken = self.hud.gauges.boxes
            arena.effects.calm = style.calm
            arena.effects.sky = layout.sky if look.glass else None
        self._calm, self._look = style.calm, look
        self._depth: int | None = None
        self._scene: Scene | None = None
        self._relighting: Iterator[Rect] | None = None
        self._relit: list[Sprite] = []  # Shown once, so that the canvas paints there.
        self.skin, self.extras = skin, style.extras

    def cell_rect(self, x: int, y: int) -> Rect:
        """Return the pixels of a cell in the first full well."""
        return self._arenas[0].cell_rect(x, y)

    def reset(self) -> None:
        """Drop every effect: the game has paused, restarted or jumped."""
        for arena in self._arenas:
            arena.reset()

    def notice(self, events: list[Event], now_ms: float) -> None:
        """Pass each of the game's events to the field that it concerns."""
        for seat, arena in self._arena_at.items():
            own = [e for e in events if self._shared or e.seat == seat or e.kind == "end"]
            if own:
                arena.notice(own, now_ms)

    def show_attack(self, attack: Event, target: int | None, now_ms: float) -> None:
        """Show an attack on its way to a seat, unless it passes between two thumbnails."""
        if target is None or not self._look.sparkles:
            return
        if arena := self._arena_at.get(attack.seat) or self._arena_at.get(target):
            wells = [self.layout.stations[seat].well for seat in (attack.seat, target)]
            arena.effects.attack(attack.lines, wells[0], wells[1], now_ms)

    def announce(self, words: str, now_ms: float) -> None:
        """Show large words in the middle of every well."""
        for arena in self._arenas:
            arena.announce(words, now_ms)

    def advance(self, now_ms: float) -> bool:
        """Move the animations on to `now_ms`, and return whether the picture has changed."""
        changed = [arena.advance(now_ms) for arena in self._arenas]
        if self._relighting:
            band = next(self._relighting, None)
            self._relighting = None if band is None else self._relighting
            self._relight(band or Rect())
            return True
        return any(changed)

    def _change_mood(self, depth: int) -> None:
        """Relight the backdrop for `depth`: gradually, or at once on a new or calm stage."""
        at_once, self._depth = self._calm or self._depth is None, depth
        if not (self._look.glass and (depth or self._scene or self._look.mood_at)):
            return
        # The first level needs no relighting, so start-up does not import this.
        from game.view.looks.neon.moods import Scene, mood_at

        wells, planet = [each.well for each in self.layout.stations], self.layout.sky.scale_by(0.55)
        self._scene = self._scene or Scene(self._backdrop, wells, planet)
        mood = (self._look.mood_at or mood_at)(depth)
        self._relighting = self._scene.change_to(mood) or self._relighting
        if at_once and self._relighting:
            for band in self._relighting:
                self._relight(band)
            self._relighting = None

    def _recolour(self, depth: int) -> None:
        if self._look.colours_at:
            colours = self._look.colours_at(depth)
            skin = self.skin._replace(colours=colours)
            for arena in self._arenas:
                arena.recolour(skin)
            for thumbnail in self._thumbnails.values():
                thumbnail.recolour(skin)

    def _relight(self, band: Rect) -> None:
        if band:
            self._relit.append(touch(band))
            for arena in self._arenas:
                arena.relight(band)

    def still_ms(self, now_ms: float) -> float:
        """Return how many milliseconds the effects and the backdrop will stay as they are."""
        waits = [arena.still_ms(now_ms) for arena in self._arenas]
        return 0 if self._relighting else min(waits, default=inf)

    @property
    def busy(self) -> bool:
        """Whether anything is being animated."""
        return bool(self._relighting) or any(arena.busy for arena in self._arenas)

    @property
    def has_chores(self) -> bool:
        """Whether there may be sprites left to prepare in spare time."""
        return any(arena.has_chores for arena in self._arenas)

    def do_chore(self) -> bool:
        """Take one step of preparing sprites. Returns False if there was nothing to do."""
        return any(arena.do_chore() for arena in self._arenas)

    def sprites(
        self,
        game: State,
        readout: Readout,
        now_ms: float,
        dimmed: bool = False,
        banner: Rect | None = None,
    ) -> list[Sprite]:
        """Return the whole frame's sprites, back to front.

        `dimmed` darkens all but the HUD. The HUD leaves out whatever the `banner` would overlap.
        """
        own = State(game.rules, [game.players[self._focus]]) if self._focus else game
        if (depth := self._look.progress(own)) != self._depth:
            self._change_mood(depth)
            self._recolour(depth)
        sprites: list[Sprite] = [(self._backdrop, (0, 0), None, COPY), *self._relit]
        self._relit = []
        for seat in self._back_to_front:
            arena = self._arena_at[seat]
            players = game.players if self._shared else game.players[seat : seat + 1]
            sprites += arena.sprites(game, players, readout, now_ms)
        for seat, thumbnail in self._thumbnails.items():
            tag = readout.tags[seat] if readout.tags else _NO_TAG
            sprites += thumbnail.sprites(game.players[seat], tag, readout.pieces)
        if dimmed:
            rows = range(0, self._backdrop.height, self._veil.height)
            sprites += [put(self._veil, 0, y, blend=pygame.BLEND_RGB_MULT) for y in rows]
        if banner:
            return sprites + self.hud.sprites_clear_of(readout, banner)
        return sprites + self.hud.sprites(readout)
