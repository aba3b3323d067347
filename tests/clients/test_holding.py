"""`scripts/holding.py`"""

from support import UGOLKI, output_of, script


def test_a_white_that_hardly_searches_loses_different_games() -> None:
    limits = ["--white", "nodes 1", "--black", "nodes 3000", "--games", "3"]
    every, distinct = output_of([*script("holding.py"), "--ugolki", UGOLKI, *limits]).splitlines()
    assert every.endswith("+0 =0 -3")
    assert distinct.endswith(("-2", "-3"))
