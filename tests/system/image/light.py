"""The Pi's green light, as a builder would count it."""

LED = 29  # lit when low


def flashes(pi):
    """The number of flashes in each whole repeat of the blink code, the long one included."""
    lit = []
    seen = len(pi.wires.follow().outputs)

    def watch():
        nonlocal seen
        new, seen = pi.wires.outputs[seen:], len(pi.wires.outputs)
        lit.extend((pi.now, not high) for pin, high, _ in new if pin == LED)
        return len(starts()) >= 2

    def starts():
        ons = [at for at, on in lit if on]
        return [n for n in range(1, len(ons)) if ons[n] - ons[n - 1] > 2.3]

    pi.until(watch, "two repeats of a blink code")
    return starts()[1] - starts()[0]
