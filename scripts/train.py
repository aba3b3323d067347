#!/usr/bin/env python3
"""Goes from no net to a tested one: self-play, fitting, then a match against the previous net.

Every step leaves a file in the --out folder, and the same command goes on from the files that are there.
Once a net has gained, the best so far is best.net.

  scripts/train.py --out training --generations 8 --games 5000
"""

from __future__ import annotations

import argparse
import json
import math
import shutil
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
GAMES_A_SHARD = 250
SEEDS_A_GENERATION = 1_000_000
INTERRUPTED = 130
NAME_IN_NET = slice(16, 48)


class Training:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.out: Path = arguments.out.resolve()
        self.ugolki: str = arguments.ugolki
        self.variant = ["--variant", arguments.variant]

    def net(self, generation: int) -> Path:
        return self.out / f"net-{generation}.net"

    def games(self, generation: int) -> Path:
        return self.out / f"games-{generation}"

    def self_play(self, generation: int, player: Path | None) -> None:
        shards = math.ceil(self.arguments.games / GAMES_A_SHARD)
        command = [sys.executable, SCRIPTS / "cluster.py", "selfplay", "--ugolki", self.ugolki]
        command += ["--out", self.games(generation), "--seed", generation * SEEDS_A_GENERATION]
        command += ["--shards", shards, "--games", math.ceil(self.arguments.games / shards)]
        command += ["--scheduler", self.arguments.scheduler] if self.arguments.scheduler else []
        run(*command, "--", *self.variant, "--nodes", self.arguments.nodes, "--net", player or "none")

    def fit(self, generation: int, start: Path | None) -> None:
        recent = range(max(generation - self.arguments.window, 0) + 1, generation + 1)
        files = [file for number in recent for file in sorted(self.games(number).glob("shard-*.txt"))]
        samples = self.out / "samples.bin"
        run(self.ugolki, "samples", *self.variant, *files, "--out", samples)
        command = [sys.executable, SCRIPTS / "fit.py", samples, self.net(generation), *self.variant]
        run(*command, "--epochs", self.arguments.epochs, *(["--start", start] if start else []))
        samples.unlink()

    def gains(self, generation: int, previous: Path | None) -> bool:
        """Plays the new net against the previous one, or against the evaluation without a net."""
        old = f"option.EvalFile={previous}" if previous else "option.Evaluation=Handmade"
        command = [self.ugolki, "match", *self.variant, "--rounds", self.arguments.rounds, "--json"]
        command += ["--engine", "name=new", f"option.EvalFile={self.net(generation)}"]
        command += ["--engine", "name=old", old, "--out", self.out / f"match-{generation}.pdn"]
        output = run(*command, "--each", f"cmd={self.ugolki}", "nodes=5000", "option.Hash=1")
        result = json.loads(output.splitlines()[-1])
        print(
            f"generation {generation}: +{result['wins']} ={result['draws']} -{result['losses']}", flush=True
        )
        return bool(result["wins"] > result["losses"])

    def own_start(self) -> Path | None:
        """The starting net if it is of this variant, and so can play; another only lends its weights."""
        start: Path | None = self.arguments.start
        if start and start.read_bytes()[NAME_IN_NET].rstrip(b"\0") == self.arguments.variant.encode():
            return start.resolve()
        return None

    def train(self) -> None:
        self.out.mkdir(parents=True, exist_ok=True)
        best: Path | None = self.own_start()
        latest: Path | None = self.arguments.start
        for generation in range(1, self.arguments.generations + 1):
            if not self.net(generation).exists():
                self.self_play(generation, best)
                self.fit(generation, latest)
            latest = self.net(generation)
            if self.gains(generation, best):
                best = latest
                shutil.copyfile(best, self.out / "best.part")
                (self.out / "best.part").replace(self.out / "best.net")
        print(f"the best net is {best}" if best else "no net has gained yet")


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where the files go")
    parser.add_argument("--variant", default="corners")
    parser.add_argument("--generations", type=positive, default=8)
    parser.add_argument("--games", type=positive, default=5000, help="self-play games a generation")
    parser.add_argument("--nodes", type=positive, default=1000, help="a self-play move")
    parser.add_argument("--window", type=positive, default=3, help="the generations that a net learns from")
    parser.add_argument("--epochs", type=float, default=1.5)
    parser.add_argument("--rounds", type=positive, default=100, help="pairs of games in each match")
    parser.add_argument("--start", type=Path, metavar="NET", help="first weights, from a board of this size")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster that shares the --out folder")
    parser.add_argument("--ugolki", default=str(SCRIPTS.parent / "target/release/ugolki"), metavar="PROGRAM")
    try:
        Training(parser.parse_args()).train()
    except subprocess.CalledProcessError as error:
        parser.exit(1, f"error: {' '.join(error.cmd[:2])} failed\n")
    except OSError as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
