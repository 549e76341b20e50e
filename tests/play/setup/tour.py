"""Every picture of the set-up. `python -m tests.play.setup.tour` draws the manual's sheet."""

from dataclasses import replace

from PIL import Image

from dixit_scorekeeper.config.settings import KeysSettings, SoundSettings
from tests.support.bench import Bench
from tests.support.builder import ready_config
from tests.support.paths import PROJECT

SHEET = PROJECT / "docs/images/set-up.png"


def _watched(wired, seen, **options):
    bench = Bench(wired, **options)

    def pause(seconds):
        bench.wait(seconds)
        seen.append(bench.session.canvas)

    bench.builder.pause = pause
    pause(0)
    return bench.builder


def canvases(language):
    seen, lit = [], replace(ready_config("breadboard-lights"), language=language)
    _watched(replace(ready_config("table-12"), language=language), seen).set_up()
    _watched(lit, seen).set_up()
    silent = replace(lit, sound=SoundSettings(), language="en")
    _watched(replace(silent, language=language), seen, before=silent).set_up()
    keys = KeysSettings(up=17, down=27, click=22, left=7, right=8, back=9)
    builder = _watched(replace(lit, keys=keys), seen)
    builder.teach_the_control()
    builder.choose_the_language()
    builder.say_it_is_another_build()
    builder.confirm_the_picture()
    builder.teach_more_keys()
    for pin in (5, 5, 22, 6, 13, 19, 26, 21, 20, 16, 4, 10, 11, 12, 18):
        builder.press(pin)
    return seen


def sheet():
    bench, pictures = Bench(ready_config("breadboard")), []
    builder = bench.builder
    steps = (
        *(lambda: None, lambda: builder.turn(2), builder.turn, builder.click, builder.click),
        lambda: [builder.click(), *map(builder.press, (5, 6, 13))],
    )
    for step in steps:
        step()
        pictures.append(bench.oled.image())
    whole = Image.new("L", (3 * 136 + 8, 2 * 72 + 8), 110)
    for index, picture in enumerate(pictures):
        whole.paste(picture.convert("L"), (8 + index % 3 * 136, 8 + index // 3 * 72))
    return whole.resize((2 * whole.width, 2 * whole.height), Image.Resampling.NEAREST)


if __name__ == "__main__":
    sheet().save(SHEET, optimize=True)
