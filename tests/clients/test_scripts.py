"""The two examples play whole games, which the rules then confirm."""

import asyncio
import json
import random
import subprocess
import sys

import pytest
from support import ROOT, UGOLKI, output_of, replay, script

sys.path.insert(0, str(ROOT / "scripts"))

import bot  # noqa: E402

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


@pytest.mark.parametrize(
    "limit", ["wtime 90.5 btime 90 winc 1 binc -1 movestogo 40", "p1time 90 p2time 90", "mate 1 nodes 50"]
)
def test_the_bot_takes_the_words_of_go(limit: str) -> None:
    output = output_of([*script("bot.py"), UGOLKI, "--games", "2", "--limit", limit])
    games = [json.loads(line) for line in output.splitlines()]
    assert [replay(game["moves"])["result"] for game in games] == [RESULTS[game["result"]] for game in games]
    assert len(games) == 2


def test_the_bot_gives_the_engine_its_own_clock() -> None:
    clocks = {"wtime": 3000, "winc": 50, "p1time": 600, "skill": 4}
    assert bot.search_limits(clocks, "white", "p2") == {"wtime": 3000, "winc": 50, "skill": 4}
    assert bot.search_limits(clocks, "black", "p1") == {"btime": 600, "binc": 0, "skill": 4}


def test_the_bot_passes_on_the_engines_refusal() -> None:
    finished = subprocess.run([*script("bot.py"), UGOLKI, "--variant", "go"], capture_output=True, text=True)
    assert finished.returncode == 1
    assert "UCI_Variant cannot be 'go'" in finished.stderr


def test_a_refusal_in_the_middle_of_many_games_is_all_that_the_bot_says() -> None:
    command = [*script("bot.py"), UGOLKI, "--games", "50", "--limit", "skill 99"]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (1, "error: skill is a whole number from 0 to 20\n")


def test_the_bot_reads_a_long_answer(monkeypatch) -> None:
    async def draw(engine, *_):
        pictures.append((await engine.ask("picture", arrows=["c2-d2"] * 1000))["svg"])

    pictures = []
    monkeypatch.setattr(bot, "play", draw)
    asyncio.run(bot.serve(UGOLKI, 1, "corners", {}, random.Random(1)))
    assert len(pictures[0]) > 100_000
