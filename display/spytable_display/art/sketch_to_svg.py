"""Turns the marks of a sketch into SVG."""

import re
from pathlib import Path

from spytable.decks.sketch_files import BadSketch, read_marks
from spytable_display.art.ink_paths import (
    NUMBER,
    brush_outline,
    check_numbers,
    limb_outline,
    read_path,
    svg_path,
)

PAPER, INK = "#fbf4e2", "#1d1b20"
TONES = {"p": PAPER, "g": "#d5cdba", "m": "#a39c8e", "d": "#625e59", "k": INK, "c": "currentColor"}
HATCHING = (
    '<pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse"'
    ' patternTransform="rotate(35)">'
    f'<path d="M0 0h6v6H0" fill="{INK}" opacity=".16"/>'
    f'<path d="M2 0h1.3v6H2" fill="{INK}" opacity=".8"/></pattern>'
)
SIZE = r"\d+(?:\.\d+)?"
FORM = re.compile(rf"(?:(?P<tone>[PGMDKC])(?P<shadow>\d*)|\+)(?:~(?P<widths>{SIZE}(?:-{SIZE})*))?")
DETAIL = re.compile(rf"(?P<kind>t[pgmdkc]|[pgmdkcshbwlvr])(?P<width>{SIZE})?")
TRANSFORM = re.compile(rf"\s*([a-zA-Z]+)\(((?:[\s,]*{NUMBER})+)\s*\)")
TRANSFORM_NUMBERS = {
    "translate": (1, 2),
    "scale": (1, 2),
    "rotate": (1, 3),
    "skewX": (1,),
    "skewY": (1,),
    "matrix": (6,),
    "mirror": (1,),
}


def sketch_svg(path: Path, colour: str = INK) -> str:
    """`colour` is that of tone c. Raises `BadSketch`."""
    picture = Picture()
    opened_at: list[int] = []  # the line of each group that is open
    for number, mark in read_marks(path):
        try:
            picture.add(mark)
        except ValueError as fault:
            raise BadSketch(path, number, fault) from None
        opened_at = [*opened_at, number][: len(picture.open_groups)]
    try:
        return picture.svg(colour)
    except ValueError as fault:
        raise BadSketch(path, opened_at[-1], fault) from None


class Form:
    """A large shape with one outline, however many parts it has, and the marks inside it."""

    def __init__(self, name: str, tone: str, shadow: int) -> None:
        self.name, self.colour, self.shadow = name, TONES[tone], shadow
        self.parts: list[str] = []
        self.inside: list[str] = []

    def __str__(self) -> str:
        shape = "".join(f'<path d="{part}"/>' for part in self.parts)
        # The outline lies under the fill and a little off it, so it is thick away from the light.
        outline = f'<g transform="translate(1 1.5)" fill="{INK}" stroke-width="8">{shape}</g>'
        fill = f'<g fill="{self.colour}" stroke="none">{shape}</g>'
        if self.shadow:
            towards_light = f"translate({-self.shadow} {-round(self.shadow * 0.7)})"
            fill += (
                f'<path d="{self._bounds()}" fill="url(#hatching)" stroke="none"/>'
                f'<g transform="{towards_light}">{fill}</g>'
            )
        return (
            f'<clipPath id="{self.name}">{shape}</clipPath>{outline}'
            f'<g clip-path="url(#{self.name})">{fill}{"".join(self.inside)}</g>'
        )

    def _bounds(self) -> str:
        """A box just round the form: resvg pays for all that it hatches, even outside a clip."""
        numbers = [float(number) for number in re.findall(NUMBER, "".join(self.parts))]
        xs, ys = numbers[::2], numbers[1::2]
        left, top, right, bottom = min(xs) - 8, min(ys) - 8, max(xs) + 8, max(ys) + 8
        return f"M{left:.0f} {top:.0f}H{right:.0f}V{bottom:.0f}H{left:.0f}Z"


class Picture:
    """The SVG of a sketch, built up a mark at a time."""

    def __init__(self) -> None:
        self.elements: list[str | Form] = []
        self.open_groups: list[str] = []
        self.closed_groups: set[str] = set()

    def add(self, mark: str) -> None:
        """Raises ValueError with the cause if the mark is badly written."""
        check_numbers(mark)
        word, _, rest = mark.partition(" ")
        if word.startswith(">"):
            self._last_form(">").inside.append(self._detail(word[1:], rest))
        elif form := FORM.fullmatch(word):
            self._add_to_form(form, rest)
        elif word.startswith("("):
            self._open_group(word[1:], rest)
        elif word == ")":
            if not self.open_groups:
                raise ValueError("this ) closes no group")
            self.closed_groups.add(self.open_groups.pop())
            self.elements.append("</g>")
        else:
            self.elements.append(self._detail(word, rest))

    def svg(self, colour: str) -> str:
        if self.open_groups:
            raise ValueError("a group is never closed with )")
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400">{HATCHING}'
            f'<g color="{colour}" fill="none" stroke="{INK}" stroke-width="3.5"'
            ' stroke-linecap="round" stroke-linejoin="round">'
            f"{''.join(map(str, self.elements))}</g></svg>"
        )

    def _last_form(self, sign: str) -> Form:
        if not self.elements or not isinstance(last := self.elements[-1], Form):
            raise ValueError(f"{sign} must follow a large form, which has a capital tone")
        return last

    def _add_to_form(self, word: re.Match[str], path: str) -> None:
        if word["tone"]:
            name = f"form-{len(self.elements)}"
            self.elements.append(Form(name, word["tone"].lower(), int(word["shadow"] or 0)))
        runs = read_path(path)
        widths = [float(width) for width in re.findall(SIZE, word["widths"] or "")]
        self._last_form("+").parts.append(limb_outline(runs, widths) if widths else svg_path(runs))

    def _open_group(self, name: str, transform: str) -> None:
        if not re.fullmatch(r"\w*", name, re.ASCII):
            raise ValueError("a group's name is letters and digits, and a space follows it")
        if name and name in {*self.open_groups, *self.closed_groups}:
            raise ValueError(f"there is already a group called {name}")
        self.open_groups.append(name)
        named = f' id="group-{name}"' if name else ""
        self.elements.append(f'<g{named} transform="{_transform(transform)}">')

    def _detail(self, word: str, rest: str) -> str:
        if word == "u":
            name, _, transform = rest.partition(" ")
            if not name or name not in self.closed_groups:
                raise ValueError(f"no group called {name!r} is closed before this line")
            return f'<use href="#group-{name}" transform="{_transform(transform)}"/>'
        if not (detail := DETAIL.fullmatch(word)):
            raise ValueError(f"{word!r} is not a mark that can stand here")
        kind, width, runs = detail["kind"], float(detail["width"] or 3.5), read_path(rest)
        path = f'<path d="{svg_path(runs)}" stroke-width="{width}"'
        match kind:
            case "b":
                return f'<path d="{brush_outline(runs, width)}" fill="{INK}" stroke-width="1"/>'
            case "w":
                return f'<path d="{brush_outline(runs, width)}" fill="{PAPER}" stroke="none"/>'
            case "l":
                return f"{path}/>"
            case "v":
                return f'{path} stroke="{PAPER}"/>'
            case "r":
                return f'{path} stroke-dasharray="1.6 5" stroke-linecap="butt"/>'
            case "s":
                return f'{path} fill="{INK}" opacity=".2" stroke="none"/>'
            case "h":
                return f'{path} fill="url(#hatching)" stroke="none"/>'
            case _ if kind in TONES:
                return f'{path} fill="{TONES[kind]}"/>'
        outline = f'<path d="{svg_path(runs)}" stroke-width="{width + 7}"/>'
        return f'{outline}{path} stroke="{TONES[kind[1]]}"/>'


def _transform(text: str) -> str:
    if stray := TRANSFORM.sub("", text).strip():
        raise ValueError(f"{stray!r} is not a transform such as translate(10 0)")
    steps = []
    for name, written in TRANSFORM.findall(text):
        numbers = re.findall(NUMBER, written)
        if len(numbers) not in TRANSFORM_NUMBERS.get(name, ()):
            raise ValueError(f"there is no transform {name} with {len(numbers)} numbers")
        if name == "mirror":
            name, numbers = "matrix", ["-1 0 0 1", str(2 * float(numbers[0])), "0"]
        steps.append(f"{name}({' '.join(numbers)})")
    return " ".join(steps)
