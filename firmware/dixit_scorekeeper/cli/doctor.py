"""`doctor`: a check of the build, with the fix for each failure. It saves nothing."""

import logging
import os
from argparse import Namespace
from pathlib import Path

from dixit_scorekeeper.cli.places import config_path, data_folder, settings_for
from dixit_scorekeeper.cli.service import STOP_AND_RESTART, writing
from dixit_scorekeeper.config.loader import ConfigError, salvage_settings
from dixit_scorekeeper.doctor import unit
from dixit_scorekeeper.doctor.examine import examine
from dixit_scorekeeper.doctor.finding import failed, fine
from dixit_scorekeeper.errors import UserError


def main(arguments: Namespace) -> int:
    config, folder, service = config_path(arguments), data_folder(arguments), unit.ask_systemd()
    if arguments.wiring:
        settings_for(arguments)  # a wiring test on guessed pins would only mislead
        _wiring_test(config and config.absolute(), folder, service)
        return 0
    mistake = None
    try:
        settings = settings_for(arguments)
        findings = [fine("config", str(config or "no file, so the defaults"))]
    except ConfigError as error:
        assert config is not None
        settings, mistake = salvage_settings(config), error
        findings = [failed("config", str(error), "correct it; the checks below guess what it says")]
    logging.disable(logging.WARNING)  # the findings say the same
    try:
        findings += examine(settings, folder, service)
    finally:
        logging.disable(logging.NOTSET)
    failures = sum(finding.verdict == "FAIL" for finding in findings)
    print(*findings, "", f"{failures} to fix." if failures else "Nothing to fix.", sep="\n")
    if mistake:
        raise mistake
    return 1 if failures else 0


def _wiring_test(config: Path | None, folder: Path, service: unit.Unit | None) -> None:
    from dixit_scorekeeper.app.core.messages import Act
    from dixit_scorekeeper.app.runtime.play import play
    from dixit_scorekeeper.ui.engine.screen import Go, Screen
    from dixit_scorekeeper.ui.screens.menus.wiring import WiringTest
    from dixit_scorekeeper.ui.state.table import Table

    if service and service.running:
        raise UserError(
            f"the service holds the pins: use Settings > Wiring test in its menu, "
            f"or {STOP_AND_RESTART}"
        )
    # Play can go on after the test, so this needs what any other writer needs.
    with writing(folder):
        if not os.access(".", os.X_OK):
            os.chdir("/")  # lgpio leaves the working folder and must be able to come back
    if config and not os.access(config, os.R_OK):
        raise UserError(f"the service's user cannot read {config}: add --data with another folder")

    def open_on_the_test(table: Table, screen: Screen) -> Go:
        stick = table.settings.keys.replace_the_knob
        moves = "move the stick every way" if stick else "turn the knob"
        print(f"Look at the panel, press every button and {moves}. Ctrl+C ends.", flush=True)
        return Go(WiringTest(screen))

    play(config, folder, first=Act(open_on_the_test))
