"""One turn of the display's loop: read the engine's messages, take input, paint what changed."""

import math
import time
from collections.abc import Callable, Sequence

import pygame

from spytable.bus.client import Link
from spytable.places import Places
from spytable.protocol.commands import Press
from spytable.protocol.state import State, TableMessage
from spytable.settings.schema import ScreenSettings
from spytable_display.context import Context
from spytable_display.idle import BACKLIGHTS, IdleWatch, ScreenDimmer
from spytable_display.input import Input, deliver, follow_pointer
from spytable_display.navigation import Navigation, draw_no_engine
from spytable_display.render.art_cache import ArtCache
from spytable_display.render.image_loader import ImageLoader
from spytable_display.render.painter import Painter
from spytable_display.ui.geometry import Viewport
from spytable_display.ui.scene import Scene
from spytable_display.ui.widgets import draw_focus
from spytable_display.wake_on_input import DEVICES, InputDevices

GRACE_SECONDS = 0.4  # an engine that is back this soon was never missed
POLL_SECONDS = 0.009
BUSY_POLL_SECONDS = 0.004
RECENT_TOUCH_SECONDS = 10  # one touch is often followed by another
DRAW_AHEAD_AFTER = 0.15  # seconds from a touch; sooner would hold up each step of a held Next
SPARE_SECONDS = 0.009  # before a frame: time enough to draw one element ahead
SMALLEST_WINDOW = 120
UNSEEN = ("offscreen", "dummy")  # SDL's drivers that draw to nowhere, and take no input
_DELIBERATE = (pygame.FINGERDOWN, pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)


class Display:
    def __init__(
        self, settings: ScreenSettings, places: Places, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.link: Link[TableMessage] = Link(places.table_socket, TableMessage, clock)
        self.images = ImageLoader(ArtCache(places.cache / "art", places=places))
        self.painter = Painter(self.images)
        self.navigation: Navigation | None = None
        self.closed = False
        self.patches: list[pygame.Rect] = []  # of the last frame
        self._settings, self._places, self._clock = settings, places, clock
        self.idle_watch: IdleWatch | None = None
        # A desktop's backlight is its user's business.
        alone = pygame.display.get_driver().lower() == "kmsdrm"
        self._dimmer = ScreenDimmer(BACKLIGHTS if alone else None)
        self._devices = InputDevices(DEVICES if alone else None)
        self._on_desktop = not alone and pygame.display.get_driver() not in UNSEEN
        self._lost_at = math.inf
        self._touched_at = -math.inf
        self._stale = True
        self.input = Input(Scene(self._viewport(), clock()), clock)
        self._receive()  # if the engine is there already, the screen that waits for it is not drawn
        self.link.wait(0.01 * self.link.connected)

    @property
    def scene(self) -> Scene:
        return self.input.scene

    @property
    def rested(self) -> bool:
        """No new scene is due, and nothing is left to fetch or to draw ahead."""
        due = self._stale or self._clock() >= self.scene.stale_at
        return not (due or self.images.busy or self.painter.drawing_ahead)

    def step(self) -> bool:
        """True if it showed a frame."""
        patches = []
        self._receive()
        for event in pygame.event.get():
            self._handle_event(event)
        self._stale |= self.input.repeat()
        if self.images.collect():
            self._take_pictures()
        self._stale |= self.idle_watch is not None and self.idle_watch.follow()
        now, window = self._clock(), pygame.display.get_surface()
        assert window is not None
        if self._stale or now >= self.scene.stale_at:
            self._compose()
            patches = self.painter.paint(self.scene, window)
        elif now >= self.scene.next_frame_at:
            self.scene.advance(now)
            patches = self.painter.move(self.scene, window)
        elif self._touched_at + DRAW_AHEAD_AFTER < now < self.scene.next_frame_at - SPARE_SECONDS:
            self.painter.draw_ahead(self.scene)  # no frame is due, and no hand is moving
        if patches:
            pygame.display.update(patches)
            self.patches = patches
        if self.navigation and self.navigation.context.quitting:
            self.closed = True
        return bool(patches)

    def rest(self, longest: float, files: Sequence[int] = ()) -> None:
        """Returns as soon as there may be anything to do, or one of the `files` can be read."""
        now = self._clock()
        until = min(now + longest, self.scene.next_frame_at)
        if self._devices.moved():  # SDL's copy of an event may come a moment after ours
            until = min(until, now + BUSY_POLL_SECONDS)
        if self.images.busy or self.painter.drawing_ahead or self.input.repeating:
            until = min(until, now + BUSY_POLL_SECONDS)
        files = [*files, *self._devices.files()]
        while (left := until - self._clock()) > 0:
            if self.link.wait(min(left, self._poll_seconds()), files) or pygame.event.peek():
                return

    def _poll_seconds(self) -> float:
        """A desktop's input has nothing to wait on, so it is polled: less over a still board."""
        if not self._on_desktop:
            return math.inf
        near = self._clock() < self._touched_at + RECENT_TOUCH_SECONDS
        return BUSY_POLL_SECONDS if near else POLL_SECONDS

    def close(self) -> None:
        if self.navigation:
            self.navigation.close()
        self.link.close()
        self.images.close()
        self._devices.close()

    def _receive(self) -> None:
        for message in self.link.receive():
            self._take(message)
            self._stale = True
        if not self.link.connected and self.navigation:
            # Every time: systemd takes calls for an absent engine, and those can be cut off too.
            self.navigation.disconnected()
            if self._lost_at == math.inf:
                self._lost_at, self._stale = self._clock(), True
                self.input.let_go()

    def _take(self, message: TableMessage) -> None:
        if isinstance(message, State):
            self._lost_at = math.inf
            if self.navigation:
                self.navigation.take(message)
            else:
                self.navigation = Navigation(Context(message, self.link, self._places, self._clock))
                self.idle_watch = IdleWatch(self.navigation.context)
            self._settings = self.navigation.context.settings
        elif isinstance(message, Press):
            self._catch_up()
            if not (message.down and self._woken()):
                self._press(message)
        elif self.navigation:
            self.navigation.context.engine.receive(message)

    def _take_pictures(self) -> None:
        """Those that were fetched ahead change nothing in sight, and so cost no frame."""
        if self.painter.complete:
            self.painter.look_ahead(self.scene)
        else:
            self._stale = True

    def _woken(self) -> bool:
        self._touched_at = self._clock()
        if self.idle_watch is None or not self.idle_watch.touched():
            return False
        self.input.guard()
        self._stale = True
        return True

    def _press(self, press: Press) -> None:
        if self.scene.pressed and press.down:
            self.scene.pressed(press.button)
        elif isinstance(press.button, int):
            if press.down:
                self.input.press_card(press.button)
        elif self.navigation and press.button in self.navigation.at_panel():
            if press.down and not self.input.guarded:
                self.navigation.at_panel()[press.button]()
        elif press.down:
            self.input.last_input = "buttons"
            self.input.press(press.button)
        else:
            self.input.release(press.button)

    def _handle_event(self, event: pygame.event.Event) -> None:
        follow_pointer(event)
        if event.type == pygame.QUIT:
            self.closed = self._settings.quit  # a kiosk's keyboard cannot close it
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.painter.forget()
            self._stale = True
        else:
            self._catch_up()
            if event.type in _DELIBERATE:
                self._woken()
            self._stale |= deliver(event, self.input)

    def _catch_up(self) -> None:
        """Input acts on the scene as it now is, never on one that an earlier input replaced."""
        if self._stale:
            self._compose()
            self.scene.redraw_in(0)

    def _compose(self) -> None:
        now, navigation = self._clock(), self.navigation
        scene = Scene(self._viewport(), now)
        if navigation is None or now >= self._lost_at + GRACE_SECONDS:
            self.input.enter(None)
            draw_no_engine(scene, starting=navigation is None)
        else:
            self.input.enter(navigation.moment)
            navigation.update(now, self.input.hold, self.input.last_input)
            self.input.enter(navigation.moment)  # a peek opens and closes as it is updated
            scene.hold, scene.last_input = self.input.hold, self.input.last_input
            scene.revision = navigation.context.state.revision
            navigation.draw(scene)
            scene.redraw_in(self._lost_at + GRACE_SECONDS - now)
        self.input.scene, self._stale = scene, False
        self.input.dim_waiting()
        if target := self.input.focus:
            draw_focus(scene, target)
        if navigation:
            navigation.read_aloud(scene, self.input.focus)
        dim = self.idle_watch is not None and self.idle_watch.dim
        self._dimmer.apply(scene, self._settings.brightness, dim=dim)

    def _viewport(self) -> Viewport:
        width, height = (max(SMALLEST_WINDOW, side) for side in pygame.display.get_window_size())
        return Viewport(width, height, self._settings.rotation)
