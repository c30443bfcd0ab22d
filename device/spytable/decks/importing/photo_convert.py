"""Turns one picture file into an sRGB square that holds all of it, upright, without its metadata.

It runs as a worker process, so a photo that is too much for it ends only that.
"""

import hashlib
import io
import math
import os
import re
import resource
import signal
import struct
import sys
import warnings
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, NamedTuple, cast

from PIL import ExifTags, Image, ImageChops, ImageOps, ImageStat, UnidentifiedImageError
from PIL.WebPImagePlugin import WebPImageFile

from spytable.decks.photo_files import PHOTO_PREFIX, SIDE
from spytable.decks.photo_frame import framed

MOST_PIXELS = 210_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
_CREAM, _SLATE = (251, 243, 226), (58, 66, 88)
_CUT_OUT_SHARE = 0.76
_STRIP_PIXELS = 1_000_000
_ORIENTATION = ExifTags.Base.Orientation
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF")  # in other formats, later frames are pages or previews
_MOST_FRAMES = 300
# Red, green and blue as an ICC profile gives them, by their number in ITU-T H.273.
_PRIMARIES = {
    9: ((0.6735, 0.2790, -0.0019), (0.1657, 0.6753, 0.0300), (0.1250, 0.0456, 0.7969)),  # BT.2020
    12: ((0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)),  # P3
}

MOST_SECONDS = 180


class Unusable(Exception):
    def __init__(self, reason: str, **values: int | str) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values


class Square(NamedTuple):
    image: Image.Image
    size: tuple[int, int]  # of the original, upright
    v1_id: str
    taken: str


class _Decoded(NamedTuple):
    picture: Image.Image  # upright, and not much larger than a card
    size: tuple[int, int]
    first_frame: Image.Image  # with no colours converted but by an ICC profile
    taken: str


class _Pixels(NamedTuple):
    size: tuple[int, int]
    strip: Callable[[int, int], Image.Image]  # from one row up to another


class _WebP(WebPImageFile):
    def load_prepare(self) -> None:
        """By now Pillow has the pixels. Its decoder holds two more copies, for a next frame."""
        if not self.is_animated:
            vars(self).pop("_decoder", None)
        super().load_prepare()


def convert(file: IO[bytes]) -> Square:
    try:
        picture, size, first_frame, taken = _decoded(file)
    except OSError:
        if (whole := _without_end_marker(file)) is None:
            raise
        picture, size, first_frame, taken = whole
    if _is_cut_out(picture):
        card = _cut_out(picture)
    else:
        side = min(SIDE, max(picture.size))
        picture = _opaque(picture)
        picture.info.clear()  # Pillow would carry a comment over
        card = framed(picture, (side, side))
    return Square(card, size, _v1_id(first_frame), taken)


def _decoded(file: IO[bytes]) -> _Decoded:
    with _opened(file) as photo:
        width, height = photo.size
        if width * height > MOST_PIXELS:
            count = f"{width * height / 1e6:,.0f}"
            raise Unusable("many_pixels", count=count, most=MOST_PIXELS // 10**6)
        if photo.format in ("JPEG", "MPO"):
            photo.draft(None, (SIDE, SIDE))
        pixels = _heic_pixels(file) if photo.format == "HEIF" else _pixels(photo)
        picture = first_frame = _upright(photo, pixels)
        taken = _when_taken(photo)
        if photo.format in _ANIMATED:
            picture = _fullest_frame(photo, first_frame)
        if not photo.info.get("icc_profile"):
            picture = _in_srgb(picture, _profile_from_nclx(photo, file))
    turned = (width > height) != (picture.width > picture.height)
    return _Decoded(picture, (height, width) if turned else (width, height), first_frame, taken)


def _when_taken(photo: Image.Image) -> str:
    """As digits, down to the fraction of a second if the camera gave one. Empty if unknown."""
    with suppress(Exception):  # broken EXIF
        exif = photo.getexif().get_ifd(ExifTags.IFD.Exif)
        when = exif[ExifTags.Base.DateTimeOriginal] + exif.get(ExifTags.Base.SubsecTimeOriginal, "")
        return re.sub(r"\D", "", when[:40])
    return ""


def _pixels(photo: Image.Image) -> _Pixels:
    photo.load()  # which turns a TIFF, and then drops its orientation
    return _Pixels(photo.size, lambda top, end: photo.crop((0, top, photo.width, end)))


def _heic_pixels(file: IO[bytes]) -> _Pixels:
    """Upright already. Pillow would copy them all, and a small Pi has no room for that."""
    import pillow_heif

    heic = pillow_heif.open_heif(file, remove_stride=False)
    data, mode, stride = memoryview(heic.data), heic.mode, heic.stride

    def strip(top: int, end: int) -> Image.Image:
        size = heic.size[0], end - top
        return Image.frombytes(mode, size, data[top * stride :], "raw", mode, stride)

    return _Pixels(heic.size, strip)


def _upright(photo: Image.Image, pixels: _Pixels) -> Image.Image:
    small = _in_srgb(_reduced(photo, pixels), photo.info.get("icc_profile"))
    # The small copy is turned, since turning the photo would double the memory.
    with suppress(Exception):  # broken EXIF is common, and the picture is still good
        small.getexif()[_ORIENTATION] = photo.getexif().get(_ORIENTATION, 1)
        ImageOps.exif_transpose(small, in_place=True)
    return small


def _fullest_frame(animation: Image.Image, first: Image.Image) -> Image.Image:
    """The first, unless a later one shows clearly more, as in a drawing that draws itself."""
    if not getattr(animation, "is_animated", False):
        return first
    best, most = first, 1.2 * _amount_shown(first)
    frames = min(_MOST_FRAMES, MOST_PIXELS // (animation.width * animation.height))
    with suppress(Exception):  # the end, or a damaged frame
        for number in range(1, frames):
            animation.seek(number)
            if (amount := _amount_shown(animation)) > most:
                best, most = _upright(animation, _pixels(animation)), amount
    return best


def _amount_shown(frame: Image.Image) -> float:
    """How far it is from a blank in the colour of its border."""
    small = frame.resize((96, 96), Image.Resampling.NEAREST).convert("RGBA").convert("RGBa")
    small = Image.frombytes("RGBA", small.size, small.tobytes())  # all that is clear is now alike
    border = ImageOps.expand(Image.new("L", (94, 94)), 1, 255)
    blank = Image.new("RGBA", small.size, tuple(ImageStat.Stat(small, border).median))
    return sum(ImageStat.Stat(ImageChops.difference(small, blank)).mean)


def _profile_from_nclx(photo: Image.Image, file: IO[bytes]) -> bytes | None:
    """HEIC and AVIF may give their colours by a number, in place of an ICC profile."""
    number = photo.info.get("nclx_profile", {}).get("color_primaries")
    if photo.format == "AVIF":  # Pillow does not pass it on
        file.seek(0)
        found = re.search(rb"colrnclx\0(.)", file.read(4096), re.DOTALL)
        number = found and found[1][0]
    if number not in _PRIMARIES:
        return None
    from PIL import ImageCms

    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, colour in zip((b"rXYZ", b"gXYZ", b"bXYZ"), _PRIMARIES[number], strict=True):
        (place,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, place + 8, *(round(part * 65536) for part in colour))
    return bytes(profile)


def _without_end_marker(file: IO[bytes]) -> _Decoded | None:
    """Some phones put their own data where a JPEG's end marker should be.

    The picture is whole if it comes out the same whatever follows it.
    """
    file.seek(0)
    if file.read(2) != b"\xff\xd8":
        return None
    jpeg, end, in_scans = b"\xff\xd8" + file.read(), 2, False
    while end + 4 <= len(jpeg) and jpeg[end] == 0xFF:
        marker = jpeg[end + 1]
        if in_scans and marker not in (0xC4, 0xDA, 0xDD):  # all that comes between two scans
            break
        after = end + 2 + int.from_bytes(jpeg[end + 2 : end + 4])
        if marker == 0xDA:
            following = re.compile(rb"\xff[^\0\xd0-\xd7]").search(jpeg, after)
            after, in_scans = following.start() if following else len(jpeg), True
        end = after
    with suppress(OSError, Unusable):
        one, other = (
            _decoded(io.BytesIO(jpeg[:end] + filling * 4096 + b"\xff\xd9"))
            for filling in (b"\x00", b"\xb6")
        )
        if one.picture.tobytes() == other.picture.tobytes():
            return one
    return None


def serve(pipe: Connection, cap: int) -> None:
    """Answers each path with the fields of a card, or of a fault. It writes no file."""
    _limit_resources(cap)
    warnings.simplefilter("ignore")
    Image.MAX_IMAGE_PIXELS = None  # `convert` has a limit with a plainer message
    with suppress(EOFError, OSError):  # the importer has gone
        while True:
            path, member = pipe.recv()
            signal.alarm(MOST_SECONDS)
            answer = _answer(path, member, cap)
            signal.alarm(0)
            pipe.send(answer)


def _opened(file: IO[bytes]) -> Image.Image:
    file.seek(0)
    start = file.read(32)
    file.seek(0)
    if start[4:8] == b"ftyp" and b"avif" not in start:
        try:
            import pillow_heif
        except ModuleNotFoundError:
            raise Unusable("no_heic") from None
        # A phone's HEIC is in tiles, and each thread that decoded them would take 20 MB.
        pillow_heif.register_heif_opener(
            thumbnails=False, depth_images=False, aux_images=False, decode_threads=0
        )
    elif start[8:12] == b"WEBP":
        return _WebP(file)
    elif not start.startswith((b"\xff\xd8", b"\x89PNG")):
        Image.init()
    Image.preinit()
    try:
        return Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN])
    except UnidentifiedImageError:
        raise Unusable("not_picture") from None


def _reduced(photo: Image.Image, pixels: _Pixels) -> Image.Image:
    """A strip at a time, since a whole converted copy would double the memory."""
    width, height = pixels.size
    factor = max(1, min(width, height) // SIDE)
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    mode = "RGBA" if photo.has_transparency_data else "RGB"
    if photo.mode in ("CMYK", "L") and mode == "RGB":
        mode = photo.mode  # its colour profile is for that mode
    gain = _gain(photo)
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        strip = pixels.strip(top, min(height, top + rows))
        if gain is not None:
            strip = strip.convert("F").point(lambda light: light * gain).convert("L")
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _gain(photo: Image.Image) -> float | None:
    """For deep greys, which Pillow's own conversion would clip to white."""
    if photo.mode.startswith("I;16"):
        return 1 / 257
    if photo.mode not in ("I", "F"):
        return None
    brightest = cast(float, photo.getextrema()[1])
    return 255 / next((top for top in (1, 255, 65535) if brightest <= top), brightest)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image.convert(mode)


def _is_cut_out(image: Image.Image) -> bool:
    """A screenshot with clear corners is still a photo."""
    return image.mode == "RGBA" and ImageStat.Stat(image.getchannel("A")).mean[0] < 250


def _cut_out(image: Image.Image) -> Image.Image:
    box = image.getchannel("A").getbbox()
    if box is None:
        raise Unusable("transparent")
    image = image.crop(box)
    scale = SIDE * _CUT_OUT_SHARE / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image = image.resize(size, Image.Resampling.LANCZOS)
    light = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean[0]
    card = Image.new("RGB", (SIDE, SIDE), _SLATE if light > 245 else _CREAM)
    card.paste(image, ((SIDE - image.width) // 2, (SIDE - image.height) // 2), image)
    return card


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, _CREAM), image).convert("RGB")


def _id_of(card: Image.Image) -> str:
    return PHOTO_PREFIX + hashlib.sha256(card.tobytes()).hexdigest()[:16]


def _v1_id(image: Image.Image) -> str:
    """The first release cut out a square. Its decks know a photo by exactly these pixels."""
    if _is_cut_out(image):
        return _id_of(_cut_out(image) if image.getchannel("A").getbbox() else image)
    size = (min(SIDE, *image.size),) * 2
    return _id_of(
        ImageOps.fit(_opaque(image), size, Image.Resampling.BICUBIC, centering=(0.5, 0.35))
    )


def _limit_resources(cap: int) -> None:
    """A game may be going on."""
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Unlike RLIMIT_AS, this leaves out libraries and address space that is only reserved.
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, 0, 10)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _answer(path: str, member: int | None, cap: int) -> tuple[bool, tuple[object, ...]]:
    try:
        with _open(path, member) as file:
            card, size, v1_id, taken = convert(file)
        jpeg = io.BytesIO()
        card.save(jpeg, "JPEG", quality=86)
        return True, (_id_of(card), jpeg.getvalue(), size, v1_id, taken)
    except Exception as error:  # decoders raise whatever they like
        fault = _as_unusable(error, cap)
        return False, (fault.reason, fault.values)


def _as_unusable(error: Exception, cap: int) -> Unusable:
    if isinstance(error, Unusable):
        return error
    if isinstance(error, zipfile.BadZipFile | zlib.error):
        return Unusable("damaged_photo")
    said = f"{type(error).__name__} {error}".lower()
    if "memory" in said or "alloc" in said:
        return Unusable("little_memory", most=cap // 10**6)
    if isinstance(error, OSError) and error.strerror:
        return Unusable("unreadable", cause=error.strerror.lower())
    # Some decoders report a failed allocation as broken data.
    return Unusable("cut_short" if "truncated" in said else "undecoded")


def _open(path: str, member: int | None) -> IO[bytes]:
    if member is None:
        # Without O_NONBLOCK, a pipe put in a photo's place would be waited on.
        return os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb")
    entry = _archive(path).infolist()[member]
    if entry.flag_bits & 1:
        raise Unusable("password")
    try:
        with _archive(path).open(entry) as packed:
            return io.BytesIO(packed.read(entry.file_size))
    except NotImplementedError:
        raise Unusable("odd_packing") from None


@cache
def _archive(path: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])), int(sys.argv[2]))
