"""A second scorer, written from the rules alone. It imports nothing of the product.

Seats are numbers from 0. `votes` gives each voter the list of seats whose cards they chose, which
is empty for no vote. In Team mode, PARTNER stands for the decoy of the storyteller's partner.
"""

PARTNER = "partner"
PLAYERS = {
    "dixit": range(3, 9),
    "original": range(3, 7),
    "reprint": range(3, 7),
    "odyssey": range(3, 13),
    "party": range(6, 13),
    "team": range(3, 7),
    "odyssey-2024": range(3, 13),
    "disney": range(3, 7),
    "journey": range(3, 7),
}


def score(edition, players, storyteller, votes, away=(), house=None):
    """Points by seat, in every edition but Party. Those who are `away` have no votes.

    With two dials, a voter's list names a seat twice if both dials are there. `house` holds the
    house points.
    """
    house, points = house or {}, [0] * players
    finders = [voter for voter in votes if storyteller in votes[voter]]
    present = [seat for seat in range(players) if seat != storyteller and seat not in away]
    if edition == "odyssey-2024":
        all_found = all(list(votes[seat]) == [storyteller, storyteller] for seat in present)
    else:
        all_found = len(finders) == len(present)

    if len(finders) == 0:
        points[storyteller] += house.get("none_found_clue", 0)
        for seat in present:
            points[seat] += house.get("none_found", 2)
    elif all_found:
        points[storyteller] += house.get("all_found_clue", 0)
        for seat in present:
            points[seat] += house.get("all_found", 4 if edition == "odyssey-2024" else 2)
    else:
        points[storyteller] += house.get("clue", 3)
        for finder in finders:
            points[storyteller] += house.get("clue_per_finder", 0)
            points[finder] += house.get("found", 3) * votes[finder].count(storyteller)
        if edition == "original" and players == 3:
            points[storyteller] += house.get("lone_finder", 1)
            points[finders[0]] += house.get("lone_finder", 1)

    if edition == "odyssey" and players >= 7:
        for finder in finders:
            if len(votes[finder]) == 1:
                points[finder] += house.get("single_vote", 1)

    every_vote = [choice for choices in votes.values() for choice in choices]
    for seat in range(players):
        bonus = house.get("decoy", 1) * every_vote.count(PARTNER if seat == storyteller else seat)
        if edition in ("odyssey", "team") and abs(bonus) > 3:
            bonus = 3 if bonus > 0 else -3
        points[seat] += bonus
    return points


def score_party(cards, red_card, house=None):
    """Points by seat. `cards` has the card that each seat chose, or None for no vote."""
    house, points = house or {}, []
    for card in cards:
        crowd = cards.count(card)
        if card is None:
            points.append(0)
        elif card == red_card:
            points.append(house.get("party_red", 0))
        elif crowd == 1:
            points.append(house.get("party_alone", 0))
        else:
            points.append(house.get("party_vote", 1) * min(crowd, house.get("party_most", 5)))
    return points


def round_of_last_card(players, deck=84):
    pile = deck - (21 if players == 3 else 6 * players)
    rounds = 0
    while pile > 0:
        pile -= 5 if players == 3 else players
        rounds += 1
    return rounds


def is_over(edition, totals, rounds_played):
    players = len(totals)
    if edition == "party":
        return rounds_played >= players
    if edition == "team":
        return rounds_played >= 2 * players
    last_card_drawn = rounds_played >= round_of_last_card(players)
    if edition == "original":
        return last_card_drawn
    return max(totals) >= 30 or (edition in ("reprint", "journey") and last_card_drawn)


def winners(totals):
    return [seat for seat in range(len(totals)) if totals[seat] == max(totals)]


def places(totals):
    return [sorted(totals, reverse=True).index(total) + 1 for total in totals]
