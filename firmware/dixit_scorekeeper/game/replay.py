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
    _require(rules.fewest <= len(seats) <= rules.most, "the edition does not fit the table")
    _require(first_storyteller in (None, *seats), "the first storyteller has no seat")
    deck = Deck(rules.deck).refilled(rules, seats)
    now = Standing(rules, players, (0,) * len(seats), seats, deck, first_storyteller)
    _check_buttons(now)
    corrections = {e.number: e.round for e in events if isinstance(e, ev.Correction)}
    for position, event in enumerate(events, 1):
        try:
            if isinstance(event, Round):
                correction = corrections.get(len(now.rounds) + 1)
                now = _score(now, check_whole(event, rules, _playing(now)), correction)
            else:
                now = _apply(now, event)
        except (ImpossibleRound, ImpossibleGame) as error:
            raise ImpossibleGame(f"event {position}: {error}") from None
    return now


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ImpossibleGame(otherwise)


def _playing(now: Standing) -> tuple[PlayerId, ...]:
    _require(now.can_play, "too few players")
    return now.seats


def _check_buttons(now: Standing) -> Standing:
    buttons = [now.players[player].button for player in now.present]
    _require(all(1 <= button <= MOST_PLAYERS for button in buttons), "no such button")
    _require(len(set(buttons)) == len(buttons), "two players share a button")
    return now


def _score(now: Standing, entered: Round, correction: Round | None) -> Standing:
    played = entered if correction is None else check_whole(correction, now.rules, now.seats)
    gains = score_round(played, now.rules, now.seats)
    totals = tuple(
        total + (gains[player].total if player in gains else 0)
        for player, total in enumerate(now.totals)
    )
    scored = ScoredRound(len(now.rounds) + 1, played, now.seats, gains, totals, bool(correction))
    now = replace(now, totals=totals, rounds=(*now.rounds, scored))
    after = now.after_cards_played(played.storyteller).after_turn_of(played.storyteller)
    if after.deck.ran_out and not now.deck.ran_out and after.rules.play_on_after_tie:
        # Should the game go on past its last card, it goes on with the discards.
        return replace(after, deck=after.deck.with_discards(after.rules))
    return after


def _apply(now: Standing, event: ev.Event) -> Standing:
    match event:
        case Round():
            raise AssertionError("rounds are scored, not applied")
        case ev.Correction(number, corrected):
            _require(1 <= number <= len(now.rounds), "no such round")
            check_whole(corrected, now.rules, now.rounds[number - 1].seats)
            return now
        case ev.ChooseStoryteller(player):
            _require(player in now.seats, "the storyteller is not playing")
            return replace(now, turn_at=player, turn_taken=False)
        case ev.SkipStoryteller(player):
            _require(player in now.seats, "the storyteller is not playing")
            return now.after_turn_of(player)
        case ev.PointsByHand(points):
            _require(set(points) <= set(now.present), "points for nobody")
            totals = tuple(total + points.get(p, 0) for p, total in enumerate(now.totals))
            return replace(now, totals=totals)
        case ev.SetRoundsLeft(rounds):
            _require(rounds >= 1, "rounds left must be 1 or more")
            return replace(now, deck=now.deck.lasting(rounds, now.rules, _playing(now)))
        case ev.ChangeEnding(ending):
            rules, deck = replace(now.rules, ending=ending), now.deck
            if deck.ran_out and not ending.last_card:
                deck = replace(deck.with_discards(rules), ran_out=False)
            return replace(now, rules=rules, deck=deck, ended_by_table=False)
        case ev.EndNow():
            return replace(now, ended_by_table=True)
        case ev.Join(newcomer, after, score):
            _require(after in now.present, "no such neighbour")
            ring = _seated_after(now.ring, len(now.players), after)
            players, totals = (*now.players, newcomer), (*now.totals, score)
            return _dealt_in(replace(now, players=players, totals=totals, ring=ring))
        case ev.ComeBack(player):
            _require(player in now.sitting_out | now.gone, "that player is not away")
            back = replace(now, sitting_out=now.sitting_out - {player}, gone=now.gone - {player})
            return _dealt_in(back)
        case ev.SitOut(player):
            _require(player in now.seats, "that player is not playing")
            return _one_fewer(replace(now, sitting_out=now.sitting_out | {player}))
        case ev.Leave(player):
            _require(player in now.present and len(now.present) > 1, "that player cannot leave")
            deck, sitting_out = now.deck.without_hand_of(player), now.sitting_out - {player}
            gone = now.gone | {player}
            return _one_fewer(replace(now, gone=gone, sitting_out=sitting_out, deck=deck))
        case ev.ChangeSeat(player, after):
            _require(player != after and {player, after} <= set(now.present), "no such seat")
            if player == now.turn_at and now.turn_taken and now.storyteller is not None:
                # The turn has already passed on from the seat that they are leaving.
                now = replace(now, turn_at=now.storyteller, turn_taken=False)
            return replace(now, ring=_seated_after(now.ring, player, after))
        case ev.ChangeButton(player, button, colour):
            old = _player(now, player)
            moved = replace(old, button=button, name=old.name if old.named else colour)
            # A leaver who had that button swaps, so that both can press in a round they shared.
            for leaver in now.gone - {player}:
                if now.players[leaver].button == button:
                    now = _with_player(now, leaver, replace(now.players[leaver], button=old.button))
            return _check_buttons(_with_player(now, player, moved))
        case ev.Rename(player, name, named):
            return _with_player(now, player, replace(_player(now, player), name=name, named=named))
        case _:
            assert_never(event)


def _player(now: Standing, player: PlayerId) -> ev.Player:
    _require(player in now.ring, "no such player")
    return now.players[player]


def _with_player(now: Standing, player: PlayerId, changed: ev.Player) -> Standing:
    return replace(now, players=(*now.players[:player], changed, *now.players[player + 1 :]))


def _seated_after(
    ring: tuple[PlayerId, ...], player: PlayerId, after: PlayerId
) -> tuple[PlayerId, ...]:
    others = [other for other in ring if other != player]
    others.insert(others.index(after) + 1, player)
    return tuple(others)


def _dealt_in(now: Standing) -> Standing:
    _require(len(now.present) <= now.rules.most, "too many players for the edition")
    return replace(_check_buttons(now), deck=now.deck.refilled(now.rules, now.seats))


def _one_fewer(now: Standing) -> Standing:
    return replace(now, laps=now.laps.closed_if_complete(now.rules, now.seats))
