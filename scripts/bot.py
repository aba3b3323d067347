#!/usr/bin/env python3
"""A bot: many games at once through one `ugolki api`, with no rules of its own.

Its opponents move at random. To serve a site, replace `opponents_move` with what the site sends.
"""

import argparse
import asyncio
import itertools
import json
import random
import subprocess
from typing import Any

Fields = dict[str, Any]

# The first player's points come first, and a win on the larger boards of draughts is worth two.
RESULTS = {"1-0": "p1win", "2-0": "p1win", "0-1": "p2win", "0-2": "p2win", "1/2-1/2": "draw", "1-1": "draw"}
# The words of `go` for the time left and the increment.
CLOCKS = {
    "white": ("wtime", "winc"),
    "black": ("btime", "binc"),
    "p1": ("p1time", "p1inc"),
    "p2": ("p2time", "p2inc"),
}

# The review of a long game is more than the 64 kB that asyncio allows a line.
LONGEST_ANSWER = 1 << 26


class EngineError(Exception):
    """The engine has ended, or has refused a request."""


class Api:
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
            await self.listener  # Raises what ended it, if that was an error.
            raise EOFError(f"the engine ended without answering '{action}'")
        said: Fields = answer.result()
        if "error" in said:
            raise EngineError(said["error"])
        return said


async def opponents_move(legal_moves: list[str], rng: random.Random) -> str:
    return rng.choice(legal_moves)


def search_limits(words: dict[str, int], color: str, player: str) -> Fields:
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


async def play(engine: Api, number: int, variant: str, words: dict[str, int], rng: random.Random) -> None:
    """Plays one game and prints it. All that a bot must keep of a game is its variant and its moves."""
    moves: list[str] = []
    bot = "p1" if number % 2 == 1 else "p2"
    position = await engine.ask("position", variant=variant)
    first_player = position["turn"]
    while position["result"] == "*":
        if (position["turn"] == first_player) == (bot == "p1"):
            limits = search_limits(words, position["turn"], bot)
            moves.append((await engine.ask("move", variant=variant, moves=moves, **limits))["move"])
        else:
            moves.append(await opponents_move(position["moves"], rng))
        position = await engine.ask("position", variant=variant, moves=moves)
    ending = {"result": RESULTS[position["result"]], "reason": position["reason"], "fen": position["fen"]}
    print(json.dumps({"game": number, "bot": bot, **ending, "moves": moves}), flush=True)


async def serve(program: str, games: int, variant: str, words: dict[str, int], rng: random.Random) -> None:
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        program, "api", stdin=pipe, stdout=pipe, limit=LONGEST_ANSWER
    )
    engine = Api(process)
    playing: list[asyncio.Task[None]] = []
    try:
        try:
            await engine.ask("position", variant=variant)
        except EngineError as error:
            raise EngineError(f"UCI_Variant cannot be '{variant}': {error}") from None
        # Each game has chances of its own, so that a seed holds in whatever order the answers come.
        numbered = [(number, random.Random(rng.random())) for number in range(1, games + 1)]
        playing = [asyncio.create_task(play(engine, number, variant, words, own)) for number, own in numbered]
        await asyncio.gather(*playing)
    finally:
        for game in playing:
            game.cancel()
        engine.input.close()
        await process.wait()


def limit(text: str) -> dict[str, int]:
    """As in `go`, a fraction is dropped, and a number below zero counts as zero."""
    words = text.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return {name: max(int(number.partition(".")[0]), 0) for name, number in pairs}


class Engine:
    """For other scripts, such as `sparring.py`: the program in UGI, one question at a time."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.ask("ugi", "ugiok")

    def send(self, line: str) -> None:
        print(line, file=self.input, flush=True)

    def ask(self, line: str, answer: str) -> list[str]:
        """Sends a line, and returns the words that follow `answer` in the reply."""
        self.send(line)
        for reply in self.output:
            if reply.startswith("info string error: "):
                raise EngineError(reply.removeprefix("info string error: ").strip())
            words = reply.split()
            if words[:1] == [answer]:
                return words[1:]
        raise EngineError(f"the engine ended without answering '{line}'")

    def query(self, question: str) -> list[str]:
        return self.ask(f"query {question}", "response")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", nargs="?", default="ugolki", help="the program (default: ugolki)")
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
        asyncio.run(serve(arguments.engine, arguments.games, arguments.variant, arguments.limit, rng))
    except (OSError, EOFError, EngineError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
