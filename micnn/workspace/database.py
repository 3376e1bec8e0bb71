"""The workspace file: its version, and transactions on it."""

import datetime
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from micnn.errors import MicnnError

SCHEMA_VERSION = 1
FILE_NAME = "workspace.sqlite"
_WAIT_SECONDS = 120


def now() -> str:
    return datetime.datetime.now().astimezone().isoformat(timespec="seconds")


def _check_version(connection: sqlite3.Connection, path: Path) -> None:
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise MicnnError(
            f"The workspace {path} has format {version}, and this micnn reads up to {SCHEMA_VERSION}. "
            "Upgrade micnn. The file has not been changed."
        )
    if version == 0:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        try:
            connection.executescript(
                f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {schema} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
            )
        except sqlite3.OperationalError:
            connection.rollback()
            # Another tab may have made the tables in the meantime.
            if connection.execute("PRAGMA user_version").fetchone()[0] == 0:
                raise


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the workspace for one step, which is kept whole or not at all. Writers take turns."""
    try:
        # The articles may be confidential, so a new folder is the user's alone.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            _check_version(connection, path)
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -32000;")
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            connection.commit()
    except (OSError, sqlite3.DatabaseError) as error:
        raise MicnnError(
            f"The workspace {path} cannot be used ({error}). Check that the disk has room and that you may write "
            "there. If the file is damaged, put back a copy of it, or set MICNN_HOME to another folder."
        ) from error
