import bz2
import json
import re
import sys
import time
from collections import Counter
from xml.sax.saxutils import escape

import pytest

from ordersql.errors import InputError, OrderSQLError
from ordersql.read.dumps import mediawiki, wikiextractor
from ordersql.read.dumps.wikitext import wiki_page
from ordersql.read.files import Source
from ordersql.read.options import ReadOptions

SITE = """<siteinfo><base>https://de.example.org/wiki/Hauptseite</base><namespaces>
<namespace key="0"/><namespace key="1">Diskussion</namespace>
<namespace key="14">Kategorie</namespace></namespaces></siteinfo>"""


def page(title, *revisions, head="<ns>0</ns>"):
    body = "".join(
        f"<revision><timestamp>{year}</timestamp><text>{escape(text)}</text></revision>"
        for year, text in revisions
    )
    return f"<page><title>{title}</title>{head}{body}</page>\n"


def dump(*pages):
    return f'<?xml version="1.0"?>\n<mediawiki xmlns="urn:x">{SITE}{"".join(pages)}</mediawiki>'


def test_a_dump_gives_the_latest_text_of_each_article(write, documents):
    content = dump(
        page("A &amp; B", (2001, "alt"), (2003, '"neu" [[Kategorie:Ding]]'), (2002, "mittel")),
        page("Moved", (2001, "#WEITERLEITUNG [[A]]"), head='<ns>0</ns><redirect title="A"/>'),
        page("Old move", (2001, "#redirect [[A]]")),
        page("Talk", (2001, "chat"), head="<ns>1</ns>"),
        page("Diskussion:Old", (2001, "chat"), head=""),
        page("Alien: Covenant", (2001, "Film"), head=""),
    )

    assert documents(write("d.xml.gz", content)) == [
        ("A & B", '"neu"'),
        ("Alien: Covenant", "Film"),
    ]


def test_pages_need_no_root(write, documents):
    path = write("d.xml", page("A", (1, "one\n\ntwo")) + page("B", (1, "three")))

    assert documents(path, split="paragraph") == [("A#1", "one"), ("A#2", "two"), ("B#1", "three")]


def test_fields_are_stored_only_when_asked_for(write, passages):
    path = write("d.xml", dump(page("Rote Bete", (2001, "x"))))

    assert passages(path)[0].metadata is None
    assert json.loads(passages(path, keep=("URL", "date"))[0].metadata) == {
        "URL": "https://de.example.org/wiki/Rote_Bete",
        "date": "2001",
    }
    with pytest.raises(InputError, match=r"no field 'author'.*title, url, date"):
        passages(path, keep=("author",))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (dump(page("A", (1, "x")))[:-30], "ends at line"),
        (dump("<page><title>A & B</title></page>"), "line 4: not well-formed"),
        (
            '<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><mediawiki>&b;</mediawiki>',
            "DOCTYPE",
        ),
        (dump("<a>" * 30), "nested over 20"),
        (dump(page("A", (1, "x" * 900_000))), "over 500,000 characters"),
    ],
    ids=["cut", "malformed", "entities", "deep", "long"],
)
def test_an_unsound_dump_is_refused(write, monkeypatch, content, reason):
    monkeypatch.setattr(mediawiki, "ARTICLE_CHARACTERS", 500_000)

    with pytest.raises(InputError, match=f"d.xml.*{reason}"):
        list(mediawiki.read(Source(write("d.xml", content), "d.xml"), ReadOptions(), print))


def test_a_dump_without_articles_says_so(write, documents, messages):
    assert documents(write("d.xml", dump())) == []
    assert "has no articles" in messages[0]


def test_a_dump_names_its_extra(write, documents, monkeypatch):
    monkeypatch.setitem(sys.modules, "mwparserfromhell", None)

    with pytest.raises(OrderSQLError, match="`dumps` extra"):
        documents(write("d.xml", dump()))


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''Bold''' [[cat]]s and [[Canis|dogs]]", "Bold cats and dogs"),
        ("L'''eau'' est\nl''''air''' pur", "L'eau est l'air pur"),
        ("{{Infobox\n| a = {{b|c}}\n| d =\n* e\n}}\n{{main|Other}}\nText", "Text"),
        (
            "A.<ref name=x/> B.<ref>{{cite|t}}</ref>{{sfn|Lee}}<!-- }} --> C{{cn|date=May}}",
            "A. B. C",
        ),
        ("a [[File:x.jpg|thumb|a [[b]] c]][[Bild:y.PNG|mini]][[fr:Chat]] b", "a b"),
        ("a\n[[Catégorie:Chat]]\n[[Category:Cats|key]]", "a"),
        ("[[Alien: Covenant]] and [[wikt:pie]]", "Alien: Covenant and pie"),
        ("[https://example.org/a?b=c the site] [https://example.org] ok", "the site ok"),
        ("{{convert|5|to|7|km|mi}}, {{lang|fr|la mer}}, {{nowrap|a b}}", "5 to 7 km, la mer, a b"),
        ("{{formatnum:4000}} in 1990{{ndash}}1995", "4000 in 1990 1995"),
        ("is {{hlist|red|tan|blue}} and {{val|5|u=kg}}", "is red, tan, blue and 5 kg"),
        ("add {{frac|2}}, {{frac|3|4}} or {{frac|1|1|2}}", "add 1/2, 3/4 or 1 1/2"),
        ("{{quote|To be.|Hamlet}}", "To be."),
        ("Paris ({{IPA|pari}}) and Curie ({{IPA|k}}; born 1867)", "Paris and Curie (born 1867)"),
        ("__NOTOC__caf&eacute; <span style='a'>x</span> <math>\\frac{{a}}b</math>", "café x"),
        ("if a <b and c> d, 10<sup>3</sup>", "if a <b and c> d, 10^3"),
        ("<nowiki>[[a]] {{b}} &lt;</nowiki>", "[[a]] {{b}} <"),
        ("a\n== References ==\n{{reflist}}\n== Links ==\n* {{dmoz|x}}", "a"),
        ("{{table start}}\n|-\n! style=x | a\n| b\n|}\nafter", "after"),
        ("open <ref>note {{x [[y", "open note x y"),
    ],
)
def test_wikitext_reads_as_prose(wikitext, text):
    assert wiki_page(wikitext).text == text


def test_structure_becomes_blocks():
    text, blocks = wiki_page(
        "== Head ==\n# wash\n#* twice\n# cut\n\n; Word : meaning\n"
        '{| class="wikitable"\n! A !! B\n|-\n| rowspan="2" | [[x|one]] || two\n'
        "|-\n| align=left {{yes}} three\n|}\n<pre>\n* [[kept]]\n</pre>"
    )

    assert [(b.kind, text[b.text_start : b.text_stop], b.place, b.cell) for b in blocks] == [
        ("heading", "Head", 0, 0),
        ("step", "wash", 0, 0),
        ("item", "twice", 0, 0),
        ("step", "cut", 1, 0),
        ("term", "Word", 0, 0),
        ("header", "A", 0, 0),
        ("header", "B", 0, 1),
        ("cell", "one", 1, 0),
        ("cell", "two", 1, 1),
        ("cell", "three", 2, 1),
        ("code", "* [[kept]]", 0, 0),
    ]


@pytest.mark.parametrize(
    "unit", ["{{a|", "{{a|[[b|}}]]", "{{a|} } ", "{{{a|}}", "[http://a ", "<ref>", "<b "]
)
def test_unclosed_markup_does_not_stall_a_load(unit):
    start = time.process_time()

    assert wiki_page("First words. " + unit * 20_000).text.startswith("First words.")
    assert time.process_time() - start < 2  # unguarded, it takes minutes


@pytest.mark.parametrize(
    ("name", "n_articles"),
    [("enwiki-gensim", 106), ("enwiki-table-markup", 5), ("enwiki-2025-tiny", 6), ("itwiki", 608)],
)
def test_real_dumps_have_no_markup_among_their_commonest_words(
    shared_data, documents, name, n_articles
):
    path = shared_data / "wikidumps" / f"{name}.xml.bz2"
    markup = set(
        "ref references br sub sup span div td tr nowiki math gallery quot amp lt gt nbsp ndash "
        "cite cita citation sfn reflist infobox convert lang nowrap formatnum defaultsort url "
        "http https www accessdate file image immagine thumb px jpg category categoria class "
        "style align colspan rowspan bgcolor wikitable redirect".split()
    )

    articles = documents(path)

    def leaks(text):
        return markup & dict(Counter(re.findall(r"\w+", text.lower())).most_common(200)).keys()

    assert len(articles) == n_articles
    assert leaks(" ".join(text for _, text in articles)) == set()
    with bz2.open(path, "rt", encoding="utf-8") as raw:
        assert len(leaks(raw.read(500_000))) > 5


def extracted(*titles):
    return "".join(
        f'<doc id="7" url="https://example.org/?curid=7" title="{title}">\n{title}\n\n'
        'Salt &amp; vinegar&lt;br&gt;caf&amp;eacute;&lt;templatestyles src="a"/&gt;.\n</doc>\n'
        for title in titles
    )


def test_wikiextractor_files_load_an_article_a_document(write, loaded):
    write("out/AA/wiki_00", extracted("A", 'The "B"'))
    folder = write("out/AA/wiki_01", extracted("C", "D &amp; E")).parents[1]

    corpus = loaded(folder)

    ids = corpus.sql("select id from documents order by id").fetchall()
    assert ids == [("A",), ("C",), ("D & E",), ('The "B"',)]
    assert corpus.sql("from terms where term in ('curid', 'doc', 'amp')").fetchall() == []


def test_both_forms_of_wikiextractor_agree(write):
    text = 'A\n\nSalt &amp; vinegar&lt;br&gt;caf&amp;eacute;&lt;templatestyles src="a"/&gt;.'
    record = {"id": "7", "url": "https://example.org/?curid=7", "title": "A", "text": text}

    for content in (extracted("A"), json.dumps(record)):
        source = Source(write("wiki_00", content), "wiki_00")
        (passage,) = wikiextractor.read(source, ReadOptions(keep=("url",)), print)

        assert (passage.id, passage.text) == ("A", "A\n\nSalt & vinegar café.")
        assert json.loads(passage.metadata) == {"url": record["url"]}


@pytest.mark.parametrize("rest", ["", extracted("B")])
def test_an_unclosed_doc_is_refused(write, documents, rest):
    with pytest.raises(InputError, match="wiki_00, line 1: the <doc> is never closed"):
        documents(write("wiki_00", extracted("A").removesuffix("</doc>\n") + rest))
