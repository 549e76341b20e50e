"""Spelling a name: the letters lie in a grid, and the buttons jump about in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.people import person_key, tidy, typed_name
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas, Target, fits
from dixit_scorekeeper.ui.drawing.faces import SMALL, can_draw, width_of
from dixit_scorekeeper.ui.drawing.layout import BODY, PLAIN
from dixit_scorekeeper.ui.drawing.lists import ROW_HEIGHT, ROWS, draw_scroll_bar
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import DELETE, FOUND, GLOBE
from dixit_scorekeeper.ui.drawing.symbols import symbol_of
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _, current_language
from dixit_scorekeeper.ui.screens.widgets import Nested
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Grid, View, wordings
from dixit_scorekeeper.ui.wording import alphabets
from dixit_scorekeeper.ui.wording.hangul import syllables
from dixit_scorekeeper.ui.wording.words import on_click, on_done, on_hold_back

LONGEST_NAME = 14
LONGEST_TYPED_NAME = 40
SPACE = "_"
COLUMNS = 8


def spell(back: Screen, then: Callable[[Table, str], Go]) -> Go:
    alphabet = alphabets.FIRST_ALPHABET.get(current_language(), 0)
    return Go(Spell(back, then, alphabet=alphabet))


def take_typed(here: Screen, table: Table, text: str, then: Callable[[Table, str], Go]) -> Go:
    name = typed_name(text)
    if len(name) > LONGEST_TYPED_NAME:
        raise Refused(_("Name"), _("That is as long as it can be"))
    return then(table, name) if person_key(name) else Go(here)


@frozen
class Spell(Nested):
    then: Callable[[Table, str], Go]
    letters: str = ""
    alphabet: int = 0
    at: int = 0
    used: bool = False  # a letter was taken since the last click on the globe
    tapped: int | None = None  # the button that put the cursor where it is

    takes_text = True

    @property
    def keys(self) -> str:
        return f"{alphabets.letters_of(self.alphabet)}{SPACE}-{GLOBE}{DELETE}{FOUND}"

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, at=(self.at + steps) % len(self.keys), tapped=None))

    def press(self, table: Table, button: int) -> Go:
        """To the first of the button's letters, and then on through them."""
        groups = self._groups(table)
        group = groups[min(button, len(groups)) - 1]
        step = group.index(self.keys[self.at]) + 1 if button == self.tapped else 0
        return Go(replace(self, at=self.keys.index(group[step % len(group)]), tapped=button))

    def click(self, table: Table) -> Go:
        key, here = self.keys[self.at], replace(self, tapped=None)
        if key == FOUND:
            name = tidy(syllables(self.letters))
            return self.then(table, name) if name else Go(self.back)
        if key == DELETE:
            return Go(replace(here, letters=self.letters[:-1]))
        if key == GLOBE:
            other = replace(here, alphabet=self._next_alphabet(), used=False)
            return Go(replace(other, at=other.keys.index(GLOBE)))
        if len(self.letters) >= LONGEST_NAME:
            raise Refused(_("Name"), _("That is as long as it can be"))
        here = replace(here, letters=self.letters + (" " if key == SPACE else self._cased(key)))
        return Go(replace(here, used=True))

    def typed(self, table: Table, text: str) -> Go:
        return take_typed(self, table, text, self.then)

    def hold(self, table: Table) -> Go:
        return Go(replace(self, letters=self.letters[:-1]) if self.letters else self.back)

    def view(self, table: Table, timer: Timer) -> View:
        shown, key = syllables(self.letters) + "_", self.keys[self.at]
        actions = {
            FOUND: _("done"),
            DELETE: _("erase"),
            GLOBE: _("other letters"),
            SPACE: _("space"),
        }
        done = (on_done(table.settings) or f"{FOUND} {_('done')}") * (key != FOUND)
        # Translators: pressing a player's button jumps to its letters.
        jump = _("buttons jump") * (len(self.letters) < 2)
        jumping = (n for n, group in enumerate(self._groups(table), 1) if key in group)
        return View(
            (shown, "…" + shown[-9:], "…" + shown[-5:]) if self.letters else "",
            _("Spell a name"),
            rows=[
                Cell((f"{each} {actions[each]}", each) if each in actions else self._cased(each))
                for each in self.keys
            ],
            cursor=self.at,
            grid=Grid(COLUMNS, across=True),
            done=len(self.keys) - 1,
            footer=(on_click(actions.get(key, _("add"))), jump, done),
            hints=(on_hold_back(),),
            lit=table.settings.buttons.intersection(jumping),
            layout=partial(self._lay_out, table),
        )

    def _lay_out(self, table: Table, canvas: Canvas, view: View) -> None:
        """A button's symbol stands before the letter that it jumps to."""
        frame(canvas, view)
        symbols = {
            self.keys.index(group[0]): symbol_of(table.settings.colour_of(button), button)
            for button, group in enumerate(self._groups(table), 1)
            if button in table.settings.buttons
        }
        keys = [wordings(row.label)[-1] for row in view.rows]
        lines, page = -(-len(keys) // COLUMNS), view.cursor // (ROWS * COLUMNS)
        first, shown = max(0, min(page * ROWS, lines - ROWS)) * COLUMNS, ROWS
        # A few letters have marks both above and below. Their page shows one line fewer.
        if not all(map(_fits_a_line, keys[first:][: ROWS * COLUMNS])):
            shown -= 1
            first += COLUMNS * (view.cursor >= first + shown * COLUMNS)
        pitch, height = (WIDTH if lines <= ROWS else WIDTH - 3) // COLUMNS, BODY.h // shown
        for index, key in enumerate(keys[first:][: shown * COLUMNS], first):
            line, column = divmod(index - first, COLUMNS)
            box = room = Box(column * pitch, BODY.y + line * height, pitch, height)
            if (symbol := symbols.get(index)) and width_of(key, SMALL) + symbol.width < pitch:
                canvas.stamp(symbol, box.x + 1, box.y + box.h - 2)
                room = box.narrowed(left=symbol.width + 1)
            canvas.text(key, room, PLAIN, "centre")
            canvas.targets.append(Target(box, "click", index - view.cursor))
            if index == view.cursor:
                canvas.invert(box)
        draw_scroll_bar(canvas, page, -(-lines // ROWS))

    def _groups(self, table: Table) -> tuple[str, ...]:
        """The buttons that have no letters all lead to the keys after them."""
        buttons = len(table.settings.players)
        groups = alphabets.groups_of(self.alphabet, buttons)
        return groups if buttons == len(groups) else (*groups, f"{FOUND}{DELETE}{GLOBE}-{SPACE}")

    def _next_alphabet(self) -> int:
        """After a letter from another alphabet, one click leads back to the language's own."""
        own = alphabets.FIRST_ALPHABET.get(current_language(), 0)
        if self.used and self.alphabet != own:
            return own
        return (self.alphabet + 1) % alphabets.ALPHABETS

    def _cased(self, key: str) -> str:
        starts_word = self.letters[-1:] in ("", " ", "-", "'", ".")
        return _capital(key) if starts_word else key


def _fits_a_line(key: str) -> bool:
    return any(fits(key, Box(0, 0, WIDTH, ROW_HEIGHT), face) for face in reversed(PLAIN))


def _capital(key: str) -> str:
    return key.upper() if len(key.upper()) == 1 and can_draw(key.upper()) else key
