"""A config file to settings, or to one message that names the line and the cause."""

import logging
from pathlib import Path

from dixit_scorekeeper.config.clashes import find_clashes, without_clashes
from dixit_scorekeeper.config.document import compose
from dixit_scorekeeper.config.problems import ConfigError, Problem, printable
from dixit_scorekeeper.config.reading import ParsedConfig
from dixit_scorekeeper.config.remarks import about_namesakes
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.config.text import decode, read_file

__all__ = ["LARGEST_FILE", "ConfigError", "load_settings", "parse_settings", "salvage_settings"]

log = logging.getLogger(__name__)

LARGEST_FILE = 256 * 1024


def load_settings(path: Path) -> Settings:
    try:
        data = read_file(path, LARGEST_FILE)
    except Problem as problem:
        raise problem.within(str(path)) from None
    settings = parse_settings(data, str(path))
    for remark in about_namesakes(settings):
        log.warning("%s: %s (%s)", printable(str(path)), remark.seen, remark.fix)
    return settings


def parse_settings(data: bytes, source: str) -> Settings:
    parsed = ParsedConfig()
    try:
        parsed.take_document(compose(decode(data, LARGEST_FILE)))
    except Problem as problem:
        raise problem.within(source) from None
    # Look for clashes only if every value was read: a default left in place of one could clash.
    problems = parsed.problems or list(find_clashes(parsed.whole, parsed.lines))
    if problems:
        raise min(problems, key=lambda problem: problem.line or 0).within(source)
    return parsed.whole


def salvage_settings(path: Path) -> Settings:
    """Whatever can still be read, with defaults for the rest and no pin used twice."""
    from dixit_scorekeeper.config.salvage import salvage

    try:
        text = decode(read_file(path, LARGEST_FILE), LARGEST_FILE, lenient=True)
    except Problem:
        return Settings()
    parsed = salvage(text)
    return without_clashes(parsed.whole, parsed.lines)
