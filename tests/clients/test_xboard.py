"""A stock XBoard under Xvfb. Its debug file shows what it and the engine said."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from support import PATIENCE, UGOLKI, output_of, replay, running, wait_for

SQUARE = 49
FLAGS = (
    "-xlegal -ruleMoves 0 -repeatsToDraw 0 -debug -size Middling -overrideLineGap 0 -xanimate "
    "-soundProgram true -saveSettingsOnExit false -popupExitMessage false -autoCallFlag false "
    "-autoFlipView false"
).split()


@pytest.fixture(autouse=True)
def screen(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x700x24"]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.chdir(tmp_path)
        # XBoard splits the engine's command at spaces.
        os.symlink(UGOLKI, "ugolki")
        yield


def conversation() -> str:
    """A line for each that passed, such as `>first usermove c3d3` or `<second move f6e6`."""
    debug = Path("xboard.debug")
    text = debug.read_text(errors="replace") if debug.exists() else ""
    # A command that XBoard writes in two parts is logged with a second head in its middle.
    text = re.sub(r"(?<=usermove )\d+ >\w+ ?: ", "", text)
    return "".join(f"{who} {line}\n" for who, line in re.findall(r"^\d+ ([<>]\w+) ?: (.*)\n", text, re.M))


class Person:
    """Sits at XBoard with a mouse and a keyboard."""

    def __init__(self) -> None:
        self.read = 0
        self.sees(r"<first setup .*")
        self.sees(r"<first pong .*")
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^xboard"]
        self.window = output_of(search).split()[0]

    def sees(self, pattern: str) -> "re.Match[str]":
        """Waits for the next line that matches."""
        expected = re.compile(f"^{pattern}$", re.M)
        found = wait_for(lambda: expected.search(conversation(), self.read), pattern)
        self.read = found.end()
        return found

    def clicks(self, square: str) -> None:
        geometry = output_of(["xdotool", "getwindowgeometry", "--shell", self.window])
        height = int(dict(line.split("=") for line in geometry.split())["HEIGHT"])
        x = SQUARE * "abcdefgh".index(square[0]) + SQUARE // 2
        y = height - SQUARE * int(square[1]) + SQUARE // 2
        output_of(["xdotool", "mousemove", "--window", self.window, str(x), str(y), "click", "1"])

    def presses(self, keys: str) -> None:
        output_of(["xdotool", "windowfocus", "--sync", self.window, "key", keys])


@pytest.mark.parametrize("variant", ["corners", "corners-4x4-diagonal"])
def test_a_two_game_match_ends_with_the_results_that_the_rules_give(variant: str) -> None:
    engines = ["-fcp", "./ugolki", "-scp", "./ugolki", "-depth", "3", "-secondOptions", "Level=Amateur"]
    match = ["-variant", variant, "-mg", "2", "-matchPause", "100", "-sgf", "games.pgn", "-xexit"]
    subprocess.run(["xboard", *engines, *match, *FLAGS], timeout=PATIENCE, capture_output=True, check=False)
    said = conversation()
    assert not re.search("^<.* (Error|Illegal|tellusererror)|^>.* rejected", said, re.M)
    games = [re.findall(r"^<\w+ move (\w+)", game, re.M) for game in said.split(">first new\n")]
    checked = [replay(moves, variant) for moves in games if moves]
    assert [game["reason"] is not None for game in checked] == [True, True]
    saved = re.findall(r'\[Result "(.*)"\]', Path("games.pgn").read_text())
    assert saved == [game["result"] for game in checked]
    read = map(json.loads, output_of([UGOLKI, "replay", "games.pgn", "--json"]).splitlines())
    assert [game["fen"] for game in read] == [game["fen"] for game in checked]


def test_a_person_moves_by_mouse_takes_back_changes_sides_and_analyses() -> None:
    with running(["xboard", "-fcp", "./ugolki", "-variant", "corners", "-depth", "3", *FLAGS]):
        person = Person()
        person.clicks("c2")
        person.sees("<first highlight 8/8/8/8/2Y5/8/3Y4/8")
        person.clicks("c4")
        person.sees(">first usermove c2c4")
        assert replay(["c2c4", person.sees(r"<first move (\w+)")[1]])["plies"] == 2

        person.presses("ctrl+x")
        person.sees(">first remove")
        person.presses("ctrl+w")
        first_move = person.sees(r"<first move (\w+)")[1]
        assert replay([first_move])["plies"] == 1

        person.presses("ctrl+a")
        person.sees(">first analyze")
        line = person.sees(r"<first 4 -?\d+ \d+ \d+ (.*)")[1].split()
        assert replay([first_move, *line])["plies"] == 1 + len(line)
        assert not re.search("^<.* (Error|Illegal|tellusererror)", conversation(), re.M)


def test_a_position_that_a_person_sets_up_is_played_from() -> None:
    with running(["xboard", "-fcp", "./ugolki", "-variant", "corners", "-depth", "3", *FLAGS]):
        person = Person()
        person.presses("ctrl+shift+e")
        person.sees(">first force")
        person.clicks("a1")
        person.clicks("e5")
        person.presses("ctrl+w")
        fen = person.sees(">first setboard (5ppp/5ppp/5ppp/4P3/8/PPP5/PPP5/1PP5 w) .*")[1]
        move = person.sees(r"<first move (\w+)")[1]
        assert replay([f'[FEN "{fen}"]', move])["plies"] == 1
        person.clicks("h6")
        person.sees("<first highlight .*Y.*")
        assert "Forfeit" not in conversation()
