"""The baseline's only cure: hold the knob back to the mistake, and answer again from there.

This is generous to it. The table always notices, and knows just how far back to go.
"""


def mend(party, rounds):
    gadget, truth = party.gadget, party.truth
    standing = gadget.table.standing
    if gadget.screen == "Counts" and not gadget.table.sitting.draft.round.votes_left:
        gadget.close_question()
        standing = gadget.table.standing
    scored = standing.rounds[rounds:]
    if scored and [gain.total for gain in scored[0].gains.values()] == truth.points:
        return
    before = gadget.inputs
    if gadget.screen == "Spotlight":  # a stray press has covered the show, which comes back
        gadget.skip(3.1)
    if scored and not gadget.screen.endswith("Show"):
        return
    if scored or gadget.screen == "VotesLeft":
        gadget.hold()
    while _too_far_on(gadget, truth):
        gadget.hold()
    for question in ("Finders", "Twice", "Counts"):
        if gadget.screen == question:
            for seat in truth.votes:
                while _entered(gadget, question).count(seat) != truth.presses(question).count(seat):
                    gadget.answer(seat)
            gadget.close_question()
    party.slip = None
    party.say_who_fooled()
    yield gadget.inputs - before


def _entered(gadget, question):
    draft = gadget.table.sitting.draft
    counts = [owner for owner, votes in draft.round.drawn.items() for _ in range(votes)]
    return {"Finders": draft.finders, "Twice": draft.seconds, "Counts": counts}[question]


def _too_far_on(gadget, truth):
    draft, screen = gadget.table.sitting.draft, gadget.screen

    def is_wrong(question):
        return sorted(_entered(gadget, question)) != sorted(truth.presses(question))

    if screen == "Finders":
        return False
    if is_wrong("Finders"):
        return True
    if screen == "Twice":
        return False
    if truth.asks_twice and is_wrong("Twice"):
        return True
    if any(owner != truth.owner(*truth.votes[voter]) for voter, owner in draft.fooled):
        return True
    return any(votes > truth.line(owner).drawn for owner, votes in draft.round.drawn.items())
