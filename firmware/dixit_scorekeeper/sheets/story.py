"""A game told in order: each round, and whatever else the table did between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import assert_never

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.scoring import Part, score_round
from dixit_scorekeeper.game.standing import ScoredRound
from dixit_scorekeeper.sheets.text import all_of, harmless, name_of, names_in
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.wording.reasons import part_words
from dixit_scorekeeper.ui.wording.words import ending_words, rules_words


@dataclass(frozen=True)
class Entry:
    """A player's `points` over all entries add up to their score."""

    kind: str
    words: str
    rounds: int  # played so far, this one included
    totals: tuple[int, ...]
    points: Mapping[PlayerId, int] = field(default_factory=dict)
    scored: ScoredRound | None = None


def story(game: Game) -> Iterator[Entry]:
    now, names = game.standing, names_in(game)
    totals = [0] * len(game.players)
    called = [name_of(player) for player in game.players]
    entered: list[Round] = []  # each round as it stood at this point
    for event in game.events:
        points: Mapping[PlayerId, int] = {}
        scored = None
        match event:
            case Round():
                scored = now.rounds[len(entered)]
                entered.append(event)
                points = {player: gain.total for player, gain in scored.gains.items()}
                kind, words = "round", _round_words(scored, names)
            case ev.Correction(number, corrected):
                seats, rules = now.rounds[number - 1].seats, now.rounds[number - 1].rules
                old, new = (score_round(r, rules, seats) for r in (entered[number - 1], corrected))
                entered[number - 1] = corrected
                changes = [
                    _("{name} got {new}, not {old}").format(
                        name=names[p], new=new[p].total, old=old[p].total
                    )
                    for p in seats
                    if new[p].total != old[p].total
                ]
                kind = "correction"
                changed = "; ".join(changes) or _("no points changed")
                words = _("Round {n} corrected: {changes}").format(n=number, changes=changed)
            case ev.PointsByHand(points, starting):
                kind = "starting scores" if starting else "points by hand"
                title = _("Starting scores") if starting else _("Points by hand")
                given = (f"{names[player]} {number:+d}" for player, number in points.items())
                words = f"{title}: {', '.join(given) or _('none')}"
            case ev.Join(newcomer, score=score):
                points = {len(totals): score}
                joins = ngettext(
                    "{name} joins with {n} point", "{name} joins with {n} points", score
                )
                kind, words = "join", joins.format(name=names[len(totals)])
                totals.append(0)
                called.append(name_of(newcomer))
            case ev.Rename(player, name, partner=True):
                wording = (
                    _("{partner} plays with {name}") if name else _("{name} has no named partner")
                )
                kind, words = "name", wording.format(partner=harmless(name), name=called[player])
            case ev.Rename(player, name, named):
                name = name_of(ev.Player(0, name, named))
                kind, words = (
                    "name",
                    _("{old} is now called {new}").format(old=called[player], new=name),
                )
                called[player] = name
            case _:
                kind, words = _aside(event, names)
        for player, number in points.items():
            totals[player] += number
        yield Entry(kind, words, len(entered), tuple(totals), points, scored)


def voted_for(played: Round, voter: PlayerId, names: Sequence[str]) -> list[str]:
    """Whose cards the voter chose, as far as is known. In Party mode, the cards' numbers."""
    return [
        names[played.owners[card]] if card in played.owners else _("card {n}").format(n=card)
        for card in played.votes.get(voter, ())
    ]


def reason_words(scored: ScoredRound, player: PlayerId, names: Sequence[str], per_vote: int) -> str:
    """`per_vote` is what a vote on a decoy pays in this game."""
    gain, played = scored.gains[player], scored.round
    main, *extras = gain.parts
    told = player == played.storyteller and played.red_card is None
    words = [_clue_words(main) if told else _part_words(main, per_vote)]
    chosen = voted_for(played, player, names)
    if chosen and player in played.unplaced:
        # Translators: ends "voted for Ana and ...", where nobody knows whose card that was.
        chosen.append(_("another card"))
    if chosen and (gain.reason != "found" or len(chosen) > 1):
        words.append(_("voted for {names}").format(names=all_of(chosen)))
    return ", ".join([*words, *(_part_words(part, per_vote) for part in extras)])


def _clue_words(part: Part) -> str:
    return {
        "just right": _("clue just right"),
        "too easy": _("clue too easy"),
        "too hard": _("clue too hard"),
    }[part.why]


def _part_words(part: Part, per_vote: int) -> str:
    """There is room here for more words than on the panel."""
    if part.why == "fooled":
        drew = ngettext("drew {n} vote", "drew {n} votes", part.votes)
        capped = _("(capped at {n})").format(n=part.points)
        return f"{drew} {capped}" if part.points != per_vote * part.votes else drew
    # Translators: this player found the storyteller's card.
    longer = {"found": _("found"), "single vote": _("with a single vote")}
    return longer.get(part.why) or part_words(part)


def _round_words(scored: ScoredRound, names: Sequence[str]) -> str:
    mark = f" ({_('corrected')})" if scored.corrected else ""
    tells = _("{name} tells").format(name=names[scored.round.storyteller])
    return f"{_('Round {n}').format(n=scored.number)}{mark}: {tells}"


def _aside(
    event: ev.ChooseStoryteller
    | ev.SkipStoryteller
    | ev.Leave
    | ev.SitOut
    | ev.ComeBack
    | ev.ChangeSeat
    | ev.ChangeButton
    | ev.SetRoundsLeft
    | ev.ChangeEnding
    | ev.ChangeRules
    | ev.EndNow,
    names: Sequence[str],
) -> tuple[str, str]:
    match event:
        case ev.ChooseStoryteller(player):
            return "storyteller", _("{name} is chosen to tell").format(name=names[player])
        case ev.SkipStoryteller(player):
            return "skip", _("{name} is skipped as storyteller").format(name=names[player])
        case ev.Leave(player):
            return "leave", _("{name} leaves").format(name=names[player])
        case ev.SitOut(player):
            return "sit out", _("{name} sits out").format(name=names[player])
        case ev.ComeBack(player):
            return "come back", _("{name} comes back").format(name=names[player])
        case ev.ChangeSeat(player, after):
            return "seat", _("{name} moves to the seat after {other}").format(
                name=names[player], other=names[after]
            )
        case ev.ChangeButton(player, button):
            return "button", _("{name} moves to button {n}").format(name=names[player], n=button)
        case ev.SetRoundsLeft(rounds):
            return "rounds left", _("The pile is counted: {left}").format(
                left=ngettext("{n} round left", "{n} rounds left", rounds)
            )
        case ev.ChangeEnding(ending):
            # Translators: said of an ending, when no score or number of rounds ends the game.
            words = ending_words(ending) or _("open")
            return "ending", _("The ending is changed: {ending}").format(ending=words)
        case ev.ChangeRules(rules):
            return "rules", rules_words(rules)
        case ev.EndNow():
            return "end", _("The table ends the game")
        case _:
            assert_never(event)
