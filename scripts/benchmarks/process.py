"""Runs the programs that are measured."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Process:
    """A running program that reads and writes lines."""

    def __init__(self, child: subprocess.Popen[str]) -> None:
        self.child = child

    def send(self, text: str) -> None:
        assert self.child.stdin
        self.child.stdin.write(text + "\n")
        self.child.stdin.flush()

    def read_line(self) -> str:
        assert self.child.stdout
        line: str = self.child.stdout.readline()
        if not line:
            sys.exit(f"error: {self.child.args!r} ended before it answered")
        return line.strip()

    def ask(self, command: str, prefix: str | tuple[str, ...]) -> list[str]:
        """Sends a command, and returns the lines up to the first that starts with `prefix`."""
        self.send(command)
        lines = [self.read_line()]
        while not lines[-1].startswith(prefix):
            lines.append(self.read_line())
        return lines

    def megabytes(self) -> tuple[float, float]:
        """The resident memory, now and at its peak. Only Linux tells these."""
        status = Path(f"/proc/{self.child.pid}/status").read_text()
        kilobytes = dict(re.findall(r"(Vm\w+):\s*(\d+)", status))
        return int(kilobytes["VmRSS"]) / 1024, int(kilobytes["VmHWM"]) / 1024


@contextmanager
def started(command: list[str], cpu: str | None = None) -> Iterator[Process]:
    """`cpu` asks ugolki for the code of a slower instruction set."""
    environment = os.environ.copy()
    if cpu:
        environment["UGOLKI_CPU"] = cpu
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", env=environment) as child:
        try:
            yield Process(child)
        finally:
            child.kill()


def json_lines(command: list[str], stdin: str = "") -> list[dict[str, Any]]:
    finished = subprocess.run(command, input=stdin, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return [json.loads(line) for line in finished.stdout.splitlines()]


def bench_positions(ugolki: str) -> list[str]:
    *rows, _total = json_lines([ugolki, "bench", "--depth", "1", "--json"])
    return [row["fen"] for row in rows]
