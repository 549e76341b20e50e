"""One round by people who take time to react, with one slip in it."""

from typing import NamedTuple

from dixit_scorekeeper.config.settings import COLOURS
from tests.support.plain_scorer import PARTNER, score

SLIPS = ("late", "later", "early", "double", "forgotten", "wrong person", "hasty click")
AT_ONCE = ("Finders", "Twice", "Counts")
QUICKEST = 0.7  # seconds to read a question and press. Anyone quicker has guessed what is coming
CANNOT_STOP = 0.5  # a hand that is this near its button presses, whatever the screen does


class Line(NamedTuple):
    finds: int
    misses: int
    drawn: int


class Slip(NamedTuple):
    kind: str
    question: str  # for an early press, the question before the one that it is meant for
    seat: int
    seconds: float  # after the click, or after the first of two presses


def reaction(dice):
    """Half take under 1.2 seconds, and one in eight is slow."""
    slow = dice.uniform(1, 4) * (dice.random() < 1 / 8)
    return QUICKEST + dice.lognormvariate(-0.8, 0.6) + slow


class Truth:
    """The votes as they lie on the table."""

    def __init__(self, seating, teller, dice):
        self.seating, self.teller, self.votes = seating, teller, {}
        edition, count = seating.edition, seating.count
        self.asks_twice = edition == "odyssey" and count >= 7
        self.counts = self.asks_twice or edition == "odyssey-2024"
        for voter in ((teller + step) % count for step in range(1, count)):
            cards = [seat for seat in range(count) if seat != voter]
            cards += [PARTNER] * (edition == "team")
            chosen = [teller if dice.random() < 0.3 else dice.choice(cards)]
            if edition == "odyssey-2024":
                chosen.append(chosen[0] if dice.random() < 0.5 else dice.choice(cards))
            elif self.asks_twice and dice.random() < 0.5:
                chosen.append(dice.choice([card for card in cards if card != chosen[0]]))
            self.votes[voter] = chosen
        self.points = score(edition, count, teller, self.votes)

    @property
    def questions(self):
        last = ["Counts" if self.counts else "Fooled"] * bool(self.presses("Counts"))
        return ["Finders", *["Twice"] * self.asks_twice, *last]

    def presses(self, question):
        """The seat of each press that answers it."""
        votes = [(voter, card) for voter, cards in self.votes.items() for card in cards]
        if question == "Finders":
            return [voter for voter, card in votes if card == self.teller]
        if question == "Twice":
            return [voter for voter, cards in self.votes.items() if cards[1:]]
        return [self.owner(card) for _voter, card in votes if card != self.teller]

    def owner(self, card):
        return self.teller if card == PARTNER else card

    def line(self, seat):
        cards = self.votes.get(seat, [])
        finds = cards.count(self.teller)
        return Line(finds, len(cards) - finds, self.presses("Counts").count(seat))


def a_slip(kind, truth, dice, seconds=None):
    """None if these votes leave no room for it."""
    questions, places = truth.questions, []
    for question, following in zip(questions, [*questions[1:], None], strict=True):
        seats = truth.presses(question)
        if kind == "early":
            seats = truth.presses(following) if following else []
            seats = seats[:1] if following == "Fooled" else seats
        elif question == "Fooled" and kind not in ("double", "wrong person"):
            seats = []  # no click ends that question, and it waits for whoever forgets
        if kind in ("late", "later", "early"):  # a cursor cannot race its own click
            seats = [seat for seat in seats if seat not in truth.seating.no_button]
        places += [(question, seat) for seat in seats]
    between = {"late": (0.06, 0.5), "later": (0.5, 2), "early": (-0.4, QUICKEST)}
    if seconds is None:
        seconds = dice.uniform(*between.get(kind, (0.15, 0.7)))
    return Slip(kind, *dice.choice(places), seconds) if places else None


class Party:
    """Nobody checks anything until the gadget has scored the round, or will not."""

    def __init__(self, gadget, truth, slip, dice):
        self.gadget, self.truth, self.slip, self.dice = gadget, truth, slip, dice
        self._pressed_early = []

    def enter(self):
        """Stops at a question that the slip has made untrue."""
        self.gadget.click()
        for question in AT_ONCE:
            if self.gadget.screen == question:
                self._at_once(question)
        self.say_who_fooled()

    def asked_about(self):
        question = self.gadget.says.question
        return next(seat for seat, name in enumerate(COLOURS) if f" {name}?" in question)

    def say_who_fooled(self):
        gadget, truth = self.gadget, self.truth
        while gadget.screen == "Fooled" and truth.teller not in truth.votes[self.asked_about()]:
            owner, slip = truth.owner(*truth.votes[self.asked_about()]), self._slip_at("Fooled")
            gadget.sim.wait(reaction(self.dice) - QUICKEST)
            if not slip or slip.seat != owner:
                gadget.answer(owner)
                continue
            self.slip = None
            if slip.kind == "wrong person":
                self._answer_if_listed(self._neighbour(owner))
            else:
                gadget.answer(owner)
                self._again(owner, slip.seconds)

    def _slip_at(self, question):
        return self.slip if self.slip and self.slip.question == question else None

    def _neighbour(self, seat):
        return (seat + self.dice.choice((-1, 1))) % self.truth.seating.count

    def _answer_if_listed(self, seat):
        listed = any(row.label == COLOURS[seat] for row in self.gadget.says.rows)
        if listed or seat not in self.truth.seating.no_button:
            self.gadget.answer(seat)

    def _again(self, seat, seconds):
        line = "switch" if seat in self.truth.seating.no_button else seat + 1
        self.gadget.tap(line, self.gadget.sim.now - 0.14 + seconds)

    def _at_once(self, question):
        gadget, dice, slip = self.gadget, self.dice, self._slip_at(question)
        seats, kind = self.truth.presses(question), slip and slip.kind
        for seat in self._pressed_early:
            seats.remove(seat)
        self._pressed_early, after_the_click = [], []
        if kind in ("late", "later", "forgotten", "wrong person"):
            seats.remove(slip.seat)
        if kind == "wrong person":
            seats.append(self._neighbour(slip.seat))
        if kind in ("late", "later") or (kind == "early" and slip.seconds > 0):
            after_the_click = [(slip.seconds, slip.seat)]
        presses, latest = [], {}
        for seat in seats:
            latest[seat] = (
                latest[seat] + dice.uniform(0.35, 0.6) if seat in latest else reaction(dice)
            )
            presses.append((latest[seat], seat))
        presses.sort()
        if kind == "hasty click":
            click_at = presses[-1][0] - dice.uniform(0.1, 1.5)
            cut_off = [(at - click_at, seat) for at, seat in presses if at > click_at]
            presses = presses[: -len(cut_off)]
            # Votes can still be counted after the click. Any other question has visibly gone.
            after_the_click = [
                (wait, seat)
                for wait, seat in cut_off
                if wait <= CANNOT_STOP or question == "Counts"
                if seat not in self.truth.seating.no_button
            ]
        self._press_all(presses, slip if kind == "double" else None)
        if kind == "early":
            self._pressed_early = [slip.seat]
            if slip.seconds <= 0:
                gadget.press(slip.seat)
        clicked = gadget.close_question(dice.uniform(0.5, 1.2))
        for wait, seat in after_the_click:
            gadget.tap(seat + 1, clicked + wait)
        gadget.sim.wait(0.1)

    def _press_all(self, presses, double):
        began = self.gadget.sim.now
        for at, seat in presses:
            if seat in self.truth.seating.no_button:
                self._answer_if_listed(seat)
            else:
                self.gadget.tap(seat + 1, began + at)
            if double and seat == double.seat:
                self._again(seat, double.seconds)
                double = None
