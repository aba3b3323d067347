"""The requests of `ugolki api`, as dictionaries."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Game, Legal, Move, answer


class RequestError(ValueError):
    """A refused request. `code` is a fixed key such as `illegal-move`, and `ply` names a move at fault."""

    def __init__(self, message: str, code: str = "", ply: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.ply = ply


def request(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Answers any request of `ugolki api`. A `Move` may stand for its text, and a refusal is raised."""
    if not isinstance(fields, Mapping):
        raise TypeError(f"a request is a dict, not {type(fields).__name__}")
    reply: dict[str, Any] = json.loads(answer(json.dumps(dict(fields), default=_plain, allow_nan=False)))
    if "error" in reply:
        raise RequestError(reply["error"], reply["code"], reply.get("ply"))
    return reply


def _plain(value: object) -> object:
    if isinstance(value, Move):
        return str(value)
    if isinstance(value, Legal):
        return list(value)
    # NumPy's numbers and arrays.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a request cannot hold a {type(value).__name__}")


def picture(game: Game, flip: bool, arrows: Iterable[Move | str] | None) -> str:
    fields = {"variant": game.variant, "fen": game.root().fen(), "moves": game.move_stack}
    fields |= game._rule_fields()
    svg: str = request({"action": "picture", "flip": flip, "arrows": list(arrows or []), **fields})["svg"]
    return svg
