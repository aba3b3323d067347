"""Actions, observations, batches and the environment."""

import re
from typing import Any

import numpy as np
import pytest
import ugolki
from helpers import FAMILIES, ROOT, data_rows, random_game
from pettingzoo.test import api_test, seed_test

PERFT = [row for name in ("corners", "draughts", "halma") for row in data_rows(f"{name}-perft.txt")]
# A count is left out if it would take more masks than this.
MOST_MASKS = 3000


def paths(game: ugolki.Game, depth: int) -> int:
    actions = np.flatnonzero(game.mask())
    if depth == 1:
        return len(actions)
    total = 0
    for action in actions:
        game.push(action)
        total += paths(game, depth - 1)
        game.pop()
    return total


@pytest.mark.parametrize(("variant", "fen", "counts"), PERFT)
def test_actions_and_masks_give_the_known_move_counts(variant: str, fen: str, counts: str) -> None:
    game = ugolki.Game(variant, None if fen == "startpos" else fen)
    for depth, count in enumerate(map(int, counts.split()), 1):
        assert paths(game, depth) == game.perft(depth) == count
        if count > MOST_MASKS:
            break


@pytest.mark.parametrize(
    ("variant", "fen"), [*data_rows("draughts-crowded.txt"), ("english", "W:W30:B26,25,18,17")]
)
def test_captures_with_the_same_ends_have_actions_of_their_own(variant: str, fen: str) -> None:
    game = ugolki.Game(variant, fen)
    told = ugolki.request({"action": "position", "variant": variant, "fen": fen})["moves"]
    assert sorted(str(game.parse_move(action)) for action in np.flatnonzero(game.mask())) == sorted(told)
    assert [game.action(move) for move in game.legal_moves] == game.legal_actions()


@pytest.mark.parametrize("variant", [*FAMILIES, "italian"])
def test_actions_and_planes_count_the_squares_from_the_movers_side(variant: str) -> None:
    ends = ugolki.Game(variant).action_ends()
    for game in list(random_game(variant))[::7]:
        squares = game.squares()
        assert game.legal_actions() == np.flatnonzero(game.mask()).tolist()
        assert squares == game.squares(not game.turn)[::-1]
        for action, move in zip(game.legal_actions(), game.legal_moves, strict=True):
            if action < len(ends):
                assert [squares[place] for place in ends[action]] == [move.start, move.end]
        kinds = [False] if game.rules else [False, True]
        pieces = [ugolki.Piece(color, king) for color in (game.turn, not game.turn) for king in kinds]
        board = game.piece_map()
        planes = [board.get(square) == piece for piece in pieces for square in squares]
        assert game.observation()[: len(planes)].tolist() == planes


def test_the_actions_from_a_square_of_a_race_are_its_steps_and_then_its_chains() -> None:
    assert ugolki.Game("corners").action_ends()[:4].tolist() == [[0, 1], [0, 8], [0, 2], [0, 4]]
    assert ugolki.Game("russian").action_ends()[32 * 5 + 9].tolist() == [5, 9]


def test_legal_actions_serve_where_a_list_of_integers_would() -> None:
    game = ugolki.Game()
    actions = game.legal_actions()
    assert game.mask()[actions].tolist() == [True] * 12
    assert np.array(actions).tolist() == sorted(actions) == actions == game.legal_actions()
    assert np.random.default_rng(1).choice(actions) in actions
    assert 0 not in actions


def test_squares_begin_at_the_near_left_corner() -> None:
    assert ugolki.Game("corners").squares()[:2] == ["a1", "b1"]
    assert ugolki.Game("russian").squares(ugolki.BLACK)[:2] == ["h8", "f8"]


def test_the_manual_has_the_sizes_of_the_layouts() -> None:
    rows = re.findall(r"\| (\d+) \| (\d+) \| (\d+) \|", (ROOT / "docs/python.md").read_text())
    games = map(ugolki.Game, ugolki.VARIANTS)
    sizes = {(len(game.squares()), game.action_count, len(game.observation())) for game in games}
    assert {tuple(map(int, row)) for row in rows} == sizes


def test_an_observation_of_a_race_holds_the_house_rules_and_the_moves_left() -> None:
    game = ugolki.Game("corners", home_deadline=30, move_limit=60, mirror_limit=10, finish="first")
    game.push("c2-d2")
    assert game.observation()[128:] == pytest.approx([1, 1, 0.595, 1, 0.295, 1, 0.095, 1, 0])
    assert game.observation(ugolki.WHITE)[128:130].tolist() == [0, 0]
    free = ugolki.Game("corners", home_deadline=0, finish="filled")
    assert free.observation()[128:].tolist() == [1, 0, 1, 0, 0, 0, 0, 0, 1]


def test_an_observation_of_draughts_holds_the_counts_towards_a_draw() -> None:
    game = ugolki.Game("russian", "W:WKc1,Ke1,a7,h2:BKh8:H10")
    for move in ["a7-b8", "h8-g7", "h2-g3", "g7-h8"]:
        game.push(move)
    assert game.observation()[128:] * 200 == pytest.approx([200, 1, 14, 3, 3])


@pytest.mark.parametrize("variant", ["corners", "chinese-checkers", "english", "giveaway"])
def test_a_batch_plays_as_single_games_do(variant: str) -> None:
    rules: dict[str, Any] = {"move_limit": 40} if ugolki.Game(variant).rules else {}
    batch = ugolki.Batch(variant, 4, seed=1, **rules)
    games = [ugolki.Game(variant, **rules) for _ in range(len(batch))]
    finished = 0
    for _ in range(170):
        assert np.array_equal(batch.observations, [game.observation() for game in games])
        assert np.array_equal(batch.masks, [game.mask() for game in games])
        assert batch.turns.tolist() == [game.turn for game in games]
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for index, game in enumerate(games):
            mover = game.turn
            game.push(actions[index])
            outcome = game.outcome()
            winner = outcome and outcome.winner
            assert rewards[index] == {mover: 1, not mover: -1, None: 0}[winner]
            assert done[index] == (outcome is not None)
            if outcome:
                games[index] = game.root()
                finished += 1
    assert finished >= 4
    assert batch.game(-1) == games[-1]


def test_the_arrays_of_an_earlier_step_stay_as_they_were() -> None:
    batch = ugolki.Batch("corners", 2)
    observations, masks = batch.observations, batch.masks
    for _ in range(2):
        batch.step(batch.random_actions())
    assert not np.array_equal(batch.observations, observations)
    assert not np.array_equal(batch.masks, masks)
    batch.reset()
    assert np.array_equal(batch.observations, observations)
    assert np.array_equal(batch.masks, masks)


def test_a_seed_fixes_the_random_actions() -> None:
    first, same, other = (ugolki.Batch("corners", 50, seed=seed).random_actions() for seed in (1, 1, 2))
    assert first.tolist() == same.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("second", "error", "cause"),
    [
        ([0], ValueError, "game 1: illegal action 0"),
        ([-1], ValueError, "game 1: illegal action -1"),
        ([], ValueError, "needs 2 actions"),
        ([0.5], TypeError, "whole numbers, not float64"),
    ],
)
def test_a_bad_step_names_its_fault_and_plays_nothing(
    second: Any, error: type[Exception], cause: str
) -> None:
    batch = ugolki.Batch("corners", 2)
    with pytest.raises(error, match=cause):
        batch.step([ugolki.Game().legal_actions()[0], *second])
    assert batch.game(0) == ugolki.Game()


@pytest.mark.parametrize(
    ("size", "fen", "cause"),
    [(0, None, "from 1 to"), (10**12, None, "from 1 to"), (1, "W:W:Bd4", "finished")],
)
def test_a_bad_batch_is_refused(size: int, fen: str | None, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        ugolki.Batch("russian", size, fen=fen)


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize("variant", FAMILIES)
def test_the_environment_passes_the_tests_of_pettingzoo(variant: str) -> None:
    api_test(ugolki.pettingzoo.env(variant=variant), num_cycles=500)
    seed_test(lambda: ugolki.pettingzoo.env(variant=variant), num_cycles=50)


def test_the_environment_rewards_the_winner_and_lets_the_first_player_begin() -> None:
    env = ugolki.pettingzoo.env(variant="english", fen="B:W18:B14")
    env.reset()
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(ValueError, match="illegal action"):
        env.step(0)
    env.step(env.observe("player_0")["action_mask"].argmax())
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())
