"""The subcommands and their flags."""

import argparse
from pathlib import Path
from typing import NoReturn

from dixit_scorekeeper import __version__
from dixit_scorekeeper.cli import PROGRAM
from dixit_scorekeeper.errors import UserError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="An unofficial scorekeeper for Dixit.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, does: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=does)
        added.add_argument("--config", type=Path, metavar="FILE", help="the settings, in YAML")
        added.add_argument("--data", type=Path, metavar="DIR", help="the folder of saved games")
        added.set_defaults(module=module)
        return added

    run = command("run", "run", "drive the real pins and panel")
    run.add_argument(
        "--may-power-off", action="store_true", help="let it halt the machine, as the service does"
    )

    sim = command("sim", "sim", "play in the terminal, or from a script")
    sim.add_argument("--script", metavar="FILE", help="play these gestures; - is standard input")
    sim.add_argument(
        "--set-up", action="store_true", help="try a new card's set-up, and print its config"
    )
    sim.add_argument("--screenshot", type=Path, metavar="PNG", help="save the last picture")

    status = command("status", "status", "show the current game")
    status.add_argument("--json", action="store_true", help="print JSON")

    history = command(
        "history", "history", "list past games, show or change one, or rename someone"
    )
    history.add_argument(
        "number",
        type=int,
        nargs="?",
        metavar="N",
        help="a game; 1 is the first that was played or imported here",
    )
    history.add_argument("--json", action="store_true", help="print JSON")
    history.add_argument("--hall-of-fame", action="store_true", help="show everyone's wins")
    history.add_argument("--delete", action="store_true", help="delete game N, after asking")
    history.add_argument(
        "--date", metavar="YYYY-MM-DD", help="set the date of game N, or `unknown`"
    )
    history.add_argument(
        "--rename", nargs=2, metavar=("OLD", "NEW"), help="rename or merge a person in all games"
    )
    history.add_argument("--yes", action="store_true", help="delete or rename without asking")

    export = command("export", "export", "write games as JSON, CSV or a score sheet in HTML")
    export.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="standard output if left out"
    )
    export.add_argument(
        "--format", choices=("json", "csv", "html"), help="else as FILE ends, or JSON"
    )
    export.add_argument("--game", type=int, metavar="N", help="only this game of `history`")
    export.add_argument("--delimiter", metavar="CHAR", help="between the cells of a CSV, as in ';'")

    load = command("import", "import_games", "add the games of a JSON export")
    load.add_argument("file", metavar="FILE", help="the export; - is standard input")
    load.add_argument(
        "--update", action="store_true", help="also bring the games that are here up to date"
    )

    doctor = command("doctor", "doctor", "check the build, and say how to fix what is wrong")
    doctor.add_argument("--wiring", action="store_true", help="show the wiring test on the panel")
    return parser
