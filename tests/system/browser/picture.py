"""Makes docs/images/browser.png from the screenshots that `make test-web` leaves."""

from PIL import Image, ImageDraw

from tests.system.browser.harness import SITE

HEIGHT, GAP, CORNER = 520, 24, 22


def main():
    shots = [
        Image.open(SITE.parent / "screenshots" / f"{n}.png")
        for n in ("5-tablet-sideways", "5-phone")
    ]
    shots = [shot.resize((shot.width * HEIGHT // shot.height, HEIGHT)) for shot in shots]
    picture, left = Image.new("RGBA", (sum(shot.width for shot in shots) + GAP, HEIGHT)), 0
    for shot in shots:
        rounded = Image.new("L", shot.size)
        ImageDraw.Draw(rounded).rounded_rectangle((0, 0, *shot.size), CORNER, fill=255)
        picture.paste(shot, (left, 0), rounded)
        left += shot.width + GAP
    picture.save(SITE.parents[1] / "docs" / "images" / "browser.png", optimize=True)


if __name__ == "__main__":
    main()
