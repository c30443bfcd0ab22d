"""Paints a scene, touching only the parts of the window that changed."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import transform

from spytable.protocol.game import Card
from spytable_display.art.figures import is_figure
from spytable_display.art.sources import art_source
from spytable_display.lru_cache import LruCache
from spytable_display.render.cards import art_size, draw_card
from spytable_display.render.image_loader import (
    ImageLoader,
    ImageRequest,
    LargeCard,
    LoadedImage,
    as_surface,
)
from spytable_display.render.shapes import draw_box, draw_emblem, draw_icon, draw_qr_code
from spytable_display.render.text import draw_text
from spytable_display.ui.elements import (
    Box,
    CardFace,
    Element,
    Emblem,
    Icon,
    Illustration,
    Placed,
    QrCode,
    TextBlock,
)
from spytable_display.ui.geometry import Pixels, Viewport
from spytable_display.ui.scene import Scene
from spytable_display.ui.theme import CREAM, Colour

MOST_PATCHES = 32
# Memory for finished elements and for pictures, in whole screens' worth of pixels.
ELEMENT_SCREENS = 1.8
ART_SCREENS = 2.3
LARGE_CARD_SCREENS = 1.2
LARGE_SHARE = 0.14  # of the screen: a card that takes more is large
MOST_SMOOTHED = 400 * 400  # pixels; while anything larger moves, rough edges do not show


class Sprite(NamedTuple):
    surface: pygame.Surface
    box: Pixels  # in the window; the surface is scaled to fill it
    alpha: int
    solid: bool  # a large card, beneath which nothing needs painting


class StandIn(NamedTuple):
    face: CardFace


SurfaceKey = tuple[Element | StandIn, int, int, int]  # with its width, height and angle


class Painter:
    def __init__(self, images: ImageLoader) -> None:
        self.complete = False  # every picture of the last scene was there
        self._images = images
        self._surfaces: LruCache[SurfaceKey, pygame.Surface] = LruCache(0)
        self._sprites: list[Sprite] = []
        self._painted: list[Placed] = []  # what the sprites were made from
        self._likely: list[Placed] = []
        self._following: Callable[[Scene], object] | None = None
        self._scaled = pygame.Surface((0, 0), pygame.SRCALPHA)
        self._in_scaled: tuple[pygame.Surface, tuple[int, int]] | None = None  # what it holds
        self._ground: tuple[Viewport, Colour] | None = None
        self._large_from = math.inf  # pixels
        self._large_wanted = False
        self._missing: list[ImageRequest | LargeCard] = []
        self._requested_ahead: set[ImageRequest] = set()

    @property
    def drawing_ahead(self) -> bool:
        return bool(self._likely or self._following) or self._large_to_drop

    @property
    def _large_to_drop(self) -> bool:
        """Each takes megabytes, and is seldom shown twice."""
        return not self._large_wanted and any(self._images.large)

    def look_ahead(self, scene: Scene) -> None:
        """In place of `paint`, when pictures have come that the scene does not show yet."""
        self._missing = []
        self._plan_ahead(scene)

    def draw_ahead(self, scene: Scene) -> None:
        """Draws one element that the scene expects, so that a touch never waits for more."""
        if self._large_to_drop:
            self._images.large.clear()
            self._in_scaled = None
        elif self._following:
            following = Scene(scene.viewport, scene.now)
            following.calm, fill, self._following = scene.calm, self._following, None
            fill(following)
            self._likely += [p for p in following.elements if self._expect(p, scene.viewport)]
            self._request(scene)
        elif self._likely:
            key = _key(self._likely.pop(), scene.viewport)
            if self._surfaces.get(key) is None and (image := self._draw(*key[:3])):
                self._keep(key, image)

    def forget(self) -> None:
        """The window's contents are lost."""
        self._ground = None

    def paint(self, scene: Scene, window: pygame.Surface) -> list[pygame.Rect]:
        """Returns the parts that changed."""
        screenful = 4 * scene.viewport.width * scene.viewport.height
        self._surfaces.budget = int(ELEMENT_SCREENS * screenful)
        self._images.held.budget = int(ART_SCREENS * screenful)
        self._images.large.budget = int(LARGE_CARD_SCREENS * screenful)
        # When a card is fetched must not follow the key, so a secret scene has no large ones.
        self._large_from = math.inf if scene.secret_cards else LARGE_SHARE * screenful / 4
        self._missing = []
        sprites = [self._sprite(placed, scene.viewport) for placed in scene.elements]
        self.complete, self._painted = not self._missing, list(scene.elements)
        self._plan_ahead(scene)
        keys = (_key(placed, scene.viewport) for placed in (*scene.elements, *scene.likely))
        self._large_wanted = bool(scene.following) or any(map(self._as_large, keys))

        ground, self._ground = self._ground, (scene.viewport, scene.ground)
        changed, self._sprites = set(self._sprites) ^ set(sprites), sprites
        patches = _patches(changed) if ground == self._ground else [window.get_rect()]
        return self._repaint(patches, scene, window)

    def move(self, scene: Scene, window: pygame.Surface) -> list[pygame.Rect]:
        """The scene last painted, of which only the moving elements have changed."""
        changed: set[Sprite] = set()
        missing = len(self._missing)
        for index in scene.motions:
            if scene.elements[index] == self._painted[index]:
                continue
            self._painted[index] = scene.elements[index]
            sprite = self._sprite(scene.elements[index], scene.viewport)
            changed |= {sprite} ^ {self._sprites[index]}
            self._sprites[index] = sprite
        self.complete &= len(self._missing) == missing
        return self._repaint(_patches(changed), scene, window)

    def _repaint(
        self, patches: list[pygame.Rect], scene: Scene, window: pygame.Surface
    ) -> list[pygame.Rect]:
        boxes = [sprite.box for sprite in self._sprites]
        strip = _strip_of_ground(scene.ground, window.width)
        for patch in patches:
            within = [self._sprites[index] for index in patch.collidelistall(boxes)]
            top = next((at for at, sprite in enumerate(within) if sprite.solid), len(within))
            for part in _around(within[top], patch) if within[top:] else [patch]:
                window.set_clip(part)
                rows = range(part.top, part.bottom, strip.height)
                window.fblits([(strip, (0, row)) for row in rows])
                self._blit(
                    [sprite for sprite in within[:top] if part.colliderect(sprite.box)], window
                )
            window.set_clip(patch)
            self._blit(within[top:], window)
        window.set_clip(None)
        return patches

    def _blit(self, sprites: list[Sprite], window: pygame.Surface) -> None:
        for surface, box, alpha, _ in sprites:
            fitted = surface if surface.size == box[2:] else self._scale(surface, box[2:])
            fitted.set_alpha(alpha)
            window.blit(fitted, box)

    def _scale(self, surface: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
        """Into memory that is kept, since fresh pages would cost more than the scaling."""
        if size[0] * size[1] <= MOST_SMOOTHED and surface.width * surface.height <= MOST_SMOOTHED:
            return transform.smoothscale(surface, size)
        if not self._scaled.get_rect().contains((0, 0), size):
            side = max(*size, *surface.size, self._scaled.width)
            self._scaled = pygame.Surface((side, side), pygame.SRCALPHA)
        scaled = self._scaled.subsurface((0, 0), size)
        if self._in_scaled != (surface, size):  # a card may lie in many patches of one frame
            self._in_scaled = surface, size
            transform.scale(surface, size, scaled)
        return scaled

    def _plan_ahead(self, scene: Scene) -> None:
        self._likely = [placed for placed in scene.likely if self._expect(placed, scene.viewport)]
        self._following = scene.following
        self._request(scene)

    def _request(self, scene: Scene) -> None:
        if scene.secret_cards:
            self._request_in_secret(scene)
        else:
            self._images.request([*self._missing, *self._ahead(scene)])

    def _request_in_secret(self, scene: Scene) -> None:
        """Fetches every card at every size in use, in the board's order, and keeps them all.

        Files and their times show what was fetched and when, so that must not follow the key.
        """
        boxes = [
            placed.box[2:]
            for placed in scene.elements
            if isinstance(placed.element, CardFace) and not is_figure(placed.element.card.id)
        ]
        sizes = {art_size(w, h) for w, h in boxes} | {art_size(w, h) for _, w, h in scene.ahead}
        cards = [card for card in scene.secret_cards if card.kind != "word"]
        wanted: list[ImageRequest] = [(card, size) for size in sorted(sizes) for card in cards]
        self._images.held.budget += sum(4 * size**2 for _, size in wanted)
        drawings = [request for request in self._missing if not isinstance(request[0], Card)]
        # In the board's order, these would show where the sleeper lies among the covers.
        figures = {r for r in self._missing if isinstance(r[0], Card) and is_figure(r[0].id)}
        unheld = [request for request in wanted if not self._images.held.get(request)]
        self._images.request([*drawings, *sorted(figures, key=repr), *unheld])

    def _ahead(self, scene: Scene) -> list[ImageRequest]:
        """Each is fetched once: if memory has no room for it, it waits on the disk."""
        wanted = [(card, art_size(w, h)) for card, w, h in scene.ahead if card.kind != "word"]
        fetched = self._requested_ahead.intersection(wanted)
        fetched.update(
            request
            for request in wanted
            if request not in fetched and self._images.held.get(request)
        )
        self._requested_ahead = fetched
        return [request for request in wanted if request not in fetched]

    def _sprite(self, placed: Placed, viewport: Viewport) -> Sprite:
        key = _key(placed, viewport)
        _, w, h, angle = key
        large = self._as_large(key)
        surface = self._large_surface(large) if large else self._surface(*key)
        across, down = surface.size
        if large or placed.zoom < 1 or placed.squeeze < 1:
            size = round(w * placed.zoom * placed.squeeze), round(h * placed.zoom)
            across, down = size[::-1] if angle % 180 else size
        x, y, w, h = viewport.turn(placed.box)
        box = x + (w - across) // 2, y + (h - down) // 2, across, down
        # Smoothing would leave it faintly transparent.
        solid = large is not None and placed.alpha == 255 and across * down > MOST_SMOOTHED
        return Sprite(surface, box, placed.alpha, solid)

    def _expect(self, placed: Placed, viewport: Viewport) -> bool:
        """Asks for an element's pictures. True if it is then for `draw_ahead` to draw."""
        key = _key(placed, viewport)
        if large := self._as_large(key):
            if self._images.large.get(large) is None:
                self._missing.append(large)
            return False
        undrawn = self._surfaces.get(key) is None
        if undrawn and isinstance(placed.element, CardFace):
            self._pictures(placed.element, *placed.box[2:])
        return undrawn

    def _as_large(self, key: tuple[Element, int, int, int]) -> LargeCard | None:
        element, w, h, angle = key
        if isinstance(element, CardFace) and w * h > self._large_from and angle % 90 == 0:
            return LargeCard(element, w, h, angle)
        return None

    def _large_surface(self, card: LargeCard) -> pygame.Surface:
        """Until it comes, a smaller one of the same card, so that nothing waits for it."""
        if (surface := self._images.large.get(card)) is not None:
            return surface
        self._missing.append(card)
        drawn = [key for key in self._surfaces if (key[0], key[3]) == (card.face, card.angle)]
        if drawn and (surface := self._surfaces.get(max(drawn, key=lambda key: key[1]))):
            return surface
        return self._stand_in(card.face, card.width // 3, card.height // 3, card.angle)

    def _surface(self, element: Element, w: int, h: int, angle: int) -> pygame.Surface:
        key = element, w, h, angle
        surface = self._surfaces.get(key)
        if surface is not None:
            return surface
        image = self._draw(element, w, h)
        if image is not None:
            return self._keep(key, image)
        if isinstance(element, CardFace):
            return self._stand_in(element, w, h, angle)
        return pygame.Surface((0, 0))

    def _stand_in(self, face: CardFace, w: int, h: int, angle: int) -> pygame.Surface:
        """Until its pictures come, a card makes do with the one that it has at another size."""
        key = StandIn(face), w, h, angle
        if (surface := self._surfaces.get(key)) is not None:
            return surface
        art = self._images.largest_held(face.card)
        if art is None and face.card.kind != "word":
            colour = face.paint.fill if face.paint else CREAM
            return self._surface(Box(colour, min(w, h) // 10), w, h, angle)
        side = art_source(face.card.id).side(art_size(w, h))
        art = art and art.resize((side, side), Image.Resampling.BILINEAR)
        return self._keep(key, draw_card(face, w, h, art))

    def _keep(self, key: SurfaceKey, image: Image.Image) -> pygame.Surface:
        surface = as_surface(image, key[3])
        self._surfaces.put(key, surface, 4 * surface.width * surface.height)
        return surface

    def _draw(self, element: Element, w: int, h: int) -> Image.Image | None:
        """None while the element's picture is still being loaded."""
        match element:
            case Box():
                return draw_box(element, w, h)
            case TextBlock():
                return draw_text(element, w, h)
            case Icon():
                return draw_icon(element, min(w, h))
            case Emblem():
                return draw_emblem(element, min(w, h))
            case QrCode():
                return draw_qr_code(element, min(w, h))
            case Illustration():
                art = self._art((element.subject, min(w, h)))
                return (art[0] or Image.new("RGBA", (1, 1))) if art else None
            case CardFace():
                art, figure = self._pictures(element, w, h)
                return draw_card(element, w, h, art[0], figure[0]) if art and figure else None

    def _pictures(self, face: CardFace, w: int, h: int) -> list[LoadedImage | None]:
        """The card's own and its figure's."""
        return [
            self._art((card, art_size(w, h))) if card and card.kind != "word" else (None,)
            for card in (face.card, face.figure)
        ]

    def _art(self, request: ImageRequest) -> LoadedImage | None:
        art = self._images.held.get(request)
        if art is None:
            self._missing.append(request)
        return art


def _key(placed: Placed, viewport: Viewport) -> tuple[Element, int, int, int]:
    return placed.element, *placed.box[2:], (placed.angle + viewport.rotation) % 360


@lru_cache(maxsize=1)
def _strip_of_ground(colour: Colour, width: int) -> pygame.Surface:
    """Copying it is quicker than SDL's fill, which leaves nothing in the processor's cache."""
    strip = pygame.Surface((width, 32))
    strip.fill(colour)
    return strip


def _around(card: Sprite, patch: pygame.Rect) -> list[pygame.Rect]:
    """The parts of a patch that may show round a card. Its corners are rounded."""
    core = pygame.Rect(card.box).scale_by(0.9).inflate(-4, -4).clip(patch)
    if not core:
        return [patch]
    return [
        pygame.Rect(patch.left, patch.top, patch.w, core.top - patch.top),
        pygame.Rect(patch.left, core.bottom, patch.w, patch.bottom - core.bottom),
        pygame.Rect(patch.left, core.top, core.left - patch.left, core.h),
        pygame.Rect(core.right, core.top, patch.right - core.right, core.h),
    ]


def _patches(changed: set[Sprite]) -> list[pygame.Rect]:
    """Rectangles that cover these. Two become one if that is no more to paint."""
    patches: list[pygame.Rect] = []
    in_sight = (pygame.Rect(sprite.box) for sprite in changed if sprite.alpha)
    for patch in sorted(in_sight, key=_area, reverse=True):
        for other in patch.collideobjectsall(patches):
            if _area(patch.union(other)) <= _area(patch) + _area(other):
                patches.remove(other)
                patch.union_ip(other)
        patches.append(patch)
    return patches if len(patches) <= MOST_PATCHES else [patches[0].unionall(patches[1:])]


def _area(rect: pygame.Rect) -> int:
    return rect.w * rect.h
