"""Plays a game's events from the start, refusing any that could not have happened."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.deck import Deck
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId, Round, check_whole
from dixit_scorekeeper.game.rules import MOST_PLAYERS, Rules
from dixit_scorekeeper.game.scoring import score_round
from dixit_scorekeeper.game.standing import ScoredRound, Standing


class ImpossibleGame(ValueError):
    pass


def replay(
    rules: Rules,
    players: tuple[ev.Player, ...],
    first_storyteller: PlayerId | None,
    events: Sequence[ev.Event],
) -> Standing:
    seats = tuple(range(len(players)))
    _require(rules.takes(len(seats)), "the edition does not fit the table")
    _require(first_storyteller in (None, *seats), "the first storyteller has no seat")
    deck = Deck(rules.deck).refilled(rules, seats)
    standing = Standing(rules, players, (0,) * len(seats), seats, deck, first_storyteller)
    _check_buttons(standing)
    corrections = {e.number: e.round for e in events if isinstance(e, ev.Correction)}
    for position, event in enumerate(events, 1):
        try:
            if isinstance(event, Round):
                correction = corrections.get(len(standing.rounds) + 1)
                standing = _score(
                    standing, check_whole(event, standing.rules, _playing(standing)), correction
                )
            else:
                standing = apply_event(standing, event)
        except (ImpossibleRound, ImpossibleGame) as error:
            raise ImpossibleGame(f"event {position}: {error}") from None
    return standing


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ImpossibleGame(otherwise)


def _playing(standing: Standing) -> tuple[PlayerId, ...]:
    _require(standing.can_play, "too few players")
    return standing.seats


def _check_buttons(standing: Standing) -> Standing:
    buttons = [standing.players[player].button for player in standing.present]
    _require(all(1 <= button <= MOST_PLAYERS for button in buttons), "no such button")
    _require(len(set(buttons)) == len(buttons), "two players share a button")
    return standing


def _score(standing: Standing, entered: Round, correction: Round | None) -> Standing:
    played = (
        entered if correction is None else check_whole(correction, standing.rules, standing.seats)
    )
    gains = score_round(played, standing.rules, standing.seats)
    totals = tuple(
        total + (gains[player].total if player in gains else 0)
        for player, total in enumerate(standing.totals)
    )
    number = len(standing.rounds) + 1
    scored = ScoredRound(
        number, played, standing.seats, gains, totals, standing.rules, bool(correction)
    )
    standing = replace(standing, totals=totals, rounds=(*standing.rounds, scored))
    after = standing.after_cards_played(played.storyteller).after_turn_of(played.storyteller)
    if after.deck.ran_out and not standing.deck.ran_out and after.rules.play_on_after_tie:
        # Should the game go on past its last card, it goes on with the discards.
        return replace(after, deck=after.deck.with_discards(after.rules))
    return after


def apply_event(standing: Standing, event: ev.Event) -> Standing:
    """The standing after any event but a round. A correction takes effect only in `replay`."""
    if isinstance(event, ev.Join | ev.ComeBack | ev.ChangeSeat) and event.storyteller_stays:
        standing = replace(standing, turn_at=standing.storyteller, turn_taken=False)
    match event:
        case Round():
            raise AssertionError("rounds are scored, not applied")
        case ev.Correction(number, corrected):
            _require(1 <= number <= len(standing.rounds), "no such round")
            scored = standing.rounds[number - 1]
            check_whole(corrected, scored.rules, scored.seats)
            return standing
        case ev.ChooseStoryteller(player):
            _require(player in standing.seats, "the storyteller is not playing")
            return replace(standing, turn_at=player, turn_taken=False)
        case ev.SkipStoryteller(player):
            _require(player in standing.seats, "the storyteller is not playing")
            return standing.after_turn_of(player)
        case ev.PointsByHand(points):
            _require(set(points) <= set(standing.present), "points for nobody")
            totals = tuple(total + points.get(p, 0) for p, total in enumerate(standing.totals))
            return replace(standing, totals=totals)
        case ev.SetRoundsLeft(rounds):
            _require(rounds >= 1, "rounds left must be 1 or more")
            return replace(
                standing, deck=standing.deck.lasting(rounds, standing.rules, _playing(standing))
            )
        case ev.ChangeEnding(ending):
            rules, deck = replace(standing.rules, ending=ending), standing.deck
            if deck.ran_out and not ending.last_card:
                deck = replace(deck.with_discards(rules), ran_out=False)
            return replace(standing, rules=rules, deck=deck, ended_by_table=False)
        case ev.ChangeRules(rules):
            kept = (rules.mode, rules.ending) == (standing.rules.mode, standing.rules.ending)
            _require(kept, "new rules must keep the mode and the ending")
            return _dealt_in(replace(standing, rules=rules))
        case ev.EndNow():
            return replace(standing, ended_by_table=True)
        case ev.Join(newcomer, after, score):
            _require(after in standing.present, "no such neighbour")
            ring = _seated_after(standing.ring, len(standing.players), after)
            players, totals = (*standing.players, newcomer), (*standing.totals, score)
            return _dealt_in(replace(standing, players=players, totals=totals, ring=ring))
        case ev.ComeBack(player):
            _require(player in standing.sitting_out | standing.gone, "that player is not away")
            back = replace(
                standing, sitting_out=standing.sitting_out - {player}, gone=standing.gone - {player}
            )
            return _dealt_in(back)
        case ev.SitOut(player):
            _require(player in standing.seats, "that player is not playing")
            return _one_fewer(replace(standing, sitting_out=standing.sitting_out | {player}))
        case ev.Leave(player):
            _require(
                player in standing.present and len(standing.present) > 1, "that player cannot leave"
            )
            deck, sitting_out = (
                standing.deck.without_hand_of(player),
                standing.sitting_out - {player},
            )
            gone = standing.gone | {player}
            return _one_fewer(replace(standing, gone=gone, sitting_out=sitting_out, deck=deck))
        case ev.ChangeSeat(player, after):
            _require(player != after and {player, after} <= set(standing.present), "no such seat")
            if (
                player == standing.turn_at
                and standing.turn_taken
                and standing.storyteller is not None
            ):
                # The turn has already passed on from the seat that they are leaving.
                standing = replace(standing, turn_at=standing.storyteller, turn_taken=False)
            return replace(standing, ring=_seated_after(standing.ring, player, after))
        case ev.ChangeButton(player, button, colour):
            old = _player(standing, player)
            moved = replace(old, button=button, name=old.name if old.named else colour)
            # A leaver who had that button swaps, so that both can press in a round they shared.
            for leaver in standing.gone - {player}:
                if standing.players[leaver].button == button:
                    standing = _with_player(
                        standing, leaver, replace(standing.players[leaver], button=old.button)
                    )
            return _check_buttons(_with_player(standing, player, moved))
        case ev.Rename(player, name, partner=True):
            return _with_player(standing, player, replace(_player(standing, player), partner=name))
        case ev.Rename(player, name, named):
            return _with_player(
                standing, player, replace(_player(standing, player), name=name, named=named)
            )
        case _:
            assert_never(event)


def _player(standing: Standing, player: PlayerId) -> ev.Player:
    _require(player in standing.ring, "no such player")
    return standing.players[player]


def _with_player(standing: Standing, player: PlayerId, changed: ev.Player) -> Standing:
    return replace(
        standing, players=(*standing.players[:player], changed, *standing.players[player + 1 :])
    )


def _seated_after(
    ring: tuple[PlayerId, ...], player: PlayerId, after: PlayerId
) -> tuple[PlayerId, ...]:
    others = [other for other in ring if other != player]
    others.insert(others.index(after) + 1, player)
    return tuple(others)


def _dealt_in(standing: Standing) -> Standing:
    _require(len(standing.present) <= standing.rules.most, "too many players for the edition")
    return replace(
        _check_buttons(standing), deck=standing.deck.refilled(standing.rules, standing.seats)
    )


def _one_fewer(standing: Standing) -> Standing:
    return replace(standing, laps=standing.laps.closed_if_complete(standing.rules, standing.seats))
