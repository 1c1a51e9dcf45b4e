"""Each construction is given in both label sets, as form/lemma/pos/head/relation."""

import pytest

CONSTRUCTIONS = {
    "preposition": (
        "cats/cat/NOUN/2/nsubj sleep/sleep/VERB/0/root on/on/ADP/4/case mats/mat/NOUN/2/obl",
        "cats/cat/NOUN/2/nsubj sleep/sleep/VERB/0/ROOT on/on/ADP/2/prep mats/mat/NOUN/3/pobj",
        "sleep",
        {"subj>cat", "prep_on>mat"},
    ),
    "passive": (
        "men/man/NOUN/3/nsubj:pass were/be/AUX/3/aux:pass held/hold/VERB/0/root "
        "by/by/ADP/5/case police/police/NOUN/3/obl",
        "men/man/NOUN/3/nsubjpass were/be/AUX/3/auxpass held/hold/VERB/0/ROOT "
        "by/by/ADP/3/agent police/police/NOUN/4/pobj",
        "hold",
        {"obj>man", "subj>police"},
    ),
    "conjoined nouns": (
        "eat/eat/VERB/0/root figs/fig/NOUN/1/obj nuts/nut/NOUN/2/conj and/and/CCONJ/5/cc "
        "plums/plum/NOUN/2/conj",
        "eat/eat/VERB/0/ROOT figs/fig/NOUN/1/dobj nuts/nut/NOUN/2/conj and/and/CCONJ/3/cc "
        "plums/plum/NOUN/3/conj",
        "plum",
        {"obj<eat", "conj<fig"},
    ),
    "conjoined verbs": (
        "birds/bird/NOUN/2/nsubj fly/fly/VERB/0/root and/and/CCONJ/4/cc sing/sing/VERB/2/conj",
        "birds/bird/NOUN/2/nsubj fly/fly/VERB/0/ROOT and/and/CCONJ/2/cc sing/sing/VERB/2/conj",
        "sing",
        {"subj>bird", "conj<fly"},
    ),
    "copula": (
        "juice/juice/NOUN/4/nsubj is/be/AUX/4/cop a/a/DET/4/det drink/drink/NOUN/0/root",
        "juice/juice/NOUN/2/nsubj is/be/AUX/0/ROOT a/a/DET/4/det drink/drink/NOUN/2/attr",
        "juice",
        {"subj<drink"},
    ),
    "copula and preposition": (
        "keys/key/NOUN/4/nsubj are/be/AUX/4/cop in/in/ADP/4/case bags/bag/NOUN/0/root",
        "keys/key/NOUN/2/nsubj are/be/AUX/0/ROOT in/in/ADP/2/prep bags/bag/NOUN/3/pobj",
        "bag",
        {"subj>key"},
    ),
    "such as": (
        "pets/pet/NOUN/0/root such/such/ADJ/4/case as/as/ADP/2/fixed dogs/dog/NOUN/1/nmod",
        "pets/pet/NOUN/0/ROOT such/such/ADJ/3/amod as/as/ADP/1/prep dogs/dog/NOUN/3/pobj",
        "dog",
        {"prep_as<pet"},
    ),
    "phrasal verb": (
        "rounded/round/VERB/0/root up/up/ADP/1/compound:prt cows/cow/NOUN/1/obj",
        "rounded/round/VERB/0/ROOT up/up/ADP/1/prt cows/cow/NOUN/1/dobj",
        "round up",
        {"obj>cow"},
    ),
    "compound": (
        "happy/happy/ADJ/3/amod wedding/wedding/NOUN/3/compound days/day/NOUN/0/root",
        "happy/happy/ADJ/3/amod wedding/wedding/NOUN/3/compound days/day/NOUN/0/ROOT",
        "wedding day",
        {"amod>happy"},
    ),
}


def conllu(sentence):
    words = (word.split("/") for word in sentence.split())
    rows = (
        f"{index}\t{form}\t{lemma}\t{pos}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for index, (form, lemma, pos, head, relation) in enumerate(words, 1)
    )
    return "".join(rows) + "\n"


@pytest.fixture(scope="module")
def treebank(loaded, tmp_path_factory):
    def load(sentences, **options):
        path = tmp_path_factory.mktemp("treebank") / "trees.conllu"
        path.write_text("".join(map(conllu, sentences)), encoding="utf-8")
        return loaded(path, min_term_count=1, min_feature_count=1, **options)

    return load


@pytest.fixture(scope="module", params=[0, 1], ids=["universal", "spacy"])
def corpus(request, treebank):
    return treebank(construction[request.param] for construction in CONSTRUCTIONS.values())


def features(corpus, term):
    rows = corpus.sql("select feature from vectors where term = ?", [term]).fetchall()
    return {feature for (feature,) in rows}


@pytest.mark.parametrize("name", CONSTRUCTIONS)
def test_both_label_sets_give_the_same_features(corpus, name):
    *_, term, expected = CONSTRUCTIONS[name]

    assert features(corpus, term) == expected


def test_the_words_of_a_multiword_term_keep_their_vectors(corpus):
    assert features(corpus, "day") == {"amod>happy", "compound>wedding"}
    assert features(corpus, "round") == {"obj>cow"}


# As spaCy's German models label them.
GERMAN = {
    "Der/der/DET/2/nk Hund/Hund/NOUN/3/sb hat/haben/AUX/0/ROOT große/groß/ADJ/5/nk "
    "Knochen/Knochen/NOUN/6/oa gefressen/fressen/VERB/3/oc": {
        "fressen": {"subj>hund", "obj>knochen"},
        "knochen": {"obj<fressen", "amod>groß"},
    },
    "Feste/Fest/NOUN/2/sb fanden/finden/VERB/0/ROOT im/in/ADP/2/mo Garten/Garten/NOUN/3/nk "
    "statt/statt/ADV/2/svp": {"stattfinden": {"subj>fest", "prep_in>garten"}, "finden": set()},
    "Diebe/Dieb/NOUN/2/sb sind/sein/AUX/0/ROOT von/von/ADP/5/sbp Wachen/Wache/NOUN/3/nk "
    "gefasst/fassen/VERB/6/oc worden/werden/AUX/2/oc": {"fassen": {"obj>dieb", "subj>wache"}},
    "Kinder/Kind/NOUN/2/sb werden/werden/AUX/0/ROOT Feigen/Feige/NOUN/6/oa und/und/CCONJ/3/cd "
    "Nüsse/Nuss/NOUN/4/cj essen/essen/VERB/2/oc": {
        "essen": {"subj>kind", "obj>feige", "obj>nuss"},
        "nuss": {"obj<essen", "conj<feige"},
    },
    "Saft/Saft/NOUN/2/sb ist/sein/AUX/0/ROOT ein/ein/DET/4/nk Getränk/Getränk/NOUN/2/pd": {
        "saft": {"subj<getränk"}
    },
}


def test_german_labels_give_the_same_features(treebank):
    corpus = treebank(GERMAN, language="de")

    expected = {term: found for terms in GERMAN.values() for term, found in terms.items()}
    assert {term: features(corpus, term) for term in expected} == expected
    assert corpus.sql("select feature from features('GROSSE')").fetchall() == [("amod<knochen",)]


def test_a_dutch_separable_verb_is_one_term(treebank):
    sentences = [
        "belt/bellen/VERB/0/root Jan/Jan/PROPN/1/obj op/op/ADP/1/compound:prt",
        "belde/op_bellen/VERB/0/root Els/Els/PROPN/1/obj op/op/ADP/1/compound:prt",
        "opgebeld/opbellen/VERB/0/root Wim/Wim/PROPN/1/obj",
    ]

    corpus = treebank(sentences, language="nl")

    assert features(corpus, "opbellen") == {"obj>jan", "obj>els", "obj>wim"}


def test_a_korean_treebanks_particles_are_no_part_of_a_term(treebank):
    corpus = treebank(["사과를/사과+를/NOUN/2/obj 먹었다/먹+었+다/VERB/0/root"], language="none")

    assert features(corpus, "사과") == {"obj<먹"}


def test_a_german_treebanks_separable_verbs_are_one_term(loaded, shared_data):
    corpus = loaded(shared_data / "conllu" / "de_pud.conllu.gz", language="de", min_term_count=1)

    forms = corpus.sql("select form from forms where term = 'stattfinden'").fetchall()
    assert {("fand statt",), ("stattgefunden",)} <= set(forms)
    assert not features(corpus, "finden statt")


@pytest.mark.parametrize(
    ("name", "documents", "sentences", "words"),
    [
        ("en_ewt", 1174, 16622, 254818),
        ("en_partut", 1, 2090, 49634),
        ("de_pud", 397, 1000, 21332),
        ("zh_pud", 1000, 1000, 21415),
    ],
)
def test_treebanks_load_whole(loaded, shared_data, name, documents, sentences, words):
    corpus = loaded(shared_data / "conllu" / f"{name}.conllu.gz")

    stored = "select sum(parse[-1].sentence + 1), sum(len(parse)) from _osql.parses"
    assert corpus.sql(stored).fetchall() == [(sentences, words)]
    assert corpus.info()["documents"] == documents
    assert corpus.info()["weights"] > 1000
