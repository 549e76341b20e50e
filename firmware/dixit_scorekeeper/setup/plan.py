"""What has been learned so far, and the known builds that agree with it."""

from typing import Any

from dixit_scorekeeper.config.clashes import find_clashes, i2c_addresses
from dixit_scorekeeper.config.pin_clashes import pins_in_use
from dixit_scorekeeper.config.settings import (
    COLOURS,
    ButtonSettings,
    Settings,
    with_value,
)
from dixit_scorekeeper.device.input.edges import Line, wiring
from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.setup.builds import Build, builds, button_pins
from dixit_scorekeeper.setup.probe import Found

SEATS_WITH_NO_BUTTON = tuple(ButtonSettings(colour, None) for colour in COLOURS)


@frozen
class Plan:
    found: Found
    settings: Settings
    build: Build | None = None
    table_ruled_out: bool = False
    switches: frozenset[int] = frozenset()  # every pin that has been pressed, with a job or not
    low: frozenset[int] = frozenset()  # the pins that read low: a stuck switch, or perhaps a light

    @classmethod
    def first(cls, found: Found) -> "Plan":
        language = found.before.language if found.before else "en"
        return cls(found, Settings(language, players=SEATS_WITH_NO_BUTTON, display=found.display))

    def setting(self, key: str, value: object) -> "Plan":
        return replace(self, settings=with_value(self.settings, key, value))

    @property
    def lines(self) -> dict[int, Line]:
        """The job of each pin that has one."""
        return {pin: line for line, pin in wiring(self.settings).items()}

    def as_build(self, build: Build) -> "Plan":
        """A knob that was measured is believed, since builders fit whichever they can buy."""
        settings, knob = (
            replace(build.settings, language=self.settings.language),
            self.settings.encoder,
        )
        if _same_knob(self.settings, settings):
            measured = replace(
                settings.encoder,
                edges_per_detent=knob.edges_per_detent,
                reverse=knob.a != settings.encoder.a,
            )
            settings = replace(settings, encoder=measured)
        return replace(self, settings=settings, build=build)

    @property
    def same_hat(self) -> Build | None:
        """The HAT whose stick did just what was asked. Its picture may have been upside down."""
        keys = self.settings.keys
        for hat in self._hats():
            its = hat.settings.keys
            if {keys.up, keys.down} == {its.up, its.down} and keys.click in (its.click, its.ok):
                return hat
        return None

    def candidates(self) -> list[Build]:
        """The likeliest comes first."""
        return (
            [*self._hats(), *self._tables()] if self.same_hat else [*self._tables(), *self._hats()]
        )

    def _hats(self) -> list[Build]:
        def place(settings: Settings) -> object:
            return settings.display.interface, settings.display.address, settings.display.reset

        pressed = set(self.settings.keys.pins.values())
        return [
            hat
            for hat in builds("hat")
            if pressed
            and pressed <= set(hat.settings.keys.pins.values())
            and place(hat.settings) == place(self.settings)
        ]

    def _tables(self) -> list[Build]:
        found = self.found
        if not found.may_be_the_table:
            return []
        tables = builds("table")
        gauges = {i2c_addresses(table.settings).get("battery") for table in tables}
        has_a_cell = bool(gauges.intersection(found.table_chips or ()))
        # Somebody may have pressed its buttons when the picture asked for the knob.
        return [
            table
            for table in tables
            if (table.settings.battery.gauge != "none") == has_a_cell
            and set(self.lines) <= {*found.table_buttons, *wiring(table.settings).values()}
        ]

    @property
    def has_the_tables_knob(self) -> bool:
        return any(_same_knob(self.settings, table.settings) for table in builds("table"))

    def with_buttons(self, pins: tuple[int, ...]) -> "Plan":
        players = tuple(map(ButtonSettings, COLOURS, pins))
        return self.setting("players", players or SEATS_WITH_NO_BUTTON)

    def with_known_lights(self) -> "Plan | None":
        """If a breadboard has these very buttons, or the old config all but one, and lights fit."""
        mine, before = self.settings, self.found.before
        for other in (before, *(build.settings for build in builds("breadboard"))):
            if not (other and other.light_outputs):
                continue
            gone = button_pins(other) - button_pins(mine)
            come = button_pins(mine) - button_pins(other)
            if len(gone) == len(come) <= (1 if other is before else 0):
                moved = dict[int | None, int](zip(gone, come, strict=True))
                pins = [moved.get(each.pin, each.pin) for each in other.players]
                light = {pins[seat - 1]: at for seat, at in other.light_outputs.items()}
                players = tuple(replace(each, light=light.get(each.pin)) for each in mine.players)
                lit = replace(mine, players=players, lights=other.lights, sound=other.sound)
                driven = pins_in_use(lit).keys() - pins_in_use(mine).keys()
                if not (driven & self.switches or any(find_clashes(lit, {}))):
                    return replace(self, settings=lit)
        return None

    def is_free(self, pin: int) -> bool:
        """Whether an output could go there, as far as can be told."""
        inputs = self.found.inputs(table_ruled_out=self.table_ruled_out)
        return pin in inputs - self.switches - self.low - self.lines.keys()

    def finished(self) -> Settings:
        """With all that the old config said and the set-up does not ask, wherever that fits."""
        settings, before = self.settings, self.found.before
        if before is None:
            return settings
        kept: dict[str, Any] = {
            "game": before.game,
            "players": _named_as(before, settings),
            "power": replace(before.power, off_pin=settings.power.off_pin),
            "display.brightness": before.display.brightness,
            "lights.brightness": before.lights.brightness,
            "sound.enabled": before.sound.enabled,
        }
        if settings.power.off_pin is None:
            kept["power.off_pin"] = before.power.off_pin
        if settings.battery.gauge in ("none", before.battery.gauge):
            kept["battery"] = before.battery
        if settings.clock.chip == "none":
            kept["clock"] = before.clock
        if [each.pin for each in before.players] == [each.pin for each in settings.players]:
            kept["display.far_side"] = before.display.far_side
        if before.keys.back is not None and before.keys.back == settings.keys.back:
            kept["keys.back_label"] = before.keys.back_label
        for key, value in kept.items():
            with_it = with_value(settings, key, value)
            if not any(find_clashes(with_it, {})):
                settings = with_it
        return settings


def _same_knob(one: Settings, other: Settings) -> bool:
    def pins(settings: Settings) -> object:
        knob = settings.encoder
        return settings.keys.replace_the_knob, {knob.a, knob.b}

    return not one.keys.replace_the_knob and pins(one) == pins(other)


def _named_as(before: Settings, settings: Settings) -> tuple[ButtonSettings, ...]:
    """People keep their seats, by number."""
    if not (before.buttons or settings.buttons):
        return before.players
    names = {seat: each.name for seat, each in enumerate(before.players) if each.named}
    return tuple(
        replace(each, name=names[seat], named=True) if seat in names else each
        for seat, each in enumerate(settings.players)
    )
