"""Players' names as the panel shows them: shortened where they must be, and always different."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from operator import attrgetter, methodcaller
from typing import Any

from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.ui.drawing.faces import SMALL, can_draw, width_of
from dixit_scorekeeper.ui.drawing.sprites import ICONS
from dixit_scorekeeper.ui.language import N_, _, current_language
from dixit_scorekeeper.ui.view import StandIn, Text, stand_in, whole_of, wordings

# A name is prepared at each of these widths in the small face, and a screen takes the first to fit.
WIDTHS = (120, 84, 60, 46, 38, 31, 25, 19)
PAIR = " & "
_FEW_LETTERS = 4
_FIELDS = attrgetter(*Player.__match_args__)
_WORD_BREAK = re.compile("[ -]+")

# Listed so that they reach the catalogues.
_COLOURS = (
    *(N_("Red"), N_("Blue"), N_("Green"), N_("Yellow"), N_("Pink"), N_("White")),
    *(N_("Purple"), N_("Orange"), N_("Black"), N_("Brown"), N_("Grey"), N_("Teal")),
)


def names_of(players: Sequence[Player]) -> tuple[Text, ...]:
    # Plain tuples are much quicker than players to look up, and every picture asks.
    return _names_of(tuple(map(_FIELDS, players)), current_language())


def names_apart(names: Sequence[str]) -> tuple[Text, ...]:
    """For people with no button, as in the hall of fame."""
    return _shortened([drawable(name) or "?" for name in names], range(1, len(names) + 1))


@lru_cache(maxsize=4)
def partners_of(players: tuple[Player, ...]) -> tuple[tuple[Text, ...], ...]:
    """For each pair its two people, or nothing unless both have names that can be drawn."""
    pairs = [(drawable(each.name) * each.named, drawable(each.partner)) for each in players]
    people = iter(names_apart([name for pair in pairs if all(pair) for name in pair]))
    return tuple((next(people), next(people)) if all(pair) else () for pair in pairs)


def fill(template: str, **values: Text | int) -> Text:
    """The message once for each length of the names in it."""
    text = _filled(template, **values)
    if StandIn not in map(type, values.values()):
        return text
    whole = {key: v if isinstance(v, int) else whole_of(v) for key, v in values.items()}
    return stand_in(text, template.format_map(whole))


# A screen is drawn again at each press, with most of its words as they were.
@lru_cache(maxsize=128)
def _filled(template: str, **values: Text | int) -> Text:
    if "}." in template:  # "Christo." needs no second full stop at the end of a sentence
        for key, value in values.items():
            if f"{{{key}}}." in template and not isinstance(value, int):
                values[key] = tuple(wording.removesuffix(".") for wording in wordings(value))
    levels = _by_length(
        str(value) if isinstance(value, int) else value for value in values.values()
    )
    return _as_text([template.format_map(dict(zip(values, at, strict=True))) for at in levels])


def joined(names: Sequence[Text], separator: str = ", ") -> Text:
    text = _joined(separator, *names)
    if StandIn in map(type, names):
        return stand_in(text, separator.join(map(whole_of, names)))
    return text


@lru_cache(maxsize=64)
def _joined(separator: str, *names: Text) -> Text:
    return _as_text([separator.join(level) for level in _by_length(names)])


def whole_name(player: Player) -> str:
    """The full name, for places that can show any letter, such as the web page."""
    name = player.name if player.named or player.name not in _COLOURS else _(player.name)
    return f"{name}{PAIR}{player.partner}" if player.partner else name


def standing_in(shown: Iterable[Text], wholes: Iterable[str]) -> tuple[Text, ...]:
    """A name that the panel cannot show whole takes the whole one along, to be read out."""
    return tuple(
        text if wordings(text)[0].startswith(whole) else stand_in(text, whole)
        for text, whole in zip(shown, wholes, strict=True)
    )


def _by_length(texts: Iterable[Text]) -> Iterable[tuple[str, ...]]:
    """Every text's longest wording, then every text's second, and so on. The last repeats."""
    options = [wordings(text) for text in texts]
    most = max(map(len, options), default=0)
    padded = (each + each[-1:] * (most - len(each)) for each in options)
    return zip(*padded, strict=True) if options else [()]


def _as_text(options: list[str]) -> Text:
    return options[0] if len(set(options)) == 1 else tuple(options)


def either(*texts: Text) -> tuple[str, ...]:
    """Every wording of the first text, and then of the next."""
    every = tuple(chain(*map(wordings, texts)))
    return wordings(stand_in(every, texts[0].whole)) if type(texts[0]) is StandIn else every


def like(text: Text, change: Callable[[tuple[str, ...]], Iterable[str]]) -> Text:
    """Other wordings of a text, or fewer. Its whole names go with them."""
    changed = tuple(change(wordings(text)))
    if isinstance(text, StandIn):
        return stand_in(changed, next(iter(change((text.whole,)))))
    return changed


def drawable(name: str) -> str:
    """The name without the letters that the fonts lack. The stored name stays whole."""
    kept = (
        char
        for char in unicodedata.normalize("NFC", name)
        if char.isspace() or (can_draw(char) and width_of(char) and char not in ICONS)
    )
    return " ".join("".join(kept).split())


@lru_cache(maxsize=32)
def _names_of(fields: tuple[tuple[Any, ...], ...], language: str) -> tuple[Text, ...]:
    players = [Player(*each) for each in fields]
    shown = [
        drawable(player.name if player.named or player.name not in _COLOURS else _(player.name))
        or _(COLOURS[player.button - 1])
        for player in players
    ]
    shown = [
        f"{name}{PAIR}{drawable(player.partner) or '?'}" if player.partner else name
        for name, player in zip(shown, players, strict=True)
    ]
    # A newcomer may have a leaver's button as well as their colour.
    buttons = [player.button for player in players]
    repeats = (buttons[:index].count(button) for index, button in enumerate(buttons))
    tags = [
        f"{button}{chr(ord('a') + n % 26) * bool(n)}"
        for button, n in zip(buttons, repeats, strict=True)
    ]
    return standing_in(_shortened(shown, tags), map(whole_name, players))


def _shortened(names: list[str], numbers: Sequence[int | str]) -> tuple[Text, ...]:
    levels = [_at_width(names, numbers, width) for width in WIDTHS]
    return tuple(each[0] if len(set(each)) == 1 else each for each in zip(*levels, strict=True))


def _at_width(names: list[str], numbers: Sequence[int | str], width: int) -> list[str]:
    short = [_known_as(name, names, width) for name in names]
    # Numbering one name can make it equal to another, such as a typed "Bo 2".
    for _attempt in range(2):
        counts = Counter(short)
        short = [
            _cut(name, f" {number}", width).strip() if counts[shown] > 1 else shown
            for name, number, shown in zip(names, numbers, short, strict=True)
        ]
    return short


def _known_as(name: str, names: list[str], width: int) -> str:
    """The first short form that fits and could be nobody else's. Each keeps the name's start."""
    if width_of(name, SMALL) <= width:
        return name
    if pair := _as_pair(name, width):
        return pair
    rivals = [other.casefold() for other in names if other.casefold() != name.casefold()]
    first, *later = _WORD_BREAK.split(name)

    def start(ending: str, of: str = name) -> str:
        return _cut(of, ending, width).removesuffix(ending)

    def is_own(head: str, telling: Callable[[str], bool] = lambda rival: True) -> bool:
        alike = (rival for rival in rivals if rival.startswith(head.casefold()))
        return bool(head) and not any(map(telling, alike))

    head = start(".")
    # "Alexande." would be Alexander's alone, but Alexandra would look twice.
    if is_own(head if len(name) - len(head) > 2 else head[:-1] or head):
        return f"{head}."  # Christo.
    if len(head := start("")) <= _FEW_LETTERS and is_own(head):
        return head  # Bla
    for word in later:  # Chris B
        for initials in (word[:1], word[:2]):
            head = start(f" {initials}", first)
            if initials and is_own(head, partial(_has_later_word, initials.casefold())):
                return f"{head} {initials}"
    for least, length in ((3, 2), (2, 1), (2, 2), (1, 1), (1, 2), (1, 3)):  # Chris'er
        tail = name[-length:]
        head = start(f"'{tail}", name[:-length])
        if len(head) >= least and is_own(head, methodcaller("endswith", tail.casefold())):
            return f"{head}'{tail}"
    return _cut(name, ".", width)


def _has_later_word(start: str, name: str) -> bool:
    return any(word.startswith(start) for word in _WORD_BREAK.split(name)[1:])


def _as_pair(name: str, width: int) -> str:
    """A pair gives up letters from both names, so that each can still find their seat."""
    first, pair, second = name.partition(PAIR)
    for length in range(min(len(name), 20), 0, -1) if pair else ():
        both = f"{first[:length].rstrip()}&{second[:length].rstrip()}"
        if width_of(both, SMALL) <= width:
            return both
    return ""


def _cut(name: str, ending: str, width: int) -> str:
    kept = name[:60]
    while kept and width_of(kept + ending, SMALL) > width:
        kept = kept[:-1].rstrip()
    return kept + ending
