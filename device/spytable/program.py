"""How Spytable starts another process of itself."""

import sys

# -P: a file in the current folder must not stand in for one of our modules, or one of Python's.
SPYTABLE = (sys.executable, "-P", "-m", "spytable")
