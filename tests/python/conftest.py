"""`scripts/test-python` runs these tests on an installed wheel, whose command is first on the PATH."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def work_in_an_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UGOLKI_HOME", str(tmp_path / "home"))
