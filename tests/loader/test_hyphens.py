import pytest

from ordersql.loader.hyphens import rejoined
from ordersql.read.passages import Block, Passage, Word


@pytest.mark.parametrize(
    ("language", "printed", "read"),
    [
        ("en", "a thermo-\nmeter, then", "a thermometer, then"),
        ("en", "Thermo- \r\n   meters", "Thermometers"),
        ("en", "THERMO-\n\fMETER", "THERMOMETER"),
        ("en", "thermo\u2010\nmeter and in-\nformation", "thermometer and information"),
        ("en", "under\u00ad\nstand", "understand"),
        ("en", "understand, under-\nstand", "understand, understand"),
        ("en", "co-operate, co-\noperate", "co-operate, co-operate"),
        ("en", "Szcze-\npanski", "Szczepanski"),
        ("en", "an e-\nmail", "an e-mail"),
        ("de", "die Haus-\ntür", "die Haustür"),
        ("ru", "термо-\nметр", "термометр"),
        ("none", "kuku ku-\nku", "kuku kuku"),
    ],
)
def test_a_broken_word_is_mended_and_the_length_stays(language, printed, read):
    text = rejoined(Passage("d", printed), language).text

    assert text.split() == read.split()
    assert len(text) == len(printed)


@pytest.mark.parametrize(
    ("language", "printed"),
    [
        ("en", "semi-\narid and well-\nknown"),
        ("en", "pre-\nand post-war"),
        ("en", "Miller-\nSzczepanski, Mar-\nTin"),
        ("en", "type O-\nor A-\nn"),
        ("en", "thermo-\n\nmeter"),
        ("en", "thermo -\nmeter, 1990-\n1995"),
        ("de", "Ein-\nund Ausgang"),
        ("none", "thermo-\nmeter"),
    ],
)
def test_other_hyphens_stay(language, printed):
    assert rejoined(Passage("d", printed), language).text == printed


@pytest.mark.parametrize(
    ("fields", "is_mended"),
    [
        ({"blocks": [Block(0, 1, "heading"), Block(2, 15, "item"), Block(16, 17, "item")]}, True),
        ({"blocks": [Block(0, 1, "heading")]}, True),
        ({"blocks": [Block(2, 9, "item")]}, False),
        ({"blocks": [Block(10, 15, "item")]}, False),
        ({"blocks": [Block(0, 17, "code")]}, False),
        ({"parse": [Word(0, 1, "a", "a", "DET", 0, "root")]}, False),
    ],
)
def test_blocks_and_parses_still_fit_their_text(fields, is_mended):
    passage = Passage("d", "a thermo-\nmeter b", **fields)

    expected = passage._replace(text="a thermometer   b") if is_mended else passage
    assert rejoined(passage, "en") == expected


def test_a_load_finds_the_mended_word(corpus_of):
    corpus = corpus_of("The thermo-\nmeter of a semi-\narid plain", features="none")

    found = "select df(['thermometer of']), df(['semi-arid']), df(['meter'])"
    assert corpus.sql(found).fetchall() == [(1, 1, 0)]
