"""Signals as something that a main loop can wait for."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Alarm:
    """`socket` can be read once a signal has come."""

    def __init__(self, woken: socket.socket) -> None:
        self.socket = woken
        self.stopped_by = 0  # the signal's number

    @property
    def stop(self) -> bool:
        return bool(self.stopped_by)

    def ring(self, number: int, _frame: object) -> None:
        """It only takes note: an exception could land anywhere, even in a thread's start."""
        if number in STOP_SIGNALS:
            self.stopped_by = number


@contextmanager
def alarm_on_stop(*also: signal.Signals) -> Iterator[Alarm]:
    woken, waker = socket.socketpair()
    with woken, waker:
        waker.setblocking(False)
        alarm = Alarm(woken)
        wanted = [*STOP_SIGNALS, *also]
        if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
            wanted.remove(signal.SIGHUP)  # started under nohup
        former_waker = signal.set_wakeup_fd(waker.fileno(), warn_on_full_buffer=False)
        former = {number: signal.signal(number, alarm.ring) for number in wanted}
        try:
            yield alarm
        finally:
            for number, handler in former.items():
                signal.signal(number, handler)
            signal.set_wakeup_fd(former_waker)
