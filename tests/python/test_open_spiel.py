"""OpenSpiel as an oracle and an opponent in Chinese checkers, and as the benchmark's peer."""

import random
import re
import runpy
from typing import Any

import pytest
import ugolki
from helpers import json_lines, output_of, run, script

PYTHON, SPARRING = script("sparring.py")
Spiel = runpy.run_path(SPARRING)["Spiel"]
GAMES = 200
PLIES = 80


def whole_moves(state: Any) -> set[tuple[str, str]]:
    """The two ends of every step and chain."""
    mover = state.current_player()
    ends = set()

    def follow(state: Any, start: str | None) -> None:
        for action in state.legal_actions():
            if hop := Spiel.holes(state, action):
                move = (start or hop[0], hop[1])
                if move[0] != move[1] and move not in ends:
                    ends.add(move)
                    if (child := state.child(action)).current_player() == mover:
                        follow(child, move[0])

    follow(state, None)
    return ends


def test_random_games_have_the_same_moves_in_every_position() -> None:
    spiel = Spiel()
    rng = random.Random(1)
    for _ in range(GAMES):
        state = spiel.game.new_initial_state()
        game = ugolki.Game("chinese-checkers")
        for _ in range(PLIES):
            assert {(move.start, move.end) for move in game.legal_moves} == whole_moves(state)
            # The farther of two, so that the sides meet.
            sign = 1 if game.turn == ugolki.WHITE else -1
            move = max(
                rng.sample(game.legal_moves, 2), key=lambda m: sign * (ord(m.end[0]) - ord(m.start[0]))
            )
            spiel.play(state, move)
            game.push(move)


def match(player: str, variant: str) -> list[str]:
    partner = [f"cmd={PYTHON}", f"arg={SPARRING}", f"arg={player}", "st=0.01", "timemargin=20000"]
    ours = ["cmd=ugolki", "nodes=3000"]
    return ["ugolki", "match", "--variant", variant, "--rounds", "1", "--engine", *ours, "--engine", *partner]


@pytest.mark.parametrize(("player", "variant"), [("mcts", "chinese-checkers"), ("longest", "halma")])
def test_a_sparring_partner_is_beaten_over_whole_games(player: str, variant: str) -> None:
    result = json_lines(*match(player, variant), "--json")[-1]
    assert result["wins"] == 2
    assert [standing["forfeits"] for standing in result["standings"]] == [0, 0]


@pytest.mark.parametrize("variant", ["halma", "corners"])
def test_the_mcts_player_refuses_a_variant_that_it_does_not_know(variant: str) -> None:
    finished = run(*match("mcts", variant))
    assert finished.returncode != 0
    assert "knows only chinese-checkers" in finished.stderr


def test_the_benchmark_reports_each_measure() -> None:
    sizes = ["--rounds", "1", "--moves", "2000", "--positions", "200"]
    output = output_of(*script("benchmark.py"), "python", "--engine", "ugolki", *sizes)
    assert len(re.findall(r"OpenSpiel [\d,]+; [\d.]+ times", output)) == 6
    assert re.search(r"analyse_many, 200 positions.* of its time", output)
