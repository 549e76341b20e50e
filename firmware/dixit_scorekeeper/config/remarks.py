"""Warnings about a config that is valid, such as two players with one name."""

from collections.abc import Iterator

from dixit_scorekeeper.config.problems import quoted
from dixit_scorekeeper.config.settings import FEWEST_BUTTONS, Settings
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.people import person_key


@frozen
class Remark:
    seen: str
    fix: str


def namesakes(settings: Settings) -> list[tuple[int, int]]:
    """Pairs of buttons that are named for the same person, the earlier one first."""
    firsts: dict[str, int] = {}
    return [
        (first, button)
        for button, player in enumerate(settings.players, 1)
        if player.named and (first := firsts.setdefault(person_key(player.name), button)) != button
    ]


def about_namesakes(settings: Settings) -> Iterator[Remark]:
    for first, second in namesakes(settings):
        name = quoted(settings.players[first - 1].name)
        yield Remark(
            f"players {first} and {second} are both called {name}",
            "add an initial to one, or the hall of fame can tell them apart only by their seats",
        )


def remarks(settings: Settings) -> Iterator[Remark]:
    yield from about_namesakes(settings)
    if (count := len(settings.players)) < FEWEST_BUTTONS:
        yield Remark(
            f"a game needs {FEWEST_BUTTONS} players, and this lists {count}",
            "list one for each button, such as [Ana, Bo, Cy]",
        )
