"""`scripts/cluster.py` on real Dask clusters, which listen on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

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


def written(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("*-*.*")}


def test_a_match_that_loses_a_worker_gives_the_same_report_as_one_run(tmp_path: Path) -> None:
    # Every engine says which worker it is under, and the doomed worker's never get further than that.
    engine = tmp_path / "engine"
    engine.write_text(
        f'#!/bin/sh\n[ -z "$DOOMED" ] || {{ touch "$DOOMED"; exec cat >/dev/null; }}\nexec "{UGOLKI}"\n'
    )
    engine.chmod(0o755)
    engines, busy, contact = [*ENGINES[:-1], f"cmd={engine}"], tmp_path / "busy", tmp_path / "scheduler.json"
    with ExitStack() as stack:
        stack.enter_context(running(dask("scheduler", "--port", "0", "--scheduler-file", str(contact))))
        wait_for(lambda: contact.exists() and contact.read_text().endswith("}"), "the scheduler")
        address = json.loads(contact.read_text())["address"]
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
