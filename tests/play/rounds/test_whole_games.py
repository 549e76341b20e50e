"""Scripted games of every edition at every table, against the plain scorer."""

import random

import pytest

from dixit_scorekeeper.config.settings import LANGUAGES
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.screens.walks.reveal import begin_show
from tests.support import plain_scorer as plain
from tests.support.plain_scorer import PARTNER

WAYS = ("cards", "quick", "secret", "reveal", "together")
# test_dials.py plays the Odyssey with dials. Disney and Journey score as Dixit does.
FEWER_WAYS = {
    "party": ("cards",),
    "odyssey-2024": (),
    "disney": ("reveal", "together"),
    "journey": ("cards", "together"),
}
TABLES = [
    (edition, count, entry)
    for edition, counts in plain.PLAYERS.items()
    for count in counts
    for entry in FEWER_WAYS.get(edition, WAYS)
]
# There are more games than languages in each way of entry, so each way is played in them all.
CASES = [
    (*table, LANGUAGES[number % len(LANGUAGES)])
    for number, table in enumerate(sorted(TABLES, key=lambda table: table[2]))
]


def lay_cards(edition, count, teller, rng):
    """The owner of each card on the table, in order."""
    others = [seat for seat in range(count) if seat != teller]
    twice = count == 3 and edition != "team"
    cards = [teller, *others * (1 + twice), *[PARTNER] * (edition == "team")]
    rng.shuffle(cards)
    return cards


def cast_votes(edition, count, teller, cards, rng):
    """The cards that each voter chose, clockwise from the storyteller's left."""
    votes = {}
    for voter in [(teller + n) % count for n in range(1, count)]:
        allowed = [number for number, owner in enumerate(cards, 1) if owner != voter]
        most = 2 if edition == "odyssey" and count >= 7 else 1
        votes[voter] = rng.sample(allowed, rng.randint(1, most)) if rng.random() > 0.08 else []
    return votes


def dial_votes(votes, cards, buttons):
    words = []
    for number in range(1, cards + 1):
        words += [buttons[voter] for voter, chosen in votes.items() if number in chosen] + ["cw"]
    return [*words, *(buttons[voter] for voter, chosen in votes.items() if not chosen), "click"]


def vote_in_secret(device, votes, buttons, two_votes):
    for voter, chosen in votes.items():
        for face in [*map(str, chosen), "–", "–"][: 1 + two_votes]:
            assert "?" in device.sim.scorekeeper.canvas.strings
            turns = (device.play("cw").sim.scorekeeper.canvas.strings for _ in range(14))
            assert any(face in strings for strings in turns)
            device.play(buttons[voter])


def opening(votes, cards, buttons, teller, two_votes):
    story = cards.index(teller) + 1
    words = [buttons[voter] for voter, chosen in votes.items() if story in chosen] + ["click"]
    if two_votes:
        words += [buttons[voter] for voter, chosen in votes.items() if chosen[1:]] + ["click"]
    return words


def together(votes, cards, buttons, teller, two_votes, rng):
    """Returns the words, and who is away: about half of those who have no vote."""
    words = opening(votes, cards, buttons, teller, two_votes)
    owners = [cards[n - 1] for chosen in votes.values() for n in chosen if cards[n - 1] != teller]
    rng.shuffle(owners)
    words += [buttons[teller if owner == PARTNER else owner] for owner in owners]
    silent = [voter for voter, chosen in votes.items() if not chosen]
    away = [voter for voter in silent[: len(votes) - 1] if rng.random() < 0.5]
    # Those who could be away are listed after two other rows, and leave the list one by one.
    listed = [
        v
        for v, chosen in votes.items()
        if not chosen[1:] and teller not in [cards[n - 1] for n in chosen]
    ]
    for left, voter in zip(range(len(silent) - 1, -1, -1), away, strict=False):
        words += ["click", *["cw"] * (2 + listed.index(voter)), "click", *["click"] * bool(left)]
        listed.remove(voter)
    if silent != away:
        words += ["click", "cw", "click"]
    return words + ["click"] * bool(owners and not silent), away


def reveal(votes, cards, buttons, teller, two_votes):
    story, words = cards.index(teller) + 1, opening(votes, cards, buttons, teller, two_votes)
    for chosen in votes.values():
        owners = [cards[number - 1] for number in chosen if number != story]
        words += [buttons[teller if owner == PARTNER else owner] for owner in owners]
        words += [] if chosen else ["cw", "click"]
    return words


def enter_round(device, edition, entry, buttons, teller, rng):
    count = len(buttons)
    if edition == "party":
        chosen = [rng.choice([1, 1, 2, 2, 3, count, None]) for _ in buttons]
        red = rng.randint(1, count)
        votes = {seat: [card] if card else [] for seat, card in enumerate(chosen)}
        device.play(" ".join([*dial_votes(votes, count, buttons), *["cw"] * (red - 1), "click"]))
        return plain.score_party(chosen, red)

    def claim(number):
        owner = cards[number - 1]
        if edition == "team" and owner in (teller, PARTNER):
            return f"{buttons[teller]} {'cw' * (owner == PARTNER)} click"
        return buttons[owner]

    cards = lay_cards(edition, count, teller, rng)
    votes = cast_votes(edition, count, teller, cards, rng)
    two_votes = edition == "odyssey" and count >= 7
    owners = map(claim, sorted({number for chosen in votes.values() for number in chosen}))
    away = []
    if entry == "together":
        words, away = together(votes, cards, buttons, teller, two_votes, rng)
    elif entry == "cards":
        words = [*dial_votes(votes, len(cards), buttons), *owners]
    elif entry == "reveal":
        words = reveal(votes, cards, buttons, teller, two_votes)
    elif entry == "secret":
        vote_in_secret(device, votes, buttons, two_votes)
        words = ["click", *owners]
    else:
        words = [claim(chosen[0]) if chosen else "cw click" for chosen in votes.values()]
        words += [f"{buttons[v]} {claim(chosen[1])}" for v, chosen in votes.items() if chosen[1:]]
        words += ["click"] * two_votes
    if entry in ("reveal", "together"):
        # The show is cut short, as a quick table would.
        device.play(" ".join(words[:-1]))
        begin_show(device, words[-1])
    else:
        device.play(" ".join(words))
    by_owner = {voter: [cards[n - 1] for n in chosen] for voter, chosen in votes.items()}
    return plain.score(edition, count, teller, by_owner, away)


@pytest.mark.parametrize(("edition", "count", "entry", "language"), CASES)
def test_a_whole_game_agrees_with_the_plain_scorer(switch_on, edition, count, entry, language):
    rng = random.Random(f"{edition} {count} {entry}")
    numbers = rng.sample(range(1, 13), count)
    config = f"language: {language}\ngame: {{edition: {edition}, entry: {entry}}}"
    faults = set()
    device = switch_on(config, on_draw=lambda stage, canvas: faults.update(canvas.faults))
    device.change(BoxChecked(edition)).sit(numbers)
    totals, played = [0] * count, 0
    while not plain.is_over(edition, totals, played):
        status, teller = device.status, played % count
        assert (status["over"], status["storyteller"]) == (False, numbers[teller])
        device.play("click")
        points = enter_round(device, edition, entry, [f"p{n}" for n in numbers], teller, rng)
        if entry not in ("reveal", "together"):
            assert device.screen == "Review"
            device.sim.hands.click()
        totals, played = [a + b for a, b in zip(totals, points, strict=True)], played + 1
        assert device.scores == totals
        assert device.oled.pixels() == device.sim.scorekeeper.canvas.pixels()
    status = device.play("wait:0").status
    assert (status["over"], status["rounds"], device.screen) == (True, played, "GameOver")
    assert status["winners"] == [numbers[seat] for seat in plain.winners(totals)]
    assert [player["rank"] for player in status["players"]] == plain.places(totals)
    assert faults == set()
