"""The parts of the script that measures the scale. A whole run takes many minutes."""

import importlib
import re
import shutil
from pathlib import Path
from typing import Any

import pytest
from support import ROOT, UGOLKI

WRITTEN = ["docs/ratings.md", "docs/engines.md", "src/core/engine/scale.rs"]


@pytest.fixture
def scale(monkeypatch: pytest.MonkeyPatch) -> Any:
    monkeypatch.syspath_prepend(str(ROOT / "scripts"))
    return importlib.import_module("scale")


def test_neighbours_out_of_order_share_their_mean(scale: Any) -> None:
    assert scale.in_order([10, 30, 40, 14, 50]) == [10, 28, 28, 28, 50]


def test_the_docs_show_the_engines_own_table(scale: Any) -> None:
    ratings_page, engines_page, table = [(ROOT / name).read_text(encoding="utf-8") for name in WRITTEN]
    ratings = [int(rating) for rating in re.findall(r"^\| \d+ \| (\d+) ±", ratings_page, re.MULTILINE)]
    assert table == scale.engine_table(ratings, scale.named_skills(ratings))
    assert scale.gauntlet(ratings) in engines_page


def test_a_pairing_goes_on_from_its_games_and_a_section_is_replaced(scale: Any, tmp_path: Path) -> None:
    for games in (2, 4):
        arena = scale.Arena(UGOLKI, tmp_path, 1)
        assert arena.play(scale.at_elo(arena.elo_range()[0]), scale.ANCHOR, games)["games"] == games
    assert arena.files[0].read_text().count("[Event ") == 4
    page = Path(shutil.copy(ROOT / WRITTEN[0], tmp_path))
    for text in ("first table", "second table"):
        scale.write_section(page, "scale", text)
    written = page.read_text(encoding="utf-8")
    assert "second table" in written and "first table" not in written and "## Reports" in written
