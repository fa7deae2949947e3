"""Finding and reading a user's files, within a size limit."""

import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from gadget.firmware.model import FirmwareError

LISTING_LIMIT_MB = SOURCE_LIMIT_MB = 16

_MOST_FOLDERS = 100
# Latin-1 takes any bytes, so a comment in a DOS or Asian code page cannot stop a load.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


class Text(NamedTuple):
    path: Path
    lines: list[str]


def read_bytes(path: Path, kind: str, limit_mb: int) -> bytes:
    """The contents of a file. `kind` says what it should be, as in "a hex file"."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise FirmwareError(f"{path}: this is a folder, not {kind}.")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for its writer
            raise FirmwareError(f"{path}: this is a pipe or a device, not {kind}.")
        if status.st_size > limit_mb << 20:
            raise FirmwareError(f"{path}: too large. The limit for {kind} is {limit_mb} MB.")
        return path.read_bytes()
    except OSError as error:
        raise FirmwareError(f"{path}: cannot be read: {error.strerror}.") from error


def decode(data: bytes) -> str:
    """With every line ending in \\n."""
    # The first encoding that fits. Judged by its looks, source is noise to the library.
    text = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return str(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def decode_lines(data: bytes) -> list[str]:
    return decode(data).split("\n")  # splitlines() would count a listing's form feeds


def read_text(path: Path, kind: str) -> Text:
    return Text(path, decode_lines(read_bytes(path, kind, LISTING_LIMIT_MB)))


def find_file(path: Path) -> Path | None:
    """The file at `path`, or one whose path differs only in case, as Windows tools write them."""
    with suppress(OSError, ValueError):
        found = _in_any_case(path)
        if found is not None and found.is_file():
            return found
    return None


def _in_any_case(path: Path) -> Path | None:
    if path.exists():
        return path
    if len(path.parts) > _MOST_FOLDERS or path.parent == path:
        return None
    if (folder := _in_any_case(path.parent)) is None:
        return None
    name = path.name.lower()
    return min((each for each in folder.iterdir() if each.name.lower() == name), default=None)
