"""The facts that the terminal and the page both show, in words and rows."""

from collections.abc import Sequence
from typing import NamedTuple

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.points import Points
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.game.stats import awards, tallies
from dixit_scorekeeper.sheets.text import all_of, date_of, harmless, names_in
from dixit_scorekeeper.store.history.people import Record
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.wording.awards import award_words
from dixit_scorekeeper.ui.wording.points import cases, payouts
from dixit_scorekeeper.ui.wording.words import edition_name, ending_words, house_points_mark


class Grid(NamedTuple):
    """A column of whole numbers is set flush right."""

    titles: Sequence[str]
    rows: Sequence[Sequence[str | int]]

    def holds_numbers(self, column: int) -> bool:
        return any(isinstance(row[column], int) for row in self.rows)


def by_place(now: Standing) -> list[PlayerId]:
    """Those who left come last."""
    return [*now.ranking, *sorted(now.gone)]


def outcome(game: Game) -> str:
    now, names = game.standing, names_in(game)
    if not now.over:
        return _("unfinished")
    winners, score = all_of([names[player] for player in now.winners]), now.totals[now.winners[0]]
    return _("won by {names} with {score}").format(names=winners, score=score)


def particulars(game: Game) -> str:
    now = game.standing
    ending = ending_words(now.rules.ending)
    edition = edition_name(now.rules.edition) + (f" ({ending})" if ending else "")
    played = ngettext("{n} round played", "{n} rounds played", len(now.rounds))
    return ", ".join(filter(None, (date_of(game), edition, house_points_mark(now.rules), played)))


def points_in_force(game: Game) -> list[str]:
    """A line for each case, unless the game pays what every rulebook does."""
    rules = game.standing.rules
    return [
        f"{case.title}: {', '.join(map(' '.join, payouts(rules, case)))}"
        for case in (cases(rules) if rules.points != Points() else ())
    ]


def standings(game: Game) -> Grid:
    now, names = game.standing, names_in(game)
    # Translators: in place of a rank, for a player who left the game.
    left = _("left")
    rows: list[list[str | int]] = [
        [left if player in now.gone else now.rank(player), names[player], now.totals[player]]
        for player in by_place(now)
    ]
    return Grid((_("Place"), _("Player"), _("Score")), rows)


def statistics(game: Game) -> Grid:
    now, names = game.standing, names_in(game)
    counts, party = tallies(now), now.rules.mode == "party"
    rows: list[list[str | int]] = []
    for player in by_place(now):
        tally, times = counts[player], counts[player].reasons
        facts: list[str | int] = [times["matched"], times["alone"], times["red card"]]
        if not party:
            facts = [times["just right"], times["too easy"], times["too hard"]]
            found = _("{found} of {guesses}").format(found=times["found"], guesses=tally.guesses)
            facts += [found, tally.votes_drawn]
        reads = [] if party else [", ".join(names[teller] for teller in tally.reads_best)]
        rows.append([names[player], *facts, tally.best_round, *reads])
    if party:
        return Grid((_("Player"), _("Matched"), _("Alone"), _("Red card"), _("Best round")), rows)
    clues = (_("Just right"), _("Too easy"), _("Too hard"))
    return Grid(
        (_("Player"), *clues, _("Cards found"), _("Votes drawn"), _("Best round"), _("Reads best")),
        rows,
    )


def honours(game: Game) -> Grid:
    """Awards come after the game, as on the device."""
    now, names = game.standing, names_in(game)
    rows = []
    for award in awards(now) if now.over else ():
        title, evidence = award_words(award)
        rows.append([title, ", ".join(names[player] for player in award.winners), evidence])
    # Translators: column titles. The last is above the reason, such as "3 good clues".
    return Grid((_("Award"), _("Goes to"), _("For")), rows)


def fame_places(people: Sequence[Record]) -> list[int]:
    """The best come first, and equal wins share a place."""
    first: dict[int, int] = {}
    return [first.setdefault(person.wins, place) for place, person in enumerate(people, 1)]


def hall_of_fame(people: Sequence[Record]) -> Grid:
    rows: list[list[str | int]] = [
        [
            place,
            harmless(person.name),
            person.wins,
            person.games,
            person.points,
            "-" if person.best is None else person.best,
        ]
        for place, person in zip(fame_places(people), people, strict=True)
    ]
    return Grid((_("Place"), _("Player"), _("Wins"), _("Games"), _("Points"), _("Best")), rows)
