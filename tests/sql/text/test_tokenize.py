import random

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ordersql.store import macros
from ordersql.store.engine import Engine


@pytest.fixture(scope="module")
def tokenize():
    with Engine() as engine:
        macros.install_tokenizer(engine)
        yield lambda text: engine.value("select tokenize(?)", [text])


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("It is solar. System two", "it is solar . system two"),
        ("C, then C++, then C#", "c , then c++ , then c#"),
        ("a+b #tag", "a + b # tag"),
        ("grades A+, B- and AA-", "grades a+ , b- and aa-"),
        ("O-, O, o+ (AB−) Rh-/Rh+ F-", "o- , o , o+ ( ab- ) rh- / rh+ f-"),
        ("Cl- OH- e- NO3- CD4+ CD4-.", "cl- oh- e- no3- cd4+ cd4- ."),
        ("pre- and post-war, re- or x- bad- 3-", "pre and post war , re or x bad 3"),
        ("O-ring B-52 CO2-free e-école", "o ring b 52 co2 free e école"),
        ("Straße- ação- בית־ספר", "straße ação בית ספר"),
        ("I don't know", "i don't know"),
        ("Monday's plan, we've", "monday 's plan , we 've"),
        ("'más' l'homme", "' más ' l ' homme"),
        ("a semi-arid well-to-do plain", "a semi arid well to do plain"),
        ("semi-\narid", "semi arid"),
        ("yes--no - maybe", "yes — no - maybe"),
        ("1,000 or 3.14, or 1,2,3.", "1,000 or 3.14 , or 1 , 2 , 3 ."),
        ("ΟΔΟΣ οδος", "οδοσ οδοσ"),
        ("春夏秋冬abc", "春 夏 秋 冬 abc"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("ok👍🏽", "ok 👍 🏽"),
        ("null NA nan", "null na nan"),
    ],
)
def test_tokens(tokenize, text, tokens):
    assert tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("I don’t “know”…", 'I don\'t "know"...'),
        ("cafe\u0301", "café"),
        ("cafe\u200d\u0301", "café"),
        ("ﬁnal ﬂow oﬀer oﬃce baﬄe", "final flow offer office baffle"),
        ("hy\u00adphen zero\u200bwidth \ufeffmark \u200eleft\u202c", "hyphen zerowidth mark left"),
        ("a\u00a0b\u202fc\u2009d\u3000e\u2028f\u0085g\x0ch\x00i", "a b c d e f g h i"),
        ("semi\u2011arid semi\u2010arid semi–arid", "semi-arid semi-arid semi-arid"),
        ("ＡＢＣ１２３！", "ABC123!"),
        ("❤\ufe0f", "❤"),
        ("\uf0b7 bullet", "bullet"),
        ("5 µm", "5 μm"),
    ],
)
def test_pasted_text_reads_as_typed(tokenize, pasted, typed):
    assert tokenize(pasted) == tokenize(typed)


AWKWARD = st.text(st.sampled_from("abBOnst'’-+#.,1 \n\t\u00a0\u0301\u200b春é(Σ") | st.characters())


@given(st.lists(AWKWARD.filter(lambda text: text.encode(errors="ignore").decode() == text)))
def test_any_text_gives_tokens_without_spaces(tokenize, texts):
    tokens = tokenize(" ".join(texts))

    assert all(token and not any(map(str.isspace, token)) for token in tokens)
    assert tokens == [token for text in texts for token in tokenize(text)]


def test_the_index_holds_the_tokens_of_the_whole_text(loaded):
    rng = random.Random(0)
    alphabet = [*"abBnstd''’--+#.,1  \n\t\u00a0\u0301\u200b春é(Σ\x0b\x1c", "n't", "000"]
    texts = ["".join(rng.choices(alphabet, k=rng.randrange(40))) for _ in range(3000)]
    corpus = loaded(pd.Series(texts), features="none")

    indexed = "select list(term order by position) from positions where document = d.document"
    rows = corpus.sql(f"select tokenize(text), ({indexed}) from documents d").fetchall()

    assert len(rows) == 3000
    assert all(whole == (stored or []) for whole, stored in rows)
