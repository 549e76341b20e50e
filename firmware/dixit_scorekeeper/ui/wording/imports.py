"""What became of a backup's games, and what is said of two copies of one game."""

from collections.abc import Callable, Sequence

from dixit_scorekeeper.game.copies import Clash, Twin
from dixit_scorekeeper.game.parts import DATE
from dixit_scorekeeper.ui.language import _, ngettext

_MOST_NAMED = 2


def import_lines(
    added: int, updated: Sequence[int], parted: Sequence[tuple[int, int]]
) -> list[str]:
    """For the panel, which has room to name only the first few. Past games marks every copy."""
    lines = []
    if added or not (updated or parted):
        lines.append(ngettext("{n} game added", "{n} games added", added))
    if updated:
        games = _first_of([f"#{number}" for number in updated], _MOST_NAMED)
        lines.append(updated_words(games))
    if parted:
        games = _first_of([f"#{ours} #{copy}" for ours, copy in parted], 1)
        lines.append(f"{_('Two copies')}: {games}")
    return lines


def updated_words(games: str) -> str:
    # Translators: a backup had more of these games, such as "#3 #5", and they now have it too.
    return _("Updated: {games}").format(games=games)


def clash_words(number: int, clash: Clash, shown: Callable[[str], str]) -> str:
    """`shown` makes a name fit for the panel or a terminal."""

    def label(text: str) -> str:
        if clash.part == DATE:
            return shown(text[:16].replace("T", " ")) if text else _("date unknown")
        return shown(text) if text else _("no name")

    # Translators: two copies of game 3 had different names or dates, and it can keep only one.
    words = _("#{n}: kept {kept}, not {dropped}")
    return words.format(n=number, kept=label(clash.kept), dropped=label(clash.dropped))


def where_to_go_on() -> str:
    # Translators: how to go on with an unfinished game that came in a backup.
    return _("Open it under {menu}").format(menu=f"{_('Statistics')}, {_('Past games')}")


def twin_words(twin: Twin) -> str:
    counted, other = (twin.number, twin.other) if twin.counts else (twin.other, twin.number)
    words = _("#{counted} and #{other} are one game. Only #{counted} counts. Delete one.")
    return words.format(counted=counted, other=other)


def _first_of(games: Sequence[str], most: int) -> str:
    return " ".join(games[:most]) + f" +{len(games) - most}" * (len(games) > most)
