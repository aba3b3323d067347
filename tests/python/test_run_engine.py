"""A function as an engine."""

import sys

import pytest
from helpers import json_lines, output_of, run

FIRST_MOVE = "lambda game, limits: game.legal_actions()[0]"
OUR_ENGINE = "ugolki.Engine().play"


def engine(choose: str, keywords: str = "name='Mine'") -> list[str]:
    return [sys.executable, "-c", f"import ugolki; ugolki.run_engine({choose}, {keywords})"]


@pytest.mark.parametrize(
    ("choose", "rules"),
    [
        (FIRST_MOVE, "--variant english"),
        (FIRST_MOVE, "--variant corners-3x4 --home-deadline 30 --mirror-limit 9 --finish first"),
        (OUR_ENGINE, "--variant corners"),
    ],
)
def test_it_passes_the_check(choose: str, rules: str) -> None:
    program, *arguments = engine(choose)
    words = [f"cmd={program}", *(f"arg={argument}" for argument in arguments), "timemargin=10000"]
    trials = json_lines("ugolki", "check", "--json", *rules.split(), "--engine", *words)
    assert len(trials) > 12
    assert all(trial["passed"] for trial in trials)


def test_it_greets_by_its_name_and_offers_only_the_rules() -> None:
    lines = output_of(*engine(FIRST_MOVE), stdin="uci\nsetoption name Hash value 1\n").splitlines()
    assert lines[0] == "id name Mine"
    assert sum(line.startswith("option ") for line in lines) == 5
    assert lines[-2:] == ["uciok", "info string error: unknown option 'Hash'"]


def test_the_function_gets_its_own_clock_in_seconds_and_prints_to_standard_error() -> None:
    choose = "lambda game, limits: print(limits, game.move_stack) or 'f7-e7'"
    finished = run(
        *engine(choose), stdin="position startpos moves c2-d2\ngo p1time 9000 p2time 1500 nodes 7\n"
    )
    assert finished.stdout == "bestmove f7-e7\n"
    assert finished.stderr == "Limits(nodes=7, clock=1.5, increment=0.0) [<Move c2-d2>]\n"


@pytest.mark.parametrize(
    ("commands", "move"),
    [("go depth -1", "f7-e7"), ("go infinite", "f7-e7"), ("moves a1-h8\ngo depth 1", "0000")],
)
def test_every_go_gets_one_move_and_only_from_the_function(commands: str, move: str) -> None:
    said = output_of(*engine("lambda *_: 'f7-e7'"), stdin=f"position startpos moves c2-d2\n{commands}\n")
    assert [line for line in said.splitlines() if "error" not in line] == [f"bestmove {move}"]


@pytest.mark.parametrize(
    ("choose", "cause"), [("lambda *_: 1 / 0", "ZeroDivisionError"), ("lambda *_: 'a1-h8'", "illegal move")]
)
def test_a_fault_of_the_function_ends_the_engine_with_its_cause(choose: str, cause: str) -> None:
    finished = run(*engine(choose), stdin="go depth 1\n")
    assert (finished.returncode, finished.stdout) == (1, "")
    assert cause in finished.stderr


@pytest.mark.parametrize(
    ("go", "cause", "limits"),
    [
        ("go searchmoves a1-h8", "searchmoves: illegal move 'a1-h8'", "Limits(depth=1)"),
        ("go nodes 7 searchmoves a1-h8", "searchmoves: illegal move 'a1-h8'", "Limits(nodes=7)"),
        ("go fast nodes 7", "go does not take 'fast'", "Limits(nodes=7)"),
    ],
)
def test_a_faulty_go_is_reported_and_keeps_its_good_limits(go: str, cause: str, limits: str) -> None:
    finished = run(*engine("lambda game, limits: print(limits) or 'c2-d2'"), stdin=f"{go}\n")
    error, move = finished.stdout.splitlines()
    assert error.startswith(f"info string error: {cause}")
    assert (move, finished.stderr) == ("bestmove c2-d2", f"{limits}\n")


def test_the_function_is_asked_only_in_its_own_variants() -> None:
    choose = "lambda game, limits: print(game.variant) or game.legal_moves[0]"
    commands = [f"setoption name UCI_Variant value {name}\ngo depth 1\n" for name in ["halma", "english"]]
    finished = run(*engine(choose, "variants=['russian', 'english']"), stdin="".join(commands))
    assert "UCI_Variant cannot be 'halma': this engine knows only russian, english\n" in finished.stdout
    assert finished.stderr.split() == ["russian", "english"]
