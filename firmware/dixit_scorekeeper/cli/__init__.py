"""The `dixit-scorekeeper` command. Each subcommand is imported only when it is run."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from dixit_scorekeeper import collector
from dixit_scorekeeper.errors import UserError

PROGRAM = "dixit-scorekeeper"


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        collector.pause()
    # Imported here, while the garbage collector is paused, which makes the start quicker.
    import logging

    from dixit_scorekeeper.cli.arguments import make_parser

    logging.basicConfig(format="%(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = make_parser().parse_args(argv)
        command = import_module(f"{__name__}.{arguments.module}")
        if argv is None and arguments.command != "run":  # `run` resumes it after its first picture
            collector.resume()
        status: int = command.main(arguments)
        sys.stdout.flush()
    except UserError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
