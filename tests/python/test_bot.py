"""The example bot plays whole games, which the rules then confirm."""

import runpy
from pathlib import Path
from typing import Any

import pytest
from helpers import json_lines, run, script

BOT = script("bot.py")
RESULTS = {"p1win": "1-0", "p2win": "0-1", "draw": "1/2-1/2"}


def replay(moves: list[str], variant: str = "corners") -> dict[str, Any]:
    return json_lines("ugolki", "replay", "-", "--json", "--variant", variant, stdin=" ".join(moves))[0]


@pytest.mark.parametrize("variant", ["corners", "corners-triangle-diagonal"])
def test_it_plays_many_games(variant: str) -> None:
    games = json_lines(*BOT, "--games", "6", "--limit", "nodes 500", "--variant", variant)
    assert sorted(game["game"] for game in games) == [1, 2, 3, 4, 5, 6]
    for game in games:
        checked = replay(game["moves"], variant)
        assert (checked["result"], checked["fen"]) == (RESULTS[game["result"]], game["fen"])
        assert game["result"] == game["bot"] + "win"


@pytest.mark.parametrize("variant", ["english", "international"])
def test_it_knows_its_own_side_in_draughts(variant: str) -> None:
    games = json_lines(*BOT, "--games", "4", "--limit", "nodes 2000", "--seed", "1", "--variant", variant)
    assert [game["result"] == game["bot"] + "win" for game in games] == [True] * 4


@pytest.mark.parametrize(
    "limit", ["wtime 90.5 btime 90 winc 1 binc -1 movestogo 40", "p1time 90 p2time 90", "mate 1 nodes 50"]
)
def test_it_takes_the_words_of_go(limit: str) -> None:
    games = json_lines(*BOT, "--games", "2", "--limit", limit)
    assert [replay(game["moves"])["result"] for game in games] == [RESULTS[game["result"]] for game in games]
    assert len(games) == 2


def test_it_varies_its_openings() -> None:
    games = json_lines(*BOT, "--games", "12", "--limit", "nodes 3000", "--seed", "1")
    assert len({game["moves"][0] for game in games if game["bot"] == "p1"}) > 1


def test_it_sends_each_last_position_as_a_png(tmp_path: Path) -> None:
    json_lines(*BOT, "--games", "2", "--limit", "nodes 100", "--pictures", str(tmp_path / "chat"))
    first, second = [(tmp_path / f"chat/game-{number}.png").read_bytes() for number in (1, 2)]
    assert first.startswith(b"\x89PNG") and second.startswith(b"\x89PNG") and first != second


def test_it_gives_the_engine_its_own_clock() -> None:
    search_limits = runpy.run_path(BOT[1])["search_limits"]
    clocks = {"wtime": 3000, "winc": 50, "p1time": 600, "skill": 4}
    assert search_limits(clocks, "white", "p2") == {"wtime": 3000, "winc": 50, "skill": 4}
    assert search_limits(clocks, "black", "p1") == {"btime": 600, "binc": 0, "skill": 4}


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--variant", "go"], "unknown variant 'go'"), (["--limit", "skill 99"], "skill is a whole number")],
)
def test_a_refusal_in_many_games_is_all_that_it_says(words: list[str], cause: str) -> None:
    finished = run(*BOT, "--games", "50", *words)
    [said] = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert said.startswith(f"error: {cause}")
