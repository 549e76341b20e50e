"""A seat's line in a round, in words and in signs."""

from collections.abc import Sequence

from dixit_scorekeeper.game.entry.lines import Guess, Line
from dixit_scorekeeper.ui.drawing.sprites import FOUND, MISSED, STORY, VOTERS
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import either, fill, like
from dixit_scorekeeper.ui.wording.people import first_few
from dixit_scorekeeper.ui.wording.words import on_turn

VOID = "–"


def guess_words(guess: Guess) -> str:
    """Empty while nothing is known."""
    if guess.away:
        return _("away")
    if guess.finds == 2:
        # Translators: both of this player's dials are on the storyteller's card.
        return _("found it twice")
    if guess.misses == 2:
        # Translators: this player cast two votes, and neither is on the storyteller's card.
        return _("missed twice")
    words = [_("found it")] * guess.finds + [_("missed")] * guess.misses
    if words and guess.void:
        words.append(_("void vote"))
    return " + ".join(words) or _("no vote") * bool(guess.void)


def line_words(line: Line) -> str:
    if line.card is not None:
        return f"{_('card')} {line.card}"
    did = _("Storyteller") if line.tells else guess_words(line.guess)
    return ", ".join(filter(None, (did, _fooled(line))))


def line_marks(line: Line) -> str:
    """A sign for each of the seat's own votes, and then how many voters chose its card."""
    if line.card is not None:
        return str(line.card)
    guess = line.guess
    marks = FOUND * guess.finds + MISSED * guess.misses + VOID * (guess.void or guess.away)
    drawn = f" {VOTERS}{line.drawn}" if line.drawn else ""
    return (STORY * line.tells + marks + drawn).strip()


def line_wordings(line: Line) -> tuple[str, ...]:
    """From all in words to all in signs."""
    between = f"{line_marks(line._replace(drawn=0))} {_fooled(line)}".strip()
    return line_words(line), between, line_marks(line)


def named_line(name: Text, line: Line) -> Text:
    """A name is shortened only once the words have become signs."""
    if not line_words(line):
        return fill(_("{name} took it back"), name=name)
    words, between, marks = (fill("{name}: {did}", name=name, did=d) for d in line_wordings(line))
    return either(*(like(each, lambda every: every[:1]) for each in (words, between)), marks)


def naming(template: str, names: Sequence[Text]) -> Text:
    return fill(template, names=first_few(names))


def too_early(names: Sequence[Text]) -> Text:
    # Translators: they pressed before the question was on the screen.
    return naming(_("Too early: {names}"), names) if names else ""


def without_a_vote(name: Text, *, away: bool) -> Text:
    return fill(_("{name}: away") if away else _("{name}: no vote"), name=name)


def away_hint(name: Text) -> Text:
    # Translators: this player has left the room, so someone presses their button. One short line.
    return fill(_("Away? Press for {name}"), name=name)


def on_turn_mend() -> str:
    return on_turn(_("mend"))


def _fooled(line: Line) -> str:
    return _("fooled {n}").format(n=line.drawn) if line.drawn else ""
