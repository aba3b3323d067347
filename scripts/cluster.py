#!/usr/bin/env python3
"""Spreads `ugolki match` or `ugolki selfplay` over the workers of a Dask cluster.

The words after -- go to ugolki. Each piece of work becomes one whole file in the --out folder, and the
same command goes on from the files that are there. Workers need ugolki and the engines, but no shared disk.

  cluster.py match --out test --sprt elo0=0 elo1=5 -- \\
      --engine cmd=./new --engine cmd=./old --each tc=1+0.01
  cluster.py selfplay --out data --shards 100 --games 1000 -- --nodes 2000
"""

import argparse
import hashlib
import json
import logging
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import distributed

# Dask's own annotations are incomplete.
dask: Any = distributed

# This script sets these flags of ugolki itself, or they would upset its batches.
RESERVED = {
    "match": set("--out --pgnout --rounds --games --first-round --shard --sprt --json --report".split()),
    "selfplay": {"--seed", "--games"},
}
SPRT_ROUNDS = 1_000_000
INTERRUPTED = 130
# What ugolki exits with after SIGHUP and SIGTERM. Any other signal but Ctrl-C gives a code below 0.
TERMINATED = (129, 143)
MOST_TRIES = 3
# Ctrl-C reaches local workers too, which would each die with a traceback before we close them.
IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"


class Failure(Exception):
    """Its text names the cause."""


@dataclass(frozen=True)
class Job:
    file_name: str
    command: list[str]


@dataclass(frozen=True)
class Done:
    """What a worker sends back: the file, any warnings, and for a match its pair counts."""

    data: bytes
    pairs: tuple[int, ...] = ()
    warnings: str = ""


def run(command: list[str]) -> "subprocess.CompletedProcess[bytes]":
    """Starts a command again if it was killed, and says so in its standard error."""
    notes = b""
    for _ in range(MOST_TRIES):
        finished = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        code = finished.returncode
        if code == 0:
            finished.stderr = notes + finished.stderr
            return finished
        if code > 0 and code not in TERMINATED:
            cause = finished.stderr.decode(errors="replace").strip().removeprefix("error: ")
            raise Failure(f"ugolki {command[1]} ended with code {code}: {cause}")
        notes += f"warning: ugolki {command[1]} was killed (code {code}), and was started again\n".encode()
    raise Failure(f"ugolki {command[1]} was killed {MOST_TRIES} times, last with code {code}")


def play_batch(command: list[str]) -> Done:
    """Runs on a worker. If that is killed, the match ends as it next writes to the broken pipe."""
    with tempfile.TemporaryDirectory(prefix="ugolki-") as folder:
        games = Path(folder, "games.pdn")
        finished = run([*command, "--json", "--out", str(games)])
        pairs = json.loads(finished.stdout.splitlines()[-1])["pairs"]
        return Done(games.read_bytes(), tuple(pairs), finished.stderr.decode(errors="replace"))


def play_shard(command: list[str]) -> Done:
    """Runs on a worker."""
    finished = run(command)
    return Done(finished.stdout, warnings=finished.stderr.decode(errors="replace"))


def write_whole(path: Path, data: bytes) -> None:
    """The file appears complete, or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def two_dashes(word: str) -> str:
    """A match also takes its flags with one dash."""
    return f"-{word}" if re.match("-[a-z]{2}", word) else word


def flags(passed: list[str]) -> list[str]:
    return [two_dashes(word.partition("=")[0]) for word in passed if word.startswith("-")]


def openings_digest(passed: list[str]) -> list[str]:
    """Tells an edited file of openings from the one that a match began with."""
    flag, files = "", list[Path]()
    for word in passed:
        if word.startswith("-"):
            flag, _, word = two_dashes(word).partition("=")
        if flag == "--openings":
            files.append(Path(word.removeprefix("file=")))
    return [hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.is_file()]


def claim_folder(folder: Path, settings: list[str]) -> None:
    """Refuses a folder that holds work done under other settings, or another program's settings."""
    folder.mkdir(parents=True, exist_ok=True)
    note = folder / "settings.json"
    has_work = any(folder.glob("rounds-*.pdn")) or any(folder.glob("shard-*.txt"))
    found = read_settings(note) if note.exists() else None
    if has_work and found not in (None, settings):
        raise Failure(f"{folder} holds work from different settings, which {note} lists; name another folder")
    if found != settings:
        write_whole(note, json.dumps(settings).encode() + b"\n")


def read_settings(note: Path) -> list[str]:
    with suppress(ValueError):
        match json.loads(note.read_bytes()):
            case ["match" | "selfplay", *_] as settings:
                return list(settings)
    raise Failure(f"{note} is not from this script, and is left as it is; name another folder")


@contextmanager
def connect(arguments: argparse.Namespace) -> Iterator[Any]:
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(
            dask.LocalCluster(
                n_workers=arguments.workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
                preload=[IGNORE_CTRL_C],
            )
        )
        yield stack.enter_context(dask.Client(cluster))


def spread(
    arguments: argparse.Namespace,
    work: Callable[[list[str]], Done],
    jobs: Iterable[Job],
    is_last: Callable[[Job, Done], bool],
) -> None:
    """Keeps the workers busy, and writes each job's file. Dask gives a lost worker's jobs to the others."""
    waiting = iter(jobs)
    running: dict[Any, Job] = {}
    with connect(arguments) as client:
        if not client.nthreads():
            print("waiting for a worker to join", file=sys.stderr)
        while True:
            room = 2 * max(1, sum(client.nthreads().values())) - len(running)
            for job in islice(waiting, max(0, room)):
                running[client.submit(work, job.command, pure=False)] = job
            if not running:
                return
            for future in completed(list(running)):
                job, done = running.pop(future), future.result()
                write_whole(arguments.out / job.file_name, done.data)
                if is_last(job, done):
                    client.cancel(list(running))
                    return


def completed(futures: list[Any]) -> list[Any]:
    """Comes back empty after a second, so that workers who have joined get work."""
    try:
        return list(dask.wait(futures, timeout=1, return_when="FIRST_COMPLETED").done)
    except TimeoutError:
        return []


def missing_batches(folder: Path, rounds: int, size: int) -> Iterator[tuple[int, int]]:
    """The first and last round of each batch that no file covers yet."""
    names = (re.fullmatch(r"rounds-(\d+)-(\d+)\.pdn", path.name) for path in folder.iterdir())
    played = sorted((int(name[1]), int(name[2])) for name in names if name)
    start = 1
    for first, last in [*played, (rounds + 1, rounds + 1)]:
        end = min(first - 1, rounds)
        yield from ((low, min(low + size - 1, end)) for low in range(start, end + 1, size))
        start = max(start, last + 1)


class Score:
    """The pair counts so far. `ugolki rate` does all the statistics."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.folder: Path = arguments.out
        self.rate = [arguments.ugolki, "rate", *(["--sprt", *arguments.sprt] if arguments.sprt else [])]
        self.pairs = [0] * 5
        if any(self.folder.glob("rounds-*.pdn")):
            self.pairs = json.loads(self.of_files(as_json=True))["pairs"]

    def of_files(self, as_json: bool) -> str:
        # Through a pipe, since a long test has more files than a command line can name.
        command, pipe = [*self.rate[:2], "-", *self.rate[2:], *["--json"] * as_json], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process:
            assert process.stdin
            for path in sorted(self.folder.glob("rounds-*.pdn")):
                process.stdin.write(path.read_bytes())
            report, _ = process.communicate()
        if process.returncode != 0:
            raise Failure(f"the games in {self.folder} cannot be rated")
        return report.decode()

    def of_pairs(self) -> dict[str, Any]:
        counts = ",".join(map(str, self.pairs))
        return dict(json.loads(run([*self.rate, "--json", "--pairs", counts]).stdout))

    def add(self, job: Job, done: Done) -> bool:
        """Shows the new state of the test, and says whether it is decided."""
        self.pairs = [old + new for old, new in zip(self.pairs, done.pairs, strict=True)]
        state = self.of_pairs()
        figures = [
            f"{key} {state[key]:.2f}" for key in ("elo", "margin", "llr") if state.get(key) is not None
        ]
        summary = ", ".join([f"{state['games']} games", *figures])
        print(f"{done.warnings}{job.file_name}: {summary}", file=sys.stderr, flush=True)
        return state.get("verdict") is not None


def run_match(arguments: argparse.Namespace, passed: list[str]) -> None:
    if not (arguments.rounds or arguments.sprt):
        raise Failure("a match needs --rounds, --sprt or both")
    if arguments.sprt and flags(passed).count("--engine") > 2:
        raise Failure("--sprt compares two engines, and no more")
    claim_folder(arguments.out, ["match", *passed, *openings_digest(passed)])
    score, command = Score(arguments), [arguments.ugolki, "match", *passed]
    if score.of_pairs().get("verdict") is None:
        jobs = (
            Job(f"rounds-{first}-{last}.pdn", [*command, "--first-round", str(first), "--rounds", str(last)])
            for first, last in missing_batches(
                arguments.out, arguments.rounds or SPRT_ROUNDS, arguments.batch
            )
        )
        spread(arguments, play_batch, jobs, score.add)
    print(score.of_files(arguments.json), end="")


def run_selfplay(arguments: argparse.Namespace, passed: list[str]) -> None:
    def announce(job: Job, done: Done) -> bool:
        games = len(done.data.splitlines())
        print(f"{done.warnings}{job.file_name}: {games} games", file=sys.stderr, flush=True)
        return False

    def shard(number: int) -> Job:
        own = ["--seed", str(arguments.seed + number), "--games", str(arguments.games)]
        return Job(f"shard-{number}.txt", [arguments.ugolki, "selfplay", *passed, *own])

    claim_folder(arguments.out, [*shard(0).command[1:]])
    jobs = map(shard, range(1, arguments.shards + 1))
    spread(
        arguments, play_shard, (job for job in jobs if not (arguments.out / job.file_name).exists()), announce
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where the files go")
    common.add_argument("--ugolki", default="ugolki", metavar="PROGRAM", help="its path on every machine")
    where = common.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a cluster (default: a new one on loopback)")
    where.add_argument("--workers", type=positive, metavar="N", help="of a new cluster (default: one a core)")

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    modes = parser.add_subparsers(dest="mode", required=True)
    match = modes.add_parser("match", parents=[common], help="play a match, or test by SPRT")
    match.add_argument("--rounds", type=positive, metavar="N", help="the most rounds to play")
    match.add_argument("--batch", type=positive, default=10, metavar="N", help="rounds a job (default: 10)")
    match.add_argument("--sprt", nargs="+", metavar="KEY=VALUE", help="as in ugolki match")
    match.add_argument("--json", action="store_true", help="write the final report as JSON")
    selfplay = modes.add_parser("selfplay", parents=[common], help="make training data")
    selfplay.add_argument(
        "--shards", type=positive, required=True, metavar="N", help="how many files to make"
    )
    selfplay.add_argument("--games", type=positive, required=True, metavar="G", help="games a file")
    selfplay.add_argument("--seed", type=int, default=0, help="shard K, from 1, gets SEED+K (default: 0)")
    return parser


def main() -> None:
    parser, words = make_parser(), sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    arguments, passed = parser.parse_args(words[:split]), words[split + 1 :]
    for flag in sorted(RESERVED[arguments.mode] & set(flags(passed))):
        parser.error(f"{flag} is not for a single batch, and cannot come after --")
    try:
        (run_match if arguments.mode == "match" else run_selfplay)(arguments, passed)
    except (Failure, OSError, dask.KilledWorker, dask.CancelledError) as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
