"""The set-up's questions. Each is a value that answers an input with the next one."""

from collections.abc import Sequence

from dixit_scorekeeper.config.pin_clashes import pins_in_use
from dixit_scorekeeper.config.settings import (
    COLOURS,
    FEWEST_BUTTONS,
    LANGUAGES,
    PWM_PINS,
    DisplaySettings,
    KeysSettings,
    Settings,
)
from dixit_scorekeeper.device.input.edges import wiring
from dixit_scorekeeper.frozen import derived, frozen, replace
from dixit_scorekeeper.setup.builds import Build
from dixit_scorekeeper.setup.plan import Plan
from dixit_scorekeeper.setup.taps import Tap
from dixit_scorekeeper.ui.engine.screen import Refused, clamp
from dixit_scorekeeper.ui.language import LANGUAGE_NAMES, _

FIRST_KEYS = ("down", "up", "click")
MORE_KEYS = ("left", "right", "back")
PICTURES = 4


@frozen
class Step:
    plan: Plan

    @property
    def in_use(self) -> Settings:
        """The controls that answer this step, and the panel as it is drawn."""
        return self.plan.settings

    def knowing(self, plan: Plan) -> "Step":
        """The same question, now that another pin has moved."""
        return replace(self, plan=plan)

    def tap(self, tap: Tap) -> "Step":
        """Of a pin that has no job in `in_use`."""
        return self

    def turn(self, steps: int) -> "Step":
        return self

    def click(self) -> "Step":
        return self


@frozen
class FindControl(Step):
    """Learns three keys. A knob that is turned meanwhile takes their place."""

    keys: tuple[int, ...] = ()

    def tap(self, tap: Tap) -> Step:
        a_players_button = self.plan.found.is_a_players_button(tap.pin)
        if tap.pin in self.keys or tap.others.difference(self.keys) or a_players_button:
            return self
        keys = (*self.keys, tap.pin)
        if len(keys) < len(FIRST_KEYS):
            return replace(self, keys=keys)
        down, up, click = keys
        return _language(self.plan.setting("keys", KeysSettings(up=up, down=down, click=click)))


@frozen
class ClickKnob(Step):
    def tap(self, tap: Tap) -> Step:
        knob = self.plan.settings.encoder
        if tap.pin in (knob.a, knob.b) or tap.others - {knob.a, knob.b}:
            return self
        if self.plan.found.is_a_players_button(tap.pin) and self.plan.has_the_tables_knob:
            return self
        return _language(self.plan.setting("encoder.switch", tap.pin))


@frozen
class Pick(Step):
    cursor: int = 0

    def title(self) -> str:
        raise NotImplementedError

    def options(self) -> Sequence[tuple[str, Plan]]:
        raise NotImplementedError

    def then(self, plan: Plan) -> Step:
        raise NotImplementedError

    def turn(self, steps: int) -> Step:
        return replace(self, cursor=clamp(self.cursor + steps, 0, len(self.options()) - 1))

    def click(self) -> Step:
        return self.then(self.options()[self.cursor][1])


@frozen
class _BeforeTheBuild(Pick):
    @derived
    def in_use(self) -> Settings:
        hat = self.plan.same_hat
        return (self.plan.as_build(hat) if hat else self.plan).settings


@frozen
class Language(_BeforeTheBuild):
    def options(self) -> Sequence[tuple[str, Plan]]:
        return [(LANGUAGE_NAMES[each], self.plan.setting("language", each)) for each in LANGUAGES]

    def then(self, plan: Plan) -> Step:
        return WhichBuild(plan) if plan.candidates() else Picture(_another_build(plan))


def _language(plan: Plan) -> Step:
    return Language(plan, LANGUAGES.index(plan.settings.language))


@frozen
class WhichBuild(_BeforeTheBuild):
    def title(self) -> str:
        return _("Which build?")

    def options(self) -> Sequence[tuple[str, Plan]]:
        known = [(_title_of(each), self.plan.as_build(each)) for each in self.plan.candidates()]
        return [*known, (_("Another build"), _another_build(self.plan))]

    def then(self, plan: Plan) -> Step:
        return Picture(plan)


def _title_of(build: Build) -> str:
    family, _dash, maker = build.name.partition("-")
    if family == "hat":
        return f"{maker.title()} HAT"
    # Translators: the project's own circuit board, which has 8 or 12 buttons.
    return _("Table, {n} buttons").format(n=len(build.settings.players))


def _another_build(plan: Plan) -> Plan:
    """A click too many must not cut the power, so two of the table's chips outweigh it."""
    return replace(plan, table_ruled_out=not plan.found.is_the_table)


def _other_driver(display: DisplaySettings) -> DisplaySettings:
    # The SSD1306 and the SSD1309 are sent the same bytes, so either name would do.
    ssd = "ssd1306" if display.reset is None else "ssd1309"
    return replace(display, driver=ssd if display.driver == "sh1106" else "sh1106")


@frozen
class Picture(Step):
    """Goes round both ways up of both kinds of controller, each drawn as play would draw it."""

    tries: int = 0

    @property
    def in_use(self) -> Settings:
        display = self.plan.settings.display
        other_kind, turned = divmod(self.tries, 2)
        display = replace(display, rotate=(display.rotate + 180 * turned) % 360)
        return replace(
            self.plan.settings, display=_other_driver(display) if other_kind else display
        )

    def turn(self, steps: int) -> Step:
        return replace(self, tries=(self.tries + steps) % PICTURES)

    def click(self) -> Step:
        plan = replace(self.plan, settings=self.in_use)
        if plan.build:
            return Done(plan)
        keys = plan.settings.keys
        if not keys.replace_the_knob:
            return Buttons(plan)
        if self.tries % 2:  # the arrows that taught these two were upside down
            plan = plan.setting("keys", replace(keys, up=keys.down, down=keys.up))
        return MoreKeys(plan, MORE_KEYS[0])


@frozen
class MoreKeys(Step):
    key: str

    def tap(self, tap: Tap) -> Step:
        if tap.others:
            return self  # a stick tilts as it is pushed in
        return self._after(self.plan.setting(f"keys.{self.key}", tap.pin), self.key)

    def click(self) -> Step:
        return self._after(self.plan, "right" if self.key == "left" else self.key)

    @staticmethod
    def _after(plan: Plan, key: str) -> Step:
        rest = MORE_KEYS[MORE_KEYS.index(key) + 1 :]
        return MoreKeys(plan, rest[0]) if rest else Buttons(plan)


@frozen
class Buttons(Step):
    pins: tuple[int, ...] = ()

    def tap(self, tap: Tap) -> Step:
        if tap.others & set(self.plan.settings.keys.pins.values()):
            return self  # a stick tilts as it is pushed in
        if tap.pin in self.pins:
            raise Refused(_("That is button {n}").format(n=self.pins.index(tap.pin) + 1), "")
        if len(self.pins) == len(COLOURS):
            raise Refused(_("Twelve buttons at most"), "")
        return replace(self, pins=(*self.pins, tap.pin))

    def click(self) -> Step:
        if 0 < len(self.pins) < FEWEST_BUTTONS:
            raise Refused(_("Three buttons or more, or none"), "")
        outputs = Outputs(self.plan.with_buttons(self.pins)).as_before()
        return outputs if len(outputs.options()) > 1 else Save(outputs.plan, outputs)


@frozen
class Outputs(Pick):
    """Starts on the row that drives no pin, unless the old config has the same switches."""

    def as_before(self) -> "Outputs":
        before = self.plan.found.before
        if before and set(wiring(before).values()) == self.plan.lines.keys():
            rows = [_outputs(plan.settings) for _label, plan in self.options()]
            if _outputs(before) in rows:
                return replace(self, cursor=rows.index(_outputs(before)))
        return self

    def knowing(self, plan: Plan) -> Step:
        """If the rows change, the cursor must not land on another that drives a pin."""
        same = len(Outputs(plan).options()) == len(self.options())
        return Outputs(plan, self.cursor if same else 0)

    def title(self) -> str:
        return _("Lights or a piezo?")

    def options(self) -> Sequence[tuple[str, Plan]]:
        plan = self.plan
        options = [(_("Neither"), plan)]
        if lit := plan.with_known_lights():
            both = lit.settings.sound.pin is not None
            options.append((_("Lights and piezo") if both else _("Lights"), lit))
        for pin in filter(plan.is_free, PWM_PINS):
            options.append((_("Piezo on GPIO {n}").format(n=pin), plan.setting("sound.pin", pin)))
        return options

    def then(self, plan: Plan) -> Step:
        return Save(plan, self)


def _outputs(settings: Settings) -> object:
    return set(settings.light_outputs.values()), settings.sound.pin


@frozen
class Save(Step):
    outputs: Outputs

    def knowing(self, plan: Plan) -> Step:
        """Asks again if a pin that was to be driven turns out to have a switch."""
        asked = replace(plan, settings=self.outputs.plan.settings)
        driven = pins_in_use(plan.settings).keys() - pins_in_use(asked.settings).keys()
        return Outputs(asked) if driven & plan.switches else replace(self, plan=plan)

    def click(self) -> Step:
        return Done(self.plan)


@frozen
class Done(Step):
    pass
