"""Runs a user's own SQL, with data frames lent to that one query."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import duckdb

from ordersql.store.engine import Engine, Parameters, quoted, translate


def run_sql(
    engine: Engine, query: str, parameters: Parameters | None, frames: Mapping[str, Any]
) -> duckdb.DuckDBPyRelation:
    connection = engine.connection
    try:
        statements = connection.extract_statements(query) if frames else []
        if not statements or statements[-1].type != duckdb.StatementType.SELECT:
            with engine.lending(**frames):
                return _in_scope({}, connection, query, parameters)
        *earlier, last = (statement.query for statement in statements)
        if not all(earlier) or not last:  # DuckDB splits a PIVOT into steps that have no text
            earlier, last = [], query
        for statement in earlier:
            with engine.lending(**frames):
                connection.execute(statement)
        # A relation runs later, and again. It holds on to a frame that it found as a variable,
        # whereas it would look a registered name up anew.
        variables = {f"_lent_{number}": frame for number, frame in enumerate(frames.values())}
        named = ", ".join(map("{} as (from {})".format, map(quoted, frames), variables))
        wrapped = f"with {named} from ({_without_semicolons(last)}\n)"
        return _in_scope(variables, connection, wrapped, parameters)
    except duckdb.Error as error:
        raise translate(error, whole=True) from error


def _in_scope(variables: dict[str, Any], *arguments: Any) -> duckdb.DuckDBPyRelation:
    """DuckDB looks for an unknown table among its caller's variables: let those be just these."""
    call = "_arguments[0].sql(_arguments[1], params=_arguments[2])"
    relation: duckdb.DuckDBPyRelation = eval(call, variables | {"_arguments": arguments})
    return relation


def _without_semicolons(statement: str) -> str:
    text = statement.encode()  # the tokens' offsets count bytes
    ends = [start for start, _ in duckdb.tokenize(statement) if text[start : start + 1] == b";"]
    return text[: min(ends, default=len(text))].decode()
