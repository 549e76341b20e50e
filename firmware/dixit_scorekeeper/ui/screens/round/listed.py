"""A round at a table with no buttons: one question a vote, answered from a list of owners.

Names keep their places all through a game, and the cursor starts on the storyteller, so a find is
one click. Nobody can vote for their own card, so the voter's own place holds the other answers.
"""

from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas, Target, fits
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import BIG, FOOTER, PLAIN, footer, paragraph
from dixit_scorekeeper.ui.drawing.lists import ROW_HEIGHT, ROWS
from dixit_scorekeeper.ui.drawing.sprites import ARROW, STORY
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.engine.who import Answer
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.round.chosen import Asked, Chosen, answered, go_back
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.flow import go_on
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Grid, Text, View, wordings
from dixit_scorekeeper.ui.wording.lines import VOID, without_a_vote
from dixit_scorekeeper.ui.wording.names import either, fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn


@frozen
class Listed(Chosen):
    """Its cursor counts the seats. In Team, one more place is for the telling pair's decoy."""

    step = "listed"
    answered_by_a_click = True

    def asks(self, table: Table) -> Text:
        entry = Entry.of(table)
        asked = _("{name}: second vote") if self._is_second(entry) else _("{name} chose…")
        return fill(asked, name=entry.name(self.asked(entry).voter))

    def words(self, entry: Entry, asked: Asked) -> Text:
        voter, card = entry.name(asked.voter), _card(entry, asked)
        if card is None:
            return without_a_vote(voter, away=asked.voter in entry.round.away)
        if answers.is_find(entry, card):
            return fill("{name}: {did}", name=voter, did=_("found it"))
        owner = entry.name(entry.round.owners[card])
        return fill(f"{{voter}} {ARROW} {{owner}}", voter=voter, owner=owner)

    def who(self, table: Table) -> None:
        return None

    def turn(self, table: Table, steps: int) -> Go:
        entry = Entry.of(table)
        return Go(replace(self, cursor=(self._at(entry) + steps) % len(_owners(entry))))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return self._take(entry, self._at(entry))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        return self._take(entry, entry.seats.index(entry.player_at(button)))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        return go_back(entry, self, max(self.back, self._stands(entry)) + 1)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        voter, teller, at = self.asked(entry).voter, entry.round.storyteller, self._at(entry)
        rows = [Cell(entry.name(owner), STORY * (owner == teller)) for owner in entry.seats]
        rows[entry.seats.index(voter)] = Cell((f"{_('no vote')}…", _("no vote"), f"{VOID}…"))
        if entry.tells_as_pair(teller):
            decoy = _("{name} (decoy)")
            rows.append(Cell(either(fill(decoy, name=entry.name(teller)), _without_name(decoy))))
        finds = at == entry.seats.index(teller)
        click, hold = on_click(_("found it") if finds else _("choose")), on_hold_back()
        echo = self._echo(entry) if answered(entry) else ""
        if self._is_second(entry):
            after_the_name: Text = (_without_name(_("{name}: second vote")), "2")
        else:
            after_the_name = (_("voted for whose card?"), _without_name(_("{name} chose…")), ARROW)
        columns = 2 if len(rows) <= 2 * ROWS else 3
        return View(
            question=self.asks(table),
            rows=rows,
            cursor=at,
            grid=Grid(-(-len(rows) // columns)),
            footer=(echo or click, hold),
            hints=(click, on_turn(_("names"))),
            layout=partial(_lay_out, entry.name(voter), after_the_name),
        )

    def _is_second(self, entry: Entry) -> bool:
        voter, standing = self.asked(entry)
        return bool(answers.given(entry, voter) if standing is None else standing)

    def _at(self, entry: Entry) -> int:
        """Before any move: the answer that stands, or else the first card that can be chosen."""
        if self.cursor >= 0:
            return self.cursor
        asked, teller = self.asked(entry), entry.round.storyteller
        if asked.standing is None:
            free = entry.seats if entry.rules.two_dials else self.owners(entry)
            return entry.seats.index(teller if teller in free else free[0])
        if (card := _card(entry, asked)) is None:
            return entry.seats.index(asked.voter)
        if card == entry.round.partner_card:
            return len(entry.seats)
        return entry.seats.index(entry.round.owners[card])

    def _take(self, entry: Entry, place: int) -> Go:
        owner = _owners(entry)[place]
        if owner != self.asked(entry).voter:
            return go_on(entry, self._chose(entry, owner, partner=place == len(entry.seats)))

        def rows(table: Table) -> list[Row]:
            return [Row(each.label, partial(_give, each)) for each in self._rows(Entry.of(table))]

        return Go(Menu(self._asking, entry.name(owner), rows))

    def _go_on(self, entry: Entry, draft: Draft) -> Go:
        """Past every answer that stands, so that nobody is asked twice."""
        return go_on(entry, draft)


def _give(answer: Answer, table: Table, here: Screen) -> Go:
    return answer.go()


def _owners(entry: Entry) -> list[PlayerId]:
    teller = entry.round.storyteller
    return [*entry.seats, *[teller] * entry.tells_as_pair(teller)]


def _card(entry: Entry, asked: Asked) -> int | None:
    return [*answers.given(entry, asked.voter), None][asked.standing or 0]


def _without_name(template: str) -> str:
    return template.format(name="").strip(" \u00a0:：")


def _lay_out(name: Text, after_the_name: Text, canvas: Canvas, view: View) -> None:
    assert view.grid is not None
    lines = view.grid.length
    height, columns = ROW_HEIGHT if lines == ROWS else 12, -(-len(view.rows) // lines)
    top = min(FOOTER.y - 1 - lines * height, 24)
    if canvas.badge:
        canvas.shorten_badge()  # Home has room to say what is wrong
    head = Box(0, 0, WIDTH - 10 * bool(canvas.badge), top - 1)
    least = width_of(wordings(after_the_name)[-1], SMALL) + 4
    room = head.narrowed(left=canvas.text(name, head.narrowed(right=least), BIG) + 4)
    paragraph(canvas, after_the_name, room, (SMALL,), "left")
    canvas.fill(Box(0, top - 1, WIDTH, 1))
    pitch, faces = WIDTH // columns, PLAIN if lines < ROWS else (MEDIUM, SMALL)
    for place, row in enumerate(view.rows):
        column, line = divmod(place, lines)
        box = Box(column * pitch, top + 1 + line * height, pitch, height)
        inner = box.inset(1)
        beside = inner.narrowed(right=width_of(row.value, SMALL) + 1)
        if row.value and fits(wordings(row.label)[-1], beside, SMALL):
            taken = canvas.text(row.label, beside, faces)
            canvas.mark(row.value, inner.narrowed(left=taken + 1), SMALL)
        else:
            canvas.text(row.label, inner, faces)
        canvas.targets.append(Target(box, "click", place - view.cursor))
        if place == view.cursor:
            canvas.invert(box)
    footer(canvas, *view.footer)
