"""`scripts/train.py` from end to end."""

import json
import subprocess
from pathlib import Path

from support import ROOT, UGOLKI, output_of, script

# Where a net's file has its chances.
CHANCES = slice(66, 80)


def test_a_first_net_is_fitted_and_tested_and_the_same_command_goes_on(tmp_path: Path) -> None:
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path), "--workers", "1"]
    command += ["--generations", "1", "--games", "40", "--nodes", "50", "--width", "128"]
    command += ["--rounds", "4", "--match-nodes", "50"]
    first = output_of(command).splitlines()
    assert "held-out loss" in first[0]
    assert first[1].endswith("undecided, so not taken")
    assert not (tmp_path / "best.net").exists()

    fitted = (tmp_path / "net-1.net").stat().st_mtime_ns
    assert output_of(command).splitlines() == first[1:]
    assert (tmp_path / "net-1.net").stat().st_mtime_ns == fitted

    other = subprocess.run([*command, "--variant", "russian"], capture_output=True, text=True, check=False)
    assert other.returncode == 1
    assert "is from another --variant" in other.stderr


def test_a_bad_setting_is_refused_before_the_folder_is_claimed(tmp_path: Path) -> None:
    net = ROOT / "src/core/eval/race/nets/corners.net"
    cut_short = tmp_path / "cut-short.net"
    cut_short.write_bytes(net.read_bytes()[:5000])
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path / "run")]
    for flags, code, cause in [
        (["--start", str(ROOT / "README.md")], 1, "not a net"),
        (["--start", str(cut_short)], 1, "damaged or cut short"),
        (["--keep", "3"], 1, "from 0 to 1"),
        (["--chance-rounds", "10"], 2, "at least 50"),
        (["--seed", "-5"], 2, "cannot be negative"),
        (["--width", "100"], 1, "128, 256, 384 or 512 wide"),
        (["--variant", "halma", "--policy"], 1, "can have no policy"),
    ]:
        refusal = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
        assert refusal.returncode == code
        assert cause in refusal.stderr
        assert not (tmp_path / "run").exists()


def test_bad_earlier_games_are_refused_before_any_game_is_played(tmp_path: Path) -> None:
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path)]
    command += ["--games", "10", "--nodes", "20", "--earlier", str(ROOT / "README.md")]
    refusal = subprocess.run(command, capture_output=True, text=True, check=False)
    assert refusal.returncode == 1
    assert "README.md" in refusal.stderr
    assert not (tmp_path / "games-1").exists()


def test_a_net_that_passed_is_kept_and_the_next_generation_must_beat_it(tmp_path: Path) -> None:
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path), "--workers", "1"]
    command += ["--variant", "brazilian", "--start", str(ROOT / "src/core/eval/draughts/nets/russian.net")]
    command += ["--generations", "2", "--window", "1", "--games", "20", "--nodes", "50", "--rate", "0"]
    command += ["--rounds", "40", "--gain", "150", "--match-nodes", "100"]
    command += ["--chance-rounds", "60", "--chance-nodes", "50"]
    lines = output_of(command).splitlines()
    # At no rate of learning, both nets are the one of `russian`: far better than none, and equal.
    assert lines[1].endswith("passed")
    assert "games of brazilian: the chances were out by" in lines[2]
    assert lines[4].endswith("failed")
    best = (tmp_path / "best.net").read_bytes()
    fitted = (tmp_path / "net-1.net").read_bytes()
    assert best[CHANCES.stop :] == fitted[CHANCES.stop :]
    assert best[CHANCES] != fitted[CHANCES]
    assert [path.name for path in tmp_path.glob("samples-*.bin")] == ["samples-2.bin"]


def test_a_fit_learns_from_every_generation_and_from_earlier_games(tmp_path: Path) -> None:
    earlier = tmp_path / "earlier.txt"
    earlier.write_text(output_of([UGOLKI, "selfplay", "--games", "100", "--nodes", "20"]))
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path / "run"), "--workers", "1"]
    command += ["--generations", "2", "--games", "10", "--nodes", "20", "--earlier", str(earlier)]
    command += ["--width", "128", "--epochs", "0.1", "--rounds", "1", "--match-nodes", "20"]
    first, second = (int(line.split()[2]) for line in output_of(command).splitlines() if "samples" in line)

    def samples(*games: Path) -> int:
        """A position is learned as it is, and reflected."""
        lines = [line for path in games for line in path.read_text().splitlines()]
        return 2 * sum(len(json.loads(line)["moves"]) for line in lines)

    assert first > samples(earlier)
    latest = samples(*(tmp_path / "run/games-2").glob("shard-*.txt"))
    assert 0.8 * latest < second - first <= latest
