"""Review: each player's points and why, who voted for whom, and scoring the round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Gain, judge_clue, score_round
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.faces import SMALL
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.layout import BODY, PLAIN, TALL_BODY, Cell, footer, grid, header
from dixit_scorekeeper.ui.lists import draw_rows
from dixit_scorekeeper.ui.names import fill, joined
from dixit_scorekeeper.ui.screen import Go, Notice, Screen, clamp
from dixit_scorekeeper.ui.screens.entry import Entry
from dixit_scorekeeper.ui.sprites import ARROW, CLICK, FOUND, STORY
from dixit_scorekeeper.ui.table import Bookmark, Table
from dixit_scorekeeper.ui.words import on_click, on_turn, signed


@dataclass(frozen=True)
class Review(Screen):
    row: int = 0  # 0 is the points, and the rest are the entries

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("review")

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Review(clamp(self.row + steps, 0, len(screens.mend.entries(Entry(table))))))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry(table)
        player = entry.player_at(button)
        gain = _gains(entry)[player]
        headline = fill("{name} {points}", name=entry.name(player), points=signed(gain.total))
        lines = [f"{reason}: {signed(points)}" for reason, points in _reasons(gain)]
        return Go(self, notice=Notice(headline, "\n".join(lines)))

    def click(self, table: Table) -> Go:
        entry = Entry(table)
        if self.row:
            return Go(screens.mend.entries(entry)[self.row - 1].mend())
        if entry.draft.corrects is not None:
            return screens.corrections.keep(table)
        scored = table.with_game(table.playing.after(entry.round))
        if scored.now.over:
            return Go(screens.game_over.GameOver(fresh=True), scored)
        return Go(screens.track.hop(screens.home.Home(), table.now), scored)

    def hold(self, table: Table) -> Go:
        entry = Entry(table)
        if self.row:
            return Go(Review())
        past = entry.draft.corrects
        # A past round has presses to take back only if it was entered afresh, for another teller.
        if past and table.now.rounds[past - 1].round.storyteller == entry.round.storyteller:
            return entry.leave(self)
        if entry.rules.mode == "party":
            return Go(screens.votes.RedCard(entry.round.red_card or 1))
        if entry.draft.entry != "quick":
            return screens.owners.take_back(table)
        return Go(screens.quick.Seconds()) if entry.two_votes else screens.quick.take_back(table)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry(table)
        if self.row:
            self._draw_entries(canvas, entry)
            return
        roomy, past = len(entry.seats) <= 10, entry.draft.corrects
        corner = _("R{n}").format(n=past) if past else "" if roomy else CLICK
        header(canvas, _verdict(entry), corner)
        draw_gains(canvas, BODY if roomy else TALL_BODY, _gains(entry), table.names)
        if roomy:
            # Marks need explaining, and two hints must take turns.
            why = (
                _("press: why?") if len(entry.seats) > 4 and len(table.now.rounds) % 2 == 0 else ""
            )
            footer(canvas, on_click(_("keep") if past else _("score it")), why, on_turn(_("votes")))

    def _draw_entries(self, canvas: Canvas, entry: Entry) -> None:
        header(canvas, _("Who chose whom"))
        draw_rows(canvas, [(each.label, "") for each in screens.mend.entries(entry)], self.row - 1)
        why: tuple[str, ...] = ()
        if self.row <= len(entry.voters):
            gain = _gains(entry)[entry.voters[self.row - 1]]
            why = tuple(f"{words}: {signed(gain.total)}" for words in (_why(gain), _reason(gain)))
        footer(canvas, on_click(_("mend")), *why, _("hold: back"))


def _gains(entry: Entry) -> dict[PlayerId, Gain]:
    return score_round(entry.round, entry.rules, entry.seats)


def _verdict(entry: Entry) -> str:
    if entry.rules.mode == "party":
        return _("Red card: {card}").format(card=entry.round.red_card)
    clue = judge_clue(entry.round)
    if clue == "just right":
        some = ngettext(
            "{n} of {voters} found it", "{n} of {voters} found it", len(entry.round.finders)
        )
        return some.format(voters=len(entry.voters))
    return _("All found it") if clue == "too easy" else _("Nobody found it")


def _reason(gain: Gain) -> str:
    return {
        "just right": _("good clue"),
        "too easy": _("too easy"),
        "too hard": _("too hard"),
        "found": _("found it"),
        "missed": _("missed"),
        "no vote": _("no vote"),
        "matched": _("matched"),
        "alone": _("alone"),
        "red card": _("red card"),
    }[gain.reason]


def _reasons(gain: Gain) -> list[tuple[str, int]]:
    parts = [(_reason(gain), gain.base)]
    if gain.single_vote:
        parts.append((_("one vote"), gain.single_vote))
    if gain.bonus:
        # Translators: this many votes went to the player's decoy.
        parts.append((_("fooled {n}").format(n=gain.votes_drawn), gain.bonus))
    return parts


def _why(gain: Gain) -> str:
    return ", ".join(reason for reason, _points in _reasons(gain))


def _sum_of(gain: Gain) -> str:
    """A star told and a tick found the card. What follows a plus is for votes drawn."""
    told = gain.reason in ("just right", "too easy", "too hard")
    mark = STORY if told else FOUND if gain.reason in ("found", "matched") else ""
    return f"{mark}{gain.base + gain.single_vote}" + (f"+{gain.bonus}" if gain.bonus else "")


def draw_gains(
    canvas: Canvas, area: Box, gains: Mapping[PlayerId, Gain], names: Sequence[Text]
) -> None:
    if len(gains) > 4:
        grid(canvas, [Cell(names[player], _sum_of(gain)) for player, gain in gains.items()], area)
        return
    height = area.h // len(gains)
    for row, (player, gain) in enumerate(gains.items()):
        box = Box(0, area.y + row * height, 128, height)
        taken = canvas.text(signed(gain.total), box, PLAIN, "right")
        canvas.text(names[player], box.narrowed(right=94), PLAIN)
        brief = _reason(gain) + (f" +{gain.bonus}" if gain.bonus else "")
        canvas.text((_why(gain), brief, _sum_of(gain)), box.narrowed(37, taken + 3), (SMALL,))


def vote_words(entry: Entry, voter: PlayerId) -> Text:
    cards = entry.round.votes[voter]
    if not cards:
        return fill(_("{name}: no vote"), name=entry.name(voter))
    party = entry.rules.mode == "party"
    chosen = joined([str(card) if party else entry.owner_name(card) for card in cards], " + ")
    return fill(f"{{voter}} {ARROW} {{chosen}}", voter=entry.name(voter), chosen=chosen)
