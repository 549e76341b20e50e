"""The device in a terminal: keys and the mouse drive mock pins, and braille draws the panel."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from logging.handlers import BufferingHandler

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sim import terminal_layout as layout
from dixit_scorekeeper.sim.hands import Hands
from dixit_scorekeeper.sim.lamps import Lamps
from dixit_scorekeeper.sim.oled import EmulatedOled
from dixit_scorekeeper.sim.terminal_layout import Move, Piece

_KEYS = {
    **{key: Move("press", number) for number, key in enumerate(layout.BUTTON_KEYS, 1)},
    **{"down": Move("turn", 1), "up": Move("turn", -1)},
    **{"right": Move("tilt", 1), "left": Move("tilt", -1)},
    **dict.fromkeys(("enter", "c-j", " "), Move("click")),
    **dict.fromkeys(("backspace", "h", "H"), Move("hold")),
    **dict.fromkeys(("q", "Q", "c-c", "c-d", "<sigint>"), Move("quit")),
}
_WHEEL = {MouseEventType.SCROLL_DOWN: Move("turn", 1), MouseEventType.SCROLL_UP: Move("turn", -1)}
_FRAME_SECONDS = 1 / 60
_MOST_LOG_LINES = 1000


def run_terminal(
    settings: Settings,
    hands: Hands,
    oled: EmulatedOled,
    finished: threading.Event,
    lamps: Lamps,
) -> None:
    """Returns on quitting, or once `finished` is set. Quitting plays whatever was typed first."""
    streams = (sys.stdin, sys.stdout)
    if not all(stream and stream.isatty() for stream in streams):
        raise UserError("sim needs a terminal; to play without one, give it --script FILE")
    if os.environ.get("TERM") in ("dumb", "unknown"):
        raise UserError("this terminal cannot move its cursor; use another, or --script FILE")
    try:
        "⣿".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        raise UserError("sim draws in Unicode; set a UTF-8 locale, such as LANG=C.UTF-8") from None
    with _logs_held_back():
        _Terminal(settings, hands, oled, finished, lamps).run()


@contextmanager
def _logs_held_back() -> Iterator[None]:
    """A line on standard error would tear the picture, and vanish with it at the end."""
    root, held = logging.getLogger(), BufferingHandler(_MOST_LOG_LINES)
    handlers, root.handlers = root.handlers, [held]
    try:
        yield
    finally:
        root.handlers = handlers
        for record in held.buffer:
            root.handle(record)


class _Terminal:
    def __init__(
        self,
        settings: Settings,
        hands: Hands,
        oled: EmulatedOled,
        finished: threading.Event,
        lamps: Lamps,
    ) -> None:
        self._hands, self._oled, self._finished = hands, oled, finished
        self._settings, self._lamps = settings, lamps
        # A gesture takes real time, and keys come faster. One worker keeps them in order.
        self._worker = ThreadPoolExecutor(1, "hands")
        self._failure: BaseException | None = None
        keys = KeyBindings()
        for key, move in _KEYS.items():
            keys.add(key)(partial(self._on_key, move))
        keys.add("c-l")(lambda event: event.app.renderer.clear())
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._text, show_cursor=False))),
            key_bindings=keys,
            full_screen=True,
            mouse_support=True,
            min_redraw_interval=_FRAME_SECONDS,
            # Otherwise it wakes twice a second, though a resize sends a signal anyway.
            terminal_size_polling_interval=None,
        )

    def run(self) -> None:
        before = self._oled.watch(self._redraw)
        self._lamps.watch(self._redraw)
        watcher = threading.Thread(target=self._quit_when_finished, daemon=True)
        try:
            with suppress(EOFError):  # the terminal was closed
                self._app.run(pre_run=watcher.start)
        finally:
            self._oled.watch(before)
            self._worker.shutdown()
        if self._failure:
            raise self._failure

    def _text(self) -> StyleAndTextTuples:
        controls = layout.control_lines(self._settings, self._lamps.lit)
        lines = [*layout.panel_lines(self._oled.pixels()), *controls]
        size = self._app.output.get_size()
        if size.columns < layout.COLUMNS or size.rows < len(lines):
            lines[0] = [Piece(f"Make the window {layout.COLUMNS}x{layout.ROWS}. q quits.", "bold")]
        return [
            (piece.style, piece.text, partial(self._on_mouse, piece.move))
            for line in lines
            for piece in (*line, Piece(" " * layout.COLUMNS), Piece("\n"))
        ]

    def _on_key(self, move: Move, _: KeyPressEvent) -> None:
        self._make(move)

    def _on_mouse(self, move: Move | None, event: MouseEvent) -> None:
        if event.event_type in _WHEEL:
            self._make(_WHEEL[event.event_type])
        elif move and (event.event_type, event.button) == (
            MouseEventType.MOUSE_DOWN,
            MouseButton.LEFT,
        ):
            self._make(move)

    def _make(self, move: Move) -> None:
        if move.kind == "quit":
            self._quit()
        else:
            self._worker.submit(self._play, move).add_done_callback(self._quit_if_failed)

    def _play(self, move: Move) -> None:
        if self._finished.is_set():
            return
        match move.kind:
            case "press":
                self._hands.press(move.value)
            case "turn":
                self._hands.turn(move.value)
            case "tilt":
                self._hands.tilt(move.value)
            case "click":
                self._hands.click()
            case "hold":
                self._hands.back()

    def _quit(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _redraw(self) -> None:
        self._from_another_thread(self._app.invalidate)

    def _quit_when_finished(self) -> None:
        self._finished.wait()
        self._from_another_thread(self._quit)

    def _quit_if_failed(self, played: Future[None]) -> None:
        if played.exception():
            self._failure = self._failure or played.exception()
            self._from_another_thread(self._quit)

    def _from_another_thread(self, call: Callable[[], None]) -> None:
        if loop := self._app.loop:
            with suppress(RuntimeError):  # it has just closed
                loop.call_soon_threadsafe(call)
