"""Review: each player's points and why, who voted for whom, and scoring the round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dixit_scorekeeper.game.round import PlayerId, Round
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
from dixit_scorekeeper.ui.sprites import ARROW, CLICK, DECOY, FOUND, STORY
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
        return Go(self, notice=Notice(headline, ", ".join(reasons(gain))))

    def click(self, table: Table) -> Go:
        entry = Entry(table)
        if self.row:
            return Go(screens.mend.entries(entry)[self.row - 1].mend())
        if entry.draft.corrects is not None:
            return screens.corrections.keep(table)
        scored = table.with_game(table.playing.after(entry.round))
        if scored.now.over:
            return Go(screens.game_over.GameOver(fresh=True), scored)
        return Go(screens.track.Hop(screens.home.Home(), table.now.totals), scored)

    def hold(self, table: Table) -> Go:
        entry = Entry(table)
        if self.row:
            return Go(Review())
        if entry.draft.corrects is not None:
            return entry.leave(self)
        if entry.rules.mode == "party":
            return Go(screens.votes.RedCard(entry.round.red_card or 1))
        if entry.draft.entry != "quick":
            return screens.owners.take_back(table)
        return Go(screens.quick.Seconds()) if entry.two_votes else screens.quick.take_back(table)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry(table)
        if self.row:
            header(canvas, _("Who chose whom"))
            draw_rows(
                canvas, [(each.label, "") for each in screens.mend.entries(entry)], self.row - 1
            )
            footer(canvas, on_click(_("mend")), _("hold: back"))
            return
        roomy, past = len(entry.seats) <= 10, entry.draft.corrects
        corner = _("R{n}").format(n=past) if past else "" if roomy else CLICK
        header(canvas, _verdict(entry), corner)
        draw_gains(canvas, BODY if roomy else TALL_BODY, entry.round, _gains(entry), table.names)
        if roomy:
            footer(canvas, on_click(_("keep") if past else _("score it")), on_turn(_("votes")))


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


def reasons(gain: Gain) -> list[str]:
    parts = [f"{_reason(gain)} {signed(gain.base)}"]
    if gain.single_vote:
        parts.append(f"{_('one vote')} {signed(gain.single_vote)}")
    if gain.bonus:
        fooled = ngettext("fooled {n}", "fooled {n}", gain.votes_drawn)
        parts.append(f"{fooled} {signed(gain.bonus)}")
    return parts


def _sum_of(gain: Gain, telling: bool) -> str:
    """Marks stand for the reasons: a star told, a tick found the card, a card drew votes."""
    mark = STORY if telling else FOUND if gain.reason in ("found", "matched") else ""
    base = gain.base + gain.single_vote
    parts = [f"{mark}{base}"] if mark or base or not gain.bonus else []
    return "+".join([*parts, f"{DECOY}{gain.bonus}"] if gain.bonus else parts)


def draw_gains(
    canvas: Canvas, area: Box, played: Round, gains: Mapping[PlayerId, Gain], names: Sequence[Text]
) -> None:
    if len(gains) > 4:
        cells = [
            Cell(names[p], _sum_of(gain, p == played.storyteller)) for p, gain in gains.items()
        ]
        grid(canvas, cells, area)
        return
    height = area.h // len(gains)
    for row, (player, gain) in enumerate(gains.items()):
        box = Box(0, area.y + row * height, 128, height)
        canvas.text(names[player], box.narrowed(right=90), PLAIN)
        canvas.text(signed(gain.total), box, PLAIN, "right")
        why = _reason(gain) + (f" +{DECOY}{gain.bonus}" if gain.bonus else "")
        short = _sum_of(gain, player == played.storyteller)
        canvas.text((why, short), box.narrowed(41, 14), (SMALL,))


def vote_words(entry: Entry, voter: PlayerId) -> Text:
    cards = entry.round.votes[voter]
    if not cards:
        return fill(_("{name}: no vote"), name=entry.name(voter))
    party = entry.rules.mode == "party"
    chosen = joined([str(card) if party else entry.owner_name(card) for card in cards], " + ")
    return fill(f"{{voter}} {ARROW} {{chosen}}", voter=entry.name(voter), chosen=chosen)
