"""How colours look: WCAG contrast, and the three common deficiencies."""

import math

# Machado, Oliveira and Fernandes (2009), at full severity, on linear light.
DEFICIENCIES = {
    "none": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
_TO_XYZ = (
    (0.4339, 0.3762, 0.1899),
    (0.2126, 0.7152, 0.0722),
    (0.0177, 0.1095, 0.8728),
)  # white is 1


def _linear(colour):
    return [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def as_seen(light, deficiency):
    """Linear red, green and blue, each from 0 to 1."""
    return [min(1, max(0, part)) for part in times(DEFICIENCIES[deficiency], light)]


def contrast(one, another):
    dark, light = sorted(times(_TO_XYZ, _linear(colour))[1] for colour in (one, another))
    return (light + 0.05) / (dark + 0.05)


def difference(one, another, deficiency):
    """In CIELAB units, of which about 2 can just be seen."""

    def lab(colour):
        xyz = times(_TO_XYZ, as_seen(_linear(colour), deficiency))
        x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in xyz)
        return 116 * y - 16, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(one), lab(another))
