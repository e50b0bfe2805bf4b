"""`tetraglow tbp`: the game's own bot, for any game that speaks the Tetris Bot Protocol."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from game.bot.planner import Planner
from game.bot.skills import HANDLING, SKILLS
from game.bot.work import finish
from game.engine.board.field import Field
from game.engine.board.spins import extend_chain
from game.engine.game import Game
from game.modes import SANDBOX, new_game, rules_for
from web.kit import tbp
from web.kit.program import Message

_MOST_SUGGESTED = 20
_MOST_QUEUED = 20
_RULES = replace(rules_for(SANDBOX), half_turns=False)  # The protocol has no half turns.


class Engine:
    """The game's bot as a TBP engine. It thinks only when asked, which takes milliseconds."""

    def __init__(self, strength: str) -> None:
        self._skill = SKILLS[strength]
        self._planners: dict[tuple[int, bool], Planner] = {}
        self._is_started = False

    def take(self, message: Message) -> Message | None:
        """Handle one message from the game, and return the reply if it needs one."""
        match message.get("type"):
            case "rules":
                return {"type": "ready"}
            case "start":
                self._start(message)
            case "stop":
                self._is_started = False
            case "suggest":
                return {"type": "suggestion", "moves": self._suggest()}
            case "play" if self._is_started:
                self._play(message["move"])
            case "new_piece" if self._is_started:
                self._queue += message["piece"]
        return None

    def _start(self, message: Message) -> None:
        self._is_started = False
        self._field = Field.from_picture(tbp.field_of(message["board"]), tbp.WIDTH, tbp.HEIGHT)
        self._queue, self._hold = "".join(message["queue"]), message.get("hold")
        self._combo = message.get("combo", 0)
        self._back_to_back = message.get("back_to_back", False)
        self._is_started = True

    def _suggest(self) -> list[dict[str, Any]]:
        if not (self._is_started and self._queue) or len(self._field.rows) > _RULES.height:
            return []
        game = self._game()
        if game.outcome:
            return []
        # The game makes up the pieces beyond the queue, so the bot must not look at those.
        previews = min(self._skill.previews, len(self._queue) - 1)
        holds = self._skill.holds and bool(self._hold or previews)
        if (previews, holds) not in self._planners:
            skill = self._skill._replace(previews=previews, holds=holds)
            self._planners[previews, holds] = Planner(skill)
        planner, position = self._planners[previews, holds], game.position()
        options = finish(planner.options(game, 0, planner.effort(_RULES, game.players[0])))
        moves = (position.move_to(each.kind, each.landing, each.hold) for each in options)
        return list(map(tbp.from_move, moves))[:_MOST_SUGGESTED]

    def _game(self) -> Game:
        game = new_game(
            SANDBOX,
            field=self._field.picture(),
            queue=self._queue[:_MOST_QUEUED],
            hold=self._hold,
            combo=min(self._combo, 1000),
            back_to_back=self._back_to_back,
            handling=HANDLING,
        )
        game.rules = _RULES
        return game

    def _play(self, move: Any) -> None:
        if not (placement := tbp.placement_of(move)):
            raise ValueError("that is no move")
        kind, cells, spin = placement
        if not all(0 <= x < tbp.WIDTH and 0 <= y < tbp.HEIGHT for x, y in cells):
            raise ValueError("that move is off the board")
        used = 1
        if kind != self._queue[0]:
            # Hold was pressed. If it was empty, the piece played was the second in the queue.
            used = 1 if self._hold else 2
            self._hold = self._queue[0]
        self._queue = self._queue[used:]
        field = self._field.with_cells(cells, kind)
        self._field = field.cleared()
        _, self._combo, self._back_to_back = extend_chain(
            len(field.full_rows()), spin, False, self._combo, self._back_to_back
        )


def serve(strength: str, lines: Iterable[bytes]) -> None:
    """Answer the protocol messages in `lines` on standard output, until `quit` or their end."""

    def say(message: Message) -> None:
        print(json.dumps(message), flush=True)

    about = {"name": f"TetraGlow {strength.title()}", "version": version("tetraglow")}
    say({"type": "info", **about, "author": "The TetraGlow contributors", "features": []})
    engine = Engine(strength)
    for line in filter(bytes.strip, lines):
        kind = None
        try:
            message = json.loads(line)
            if (kind := message.get("type")) == "quit":
                return
            if reply := engine.take(message):
                say(reply)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            print(f"tetraglow: a message was not understood: {error!r:.200}", file=sys.stderr)
            if kind == "suggest":  # The other side is waiting.
                say({"type": "suggestion", "moves": []})
