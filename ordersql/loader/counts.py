"""Stores ready-made counts."""

from __future__ import annotations

import pyarrow as pa

from ordersql.errors import InputError
from ordersql.loader.inputs import Inputs
from ordersql.read.counts import read_counts
from ordersql.store.engine import Engine
from ordersql.support.progress import stage
from ordersql.support.wording import counted

_OLD = "select * from corpus._osql.counts where source_id = $1"


def write_counts(engine: Engine, inputs: Inputs, *, keep_stored: bool) -> None:
    if keep_stored:
        read_again = [given.source.source_id for given in inputs.to_read]
        engine.run(
            "insert into _osql.counts from corpus._osql.counts "
            "where source_id not in (select unnest(?::integer[]))",
            [read_again],
        )
    with stage("Reading counts"):
        for given in inputs.to_read:
            source_id = given.source.source_id
            for batch in read_counts(given.data, inputs.options):
                with engine.lending(given=pa.table(batch)):
                    engine.run("insert into _osql.counts select ?, * from given", [source_id])
            if not given.before or (inputs.changed == "replace" and not given.shares_only_its_name):
                continue
            lost = f"select count(*) from ({_OLD} except all from _osql.counts)"
            if n_lost := engine.value(lost, [source_id]):
                if given.shares_only_its_name:
                    keeper = inputs.new_source(given.before).source_id
                else:
                    keeper = inputs.retire(given, counted(n_lost, "row"))
                kept = f"select * replace ($2 as source_id) from ({_OLD})"
                engine.run(f"insert into _osql.counts {kept}", [source_id, keeper])
    if not engine.value("select count(*) from _osql.counts"):
        raise InputError("There are no counts to load. Give rows of term, feature and count.")
