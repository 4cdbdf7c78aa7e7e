"""The `sudorate` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's handler would only raise once the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["sudorate", *sys.argv[1:]], [sys.executable, "-m", "sudorate"]))


if __name__ == "__main__":
    main()
