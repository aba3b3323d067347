#!/usr/bin/env python3
"""A bot that plays many games at once. It needs the Python package `ugolki`.

Its opponents move at random. To serve a site, replace `opponents_move` with what the site sends.
"""

import argparse
import asyncio
import json
import random

import ugolki

# The words of `go` for the time left and the increment.
CLOCKS = {
    "white": ("wtime", "winc"),
    "black": ("btime", "binc"),
    "p1": ("p1time", "p1inc"),
    "p2": ("p2time", "p2inc"),
}


async def opponents_move(game: ugolki.Game, rng: random.Random) -> str:
    return str(rng.choice(game.legal_moves))


async def own_move(game: ugolki.Game, limits: dict[str, int]) -> str:
    """A request names its whole game, so any number of games share the engine. Others go on meanwhile."""
    request = {"action": "move", "variant": game.variant, "moves": game.move_stack, **limits}
    answer = await asyncio.to_thread(ugolki.request, request)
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


async def play(number: int, variant: str, words: dict[str, int], rng: random.Random) -> None:
    """Plays one game and prints it."""
    game = ugolki.Game(variant)
    first_player = game.turn
    bot = "p1" if number % 2 == 1 else "p2"
    color = first_player if bot == "p1" else not first_player
    limits = search_limits(words, "white" if color == ugolki.WHITE else "black", bot)
    while (outcome := game.outcome()) is None:
        if game.turn == color:
            game.push(await own_move(game, limits))
        else:
            game.push(await opponents_move(game, rng))
    result = {first_player: "p1win", not first_player: "p2win", None: "draw"}[outcome.winner]
    ending = {"result": result, "reason": outcome.reason, "fen": game.fen()}
    moves = [str(move) for move in game.move_stack]
    print(json.dumps({"game": number, "bot": bot, **ending, "moves": moves}), flush=True)


async def serve(games: int, variant: str, words: dict[str, int], rng: random.Random) -> None:
    # Each game has chances of its own, so that a seed holds in whatever order the games move.
    playing = [play(number, variant, words, random.Random(rng.random())) for number in range(1, games + 1)]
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
        help="skill, or the limits and clocks of go, each with its number (default: movetime 10)",
    )
    parser.add_argument("--seed", type=int, help="fixes the opponents' moves")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    try:
        asyncio.run(serve(arguments.games, arguments.variant, arguments.limit, rng))
    except ValueError as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
