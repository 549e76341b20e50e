"""Nodes to settings. Mistakes are noted and passed over, so that the rest can still be used."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from dixit_scorekeeper.config import schema, values
from dixit_scorekeeper.config.document import USE_QUOTES, is_blank, line_of
from dixit_scorekeeper.config.problems import Problem, nearest, quoted
from dixit_scorekeeper.config.settings import (
    BUTTON_PINS,
    COLOURS,
    FEWEST_BUTTONS,
    ButtonSettings,
    Settings,
    with_value,
)

LONGEST_NAME = 1000

# Compiled when they are used: wide characters make that slow.
_RUN_TOGETHER = r"(\w+) ?[:=：]"
_SEPARATOR = r" - |[,，、､،;；/|]"
_KEY_IN_A_NAME = r"(?i)[\s,，、;；](pin|light) ?[:=：]"
_NUMBER_SIGN = re.compile(r" +#[0-9]")


@dataclass
class ParsedConfig:
    settings: Settings = field(default_factory=Settings)
    # Where each value was written, by keys such as "display.reset" and "player 3.pin".
    lines: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def take_document(self, document: Node | None) -> None:
        if document is not None:
            with self._noting():
                for key, node in self._entries(document, "", schema.TOP_KEYS):
                    self.take_section(key, node)

    @property
    def whole(self) -> Settings:
        """The finished settings. With a stick, buttons get no default pins: a HAT uses those."""
        if not self.settings.keys.replace_the_knob:
            return self.settings
        players = tuple(
            player if f"player {number}.pin" in self.lines else replace(player, pin=None)
            for number, player in enumerate(self.settings.players, 1)
        )
        return replace(self.settings, players=players)

    def take_section(self, section: str, node: Node) -> None:
        with self._noting():
            if section == "language":
                self._take_language(node)
            elif section == "players":
                self._take_players(node)
            else:
                for key, value in self._entries(node, section, schema.keys_of(section)):
                    inner = f"{section}.{key}"
                    if inner in schema.INNER:
                        self.take_section(inner, value)
                    else:
                        self.take_value(section, key, value)
        game = self.settings.game
        if "game.edition" in self.lines:
            self.settings = replace(self.settings, asks_for_the_box=False)
        elif game.boxes and game.edition not in game.boxes:
            self.settings = with_value(self.settings, "game.edition", game.boxes[0])

    def take_value(self, section: str, key: str, node: Node) -> None:
        with self._noting():
            read = (schema.SECTIONS | schema.INNER)[section][key]
            if found := self._value(f"{section}.{key}", node, read):
                self.settings = with_value(self.settings, f"{section}.{key}", found[0])

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.problems.append(problem)

    def _take_language(self, node: Node) -> None:
        if found := self._value("language", node, schema.LANGUAGE):
            self.settings = replace(self.settings, language=found[0])

    def _take_players(self, node: Node) -> None:
        if _is_empty(node):
            return
        if not isinstance(node, SequenceNode):
            raise Problem(line_of(node), "players must be a list", "such as [Ana, Bo, Cy]")
        if extra := node.value[len(COLOURS) :]:
            cause = f"{len(node.value)} players, but {len(COLOURS)} is the most"
            self.problems.append(Problem(line_of(extra[0]), cause))
        _check_one_name_each(node.value)
        players = map(self._player, range(len(COLOURS)), node.value)
        self.settings = replace(self.settings, players=tuple(players))

    def _player(self, index: int, node: Node) -> ButtonSettings:
        who = f"player {index + 1}"
        self.lines[who] = line_of(node)
        name = ""
        wires: dict[str, Any] = {"pin": BUTTON_PINS[index]}
        parts: dict[str, Node] = {"name": node}
        if isinstance(node, MappingNode):
            parts = dict(self._entries(node, who, schema.PLAYER_KEYS))
        with self._noting():
            if "name" in parts:
                name = _name(parts["name"])
        for key, read in schema.PLAYER_VALUES.items():
            with self._noting():
                if key in parts and (found := self._value(f"{who}.{key}", parts[key], read)):
                    wires[key] = found[0]
        name = name or COLOURS[index]
        # A colour with its own pin is a button's cap. Without one, Brown may be a person.
        is_colour = name == COLOURS[index] or (name in COLOURS and "pin" in parts)
        return ButtonSettings(name, named=not is_colour, **wires)

    def _value(self, key: str, node: Node, read: schema.Reader) -> tuple[Any] | None:
        """The value in a tuple, since None is a value too. None if it is left to the default."""
        label = key.replace(".", "'s ") if key.startswith("player ") else key
        if key in schema.LISTS and not isinstance(node, ScalarNode):
            node = _joined(node, label)
        if not isinstance(node, ScalarNode):
            raise Problem(line_of(node), f"{label} takes one value, not a list or section")
        text = _folded(node.value)
        try:
            value = read(text)
        except values.Unfit as unfit:
            if _is_empty(node):
                return None
            cause = f"{label} must be {unfit.wanted}, not {quoted(node.value)}"
            raise Problem(line_of(node), cause, unfit.hint) from None
        self.lines[key] = line_of(node)
        return (value,)

    def _entries(
        self, node: Node, section: str, known: Collection[str]
    ) -> Iterator[tuple[str, Node]]:
        if _is_empty(node):
            return
        if not isinstance(node, MappingNode):
            cause = f"{section or 'the file'} must hold 'key: value' lines"
            hint = f"with a space after the colon; the keys are {', '.join(known)}"
            raise Problem(line_of(node), cause, hint)
        seen: dict[str, int] = {}
        for key_node, value in node.value:
            line = line_of(key_node)
            if not isinstance(key_node, ScalarNode):
                self.problems.append(Problem(line, "a key must be a word", "check the brackets"))
                continue
            key = plain_key(key_node.value)
            if key in seen:
                self.problems.append(
                    Problem(line, f"'{key}' is given twice, first on line {seen[key]}")
                )
            elif key in known:
                seen[key] = line
                yield key, value
            else:
                self.problems.append(_unknown_key(key_node, section, known))


def plain_key(typed: str) -> str:
    return re.sub(r"[- ]", "_", _folded(typed))


def _folded(typed: str) -> str:
    """Any letter case, and the full-width letters and digits of Asian keyboards."""
    return unicodedata.normalize("NFKC", typed).strip().casefold()


def _is_empty(node: Node) -> bool:
    return is_blank(node) or (isinstance(node, ScalarNode) and node.value.lower() in values.NULLS)


def _joined(node: Node, label: str) -> ScalarNode:
    if not all(isinstance(item, ScalarNode) for item in node.value):
        raise Problem(
            line_of(node), f"{label} must be a plain list", f"such as {schema.LISTS[label]}"
        )
    text = ", ".join(item.value for item in node.value)
    return ScalarNode("", text, node.start_mark, node.end_mark)


def _unknown_key(node: ScalarNode, section: str, known: Collection[str]) -> Problem:
    key, line = plain_key(node.value), line_of(node)
    cause = f"unknown key {quoted(node.value)}" + (f" in {section}" if section else "")
    if (start := re.match(_RUN_TOGETHER, key)) and start[1] in known:
        return Problem(line, f"write '{start[1]}: ' with a colon and a space")
    if key in schema.TOP_KEYS:
        return Problem(line, f"'{key}' does not belong in {section}", "remove its indent")
    sections: dict[str, Collection[str]] = {"a player": schema.PLAYER_KEYS}
    sections |= {name: schema.keys_of(name) for name in schema.SECTIONS | schema.INNER}
    if homes := [name for name, keys in sections.items() if key in keys]:
        return Problem(line, f"'{key}' belongs under {' or '.join(homes)}", "indent it there")
    if guess := nearest(key, known) or next((k for k in known if key in k.split("_")), None):
        return Problem(line, f"{cause}; did you mean '{guess}'?")
    return Problem(line, cause, f"the keys here are {', '.join(known)}")


def _name(node: Node) -> str:
    """The name as typed, or "" if it is left out."""
    line = line_of(node)
    if not isinstance(node, ScalarNode):
        raise Problem(line, "a name must be text", USE_QUOTES)
    if is_blank(node):
        return ""
    if node.style is None:
        _check_unquoted_name(node)
    if len(node.value) > LONGEST_NAME:
        raise Problem(line, f"a name has more than {LONGEST_NAME} characters")
    # JSON writes an emoji as two escaped halves, which PyYAML leaves apart.
    name: str = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    if re.search("[\0\ud800-\udfff\ufffd]", name):  # U+FFFD stands for a letter that was lost
        raise Problem(line, f"the name {quoted(name)} is not valid text")
    return name


def _check_one_name_each(entries: list[Node]) -> None:
    """`- Smith, Jo` is one player, unless there could be no game without splitting it."""
    if len(entries) >= FEWEST_BUTTONS:
        return
    unquoted = [each for each in entries if isinstance(each, ScalarNode) and each.style is None]
    runs = [each for each in unquoted for _ in re.finditer(_SEPARATOR, each.value)]
    if len(entries) + len(runs) >= FEWEST_BUTTONS:
        cause = f"{quoted(runs[0].value)} is read as one name"
        raise Problem(line_of(runs[0]), cause, "write [Ana, Bo, Cy], or give each name a '- ' line")


def _check_unquoted_name(node: ScalarNode) -> None:
    """Slips that are valid YAML, and would give a player the wrong name without a word."""
    line, source = line_of(node), node.end_mark.buffer or ""
    start = re.match(_RUN_TOGETHER, node.value.casefold())
    if start and start[1] in schema.PLAYER_KEYS:
        raise Problem(line, f"write '{start[1]}: ' with a colon and a space")
    if key := re.search(_KEY_IN_A_NAME, node.value):
        cause = f"'{key[1]}' has run into the name {quoted(node.value[: key.start()])}"
        raise Problem(line, cause, "write {name: Ana, pin: 5}")
    for below, text in enumerate(source[node.start_mark.index : node.end_mark.index].split("\n")):
        if below and text.lstrip().startswith("-"):
            raise Problem(line + below, "this '-' does not line up with the one above")
    if _NUMBER_SIGN.match(source, node.end_mark.index):
        hint = "put the name in quotes, or a space after the '#' of a comment"
        raise Problem(line, f"'#' cuts the name {quoted(node.value)} short", hint)
