#!/usr/bin/env python3
"""A bot that plays many games at once. It needs the Python package `ugolki`.

Its opponents move at random. To serve a site, replace `opponents_move` with what the site sends, and
`send_picture` with the chat's own call.
"""

import argparse
import asyncio
import json
import random
import sys
from pathlib import Path

import ugolki

# The names of the squares are drawn only if this font is installed.
FONT = "DejaVu Sans" if sys.platform == "linux" else "Arial"
# The words of `go` for the time left and the increment.
CLOCKS = {
    "white": ("wtime", "winc"),
    "black": ("btime", "binc"),
    "p1": ("p1time", "p1inc"),
    "p2": ("p2time", "p2inc"),
}


async def opponents_move(game: ugolki.Game, rng: random.Random) -> str:
    return str(rng.choice(game.legal_moves))


async def send_picture(png: bytes, number: int, folder: Path) -> None:
    (folder / f"game-{number}.png").write_bytes(png)


def draw(game: ugolki.Game, color: bool) -> bytes:
    """The board from the side of `color`, with the last move. Chats show no SVG, so it is made a PNG."""
    import resvg_py

    svg = game.svg(flip=color == ugolki.BLACK, arrows=game.move_stack[-1:])
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, sans_serif_family=FONT))


async def own_move(game: ugolki.Game, limits: dict[str, int]) -> str:
    """A request names its whole game, so any number of games share the engine. Others go on meanwhile."""
    request = {"action": "move", "variant": game.variant, "moves": game.move_stack, "variety": True}
    answer = await asyncio.to_thread(ugolki.request, request | limits)
    return str(answer["move"])


def search_limits(words: dict[str, int], color: str, player: str) -> dict[str, int]:
    """The fields of a `move` request for the words of `go`. The engine shares its clock out itself."""
    fields = dict(words)
    clocks = {name: fields.pop(name) for names in CLOCKS.values() for name in names if name in fields}
    own = zip(CLOCKS[color], CLOCKS[player], strict=True)
    if clocks:
        fields |= {by_color: clocks.get(by_color, clocks.get(by_player, 0)) for by_color, by_player in own}
    if "mate" in fields:
        # As deep as `go mate` looks.
        depth = 2 * fields.pop("mate") + 12
        fields["depth"] = min(fields.get("depth", depth), depth)
    return fields


async def play(number: int, arguments: argparse.Namespace, rng: random.Random) -> None:
    """Plays one game and prints it."""
    game = ugolki.Game(arguments.variant)
    first_player = game.turn
    bot = "p1" if number % 2 == 1 else "p2"
    color = first_player if bot == "p1" else not first_player
    limits = search_limits(arguments.limit, "white" if color == ugolki.WHITE else "black", bot)
    limits.setdefault("seed", rng.randrange(1, 2**31))
    while (outcome := game.outcome()) is None:
        if game.turn == color:
            game.push(await own_move(game, limits))
        else:
            game.push(await opponents_move(game, rng))
    result = {first_player: "p1win", not first_player: "p2win", None: "draw"}[outcome.winner]
    ending = {"result": result, "reason": outcome.reason, "fen": game.fen()}
    moves = [str(move) for move in game.move_stack]
    print(json.dumps({"game": number, "bot": bot, **ending, "moves": moves}), flush=True)
    if arguments.pictures is not None:
        await send_picture(await asyncio.to_thread(draw, game, not color), number, arguments.pictures)


async def serve(arguments: argparse.Namespace) -> None:
    if arguments.pictures is not None:
        arguments.pictures.mkdir(parents=True, exist_ok=True)
    rng = random.Random(arguments.seed)
    # Each game has chances of its own, so that a seed holds in whatever order the games move.
    playing = [
        play(number, arguments, random.Random(rng.random())) for number in range(1, arguments.games + 1)
    ]
    await asyncio.gather(*playing)


def limit(text: str) -> dict[str, int]:
    """As in `go`, a fraction is dropped, and a number below zero counts as zero."""
    words = text.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return {name: max(int(number.partition(".")[0]), 0) for name, number in pairs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="how many to play at once (default: 10)")
    parser.add_argument("--variant", default="corners", help="the game to play (default: corners)")
    parser.add_argument(
        "--limit",
        type=limit,
        default="movetime 10",
        help="skill, elo, or the limits and clocks of go, each with its number (default: movetime 10)",
    )
    parser.add_argument(
        "--seed", type=int, help="fixes the opponents' moves, and the bot's choice of openings"
    )
    parser.add_argument(
        "--pictures", type=Path, metavar="FOLDER", help="for each game's last position, as PNG"
    )
    arguments = parser.parse_args()
    try:
        asyncio.run(serve(arguments))
    except ModuleNotFoundError:
        parser.exit(1, "error: --pictures needs a library: pip install resvg-py\n")
    except (ValueError, OSError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
