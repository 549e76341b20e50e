"""Pages about one game: each player's record, the race and the awards."""

from collections.abc import Sequence

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.stats import Award, Tally, awards, tallies
from dixit_scorekeeper.ui.boards.race import race_view
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import BIG, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Pages, Row, reading_footer, table_pages
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.awards import award_words
from dixit_scorekeeper.ui.wording.names import either, fill, joined, names_of


def game_rows(game: Game) -> list[Row]:
    if not game.standing.rounds:
        return []
    rows = [
        Row(_("Each player"), lambda table, here: Go(Pages(here, player_pages(game)))),
        Row(_("The race"), lambda table, here: Go(Pages(here, [race_view(game)]))),
    ]
    if game.standing.over and (earned := award_pages(game)):
        rows.append(Row(_("Awards"), lambda table, here: Go(Pages(here, earned))))
    return rows


def player_pages(game: Game) -> list[View]:
    standing, names = game.standing, names_of(game.standing.players)
    counted = tallies(standing)
    return [
        page
        for player in standing.ranking
        for facts in _facts(game, player, counted[player])
        for page in table_pages(names[player], facts)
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


def award_pages(game: Game, footer: Sequence[Text] = ()) -> list[View]:
    names = names_of(game.standing.players)

    def page(award: Award) -> View:
        title, evidence = award_words(award)
        lines = joined([names[player] for player in award.winners]), evidence
        return View(title, lines=lines, footer=footer or reading_footer(), layout=_draw_award)

    return [page(award) for award in awards(game.standing)]


def _draw_award(canvas: Canvas, view: View) -> None:
    winners, evidence = view.lines
    frame(canvas, view)
    paragraph(canvas, winners, Box(0, 14, 128, 30), BIG)
    canvas.text(evidence, Box(0, 44, 128, 10), (MEDIUM, SMALL), "centre")
