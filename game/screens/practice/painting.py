"""Painting as the player meets it: its keys, its palette and its caption."""

from functools import partial

from pygame import Rect

from game.engine.board.field import EMPTY, GREY, KINDS
from game.host.signals import Blurred, Down, Hidden, Input, Signal
from game.language import phrase, sentences, tr, tr_in
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.screen import PlayScreen
from game.screens.practice import captions
from game.screens.practice.editor import Editor
from game.screens.practice.painter import BRUSHES, Painter
from game.view.board import palette
from game.view.board.caption import Caption
from game.view.board.layout import NO_EXTRAS, Extras
from game.view.board.readout import Readout
from game.view.render.canvas import Sprite

_KEYS = {
    **{f"Digit{number}": f"brush {brush}" for number, brush in enumerate(BRUSHES, 1)},
    "Button4": "last_brush",
    "Button5": "next_brush",
    "Button3": "clear",
    "Delete": "clear",
}
_CURSOR_MOVES = {
    "left": phrase("Cursor left"),
    "right": phrase("Cursor right"),
    "up": phrase("Cursor up"),
    "down": phrase("Cursor down"),
}
# What a screen reader says. A piece's colour goes by its letter.
_BRUSH_LABELS = {GREY: phrase("Brush: grey"), EMPTY: phrase("Brush: eraser")}
_BRUSH_IN_USE = {GREY: phrase("The brush is grey"), EMPTY: phrase("The brush is empty")}
_CELLS = {
    GREY: phrase("Column {column}, row {row} is grey."),
    EMPTY: phrase("Column {column}, row {row} is empty."),
}


class Painting(Activity):
    """Holds the game still and shows the painter's draft. Each stroke is one edit."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._painter: Painter | None = None

    def _start(self) -> None:
        self._painter = Painter(self.ui, lambda picture: self._editor.edit({"field": picture}))
        self.session.phase.freeze()
        self.begin()

    def begin(self) -> None:
        if self._painter and not self.session.match.game.outcome:
            self._painter.load(self.session.match.game, self._editor.painted)
            self.session.draft = self._painter.shown
        else:
            self._painter = self.session.draft = None

    def _stop(self) -> None:
        if self._painter:
            self._painter.lift()
        self._painter = self.session.draft = None
        self.ui.invalidate()

    def _done(self) -> None:
        self._stop()
        if not self.session.phase.banner:
            self.session.phase.run()

    def notice(self, signal: Signal) -> None:
        if self._painter and isinstance(signal, Blurred | Hidden):
            self._painter.lift()

    def update(self, now_ms: float) -> bool:
        if self._painter and self.session.phase.banner:  # Pause ends the painting.
            self._stop()
        return bool(self._painter and self._painter.update(now_ms))

    def input(self, signal: Input) -> bool:
        """Give the menus' keys to the cursor. The game's buttons do nothing while painting."""
        session, painter = self.session, self._painter
        if not painter or session.phase.banner:
            return False
        if isinstance(signal, Down):
            _, action = session.seating.action_of(signal)
            move = self.ui.devices.move_for(signal.device, signal.code)
            if action == "undo" or (action == "pause" and move != "back"):
                return False
            if move == "back":
                return session.do("done")
            if not move:
                return signal.code in _KEYS and session.do(_KEYS[signal.code])
        painter.input(signal, session.stage.cell_rect)
        return True

    def commands(self) -> Commands:
        if not (painter := self._painter):
            paint = Command(tr("Paint"), self._start, Row.TOOLS, tr("Paint"))
            return {} if self.session.phase.is_ended else {"paint": paint}
        spoken = partial(Command, spoken=True)
        commands = {
            "clear": Command(
                tr("Clear the field"), painter.clear, button=tr_in("remove everything", "Clear")
            ),
            "done": Command(tr("Done"), self._done, button=tr("Done")),
            "dab": spoken(tr("Paint this cell"), painter.dab),
        }
        for way, label in _CURSOR_MOVES.items():
            commands[f"cursor {way}"] = spoken(tr(label), partial(painter.move, way))
        for brush in BRUSHES:
            words = _BRUSH_LABELS.get(brush, phrase("Brush: {piece}"))
            label = tr(words, piece=brush)
            commands[f"brush {brush}"] = spoken(label, partial(self._pick, painter, brush))
        commands["last_brush"] = spoken(tr("Previous brush"), partial(painter.next_brush, -1))
        return commands | {"next_brush": spoken(tr("Next brush"), partial(painter.next_brush, 1))}

    def _pick(self, painter: Painter, brush: str) -> None:
        """Choose a brush. Where one swatch stands for all colours, each tap brings the next."""
        if brush == painter.brush == painter.colour and len(self._swatches()) < len(BRUSHES):
            brush = KINDS[(KINDS.index(brush) + 1) % len(KINDS)]
        painter.choose(brush)

    def _swatches(self) -> dict[str, Rect]:
        screen = self._painter and self.session.services.beneath(PlayScreen)
        if not (self._painter and screen and (picture := screen.caption_picture())):
            return {}
        given = self.session.stage.layout, picture.bottom, self.ui.viewport.target
        few = GREY + self._painter.colour + EMPTY
        return palette.places(BRUSHES, *given) or palette.places(few, *given)

    def buttons(self) -> dict[str, Rect]:
        return {f"brush {brush}": place for brush, place in self._swatches().items()}

    def room(self) -> Extras:
        return Extras(caption_lines=6, caption_buttons=True) if self._painter else NO_EXTRAS

    def caption(self) -> Caption | None:
        if not (painter := self._painter):
            return None
        x, y = painter.cursor
        kind = painter.at((x, y))
        cell = _CELLS.get(kind, phrase("Column {column}, row {row} is {piece}."))
        brush = _BRUSH_IN_USE.get(painter.brush, phrase("The brush is {piece}"))
        unseen = tr(cell, column=x + 1, row=y + 1, piece=kind), tr(brush, piece=painter.brush)
        caption = Caption(unseen=sentences(*unseen), buttons_first=True)
        if not self.session.stage.layout.wide:  # The palette has the caption's room.
            return caption
        words = captions.how_to_paint(self.ui.devices, briefly=captions.is_cramped(self.session))
        return caption._replace(title=tr("Paint"), words=words)

    def figures(self, readout: Readout) -> Readout:
        return readout._replace(hint="", ghost=False) if self._painter else readout

    def overlay(self) -> list[Sprite]:
        if not (painter := self._painter):
            return []
        stage, layout = self.session.stage, self.session.stage.layout
        swatches = self._swatches()
        sprites = palette.swatches(swatches, painter.brush, stage.skin, layout.unit)
        if not layout.wide:
            words = captions.how_to_paint(self.ui.devices, True)
            size = round(13 * self.ui.viewport.text_unit)
            sprites += palette.advice(words, layout, swatches, size)
        if painter.shows_cursor or self.ui.devices.on_pad:
            sprites.append(palette.cursor(stage.cell_rect(*painter.cursor)))
        return sprites
