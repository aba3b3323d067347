"""The `ugolki` command that comes with the package."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import ugolki
from helpers import PATIENCE, output_of, run
from ugolki import _native


def test_it_is_the_engine() -> None:
    said = output_of("ugolki", stdin="ugi\ngo nodes 100\n")
    assert said.startswith(f"id name Ugolki {ugolki.__version__}\n")
    assert said.splitlines()[-1].startswith("bestmove ")


@pytest.mark.parametrize(
    ("words", "code"), [("--help", 0), ("replay missing.pdn", 1), ("--nothing", 2), ("analyse - --out -", 2)]
)
def test_it_has_the_programs_exit_codes(words: str, code: int) -> None:
    finished = run("ugolki", *words.split())
    assert finished.returncode == code
    assert "Traceback" not in finished.stderr


def test_it_serves_the_page_until_ctrl_c() -> None:
    # A shell starts a job in the background with Ctrl-C ignored, and a child would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pipe = subprocess.PIPE
    with subprocess.Popen(["ugolki", "serve", "--port", "0"], stdout=pipe, stderr=pipe, text=True) as server:
        try:
            assert server.stdout
            link = urlsplit(server.stdout.readline().strip())
            connection = HTTPConnection(link.netloc, timeout=PATIENCE)
            headers = {"Authorization": f"Bearer {parse_qs(link.query)['token'][0]}"}
            connection.request("POST", "/api", '{"action": "about"}', headers)
            assert json.load(connection.getresponse())["version"] == ugolki.__version__
            server.send_signal(signal.SIGINT)
            assert server.wait(PATIENCE) == -signal.SIGINT
        finally:
            server.kill()


def test_it_starts_without_the_modules_that_are_slow_to_load() -> None:
    loaded = "import sys; before = {*sys.modules}; import ugolki.__main__; print(*{*sys.modules} - before)"
    assert not {"numpy", "json", "typing"} & set(output_of(sys.executable, "-c", loaded).split())


def test_a_kept_review_is_stamped_with_the_native_module() -> None:
    output_of("ugolki", "play", "--two-players", "--no-coach", stdin="c3-d3\nresign white\n")
    output_of("ugolki", "puzzles", "--mistakes", "--list")
    build = json.loads(Path("home/reviews/1.json").read_text())["build"]
    assert str(Path(_native.__file__).stat().st_mtime_ns) in build
