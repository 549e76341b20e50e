"""The readable parts of a broken config, so that the right panel can show what is wrong."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from dixit_scorekeeper.config import schema
from dixit_scorekeeper.config.document import compose
from dixit_scorekeeper.config.problems import Problem, nearest
from dixit_scorekeeper.config.reading import ParsedConfig, plain_key

MOST_LINES = 2000
LONGEST_LINE = 2000

_HEADING = re.compile(r"""\s*["']?(\w+)["']?\s*(?:[:=]|$)""")
_PAIR = re.compile(r"""(?<![\w-])([\w-]+)["']?[ ]*[:=][ ]*["']?([\w.~]+)""")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_NOWHERE = yaml.Mark("", 0, 0, 0, None, 0)


def salvage(text: str) -> ParsedConfig:
    parsed = ParsedConfig()
    with suppress(Problem):
        parsed.take_document(compose(text))
        if not parsed.problems:
            return parsed
    # Also after valid YAML: a misspelt heading or a lost indent hides a whole section.
    for section, block in _blocks(text):
        if section != "players":
            _take_pairs(parsed, section, block)
        elif "player 1" not in parsed.lines:
            _take_players(parsed, block)
    return parsed


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """The text cut at each line that looks like a section's heading."""
    blocks: list[tuple[str, list[str]]] = []
    lines = (line[:LONGEST_LINE].expandtabs(2) for line in text.split("\n"))
    meant = [line for line in lines if _COMMENT.sub("", line).strip()]
    for line in meant[:MOST_LINES]:
        heading = _HEADING.match(line)
        if heading and (section := _section_like(plain_key(heading[1]))):
            blocks.append((section, [line[heading.end() :]]))
        elif blocks:
            blocks[-1][1].append(line)
    return ((section, "\n".join(block)) for section, block in blocks)


def _section_like(word: str) -> str | None:
    # A player's `light` is no misspelt `lights`, and a stick's `click` no `clock`.
    return None if word in (*schema.PLAYER_KEYS, "click") else nearest(word, schema.TOP_KEYS, 0.8)


def _take_players(parsed: ParsedConfig, block: str) -> None:
    try:
        node = compose(block)
    except Problem:
        return  # guessing at a broken list could put a name on the wrong button
    if node is not None:
        parsed.take_section("players", node)


def _take_pairs(parsed: ParsedConfig, section: str, block: str) -> None:
    """Whatever looks like `key: value`, however it is indented or bracketed."""
    block = _COMMENT.sub("", block)
    if section == "language":
        if "language" not in parsed.lines and (word := re.search(r"\w+", block)):
            parsed.take_section(section, _scalar(word[0]))
        return
    for typed, value in _PAIR.findall(block):
        key = plain_key(typed)
        if key in schema.SECTIONS[section] and f"{section}.{key}" not in parsed.lines:
            parsed.take_value(section, key, _scalar(value))


def _scalar(text: str) -> yaml.ScalarNode:
    return yaml.ScalarNode("", text, _NOWHERE, _NOWHERE)
