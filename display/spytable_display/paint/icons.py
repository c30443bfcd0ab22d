"""The line icons on buttons."""

import math

from PIL import Image

from spytable_display.paint.pen import Pen, Point, arc
from spytable_display.paint.pieces import Icon

_ANGLES = [step * math.tau / 60 for step in range(61)]
_HORN: list[Point] = [(2.5, 9), (6.5, 9), (12, 4.5), (12, 19.5), (6.5, 15), (2.5, 15), (2.5, 9)]
_STROKES: dict[str, list[list[Point]]] = {
    "menu": [[(4, y), (20, y)] for y in (6, 12, 18)],
    "clues": [
        [(4, 4), (20, 4), (21, 5), (21, 16), (20, 17), (11, 17), (6, 21), (6, 17), (4, 17)],
        [(4, 17), (3, 16), (3, 5), (4, 4)],
        [(8, 10.5), (16, 10.5)],
    ],
    "key": [arc(6.5, 12, 4.2), [(11, 12), (21.5, 12), (21.5, 16)], [(17, 12), (17, 15.5)]],
    "study": [arc(10, 10, 6.5), [(15, 15), (21, 21)]],
    "previous": [[(15, 4.5), (7.5, 12), (15, 19.5)]],
    "next": [[(9, 4.5), (16.5, 12), (9, 19.5)]],
    "write": [[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)], [(13.5, 7), (17, 10.5)]],
    "turn": [arc(12, 12, 8, 30, 325), [(20, 3), (20, 8.5), (14.5, 8.5)]],
    "undo": [[(9, 4), (4, 9), (9, 14)], [(4, 9), *arc(14.5, 14.5, 5.5, -90, 90), (9, 20)]],
    "erase": [
        [(8, 5), (22, 5), (22, 19), (8, 19), (2, 12), (8, 5)],
        [(12, 9.5), (17, 14.5)],
        [(17, 9.5), (12, 14.5)],
    ],
    "maybe": [[*arc(12, 8, 4.5, 190, 410), (12, 13.5), (12, 15)], [(12, 20), (12, 20.2)]],
    "help": [arc(12, 12, 10.6), [*arc(12, 9.4, 3, 190, 420), (12, 13.2)], [(12, 17), (12, 17.1)]],
    "lock": [
        [(5, 11), (19, 11), (19, 21), (5, 21), (5, 11)],
        [(8, 11), *arc(12, 7, 4, 180, 360), (16, 11)],
    ],
    "sound": [_HORN, arc(12, 12, 5, -35, 35), arc(12, 12, 9.5, -42, 42)],
    "mute": [_HORN, [(16.5, 9.5), (21.5, 14.5)], [(21.5, 9.5), (16.5, 14.5)]],
    "globe": [
        arc(12, 12, 9.6),
        [(2.5, 12), (21.5, 12)],
        [(12 + 4 * math.cos(a), 12 + 9.6 * math.sin(a)) for a in _ANGLES],
    ],
    "play": [[(7, 4), (20, 12), (7, 20), (7, 4)]],
    "tick": [[(4.5, 13), (10, 18), (19.5, 6.5)]],
    "close": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "unlimited": [[(12 + 10 * math.cos(a), 12 + 4.4 * math.sin(2 * a)) for a in _ANGLES]],
}
_FILLS: dict[str, list[Point]] = {"corner": [(0, 0), (24, 0), (0, 24)], "dot": arc(12, 12, 11.5)}


def draw_icon(icon: Icon, size: int) -> Image.Image:
    pen = Pen(size, icon.colour)
    if icon.name in _FILLS:
        pen.fill(_FILLS[icon.name])
    else:
        for stroke in _STROKES[icon.name]:
            pen.stroke(stroke)
    return pen.finish()
