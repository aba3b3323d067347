#!/usr/bin/env python3
"""Takes the measurements that the manual quotes. Run those that are timed on a quiet machine.

  scripts/benchmark.py --peer ./other-engine --rounds 3
  scripts/benchmark.py library

With no subject, it measures `search`. `scripts/benchmark.py SUBJECT --help` lists a subject's options.
"""

import argparse
import subprocess
import sys

from benchmarks import api, holding, library, python, search, selfplay, threads, wasm

# Each module has `add_arguments` and `run`, and the first line of its docstring is its help.
SUBJECTS = {
    "search": search,
    "threads": threads,
    "library": library,
    "python": python,
    "api": api,
    "wasm": wasm,
    "selfplay": selfplay,
    "holding": holding,
}


def parse_arguments(words: list[str]) -> argparse.Namespace:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    subparsers = parser.add_subparsers(dest="subject", required=True, metavar="SUBJECT")
    for name, module in SUBJECTS.items():
        description = module.__doc__ or ""
        summary = description.partition("\n")[0]
        subparser = subparsers.add_parser(
            name, help=summary, description=description, formatter_class=formatter
        )
        module.add_arguments(subparser)
    if words and words[0].startswith("-") and words[0] not in ("-h", "--help"):
        words = ["search", *words]
    return parser.parse_args(words)


def main() -> None:
    arguments = parse_arguments(sys.argv[1:])
    try:
        SUBJECTS[arguments.subject].run(arguments)
    except (OSError, UnicodeError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
