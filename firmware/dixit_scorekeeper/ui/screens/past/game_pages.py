"""Pages about one game: each player's record, the race and the awards."""

from collections.abc import Callable, Sequence

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.stats import Award, Tally, awards, tallies
from dixit_scorekeeper.ui.boards.race import draw_race
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import BIG, BODY, Cell, grid, header, paragraph
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Page, Pages, Row, reading_footer
from dixit_scorekeeper.ui.wording.awards import award_words
from dixit_scorekeeper.ui.wording.names import either, fill, joined, names_of

LINES = 4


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
    return lambda canvas, number: draw_race(canvas, game)


def facts_page(
    title: Text, facts: Sequence[Cell], foot: Callable[[Canvas], None] = reading_footer
) -> Page:
    def draw(canvas: Canvas, number: str) -> None:
        header(canvas, title, number)
        grid(canvas, [*facts, *[Cell("")] * (LINES - len(facts))], BODY, columns=1)
        foot(canvas)

    return draw


def player_pages(game: Game) -> list[Page]:
    standing, names = game.standing, names_of(game.standing.players)
    counted = tallies(standing)
    return [
        facts_page(names[player], facts)
        for player in standing.ranking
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
