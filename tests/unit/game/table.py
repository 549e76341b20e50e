"""Short ways to write rounds and games."""

from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.game.rules import EDITIONS, HouseRules
from tests.support.plain_scorer import PARTNER


def new_game(edition="dixit", players=4, **house_rules):
    seats = tuple(Player(seat + 1, f"Seat {seat}") for seat in range(players))
    return Game("test", "", HouseRules(**house_rules).over(EDITIONS[edition]), seats, 0)


def votes(text):
    """`1>0 2>0,1 3>` is: seat 1 chose seat 0's card, seat 2 that and seat 1's, and 3 no card."""
    pairs = (word.split(">") for word in text.split())
    return {
        int(voter): [seat if seat == PARTNER else int(seat) for seat in chosen.split(",") if seat]
        for voter, chosen in pairs
    }


def round_of(storyteller, chosen):
    """As the quick way enters it: by owner."""
    entered = Round(storyteller)
    for voter, owners in chosen.items():
        entered = entered.with_vote(voter, ())
        for owner in owners:
            partner = owner == PARTNER
            entered = entered.with_vote_for(
                voter, storyteller if partner else owner, partner=partner
            )
    return entered


def after(game, *events):
    """Text is a round that the next storyteller tells."""
    for event in events:
        is_text = isinstance(event, str)
        game = game.after(round_of(game.standing.storyteller, votes(event)) if is_text else event)
    return game


def all_find(game, rounds=1):
    for _ in range(rounds):
        teller, seats = game.standing.storyteller, game.standing.seats
        game = game.after(round_of(teller, {seat: [teller] for seat in seats if seat != teller}))
    return game
