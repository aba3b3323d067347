"""Rules, an engine and learning environments for Corners (Ugolki), draughts, Halma and Chinese checkers.

import ugolki

game = ugolki.Game("corners")
engine = ugolki.Engine()
while not game.is_game_over():
    game.push(engine.play(game, nodes=1000))
print(game.pdn())
"""

# The `ugolki` command starts through this file, so it loads nothing that is slow to load.
from __future__ import annotations

from ._native import (
    VARIANTS,
    VERSION,
    Batch,
    Engine,
    Game,
    Legal,
    Limits,
    Line,
    Move,
    Outcome,
    Piece,
    Record,
    read_games,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Final

    from . import pettingzoo as pettingzoo
    from ._engines import analyse_many, run_engine
    from ._requests import RequestError, request
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "pettingzoo":
            return import_module(".pettingzoo", __name__)
        if name in ("analyse_many", "run_engine"):
            return getattr(import_module("._engines", __name__), name)
        if name in ("request", "RequestError"):
            return getattr(import_module("._requests", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


WHITE: Final = True
BLACK: Final = False
__version__ = VERSION

__all__ = [
    "BLACK",
    "VARIANTS",
    "WHITE",
    "Batch",
    "Engine",
    "Game",
    "Legal",
    "Limits",
    "Line",
    "Move",
    "Outcome",
    "Piece",
    "Record",
    "RequestError",
    "analyse_many",
    "read_games",
    "request",
    "run_engine",
]
