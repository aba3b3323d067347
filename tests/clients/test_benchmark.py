"""`scripts/benchmark.py` runs each subject and reports what it found. No test judges a time."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE, UGOLKI, output_of, script

BENCHMARK = script("benchmark.py")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def error_of(*arguments: str) -> str:
    finished = subprocess.run([*BENCHMARK, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert finished.returncode == 1
    return finished.stderr


def write_program(path: Path, source: str) -> str:
    path.write_text(f"#!{sys.executable}\nimport sys\n{source}")
    path.chmod(0o755)
    return str(path)


def fake_engine(folder: Path, perft: int = 559_321_518) -> str:
    """Answers at once, and always claims two million nodes a second."""
    source = f"""
if "bench" in sys.argv:
    print('{{"fen": "any"}}\\n{{}}')
for line in sys.stdin:
    if line.startswith("go perft"):
        print("Nodes searched: {perft}")
    elif line.startswith("go"):
        print("info depth 10 nodes 200000 time 100\\nbestmove c2-d2")
    elif line in ("uci\\n", "isready\\n"):
        print("uciok\\nreadyok")
    sys.stdout.flush()
"""
    return write_program(folder / "engine", source)


def fake_package(folder: Path, answer: str) -> list[str]:
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "index.js").write_text(f"export default async () => ({{ request: async () => ({answer}) }});")
    return ["wasm", "--engine", UGOLKI, "--package", str(folder), "--nodes", "100", "--rounds", "2"]


def test_with_no_subject_the_search_is_timed_beside_a_peer(tmp_path: Path) -> None:
    engine = fake_engine(tmp_path)
    output = output_of([*BENCHMARK, "--peer", engine, "--rounds", "1", "--engine", engine])
    assert "search, one thread: 2.00 million nodes a second; 1.00 of the peer" in output
    assert "stop to bestmove" in output


def test_an_engine_that_miscounts_is_not_timed(tmp_path: Path) -> None:
    engine = fake_engine(tmp_path, perft=7)
    assert "miscounts: Nodes searched: 7" in error_of("search", "--peer", engine, "--engine", engine)


def test_the_library_is_timed_by_its_example(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    source = """
assert " ".join(sys.argv[1:-1]) == "run --quiet --release -p ugolki-core --example random_games --"
print({"corners": 2500000, "chinese-checkers": 1250000}[sys.argv[-1]])
"""
    write_program(tmp_path / "cargo", source)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert output_of([*BENCHMARK, "library"]).splitlines() == [
        "random games, corners: 2.50 million moves a second",
        "random games, chinese-checkers: 1.25 million moves a second",
    ]


def test_the_api_plays_its_games_to_the_end() -> None:
    output = output_of([*BENCHMARK, "api", "speed", "--engine", UGOLKI, "--games", "2", "--rounds", "1"])
    assert re.fullmatch(r"\d+ moves a second with one job, \d+ with two\nthe mean ratio is [\d.]+\n", output)


def test_the_memory_of_the_api_is_read_ten_times() -> None:
    output = output_of([*BENCHMARK, "api", "memory", "--engine", UGOLKI, "--requests", "60"])
    readings = re.findall(r"after (\d+) requests: ([\d.]+) MB", output)
    assert [int(count) for count, _ in readings] == list(range(6, 61, 6))
    assert all(float(megabytes) > 1 for _, megabytes in readings)


@needs_node
def test_the_package_is_timed_beside_the_program(tmp_path: Path) -> None:
    output = output_of([*BENCHMARK, *fake_package(tmp_path, "{ lines: [] }")])
    assert [line.split()[0] for line in output.splitlines()] == ["ready,", "native", "native", "the"]


@needs_node
def test_a_refusal_does_not_pass_for_a_fast_search(tmp_path: Path) -> None:
    assert error_of(*fake_package(tmp_path, '{ error: "no net" }')) == "error: no net\n"


def test_self_play_counts_only_finished_games(tmp_path: Path) -> None:
    games = [
        '[Result "1-0"]\n\n1. c2-d2 {0} f7-e7 {home-rule} 1-0',
        '[Result "1/2-1/2"]\n\n1. c2-d2 {0} f7-e7 {0} 2. d2-e2 {0} e7-d7 {0} 3. e2-f2 {0} 1/2-1/2',
        '[Result "*"]\n\n1. c2-d2 {0} *',
    ]
    record = tmp_path / "own.pdn"
    record.write_text("\n\n".join(games))
    output = output_of([*BENCHMARK, "selfplay", str(record)])
    assert output.startswith("2 games\n")
    for figure in ["points: 75.0%", "draws: 50.0%", "home rule: 50.0%", "median 2,"]:
        assert figure in output


def test_a_white_that_hardly_searches_loses_different_games() -> None:
    limits = ["--white", "nodes 1", "--black", "nodes 3000", "--games", "3"]
    every, distinct = output_of([*BENCHMARK, "holding", "--engine", UGOLKI, *limits]).splitlines()
    wins, draws, losses = (int(count[1:]) for count in every.split()[-3:])
    assert (wins, draws + losses) == (0, 3)
    assert losses > draws
    assert 1 < sum(int(count[1:]) for count in distinct.split()[-3:]) <= 3


def test_a_book_that_the_engine_refuses_ends_the_games(tmp_path: Path) -> None:
    assert "missing.jsonl" in error_of(
        "holding", "--engine", UGOLKI, "--book", str(tmp_path / "missing.jsonl")
    )


def test_a_second_thread_is_set_against_one_at_the_same_depth() -> None:
    def report(threads: int) -> list[str]:
        limits = ["--threads", str(threads), "--depth", "18", "--positions", "4"]
        return output_of([*BENCHMARK, "threads", "--engine", UGOLKI, *limits]).splitlines()

    alone, together = report(1)
    assert alone.startswith("1 thread reaches depth 18 in ")
    assert together.endswith("in 1.00 times the nodes")
    # A helper that gets no turn on a busy machine searches no nodes, so one of several runs must do.
    assert any(not report(2)[1].endswith("in 1.00 times the nodes") for _ in range(5))
