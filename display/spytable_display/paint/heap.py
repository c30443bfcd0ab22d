"""Keeps glibc's heap from creeping up as pictures come and go. Other C libraries are left alone."""

import ctypes

_LIBC = ctypes.CDLL(None)
_GLIBC = hasattr(_LIBC, "gnu_get_libc_version")
_M_ARENA_MAX = -8


def share_heap() -> None:
    """For threads started after this. One with a heap of its own never gives its top back."""
    if _GLIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Drawing leaves megabytes of holes between the pictures that are kept."""
    if _GLIBC:
        _LIBC.malloc_trim(0)
