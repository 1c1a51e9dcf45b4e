"""The SQL and data files that ship with the package."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# A wheel carries the files inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "_files" if (_PACKAGE / "_files").is_dir() else _PACKAGE.parent


@cache
def sql_text(name: str) -> str:
    """The contents of `sql/<name>.sql`."""
    return (ROOT / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def sql_folder(name: str) -> str:
    """All the statements in `sql/<name>/`."""
    paths = sorted((ROOT / "sql" / name).glob("*.sql"))
    return "".join(sql_text(f"{name}/{path.stem}") for path in paths)


@cache
def source_digest() -> str:
    """Of all the Python and SQL: it tells apart two commits with one version number."""
    paths = [*sorted(_PACKAGE.rglob("*.py")), *sorted((ROOT / "sql").rglob("*.sql"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
