"""For tests whose every case is slow."""

from hypothesis import settings


def one_in(step, cases):
    """All of the cases under `--hypothesis-profile thorough`."""
    thorough = settings().max_examples > settings.get_profile("quick").max_examples
    return list(cases)[:: 1 if thorough else step]
