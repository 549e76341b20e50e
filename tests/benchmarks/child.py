"""Runs functions in processes of their own, all at once, so that they meet the same load."""

import pickle
import subprocess
import sys
from importlib import import_module


def side_by_side(*calls):
    """Each call is a function of a module and then its arguments. Returns their results."""
    children = []
    try:
        for function, *arguments in calls:
            command = [sys.executable, "-m", __name__, function.__module__, function.__name__]
            children.append(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            )
            with children[-1].stdin as pipe:
                pickle.dump(arguments, pipe)
        answers = [child.stdout.read() for child in children]
        if any(child.wait() for child in children):
            raise SystemExit("A measurement failed: see above.")
        return [pickle.loads(answer) for answer in answers]
    finally:
        for child in children:
            child.kill()


if __name__ == "__main__":
    wanted = getattr(import_module(sys.argv[1]), sys.argv[2])
    pickle.dump(wanted(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
