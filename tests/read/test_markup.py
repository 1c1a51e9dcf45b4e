import io
import re
import sys
import tarfile
import zipfile
from collections import Counter

import pytest

from ordersql.errors import InputError, OrderSQLError
from ordersql.read.limits import PASSAGE_CHARACTERS
from ordersql.read.markup.files import MARKUP_BYTES
from ordersql.read.markup.html import html_page
from ordersql.read.markup.markdown import markdown_page
from ordersql.read.markup.rst import rst_page
from ordersql.read.passages import split_documents


def blocks(page):
    """The text, kind, parent, place, cell and depth of each block, once its ends are checked."""
    stop, padded = 0, f" {page.text} "
    for block in page.blocks or ():
        assert stop <= block.text_start < block.text_stop <= len(page.text)
        stop = block.text_stop
        for end in (block.text_start, stop):
            assert set(padded[end : end + 2]) & set(" \t\n")
    return [(page.text[block[0] : block[1]], *block[2:]) for block in page.blocks or ()]


def kinds(page):
    return [block[:2] for block in blocks(page)]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<style>p{}</style>caf&eacute; solar&nbsp;system<script>x</script>", "café solar system"),
        ("un<b>believ</b>able  \n\t news<!-- no -->", "unbelievable news"),
        ("a<div>b</div>c<p>d<br>e<br> <br>f</p>", "a\n\nb\n\nc\n\nd\ne\n\nf"),
        ("<h2>Title<a href='#t'>¶</a></h2>fact<sup><a href='#n'>1</a></sup>", "Title\n\nfact"),
        ("a <i hidden>x</i><i style='DISPLAY: none'>x</i><i aria-hidden=true>x</i>b", "a b"),
        ("<nav>x</nav><div role=navigation>x</div>a<footer>© x</footer>", "a"),
        ("<ol class=breadcrumb><li><a href=/>Home</a><li>This long page</ol>a", "a"),
        ("<div class=sidebar><h3>Go</h3><a href=/>elsewhere</a></div>a", "a"),
        (f"a<div id=footer>x<script>{'x' * 400}</script></div>", "a"),
        ("<div class=sidebar>An aside</div>", "An aside"),
        ("<header><h1><a href=/>Title</a></h1></header>", "Title"),
        ("<div class=has-sidebar><a href=/>a</a></div><p class=card-footer>b", "a\n\nb"),
        ("<nav><main>unclosed</main>", "unclosed"),
        ("<div hidden><main>a</main></div><div role=tabpanel hidden>b</div>", "a\n\nb"),
        ("<blockquote>Said<footer>Ann</footer></blockquote>", "Said\n\nAnn"),
        ("a\0i&#0;b", "ai\ufffdb"),
        ("<html xmlns='http://www.w3.org/1999/xhtml'><title/><body>a</body></html>", "a"),
        ("<math><mi>m</mi><annotation>x</annotation></math><template>x</template>", "m"),
        ("<frameset></frameset>", ""),
        ("<span>" * 50_000 + "deep", "deep"),
        ("<ul><li>" * 3000 + "deep", "deep"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_only_the_words_of_a_page_are_its_text(html, text):
    assert html_page(html).text == text


def test_lists_stay_whole_and_nested_ones_have_their_own_parent():
    page = html_page(
        "Do:<ol><li><p>wash</p><p>well</p><ul><li>hands<li>feet</ul>twice<li><h3>dry</h3><li></ol>"
        "Then<dl><dt>rest<dd>long<dt>rise<dd><pre>a\n  b</pre></dl>"
    )

    assert page.text == (
        "Do:\n\nwash\nwell\nhands\nfeet\ntwice\ndry\n\nThen\n\nrest\nlong\nrise\na\n  b"
    )
    assert blocks(page) == [
        ("wash\nwell", "step", 1, 0, 0, 1),
        ("hands", "item", 2, 0, 0, 2),
        ("feet", "item", 2, 1, 0, 2),
        ("dry", "step", 1, 1, 0, 1),
        ("rest", "term", 3, 0, 0, 1),
        ("rise", "term", 3, 1, 0, 1),
        ("a\n  b", "code", 0, 0, 0, 1),
    ]


def test_sibling_headings_share_a_parent():
    page = html_page("<h2>a</h2><h3>b</h3><h3>c</h3><h2>d</h2><h3>e</h3>")

    assert [(b[2], b[3], b[5]) for b in blocks(page)] == [
        (1, 0, 2),
        (2, 0, 3),
        (2, 1, 3),
        (1, 1, 2),
        (3, 0, 3),
    ]


def test_cells_mind_their_spans():
    page = html_page(
        "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td><p>d<p>e<td colspan=x>f"
        "<tr><td><td>g<tr><td>h<td></table>after"
    )

    assert page.text == "a\tb\nc\td e\tf\ng\nh\n\nafter"
    assert [(b[0], b[1], b[3], b[4]) for b in blocks(page)] == [
        ("a", "header", 0, 0),
        ("b", "header", 0, 2),
        ("c", "cell", 1, 0),
        ("d e", "cell", 1, 1),
        ("f", "cell", 1, 2),
        ("g", "cell", 2, 2),
        ("h", "cell", 3, 0),
    ]


def test_a_layout_table_is_no_table():
    page = html_page("<table><tr><td>a<td><h1>b</h1><tr><td colspan=2>c</table>")

    assert (page.text, kinds(page)) == ("a\n\nb\n\nc", [("b", "heading")])


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("<p>“café”".encode(), {}),
        ("<p>“café”".encode("utf-16"), {}),
        ("<meta charset=windows-1252>“café”".encode("cp1252"), {}),
        ("<meta charset=iso-8859-1>“café”".encode("cp1252"), {}),
        ("<meta charset=utf-8>“café”".encode("cp1252"), {"encoding": "cp1252"}),
    ],
)
def test_a_page_is_read_in_its_charset(write, documents, data, options):
    assert documents(write("a.html", data), **options) == [("a.html", "“café”")]


def test_an_undeclared_charset_is_refused(write, documents):
    with pytest.raises(InputError, match=r"0xe9.*--encoding"):
        documents(write("a.html", "<p>café au lait".encode("cp1252")))


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.rst"])
def test_a_huge_file_is_refused(write, documents, name):
    with pytest.raises(InputError, match=rf"{name}.*too many.*\.txt"):
        documents(write(name, b"a" * (MARKUP_BYTES + 1)))


def test_markdown():
    page = markdown_page(
        "---\ntitle: Tea\nweight: 3\n---\n"
        "**Contents**\n\n- [a](#a)\n- [b](#b)\n- [c](#c)\n\n"
        "{{< note >}}See [this]({{< ref 'x' >}}){% endif %} <b>now</b>, `{{ kept }}`.\n\n"
        "A <textarea> is a tag.\n\n"
        "1. boil\n\n2. pour\n\n| a | b |\n|--|--|\n| c | d |\n\n```go\n{% raw %}\n```\n"
    )

    assert page.text == (
        "Tea\n\nSee this now, {{ kept }}.\n\nA <textarea> is a tag.\n\n"
        "boil\npour\n\na\tb\nc\td\n\n{% raw %}"
    )
    assert [kind for _, kind in kinds(page)] == (
        "heading step step header header cell cell code".split()
    )


@pytest.mark.parametrize(
    "wrapped",
    [
        "```{note} Tea\n:class: x\n1. **boil**\n2. {ref}`pour <lab>`\n```\n",
        '!!! note "Tea"\n\n    1. **boil**\n    2. [pour](x)\n',
        '=== "Tea"\n\n    ??? tip\n        1. **boil**\n        2. pour',
        "Tea\n\n<Tabs>\n  <TabItem a='b'>\n    1. **boil**\n    2. pour\n  </TabItem>\n</Tabs>",
    ],
)
def test_the_containers_of_markdown_dialects_read_as_their_text(wrapped):
    page = markdown_page(wrapped)

    assert page.text == "Tea\n\nboil\npour"
    assert kinds(page) == [("boil", "step"), ("pour", "step")]


def test_code_keeps_the_dialect_that_it_shows():
    shown = '!!! note "Tea"\n    {ref}`a <b>`'

    assert kinds(markdown_page(f"```md\n{shown}\n```")) == [(shown, "code")]


def test_a_heading_keeps_the_words_of_its_button():
    assert html_page("<h2><button>Why?</button></h2>So.<button>Go</button>").text == "Why?\n\nSo."


def test_a_leading_rule_is_not_front_matter():
    assert markdown_page("---\nReal words\n\n---\nMore").text == "Real words\n\nMore"


def test_rst(write):
    secret = write("secret.txt", "secret")
    page = rst_page(
        f"""Tea
===

.. contents::
.. a comment
.. |t| replace:: green tea

See :pep:`8`, :ref:`the pot <pot>`, :py:func:`~a.brew`, `this <https://x.org>`_, |t| and *more.

.. versionadded:: 3.1
   :class: x

   #. boil
   #. pour

.. code-block:: python
   :caption: x

   brew()

.. include:: {secret}
.. literalinclude:: {secret}
.. csv-table::
   :file: {secret}
.. raw:: html

   <b>raw</b>

Cups
----

= =
a b
= =
c d
= =
"""
    )

    assert page.text == (
        "Tea\n\nSee PEP 8, the pot, brew, this, green tea and *more.\n\n3.1\n\n"
        "boil\npour\n\nbrew()\n\nCups\n\na\tb\nc\td"
    )
    assert [kind for _, kind in kinds(page)] == (
        "heading step step code heading header header cell cell".split()
    )


def test_endless_indentation_in_rst_is_refused():
    with pytest.raises(InputError, match="too deeply"):
        rst_page("".join(f"{' ' * depth}a\n\n" for depth in range(400)))


def docx(*paragraphs):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(
        f"<w:p><w:pPr>{style}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"
        for style, text in paragraphs
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(
            "word/document.xml", f"<w:document {space}><w:body>{body}</w:body></w:document>"
        )
        file.writestr(
            "word/styles.xml",
            f'<w:styles {space}><w:style w:type="paragraph" w:styleId="T">'
            '<w:name w:val="toc 1"/></w:style></w:styles>',
        )
        file.writestr(
            "word/numbering.xml",
            f'<w:numbering {space}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0">'
            '<w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
            '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        )
    return buffer.getvalue()


def test_word(write, passages):
    step = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    data = docx(
        ('<w:pStyle w:val="T"/>', "Tea 1"),
        ('<w:pStyle w:val="Heading1"/>', "Tea"),
        (step, "boil"),
        (step, "pour"),
    )

    (passage,) = passages(write("a.docx", data))

    assert passage.text == "Tea\n\nboil\npour"
    assert kinds(passage) == [("Tea", "heading"), ("boil", "step"), ("pour", "step")]


def test_word_keeps_fields_and_breaks_but_no_hidden_text(write, passages):
    runs = (
        'a</w:t><w:cr/><w:t>b</w:t><w:br w:type="page"/></w:r>'
        '<w:fldSimple w:instr="REF x"><w:r><w:t>c</w:t></w:r></w:fldSimple>'
        "<w:r><w:rPr><w:b/><w:vanish/></w:rPr><w:t>secret</w:t></w:r><w:r><w:t>."
    )

    (passage,) = passages(write("a.docx", docx(("", runs))))

    assert passage.text.split() == ["a", "b", "c."]


def test_word_refusals(write, passages, monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        passages(write("a.docx", docx(("", "a"))[:-30]))
    with pytest.raises(InputError, match="too many"):
        passages(write("b.docx", docx(("", "a" * MARKUP_BYTES))))
    monkeypatch.setitem(sys.modules, "mammoth", None)
    with pytest.raises(OrderSQLError, match=r"\[documents\]"):
        passages(write("c.docx", docx()))


def test_blocks_follow_a_split(write, passages):
    path = write("a.html", "<h1>a</h1>a<ul><li>a<br>b<li>c</ul>")

    assert [kinds(part) for part in passages(path, split="paragraph")] == [
        [("a", "heading")],
        [],
        [("a\nb", "item"), ("c", "item")],
    ]
    assert [[(b[0], b[3]) for b in blocks(part)] for part in passages(path, split="line")] == [
        [("a", 0)],
        [],
        [("a", 0)],
        [("b", 0)],
        [("c", 1)],
    ]


def test_a_block_is_clipped_at_a_cut(write, passages):
    long = " ".join(["word"] * (PASSAGE_CHARACTERS // 4))

    first, second = map(blocks, passages(write("a.html", f"<ol><li>{long}<li>end</ol>")))

    assert first[0][0] + second[0][0] == long
    assert [block[3] for block in first + second] == [0, 0, 1]


def plain(text):
    return [b for passage in split_documents("a", [text], "file") for b in blocks(passage)]


def test_plain_text_has_bullets_and_steps():
    assert plain("1. wash\n   well\n  - hands\n  - feet\n\nWait.\n\n2) dry\n\nOr:\n• a\n• b") == [
        ("wash\n   well", "step", 1, 0, 0, 1),
        ("hands", "item", 2, 0, 0, 2),
        ("feet", "item", 2, 1, 0, 2),
        ("dry", "step", 1, 1, 0, 1),
        ("a", "item", 3, 0, 0, 1),
        ("b", "item", 3, 1, 0, 1),
    ]


@pytest.mark.parametrize(
    "text", ["a\n- b", "in\n12. Then\n40. So", "a\n* * *\n* * *", "- a\n\nProse.\n\n- b", "-1\n-2"]
)
def test_stray_dashes_and_numbers_are_no_list(text):
    assert plain(text) == []


def test_plain_lists_keep_their_parents_across_cuts():
    n_items = PASSAGE_CHARACTERS // 4

    found = plain("- item\n" * n_items + "\nNext:\n- a\n- b")

    assert [b[2:4] for b in found] == [*((1, n) for n in range(n_items)), (2, 0), (2, 1)]


def test_a_load_indexes_words_and_blocks(write, loaded):
    html = "<style>p{color:red}</style><p>caf&eacute; solar&nbsp;system<ol><li>one<li>two</ol>"
    corpus = loaded(write("a.html", html), features="none")

    assert corpus.sql("select df(['café']), df(['solar system']), df(['color'])").fetchall() == [
        (1, 1, 0)
    ]
    assert corpus.sql("select text, place, start from blocks order by place").fetchall() == [
        ("one", 0, 3),
        ("two", 1, 4),
    ]


MARKUP_WORDS = set(
    "div span href td tr li ul dd dt pre br img tbody colspan gt lt amp quot nbsp mdash rsquo "
    "toc toctree endif func rst literalinclude versionadded headerlink".split()
)


@pytest.mark.parametrize(
    ("manual", "n_documents"),
    {
        "apache": 244,
        "dnd": 13,
        "git": 241,
        "k8s": 112,
        "maven": 248,
        "peps": 76,  # a tenth of them
        "postgresql": 1169,
        "rails": 76,
    }.items(),
)
def test_real_manuals_load_without_markup(shared_data, loaded, tmp_path, manual, n_documents):
    path = shared_data / "manuals" / f"{manual}.tar.gz"
    if manual == "peps":
        with tarfile.open(path) as archive:
            for number, member in enumerate([m for m in archive if m.isfile()][::10]):
                (tmp_path / f"{number}.rst").write_bytes(archive.extractfile(member).read())
        path = tmp_path

    corpus = loaded(path, features="none")

    texts = [text for (text,) in corpus.sql("select text from documents").fetchall()]
    counts = Counter(re.findall(r"\w+", " ".join(texts).lower()))
    assert len(texts) == n_documents
    assert not MARKUP_WORDS & {word for word, _ in counts.most_common(200)}
    found = {kind for (kind,) in corpus.sql("select distinct kind from blocks").fetchall()}
    assert found >= {"heading", "item", "step", "cell"}
