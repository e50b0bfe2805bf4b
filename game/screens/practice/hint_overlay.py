"""What the player is shown to do next: a hint, a perfect clear, or a fumen's page."""

from collections.abc import Callable
from functools import partial

from game.coach.steps import Steps, steps_to
from game.engine.board.field import bit
from game.engine.events import Event
from game.language import tr
from game.practice import pages
from game.practice.hint_search import HintSearch, PlannedMove
from game.screens.play.activity import Activity, Command, Commands, Row
from game.screens.play.key_words import folded, key_words, place_in_words
from game.screens.practice import captions
from game.screens.practice.editor import Editor
from game.view.board.caption import Caption, by_phrases
from game.view.board.layout import NO_EXTRAS, Extras
from game.view.board.readout import Readout


class Hints(Activity):
    """Outlines the next move, and lists the presses that take the piece there."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.search: HintSearch | None = None
        self._searched_in: object = None  # The match in which the search was asked for.
        # These are wanted in every frame, so each is kept with the key that it was found for.
        self._shown: tuple[object, int, PlannedMove | None] = (None, 0, None)
        self._presses: tuple[object, object, Steps | None] = (None, None, None)

    def begin(self) -> None:
        """Keep a perfect clear through an undo along it. Any other change drops the search."""
        search, session = self.search, self.session
        is_a_solution = (
            search and search.to_clear and search.moves and search.placed(session.game) >= 0
        )
        if not (is_a_solution and session.match is self._searched_in) or session.draft:
            self.search = None

    def _ask(self, to_clear: bool) -> None:
        self.search, self._searched_in = HintSearch(self.session.game, to_clear), self.session.match
        self.session.do("resume")

    def _hide(self) -> None:
        self.search = None

    def events(self, events: list[Event]) -> None:
        search, game = self.search, self.session.game
        if not search or search.is_where_it_began(game) or search.next_move(game):
            return
        is_a_solution = search.to_clear and search.moves
        if not (search.placed(game) or is_a_solution):  # Hold was pressed, so ask again.
            self.search = None if game.outcome else HintSearch(game, search.to_clear)
        elif not is_a_solution or search.placed(game) > len(search.moves):
            self.search = None

    def update(self, now_ms: float) -> bool:
        if not self.search or self.search.nodes is None or self.session.phase.banner:
            return False
        self.search.think()
        self.ui.invalidate()
        return True

    def commands(self) -> Commands:
        if self.session.phase.is_ended or self.session.draft:
            return {}
        label = tr("Hint")
        run: Callable[[], None] = partial(self._ask, False)
        if self.search and not self.session.phase.banner:
            label = tr("Hide") if self.search.nodes is None else tr("Cancel")
            run = self._hide
        solve = Command(tr("Find a perfect clear"), partial(self._ask, True), Row.SEARCH)
        return {"suggest": Command(label, run, Row.MOVES, label), "solve": solve}

    def _page_and_move(self) -> tuple[int, PlannedMove | None]:
        game, search = self.session.game, self.search
        key = (game, game.field, game.players[0].hold_used, search, search and search.nodes is None)
        if self._shown[0] != key:
            number, every, move = self._editor.page, pages.of(self._editor.history.now.origin), None
            if search:
                move = search.next_move(game)
            elif every:
                move = pages.move_on(every[number])
            self._shown = key, number, move if move and move.needs_hold(game) is not None else None
        _, number, move = self._shown
        return number, move

    def _presses_for(self, move: PlannedMove) -> Steps | None:
        """Find the presses from where the piece is. They stay as they are while a key is down."""
        game, (aim, piece, presses) = self.session.game, self._presses
        player = game.players[0]
        if aim != (move, player.hold_used) or (piece != player.piece and not player.held):
            spins = (
                (move.spin,) if self.search and not self.search.to_clear else ("full", "", "mini")
            )
            find = partial(steps_to, game, move.piece, move.cells, hold=bool(move.needs_hold(game)))
            presses = next(filter(None, map(find, spins if move.piece == "T" else ("",))), None)
            self._presses = (move, player.hold_used), player.piece, presses
        return presses

    def room(self) -> Extras:
        return NO_EXTRAS if self.session.draft else Extras(caption_lines=3, caption_buttons=True)

    def caption(self) -> Caption | None:
        session, layout = self.session, self.session.stage.layout
        if session.draft:
            return None
        (number, move), caption = self._page_and_move(), Caption()
        if self.search:
            caption = captions.of_search(self.search, session.game)
        elif every := pages.of(self._editor.history.now.origin):
            caption = captions.of_page(number, len(every), every[number].comment)
        if move and (presses := self._presses_for(move)):
            caption = caption._replace(keys=folded(key_words(session, presses)))
        elif move:
            caption = caption._replace(
                words=caption.words or tr("The piece cannot get there from here.")
            )
        panel_has_hint = layout.wide and session.look == "neon"
        if not (caption.title or move or panel_has_hint or captions.is_cramped(session)):
            caption = Caption(words=by_phrases(session.seating.hints()[0], layout))
        unseen = place_in_words(move.piece, move.cells) if move else ""
        return caption._replace(unseen=unseen, buttons_first=True)

    def figures(self, readout: Readout) -> Readout:
        if self.session.draft or not (move := self._page_and_move()[1]):
            return readout
        mask = sum(bit(*cell) for cell in move.cells)
        return readout._replace(
            suggestion=self.session.game.rules.rotation.covering(move.piece, mask)
        )
