#!/usr/bin/env python3
"""Improves a net for as long as it is left to run.

A generation plays games, fits a net to all the games so far, averages it with the one before, and tests it
against the best by SPRT. A net that passes gets its chances fitted, and becomes best.net. Every step leaves a
file in the --out folder, and the same command goes on from the files that are there.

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
import tempfile
import zlib
from pathlib import Path

from cluster import INTERRUPTED, positive, write_whole

SCRIPTS = Path(__file__).resolve().parent
GAMES_A_SHARD = 250
SEEDS_A_GENERATION = 1_000_000
NAME_IN_NET = slice(16, 48)
# More threads than this spend longer on adding up their gradients than they save.
FITTING_THREADS = 8
# A net that already plays the variant is fitted gently and keeps a share of its weights, to forget little.
GENTLE_RATE = 0.0007
USUAL_KEEP = 0.3
# `fit --chances` needs the games of so many.
FEWEST_CHANCE_ROUNDS = 50
RACES = ("corners", "halma", "chinese-checkers")


class Training:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.out: Path = arguments.out.resolve()
        self.ugolki: str = arguments.ugolki
        self.program = shutil.which(self.ugolki) or self.ugolki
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
        """Generation 0 stands for the games of --earlier."""
        path = self.out / f"samples-{generation}.bin"
        files = sorted(self.games(generation).glob("shard-*.txt")) if generation else self.arguments.earlier
        # Samples are scratch data, which another version may have made, or from other games.
        note = path.with_suffix(".json")
        origin = json.dumps([[str(file), os.path.getmtime(file)] for file in [self.program, *files]])
        if not (path.exists() and note.exists() and note.read_text() == origin):
            run(self.ugolki, "samples", *self.variant, *files, "--out", path, "--force")
            write_whole(note, origin.encode())
        return path

    def fit(self, generation: int, start: Path | None) -> None:
        oldest = max(generation - (self.arguments.window or generation), 0) + 1
        for number in range(1, oldest):
            (self.out / f"samples-{number}.bin").unlink(missing_ok=True)
        numbers = [0] if self.arguments.earlier else []
        numbers += range(oldest, generation + 1)
        command = [self.ugolki, "fit", *map(self.samples, numbers), "--out", self.net(generation)]
        report = run(*command, *self.fitting(start), "--seed", generation)
        print(f"generation {generation}: {report}", end="", flush=True)

    def fitting(self, start: Path | None) -> list[object]:
        """The flags of a fit."""
        flags: list[object] = [*self.variant]
        settings: dict[str, object] = {"start": start, "threads": min(self.cores, FITTING_THREADS)}
        if self.own_start():
            settings |= {"rate": GENTLE_RATE, "keep": USUAL_KEEP}
        for name in ("epochs", "rate", "keep", "width", "dense"):
            if getattr(self.arguments, name) is not None:
                settings[name] = getattr(self.arguments, name)
        if start is None:
            settings["keep"] = None
        for name, value in settings.items():
            if value is not None:
                flags.append(f"--{name}={value}")
        if self.arguments.policy:
            flags.append("--policy")
        return flags

    def rehearse(self) -> None:
        """Fits a few quick games, so that the program refuses a bad setting before hours are spent."""
        with tempfile.TemporaryDirectory(prefix="ugolki-") as folder:
            games, samples, net = (Path(folder, name) for name in ("games.txt", "samples.bin", "fitted.net"))
            games.write_text(run(self.ugolki, "selfplay", *self.variant, "--games", 50, "--nodes", 1))
            run(self.ugolki, "samples", *self.variant, games, "--out", samples)
            # A later generation has a start, and so uses settings that the first may not.
            for start, out in ((self.arguments.start, net), (net, net.with_stem("refitted"))):
                run(self.ugolki, "fit", samples, "--out", out, *self.fitting(start))

    def with_chances(self, generation: int) -> Path:
        """The generation's net, with chances that are fitted to its games against itself."""
        path = self.out / f"net-{generation}-with-chances.net"
        if not path.exists():
            folder = self.out / f"own-{generation}"
            nodes = self.arguments.chance_nodes
            command = self.cluster("match", folder)
            command += ["--rounds", self.arguments.chance_rounds, "--", *self.variant]
            # At equal limits the two games of a round would be the same.
            command += ["--engine", "name=a", f"nodes={nodes}"]
            command += ["--engine", "name=b", f"nodes={math.ceil(1.1 * nodes)}"]
            run(*command, "--each", *self.engine(), f"option.EvalFile={self.net(generation)}")
            records = sorted(folder.glob("rounds-*.pdn"))
            report = run(
                self.ugolki, "fit", *records, "--chances", "--start", self.net(generation), "--out", path
            )
            print(f"generation {generation}: {report}", end="", flush=True)
        return path

    def engine(self) -> list[str]:
        return [f"cmd={self.ugolki}", "option.Hash=1"]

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
            command += ["--engine", "name=old", old, "--each", *self.engine()]
            if self.arguments.match_time:
                command += [f"st={self.arguments.match_time / 1000}", "timemargin=1000"]
            else:
                command += [f"nodes={self.arguments.match_nodes}"]
            write_whole(verdict_file, run(*command).encode())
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
        self.rehearse()
        self.claim_folder()
        best: Path | None = self.own_start()
        latest: Path | None = self.arguments.start
        for generation in range(1, self.arguments.generations + 1):
            if not self.net(generation).exists():
                if self.arguments.earlier:
                    # A fault in those files is better found before the games than after them.
                    self.samples(0)
                self.self_play(generation, best)
                self.fit(generation, latest)
            latest = self.net(generation)
            if self.passes(generation, best):
                best = latest
                shutil.copyfile(self.with_chances(generation), self.out / "best.part")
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
    add("--earlier", type=Path, nargs="+", default=[], metavar="FILE", help="more games, for every fit")
    add("--window", type=positive, help="the generations that a net learns from (default: all)")
    add("--epochs", type=float, default=1.5)
    add("--rate", type=float, help="the peak learning rate")
    add("--keep", type=float, metavar="SHARE", help="of the weights from before a fit, in the average")
    add("--width", type=positive, help="of a perspective (default: as --start, or 256)")
    add("--dense", type=positive, help="the width of the dense layer (default: as --start, or 16)")
    add("--policy", action="store_true", help="give a net of Corners a policy (default: as --start)")
    add("--rounds", type=positive, default=1000, help="the most pairs of games in a test")
    add("--gain", type=positive, default=20, metavar="ELO", help="what the SPRT tells from no gain")
    add("--match-nodes", type=positive, default=5000, metavar="N", help="a move in a test")
    add("--match-time", type=positive, metavar="MS", help="the same in time, for nets of unequal speed")
    add(
        "--chance-rounds",
        type=positive,
        default=300,
        metavar="N",
        help="pairs of games, to fit the chances to",
    )
    add("--chance-nodes", type=positive, default=10_000, metavar="N", help="a move in those games")
    add("--start", type=Path, metavar="NET", help="first weights, from a board of this size")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster that shares the --out folder")
    where.add_argument("--workers", type=positive, metavar="N", help="local cores to use (default: all)")
    add("--ugolki", default=str(SCRIPTS.parent / "target/release/ugolki"), metavar="PROGRAM")
    arguments = parser.parse_args()
    if arguments.chance_rounds < FEWEST_CHANCE_ROUNDS:
        parser.error(f"--chance-rounds must be at least {FEWEST_CHANCE_ROUNDS}")
    if arguments.seed < 0:
        parser.error("--seed cannot be negative")
    try:
        Training(arguments).train()
    except subprocess.CalledProcessError as error:
        parser.exit(1, f"error: {' '.join(error.cmd[:2])} failed\n")
    except OSError as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
