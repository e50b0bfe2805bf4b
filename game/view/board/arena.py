"""One field with all that is on it: the stack, the pieces and their effects."""

from collections.abc import Callable, Iterator
from math import inf
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.engine import tension
from game.engine.board.field import GREY, Field
from game.engine.events import Event
from game.engine.player import Player
from game.engine.rules import Rules
from game.engine.state import PLAYING, WON, State
from game.view.board.effects import THREATS, Effects
from game.view.board.effects.callouts import Callouts, Word, words_for
from game.view.board.effects.geometry import Geometry
from game.view.board.garbage_meters import GarbageMeters
from game.view.board.layout import Station, headroom
from game.view.board.marks import outline, owner_mark
from game.view.board.readout import Readout, WellTag
from game.view.board.side_panels import SidePanels
from game.view.board.spotlight import spotlight
from game.view.looks.catalogue import Look
from game.view.looks.skin import Skin
from game.view.render.canvas import Sprite, bounds
from game.view.render.colours import DANGER, GOLD

if TYPE_CHECKING:
    from game.view.board.interludes import Interlude

_SWEEP_MS_A_ROW = 40


class Arena:
    """Draws one field: its well, stack, pieces, side panels and effects."""

    def __init__(
        self, look: Look, station: Station, rules: Rules, backdrop: Surface, skin: Skin
    ) -> None:
        self._look, self._skin = look, skin
        self._well = well = look.well(station, rules, skin)
        self.cell_rect = well.cell_rect
        self._station = station
        self._rules = rules
        self.effects = Effects(Geometry(well.cell_rect, station.cell, rules, skin))
        self.effects.is_plain = not (look.glass or rules.bonuses)
        self._playlist = self.effects.playlist
        below = look.margins(rules).below
        self.taken: Callable[[], list[Rect]] = list  # Gives the boxes that callouts must avoid.
        self._callouts = Callouts(station, rules, below, look.glass, backdrop.get_rect())
        self._is_inset = not station.queue.width  # It is too small for words and most effects.
        self._spotlight: list[Sprite] = []
        self._interlude: Interlude | None = None
        self._nothing = Field(rules.width, rules.height)
        self._field: Field | None = None
        self._stack: list[Sprite] = []
        self._warning: list[Sprite] = []
        self._pieces_key: object = None
        self._piece_sprites: list[Sprite] = []
        self._ended_ms: float | None = None
        self._swept = 0
        self._tag: tuple[WellTag | None, list[Sprite]] = None, []
        self._rows_in_sight = rules.visible_rows + int(headroom(rules))
        self.has_chores = True
        self._chores: Iterator[None] = iter(())
        well.paint_backdrop(backdrop)
        self._side = SidePanels(well, station, rules)
        self._side.paint_trays(backdrop)
        self._meters = GarbageMeters(well.cell_rect, station.cell, rules)
        self._first_chores, self._last_chores = self._side.chores(), self.effects.chores()
        if self._is_inset or not look.sparkles:
            self._last_chores = iter(())

    def recolour(self, skin: Skin) -> None:
        """Draw the pieces in another skin. This suits only a well that draws over its backdrop."""
        if skin != self._skin:
            self._skin, self._field, self._pieces_key = skin, None, None
            self._well = self._look.well(self._station, self._rules, skin)
            self._side = SidePanels(self._well, self._station, self._rules)

    def reset(self) -> None:
        """Stop every effect, and have the stack drawn afresh."""
        self._playlist.clear()
        self._ended_ms, self._swept, self._field = None, 0, None
        self._interlude = None

    def notice(self, events: list[Event], now_ms: float) -> None:
        """Start the effects and callouts for some of the game's events."""
        if self._look.sparkles and not self._is_inset:
            self.effects.notice(events, now_ms)
        elif self._look.sparkles:
            self.effects.notice([it for it in events if it.kind in THREATS], now_ms)
        if not self._is_inset and (words := words_for(events, self._rules)):
            self.call_out(words, now_ms)
        for event in events:
            if event.kind == "lock":
                self._begin_interlude([e for e in events if e.seat == event.seat], now_ms)
            elif event.kind in ("out", "end") and not self._swept:
                self._ended_ms = now_ms
                if event.status == WON and self._rules.shared_field and self._look.sparkles:
                    self.effects.fireworks(now_ms)

    def _begin_interlude(self, events: list[Event], now_ms: float) -> None:
        kinds = {event.kind for event in events}
        # A partner plays on through the delay, and so needs to see the true stack.
        is_delayed = "clear" in kinds and "spawn" not in kinds and not self._rules.has_partners
        if is_delayed or self._rules.invisible:
            from game.view.board.interludes import Interlude  # Most rules have none.

            wipes = not (self._look.sparkles or self.effects.calm)
            self._interlude = Interlude(events, now_ms, wipes)

    def relight(self, band: Rect) -> None:
        """Have the stack redrawn where the backdrop has been repainted inside `band`."""
        self._well.relight(band)
        self._field = None

    def call_out(self, words: list[Word], now_ms: float) -> None:
        """Show words beside the well, clear of the spotlight, in place of any that are there."""
        free_from = max((box.bottom for box in bounds(self._spotlight)), default=0)
        self._playlist.add(now_ms, *self._callouts.clips(words, free_from, self.taken()))

    def announce(self, words: str, now_ms: float) -> None:
        """Show large words in the middle of the well."""
        self._playlist.add(now_ms, self._callouts.countdown(words))

    def advance(self, now_ms: float) -> bool:
        """Move the animations on to `now_ms`, and return whether the picture has changed."""
        changed = self._playlist.advance(now_ms)
        if self._interlude:
            changed |= self._interlude.advance(now_ms)
            if self._interlude.is_over:
                self._interlude = None
        if self._ended_ms is not None:
            top = self._rules.visible_rows + 4
            rows = top if self.effects.calm else int(now_ms - self._ended_ms) // _SWEEP_MS_A_ROW
            if rows != self._swept:
                self._swept, self._field, changed = min(rows, top), None, True
            if rows >= top:
                self._ended_ms = None
        return changed

    def still_ms(self, now_ms: float) -> float:
        """Return how many milliseconds the animations will stay as they are."""
        interlude = self._interlude.still_ms(now_ms) if self._interlude else inf
        return min(self._playlist.still_ms(now_ms), interlude)

    @property
    def busy(self) -> bool:
        """Whether an effect or the end-of-game sweep is playing."""
        return self._playlist.busy or self._ended_ms is not None

    def do_chore(self) -> bool:
        """Take one step of preparing sprites. Returns False if there was nothing to do."""
        queues = (self._first_chores, self._chores, self._last_chores)
        self.has_chores = any(next(each, False) is None for each in queues)
        return self.has_chores

    def sprites(
        self, game: State, players: list[Player], readout: Readout, now_ms: float
    ) -> list[Sprite]:
        """Return the sprites of the field that `players` play on, from back to front."""
        field, interlude = players[0].field, self._interlude
        is_hidden = self._rules.invisible and game.status == PLAYING and not readout.reveals
        if is_hidden:
            field = self._nothing
        elif interlude and game.status == PLAYING:
            field = interlude.field(players[0])
        seat = players[0].seat
        tag = readout.tags[seat] if readout.tags else None
        is_out = bool(tag and players[0].top_out)
        is_playing = game.status == PLAYING and not (is_out or (tag and tag.place))
        won = game.status == WON and not is_out and (game.winner is None or seat in game.winners)
        if tag and self._ended_ms is None and (is_out or game.status == PLAYING):
            self._grey_at_once(is_out)
        if field is not self._field:
            self._field = field
            self._stack = self._well.stack(self._in_sight(field if won else self._greyed(field)))
            self._chores, self.has_chores = self._well.chores(field), True
            danger = tension.danger(len(field.rows), self._rules) if is_playing else 0
            self._warning = self.effects.warning(danger)
        sprites = self._stack + self._warning + self._playlist.sprites(now_ms)
        if is_hidden and interlude:
            sprites += interlude.fading_piece(self._well.block)
        if 0 < self._swept <= self._rules.visible_rows:
            sprites += self.effects.sweep(self._swept - 1, won)
        sprites += self._surroundings(players, readout, game.tick)
        if tag:
            sprites += self._tag_sprites(tag)
        if not (is_playing and readout.pieces):
            return sprites
        # Many frames are drawn only for an effect, and can reuse the pieces' sprites.
        marks = readout.ghost, readout.suggestion, readout.misplaced, readout.marked_seat
        key = (self._stack, marks, is_hidden, [(each.piece, each.level) for each in players])
        if key != self._pieces_key:
            self._pieces_key = key
            # The ghost piece would trace the top of an invisible stack.
            shown = readout._replace(ghost=False) if is_hidden else readout
            self._piece_sprites = self._pieces(game, players, shown)
        return sprites + self._piece_sprites

    def _grey_at_once(self, is_out: bool) -> None:
        """Follow a rival who is found to be out, or in again, with no event to say so."""
        if is_out != bool(self._swept):
            self._swept, self._field = self._rules.height + 1 if is_out else 0, None

    def _in_sight(self, field: Field) -> Field:
        """Return the field without the rows that would rise into the figures above the well."""
        rows = self._rows_in_sight
        if len(field.rows) <= rows or self._rules.shared_field:
            return field
        return Field(field.width, field.height, field.rows[:rows], field.kinds[:rows])

    def _tag_sprites(self, tag: WellTag) -> list[Sprite]:
        if tag != self._tag[0]:
            from game.view.board.tags import on_full_well  # Solo play has no tags.

            self._tag = tag, on_full_well(tag, self._station)
        return self._tag[1]

    def _surroundings(self, players: list[Player], readout: Readout, tick: int) -> list[Sprite]:
        """Return the sprites of the trays, the garbage meters and the spotlight."""
        sprites = []
        if readout.spotlight and self._station.info:
            sprites += spotlight(*readout.spotlight, self._station, self._look)
        self._spotlight = sprites.copy()
        # A banner would half cover the trays, so they are left empty. Partners' cards stay.
        if not readout.has_banner or self._rules.has_partners:
            names = () if readout.tags else readout.names
            for player in players:
                sprites += self._side.sprites(player, names, readout.previews)
            if not (readout.tags and players[0].top_out):
                sprites += self._meters.sprites(players[0], tick)
        return sprites

    def _pieces(self, game: State, players: list[Player], readout: Readout) -> list[Sprite]:
        well = self._well
        sprites = []
        if readout.ghost:
            for player in players:
                ghost = game.ghost(player)
                if ghost and ghost != player.piece and self._rules.shows_ghost(player.level):
                    sprites += well.ghost(ghost)
        is_marked = players[0].seat == readout.marked_seat
        if readout.misplaced and is_marked:
            sprites.append(outline(well.cell_rect, readout.misplaced, DANGER, dashed=False))
        if readout.suggestion and is_marked:
            sprites.append(outline(well.cell_rect, readout.suggestion, GOLD, dashed=True))
        live = [(player.seat, player.piece) for player in players if player.piece]
        for _, piece in sorted(live, key=lambda entry: entry[1].y):
            sprites += well.piece(piece)
        if len(players) > 1:
            sprites += [owner_mark(well.cell_rect, piece, seat) for seat, piece in live]
        return sprites

    def _greyed(self, field: Field) -> Field:
        if not self._swept:
            return field
        to_grey = {ord(kind): GREY for kind in self._rules.kinds}
        kinds = [row.translate(to_grey) for row in field.kinds[: self._swept]]
        return Field(field.width, field.height, field.rows, [*kinds, *field.kinds[self._swept :]])
