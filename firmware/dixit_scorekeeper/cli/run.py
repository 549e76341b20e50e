"""`run`: the real pins and panel."""

from argparse import Namespace

from dixit_scorekeeper.app.runtime import system
from dixit_scorekeeper.app.runtime.play import play
from dixit_scorekeeper.cli.places import config_path, data_folder


def main(arguments: Namespace) -> int:
    halt = system.power_off if arguments.may_power_off else None
    play(config_path(arguments), data_folder(arguments), halt)
    return 0
