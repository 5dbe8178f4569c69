"""Reading within a size limit, and writing all or nothing."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 50_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        check_size(os.fstat(file.fileno()).st_size)
        data = file.read(MAX_BYTES + 1)  # a pipe does not know its size
    check_size(len(data))
    return data


def write_atomically(path: PathLike, data: bytes) -> None:
    """Replace the file at `path` in one step, so that a failure or a crash leaves the old file whole."""
    target = Path(path).resolve()  # write through a link, not over it
    if target.exists():
        target.open("ab").close()  # renaming would also replace a file that is marked read-only
    draft = target.with_name(f".{secrets.token_hex(6)}.pacgui-draft")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # name the user's file, not the draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Put the file's name in front of any complaint about its content."""
    try:
        yield
    except ValueError as error:
        error.args = (f"{Path(path).name}: {error}",)
        raise


def cause(error: BaseException) -> str:
    """Return why something failed, on one line and without an error number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{Path(error.filename).name}: {error.strerror}" if error.filename else error.strerror
    return " ".join(str(error).split())
