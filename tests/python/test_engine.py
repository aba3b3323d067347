"""Searches, many analyses at once, and requests."""

import itertools
import multiprocessing
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import pytest
import ugolki
from helpers import PATIENCE, json_lines, output_of, random_game

WIN_IN_ONE = "5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39"
HOUR = 3600


@pytest.mark.parametrize("variant", ugolki.VARIANTS)
def test_the_engine_plays_and_analyses_every_variant(variant: str) -> None:
    game = ugolki.Game(variant)
    engine = ugolki.Engine()
    assert engine.play(game, nodes=300) in game.legal_moves
    lines = engine.analyse(game, depth=2, lines=3)
    assert len({line.moves[0] for line in lines}) == 3
    assert all(line.depth == 2 and line.mate is None and sum(line.wdl) == 1000 for line in lines)


def test_a_proved_result_is_a_mate_for_the_side_to_move() -> None:
    game = ugolki.Game(fen=WIN_IN_ONE)
    [line] = ugolki.Engine().analyse(game, depth=4)
    assert (str(line.moves[0]), line.cp, line.mate, line.wdl) == ("f5-f6", None, 1, (1000, 0, 0))
    assert pickle.loads(pickle.dumps(line)) == line
    [lost] = ugolki.Engine().analyse(ugolki.Game("russian", "W:Wa1:BKh8,Kg7,c5"), depth=12)
    assert lost.mate is not None and lost.mate < 0


def test_a_finished_game_has_a_score_and_no_move() -> None:
    game = ugolki.Game("russian", "W:W:Bd4")
    assert [(line.moves, line.wdl) for line in ugolki.Engine().analyse(game)] == [([], (0, 0, 1000))]
    with pytest.raises(ValueError, match=r"the game is over \(no-move\)"):
        ugolki.Engine().play(game)


def test_skill_weakens_play_and_not_analysis() -> None:
    games = list(random_game("corners"))[:20]

    def moves(**options: Any) -> list[ugolki.Move]:
        return [ugolki.Engine(**options).play(game, nodes=500) for game in games]

    assert moves(skill=0, seed=1) == moves(skill=0, seed=1) != moves()
    assert ugolki.Engine(skill=0).analyse(games[9], depth=4) == ugolki.Engine().analyse(games[9], depth=4)


def test_the_lowest_rating_plays_as_the_lowest_skill() -> None:
    games = list(random_game("corners"))[:20]
    lowest = ugolki.request({"action": "about"})["ratings"][0]

    def moves(**options: Any) -> list[ugolki.Move]:
        return [ugolki.Engine(seed=1, **options).play(game, nodes=500) for game in games]

    assert moves(elo=lowest) == moves(skill=0) != moves()


def test_only_the_root_moves_are_considered() -> None:
    move = ugolki.Engine().play(ugolki.Game(fen=WIN_IN_ONE), depth=2, root_moves=["f5-f4"])
    assert str(move) == "f5-f4"


def test_a_clock_that_runs_out_ends_a_search_before_its_nodes() -> None:
    def depth(clock: float | None) -> int:
        return ugolki.Engine().analyse(ugolki.Game(), ugolki.Limits(clock=clock, nodes=300_000))[0].depth

    assert depth(clock=0.001) < depth(clock=None)


def test_every_keyword_that_the_engine_lists_can_be_set() -> None:
    options: dict[str, Any] = {"threads": 1, "hash": 1, "skill": 5, "level": "Novice", "elo": 2200}
    options |= {"seed": 1, "variety": True, "haste": True, "eval_file": "", "book_file": ""}
    options |= {"evaluation": "Learned", "endgame_tables": False}
    assert ugolki.Engine(**options).play(ugolki.Game(), nodes=10)
    unknown: dict[str, Any] = {"speed": 1}
    with pytest.raises(TypeError, match=f"the options are {', '.join(options)}$"):
        ugolki.Engine(**unknown)


@pytest.mark.parametrize(
    ("options", "limits", "error", "cause"),
    [
        ({"skill": 21}, {}, ValueError, "skill: .* from 0 to 20"),
        ({"elo": 1}, {}, ValueError, "elo: .* out of the range"),
        ({"eval_file": "missing.net"}, {}, ValueError, "eval_file: .*missing.net"),
        ({}, {"nodes": -1}, ValueError, "nodes goes from 1"),
        ({}, {"depth": 0}, ValueError, "depth goes from 1"),
        ({}, {"time": float("nan")}, ValueError, "time is a number of seconds"),
        ({}, {"lines": 0}, ValueError, "lines: .* from 1 to 256"),
        ({}, {"root_moves": []}, ValueError, "root_moves is empty"),
        ({}, {"root_moves": ["a1-h8"]}, ValueError, "illegal move 'a1-h8'"),
    ],
)
def test_bad_options_and_limits_name_their_fault(
    options: dict[str, Any], limits: dict[str, Any], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        ugolki.Engine(**options).analyse(ugolki.Game(), **limits)


def test_a_book_of_another_variant_brings_a_warning() -> None:
    output_of("ugolki", "analyse", "-", "--nodes", "100", "--out", "book.jsonl", stdin="startpos")
    with pytest.warns(UserWarning, match="BookFile was made for other rules"):
        ugolki.Engine(book_file="book.jsonl").play(ugolki.Game("russian"), nodes=10)


ENGINE = ugolki.Engine()
LONG_WORK: dict[str, Callable[[], object]] = {
    "play": lambda: ENGINE.play(ugolki.Game(), time=HOUR),
    "analyse": lambda: ENGINE.analyse(ugolki.Game(), time=HOUR),
    "analyse_many": lambda: ugolki.analyse_many([ugolki.Game()] * 9, time=HOUR),
    "request": lambda: ugolki.request({"action": "analyse", "movetime": 1000 * HOUR}),
    "perft": lambda: ugolki.Game().perft(20),
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_long_work_frees_the_interpreter_and_ends_on_ctrl_c(work: str) -> None:
    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # This thread can run only if the work lets it.
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_WORK[work]()
    assert ENGINE.play(ugolki.Game(), nodes=10)


def best_move(game: ugolki.Game) -> ugolki.Move:
    return ENGINE.play(game, depth=4)


def test_an_engine_works_in_a_forked_process() -> None:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert str(pool.apply_async(best_move, [ugolki.Game(fen=WIN_IN_ONE)]).get(PATIENCE)) == "f5-f6"


def test_many_analyses_are_those_of_the_command_in_their_order() -> None:
    games = list(random_game("corners"))[:-1]
    command = ["ugolki", "analyse", "-", "--nodes", "300", "--lines", "2"]
    told = json_lines(*command, stdin="\n".join(game.fen() for game in games))
    lines_of = {entry["fen"]: entry["lines"] for entry in told}
    for game, lines in zip(games, ugolki.analyse_many(games, nodes=300, lines=2), strict=True):
        found = [(line.cp, line.mate, list(line.wdl), list(map(str, line.moves))) for line in lines]
        assert found == [(t.get("cp"), t.get("mate"), t["wdl"], t["moves"]) for t in lines_of[game.fen()]]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked for its free memory")
def test_many_analyses_are_refused_more_memory_than_is_free() -> None:
    with pytest.raises(ValueError, match=rf"jobs and hash need {2**40} MB, and \d+ MB are free"):
        ugolki.analyse_many([ugolki.Game()], jobs=1, hash=2**40)


def test_a_stream_of_games_is_read_only_a_little_ahead() -> None:
    read = itertools.count()
    analyses = ugolki.analyse_many((ugolki.Game() for _ in read), nodes=10, jobs=1)
    assert len(list(itertools.islice(analyses, 200))) == 200
    assert next(read) < 300


def test_a_fault_in_a_stream_comes_after_the_lines_before_it() -> None:
    def games() -> Iterator[Any]:
        yield ugolki.Game()
        yield "startpos"

    analyses = ugolki.analyse_many(games(), nodes=10)
    assert next(analyses)[0].moves
    with pytest.raises(TypeError, match="a Game, not str"):
        next(analyses)


def test_a_request_gets_the_answer_of_the_command() -> None:
    line = '{"id": 7, "action": "review", "moves": ["c2-d2"], "nodes": 500}'
    fields = {"id": 7, "action": "review", "moves": [ugolki.Game().parse_move("c2-d2")], "nodes": 500}
    assert [ugolki.request(fields)] == json_lines("ugolki", "api", stdin=line)


def test_a_refused_request_is_raised_with_its_code() -> None:
    with pytest.raises(ugolki.RequestError, match="illegal move 'a1-h8'") as raised:
        ugolki.request({"action": "position", "moves": ["c2-d2", "a1-h8"]})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.ply) == ("illegal-move", 2)


def test_a_cancel_ends_the_search_with_its_id_and_no_other() -> None:
    search = {"action": "analyse", "movetime": 1000 * PATIENCE}
    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(ugolki.request, {"id": number, **search}) for number in range(2)]
        for number, awaited in enumerate(searches):
            # A cancel that comes before its search finds nothing to end.
            while wait([awaited], timeout=0.05).not_done:
                ugolki.request({"action": "cancel", "target": number})
            assert awaited.result()["cancelled"]
            assert not wait(searches[number + 1 :], timeout=0.05).done


def test_a_line_says_that_it_stands_still_or_that_its_score_is_only_a_limit() -> None:
    waiting = ugolki.Game("corners", "5PPP/2p2P1P/2p1P1PP/2P5/2p5/1p6/ppp5/pp6 w 41")
    # White's line may bring one more man in first.
    assert ugolki.Engine().analyse(waiting, nodes=3_000_000)[0].standstill in [(7, 6), (8, 6)]
    game = ugolki.Game("corners", "6P1/5pp1/4Pp2/2pPPp2/3Ppp2/1P1p1P2/2pPP3/8 b 18")
    bounds = {ugolki.Engine().analyse(game, nodes=20_000 * step)[0].bound for step in range(1, 21)}
    assert None in bounds and bounds & {"lower", "upper"}
