"""Spytable's core: rules, decks, bus, engine, settings and command line.

Programs use the command line, the bus and the game record. docs/architecture.md lists the few
public Python names.
"""

__all__ = ["__version__"]
__version__ = "0.2.2"
