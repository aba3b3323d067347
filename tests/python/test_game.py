"""Games, moves and records."""

import copy
import pickle
import random
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
import ugolki
from helpers import random_game


@pytest.mark.parametrize("variant", ugolki.VARIANTS)
def test_a_whole_game_agrees_with_the_api_and_survives_a_pickle_and_a_record(variant: str) -> None:
    games = list(random_game(variant))
    for game in [*games[::40], games[-1]]:
        told = ugolki.request({"action": "position", "variant": variant, "moves": game.move_stack})
        outcome = game.outcome()
        assert (game.fen(), game.result()) == (told["fen"], told["result"])
        assert game.turn == (told["turn"] == "white")
        if outcome is None:
            assert sorted(map(str, game.legal_moves)) == sorted(told["moves"])
        else:
            assert outcome.reason == told["reason"]
        assert pickle.loads(pickle.dumps(game)) == game
        assert ugolki.Game.from_pdn(game.pdn()) == game


def test_the_winner_is_a_colour() -> None:
    game = ugolki.Game("russian", "B:Wc3:Bd4")
    game.push("d4:b2")
    assert game.outcome() == ugolki.Outcome(ugolki.BLACK, "no-move")
    assert game.piece_map() == {"b2": ugolki.Piece(ugolki.BLACK)}


def test_house_rules_end_a_game_and_stay_with_it() -> None:
    rules: dict[str, Any] = {"home_deadline": 2, "move_limit": 50, "mirror_limit": 9, "finish": "first"}
    *_, game = random_game("corners", **rules)
    assert (game.ply(), game.outcome()) == (4, ugolki.Outcome(None, "home-rule"))
    for same in [game.copy(), pickle.loads(pickle.dumps(game)), ugolki.Game.from_pdn(game.pdn())]:
        assert same.rules == rules


def test_a_pickle_keeps_the_counts_of_a_position_of_draughts() -> None:
    game = pickle.loads(pickle.dumps(ugolki.Game("english", "W:WK29:BK4:H79:F70")))
    assert game.fullmove_number == 70
    game.push("29-25")
    assert game.outcome() == ugolki.Outcome(None, "counted-draw")


def test_a_move_may_be_text_a_move_or_an_action() -> None:
    game = ugolki.Game()
    move = game.parse_move("b2-d2")
    action = game.action(move)
    forms: list[Any] = ["b2:d2", move, pickle.loads(pickle.dumps(move)), action, np.int32(action)]
    for given in forms:
        game.push(given)
        assert game.pop() == move


def test_a_pickled_move_is_the_same_move() -> None:
    move = ugolki.Game("russian", "W:Wc3:Bd4,f6").legal_moves[0]
    for same in [move, pickle.loads(pickle.dumps(move))]:
        assert (str(same), same.start, same.end) == ("c3:e5:g7", "c3", "g7")
        assert (same.path, same.captured) == (["c3", "e5", "g7"], ["d4", "f6"])
        assert {same} == {move}


def test_legal_moves_are_a_sequence_that_the_game_does_not_change() -> None:
    game = ugolki.Game()
    moves = game.legal_moves
    listed = list(moves)
    game.push(moves[-1])
    assert moves == listed == [moves[place] for place in range(len(moves))]
    assert (moves[2:4], moves.index(listed[3]), moves.count()) == (listed[2:4], 3, 12)
    assert listed[0] in moves and listed[0] not in game.legal_moves
    assert sorted(random.sample(moves, 12), key=moves.index) == listed


def test_a_copy_goes_its_own_way() -> None:
    game = ugolki.Game()
    game.push("c2-d2")
    for other in [game.copy(), copy.copy(game), copy.deepcopy(game)]:
        assert other == game
        other.pop()
        assert (other.ply(), game.ply()) == (0, 1)


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("c2-e4", ValueError, "no step or chain of jumps leads from c2 to e4"),
        ("", ValueError, "illegal move ''"),
        (ugolki.Game("russian").legal_moves[0], ValueError, "not legal here"),
        (0, ValueError, "illegal action 0: it is not among the legal actions"),
        (-1, ValueError, "go from 0 to 1183"),
        (65536 + ugolki.Game().legal_actions()[0], ValueError, "go from 0 to 1183"),
        (10**30, ValueError, "go from 0 to 1183"),
        (1.0, TypeError, "not float"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_a_bad_move_names_its_fault_and_changes_nothing(
    move: Any, error: type[Exception], cause: str
) -> None:
    game = ugolki.Game()
    with pytest.raises(error, match=cause):
        game.push(move)
    assert game == ugolki.Game()


def test_a_finished_game_takes_no_move() -> None:
    *_, before, game = random_game("corners", home_deadline=1)
    assert game.legal_moves == game.legal_actions() == []
    moves: list[Any] = ["c3-c4", before.legal_moves[0], before.legal_actions()[0]]
    for move in moves:
        with pytest.raises(ValueError, match="the game is over"):
            game.push(move)


def test_a_new_game_has_no_move_to_take_back() -> None:
    with pytest.raises(IndexError):
        ugolki.Game().pop()


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"variant": "go"}, ValueError, "unknown variant 'go'"),
        ({"fen": "8/8"}, ValueError, "bad position"),
        ({"home_deadline": -5}, ValueError, "home_deadline takes a move number"),
        ({"finish": "last"}, ValueError, "unknown finish"),
        ({"variant": "russian", "move_limit": 9}, ValueError, "russian has no rule move_limit"),
        ({"deadline": 9}, TypeError, "the house rules are home_deadline, "),
    ],
)
def test_bad_rules_name_their_fault(arguments: dict[str, Any], error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        ugolki.Game(**arguments)


@pytest.mark.parametrize("variant", ["corners", "chinese-checkers", "international"])
def test_a_notebook_is_shown_the_board_with_the_last_move(variant: str) -> None:
    game = ugolki.Game(variant)
    game.push(game.legal_moves[0])
    picture = ElementTree.fromstring(game._repr_svg_())
    assert len(picture.findall("{*}polyline")) == 1
    assert len(picture.findall("{*}circle[@stroke]")) == len(game.piece_map())


def test_a_picture_is_drawn_under_the_games_own_rules() -> None:
    *_, game = random_game("corners", home_deadline=0, move_limit=45)
    assert game.svg().startswith("<svg")


def test_a_file_is_read_past_a_bad_game() -> None:
    game = ugolki.Game()
    game.push("c2-d2")
    name = 'A "quoted" name]'
    Path("games.pdn").write_text(f"1. a1-h8 *\n\n{game.pdn(white=name)}")
    records = ugolki.read_games(Path("games.pdn"), "corners")
    with pytest.raises(ValueError, match="line 1: "):
        next(records)
    assert [(record.game, record.tag("White"), record.result) for record in records] == [(game, name, "*")]
    with pytest.raises(FileNotFoundError, match="missing.pdn"):
        ugolki.read_games("missing.pdn")


@pytest.mark.parametrize(("games", "cause"), [(0, "no game"), (2, "more than one")])
def test_from_pdn_takes_exactly_one_game(games: int, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        ugolki.Game.from_pdn("1. c2-d2 *\n\n" * games)
