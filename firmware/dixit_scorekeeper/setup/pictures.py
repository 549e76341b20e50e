"""What each step looks like.

Until the eye has confirmed the picture, it may be upside down and two columns off. So those steps
keep a margin, and the ones before the language have no words.
"""

import math
from collections.abc import Sequence

from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.device.display.controller import SH1106_MARGIN
from dixit_scorekeeper.setup import steps
from dixit_scorekeeper.setup.wizard import Scene
from dixit_scorekeeper.ui.drawing.canvas import SCREEN, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import LARGE, MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import PLAIN, STRONG, paragraph
from dixit_scorekeeper.ui.drawing.sprites import (
    BACK,
    BIG_RABBIT,
    CLICK,
    DONE,
    DOWN,
    GLOBE,
    LEFT,
    RIGHT,
    TO_DO,
    UP,
)
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

_INSIDE = SCREEN.inset(SH1106_MARGIN + 1)
_TITLE = _INSIDE._replace(h=12)
_BODY = _INSIDE._replace(y=14, h=39)
_FOOT = _INSIDE._replace(y=54, h=10)
_ROWS, _ROW_HEIGHT = 4, 10
_MIDDLE = 32
_SIGNS = {"down": DOWN, "up": UP, "click": CLICK, "left": LEFT, "right": RIGHT, "back": BACK}
_WAYS = {"down": (0, 1), "up": (0, -1), "left": (-1, 0), "right": (1, 0)}


def draw(scene: Scene) -> Canvas:
    step = scene.step
    canvas = Canvas(has_a_stick=step.in_use.keys.replace_the_knob)
    if notice := scene.notice:
        canvas.outline(_INSIDE)
        if notice.reason:
            paragraph(canvas, notice.headline, Box(6, 2, 116, 22))
        paragraph(
            canvas, notice.reason or notice.headline, Box(6, 24 if notice.reason else 13, 116, 38)
        )
        return canvas
    match step:
        case steps.FindControl():
            _find_control(canvas, step, scene)
        case steps.ClickKnob():
            _push(canvas, 64, pressed=scene.pressed, dot=0)
            _pointer(canvas, 64)
        case steps.Language():
            _language(canvas, step)
        case steps.Pick():
            _title(canvas, step.title())
            _rows(canvas, [label for label, _plan in step.options()], step.cursor)
            _foot(canvas, on_click(_("choose")), on_hold_back())
        case steps.Picture():
            frame(canvas)
        case steps.MoreKeys():
            _more_keys(canvas, step)
        case steps.Buttons():
            _buttons(canvas, step)
        case steps.Save():
            _summary(canvas, step)
        case _:
            canvas.stamp(BIG_RABBIT, 56, 39)
    return canvas


def try_the_next(step: steps.Picture) -> Canvas:
    """Shows only where the frame could not be drawn over it."""
    canvas = Canvas()
    if step.in_use.keys.replace_the_knob:
        _stick(canvas, 40, "down", pressed=False)
    else:
        _knob(canvas, 40)
    canvas.text(f"{step.tries + 1}/{steps.PICTURES}", Box(72, 22, 50, 20), STRONG, "centre")
    return canvas


def _find_control(canvas: Canvas, step: steps.FindControl, scene: Scene) -> None:
    filled = math.ceil(3 * scene.progress - 0.25)
    # One notch may have been a stick that was rolled, so the stick stays in view.
    if filled > 1 or scene.spun or (step.plan.found.is_the_table and not step.keys):
        _knob(canvas, 64)
        _dots(canvas, 64, filled)
        if scene.spun:  # one notch, and then a pause
            for x in (6, 92):
                canvas.fill(Box(x + 8, 24, 5, 16))
                canvas.fill(Box(x + 17, 24, 5, 16))
    elif not step.keys:
        _knob(canvas, 32)
        if filled:
            _dots(canvas, 32, filled)
        canvas.dot(Box(64, 8, 1, 48))
        _stick(canvas, 96, "down", pressed=scene.pressed)
    elif (key := steps.FIRST_KEYS[len(step.keys)]) == "click":
        _push(canvas, 64, pressed=scene.pressed)
    else:
        _stick(canvas, 64, key, pressed=scene.pressed)


def _dots(canvas: Canvas, x: int, filled: int) -> None:
    dots = " ".join(DONE * filled + TO_DO * (3 - filled))
    canvas.text(dots, _FOOT._replace(x=x - 25, w=50), (MEDIUM,), "centre")


def _arc(canvas: Canvas, x: int, radius: int, start: int = 0, end: int = 360) -> None:
    """In degrees, clockwise from the top."""
    for degrees in range(start, end, 2):
        across, up = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        canvas.fill(Box(round(x + radius * across), round(_MIDDLE - radius * up), 1, 1))


def _arrowhead(canvas: Canvas, x: int, y: int, way: str, size: int) -> None:
    """Its base is at the point given."""
    across, down = _WAYS[way]
    for step in range(size):
        half = size - 1 - step
        at_x, at_y = x + across * step, y + down * step
        canvas.line(
            at_x - half * down, at_y - half * across, at_x + half * down, at_y + half * across
        )


def _pointer(canvas: Canvas, x: int) -> None:
    canvas.fill(Box(x - 1, _MIDDLE - 10, 3, 8))


def _knob(canvas: Canvas, x: int) -> None:
    """Clockwise looks the same upside down."""
    _arc(canvas, x, 11)
    _pointer(canvas, x)
    for start, side, way in ((-30, 1, "down"), (150, -1, "up")):
        for radius in (18, 19):
            _arc(canvas, x, radius, start, start + 120)
        _arrowhead(canvas, x + side * 18, _MIDDLE, way, 6)


def _stick(canvas: Canvas, x: int, key: str, *, pressed: bool) -> None:
    for radius in range(0 if pressed else 6, 7):
        _arc(canvas, x, radius)
    for way, (across, down) in _WAYS.items():
        _arrowhead(canvas, x + across * 11, _MIDDLE + down * 11, way, 12 if way == key else 3)


def _push(canvas: Canvas, x: int, *, pressed: bool, dot: int = 5) -> None:
    """Four arrows that point at the middle, so that none can be taken for a direction."""
    _arc(canvas, x, 11)
    for radius in range(11 if pressed else dot):
        _arc(canvas, x, radius)
    for way, (across, down) in _WAYS.items():
        _arrowhead(canvas, x - across * 21, _MIDDLE - down * 21, way, 6)


def _language(canvas: Canvas, step: steps.Language) -> None:
    names = [name for name, _plan in step.options()]
    if step.plan.same_hat or step.plan.found.is_the_table or step.plan.found.before:
        _title(canvas, f"{GLOBE} Language")
        _rows(canvas, names, step.cursor)
        _foot(canvas, on_turn(""), on_click(""))
        return
    # Nobody knows yet which way is up, so it is drawn both ways.
    for turned in (True, False):
        canvas.text(f"{GLOBE} {names[step.cursor]}", Box(3, 35, 122, 17), STRONG, "centre")
        canvas.text(f"{on_turn('')}  {on_click('')}", _FOOT, (SMALL,), "centre")
        if turned:
            canvas.upside_down()
    canvas.dot(_INSIDE._replace(y=31, h=2))


def frame(canvas: Canvas) -> None:
    """With the wrong kind of controller, the left or the right side goes missing."""
    canvas.fill(SCREEN)
    canvas.invert(SCREEN.inset(SH1106_MARGIN, SH1106_MARGIN))
    canvas.stamp(BIG_RABBIT, 7, 33)
    paragraph(canvas, _("Upright, and framed on all four sides?"), Box(25, 4, 98, 45))
    foot = Box(6, 50, 116, 11)
    canvas.text(on_click(_("Yes")), foot, PLAIN)
    canvas.text(on_turn(_("No")), foot, PLAIN, "right")


def _more_keys(canvas: Canvas, step: steps.MoreKeys) -> None:
    canvas.text(_SIGNS[step.key], Box(3, 0, 122, 22), (LARGE,), "centre")
    words = {
        "left": _("Press the key for left"),
        "right": _("Press the key for right"),
        "back": _("Press a key for going back"),
    }
    paragraph(canvas, words[step.key], _INSIDE._replace(y=24, h=28))
    _foot(canvas, on_click(_("no such key")), on_hold_back())


def _buttons(canvas: Canvas, step: steps.Buttons) -> None:
    paragraph(canvas, _("Press each player's button once, clockwise"), _INSIDE._replace(h=38))
    for index in range(len(COLOURS)):
        box = Box(4 + 10 * index, 41, 9, 9)
        if index < len(step.pins):
            canvas.highlight(box)
        else:
            canvas.fill(box.inset(4, 4))
    done = f"{len(step.pins)}: {_('done')}" if step.pins else _("no buttons")
    _foot(canvas, on_click(done), on_hold_back())


def _summary(canvas: Canvas, step: steps.Save) -> None:
    settings = step.plan.settings
    _title(canvas, _("Save this set-up?"))
    count, display = len(settings.buttons), settings.display
    buttons = ngettext("{n} button", "{n} buttons", count) if count else _("no buttons")
    paragraph(canvas, f"{buttons}\n{display.driver}, {display.interface.upper()}", _BODY)
    _foot(canvas, on_click(_("Yes")), on_hold_back())


def _title(canvas: Canvas, title: str) -> None:
    canvas.text(title, _TITLE, PLAIN)
    canvas.fill(_TITLE._replace(y=12, h=1))


def _rows(canvas: Canvas, labels: Sequence[str], cursor: int) -> None:
    first = cursor // _ROWS * _ROWS
    for row, label in enumerate(labels[first : first + _ROWS]):
        box = _BODY._replace(y=_BODY.y + row * _ROW_HEIGHT, h=_ROW_HEIGHT)
        canvas.text(label, box.inset(2), (MEDIUM, SMALL))
        if first + row == cursor:
            canvas.invert(box)
    if len(labels) > _ROWS:
        canvas.text(f"{cursor + 1}/{len(labels)}", _TITLE, (SMALL,), "right")


def _foot(canvas: Canvas, first: str, second: str) -> None:
    """The second hint is left out where a language has no room for it."""
    room = _FOOT.narrowed(left=canvas.text(first, _FOOT, (SMALL,)) + 6)
    canvas.text((second, ""), room, (SMALL,), "right")
