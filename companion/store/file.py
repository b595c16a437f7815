"""One SQLite file: opened when first used, checked, migrated, and replaced if it cannot be used."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from companion.base.errors import Refused
from companion.store.aside import Reason, keep_aside
from companion.store.schema import Migration

# Anything else (a lock, a full disk, no permission) says nothing about the file's contents.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_TYPES = {str: "text", int: "integer", float: "real", bytes: "blob"}


class StorageFailed(Refused):
    """A read or a write failed, and nothing was changed."""


class File:
    def __init__(self, path: Path, migrations: Sequence[Migration]) -> None:
        self._path = path
        self._migrations = migrations
        self._db: Database | None = None

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with _explained("read"):
            return self._opened().execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        with _explained("written"), self._opened().atomic() as db:
            yield db

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    def _opened(self) -> Database:
        if self._db is None:
            fault = self._fault() if self._path.exists() else None
            kept = keep_aside(self._path, fault) if fault else None
            db = _connect(self._path)
            _migrate(db, self._migrations)
            if kept and fault == "damaged":
                _salvage(kept, db)
            self._db = db
        return self._db

    def _fault(self) -> Reason | None:
        with closing(_connect(self._path)) as db:
            try:
                version = _version(db)
                if version > len(self._migrations):
                    return "newer"
                # The quick check does not compare an index with its table.
                sound = version >= 0 and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
                return None if sound and self._has_its_shape(db, version) else "damaged"
            except UnicodeDecodeError:
                return "damaged"
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                    return "damaged"
                raise

    def _has_its_shape(self, db: Database, version: int) -> bool:
        """SQLite checks neither the names of columns nor the types of values."""
        tables = shape_after(*self._migrations[:version])
        if tables != {table.name: table.columns_dict for table in db.tables}:
            return False
        checks = (
            f"SELECT 1 FROM {name} WHERE NOT ({_well_typed(columns)})" for name, columns in tables.items()
        )
        return not any(db.execute(check).fetchone() for check in checks)


@cache
def shape_after(*migrations: Migration) -> dict[str, dict[str, Any]]:
    """Each table's columns and their types."""
    with closing(_connect("file::memory:")) as model:
        _migrate(model, migrations)
        return {table.name: table.columns_dict for table in model.tables}


def _well_typed(columns: dict[str, Any]) -> str:
    return " AND ".join(f"typeof({name}) = '{_TYPES[kind]}'" for name, kind in columns.items())


@contextmanager
def _explained(done: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageFailed(f"The saved data could not be {done}: {error}.") from error


def _connect(path: Path | str) -> Database:
    connection = sqlite3.connect(path, uri=isinstance(path, str), check_same_thread=False)
    # One row with a spoiled byte must not fail the query that lists all the others.
    connection.text_factory = lambda data: data.decode(errors="replace")
    return Database(connection, execute_plugins=False)


def _version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: Database, migrations: Sequence[Migration]) -> None:
    version = _version(db)
    if version == 0:
        # The file shrinks as rows leave it.
        db.execute("PRAGMA auto_vacuum = FULL")
    for number, migration in enumerate(migrations[version:], version + 1):
        with db.atomic():
            migration(db)
            db.execute(f"PRAGMA user_version = {number}")


def _salvage(damaged: Path, fresh: Database) -> None:
    """Copy the rows before and after the damage, by reading each table from both ends."""
    with closing(_connect(f"{damaged.resolve().as_uri()}?immutable=1")) as source, fresh.atomic():
        # Without this SQLite reads nothing from a file that was cut short.
        source.execute("PRAGMA writable_schema = ON")
        for table in fresh.tables:
            columns = table.columns_dict
            select = f"SELECT {', '.join(columns)} FROM {table.name} WHERE {_well_typed(columns)}"
            insert = f"INSERT OR IGNORE INTO {table.name} VALUES ({', '.join('?' * len(table.columns))})"
            keys = table.pks if "WITHOUT ROWID" in table.schema else ["rowid"]
            for direction in ("ASC", "DESC"):
                order = ", ".join(f"{key} {direction}" for key in keys)
                with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
                    for row in source.execute(f"{select} ORDER BY {order}"):
                        fresh.execute(insert, row)
