"""OpenSpiel as an oracle and an opponent in Chinese checkers."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
sys.path.insert(0, str(SCRIPTS))

from bot import Engine  # noqa: E402
from sparring import Spiel, route  # noqa: E402

UGOLKI = os.environ["UGOLKI"]
GAMES, PLIES = 200, 80


def whole_moves(state):
    """The two ends of every step and chain."""
    mover, ends = state.current_player(), set()

    def follow(state, start):
        for action in state.legal_actions():
            if hop := Spiel.holes(state, action):
                move = (start or hop[0], hop[1])
                if move[0] != move[1] and move not in ends:
                    ends.add(move)
                    if (child := state.child(action)).current_player() == mover:
                        follow(child, move[0])

    follow(state, None)
    return ends


def test_random_games_have_the_same_moves_in_every_position():
    spiel, rng = Spiel(), random.Random(1)
    with subprocess.Popen([UGOLKI], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Engine(process)
        engine.send("setoption name UCI_Variant value chinese-checkers")
        for _ in range(GAMES):
            state = spiel.game.new_initial_state()
            engine.send("position startpos")
            for ply in range(PLIES):
                legal = engine.query("moves")
                assert {(route(move)[0], route(move)[-1]) for move in legal} == whole_moves(state)
                # The farther of two, so that the sides meet.
                sign = -1 if ply % 2 else 1
                move = max(rng.sample(legal, 2), key=lambda m: sign * (ord(route(m)[-1][0]) - ord(m[0])))
                spiel.play(state, move)
                engine.send(f"moves {move}")


@pytest.mark.parametrize(("player", "variant"), [("mcts", "chinese-checkers"), ("longest", "halma")])
def test_a_sparring_partner_is_beaten_over_whole_games(player, variant):
    partner = [
        f"cmd={sys.executable}",
        f"arg={SCRIPTS / 'sparring.py'}",
        f"arg={player}",
        f"arg=--ugolki={UGOLKI}",
    ]
    command = [UGOLKI, "match", "--variant", variant, "--rounds", "1", "--json"]
    command += [
        "--engine",
        f"cmd={UGOLKI}",
        "nodes=3000",
        "--engine",
        *partner,
        "st=0.01",
        "timemargin=20000",
    ]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])
    assert result["wins"] == 2
    assert [standing["forfeits"] for standing in result["standings"]] == [0, 0]


def test_the_mcts_player_refuses_a_variant_that_it_does_not_know():
    command = [UGOLKI, "match", "--variant", "halma", "--each", "nodes=1", "--engine", f"cmd={UGOLKI}"]
    command += ["--engine", f"cmd={sys.executable}", f"arg={SCRIPTS / 'sparring.py'}", "arg=mcts"]
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    assert result.returncode != 0
    assert "knows only chinese-checkers" in result.stderr
