"""The `ugolki` command, which is the whole program."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the program with this process's arguments, and returns its exit code."""
    # Python would only take note of Ctrl-C, and wait for the program to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["ugolki", *sys.argv[1:]], _native.__file__)


if __name__ == "__main__":
    sys.exit(main())
