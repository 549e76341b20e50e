"""What cardboard cannot do: each player's record, awards, the race and the hall of fame."""

from collections.abc import Callable, Sequence

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.stats import Award, Tally, awards, tallies
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.layout import BIG, BODY, Cell, grid, header, paragraph
from dixit_scorekeeper.ui.names import either, fill, joined, names_apart, names_of
from dixit_scorekeeper.ui.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.table import Record, Table
from dixit_scorekeeper.ui.widgets import Menu, Page, Pages, Row, reading_footer

MOST_IN_THE_HALL = 40
LINES = 4


def menu(back: Screen) -> Screen:
    return Menu(back, _("Statistics"), _rows)


def _rows(table: Table) -> list[Row]:
    return [
        *(game_rows(table.game) if table.game else []),
        Row(_("Hall of fame"), _hall_of_fame),
        Row(_("Past games"), lambda table, here: screens.past_games.menu(table, here)),
    ]


def game_rows(game: Game) -> list[Row]:
    if not game.standing.rounds:
        return []
    rows = [
        Row(_("Each player"), lambda table, here: Go(Pages(here, player_pages(game)))),
        Row(_("The race"), lambda table, here: Go(Pages(here, [race_page(game)]))),
    ]
    if game.standing.over and (earned := award_pages(game)):
        rows.append(Row(_("Awards"), lambda table, here: Go(Pages(here, earned))))
    return rows


def race_page(game: Game) -> Page:
    return lambda canvas, number: screens.track.draw_race(canvas, game)


def facts_page(title: Text, facts: Sequence[Cell]) -> Page:
    def draw(canvas: Canvas, number: str) -> None:
        header(canvas, title, number)
        grid(canvas, [*facts, *[Cell("")] * (LINES - len(facts))], BODY, columns=1)
        reading_footer(canvas)

    return draw


def player_pages(game: Game) -> list[Page]:
    now, names = game.standing, names_of(game.standing.players)
    counted = tallies(now)
    return [
        facts_page(names[player], facts)
        for player in now.ranking
        for facts in _facts(game, player, counted[player])
    ]


def _facts(game: Game, player: PlayerId, tally: Tally) -> list[list[Cell]]:
    best = Cell(_("Best round"), str(tally.best_round))
    if game.rules.mode == "party":
        rows = (("matched", _("matched")), ("alone", _("alone")), ("red card", _("red card")))
        counts = {str(reason): count for reason, count in tally.reasons.items()}
        return [[*(Cell(label, str(counts.get(key, 0))) for key, label in rows), best]]
    guessing = [
        Cell(_("Cards found"), f"{tally.reasons['found']}/{tally.guesses}"),
        Cell(_("Votes drawn"), str(tally.votes_drawn)),
        best,
    ]
    if tally.reads_best:
        names = [names_of(game.standing.players)[teller] for teller in tally.reads_best]
        some = fill("{name} +{n}", name=names[0], n=len(names) - 1) if names[1:] else names[0]
        wordings = (fill(_("Reads best: {names}"), names=each) for each in (joined(names), some))
        guessing.append(Cell(either(*wordings)))
    clues = [
        Cell(_("Clues just right"), str(tally.reasons["just right"])),
        Cell(_("Clues too easy"), str(tally.reasons["too easy"])),
        Cell(_("Clues too hard"), str(tally.reasons["too hard"])),
    ]
    return [clues, guessing]


def award_words(award: Award) -> tuple[str, str]:
    """Its title, and the evidence."""
    n = award.count
    return {
        "storyteller": (_("Best storyteller"), ngettext("{n} good clue", "{n} good clues", n)),
        "finder": (_("Mind reader"), ngettext("{n} card found", "{n} cards found", n)),
        "bluffer": (_("Best bluffer"), ngettext("{n} vote drawn", "{n} votes drawn", n)),
        "crowd": (_("In tune"), ngettext("{n} match", "{n} matches", n)),
        "big round": (
            _("Biggest leap"),
            ngettext("{n} point in a round", "{n} points in a round", n),
        ),
        "open book": (_("Open book"), ngettext("{n} clue too easy", "{n} clues too easy", n)),
        "riddler": (_("Sphinx"), ngettext("{n} clue too hard", "{n} clues too hard", n)),
    }[award.title]


def award_pages(game: Game, foot: Callable[[Canvas], None] = reading_footer) -> list[Page]:
    def page(award: Award) -> Page:
        def draw(canvas: Canvas, number: str) -> None:
            title, evidence = award_words(award)
            names = names_of(game.standing.players)
            header(canvas, title, number)
            paragraph(canvas, joined([names[p] for p in award.winners]), Box(0, 14, 128, 30), BIG)
            canvas.text(evidence, Box(0, 44, 128, 10), (MEDIUM, SMALL), "centre")
            foot(canvas)

        return draw

    return [page(award) for award in awards(game.standing)]


def _hall_of_fame(table: Table, here: Screen) -> Go:
    people: Sequence[Record] = table.archive.people()[:MOST_IN_THE_HALL]
    if not people:
        raise Refused(_("Nobody yet"), _("Finish a game with named players"))
    names = names_apart([person.name for person in people])
    lines = [
        Cell(name, f"{person.wins}/{person.games}")
        for person, name in zip(people, names, strict=True)
    ]
    pages = [
        facts_page(_("Wins / games"), lines[n : n + LINES]) for n in range(0, len(lines), LINES)
    ]
    return Go(Pages(here, pages))
