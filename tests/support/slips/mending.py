"""Each player reads only their own line on the screen, and mends it as the screen says."""

import re

from dixit_scorekeeper.config.settings import COLOURS
from tests.support.slips.party import Line

MOST_STEPS = 12


def read_line(words):
    """From words, such as "found it + missed, fooled 2", or from signs."""
    words = words.replace("found it twice", "✓✓").replace("missed twice", "✗✗")
    words = words.replace("found it", "✓").replace("missed", "✗").split(":")[0]
    drawn = re.search(r"\d+", words)
    return Line(words.count("✓"), words.count("✗"), int(drawn[0]) if drawn else 0)


def mend(party, rounds):
    """Until the round is scored and nobody sees anything wrong. Yields each mend's inputs."""
    gadget = party.gadget
    for _step in range(MOST_STEPS):
        party.say_who_fooled()
        before = gadget.inputs
        if gadget.screen == "Fooled":
            _say_that_they_found_it(party)
        elif gadget.screen == "Missing":
            gadget.pick("keep counting")
            continue
        elif gadget.screen == "Counts":
            if gadget.says.corner and _adds_up(gadget):
                gadget.close_question()
                continue
            lines = gadget.says.rows or gadget.says.values
            wrong = _wrong(party, {each.label: each.value for each in lines})
            if not wrong:
                gadget.close_question()
                continue
            _before_scoring(party, *wrong)
        else:
            wrong = _wrong(party, _scored_lines(gadget))
            if not wrong:
                return
            before = gadget.inputs
            _after_scoring(party, wrong[0])
        yield gadget.inputs - before


def _adds_up(gadget):
    so_far, of = gadget.says.corner.split("/")
    return so_far == of and gadget.says.question == "Votes on your card?"


def _wrong(party, lines):
    """The first seat whose line is wrong, and that line."""
    for seat, name in enumerate(COLOURS):
        if name in lines and (line := read_line(lines[name])) != party.truth.line(seat):
            return seat, line
    return None


def _scored_lines(gadget):
    """From the show. Once that is over, from the list of the last round's lines."""
    gadget.skip(1.3)
    if gadget.screen.endswith("Show") and gadget.says.title.startswith("Round"):
        lines = dict(gadget.says.values)
        gadget.skip(60)
        return lines
    for _screen in range(3):
        gadget.skip(30)
    gadget.turn(-1)
    gadget.click()
    rows = [row.label.split(": ") for row in gadget.says.rows if ": " in row.label]
    gadget.hold()
    return {who.split()[0]: words for who, words in rows}


def _say_that_they_found_it(party):
    gadget, truth = party.gadget, party.truth
    if truth.seating.edition != "team" and truth.teller not in truth.seating.no_button:
        gadget.press(truth.teller)
        return
    gadget.turn(0 if gadget.says.rows else 1)
    gadget.pick("found it", wraps=bool(truth.seating.no_button))


def _before_scoring(party, seat, shown):
    gadget, true = party.gadget, party.truth.line(seat)
    if shown[:2] == true[:2] and shown.drawn < true.drawn:
        gadget.answer(seat)
        return
    if gadget.says.rows:
        gadget.go_to("mend")
        if seat in party.truth.seating.no_button:
            gadget.click()
    else:
        gadget.turn(1)
    _open_and_mend(party, seat)


def _after_scoring(party, seat):
    gadget = party.gadget
    if seat in party.truth.seating.no_button:
        gadget.turn(-1)
        gadget.click()
        _open_and_mend(party, seat)
    else:
        gadget.press(seat)
        gadget.turn(1)
        _put_right(party, seat)


def _open_and_mend(party, seat):
    if seat in party.truth.seating.no_button:
        party.gadget.pick(COLOURS[seat], wraps=False)
    else:
        party.gadget.press(seat)
    _put_right(party, seat)


def _put_right(party, seat):
    gadget, true = party.gadget, party.truth.line(seat)

    def shown():
        guess, drawn = gadget.says.values
        return read_line(f"{guess.value} {drawn.value}")

    if seat in party.truth.seating.no_button:
        # The knob makes one change: the guesses lie one way round, and the counts the other.
        part, way = (slice(2), 1) if shown()[:2] != true[:2] else (slice(2, 3), -1)
        wanted = true[part] if way > 0 else (shown().drawn + (-1, 1)[true.drawn > shown().drawn],)
        for _claim in range(MOST_STEPS):
            gadget.turn(way * (shown()[part] != wanted))
    else:
        for _guess in range(MOST_STEPS):
            if shown()[:2] != true[:2]:
                gadget.press(seat)
        gadget.turn(true.drawn - shown().drawn)
    gadget.click()
