import pytest
from PIL import Image

from tests.play.screens.record import RECORDED, TABLES, pictures, sheet


@pytest.mark.parametrize("count", TABLES)
def test_every_screen_looks_as_recorded(count, tmp_path):
    changed, seen = [], 0
    for name, image in pictures(count, tmp_path, wanted=TABLES[count]):
        seen += 1
        with Image.open(RECORDED / f"{name}.png") as recorded:
            if recorded.tobytes() != image.tobytes():
                sheet([recorded, image], across=2).save(tmp_path / f"{name}.png")
                changed.append(name)
    assert seen >= len(TABLES[count] or "x")
    assert not changed, f"before and after are in {tmp_path}; `make screens` accepts them"
