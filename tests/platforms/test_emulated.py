"""The program of another platform does what the native one does. `scripts/test-platforms` runs these."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

NATIVE = [os.environ["UGOLKI"]]
GUEST = [os.environ["EMULATOR"], os.environ["GUEST"]]
IS_WINDOWS = GUEST[1].endswith(".exe")
# Only a hang takes this long, however busy the machine is.
PATIENCE = 180

windows_only = pytest.mark.skipif(not IS_WINDOWS, reason="cargo test holds this on Unix")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Мои игры"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("UGOLKI_HOME", "home")


def attempt(program, *words, stdin=""):
    command = [*program, *words]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def output(program, *words, stdin=""):
    finished = attempt(program, *words, stdin=stdin)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def objects(program, *words, stdin=""):
    return [json.loads(line) for line in output(program, *words, stdin=stdin).splitlines()]


@contextmanager
def running(*words):
    with subprocess.Popen([*GUEST, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


def text_of(name):
    return Path(name).read_text(encoding="utf-8") if Path(name).exists() else ""


def match(rounds, program=GUEST):
    """The words of a match that the limit of nodes makes the same everywhere."""
    command = (
        [f"cmd={program[-1]}"] if IS_WINDOWS or program == NATIVE else [f"cmd={GUEST[0]}", f"arg={GUEST[1]}"]
    )
    engines = ["--engine", "name=a", "nodes=600", "--engine", "name=b", "nodes=200", "--each", *command]
    return ["match", *engines, "--rounds", str(rounds), "--out", "games.pdn"]


@pytest.mark.parametrize(
    "words",
    [
        "",
        "--variant russian --depth 9",
        "--variant international --depth 7",
        "--variant halma --depth 3",
        "--variant chinese-checkers --depth 4",
    ],
)
def test_bench_has_the_native_count(words):
    ours, native = (objects(program, "bench", "--json", *words.split()) for program in (GUEST, NATIVE))
    assert ours[:-1] == native[:-1]
    assert ours[-1]["nodes"] == native[-1]["nodes"] > 0
    assert ours[-1]["path"] == (native[-1]["path"] if IS_WINDOWS else "portable")


@pytest.mark.skipif(IS_WINDOWS, reason="it is about ARM")
def test_arm_has_neon_and_prefetching_and_one_copy_of_the_search():
    listing = output(["aarch64-linux-gnu-objdump"], "--disassemble", "--demangle", GUEST[1])
    functions = re.findall(r"^\w+ <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
    [kernel] = [code for name, code in functions if "net::portable::forward" in name]
    assert "sqrdmulh" in kernel and "smull2" in kernel
    assert any("prfm" in code for name, code in functions if "cpu::Portable" in name)
    assert not any("cpu::Fast" in name for name, _ in functions)


def test_the_protocol_answers_as_the_native_one():
    talk = "uci\r\nposition startpos moves c2-d2\r\nquery moves\r\ngo depth 8\r\n"
    ours, native = (
        re.sub(r" (nps|time) \d+", "", output(program, stdin=talk)) for program in (GUEST, NATIVE)
    )
    assert ours == native and "\nbestmove " in ours


def test_a_search_on_two_threads_is_stopped():
    with running() as engine:
        engine.stdin.write(b"setoption name Threads value 2\nposition startpos\ngo infinite\n")
        engine.stdin.flush()
        assert any(line.startswith(b"info depth 6 ") for line in engine.stdout)
        said, _ = engine.communicate(b"stop\n", timeout=PATIENCE)
    assert engine.returncode == 0 and re.search(rb"bestmove [a-c][1-3]", said)


def test_api_answers_as_the_native_one():
    game = {"moves": ["c2-d2", "f7-e7", "d2-c2"], "nodes": 2000}
    actions = [
        {"action": "review", "lang": "ru"},
        {"action": "move", "skill": 4, "seed": 7},
        {"action": "picture"},
    ]
    requests = "".join(json.dumps(game | action) + "\n" for action in actions)
    ours, native = (objects(program, "api", "--jobs", "1", stdin=requests) for program in (GUEST, NATIVE))
    assert ours == native and [len(answer["moves"]) for answer in ours if "moves" in answer] == [3]


def test_a_game_is_saved_resumed_and_reviewed():
    output(GUEST, "play", "--two-players", "--no-coach", stdin="c2-d2\r\nf7-e7\r\n")
    output(GUEST, "play", "--resume", "--no-coach", stdin="c3-d3\r\n")
    assert "1. c2-d2 f7-e7 2. c3-d3 *" in text_of("home/games/1.pdn")
    Path("review.pdn").write_text("an older review")
    output(GUEST, "review", "home/games/1.pdn", "--nodes", "500", "--out", "review.pdn", "--force")
    assert objects(NATIVE, "replay", "review.pdn", "--json")[0]["plies"] == 3


def test_the_server_keeps_a_game_and_answers_its_move():
    def ask(action, **fields):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        body = json.dumps({"action": action, **fields}).encode()
        request = urllib.request.Request(address + "api", body, headers)
        return json.load(direct.open(request, timeout=PATIENCE))

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running("serve", "--port", "0") as server:
        address, token = server.stdout.readline().decode().strip().split("?token=")
        assert b"<!doctype html>" in direct.open(address, timeout=PATIENCE).read()
        ask("new-game", skill=1, side="white")
        fen = ask("game", game=1)["position"]["fen"]
        ask("update-game", game=1, change="move", fen=fen, text="c2-d2")
        ask("reply", game=1)
    assert objects(NATIVE, "replay", "home/games/1.pdn", "--json")[0]["plies"] == 2


def test_a_game_over_dxp_is_kept():
    with running("dxp", "--listen", "0", "--games", "1", "--out", "games.pdn") as follower:
        port = int(follower.stdout.readline().rsplit(b":", 1)[1])
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as peer:
            position = "e" * 22 + "z" + "e" * 4 + "w" + "e" * 22
            peer.sendall(f"R01{'peer':32}Z001000BW{position}\0M000028190123\0E01\0".encode())
            assert peer.makefile("rb").read().endswith(b"0\0E10\0")
        assert follower.wait(PATIENCE) == 0
    assert objects(NATIVE, "replay", "games.pdn", "--json")[0]["result"] == "2-0"


def test_a_match_is_cut_off_and_resumed():
    with running(*match(1000)):
        wait_for(lambda: text_of("games.pdn").count("[Event ") >= 2, "two games")
        second = attempt(GUEST, *match(1000))
        assert second.returncode == 1 and "another match is writing to it" in second.stderr
    # The power fails in the middle of the second game's moves.
    games = text_of("games.pdn")
    Path("games.pdn").write_text(
        games[: [move.end() for move in re.finditer(r"\s9\. ", games)][1]], newline=""
    )
    assert objects(GUEST, *match(2), "--json")[-1]["games"] == 4
    resumed = objects(NATIVE, "replay", "games.pdn", "--json")
    os.remove("games.pdn")
    output(NATIVE, *match(2, NATIVE))
    assert [game["fen"] for game in resumed] == [
        game["fen"] for game in objects(NATIVE, "replay", "games.pdn", "--json")
    ]


def match_of(*words):
    return ["match", "--engine", "name=a", "--engine", "name=b", "--each", "depth=1", *words]


@windows_only
@pytest.mark.parametrize(
    "words",
    [["cmd=cmd", r'args=/c "my engines\ugolki.exe"'], [r"cmd=my engines\ugolki"]],
    ids=["args", "cmd"],
)
def test_an_engine_is_named_with_backslashes_and_spaces(words):
    os.mkdir("my engines")
    shutil.copy(GUEST[1], "my engines")
    *games, _ = objects(GUEST, *match_of(*words), "--rounds", "1", "--json")
    assert len(games) == 2 and all(game["plies"] > 40 for game in games)


@windows_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "by force"])
def test_an_engines_own_children_end_with_the_match(ending):
    def is_listening():
        with socket.socket() as connection:
            return connection.connect_ex(("127.0.0.1", int(address[1]))) == 0

    shutil.copy(GUEST[1], ".")
    Path("engine.bat").write_bytes(b"@start /b ugolki.exe serve --port 0\r\n@ugolki.exe\r\n")
    with running(*match_of("cmd=cmd", "args=/c engine.bat"), "--rounds", "100000", "--log", "log") as runner:
        address = wait_for(lambda: re.search(r"http://127\.0\.0\.1:(\d+)/", text_of("log")), "the child")
        assert is_listening()
        runner.send_signal(ending)
        assert runner.wait(PATIENCE) == (130 if ending == signal.SIGINT else -signal.SIGKILL)
    wait_for(lambda: not is_listening(), "the end of the child")
