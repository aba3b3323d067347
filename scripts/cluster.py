#!/usr/bin/env python3
"""Spreads `ugolki match`, `selfplay` or `analyse` over this machine's cores, or over a Dask cluster.

The words after -- go to ugolki. Each piece of work is kept whole in --out, and the same command goes on from
what is there. Workers need ugolki and the engines, but no shared disk.

  cluster.py match --out test --sprt elo0=0 elo1=5 -- \\
      --engine cmd=./new --engine cmd=./old --each tc=1+0.01
  cluster.py selfplay --out data --shards 100 --games 1000 -- --nodes 2000
  cluster.py analyse positions.txt --out book.jsonl --grow 5000 -- --nodes 10000000
"""

import argparse
import hashlib
import importlib
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

# This script sets these flags of ugolki itself, or they would upset its batches.
RESERVED = {
    "match": set("--out --pgnout --rounds --games --first-round --shard --sprt --json --report".split()),
    "selfplay": {"--seed", "--games"},
    "analyse": {"--out", "--grow", "--jobs", "--pending", "--remote", "--force"},
}
SPRT_ROUNDS = 1_000_000
INTERRUPTED = 130
# What ugolki exits with after SIGHUP and SIGTERM. Any other signal but Ctrl-C gives a code below 0.
TERMINATED = (129, 143)
MOST_TRIES = 3
SECONDS_BETWEEN_LOOKS = 0.2
# The games are rated anew whenever they have grown by this factor.
RECOUNT = 1.25
MIXED_BUILDS = "--mixed-builds"


class Failure(Exception):
    """Its text names the cause."""


@dataclass(frozen=True)
class Job:
    name: str
    command: list[str]
    stdin: bytes = b""


@dataclass(frozen=True)
class Done:
    """What a worker sends back: the file, any warnings, and for a match its pair counts."""

    data: bytes
    pairs: tuple[int, ...] = ()
    warnings: str = ""


class Unwanted(Exception):
    """The script has ended, or the test is decided."""


@dataclass
class Children:
    """Runs programs, and ends each once its work is no longer wanted."""

    are_unwanted: bool = False

    def run(self, command: list[str], stdin: bytes) -> "subprocess.CompletedProcess[bytes]":
        pipe = subprocess.PIPE
        with tempfile.TemporaryFile() as given:
            given.write(stdin)
            given.seek(0)
            with subprocess.Popen(command, stdin=given, stdout=pipe, stderr=pipe) as process:
                try:
                    while not (self.are_unwanted or is_cancelled()):
                        with suppress(subprocess.TimeoutExpired):
                            stdout, stderr = process.communicate(timeout=SECONDS_BETWEEN_LOOKS)
                            return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)
                    raise Unwanted
                finally:
                    process.terminate()


def is_cancelled() -> bool:
    """Dask cannot stop a job that has begun. It marks one whose client has gone, and the job has to look."""
    dask: Any = sys.modules.get("distributed")
    if dask is None:
        return False
    try:
        worker = dask.get_worker()
    except ValueError:
        return False
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"


CHILDREN = Children()


def run(command: list[str], stdin: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    """Starts a command again if it was killed, and says so in its standard error."""
    notes = b""
    for _ in range(MOST_TRIES):
        finished = CHILDREN.run(command, stdin)
        code = finished.returncode
        if code == 0:
            finished.stderr = notes + finished.stderr
            return finished
        if code > 0 and code not in TERMINATED:
            cause = finished.stderr.decode(errors="replace").strip().removeprefix("error: ")
            raise Failure(f"ugolki {command[1]} ended with code {code}: {cause}")
        notes += f"warning: ugolki {command[1]} was killed (code {code}), and was started again\n".encode()
    raise Failure(f"ugolki {command[1]} was killed {MOST_TRIES} times, last with code {code}")


def play_batch(job: Job) -> Done:
    """Runs on a worker. If that is killed, the match ends as it next writes to the broken pipe."""
    with tempfile.TemporaryDirectory(prefix="ugolki-") as folder:
        games = Path(folder, "games.pdn")
        finished = run([*job.command, "--json", "--out", str(games)])
        pairs = json.loads(finished.stdout.splitlines()[-1])["pairs"]
        return Done(games.read_bytes(), tuple(pairs), finished.stderr.decode(errors="replace"))


def take_output(job: Job) -> Done:
    """Runs on a worker."""
    finished = run(job.command, job.stdin)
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


@dataclass(frozen=True)
class Workers:
    executor: futures.Executor
    count: Callable[[], int]

    def spread(
        self, work: Callable[[Job], Done], jobs: Iterable[Job], ahead: int = 2
    ) -> Iterator[tuple[Job, Done]]:
        """Keeps `ahead` jobs on each worker. Dask gives a lost worker's jobs to the others."""
        waiting = iter(jobs)
        running: dict[futures.Future[Done], Job] = {}
        while True:
            for job in islice(waiting, max(0, ahead * max(1, self.count()) - len(running))):
                # Dask sends a function by its name if it can, and so a lambda takes ours along in full.
                running[self.executor.submit(lambda job: work(job), job)] = job
            if not running:
                return
            # It looks up every second, so that workers who have joined get work.
            for future in futures.wait(running, timeout=1, return_when=futures.FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def connect(arguments: argparse.Namespace) -> AbstractContextManager[Workers]:
    return on_cluster(arguments.scheduler) if arguments.scheduler else on_this_machine(arguments.workers)


@contextmanager
def on_this_machine(count: int | None) -> Iterator[Workers]:
    """With threads, since a local cluster's port would run what any other user sent to it."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    threads = count or usable or 1
    executor = futures.ThreadPoolExecutor(threads)
    try:
        yield Workers(executor, lambda: threads)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        CHILDREN.are_unwanted = True
        executor.shutdown()
        CHILDREN.are_unwanted = False


@contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    try:
        # Dask's own annotations are incomplete.
        dask: Any = importlib.import_module("distributed")
        # The workers have no copy of this file.
        importlib.import_module("cloudpickle").register_pickle_by_value(sys.modules[__name__])
    except ImportError as error:
        raise Failure(f"--scheduler needs Dask (pip install distributed): {error}") from error
    with dask.Client(address) as client:
        if not client.nthreads():
            print("waiting for a worker to join", file=sys.stderr)
        executor = client.get_executor(pure=False)
        try:
            yield Workers(executor, lambda: sum(client.nthreads().values()))
        except (dask.KilledWorker, futures.CancelledError) as error:
            raise Failure(f"the cluster gave up a job: {error!r}") from error
        finally:
            executor.shutdown(wait=False)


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
        self.pairs, self.counted = [0] * 5, 0
        # Whether the latest batches have only repeated earlier games.
        self.is_stuck = False
        if any(self.folder.glob("rounds-*.pdn")):
            self.recount()

    def of_files(self, as_json: bool, stderr: int | None = None) -> str:
        # Through a pipe, since a long test has more files than a command line can name.
        command, pipe = [*self.rate[:2], "-", *self.rate[2:], *["--json"] * as_json], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr) as process:
            assert process.stdin
            for path in sorted(self.folder.glob("rounds-*.pdn")):
                process.stdin.write(path.read_bytes())
            report, _ = process.communicate()
        if process.returncode != 0:
            raise Failure(f"the games in {self.folder} cannot be rated; ugolki rate says why")
        return report.decode()

    def of_pairs(self) -> dict[str, Any]:
        counts = ",".join(map(str, self.pairs))
        return dict(json.loads(run([*self.rate, "--json", "--pairs", counts]).stdout))

    def recount(self) -> None:
        """Only all the files together show which pairs repeat others, and so do not count."""
        self.pairs = json.loads(self.of_files(as_json=True, stderr=subprocess.DEVNULL))["pairs"]
        self.is_stuck, self.counted = sum(self.pairs) == self.counted, sum(self.pairs)

    def add(self, job: Job, done: Done) -> bool:
        """Shows the new state of the test, and says whether it is decided."""
        self.pairs = [old + new for old, new in zip(self.pairs, done.pairs, strict=True)]
        state = self.of_pairs()
        if state.get("verdict") or sum(self.pairs) > RECOUNT * self.counted:
            self.recount()
            state = self.of_pairs()
        figures = [
            f"{key} {state[key]:.2f}" for key in ("elo", "margin", "llr") if state.get(key) is not None
        ]
        summary = ", ".join([f"{state['games']} games", *figures])
        print(f"{done.warnings}{job.name}: {summary}", file=sys.stderr, flush=True)
        return state.get("verdict") is not None


def builds(games: bytes) -> set[bytes]:
    return set(re.findall(rb'^\[(?:White|Black)Build "(\w+)"\]', games, re.MULTILINE))


def deadline_of(games: bytes) -> list[str]:
    """The flag that keeps a match at the deadline of its games, which is 40 where they state none."""
    stated = re.search(rb'^\[HomeDeadline "(\d+)"\]', games, re.MULTILINE)
    is_corners = re.search(rb'^\[Variant "corners', games, re.MULTILINE)
    return ["--home-deadline", stated[1].decode() if stated else "40"] if is_corners else []


def run_match(arguments: argparse.Namespace, passed: list[str]) -> None:
    if not (arguments.rounds or arguments.sprt):
        raise Failure("a match needs --rounds, --sprt or both")
    if arguments.sprt and flags(passed).count("--engine") > 2:
        raise Failure("--sprt compares two engines, and no more")
    settings = [word for word in passed if two_dashes(word) != MIXED_BUILDS]
    claim_folder(arguments.out, ["match", *settings, *openings_digest(passed)])
    score, command = Score(arguments), [arguments.ugolki, "match", *passed]
    latest = max(arguments.out.glob("rounds-*.pdn"), key=os.path.getmtime, default=None)
    known = builds(latest.read_bytes()) if latest else set()
    if latest and "--home-deadline" not in flags(passed):
        command += deadline_of(latest.read_bytes())
    if score.of_pairs().get("verdict") is None:
        batches = missing_batches(arguments.out, arguments.rounds or SPRT_ROUNDS, arguments.batch)
        jobs = (
            Job(f"rounds-{first}-{last}.pdn", [*command, "--first-round", str(first), "--rounds", str(last)])
            for first, last in takewhile(lambda _: not (arguments.sprt and score.is_stuck), batches)
        )
        with connect(arguments) as workers:
            for job, done in workers.spread(play_batch, jobs):
                known = known or builds(done.data)
                if builds(done.data) != known and MIXED_BUILDS not in flags(passed):
                    raise Failure(
                        f"an engine's program in {job.name} is not that of the earlier games; name another "
                        f"folder, or add {MIXED_BUILDS} after -- to count both builds as one engine"
                    )
                write_whole(arguments.out / job.name, done.data)
                if score.add(job, done):
                    break
    print(score.of_files(arguments.json), end="")


def run_selfplay(arguments: argparse.Namespace, passed: list[str]) -> None:
    def shard(number: int) -> Job:
        own = ["--seed", str(arguments.seed + number), "--games", str(arguments.games)]
        return Job(f"shard-{number}.txt", [arguments.ugolki, "selfplay", *passed, *own])

    claim_folder(arguments.out, [*shard(0).command[1:]])
    jobs = (
        job for job in map(shard, range(1, arguments.shards + 1)) if not (arguments.out / job.name).exists()
    )
    with connect(arguments) as workers:
        for job, done in workers.spread(take_output, jobs):
            write_whole(arguments.out / job.name, done.data)
            games = len(done.data.splitlines())
            print(f"{done.warnings}{job.name}: {games} games", file=sys.stderr, flush=True)


def run_analyse(arguments: argparse.Namespace, passed: list[str]) -> None:
    """`ugolki analyse --remote` keeps the file. It says what comes next, and takes what the workers find."""

    def command(file: Path | str, grow: int | None, *own: str) -> list[str]:
        growth = [] if grow is None else ["--grow", str(grow)]
        return [arguments.ugolki, "analyse", str(file), *passed, *own, *growth]

    # A tree has more lines by default, so the workers must know that this is one.
    search = command("-", arguments.grow and 0, "--jobs", "1")
    with ExitStack() as stack:
        file = arguments.file
        if file == Path("-"):
            file = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ugolki-")), "positions")
            file.write_bytes(sys.stdin.buffer.read())
        workers = stack.enter_context(connect(arguments))
        keeping = command(file, arguments.grow, "--out", str(arguments.out), "--remote")
        # It has said why, if it ends early.
        stack.enter_context(suppress(BrokenPipeError))
        pipe = subprocess.PIPE
        keeper = stack.enter_context(subprocess.Popen(keeping, stdin=pipe, stdout=pipe))
        assert keeper.stdin and keeper.stdout
        while pending := list(takewhile(bytes.strip, keeper.stdout)):
            size = min(arguments.batch, math.ceil(len(pending) / max(1, workers.count())))
            batches = (b"".join(pending[first : first + size]) for first in range(0, len(pending), size))
            for _, done in workers.spread(take_output, (Job("", search, batch) for batch in batches)):
                keeper.stdin.write(done.data)
                keeper.stdin.flush()
                print(done.warnings, end="", file=sys.stderr)
    if keeper.wait() != 0:
        raise Failure(f"the analysis in {arguments.out} is not complete; ugolki analyse says why")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--out", type=Path, required=True, help="the folder, or an analysis' file")
    common.add_argument("--ugolki", default="ugolki", metavar="PROGRAM", help="its path on every machine")
    where = common.add_mutually_exclusive_group()
    where.add_argument("--scheduler", metavar="ADDRESS", help="a Dask cluster (default: this machine)")
    where.add_argument("--workers", type=positive, metavar="N", help="on this machine (default: one a core)")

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
    analyse = modes.add_parser("analyse", parents=[common], help="analyse positions, or grow a book")
    analyse.add_argument("file", type=Path, help="the positions; - is standard input")
    analyse.add_argument("--grow", type=positive, metavar="N", help="as in ugolki analyse")
    analyse.add_argument(
        "--batch", type=positive, default=4, metavar="N", help="positions a job (default: 4)"
    )
    return parser


def main() -> None:
    parser, words = make_parser(), sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    arguments, passed = parser.parse_args(words[:split]), words[split + 1 :]
    for flag in sorted(RESERVED[arguments.mode] & set(flags(passed))):
        parser.error(f"{flag} is not for a single batch, and cannot come after --")
    try:
        {"match": run_match, "selfplay": run_selfplay, "analyse": run_analyse}[arguments.mode](
            arguments, passed
        )
    except (Failure, OSError) as error:
        parser.exit(1, f"error: {error}\n")
    except KeyboardInterrupt:
        parser.exit(INTERRUPTED, "interrupted; the same command goes on from here\n")


if __name__ == "__main__":
    main()
