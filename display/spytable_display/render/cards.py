"""Puts a card together: its tile, its picture or word, and any identity."""

from functools import lru_cache

from PIL import Image, ImageOps

from spytable.decks.photo_frame import framed, unframed
from spytable_display.art.sources import ART_SHARE, art_source
from spytable_display.render.shapes import draw_box, draw_emblem
from spytable_display.render.text import draw_text
from spytable_display.render.word_breaks import fit_word
from spytable_display.ui.elements import Box, CardFace, Emblem, TextBlock
from spytable_display.ui.theme import BLACK, CREAM, NIGHT, STONE, WHITE, Colour, Paint, mix

KEY_BAND = 0.23  # the share of a framed card's side, under its picture, where marks go
LARGEST_KEPT = 420  # pixels a side: each larger tile would keep a megabyte or more

_kept_box = lru_cache(maxsize=6)(draw_box)  # the four covers, and the plain card in two sizes


def art_size(width: int, height: int) -> int:
    return max(1, round(min(width, height) * ART_SHARE))


def draw_card(
    face: CardFace,
    width: int,
    height: int,
    art: Image.Image | None,
    figure: Image.Image | None = None,
) -> Image.Image:
    """`art` is the card's picture at `art_size`, and `figure` its cover's.

    With no `art` the card shows its label, and with no `figure` a cover shows a plain shape.
    """
    side = min(width, height)
    radius, lip = round(side * 0.1), max(1, round(side**0.5 * 0.3))
    blank = Box(face.paint.fill if face.paint else CREAM, radius, lip=lip), width, height
    tile = _kept_box(*blank).copy() if side <= LARGEST_KEPT else draw_box(*blank)
    top = height - lip
    photo = unframed(art) if art and art_source(face.card.id).fills_card else None
    if face.identity is None or face.paint is None:
        if photo is None:
            _centre(tile, art or _word(face, width, top, NIGHT), width / 2, top / 2)
        else:
            rim = max(1, round(side * 0.022))  # or a dark photo would melt into the table
            _inlay(tile, photo, rim, top, radius - rim)
        return tile
    if face.covered and photo is not None:
        _inlay(tile, _tinted(photo, face.paint), 0, top, radius)
    if face.identity == "assassin":  # black would vanish into the table
        edge = max(1, side // 50)
        _lay(tile, draw_box(Box(mix(STONE, WHITE, 0.3), radius, edge), width, height), 0, 0)
    if face.covered:
        figure = figure or draw_emblem(Emblem(face.identity, WHITE), art_size(width, height))
        _cover(tile, face, face.paint, art, figure, top)
    else:
        frame, band = round(side * 0.07), round(side * KEY_BAND)
        bottom = height - band + frame  # as `_inlay` counts it, with the frame
        if photo is None:
            _on_key(tile, face, art, frame, bottom)
        else:  # a pale rim, since a photo has strong colours of its own
            rim = max(1, round(side * 0.015))
            _inlay(tile, Image.new("RGB", (8, 8), CREAM), frame, bottom, radius // 2)
            _inlay(tile, photo, frame + rim, bottom, radius // 2 - rim)
        mark = draw_emblem(Emblem(face.identity, WHITE), max(1, round(band * 0.76)))
        _centre(tile, mark, frame + mark.width / 2, (height - band + top) / 2)
    return tile


def _inlay(tile: Image.Image, photo: Image.Image, margin: int, top: int, radius: int) -> None:
    """Sets the whole photo in the tile's face, which it fills but for a margin."""
    size = max(1, tile.width - 2 * margin), max(1, top - 2 * margin)
    fitted = framed(photo, size)
    fitted.putalpha(draw_box(Box(WHITE, max(0, radius)), *size).getchannel("A"))
    _lay(tile, fitted, margin, margin)


def _tinted(photo: Image.Image, paint: Paint) -> Image.Image:
    """The photo in shades of its cover, so that none of its own colours can pass for a team's."""
    shades = ImageOps.autocontrast(photo.convert("L"), cutoff=1)
    dark, light = mix(paint.fill, BLACK, 0.36), mix(paint.fill, WHITE, 0.2)
    return ImageOps.colorize(shades, dark, light, paint.fill)


def _cover(
    tile: Image.Image,
    face: CardFace,
    paint: Paint,
    art: Image.Image | None,
    figure: Image.Image,
    top: int,
) -> None:
    """The figure, with a reminder of what it covers, since earlier clues were about that."""
    side, middle = min(tile.size), tile.width / 2
    if face.identity != "assassin":  # on plain paper it could pass for a card that is in play
        wash = *mix(WHITE, paint.bright, 0.3), 255
        figure = figure.point([light * most // 255 for most in wash for light in range(256)])
    if face.card == face.figure:
        _centre(tile, figure, middle, top / 2)
    elif art is None:
        _centre(tile, _scaled(figure, side * 0.68), middle, top * 0.385)
        word = _word(face, tile.width, round(top * 0.24), paint.ink)
        _centre(tile, word, middle, top * 0.85)
    elif art_source(face.card.id).fills_card:
        _centre(tile, _scaled(figure, side * 0.66), middle, top / 2)
    else:
        _centre(tile, figure, middle, top / 2)
        small, margin = max(1, round(side * 0.3)), round(side * 0.035)
        inset = draw_box(Box(mix(CREAM, paint.fill, 0.3), small // 5), small, small)
        _centre(inset, _scaled(art, small * 0.92), small / 2, small / 2)
        rim = Box(mix(paint.fill, BLACK, 0.7), small // 5, max(1, round(side * 0.008)))
        _lay(inset, draw_box(rim, small, small), 0, 0)
        _lay(tile, inset, margin, top - margin - small)


def _scaled(picture: Image.Image, side: float) -> Image.Image:
    return picture.resize((max(1, round(side)),) * 2, Image.Resampling.LANCZOS)


def _on_key(
    tile: Image.Image, face: CardFace, art: Image.Image | None, frame: int, top: int
) -> None:
    width, height = tile.width - 2 * frame, top - 2 * frame
    _lay(tile, draw_box(Box(CREAM, frame // 2), width, height), frame, frame)
    if art is None:
        picture = _word(face, width, height, NIGHT)
    else:
        picture = _scaled(art, art_source(face.card.id).side(art_size(width, height)))
    _centre(tile, picture, tile.width / 2, top / 2)


def _word(face: CardFace, width: int, height: int, colour: Colour) -> Image.Image:
    fitted = fit_word(face.card.label, width, height, face.as_written)
    text = TextBlock(fitted.lines, fitted.size, 800, colour, "centre")
    return draw_text(text, fitted.width, fitted.height)


def _centre(tile: Image.Image, image: Image.Image, x: float, y: float) -> None:
    _lay(tile, image, round(x - image.width / 2), round(y - image.height / 2))


def _lay(tile: Image.Image, image: Image.Image, left: int, top: int) -> None:
    """Unlike `alpha_composite`, this lets go of the GIL, so a large card holds up no frame."""
    tile.paste(image.convert("RGB"), (left, top), image)
