"""Painting only what has changed gives the same pixels as painting everything."""

import random

from pygame import Rect, image

from game.view.render.canvas import ADD, COPY, OVER, Canvas, clear, opaque, put
from game.view.render.line_breaks import words_of

SIZE = (120, 90)


def test_any_sprites_may_come_and_go_anywhere_in_the_list():
    dice, pool = random.Random(1), []
    for _ in range(30):
        surface = clear((dice.choice([5, 20, 130]), dice.randint(3, 20)))
        surface.fill([dice.randrange(256) for _ in "RGBA"])
        place = dice.randint(-10, 115), dice.randint(-10, 85)
        pool.append(put(surface, *place, blend=dice.choice([OVER, ADD])))
    canvas, backdrop, shown = Canvas(SIZE), put(opaque(SIZE), 0, 0, blend=COPY), set()
    for _ in range(300):
        shown ^= set(dice.sample(range(len(pool)), dice.choice([0, 1, 1, 2, 9])))
        sprites, fresh = [backdrop, *(pool[n] for n in sorted(shown))], Canvas(SIZE)
        canvas.show(sprites)
        fresh.show(sprites)
        assert image.tobytes(canvas.frame, "RGB") == image.tobytes(fresh.frame, "RGB")


def test_a_light_that_is_listed_twice_is_twice_as_bright():
    light, mark, canvas = opaque((4, 4)), opaque((1, 1)), Canvas(SIZE)
    light.fill((10, 10, 10))
    backdrop = put(opaque(SIZE), 0, 0, blend=COPY)
    for x, times in enumerate((1, 3, 2, 1, 0)):
        lights = [put(light, 50, 50, blend=ADD)] * times
        canvas.show([backdrop, put(mark, x, 0), *lights, put(mark, x, 9)])
        assert canvas.frame.get_at((50, 50)).r == 10 * times


def test_only_the_places_of_a_sprite_that_moved_are_painted():
    dot, canvas = opaque((4, 4)), Canvas(SIZE)
    canvas.show([put(dot, 0, 0), put(dot, 30, 30), put(dot, 90, 0)])
    moved = [put(dot, 0, 0), put(dot, 60, 60), put(dot, 90, 0)]
    assert sorted(canvas.show(moved)) == [Rect(30, 30, 4, 4), Rect(60, 60, 4, 4)]
    assert canvas.show(moved) == []


def test_a_line_never_breaks_within_a_number():
    parts = words_of("Best 1 200 000. Clear 40 lines in 2 1000 or 100")
    assert parts == ["Best", "1 200 000.", "Clear", "40", "lines", "in", "2", "1000", "or", "100"]
