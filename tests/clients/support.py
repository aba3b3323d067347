"""What the tests of real clients share. `scripts/test-clients` runs them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).parents[2]
UGOLKI = os.environ.get("UGOLKI", str(ROOT / "target/release/ugolki"))
# Only a hang takes this long, however busy the machine is.
PATIENCE = 120

T = TypeVar("T")


def script(name: str) -> list[str]:
    return [sys.executable, str(ROOT / "scripts" / name)]


def output_of(command: list[str], stdin: str = "") -> str:
    finished = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def replay(moves: list[str], variant: str = "corners") -> dict[str, Any]:
    """What the rules make of a list of moves, which must all be legal."""
    return dict(
        json.loads(output_of([UGOLKI, "replay", "-", "--json", "--variant", variant], " ".join(moves)))
    )


def wait_for(find: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
