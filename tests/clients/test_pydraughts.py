"""pydraughts as a Hub client, as a referee, and as a second opinion on the rules."""

import json
import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest
from draughts import Board, Move  # type: ignore[import-untyped]
from draughts.engine import HubEngine, Limit  # type: ignore[import-untyped]
from draughts.PDN import PDNReader  # type: ignore[import-untyped]
from draughts.tournament import RoundRobin  # type: ignore[import-untyped]
from support import UGOLKI, output_of, running

# Our names, with those of pydraughts.
VARIANTS = {
    "international": "standard",
    "russian": "russian",
    "brazilian": "brazilian",
    "english": "english",
    "italian": "italian",
    "antidraughts": "antidraughts",
}
LONGEST_GAME = 200


def params(variant: str) -> dict[str, Any]:
    return {"variant": variant, "numbering": "flipped", "tt-size": 16}


def squares(variant: str, move: Any) -> list[str]:
    """A move's route. In two variants, pydraughts numbers the rows from White's side."""
    if variant not in ("russian", "brazilian"):
        return [str(square) for square in move.steps_move]
    places = (divmod(square - 1, 4) for square in move.steps_move)
    return [f"{'abcdefgh'[2 * along + row % 2]}{row + 1}" for row, along in places]


def replayed(pdn: str, *flags: str) -> list[dict[str, Any]]:
    return [
        json.loads(line) for line in output_of([UGOLKI, "replay", "-", "--json", *flags], pdn).splitlines()
    ]


class Referee:
    """Our rules, asked over UGI."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def query(self, position: str, what: str) -> str:
        print(f"position {position}\nquery {what}", file=self.input, flush=True)
        word, _, answer = self.output.readline().strip().partition(" ")
        assert word == "response", answer
        return answer


@contextmanager
def referee(variant: str) -> Iterator[Referee]:
    with running([UGOLKI], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        ours = Referee(process)
        print(f"setoption name UCI_Variant value {variant}", file=ours.input)
        yield ours


@pytest.mark.parametrize("variant", VARIANTS)
def test_its_hub_client_plays_a_whole_game(variant: str, caplog: pytest.LogCaptureFixture) -> None:
    board, engine = Board(VARIANTS[variant]), HubEngine([UGOLKI, "hub"])
    try:
        engine.configure(params(variant))
        engine.init()
        while not board.is_over() and len(board.move_stack) < LONGEST_GAME:
            answer = engine.play(board, Limit(nodes=3000 if len(board.move_stack) % 2 else 100), False)
            assert answer.info["depth"] >= 1
            board.push(answer.move)
        engine.ping()
    finally:
        engine.kill_process()
    assert not caplog.records
    moves = " ".join("-".join(squares(variant, move)) for move in board.move_stack)
    assert replayed(moves, "--variant", variant)[0]["plies"] == len(board.move_stack) > 10


def test_its_tournament_referee_runs_a_match_whose_record_we_read(tmp_path: Path) -> None:
    players = [
        ([UGOLKI, "hub"], "hub", {"tt-size": 16, "level": level}, None) for level in ("Strong", "Novice")
    ]
    record = tmp_path / "games.pdn"
    scores = RoundRobin(str(record), players, start_time=2, increment=0.02, max_moves=LONGEST_GAME).play()
    games = replayed(record.read_text())
    assert [game["variant"] for game in games] == ["international"] * 2
    assert scores[0] == int(games[0]["result"][0]) + int(games[1]["result"][-1])


def test_it_reads_the_records_of_our_matches(tmp_path: Path) -> None:
    record = tmp_path / "games.pdn"
    engines = [
        "--engine",
        "name=a",
        "--engine",
        "name=b",
        "--each",
        f"cmd={UGOLKI}",
        "nodes=200",
        "proto=hub",
    ]
    output_of(
        [UGOLKI, "match", "--variant", "international", *engines, "--rounds", "1", "--out", str(record)]
    )
    theirs = PDNReader(filename=str(record)).games
    for game, ours in zip(theirs, replayed(record.read_text()), strict=True):
        board = Board()
        for move in game.moves:
            board.push(Move(board, pdn_move=move))
        assert (len(board.move_stack), game.tags["Result"]) == (ours["plies"], ours["result"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_have_the_same_moves(variant: str) -> None:
    """Moves are compared by where they lead, since pydraughts lists a capture once for each route."""
    rng = random.Random(1)
    with referee(variant) as ours:
        for _ in range(3):
            board, fen = Board(VARIANTS[variant]), ours.query("startpos", "fen")
            while True:
                moves = board.legal_moves()
                routes = ["-".join(squares(variant, move)) for move in moves]
                theirs = [ours.query(f"fen {fen} moves {route}", "fen") for route in routes]
                own = ours.query(f"fen {fen}", "moves").split()
                assert sorted(set(theirs)) == sorted(
                    {ours.query(f"fen {fen} moves {move}", "fen") for move in own}
                ), fen
                if not moves or len(board.move_stack) == LONGEST_GAME:
                    break
                choice = rng.randrange(len(moves))
                board.push(moves[choice])
                fen = theirs[choice]
