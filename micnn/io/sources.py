"""Turn paths, uploads, folders and ZIP files into a list of files to read."""

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from micnn.errors import MicnnError
from micnn.io.limits import MAX_UNPACKED_BYTES, MAX_UNPACKED_FILES, MAX_UPLOAD_BYTES, check_size

# What operating systems, Office, Spark and browsers leave beside the files that matter.
_CLUTTER = re.compile(r"(\.[^.]|~\$).*|__MACOSX|_SUCCESS|_(common_)?metadata|Thumbs\.db|desktop\.ini")
_PAGE_FOLDER = re.compile(r"(.+)_(?:files|archivos|arquivos|ficheiros)")
_DEEPEST_ZIP = 2


@dataclass(frozen=True)
class Source:
    """One file. Each call of `open` starts from its beginning. With `error`, it cannot be read."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    error: str | None = None
    checksum: int | None = None  # of a file in a ZIP

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def read(self, limit: int = MAX_UPLOAD_BYTES) -> bytes:
        check_size(self.size, limit)
        with self.open() as file:
            return file.read()

    def open_seekable(self) -> IO[bytes]:
        """Open a file to jump about in, which would be slow inside a ZIP."""
        return self.open() if self.path else io.BytesIO(self.read())


Input = str | Path | IO[bytes] | Source


def _unreadable(name: str, reason: object) -> Source:
    return Source(name, 0, io.BytesIO, error=str(reason))


def file_source(path: Path, name: str) -> Source:
    """Describe a file on disk. Bytes of its name that are not UTF-8 are shown as U+FFFD."""
    name = os.fsencode(name).decode(errors="replace")
    if not path.is_file():
        return _unreadable(name, "This is not a file, or it is a link to a file that is gone.")
    return Source(name, path.stat().st_size, lambda: path.open("rb"), path)


def _without_clutter(names: list[str]) -> list[str]:
    """Sort paths as a file manager does (2 before 10), without hidden files and saved pages' pictures."""
    pages = {PurePosixPath(name).stem for name in names if name.lower().endswith((".html", ".htm"))}

    def is_clutter(part: str) -> bool:
        folder = _PAGE_FOLDER.fullmatch(part)
        return bool(_CLUTTER.fullmatch(part) or (folder and folder[1] in pages))

    kept = (name for name in names if not any(map(is_clutter, PurePosixPath(name).parts)))
    return sorted(kept, key=lambda name: (re.sub(r"\d+", lambda number: number[0].zfill(20), name), name))


def _folder(folder: Path, name: str) -> list[Source]:
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()]
    sources = [file_source(folder / file, f"{name}/{file}") for file in _without_clutter(files)]
    return sources or [_unreadable(name, "The folder holds no files.")]


class _Unpacker:
    """Open a ZIP and the ZIPs in it, under one limit for them all."""

    def __init__(self) -> None:
        self.size = self.count = 0

    def _member(self, archive: ZipFile, member: ZipInfo, name: str) -> Source:
        if member.flag_bits & 1:
            return _unreadable(name, "The file is locked with a password. Unpack the ZIP yourself first.")
        return Source(name, member.file_size, partial(archive.open, member), checksum=member.CRC)

    def unpack(self, source: Source, depth: int = 1) -> Iterator[Source]:
        if depth > _DEEPEST_ZIP:
            yield _unreadable(source.name, "This ZIP is inside a ZIP inside a ZIP. Unpack it yourself first.")
            return
        try:
            archive = ZipFile(source.path or source.open_seekable())
        except (BadZipFile, OSError, NotImplementedError, ValueError) as error:
            yield _unreadable(source.name, f"The ZIP is damaged ({error}). Download or pack it again.")
            return
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
        self.size += sum(member.file_size for member in members.values())
        self.count += len(members)
        check_size(self.size, MAX_UNPACKED_BYTES, "Unpacked, the ZIP is at least")
        if self.count > MAX_UNPACKED_FILES:
            raise MicnnError(f"The ZIP holds over {MAX_UNPACKED_FILES:,} files, which is the limit. Split it.")
        names = _without_clutter(list(members))
        if not names:
            yield _unreadable(source.name, "The ZIP holds no files.")
        for name in names:
            inner = self._member(archive, members[name], f"{source.name}/{name}")
            yield from self.unpack(inner, depth + 1) if inner.suffix == ".zip" and not inner.error else [inner]


def _unpacked(source: Source) -> list[Source]:
    if source.suffix != ".zip" or source.error:
        return [source]
    try:
        return list(_Unpacker().unpack(source))
    except MicnnError as error:
        return [_unreadable(source.name, error)]


def _upload_name(file: Any) -> str:
    """Keep the folders in the name of a file that was uploaded with its folder."""
    path = Path(str(getattr(file, "name", "upload")))
    return path.name if path.is_absolute() else path.as_posix()


def _upload(file: Any) -> Source:
    name = _upload_name(file)
    try:
        check_size(file.seek(0, os.SEEK_END), MAX_UPLOAD_BYTES)
    except MicnnError as error:
        return _unreadable(name, error)
    file.seek(0)
    content = file.read()
    return Source(name, len(content), partial(io.BytesIO, content))


def list_sources(inputs: Input | Iterable[Input]) -> list[Source]:
    """List the files in paths, folders, ZIPs and named file objects. A path that does not exist is an error."""
    single = isinstance(inputs, str | Path | Source) or hasattr(inputs, "read")
    given: list[Any] = [inputs] if single else list(inputs)  # type: ignore[arg-type]
    given = [Path(item).expanduser() if isinstance(item, str | Path) else item for item in given]
    names = Counter(item.name for item in given if isinstance(item, Path))
    uploaded = [_upload_name(item) for item in given if not isinstance(item, Path | Source)]
    clutter = {name for name in uploaded if "/" in name} - set(_without_clutter(uploaded))
    sources = []
    for item in given:
        if isinstance(item, Source):
            sources.append(item)
        elif not isinstance(item, Path):
            sources += [] if _upload_name(item) in clutter else [_upload(item)]
        elif not item.exists():
            raise MicnnError(f"There is no file or folder '{item}'. Check its name.")
        else:
            name = item.name if item.name and names[item.name] == 1 else item.as_posix()
            sources += _folder(item, name) if item.is_dir() else [file_source(item, name)]
    return [inner for source in sources for inner in _unpacked(source)]
