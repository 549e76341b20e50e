"""The renders show the real screen's pixels."""

from PIL import Image, ImageDraw

from hardware.design.case import SCREEN, lit_runs


def test_the_runs_drawn_on_the_case_give_back_the_recorded_screen():
    recorded = Image.open(SCREEN).convert("1")
    drawn = Image.new("1", (128, 64))
    for row, first, length in lit_runs(recorded):
        ImageDraw.Draw(drawn).line((first, row, first + length - 1, row), fill=1)
    assert drawn.getbbox() is not None
    assert drawn.resize(recorded.size).tobytes() == recorded.tobytes()
