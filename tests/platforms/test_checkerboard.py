"""CheckerBoard's DLLs under Wine, called as the GUI calls them. `scripts/test-platforms` runs these."""

import os
import random
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

GUEST = Path(os.environ["GUEST"])
GAME_TYPES = {"english": 21, "italian": 22, "russian": 25, "brazilian": 26}
WHITE, BLACK, MAN, KING = 1, 2, 4, 8
DRAW, UNKNOWN = 0, 3
NEW_GAME = 1
# The level that the GUI calls infinite.
FOR_EVER = 8_600_000
DEPTH = 5

pytestmark = pytest.mark.skipif(GUEST.suffix != ".exe", reason="CheckerBoard is for Windows")
each_variant = pytest.mark.parametrize("variant", GAME_TYPES)

# The pieces, by 8 * x + y.
Board = list[int]


class Conversation:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def send(self, *words: object) -> None:
        print(*words, file=self.input, flush=True)

    def ask(self, *words: object, answer: str = "") -> str:
        self.send(*words)
        return next(line for line in self.output if line.startswith(answer)).removeprefix(answer).strip()


@contextmanager
def conversation(*command: object) -> Iterator[Conversation]:
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            talk = Conversation(process)
            yield talk
            talk.input.close()
            assert process.wait(180) == 0
        finally:
            process.kill()


@dataclass
class GuiMove:
    """A CBmove, whose squares are indices of a board."""

    new_piece: int
    old_piece: int
    start: int
    end: int
    path: list[int]
    captured: list[int]
    captured_pieces: list[int]

    @classmethod
    def read(cls, numbers: list[int]) -> "GuiMove":
        jumps, new_piece, old_piece = numbers[:3]
        start, end, *rest = (8 * numbers[index] + numbers[index + 1] for index in range(3, 55, 2))
        path, captured = rest[1 : jumps + 1], rest[12 : 12 + jumps]
        return cls(new_piece, old_piece, start, end, path, captured, numbers[55 : 55 + jumps])

    def played_on(self, board: Board) -> Board:
        assert board[self.start] == self.old_piece
        assert [board[square] for square in self.captured] == self.captured_pieces
        after = [0 if square in (self.start, *self.captured) else piece for square, piece in enumerate(board)]
        after[self.end] = self.new_piece
        return after

    def is_reversible(self) -> bool:
        return bool(self.old_piece & KING) and not self.captured


class Gui:
    """CheckerBoard's game, with its ways of numbering squares and of sending the history."""

    def __init__(self, host: Conversation, variant: str) -> None:
        self.host = host
        self.variant = variant
        self.new_game()

    def new_game(self) -> None:
        rows = [BLACK | MAN] * 3 + [0] * 2 + [WHITE | MAN] * 3
        self.board = [rows[y] if (x + y) % 2 == 0 else 0 for x in range(8) for y in range(8)]
        self.color = BLACK if self.variant == "english" else WHITE
        self.history = [self.fen()]
        self.info = NEW_GAME

    def number(self, square: int) -> int:
        x, y = divmod(square, 8)
        return 4 * y + 1 + x // 2 if self.variant == "italian" else 4 * (y + 1) - x // 2

    def fen(self) -> str:
        def pieces(color: int) -> str:
            own = [(square, piece) for square, piece in enumerate(self.board) if piece & color]
            return ",".join(f"{'K' if piece & KING else ''}{self.number(square)}" for square, piece in own)

        return f"{'W' if self.color == WHITE else 'B'}:W{pieces(WHITE)}:B{pieces(BLACK)}"

    def written(self, move: GuiMove) -> str:
        squares = [move.start, *(move.path or [move.end])]
        return ("x" if move.captured else "-").join(str(self.number(square)) for square in squares)

    def command(self, text: str) -> tuple[bool, str]:
        done, _, reply = self.host.ask("command", text).partition(" ")
        return done == "1", reply

    def legal_moves(self) -> list[GuiMove]:
        moves = []
        starts = [self.number(square) for square, piece in enumerate(self.board) if piece & self.color]
        for start in starts:
            for end in range(1, 33):
                found, *numbers = map(
                    int, self.host.ask("islegal", self.color, start, end, *self.board).split()
                )
                if found:
                    moves.append(GuiMove.read(numbers))
        return moves

    def play(self, move: GuiMove) -> str:
        self.board = move.played_on(self.board)
        self.color ^= WHITE | BLACK
        self.history = [*self.history, self.written(move)] if move.is_reversible() else [self.fen()]
        return self.written(move)

    def search(self, seconds: float = FOR_EVER, clock: int = 0, stop_after: int = -1) -> tuple[str, int]:
        """Plays the engine's move, and returns it with the engine's claim. A clock is in milliseconds."""
        assert self.command("set gamehist " + " ".join(self.history))[0]
        info = self.info | (1 << 2 if clock else 0)
        words = self.host.ask(
            "getmove", self.color, seconds, info, clock << 16, stop_after, *self.board
        ).split()
        claim, self.lateness, *numbers = map(int, words[:133])
        assert words[133] == "depth"
        self.info = 0
        text = self.play(GuiMove.read(numbers[64:]))
        assert self.board == numbers[:64]
        return text, claim


@pytest.fixture(scope="module")
def host(tmp_path_factory: pytest.TempPathFactory) -> Path:
    program = tmp_path_factory.mktemp("host") / "checkerboard.exe"
    source = Path(__file__).with_name("checkerboard.c")
    subprocess.run(["x86_64-w64-mingw32-gcc", "-o", program, source], check=True)
    return program


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UGOLKI_HOME", "home")
    shutil.copytree(os.environ["DLLS"], "engines")


@pytest.fixture
def gui(host: Path, variant: str) -> Iterator[Gui]:
    with conversation(os.environ["EMULATOR"], host, rf"engines\ugolki-{variant}.dll") as talk:
        yield Gui(talk, variant)


@pytest.fixture
def native(variant: str) -> Iterator[Conversation]:
    with conversation(os.environ["UGOLKI"]) as engine:
        engine.send("setoption name UCI_Variant value", variant)
        yield engine


def query(native: Conversation, position: str, what: str) -> str:
    return native.ask(f"position {position}\nquery {what}", answer="response")


@each_variant
def test_ten_whole_games_have_the_moves_of_the_native_program(gui: Gui, native: Conversation) -> None:
    """The user opens through `islegal`. Then the engine plays itself, or against random moves."""
    rng = random.Random(1)
    assert gui.command(f"set depth {DEPTH}")[0]
    for number in range(10):
        gui.new_game()
        position = "startpos moves"
        for ply in range(1000):
            if ply < 4 or (number < 2 and ply % 2 == number):
                position += " " + gui.play(rng.choice(gui.legal_moves()))
                claim = None
            else:
                best = native.ask(f"position {position}\ngo depth {DEPTH}", answer="bestmove").split()[0]
                text, claim = gui.search()
                assert query(native, f"{position} {best}", "fen") == query(native, f"fen {gui.fen()}", "fen")
                position += " " + text
            assert query(native, position, "fen") == query(native, f"fen {gui.fen()}", "fen")
            result = query(native, position, "result")
            assert claim is None or (claim == DRAW) == (result == "draw"), position
            if result != "none":
                break
        assert result != "none"


@each_variant
def test_a_search_stops_at_once_and_other_calls_do_not_wait_for_it(gui: Gui) -> None:
    for stop_after in (0, 200):
        assert gui.search(stop_after=stop_after)[1] == UNKNOWN
        print("stopped in", gui.lateness, "ms")
        # CheckerBoard waits this long.
        assert gui.lateness < 1000


@each_variant
def test_it_says_what_it_plays_and_goes_on_after_it_has_been_unloaded(gui: Gui, variant: str) -> None:
    assert gui.command("get gametype") == (True, str(GAME_TYPES[variant]))
    assert gui.command("get book") == (False, "?")
    assert (gui.command("get movelist B:W1:B") == (True, "movelist 0")) == (variant == "italian")
    assert gui.command("set searchthreads 2")[0]
    gui.search(seconds=0.05)
    assert gui.host.ask("reload") == "1"
    # The clock counts, and not the time for a move.
    gui.search(clock=1000)


def test_a_dll_whose_name_has_no_variant_says_so_and_plays_nothing(host: Path) -> None:
    os.rename("engines/ugolki-english.dll", "engines/ugolki.dll")
    with conversation(os.environ["EMULATOR"], host, r"engines\ugolki.dll") as talk:
        gui = Gui(talk, "english")
        assert "in its name" in gui.command("name")[1]
        words = talk.ask("getmove", gui.color, 1, 0, 0, -1, *gui.board).split()
        assert int(words[0]) == UNKNOWN
        assert [int(word) for word in words[2:66]] == gui.board
