"""Floor plans as images. Expected places are in pixels."""

import io

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFilter

import fireteam
from tests.level.map_files import box, is_open, meanings, outlines, places, read, refusal, saved, walls


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()


def rooms(size=1, paper="white", mode="RGB", ink="black"):
    """400 x 200, with a wall down the middle that has a doorway from 80 to 120."""
    image = Image.new(mode, (400 * size, 200 * size), paper)
    for top, bottom in ((0, 80), (120, 200)):
        ImageDraw.Draw(image).rectangle([size * each for each in (196, top, 204, bottom)], ink)
    return image


def sixteen_bits():
    return Image.fromarray(np.asarray(rooms(ink="#404040").convert("L")).astype(np.uint16) * 257)


def dusty():
    image = rooms()
    ImageDraw.Draw(image).point([(50, 20), (300, 25), (310, 170)], "black")
    return image


PLANS = {
    "plain": lambda: encoded(rooms()),
    "pgm": lambda: encoded(rooms().convert("L"), "PPM"),
    "jpeg": lambda: encoded(rooms(), "JPEG"),
    "soft": lambda: encoded(rooms().filter(ImageFilter.GaussianBlur(1))),
    "grey paper": lambda: encoded(rooms(paper="#c0c0c0")),
    "clear paper": lambda: encoded(rooms(paper=(0, 0, 0, 0), mode="RGBA")),
    "unknown ground": lambda: encoded(rooms(ink="#cdcdcd")),
    "sixteen bits": lambda: encoded(sixteen_bits()),
    "dusty": lambda: encoded(dusty()),
}


@pytest.mark.parametrize("kind", PLANS)
def test_light_is_floor_and_all_else_is_wall(tmp_path, kind):
    found = fireteam.check(saved(tmp_path, PLANS[kind](), "plan.png"), route=((100, 20), (300, 20)))
    assert (found["width"], found["height"]) == pytest.approx((400, 200), abs=0.01)
    assert 6 <= found["walls"] <= 10
    assert found["route_length"] == pytest.approx(2 * np.hypot(96, 60) + 8 + 2 * 7 * 0.59, rel=0.015)


def test_a_large_plan_has_one_line_for_a_slanting_wall(tmp_path):
    image = Image.new("L", (3000, 2000), "white")
    ImageDraw.Draw(image).polygon([(500, 500), (2500, 700), (900, 1500)], "black")
    assert len(read(tmp_path, encoded(image), "plan.png", scale=0.5).walls) <= 6


def test_a_thin_diagonal_line_is_a_wall(tmp_path):
    image = Image.new("L", (200, 200), "white")
    ImageDraw.Draw(image).line([(0, 0), (199, 199)], "black")
    plan = read(tmp_path, encoded(image))
    assert plan.solid.covers(shapely.LineString([(1, 1), (199, 199)]))


def test_the_size_of_a_pixel_is_stated_or_beside_it_or_a_guess_with_a_warning(tmp_path):
    guessed, stated = (read(tmp_path, encoded(rooms()), "plan.png", **level) for level in ({}, {"scale": 3}))
    assert "--set level.scale=1.143" in guessed.warnings[0]
    assert (stated.width, stated.warnings) == (1200, ())
    saved(tmp_path, "image: plan.png\nresolution: 0.100000\n", "plan.yaml")
    beside = read(tmp_path, encoded(rooms()), "plan.png")
    assert (beside.width, beside.warnings) == (pytest.approx(2 * guessed.width, abs=0.01), ())


def test_a_small_picture_is_a_grid_and_its_colours_can_have_meanings(tmp_path):
    image = Image.new("RGB", (8, 8), "white")
    for place, colour in (((1, 1), "black"), ((3, 3), "#0000fa"), ((5, 5), "red"), ((6, 5), "red")):
        ImageDraw.Draw(image).point(place, colour)
    assert meanings(read(tmp_path, encoded(image)))["#ff0000"] == "wall"
    plan = read(tmp_path, encoded(image), meaning={"#0000FF": "gap", "#ff0000": "start enemy"})
    assert (walls(plan), outlines(plan, plan.gaps)) == (box(1, 1, 2, 2), box(3, 3, 4, 4))
    assert places(plan, plan.spawns) == [(6, 5.5, "enemy")]
    assert read(tmp_path, encoded(image), meaning=meanings(plan)).fingerprint() == plan.fingerprint()


def test_the_margin_round_a_building_is_no_part_of_the_game(tmp_path):
    image = Image.new("L", (400, 400), "white")
    ImageDraw.Draw(image).rectangle((100, 100, 300, 300), outline="black", width=5)
    plan = read(tmp_path, encoded(image))
    assert (is_open(plan, 50, 50), is_open(plan, 200, 200)) == (False, True)
    assert is_open(read(tmp_path, encoded(image), meaning={"elsewhere": "floor"}), 50, 50)


def noise():
    return Image.fromarray(np.random.default_rng(0).random((1200, 1200)) < 0.5)


FAULTY = {
    "not a whole image": lambda: encoded(rooms())[:200],
    "it has no floor": lambda: encoded(Image.new("L", (200, 200))),
    "36,000,000 pixels": lambda: b"P5 6000 6000 255 ",
    "more pixels than the limit": lambda: b"P5 99999 99999 255 ",
    "too much detail": lambda: encoded(noise()),
}


@pytest.mark.parametrize("message", FAULTY)
def test_a_faulty_or_oversized_image_is_refused(tmp_path, message):
    assert message in refusal(tmp_path, FAULTY[message](), "plan.png")
