import pytest
from PIL import Image

from dixit_scorekeeper.ui.drawing.canvas import HEIGHT, SCREEN, WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import LARGE


def image_of(canvas):
    pixels, image = canvas.pixels(), Image.new("1", (WIDTH, HEIGHT))
    image.putdata(
        [pixels[y // 8 * WIDTH + x] >> y % 8 & 1 for y in range(HEIGHT) for x in range(WIDTH)]
    )
    return image


@pytest.mark.parametrize("box", [SCREEN, Box(0, 0, 128, 31), Box(3, 40, 50, 24), Box(90, 5, 38, 9)])
def test_a_box_turns_upside_down_and_the_rest_stays(box):
    canvas = Canvas()
    for top in range(0, HEIGHT, 21):
        canvas.text("Fig 47, Rq", Box(0, top, WIDTH, 20), (LARGE,), "right")
    corners = (box.x, box.y, box.x + box.w, box.y + box.h)
    before, wanted = image_of(canvas), image_of(canvas)
    wanted.paste(before.crop(corners).rotate(180), corners)
    canvas.upside_down(box)
    assert before.tobytes() != image_of(canvas).tobytes() == wanted.tobytes()


def test_turned_text_is_cleared_whole_from_where_it_now_stands():
    canvas = Canvas()
    canvas.text("Tom", Box(0, 0, WIDTH, 20), (LARGE,))
    canvas.upside_down()
    canvas.clear(Box(0, 0, WIDTH, 20))
    assert canvas.strings == ["Tom"]
    canvas.clear(Box(120, 44, 8, 20))
    assert (canvas.strings, any(canvas.pixels())) == ([], False)
