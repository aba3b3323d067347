"""`scripts/train.py` from end to end, on a cluster that listens on loopback."""

from pathlib import Path

from support import UGOLKI, output_of, script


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
