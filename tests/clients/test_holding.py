"""`scripts/holding.py`"""

from support import UGOLKI, output_of, script


def test_a_white_that_hardly_searches_loses_different_games() -> None:
    limits = ["--white", "nodes 1", "--black", "nodes 3000", "--games", "3"]
    every, distinct = output_of([*script("holding.py"), "--ugolki", UGOLKI, *limits]).splitlines()
    wins, draws, losses = (int(count[1:]) for count in every.split()[-3:])
    assert (wins, draws + losses) == (0, 3)
    assert losses > draws
    assert 1 < sum(int(count[1:]) for count in distinct.split()[-3:]) <= 3
