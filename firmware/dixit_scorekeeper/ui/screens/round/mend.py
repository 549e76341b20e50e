"""Everyone's line, and mending one's own: in the round being entered, or else in the last one."""

from functools import partial
from typing import NamedTuple

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers, ways
from dixit_scorekeeper.game.entry import lines as of_a_seat
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.entry.lines import Guess, Line
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import SCREEN, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import BODY, PLAIN
from dixit_scorekeeper.ui.drawing.lists import mark_arrows
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import ARROW, LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen, clamp
from dixit_scorekeeper.ui.engine.who import Answer
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, way_at
from dixit_scorekeeper.ui.screens.round.flow import go_on, score
from dixit_scorekeeper.ui.screens.widgets import Dial, Menu, Nested, Row
from dixit_scorekeeper.ui.state.changes import DropCorrection, Enter
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Number, Picker, Text, View, wordings
from dixit_scorekeeper.ui.wording.lines import guess_words, line_words
from dixit_scorekeeper.ui.wording.names import either, fill, joined, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back


def entry_at(table: Table) -> Entry:
    """The round on the panel: the one that is being entered, or else the last."""
    if table.sitting.bookmark:
        return Entry.of(table)
    standing = table.standing
    return Entry(of_a_seat.reopened(standing, len(standing.rounds)), standing, table)


def line_at(table: Table, player: PlayerId) -> Line | None:
    """None before the first round, and for someone who did not play this one."""
    if not (table.sitting.bookmark or table.standing.rounds):
        return None
    entry = entry_at(table)
    return entry.line(player) if player in entry.seats else None


def mended(
    table: Table,
    player: PlayerId,
    guess: Guess | None = None,
    drawn: int | None = None,
    chose: PlayerId | None = None,
) -> Go:
    entry = entry_at(table)
    with entry.refusing():
        draft = of_a_seat.mend(entry, player, guess, drawn, chose)
    go = _go_on(entry, draft)
    return go if go.notice else replace(go, notice=Notice(entry.after(draft).line_words(player)))


def _go_on(entry: Entry, draft: Draft) -> Go:
    """A scored round is corrected as soon as its votes add up."""
    now = entry.after(draft)
    if not (entry.only_mends and answers.adds_up(now)):
        return go_on(entry, draft)
    if not now.differs:
        return Go(routes.at_rest, DropCorrection())
    return score(entry, draft, routes.resume(entry.table))


def whose_line() -> str:
    # Translators: whoever was entered wrongly presses, and can then put it right. One short line.
    return _("Wrong? Press your button")


def answer(table: Table, back: Screen) -> Answer:
    def press(button: int) -> Go:
        return Go(own_line(table, back, entry_at(table).player_at(button)))

    return Answer(_("mend"), lambda: Go(lines(table, back)), press, whose_line(), at_each_seat=True)


def lines(table: Table, back: Screen) -> Screen:
    asked = whose_line() if table.settings.buttons else _("Whose vote is wrong?")
    return Lines(back, asked, partial(_rows, back))


@frozen
class Lines(Menu):
    def press(self, table: Table, button: int) -> Go:
        return Go(own_line(table, self.back, entry_at(table).player_at(button)))


def _rows(back: Screen, table: Table) -> list[Row]:
    """Those who cannot press come first."""
    entry, players = entry_at(table), table.standing.players
    party = entry.rules.mode == "party"
    seats = [*entry.voters, *[entry.round.storyteller] * (entry.rules.mode == "team")]

    def row(player: PlayerId) -> Row:
        screen = partial(own_line, table, back, player, pressed=False)
        return Row(
            _label(entry, player), lambda t, here: Go(screen()), button=players[player].button
        )

    rows = sorted(map(row, seats), key=lambda each: each.button in table.settings.buttons)
    if party:
        red = _("Red card: {card}").format(card=entry.round.red_card)
        rows.append(Row(red, lambda table, here: Go(_red_card(entry, here))))
    if entry.draft.corrects is not None:
        told = fill(_("{name} told"), name=entry.name(entry.round.storyteller))
        rows.append(Row(told, lambda table, here: Go(_other_storyteller(entry, here))))
    return rows


def _label(entry: Entry, player: PlayerId) -> Text:
    line, name = entry.line(player), entry.name(player)
    if not line_words(line):
        return name
    if not line.chose:
        return entry.line_words(player)
    whose = joined([entry.name(owner) for owner in line.chose])
    chosen = fill(
        f"{{name}} {ARROW} {{whose}}: {{did}}", name=name, whose=whose, did=line_words(line)
    )
    return either(like(chosen, lambda every: every[:1]), entry.line_words(player))


def own_line(table: Table, back: Screen, player: PlayerId, *, pressed: bool = True) -> Screen:
    """`pressed` is whether they asked with their own button, which then changes their guess."""
    entry = entry_at(table)
    if entry.rules.mode == "party":
        return _party_vote(entry, back, player)
    if not entry.has_a_decoy(player):
        return lines(table, back)
    return Mend(back, player, entry.line(player).drawn, pressed or table.real_type)


class _Claim(NamedTuple):
    guess: Guess
    drawn: int
    chose: PlayerId | None = None  # the decoy's owner, if the vote is moved to another


@frozen
class Mend(Nested):
    """One line. Its player's button changes their guess, and the knob the votes on their card.

    Opened with the cursor, the knob goes round every single change, so it needs no button.
    """

    player: PlayerId
    drawn: int
    pressed: bool
    place: int = 0  # among the claims

    guards_taps = True

    def _claims(self, entry: Entry) -> list[_Claim]:
        others = of_a_seat.guesses(entry, self.player, by_cursor=not self.pressed)
        guess, owners = (
            entry.line(self.player).guess.settled,
            of_a_seat.other_owners(entry, self.player),
        )
        claims = [_Claim(each, self.drawn) for each in (guess, *others)]
        claims += [_Claim(of_a_seat.MISSED, self.drawn, owner) for owner in owners]
        if not self.pressed:
            counts = (self.drawn + 1, self.drawn - 1)
            claims += [_Claim(guess, n) for n in counts if 0 <= n <= self._most(entry)]
        return claims

    def _claim(self, entry: Entry) -> _Claim:
        claims = self._claims(entry)
        return claims[self.place % len(claims)]

    def answers(self, table: Table) -> list[Answer]:
        entry = entry_at(table)
        claims = [] if entry.line(self.player).tells else self._claims(entry)
        return [
            Answer(
                _guess_words(entry, claim),
                partial(Go, replace(self, place=place)),
                chosen=place == self.place % len(claims),
            )
            for place, claim in enumerate(claims)
        ]

    def _most(self, entry: Entry) -> int:
        every_vote = entry.rules.votes_each(len(entry.seats)) * len(entry.voters)
        return max(entry.line(self.player).drawn, every_vote * of_a_seat.can_count(entry))

    def press(self, table: Table, button: int) -> Go:
        entry = entry_at(table)
        if entry.player_at(button) != self.player:
            raise Refused(fill(_("Wait: {name} is mending"), name=entry.name(self.player)), "")
        return Go(replace(self, place=self.place + 1 if self.pressed else 0, pressed=True))

    def turn(self, table: Table, steps: int) -> Go:
        if not self.pressed:
            return Go(replace(self, place=self.place + steps))
        return Go(replace(self, drawn=clamp(self.drawn + steps, 0, self._most(entry_at(table)))))

    def click(self, table: Table) -> Go:
        entry = entry_at(table)
        line, claim = entry.line(self.player), self._claim(entry)
        if claim == _Claim(line.guess.settled, line.drawn):
            return Go(self.back)
        return mended(table, self.player, *claim)

    def view(self, table: Table, timer: Timer) -> View:
        entry = entry_at(table)
        line, claim = entry.line(self.player), self._claim(entry)
        drawn, most, hints = claim.drawn, self._most(entry), (on_click(_("keep")), on_hold_back())
        picker = Picker(str(drawn), drawn > 0, drawn < most)
        if table.real_type:  # the guesses are its `answers`
            return View(
                entry.name(self.player),
                lines=(_("Votes on your card?"),),
                picker=picker._replace(number=Number(drawn, 0, most)),
                footer=hints,
            )
        guess = _("Storyteller") if line.tells else wordings(_guess_words(entry, claim))[:4][-1]
        # Translators: above "found it" or "missed". Each press of their own button changes that.
        caption = _("Your vote: press to change") if self.pressed else _("Your vote")
        if not self.pressed:
            picker = Picker(guess if drawn == line.drawn else f"{_('Votes drawn')}: {drawn}")
        button = table.standing.players[self.player].button
        turned = self.pressed and button in table.settings.display.far_side
        return View(
            entry.name(self.player),
            corner=_("R{n}").format(n=entry.draft.corrects or len(table.standing.rounds) + 1),
            values=(
                Cell(caption * (not line.tells), guess),
                Cell(_("Votes on your card?") if self.pressed else _("Votes drawn"), str(drawn)),
            ),
            picker=picker,
            endless=not self.pressed,
            footer=hints,
            lit=frozenset([button]),
            layout=partial(self._lay_out, turned),
        )

    def _lay_out(self, turned: bool, canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        for place, cell in enumerate(view.values):
            top = BODY.y + 20 * place
            canvas.text(cell.label, Box(0, top, 128, 9), (SMALL,), "centre")
            canvas.text(cell.value, Box(6, top + 9, 116, 11), PLAIN, "centre")
        # The arrows stand beside what the knob changes.
        arrows = Box(0, BODY.y + 29, 128, 11) if self.pressed else Box(0, BODY.y + 9, 128, 11)
        mark_arrows(canvas, view.picker, arrows)
        canvas.text(LEFT * view.picker.has_earlier, arrows.inset(1), (SMALL,))
        canvas.text(RIGHT * view.picker.has_later, arrows.inset(1), (SMALL,), "right")
        if turned:
            canvas.upside_down(BODY if canvas.badge else SCREEN)


def _guess_words(entry: Entry, claim: _Claim) -> Text:
    did = guess_words(claim.guess)
    if claim.chose is None:
        return did
    return fill(f"{{did}} {ARROW} {{name}}", did=did, name=entry.name(claim.chose))


def _party_vote(entry: Entry, back: Screen, voter: PlayerId) -> Screen:
    no_vote = entry.cards + 1

    def keep(table: Table, card: int) -> Go:
        chosen = () if card == no_vote else (card,)
        return _go_on(entry, entry.changed(entry.round.with_vote(voter, chosen)))

    return Dial(
        back,
        fill(_("{name} chose…"), name=entry.name(voter)),
        (*entry.round.votes[voter], no_vote)[0],
        (1, no_vote),
        keep,
        lambda card: _("no vote") if card == no_vote else str(card),
    )


def _red_card(entry: Entry, back: Screen) -> Screen:
    def keep(table: Table, card: int) -> Go:
        return _go_on(entry, entry.changed(replace(entry.round, red_card=card)))

    return Dial(back, _("The red card"), entry.round.red_card or 1, (1, entry.cards), keep)


def _other_storyteller(entry: Entry, back: Screen) -> Screen:
    """The round is entered afresh, also for the same storyteller."""

    def enter_again(player: PlayerId, table: Table, here: Screen) -> Go:
        way = way_at(table, entry.rules, entry.seats)
        return Go(first_step, Enter(ways.new_draft(way, player, entry.draft.corrects)))

    players = entry.standing.players
    rows = [
        Row(entry.name(p), partial(enter_again, p), button=players[p].button) for p in entry.seats
    ]
    return Menu(back, _("Who told?"), lambda table: rows)
