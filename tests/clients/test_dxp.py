"""pydraughts as the side that asks for a game over DXP."""

import json
import random
import subprocess
import time
from pathlib import Path

import pytest
from draughts import Board  # type: ignore[import-untyped]
from draughts.engine import DXPEngine  # type: ignore[import-untyped]
from support import PATIENCE, UGOLKI, output_of, running


def test_its_dxp_client_takes_a_move_back_and_plays_to_the_end(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    # It waits seven seconds before it closes a connection.
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    record = tmp_path / "games.pdn"
    command = [UGOLKI, "dxp", "--listen", "0", "--games", "1", "--out", str(record)]
    with running(command, stdout=subprocess.PIPE) as follower:
        assert follower.stdout
        engine = DXPEngine(options={"port": follower.stdout.readline().rsplit(":", 1)[1]})
        rng = random.Random(1)
        board = Board(fen="W:W31,32,33,34,35,K46:B16,18,20")
        try:
            board.push(engine.play(board).move)
            board.push(board.legal_moves()[0])
            board.push(engine.play(board).move)
            is_accepted, board, _ = engine.takeback(1, board.turn)
            assert is_accepted and len(board.move_stack) == 1
            while board.legal_moves():
                board.push(rng.choice(board.legal_moves()))
                board.push(engine.play(board).move)
        finally:
            engine.quit()
        assert follower.wait(PATIENCE) == 0
    game = json.loads(output_of([UGOLKI, "replay", str(record), "--json"]))
    assert (game["plies"], game["result"]) == (len(board.move_stack), "2-0")
