import duckdb
import pytest

from ordersql import InputError
from ordersql.order.enum_type import create_enum


def test_the_command_prints_only_a_statement_that_sorts(demo, cli):
    options = ["--format", "sql", "--type-name", "stage", "--db", demo.path]

    result = cli("order", "pupa", "egg", "larva", *options)

    assert result.stdout == """create type "stage" as enum ('egg', 'larva', 'pupa');\n"""
    assert "confidence" in result.stderr


def test_quotes_in_names_and_labels_stay_data():
    labels = ["it's", "'); select 1; --", "a\\", "é" * 31]
    with duckdb.connect() as connection:
        connection.execute(create_enum('my "type"', labels))

        assert connection.sql('select enum_range(null::"my ""type""")').fetchall() == [(labels,)]


@pytest.mark.parametrize(
    ("name", "label", "message"),
    [
        ("t", "é" * 32, "64 bytes"),
        ("t" * 64, "a", "64 bytes"),
        ("t", "\x1b", "control"),
        ("", "a", "empty"),
    ],
)
def test_what_postgresql_or_a_terminal_would_change_is_refused(name, label, message):
    with pytest.raises(InputError, match=message):
        create_enum(name, [label, "b"])
