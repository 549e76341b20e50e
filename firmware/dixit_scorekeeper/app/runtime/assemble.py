"""Connects the core to the card, the panel and the power, the same way wherever it runs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dixit_scorekeeper.app.core.effects import (
    Fetch,
    Halt,
    Light,
    Load,
    ReadBattery,
    Save,
    ScreenFailed,
    Show,
    Sound,
)
from dixit_scorekeeper.app.core.messages import BatteryRead, Flush, HaltFailed
from dixit_scorekeeper.app.core.scorekeeper import MOST_FAULTS_LOGGED
from dixit_scorekeeper.app.core.tunes import TUNES
from dixit_scorekeeper.app.runtime.card import Card
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.app.runtime.timekeeper import SystemTime, connect_clock, system_time
from dixit_scorekeeper.app.runtime.worker import Worker
from dixit_scorekeeper.device.logbook import note_fault, note_power_off
from dixit_scorekeeper.device.parts.battery import Gauge
from dixit_scorekeeper.device.parts.clock import Clock
from dixit_scorekeeper.device.parts.lights import Lights
from dixit_scorekeeper.device.parts.piezo import Piezo
from dixit_scorekeeper.store.store import Store


def connect(
    loop: Loop,
    store: Store,
    worker: Worker,
    show: Callable[[Show], None],
    halt: Callable[[Halt], bool] | None = None,
    chip: Clock | None = None,
    system: SystemTime = system_time,
) -> Card:
    """`halt` powers the machine off, and says whether it could. With none, the loop just ends."""

    def power_off(effect: Halt) -> None:
        card.wait()  # the spare copy is written after the save has been answered
        if halt is None:
            loop.stop()
        elif not halt(effect):
            loop.send(HaltFailed())

    card = Card(store, worker, loop.send)
    loop.subscribe(Save, card.save)
    loop.subscribe(Load, card.load)
    loop.subscribe(Fetch, card.fetch)
    connect_clock(loop, worker, chip, system)
    loop.subscribe(Show, show)
    loop.subscribe(Halt, power_off)
    return card


def connect_gauge(loop: Loop, gauge: Gauge, worker: Worker) -> None:
    def read(effect: ReadBattery) -> None:
        worker.submit(lambda: loop.send(BatteryRead(gauge.read())))

    loop.subscribe(ReadBattery, read)
    read(ReadBattery())


def finish(loop: Loop, card: Card) -> bool:
    """Save what is left, and say whether everything is on the card."""
    for _ in range(2):  # a save that is under way, and then the last one
        loop.send(Flush())
        loop.collect()
        card.wait()
    loop.collect()
    return loop.scorekeeper.saver.all_saved


def connect_lights_and_sound(loop: Loop, lights: Lights, piezo: Piezo) -> None:
    loop.subscribe(Light, lambda effect: lights.show(effect.buttons))
    loop.subscribe(Sound, lambda effect: piezo.play(TUNES[effect.name]))


def connect_logbook(loop: Loop, folder: Path, worker: Worker) -> None:
    """Notes faults and power offs for `doctor`.

    Call this before `connect`, so that the note is written before the machine halts.
    """

    def failed(effect: ScreenFailed) -> None:
        if loop.scorekeeper.faults <= MOST_FAULTS_LOGGED:
            worker.submit(partial(note_fault, folder, effect.error))

    loop.subscribe(Halt, lambda halt: worker.submit(partial(note_power_off, folder, halt.reason)))
    loop.subscribe(ScreenFailed, failed)
