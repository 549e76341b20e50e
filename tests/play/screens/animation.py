"""The README's animation: one round of one game, as the panel and the lights show it."""

from PIL import Image, ImageDraw

from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import PLAIN
from tests.play.screens.walks.steps import config
from tests.support.device import Device

NAMES = ("Tom", "Priya", "Léa", "Miguel", "Sarah")
COLOURS = ("#ff5a52", "#52a0ff", "#4fd66f", "#ffd93d", "#ff8ad1")
# Five rounds lead up to the one that is shown, in which Tom tells again.
EARLIER_ROUNDS = (
    "click p4 click p5 p2 p3",
    "click p3 p1 click p5 p4",
    "click click p2 p2 p5 p4",
    "click p5 p2 click p3 p1",
    "click p2 click p3 p4 p1",
)
# Each gesture, and the seconds that the viewer gets before it.
THE_ROUND = (("click", 2.2), ("p4", 2.0), ("p5", 0.6), ("click", 1.2), ("p4", 2.2), ("p4", 1.8))
FRAME_SECONDS, ZOOM, MARGIN = 0.06, 4, 24
WIDTH, HEIGHT = 128 * ZOOM + 2 * MARGIN, 64 * ZOOM + 2 * MARGIN + 84
CASE, GLASS, INK, UNLIT = "#1c2547", "#05070d", "#d8f3ff", "#39426b"


def record(folder, path):
    device = Device(folder, config(names=NAMES, entry="reveal")).sit(len(NAMES))
    device.play(" ".join(EARLIER_ROUNDS))
    assert device.status["rounds"] == len(EARLIER_ROUNDS)
    frames = []

    def film(seconds, finger=None):
        for _ in range(round(seconds / FRAME_SECONDS)):
            frames.append(_frame(device, finger))
            device.sim.wait(FRAME_SECONDS)

    for word, pause in THE_ROUND:
        film(pause)
        line = "switch" if word == "click" else int(word[1:])
        device.sim.hands.down(line)
        film(0.18, line)
        device.sim.hands.up(line)
    film(device.stage.busy_until - device.sim.now + 2.5)
    assert device.status["rounds"] == len(EARLIER_ROUNDS) + 1
    duration = round(1000 * FRAME_SECONDS)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=duration, loop=0)
    device.close()


def _frame(device, finger):
    frame = Image.new("RGB", (WIDTH, HEIGHT), CASE)
    draw = ImageDraw.Draw(frame)
    draw.rounded_rectangle(
        (MARGIN - 8, MARGIN - 8, WIDTH - MARGIN + 8, 64 * ZOOM + MARGIN + 8), 8, GLASS
    )
    pixels = device.oled.image().resize((128 * ZOOM, 64 * ZOOM), Image.NEAREST)
    frame.paste(INK, (MARGIN, MARGIN), pixels.convert("1"))
    lit, pitch = device.status["lit"], WIDTH // 6
    controls = [*zip(range(1, 6), NAMES, COLOURS, strict=True), ("switch", "knob", "#f2e8cf")]
    for place, (line, name, colour) in enumerate(controls):
        x, y, radius = pitch * place + pitch // 2, HEIGHT - 58, 20
        if line == finger:
            draw.circle((x, y), radius + 7, outline="white", width=3)
        draw.circle((x, y), radius, colour if line in (*lit, "switch") else UNLIT, colour, 3)
        frame.paste(INK, (x - pitch // 2, HEIGHT - 28), _label(name, pitch))
    return frame


def _label(name, width):
    """In the panel's own font."""
    canvas = Canvas()
    canvas.text(name, Box(0, 0, width // 2, 12), PLAIN, "centre")
    columns = Image.frombytes("1", (64, 128), canvas._bits.to_bytes(1024, "little"), "raw", "1;R")
    label = columns.transpose(Image.Transpose.TRANSPOSE).crop((0, 0, width // 2, 12))
    return label.resize((2 * label.width, 24), Image.NEAREST)
