"""Event logs, and the times that order them."""

import datetime as dt
import json
import tracemalloc

import pandas as pd
import pytest

from ordersql.errors import InputError
from ordersql.read.documents import read_memory, read_source
from ordersql.read.options import ReadOptions
from ordersql.read.passages import PASSAGE_CHARACTERS, Block
from ordersql.read.sources import find_sources

BY = {"group_by": "case", "sort_by": "time"}
COLUMNS = ["case", "activity", "time"]
ROWS = [("NA", "ship", 10), ("7", "open", 1), ("NA", "pay\nup", 9), ("NA", "pack", 9)]
CASES = [("NA", "pay up\npack\nship\n"), ("7", "open\n")]
FRAME = pd.DataFrame(ROWS, columns=COLUMNS)


def log_of(*times):
    """One case whose steps are named 0, 1, 2, ..."""
    return "case,step,time\n" + "".join(f'c,{i},"{time}"\n' for i, time in enumerate(times))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", FRAME.to_csv(index=False)),
        ("a.csv.gz", "Export\n\n" + FRAME.rename(columns=str.title).to_csv(sep=";")),
        ("a.csv", f"```csv\n{FRAME.to_csv(index=False)}```\n"),
        ("a.jsonl", FRAME.to_json(orient="records", lines=True)),
        ("a.parquet", FRAME.to_parquet()),
        ("a.xlsx", {"notes": [["text"], ["hi"]], "log": [COLUMNS, *ROWS]}),
    ],
    ids=["csv", "untidy", "fenced", "jsonl", "parquet", "xlsx"],
)
def test_a_case_is_a_document_in_order_of_time(write, documents, name, content):
    assert documents(write(name, content), **BY) == CASES


def test_a_dataframe_is_a_log_with_a_step_for_each_row():
    times = pd.to_datetime(FRAME["time"], unit="D", utc=True)

    first, _ = read_memory(FRAME.assign(time=times), ReadOptions(**BY), print)

    assert (first.id, first.text) == CASES[0]
    ends = [(0, 6), (7, 11), (12, 16)]
    assert first.blocks == [Block(*pair, "event", place=i) for i, pair in enumerate(ends)]


def test_without_times_the_rows_keep_their_order(write, documents):
    path = write("a.csv", "case,text,who\n1,z,x\n2,m,x\n1,,x\n 1 ,a,x\n")

    assert documents(path, group_by="case") == [("1", "z\na\n"), ("2", "m\n")]


@pytest.mark.parametrize(
    "rising",
    [
        ["2024-01-02", "2024-01-02T09:00", "2024-01-02 9:00:00.5", "2024/1/10"],
        ["2024-01-02T10:00+02:00", "2024-01-02T09:00Z", "2024-01-02 05:00:00 -0430"],
        ["2024-10-27 02:30 CEST", "2024-10-27 02:10 CET", "2024-10-27 01:20 UTC"],
        ["1/2/2024 9:00 IST", "1/2/2024 10:00 IST"],
        ["1/2/2024 12:04 AM", "1/2/2024 9 a.m.", "1/2/2024 12:00 PM", "1/2/2024 3:04:05 PM"],
        ["12/31/23", "1/2/24", "2/1/24"],
        ["31.12.2023", "02.01.2024 23:59", "01.02.2024, 00:00"],
        ["1/2/2024", "1/3/2024", "1/10/2024"],
        ["Dec 31, 2023", "2-Jan-24", "Friday, 2nd February 2024 at 3:04 pm", "9:00 Oct 1 2024"],
        ["Aug 2024", "Mon Sep  2 15:04:05 2024", "Sept. 3, 2024", "2024年10月1日"],
        ["02/Jan/2024:15:04:05 +0100", "Tue, 02 Jan 2024 14:05:00 GMT"],
        ["2024-01-02 11:00", "45293.5", "2024-01-02 13:00", "45294"],
        ["-1", "2,5", "9", "1e1", "45293.25"],
        ["1700000000000000001", "1700000000000000002"],
        ["9:05", "10:00:01", "1:00 PM", "25:00:00"],
    ],
    ids=lambda times: times[0],
)
def test_times_are_compared_as_times(write, documents, rising):
    ((_, text),) = documents(write("a.csv", log_of(*reversed(rising))), **BY)

    assert text.split() == [str(i) for i in reversed(range(len(rising)))]


def test_excel_cells_mix_with_serial_numbers_and_text(write, documents):
    times = [dt.datetime(2024, 1, 2, 13), 45293.5, "2024-01-02 11:00", dt.date(2024, 1, 2)]
    path = write("a.xlsx", {"s": [COLUMNS, *(("c", i, time) for i, time in enumerate(times))]})

    assert documents(path, **BY) == [("c", "3\n2\n1\n0\n")]


@pytest.mark.parametrize(("last", "text"), [("13/1/2024", "1\n0\n"), ("1/13/2024", "0\n1\n")])
def test_another_case_settles_whether_days_come_first(write, documents, last, text):
    path = write("a.csv", log_of("1/2/2024", "2/1/2024") + f"d,x,{last}\n")

    assert documents(path, **BY)[0] == ("c", text)


@pytest.mark.parametrize(
    ("times", "message"),
    [
        (["1/1/2024", "1/2/2024", "2/1/2024"], "'1/2/2024'.*day or the month.*case 'c'.*2024-01"),
        (["13/1/2024", "1/13/2024"], "'1/13/2024', but line 2 has '13/1/2024'"),
        (["1", " "], "empty. Fill it in"),
        (["1", "soon"], "'soon', which is no time. Write"),
        (["2024-01-02", "2024-02-30"], ".*no time"),
        (["2024-01-02", "2024-01-02 13:00 PM"], ".*no time"),
        (["2024-01-02", "2024-01-02 10:61"], ".*no time"),
        (
            ["2024-01-02 10:00", "2024-01-02 10:00Z"],
            ".*with a time zone, but line 2 .*no time zone",
        ),
        (["2024-01-02 10:00 IST", "2024-01-02 10:00 CST"], ".*zone CST, but line 2"),
        (["2024-01-02", "1700000000"], ".*no spreadsheet date"),
        (["2024-01-02", "10:00"], ".*a time with no date"),
    ],
)
def test_a_doubtful_time_is_named_with_its_line(write, documents, times, message):
    with pytest.raises(InputError, match=rf"a\.csv, line 3: time is {message}"):
        documents(write("a.csv", log_of(*times)), **BY)


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "case,a,b,time\n", BY, "other columns are 'a', 'b'.*--text-column"),
        ("a.csv", "case,time\n", BY, "no column left"),
        ("a.csv", "key,a,time\n", BY, "no column 'case'.*--group-by"),
        ("a.csv", "case,a,day\n", BY, "no column 'time'.*--sort-by"),
        ("a.csv", "case,a,time\n,x,1\n", BY, "line 2: case is empty"),
        ("a.csv", "text,time\n", {"sort_by": "time"}, "needs --group-by"),
        ("a.csv", "case,text\n", {"group_by": "case", "id_column": "x"}, "Leave out --id-column"),
        ("a.txt", "case,text\n", BY, r"a\.txt is not one"),
        ("a.conllu", "", BY, r"a\.conllu is not one"),
    ],
)
def test_what_is_no_log_is_refused(write, documents, name, content, options, message):
    with pytest.raises(InputError, match=message):
        documents(write(name, content), **options)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["a"], "is not one"),
        (FRAME["activity"], "is not one"),
        (FRAME.assign(case=None), "row 1: case is empty.*keep_default_na"),
        (FRAME.assign(time=pd.NaT), "row 1: time is empty"),
    ],
)
def test_data_in_memory_that_is_no_log_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        list(read_memory(data, ReadOptions(**BY), print))


def test_a_case_keeps_its_value_or_its_distinct_ones(write, passages):
    rows = "case,step,time,ward,who\nc,x,3,,al\nc,y,1,A,bo\nc,z,2,A,al\nd,x,1,,al\n"

    found = passages(write("a.csv", rows), keep=("ward", "who"), **BY)

    assert [(p.text, json.loads(p.metadata)) for p in found] == [
        ("y\nz\nx\n", {"ward": "A", "who": ["bo", "al"]}),
        ("x\n", {"ward": None, "who": "al"}),
    ]


def test_a_long_case_is_cut_and_its_steps_are_numbered_throughout(write, passages):
    steps = ["a" * 60_000, "b" * 60_000, "c " * 75_000 + "c", "d"]
    path = write("a.csv", "case,text\n" + "".join(f"k,{step}\n" for step in steps))

    found = passages(path, group_by="case", keep=("case",))

    assert "".join(p.text for p in found) == "\n".join(steps) + "\n"
    assert max(len(p.text) for p in found) <= PASSAGE_CHARACTERS
    assert [(p.continues, p.metadata) for p in found[:2]] == [(False, '{"case":"k"}'), (True, None)]
    read = [""] * len(steps)
    for passage in found:
        for block in passage.blocks:
            read[block.place] += passage.text[block.text_start : block.text_stop]
    assert read == steps


def test_the_rows_of_a_log_are_not_held_in_memory(write):
    rows = "".join(f"{i % 2},{'step ' * 400},{-i}\n" for i in range(5000))
    (source,) = find_sources([write("a.csv", "case,text,time\n" + rows)], print)

    tracemalloc.start()
    n_steps = sum(len(p.blocks) for p in read_source(source, ReadOptions(**BY), print))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert n_steps == 5000
    assert peak < len(rows) / 4


def test_the_sepsis_log_gives_the_order_of_care(shared_data, cli, tmp_path):
    log, db = shared_data / "logs" / "sepsis.csv.gz", tmp_path / "a.duckdb"
    steps = ["ER Registration", "ER Triage", "ER Sepsis Triage", "IV Antibiotics"]

    loaded = cli("load", log, "--group-by", "case", "--sort-by", "timestamp", "--db", db)
    ordered = cli("order", *sorted(steps, reverse=True), "--db", db)

    assert "1,050 documents" in loaded.stdout + loaded.stderr
    assert ordered.stdout.splitlines()[0] == " < ".join(steps)
