#!/usr/bin/env python3
"""A bot: many games at once through one `ugolki api`, with no rules of its own.

Its opponents move at random. To serve a site, replace `opponents_move` with what the site sends.
"""

import argparse
import asyncio
import itertools
import json
import random
from typing import Any

Fields = dict[str, Any]

# The first player's points come first, and a win on the larger boards of draughts is worth two.
RESULTS = {"1-0": "p1win", "2-0": "p1win", "0-1": "p2win", "0-2": "p2win", "1/2-1/2": "draw", "1-1": "draw"}


class Refusal(Exception):
    """The engine's answer to a bad request."""


class Engine:
    """Any number of tasks may ask at once. Answers come in any order, and find their asker by `id`."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.ids = itertools.count()
        self.askers: dict[int, asyncio.Future[Fields]] = {}
        self.listener = asyncio.create_task(self.listen())

    async def listen(self) -> None:
        async for line in self.output:
            answer = json.loads(line)
            if asker := self.askers.get(answer["id"]):
                asker.set_result(answer)

    async def ask(self, action: str, **fields: Any) -> Fields:
        number = next(self.ids)
        answer = self.askers[number] = asyncio.get_running_loop().create_future()
        self.input.write(json.dumps({"id": number, "action": action, **fields}).encode() + b"\n")
        await asyncio.wait([answer, self.listener], return_when=asyncio.FIRST_COMPLETED)
        del self.askers[number]
        if not answer.done():
            raise EOFError(f"the engine ended without answering '{action}'")
        said: Fields = answer.result()
        if "error" in said:
            raise Refusal(said["error"])
        return said


async def opponents_move(legal_moves: list[str], rng: random.Random) -> str:
    return rng.choice(legal_moves)


async def play(engine: Engine, number: int, variant: str, limits: Fields, rng: random.Random) -> None:
    """Plays one game and prints it. All that a bot must keep of a game is its variant and its moves."""
    moves: list[str] = []
    bot_is_first = number % 2 == 1
    position = await engine.ask("position", variant=variant)
    first_player = position["turn"]
    while position["result"] == "*":
        if (position["turn"] == first_player) == bot_is_first:
            moves.append((await engine.ask("move", variant=variant, moves=moves, **limits))["move"])
        else:
            moves.append(await opponents_move(position["moves"], rng))
        position = await engine.ask("position", variant=variant, moves=moves)
    ending = {"result": RESULTS[position["result"]], "reason": position["reason"], "fen": position["fen"]}
    bot = "p1" if bot_is_first else "p2"
    print(json.dumps({"game": number, "bot": bot, **ending, "moves": moves}), flush=True)


async def serve(program: str, games: int, variant: str, limits: Fields, rng: random.Random) -> None:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(program, "api", stdin=pipe, stdout=pipe)
    engine = Engine(process)
    try:
        try:
            await engine.ask("position", variant=variant)
        except Refusal as error:
            raise Refusal(f"UCI_Variant cannot be '{variant}': {error}") from None
        # Each game has chances of its own, so that a seed holds in whatever order the answers come.
        numbered = [(number, random.Random(rng.random())) for number in range(1, games + 1)]
        await asyncio.gather(*(play(engine, number, variant, limits, own) for number, own in numbered))
    finally:
        engine.input.close()
        await process.wait()


def limits(text: str) -> Fields:
    words = text.split()
    return {name: int(value) for name, value in zip(words[::2], words[1::2], strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", default="ugolki", help="the program (default: ugolki)")
    parser.add_argument("--games", type=int, default=10, help="how many to play at once (default: 10)")
    parser.add_argument("--variant", default="corners", help="the game to play (default: corners)")
    parser.add_argument(
        "--limit",
        type=limits,
        default="movetime 10",
        help="any of nodes, depth, movetime and skill, each with its number (default: movetime 10)",
    )
    parser.add_argument("--seed", type=int, help="fixes the opponents' moves")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    try:
        asyncio.run(serve(arguments.engine, arguments.games, arguments.variant, arguments.limit, rng))
    except (OSError, EOFError, Refusal) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
