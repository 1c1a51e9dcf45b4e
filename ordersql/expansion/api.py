"""The expansion methods of a Corpus."""

from __future__ import annotations

from ordersql.database import Database


class ExpansionMethods:
    _database: Database
