"""The two examples play whole games, which the rules then confirm."""

import json
import subprocess
import sys

import pytest
from support import ROOT, UGOLKI, output_of, replay, script

RESULTS = {"p1win": "1-0", "p2win": "0-1", "draw": "1/2-1/2"}


def test_python_chess_analyses_and_plays_a_whole_game() -> None:
    output = output_of([*script("python_chess_example.py"), UGOLKI, "--nodes", "2000"])
    *lines, moves, result = [line.split() for line in output.splitlines()]
    assert len({line[3] for line in lines}) == 3
    for line in lines:
        assert replay(line[3:])["plies"] == len(line) - 3 > 1
    assert replay(moves[1:])["result"] == RESULTS[result[1]]


@pytest.mark.parametrize("variant", ["corners", "corners-triangle-diagonal"])
def test_the_bot_plays_many_games_on_the_standard_library_alone(variant: str) -> None:
    without_packages = [sys.executable, "-S", str(ROOT / "scripts/bot.py")]
    output = output_of(
        [*without_packages, UGOLKI, "--games", "6", "--limit", "nodes 500", "--variant", variant]
    )
    games = [json.loads(line) for line in output.splitlines()]
    assert sorted(game["game"] for game in games) == [1, 2, 3, 4, 5, 6]
    for game in games:
        checked = replay(game["moves"], variant)
        assert (checked["result"], checked["fen"]) == (RESULTS[game["result"]], game["fen"])
        assert game["result"] == game["bot"] + "win"


@pytest.mark.parametrize("variant", ["english", "international"])
def test_the_bot_knows_its_own_side_in_draughts(variant: str) -> None:
    command = [*script("bot.py"), UGOLKI, "--games", "4", "--limit", "nodes 2000", "--seed", "1"]
    games = [json.loads(line) for line in output_of([*command, "--variant", variant]).splitlines()]
    assert [game["result"] == game["bot"] + "win" for game in games] == [True] * 4


def test_the_bot_passes_on_the_engines_refusal() -> None:
    finished = subprocess.run([*script("bot.py"), UGOLKI, "--variant", "go"], capture_output=True, text=True)
    assert finished.returncode == 1
    assert "UCI_Variant cannot be 'go'" in finished.stderr
