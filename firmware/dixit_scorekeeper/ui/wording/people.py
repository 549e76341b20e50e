"""The names of people who sit at no button, as in the hall of fame."""

from collections.abc import Sequence

from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.game.people import tidy
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.view import Text, stand_in, whole_of, wordings
from dixit_scorekeeper.ui.wording.names import (
    drawable,
    either,
    fill,
    joined,
    names_apart,
    standing_in,
)


def people_names(names: Sequence[str]) -> tuple[Text, ...]:
    return standing_in(names_apart([_readable(name) for name in names]), names)


def person_name(name: str) -> Text:
    return people_names([name])[0]


def colour_words(name: str) -> str:
    """An unnamed player's name, in the table's language."""
    return _(name) if name in COLOURS else name


def _readable(name: str) -> str:
    """The name in Latin letters if the fonts lack its own, as there is no colour to show."""
    name = tidy(name)
    if drawable(name) and all(drawable(char) for char in name if char.isalpha()):
        return name
    from anyascii import anyascii  # most tables never need it

    latin = (char if drawable(char) or char == " " else anyascii(char) for char in name)
    return "".join(latin).replace(":", " ").replace("_", " ").title()


def first_few(names: Sequence[Text]) -> Text:
    """A list of names that gives up its last ones before it shortens any."""
    whole = [wordings(name)[0] for name in names]
    # Translators: ends a list of names that has no room for them all. Never use a plus sign.
    more = _("{names} and {n} more")
    lists = [
        more.format(names=", ".join(whole[:shown]), n=len(names) - shown)
        for shown in range(len(names) - 1, 0, -1)
    ]
    few = either(", ".join(whole), *lists, fill("{name}" + "…" * (len(names) > 1), name=names[0]))
    return stand_in(few, whole_of(joined(names)))
