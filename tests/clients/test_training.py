"""`scripts/train.py` from end to end."""

import subprocess
from pathlib import Path

from support import ROOT, UGOLKI, output_of, script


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


def test_a_net_that_passed_is_kept_and_the_next_generation_must_beat_it(tmp_path: Path) -> None:
    command = [*script("train.py"), "--ugolki", UGOLKI, "--out", str(tmp_path), "--workers", "1"]
    command += ["--variant", "brazilian", "--start", str(ROOT / "src/core/eval/draughts/nets/russian.net")]
    command += ["--generations", "2", "--window", "1", "--games", "20", "--nodes", "50", "--rate", "0"]
    command += ["--rounds", "40", "--gain", "150", "--match-nodes", "100"]
    lines = output_of(command).splitlines()
    # At no rate of learning, both nets are the one of `russian`: far better than none, and equal.
    assert [line.rsplit(", ", 1)[1] for line in lines[1:4:2]] == ["passed", "failed"]
    assert (tmp_path / "best.net").read_bytes() == (tmp_path / "net-1.net").read_bytes()
    assert [path.name for path in tmp_path.glob("samples-*")] == ["samples-2.bin"]
