"""Lists against WordNet 3.0 (`apt-get install wordnet-base`), on held-out seeds."""

from collections import Counter, defaultdict
from pathlib import Path

import ordersql
from benchmarks.corpora import Bench
from benchmarks.pages import table
from ordersql.expansion.lookup import find_terms
from ordersql.expansion.synonyms.proposals import propose

WORDNET = Path("/usr/share/wordnet")
SEEDS = {
    "nouns": "bird fish insect vegetable metal disease language religion instrument vehicle tree "
    "flower drink fabric building profession emotion mineral dance crime science boat cheese "
    "mammal organ reptile fuel currency spice container storm relative poem road drug shape color "
    "dog gas school",
    "verbs": "destroy build speak walk eat teach choose help begin hide throw win create damage "
    "ask remove praise shrink connect steal",
}
_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_ENDINGS = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")]

Synset = tuple[str, str]


class WordNet:
    def __init__(self) -> None:
        self._words: dict[Synset, list[str]] = {}
        self._links: dict[Synset, list[tuple[str, Synset]]] = {}
        self._senses: defaultdict[str, list[Synset]] = defaultdict(list)
        for part, name in _PARTS.items():
            for line in (WORDNET / f"data.{name}").read_text("latin-1").splitlines():
                if not line.startswith(" "):
                    self._add(part, line.partition("|")[0].split())

    def _add(self, part: str, fields: list[str]) -> None:
        synset, end = (part, fields[0]), 4 + 2 * int(fields[3], 16)
        words = (word.lower().partition("(")[0] for word in fields[4:end:2])
        self._words[synset] = [word.replace("_", " ").replace("-", " ") for word in words]
        self._links[synset] = [
            (fields[at], (fields[at + 2].replace("s", "a"), fields[at + 1]))
            for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        ]
        for word in self._words[synset]:
            self._senses[word].append(synset)

    def relation(self, seed: str, term: str) -> str:
        """In any sense: right (a synonym, hyponym or instance), opposite, wrong or unknown."""
        spellings = [term] if term in self._senses else _bases(term)
        senses = {sense for word in spellings for sense in self._senses.get(word, ())}
        level = own = set(self._senses[seed])
        below = set(own)
        while level := self._linked(level, "~") - below:
            below |= level
        if senses & self._linked(own, "!") and not senses & own:
            return "opposite"
        return "right" if senses & below else "wrong" if senses else "unknown"

    def _linked(self, synsets: set[Synset], sign: str) -> set[Synset]:
        return {to for one in synsets for link, to in self._links[one] if link.startswith(sign)}


def _bases(term: str) -> list[str]:
    return [term.removesuffix(end) + base for end, base in _ENDINGS if term.endswith(end)]


def lists_of(corpus: ordersql.Corpus) -> str:
    wordnet, rows = WordNet(), []
    for name, text in SEEDS.items():
        seeds = {t.term_id: seed for seed, t in find_terms(corpus._database, text.split()).items()}
        top_ten = Counter(
            wordnet.relation(seed, term)
            for seed in seeds.values()
            for term in corpus.expand(seed, top=10)["term"]
        )
        by_seed = defaultdict(list)
        for found in propose(corpus._database, list(seeds), "hybrid", 20, None):
            by_seed[found.seed_id].append(wordnet.relation(seeds[found.seed_id], found.term))
        ruled = Counter(relation for found in by_seed.values() for relation in found[:20])
        shares = [ruled[relation] / ruled.total() for relation in ("right", "unknown", "opposite")]
        precision = top_ten["right"] / top_ten.total()
        rows.append([f"{len(seeds)} {name}", precision, len(by_seed), ruled.total(), *shares])
    header = ["Seeds", "`expand`, precision at 10", "Seeds with a rule", "Rule terms"]
    return table([*header, "Right", "Not in WordNet", "Antonyms"], rows)


def lists(wiki: Bench) -> str:
    with wiki.open() as corpus:
        return lists_of(corpus)
