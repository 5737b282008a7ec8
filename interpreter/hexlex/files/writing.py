"""Writing a file whole or not at all. If a write fails, what was there before is still there."""

from __future__ import annotations

import errno
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

# The folder is closed to us, the file is another user's, or it is mounted into a container.
_CANNOT_BE_REPLACED = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)
_OUTPUT_STREAMS = (1, 2)


def write_file(path: Path, data: bytes) -> None:
    """Makes or replaces a file, which keeps its owner, its permissions and the links to it.

    A pipe or a device, such as /dev/stdout, is simply written to.
    """
    try:
        _write(path, data)
    except OSError as failure:
        raise OSError(failure.errno, failure.strerror, str(path)) from None


def create_file(path: Path, data: bytes) -> None:
    """Makes a file, and raises `FileExistsError` rather than take another's place."""
    path.touch(exist_ok=False)
    try:
        write_file(path, data)
    except BaseException:
        path.unlink()
        raise


def _write(path: Path, data: bytes) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        _replace(path.resolve(), data, None)
        return
    if stream := _stream_to(old):
        with open(stream, "wb", closefd=False) as file:
            file.write(data)
    elif not path.is_file():
        path.write_bytes(data)
    elif old.st_nlink != 1:
        _overwrite(path, data)
    else:
        path.open("ab").close()  # Renaming would get round a file's being read-only.
        try:
            _replace(path.resolve(), data, old)
        except OSError as failure:
            if failure.errno not in _CANNOT_BE_REPLACED:
                raise
            _overwrite(path, data)


def _stream_to(file: os.stat_result) -> int | None:
    """Our own output, if it goes to this file. A shell would not follow the file's replacement."""
    for stream in _OUTPUT_STREAMS:
        with suppress(OSError):
            if file.st_ino and os.path.samestat(file, os.fstat(stream)):
                return stream
    return None


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    """Renames a finished draft over the file, so that even a power cut leaves one or the other."""
    draft = path.with_name(f".hexlex-{os.urandom(6).hex()}")
    draft.touch(0o600 if old else 0o666, exist_ok=False)
    try:
        _fill(draft, data)
        if old:
            if sys.platform != "win32":
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """For a file that must stay the same file. Its old bytes keep their room until the end."""
    before = path.read_bytes()
    try:
        _fill(path, data)
    except BaseException:
        _fill(path, before)
        raise


def _fill(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
