"""The options that several subjects take."""

import argparse
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def add_engine(parser: argparse.ArgumentParser) -> None:
    default = str(ROOT / "target/release/ugolki")
    parser.add_argument("--engine", default=default, help="ugolki itself (default: target/release/ugolki)")


def add_rounds(parser: argparse.ArgumentParser, default: int) -> None:
    explanation = "how often each speed is measured (default: %(default)s)"
    parser.add_argument("--rounds", type=positive, default=default, help=explanation)
