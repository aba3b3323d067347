#!/usr/bin/env python3
"""Improves a net for as long as it is left to run: self-play, fitting, then an SPRT against the best so far.

Every step leaves a file in the --out folder, and the same command goes on from the files that are there.
Once a net has passed, the best so far is best.net.

  scripts/train.py --out training --generations 8 --games 5000
"""

from __future__ import annotations

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

from cluster import INTERRUPTED, positive, write_whole

SCRIPTS = Path(__file__).resolve().parent
GAMES_A_SHARD = 250
SEEDS_A_GENERATION = 1_000_000
NAME_IN_NET = slice(16, 48)
# More threads than this spend longer on adding up their gradients than they save.
FITTING_THREADS = 8
RACES = ("corners", "halma", "chinese-checkers")


class Training:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.out: Path = arguments.out.resolve()
        self.ugolki: str = arguments.ugolki
        self.variant = ["--variant", arguments.variant]
        self.cores: int = arguments.workers or os.cpu_count() or 1

    def net(self, generation: int) -> Path:
        return self.out / f"net-{generation}.net"

    def games(self, generation: int) -> Path:
        return self.out / f"games-{generation}"

    def cluster(self, mode: str, out: Path) -> list[object]:
        scheduler = self.arguments.scheduler
        where = ["--scheduler", scheduler] if scheduler else ["--workers", self.cores]
        return [sys.executable, SCRIPTS / "cluster.py", mode, "--ugolki", self.ugolki, "--out", out, *where]

    def self_play(self, generation: int, player: Path | None) -> None:
        shards = math.ceil(self.arguments.games / GAMES_A_SHARD)
        command = self.cluster("selfplay", self.games(generation))
        command += ["--seed", (self.arguments.seed + generation) * SEEDS_A_GENERATION]
        command += ["--shards", shards, "--games", math.ceil(self.arguments.games / shards)]
        run(*command, "--", *self.variant, "--nodes", self.arguments.nodes, "--net", player or "none")

    def samples(self, generation: int) -> Path:
        path = self.out / f"samples-{generation}.bin"
        # Samples are scratch data, which another version may have made.
        if not path.exists() or path.stat().st_mtime < os.path.getmtime(shutil.which(self.ugolki) or path):
            shards = sorted(self.games(generation).glob("shard-*.txt"))
            run(self.ugolki, "samples", *self.variant, *shards, "--out", path, "--force")
        return path

    def fit(self, generation: int, start: Path | None) -> None:
        oldest = max(generation - self.arguments.window, 0) + 1
        for number in range(1, oldest):
            (self.out / f"samples-{number}.bin").unlink(missing_ok=True)
        files = [self.samples(number) for number in range(oldest, generation + 1)]
        command = [self.ugolki, "fit", *files, "--out", self.net(generation)]
        wishes = {name: getattr(self.arguments, name) for name in ("epochs", "rate", "width", "dense")}
        wishes |= {"start": start, "threads": min(self.cores, FITTING_THREADS), "seed": generation}
        flags = [word for name, value in wishes.items() if value is not None for word in (f"--{name}", value)]
        print(f"generation {generation}: {run(*command, *self.variant, *flags)}", end="", flush=True)

    def book(self) -> Path:
        """A race is often drawn, so its openings are sharp. Those of draughts need only be fair."""
        path = self.out / f"openings-{self.arguments.rounds}.txt"
        if not path.exists():
            band = [] if self.arguments.variant.startswith(RACES) else ["--least", 0, "--most", 50]
            command = [self.ugolki, "book", *self.variant, "--count", self.arguments.rounds, *band]
            write_whole(path, run(*command, "--nodes", 2000).encode())
        return path

    def passes(self, generation: int, best: Path | None) -> bool:
        """Tests the new net against the best, or against the evaluation without a net."""
        verdict_file = self.out / f"verdict-{generation}.json"
        if not verdict_file.exists():
            old = f"option.EvalFile={best}" if best else "option.Evaluation=Handmade"
            command = self.cluster("match", self.out / f"match-{generation}")
            command += ["--rounds", self.arguments.rounds, "--json"]
            command += ["--sprt", "elo0=0", f"elo1={self.arguments.gain}", "model=logistic"]
            command += ["--", *self.variant, "--openings", self.book()]
            command += ["--engine", "name=new", f"option.EvalFile={self.net(generation)}"]
            command += ["--engine", "name=old", old, "--each", f"cmd={self.ugolki}", "option.Hash=1"]
            write_whole(verdict_file, run(*command, f"nodes={self.arguments.match_nodes}").encode())
        result = json.loads(verdict_file.read_text().splitlines()[-1])
        score = f"+{result['wins']} ={result['draws']} -{result['losses']}"
        verdict = {"H1": "passed", "H0": "failed", None: "undecided, so not taken"}[result["verdict"]]
        print(f"generation {generation}: {score}, {verdict}", flush=True)
        return bool(result["verdict"] == "H1")

    def own_start(self) -> Path | None:
        """The starting net if it is of this variant, and so can play; another only lends its weights."""
        start: Path | None = self.arguments.start
        if start and start.read_bytes()[NAME_IN_NET].rstrip(b"\0") == self.arguments.variant.encode():
            return start.resolve()
        return None

    def claim_folder(self) -> None:
        """The files of one run mean nothing to a run of another variant, or from another net."""
        start, path = self.arguments.start, self.out / "run.json"
        origin = {"variant": self.arguments.variant, "start": start and zlib.crc32(start.read_bytes())}
        self.out.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            write_whole(path, json.dumps(origin).encode())
        elif path.read_text().strip() != json.dumps(origin):
            raise FileExistsError(f"{self.out} is from another --variant or --start; name another folder")

    def train(self) -> None:
        self.claim_folder()
        best: Path | None = self.own_start()
        latest: Path | None = self.arguments.start
        for generation in range(1, self.arguments.generations + 1):
            if not self.net(generation).exists():
                self.self_play(generation, best)
                self.fit(generation, latest)
            latest = self.net(generation)
            if self.passes(generation, best):
                best = latest
                shutil.copyfile(best, self.out / "best.part")
                (self.out / "best.part").replace(self.out / "best.net")
        passed = self.out / "best.net"
        print(f"the best net is {passed}" if passed.exists() else "no net has passed yet")


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the files go")
    add("--variant", default="corners")
    add("--generations", type=positive, default=8)
    add("--games", type=positive, default=5000, help="self-play games a generation")
    add("--nodes", type=positive, default=1000, help="a self-play move")
    add("--seed", type=int, default=0, help="of the first generation's games, less one")
    add("--window", type=positive, default=3, help="the generations that a net learns from")
    add("--epochs", type=float, default=1.5)
    add("--rate", type=float, help="the peak learning rate")
    add("--width", type=positive, help="of a perspective (default: as --start, or 256)")
    add("--dense", type=positive, help="the width of the dense layer (default: as --start, or 16)")
    add("--rounds", type=positive, default=1000, help="the most pairs of games in a test")
    add("--gain", type=positive, default=20, metavar="ELO", help="what the SPRT tells from no gain")
    add("--match-nodes", type=positive, default=5000, metavar="N", help="a move in a test")
    add("--start", type=Path, metavar="NET", help="first weights, from a board of this size")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster that shares the --out folder")
    where.add_argument("--workers", type=positive, metavar="N", help="local cores to use (default: all)")
    add("--ugolki", default=str(SCRIPTS.parent / "target/release/ugolki"), metavar="PROGRAM")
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
