"""`scripts/cluster.py` and `scripts/tune.py`, on threads and on real Dask clusters on loopback."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from support import PATIENCE, UGOLKI, output_of, running, script, wait_for

ENGINES = [
    "--engine",
    "name=strong",
    "nodes=300",
    "--engine",
    "name=weak",
    "nodes=20",
    "--each",
    f"cmd={UGOLKI}",
]


def cluster(mode: str, out: Path, *words: str) -> list[str]:
    return [*script("cluster.py"), mode, "--ugolki", UGOLKI, "--out", str(out), *words]


def dask(*words: str) -> list[str]:
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    return [sys.executable, "-m", "dask", *words, *loopback]


def scheduler(stack: ExitStack, folder: Path) -> str:
    contact = folder / "scheduler.json"
    stack.enter_context(running(dask("scheduler", "--port", "0", "--scheduler-file", str(contact))))
    wait_for(lambda: contact.exists() and contact.read_text().endswith("}"), "the scheduler")
    return str(json.loads(contact.read_text())["address"])


def program(path: Path, text: str) -> Path:
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def written(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("*-*.*")}


def test_a_match_that_loses_a_worker_gives_the_same_report_as_one_run(tmp_path: Path) -> None:
    # Every engine says which worker it is under, and the doomed worker's never get further than that.
    engine = tmp_path / "engine"
    engine.write_text(
        f'#!/bin/sh\n[ -z "$DOOMED" ] || {{ touch "$DOOMED"; exec cat >/dev/null; }}\nexec "{UGOLKI}"\n'
    )
    engine.chmod(0o755)
    engines, busy = [*ENGINES[:-1], f"cmd={engine}"], tmp_path / "busy"
    with ExitStack() as stack:
        address = scheduler(stack, tmp_path)
        worker = dask("worker", address, "--nthreads", "1", "--no-nanny")
        doomed = stack.enter_context(running(["env", f"DOOMED={busy}", f"TMPDIR={tmp_path}", *worker]))
        flags = ["--scheduler", address, "--rounds", "11", "--batch", "2", "--json", "--", *engines]
        match = stack.enter_context(
            running(cluster("match", tmp_path / "out", *flags), stdout=subprocess.PIPE)
        )
        wait_for(busy.exists, "the first worker to begin a batch")
        doomed.kill()
        stack.enter_context(running(worker))
        report, _ = match.communicate(timeout=PATIENCE)
    alone = output_of([UGOLKI, "match", *engines, "--rounds", "11", "--json"]).splitlines()[-1]
    assert json.loads(report) == json.loads(alone)
    assert json.loads(report)["games"] == 22


def test_a_test_goes_on_from_its_files_stops_when_decided_and_refuses_other_settings(tmp_path: Path) -> None:
    def match(*words: str) -> list[str]:
        test = ["--sprt", "elo0=0", "elo1=60", "--batch", "4", "--workers", "2", "--json"]
        return cluster("match", tmp_path, *test, *words)

    assert json.loads(output_of(match("--rounds", "3", "--", *ENGINES)))["verdict"] is None
    before = written(tmp_path)
    report = json.loads(output_of(match("--", *ENGINES)))
    assert (report["verdict"], report["games"]) == ("H1", 2 * sum(report["pairs"]))
    after = written(tmp_path)
    assert before.items() < after.items()
    assert json.loads(output_of(match("--", *ENGINES))) == report
    refused = subprocess.run(match("--", *ENGINES, "--seed", "2"), capture_output=True, text=True)
    assert (refused.returncode, "different settings" in refused.stderr) == (1, True)
    assert written(tmp_path) == after


def test_selfplay_makes_only_the_missing_shards_each_from_its_own_seed(tmp_path: Path) -> None:
    (tmp_path / "shard-2.txt").write_text("kept\n")
    flags = ["--shards", "3", "--games", "2", "--seed", "40", "--workers", "1", "--", "--nodes", "50"]
    output_of(cluster("selfplay", tmp_path, *flags))
    assert (tmp_path / "shard-2.txt").read_text() == "kept\n"
    for shard in (1, 3):
        alone = output_of([UGOLKI, "selfplay", "--nodes", "50", "--games", "2", "--seed", str(40 + shard)])
        assert sorted((tmp_path / f"shard-{shard}.txt").read_text().splitlines()) == sorted(
            alone.splitlines()
        )


def test_a_batch_whose_child_was_killed_is_played_again(tmp_path: Path) -> None:
    # The first engine to start kills the match, and the second asks it to end.
    engine = tmp_path / "engine"
    engine.write_text(
        f'#!/bin/sh\nfor signal in KILL TERM; do\n  mkdir "{tmp_path}/$signal" 2>/dev/null && '
        f'kill -$signal $PPID && exec cat >/dev/null\ndone\nexec "{UGOLKI}"\n'
    )
    engine.chmod(0o755)
    flags = ["--rounds", "2", "--workers", "1", "--json", "--", *ENGINES[:-1], f"cmd={engine}"]
    done = subprocess.run(cluster("match", tmp_path / "out", *flags), capture_output=True, timeout=PATIENCE)
    assert (done.stderr.count(b"was killed"), json.loads(done.stdout)["games"]) == (2, 4)


def test_another_programs_settings_are_left_alone(tmp_path: Path) -> None:
    note = tmp_path / "settings.json"
    note.write_text('{"theme": "dark"}')
    refused = subprocess.run(cluster("match", tmp_path, "--rounds", "1", "--", *ENGINES), capture_output=True)
    assert (refused.returncode, note.read_text()) == (1, '{"theme": "dark"}')


def test_workers_that_cannot_import_the_scripts_tune_and_grow_a_book(tmp_path: Path) -> None:
    # In place of a build with `tuning`: its one constant is the limit of nodes, and more is better.
    tunable = program(
        tmp_path / "tunable",
        '[ "$1" != constants ] || exec echo nodes 100 1 1000\n'
        f'exec "{UGOLKI}" $(echo "$@" | sed s/option.Tuning=nodes:/nodes=/g)',
    )
    tune = [*script("tune.py"), "--ugolki", str(tunable), "--out", str(tmp_path / "tuning"), "--pairs", "3"]
    book, flags = tmp_path / "book.jsonl", ["--nodes", "300"]
    with ExitStack() as stack:
        address = scheduler(stack, tmp_path)
        stack.enter_context(running(dask("worker", address, "--nthreads", "2", "--no-nanny"), cwd=tmp_path))
        tuned = output_of([*tune, "--steps", "3", "--scheduler", address])
        output_of(
            cluster("analyse", book, "-", "--grow", "12", "--scheduler", address, "--", *flags), "startpos"
        )
    assert int(tuned.removeprefix("nodes:")) > 100
    assert output_of([*tune, "--steps", "3"]) == tuned
    assert book.read_text() == output_of([UGOLKI, "analyse", "-", "--grow", "12", *flags], "startpos")


def test_work_on_this_machine_opens_no_socket(tmp_path: Path) -> None:
    spy = program(tmp_path / "spy", f'ls -l /proc/$PPID/fd >>"{tmp_path}/open"\nexec "{UGOLKI}" "$@"')
    output_of(cluster("selfplay", tmp_path / "out", "--ugolki", str(spy), "--shards", "1", "--games", "1"))
    held = (tmp_path / "open").read_text()
    assert "pipe:" in held and "socket:" not in held


def test_batches_that_repeat_earlier_games_decide_no_test(tmp_path: Path) -> None:
    openings = tmp_path / "openings.txt"
    openings.write_text("c3-d3 h6-h5\nc2-d2 f6-f5\n")
    flags = [
        "--sprt",
        "elo0=0",
        "elo1=60",
        "--batch",
        "2",
        "--json",
        "--",
        *ENGINES,
        "--openings",
        str(openings),
    ]
    report = json.loads(output_of(cluster("match", tmp_path / "out", "--workers", "1", *flags)))
    assert (sum(report["pairs"]), report["verdict"]) == (2, None)


def test_a_match_goes_on_with_a_rebuilt_engine_only_when_told_to(tmp_path: Path) -> None:
    def match(rounds: int, *words: str) -> list[str]:
        engine = program(tmp_path / "engine", f'exec "{UGOLKI}" # build {rounds}')
        passed = [*ENGINES[:-1], f"cmd={engine}", *words]
        return cluster("match", tmp_path / "out", "--rounds", str(rounds), "--json", "--", *passed)

    output_of(match(1))
    refused = subprocess.run(match(2), capture_output=True, text=True, timeout=PATIENCE)
    assert (refused.returncode, "--mixed-builds" in refused.stderr) == (1, True)
    assert list(written(tmp_path / "out")) == ["rounds-1-1.pdn"]
    assert json.loads(output_of(match(2, "--mixed-builds")))["games"] == 4


def test_a_match_goes_on_at_the_deadline_of_its_games(tmp_path: Path) -> None:
    def match(rounds: int) -> None:
        output_of(
            cluster("match", tmp_path, "--rounds", str(rounds), "--", "--variant", "corners-4x4", *ENGINES)
        )

    match(1)
    first = tmp_path / "rounds-1-1.pdn"
    first.write_text(first.read_text().replace('[HomeDeadline "80"]', '[HomeDeadline "90"]'))
    match(2)
    assert '[HomeDeadline "90"]' in (tmp_path / "rounds-2-2.pdn").read_text()


@pytest.mark.parametrize("on_dask", [False, True])
def test_ctrl_c_ends_the_workers_programs(tmp_path: Path, on_dask: bool) -> None:
    note = tmp_path / "pid"
    spy = program(tmp_path / "spy", f'echo $$ >"{note}"\nexec "{UGOLKI}" "$@"')
    words = ["--ugolki", str(spy), "--shards", "1", "--games", "1000000"]
    with ExitStack() as stack:
        if on_dask:
            address = scheduler(stack, tmp_path)
            stack.enter_context(running(dask("worker", address, "--nthreads", "1", "--no-nanny")))
            words += ["--scheduler", address]
        # A shell has its background jobs ignore Ctrl-C.
        command = ["env", "--default-signal=INT", *cluster("selfplay", tmp_path / "out", *words)]
        spreading = stack.enter_context(running(command))
        pid = wait_for(lambda: note.exists() and note.read_text().strip(), "a worker to begin")
        spreading.send_signal(signal.SIGINT)
        assert spreading.wait(PATIENCE) == 130
        wait_for(lambda: not Path(f"/proc/{pid}").exists(), "the worker's program to end")


def test_an_analysis_goes_on_from_a_torn_file_under_several_rules(tmp_path: Path) -> None:
    positions = tmp_path / "positions"
    positions.write_text('c3-d3\n{"variant":"russian"}\n{"homeDeadline":0}\n')
    whole = output_of([UGOLKI, "analyse", str(positions), "--nodes", "300"])
    kept = tmp_path / "kept"
    kept.write_text(whole[: whole.index("russian") + 20])
    output_of(cluster("analyse", kept, str(positions), "--", "--nodes", "300"))
    assert kept.read_text() == whole
