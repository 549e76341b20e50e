"""Settings as a config file that a builder can go on editing."""

import json
import re
from collections.abc import Iterator
from typing import Any

from dixit_scorekeeper.config.settings import COLOURS, ButtonSettings, Settings
from dixit_scorekeeper.setup.builds import reference_text

_HEAD = """\
# Written by the set-up, and yours to edit. Pins are BCM (GPIO) numbers.
# ready-configs/default.yaml explains every key. To run the set-up again, delete this file.
"""
_ABOUT_PLAYERS = """\
# One line for each seat, clockwise. A seat with `pin: none` has no button.
# Put a person's name in place of a colour, in quotes if it has punctuation."""
# These are written even at their defaults, because they are the ones that people change.
_ALWAYS = {
    "game": ("entry", "boxes"),
    "encoder": ("a", "b", "switch", "edges_per_detent", "reverse"),
    "display": ("driver", "interface", "reset", "rotate"),
}
_COMMENT_COLUMN = 29


def config_text(settings: Settings) -> str:
    comments, defaults = _comments(), Settings()

    def line(key: str, value: object) -> str:
        section, _, name = key.rpartition(".")
        text = f"{'  ' * bool(section)}{name}: {_written(key, value)}"
        return f"{text:{_COMMENT_COLUMN - 1}} # {comments[key]}" if key in comments else text

    blocks = [_HEAD.rstrip(), line("language", settings.language)]
    for section in Settings.__match_args__:
        values, usual = getattr(settings, section), getattr(defaults, section)
        if section == "players":
            blocks.append("\n".join((_ABOUT_PLAYERS, "players:", *map(_player, values))))
        elif hasattr(values, "__match_args__"):
            unused = section == "encoder" and settings.keys.replace_the_knob
            always = () if unused else _ALWAYS.get(section, ())
            lines = [line(f"{section}.{key}", each) for key, each in _set(values, usual, always)]
            if lines:
                blocks.append("\n".join((f"{section}:", *lines)))
    return "\n\n".join(blocks) + "\n"


def _set(values: Any, usual: Any, always: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    for key in values.__match_args__:
        if key in always or getattr(values, key) != getattr(usual, key):
            yield key, getattr(values, key)


def _written(key: str, value: Any) -> str:
    if value is None or (key, value) == ("game.bonus_cap", 0):
        return "all" if key == "game.boxes" else "off"
    if key.endswith(".address"):
        return f"0x{value:02X}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    if hasattr(value, "__match_args__"):
        return f"{{{', '.join(f'{name}: {each}' for name, each in _set(value, type(value)()))}}}"
    if key.endswith("_label"):
        return _quoted(value)
    return str(value).lower()


def _player(player: ButtonSettings) -> str:
    name = player.name if player.name in COLOURS else _quoted(player.name)
    light = "" if player.light is None else f", light: {player.light}"
    return f"  - {{name: {name}, pin: {'none' if player.pin is None else player.pin}{light}}}"


def _quoted(text: str) -> str:
    """JSON's strings are YAML's too, but YAML refuses raw characters that do not print."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _comments() -> dict[str, str]:
    """What the reference config says beside each key."""
    comments, section = {}, ""
    for line in reference_text().splitlines():
        if found := re.fullmatch(r"( *)(?:# )?(\w+):[^#]*(?:# (.*))?", line):
            indent, name, comment = found.groups()
            section = section if indent else name
            if comment:
                comments[f"{section}.{name}" if indent else name] = comment
    return comments
