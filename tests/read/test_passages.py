import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordersql.read.passages import PASSAGE_CHARACTERS as SIZE
from ordersql.read.passages import Passage, cut, split_documents


def test_a_document_at_the_limit_is_one_passage():
    assert list(cut("d", ["a" * SIZE])) == [Passage("d", "a" * SIZE)]


@pytest.mark.parametrize(
    ("first", "after"),
    [
        ("a " * 45_000 + "end\n\n", "line\nOne. Two "),
        ("far\n\n" + "a " * 45_000 + "end\n", "two words "),
        ("a " * 45_000 + 'end." ', "two words "),
        ("3.14 ", "春。夏"),
        ("春" * 500 + "。", "夏3.14"),
        ("x" * 500 + ",", ""),
        ("x" * SIZE, ""),
    ],
    ids=["blank line", "line", "sentence", "space", "CJK stop", "punctuation", "anywhere"],
)
def test_a_long_document_is_cut_at_the_best_break(first, after):
    text = first + after + "x" * (SIZE - len(after))

    assert list(cut("d", [text])) == [Passage("d", first), Passage("d", text[len(first) :], True)]


@pytest.mark.parametrize("step", [999, SIZE, SIZE + 1])
def test_cuts_do_not_depend_on_the_chunks(step):
    text = "".join(f"Word {i}." + "\n" * (i % 7 == 0) + " " for i in range(40_000))

    passages = list(cut("d", (text[i : i + step] for i in range(0, len(text), step))))

    assert passages == list(cut("d", [text]))
    assert "".join(passage.text for passage in passages) == text
    assert max(len(passage.text) for passage in passages) <= SIZE


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("a \n\t", max_size=6)), st.sampled_from(["line", "paragraph"]))
def test_splitting_in_chunks_equals_splitting_the_whole(chunks, split):
    parts = re.split(r"\n" if split == "line" else r"\n\s*\n", "".join(chunks))
    texts = [part.strip() for part in parts if part.strip()]
    expected = [Passage(f"d#{i}", text) for i, text in enumerate(texts, 1)]

    assert list(split_documents("d", chunks, split)) == (expected or [Passage("d", "")])
