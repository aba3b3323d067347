"""The manual's examples, the stubs and the docstrings are true of the module."""

import inspect
import re
import sys
from pathlib import Path

import ugolki
from helpers import ROOT, output_of


def test_the_examples_run_and_their_agent_beats_a_random_mover() -> None:
    page = (ROOT / "docs/python.md").read_text()
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "sh":
            output_of("bash", "-ec", code)
        elif named := re.match(r"# (\w+\.py)\n", code):
            Path(named[1]).write_text(code)
        else:
            output_of(sys.executable, "-c", code)
    wins = 0
    # Two random movers draw nearly always, by the home deadline.
    for record in ugolki.read_games("games.pdn"):
        game = (record.tag("White"), record.tag("Black"), record.result)
        wins += game in [("Tiny", "Random", "1-0"), ("Random", "Tiny", "0-1")]
    assert wins >= 4


def test_the_stubs_agree_with_the_module() -> None:
    Path("mypy.ini").write_text(
        f"[mypy]\ncache_dir = {sys.prefix}/mypy-cache\nignore_missing_imports = True\n"
    )
    assert "Success" in output_of(
        sys.executable, "-m", "mypy.stubtest", "--mypy-config-file=mypy.ini", "ugolki"
    )


def test_every_public_name_has_a_docstring() -> None:
    exported = [getattr(ugolki, name) for name in ugolki.__all__]
    classes = [*filter(inspect.isclass, exported), ugolki.pettingzoo.raw_env]
    members = [getattr(owner, name) for owner in classes for name in vars(owner) if not name.startswith("_")]
    things = [thing for thing in exported + members if callable(thing) or inspect.isdatadescriptor(thing)]
    assert len(things) > 70
    assert [thing for thing in things if not thing.__doc__] == []
