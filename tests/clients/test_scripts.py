"""The example for python-chess plays a whole game, which the rules then confirm."""

from support import UGOLKI, output_of, replay, script

RESULTS = {"p1win": "1-0", "p2win": "0-1", "draw": "1/2-1/2"}


def test_python_chess_analyses_and_plays_a_whole_game() -> None:
    output = output_of([*script("python_chess_example.py"), UGOLKI, "--nodes", "2000"])
    *lines, moves, result = [line.split() for line in output.splitlines()]
    assert len({line[3] for line in lines}) == 3
    for line in lines:
        assert replay(line[3:])["plies"] == len(line) - 3 > 1
    assert replay(moves[1:])["result"] == RESULTS[result[1]]
