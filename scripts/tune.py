#!/usr/bin/env python3
"""Tunes the constants of the search by SPSA, on this machine or a Dask cluster as in cluster.py.

It needs a program built with `--features tuning`. Each step plays a few pairs of games between two engines
whose constants are nudged in opposite directions, and moves the constants towards the winner's. The state is
kept in the --out folder, and the same command goes on from there. The words after -- go to `ugolki match`.

  tune.py --out tuning --steps 2000 --only late_moves reduction_base -- --each st=0.006 timemargin=1000
"""

import argparse
import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

from cluster import INTERRUPTED, Failure, Job, connect, positive, run, take_output, write_whole

# The usual exponents of SPSA, by which the nudges and the gain shrink.
NUDGE_DECAY, GAIN_DECAY = 0.101, 0.602


@dataclass
class Constant:
    value: float
    least: int
    most: int

    def within_range(self, value: float) -> float:
        return min(max(value, self.least), self.most)


class Tuner:
    def __init__(self, arguments: argparse.Namespace, passed: list[str]) -> None:
        self.arguments, self.passed = arguments, passed
        self.file: Path = arguments.out / "tuning.json"
        self.settings = [arguments.variant, arguments.only, arguments.pairs, passed]
        self.constants, self.steps_made = self.first_constants(), 0
        if self.file.exists():
            state = json.loads(self.file.read_text())
            if state["settings"] != self.settings or state["values"].keys() != self.constants.keys():
                raise Failure(f"{self.file} is from different settings; name another folder")
            self.steps_made = state["steps"]
            for name, value in state["values"].items():
                self.constants[name].value = value

    def first_constants(self) -> dict[str, Constant]:
        try:
            listing = run([self.arguments.ugolki, "constants", "--variant", self.arguments.variant])
        except Failure as failure:
            raise Failure(f"was the program built with --features tuning? {failure}") from failure
        rows = (line.split() for line in listing.stdout.decode().splitlines())
        known = {name: Constant(*map(int, numbers)) for name, *numbers in rows}
        for name in set(self.arguments.only) - known.keys():
            raise Failure(f"'{name}' is no constant; they are {', '.join(known)}")
        return {name: known[name] for name in self.arguments.only or known}

    def nudges(self, step: int) -> dict[str, float]:
        rng, growth = random.Random(step), (self.arguments.steps / step) ** NUDGE_DECAY
        share = self.arguments.nudge / 100
        return {
            name: rng.choice((-1, 1)) * growth * max(share * (constant.most - constant.least), 1)
            for name, constant in self.constants.items()
        }

    def option(self, nudges: dict[str, float], sign: int) -> str:
        nudged = (
            f"{name}:{round(constant.within_range(constant.value + sign * nudges.get(name, 0)))}"
            for name, constant in self.constants.items()
        )
        return ",".join(nudged)

    def match(self, step: int) -> list[str]:
        command, pairs = [self.arguments.ugolki, "match", *self.passed, "--json"], self.arguments.pairs
        command += ["--variant", self.arguments.variant]
        command += ["--first-round", str((step - 1) * pairs + 1), "--rounds", str(step * pairs)]
        for name, sign in (("plus", 1), ("minus", -1)):
            command += ["--engine", f"name={name}", f"cmd={self.arguments.ugolki}"]
            command += [f"option.Tuning={self.option(self.nudges(step), sign)}"]
        return command

    def learn(self, step: int, surplus: int) -> None:
        """`surplus` is the wins of the engine that was nudged up, less its losses."""
        steps = self.arguments.steps
        growth = (1.1 * steps / (steps / 10 + step)) ** GAIN_DECAY / (steps / step) ** (2 * NUDGE_DECAY)
        for name, nudge in self.nudges(step).items():
            constant = self.constants[name]
            constant.value = constant.within_range(
                constant.value + self.arguments.rate * growth * nudge * surplus
            )
        self.steps_made += 1
        values = {name: constant.value for name, constant in self.constants.items()}
        state = {"settings": self.settings, "steps": self.steps_made, "values": values}
        write_whole(self.file, json.dumps(state, indent=1).encode())

    def tune(self) -> None:
        self.arguments.out.mkdir(parents=True, exist_ok=True)
        # A step is made up only when a worker is free for it, and so from the latest constants.
        steps = range(self.steps_made + 1, self.arguments.steps + 1)
        jobs = (Job(str(step), self.match(step)) for step in steps)
        with connect(self.arguments) as workers:
            for job, done in workers.spread(take_output, jobs, ahead=1):
                result = json.loads(done.data.splitlines()[-1])
                self.learn(int(job.name), result["wins"] - result["losses"])
                print(f"step {self.steps_made} of {self.arguments.steps}", file=sys.stderr)
        print(self.option({}, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the state is kept")
    add("--variant", default="corners")
    add("--steps", type=positive, default=2000)
    add("--pairs", type=positive, default=4, help="of games in a step")
    add("--nudge", type=positive, default=8, metavar="PERCENT", help="of a range, at the last step")
    add("--rate", type=float, default=0.01, help="the share of a nudge that a game moves a constant, at last")
    add("--only", nargs="+", default=[], metavar="NAME", help="the constants to tune (default: all)")
    add("--ugolki", default="ugolki", metavar="PROGRAM", help="its path on every machine")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster (default: this machine)")
    where.add_argument("--workers", type=positive, metavar="N", help="on this machine (default: one a core)")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    try:
        Tuner(parser.parse_args(words[:split]), words[split + 1 :]).tune()
    except (Failure, OSError, json.JSONDecodeError) as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
