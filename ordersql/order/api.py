"""The order methods of a Corpus."""

from __future__ import annotations

from ordersql.database import Database


class OrderMethods:
    _database: Database
