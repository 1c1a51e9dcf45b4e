import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordersql.errors import InputError
from ordersql.read.conllu import read_conllu
from ordersql.read.passages import PASSAGE_CHARACTERS, Passage, Word


def row(word_id, form, head=0, lemma="_", misc="_"):
    return f"{word_id}\t{form}\t{lemma}\tX\t_\t_\t{head}\tnmod:poss\t_\t{misc}\n"


def read(text):
    return list(read_conllu(text.splitlines(keepends=True), "a.conllu", "a"))


SENTENCE = (
    row(1, "Geh", 0, "gehen")
    + row("2-3", "zum", "_")
    + row(2, "zu", 4)
    + row(3, "dem", 4, "der")
    + row("3.1", "elided", "_")
    + row(4, "Zug", 1, misc="Gloss=train|SpaceAfter=No")
    + row(5, "!", 1)
)


def test_the_text_has_surface_words_and_the_parse_syntactic_ones():
    (passage,) = read(SENTENCE)

    assert passage.text == "Geh zum Zug!\n"
    assert [word.lemma for word in passage.parse] == ["gehen", "zu", "der", "Zug", "!"]
    assert passage.parse[2] == Word(0, 3, "dem", "der", "X", 4, "nmod:poss")


@pytest.mark.parametrize("form", ["#", '"', "_", "10 000", "null"])
def test_any_form_is_a_token(form):
    assert read(row(1, form)) == [
        Passage("a", form + "\n", False, [Word(0, 1, form, form, "X", 0, "nmod:poss")])
    ]


def test_newdoc_starts_a_document_and_newpar_a_paragraph():
    a, b = row(1, "a") + "\n", row(1, "b") + "\n"
    text = f"{a}# newdoc id = x y\n# newpar\n{a}{b}# newpar\n{a}# newdoc id = empty\n# newdoc\n{b}"

    passages = read(text)

    expected = [("a", "a\n"), ("x y", "a\nb\n\na\n"), ("empty", ""), ("a#4", "b\n")]
    assert [(passage.id, passage.text) for passage in passages] == expected
    assert [word.sentence for word in passages[1].parse] == [0, 1, 2]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r\n", 3),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\t_\n", "\t\n"),
        lambda text: text.replace("\n\n", "\n\n\n\ufeff"),
        str.rstrip,
    ],
)
def test_untidy_files_read_as_clean_ones(write, passages, change):
    text = f"# newdoc id = d\n{SENTENCE}\n{SENTENCE}\n"

    assert passages(write("a.conllu", change(text))) == read(text)


def test_a_file_without_newdoc_is_one_document_cut_between_sentences(write, passages, messages):
    sentence = row(1, "a" * 999) + row(2, "b" * 999, 1) + "\n"

    first, second = passages(write("a.conllu", sentence * 51))

    assert (first.id, len(first.text), first.continues) == ("a.conllu", PASSAGE_CHARACTERS, False)
    assert second.continues
    assert [(word.sentence, word.index) for word in second.parse] == [(0, 1), (0, 2)]
    assert "one document" in messages[0]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("2\tb\tb\n", "has 3 columns"),
        (row(2, "b", 3), "HEAD is 3, but the sentence ends at word 2"),
        (row(2, "b", -1), "HEAD is '-1'"),
        (row(2, "b", 2), "leads back"),
        (row(2, "b", 3) + row(3, "c", 2), "leads back"),
        (row(1, "b"), "blank line between sentences"),
        (row("2-3", "bc") + row(2, "b"), "range ends at word 3"),
        (row(2, ""), "FORM is empty"),
    ],
)
def test_a_bad_row_is_named_by_file_and_line(bad, message):
    with pytest.raises(InputError, match=rf"a\.conllu, line 3: .*{message}"):
        read("# text = a\n" + row(1, "a") + bad)


def test_an_endless_sentence_is_refused(monkeypatch):
    monkeypatch.setattr("ordersql.read.conllu.SENTENCE_WORDS", 3)

    with pytest.raises(InputError, match="line 1: the sentence has over 3 rows"):
        read("".join(row(i, "a") for i in range(1, 9)))


PIECES = ["\t", "\n", "\n\n", "#", "# newdoc\n", "_", "-", ".", "0", "1", "7", "²", "9" * 5000, ""]


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 500), st.integers(0, 3), st.sampled_from(PIECES) | st.text()),
        max_size=3,
    )
)
def test_any_damage_gives_a_sound_parse_or_a_clear_error(edits):
    text = f"# newdoc id = d\n{SENTENCE}\n{SENTENCE}"
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    try:
        passages = read(text)
    except InputError as error:
        assert str(error).startswith("a.conllu, line ")
        return
    assert not passages[0].continues
    for passage in passages:
        known = {(word.sentence, word.index) for word in passage.parse}
        assert len(known) == len(passage.parse)
        assert all(word.head == 0 or (word.sentence, word.head) in known for word in passage.parse)
        assert all(word.form and word.lemma for word in passage.parse)


@pytest.mark.parametrize(
    ("treebank", "documents", "sentences", "words"),
    [
        ("en_ewt", 1174, 16_622, 254_818),
        ("en_partut", 1, 2090, 49_634),
        ("de_pud", 397, 1000, 21_332),
        ("zh_pud", 1000, 1000, 21_415),
    ],
)
def test_treebanks_have_their_known_sizes(
    shared_data, passages, treebank, documents, sentences, words
):
    found = passages(shared_data / "conllu" / f"{treebank}.conllu.gz")

    assert sum(not passage.continues for passage in found) == documents
    assert sum(passage.parse[-1].sentence + 1 for passage in found) == sentences
    assert sum(len(passage.parse) for passage in found) == words


@pytest.mark.parametrize(
    "lines", [["id = d1", "title = T"], ["title = T", "id = d1"], ["id=d1", "a = 1", "id_b = 2"]]
)
def test_the_fields_of_a_document_start_no_other(lines):
    text = "".join(f"# newdoc {line}\n" for line in lines) + row(1, "a") + "\n"

    assert [(passage.id, passage.text) for passage in read(text * 2)] == [("d1", "a\n")] * 2


@pytest.mark.parametrize(
    ("split", "expected"),
    [
        ("paragraph", {"a.conllu#1": "ab", "a.conllu#2": "c", "e": "", "d#1": "d"}),
        ("line", {"a.conllu#1": "a", "a.conllu#2": "b", "a.conllu#3": "c", "e": "", "d#1": "d"}),
    ],
)
def test_split_gives_paragraphs_or_sentences_with_their_parses(
    write, passages, messages, split, expected
):
    a, b, c, d = (row(1, form) + "\n" for form in "abcd")
    text = f"# newpar\n{a}{b}# newpar\n{c}# newdoc id = e\n# newdoc id = d\n{d}"

    found = passages(write("a.conllu", text), split=split)

    assert [(p.id, p.text, [(w.sentence, w.form) for w in p.parse]) for p in found] == [
        (key, "".join(f"{form}\n" for form in forms), list(enumerate(forms)))
        for key, forms in expected.items()
    ]
    assert not messages


def test_a_file_without_newpar_is_pointed_to_split_line(write, passages, messages):
    assert len(passages(write("a.conllu", f"{SENTENCE}\n{SENTENCE}"), split="paragraph")) == 1
    assert "--split line" in messages[0]
