"""Fits the weights of the method `runs`, and the confidence of every order method.

    python -m benchmarks.fit_order --on CORPUS GOLD... [--manual CORPUS GOLD]... [--write]

Prints cross-validated scores. docs/order-methods.md has the command behind the shipped weights.
"""

import argparse
import zlib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.optimize import minimize
from scipy.special import expit

from ordersql import NoEvidenceError, UnknownTermError
from ordersql.evaluate.order_scores import REFUSED, Gold, Scores, compare, read_gold
from ordersql.order import confidence, likeliest
from ordersql.order.labels import read_labels
from ordersql.order.methods import COUNTING_METHODS, count_solution
from ordersql.order.query import Query
from ordersql.order.result import SURE
from ordersql.order.runs import Cells, by_runs
from ordersql.order.score import Score
from ordersql.order.search import Deadline
from ordersql.store.database import Database
from ordersql.store.engine import literal
from ordersql.support.resources import ROOT

WEIGHTS_PATH = ROOT / "sql" / "order" / "order_weights.sql"
FOR_CONFIDENCE = "confidence: "  # starts the name of a signal that ranks no orders
FROM_LABELS = "label: "
SETTLING = ("label: amount", "label: level", "label: midpoint inside")
FROM_LAYOUT = "shown: "
UNFITTED = {"alternatives beside": 6}  # no gold has branches; this keeps those of a fork together
FOLDS = 8
MANUAL = "manual"  # starts the source of a corpus that is held out as a whole, with its number
UNRELATED_SETS = 100
GOLD_PAIRS = 40
UNORDERED = "unordered"  # starts the source of a set that has no right order
COMMON_MENTIONS = 200
REVERSED_CREDIT = 0.1  # of a reversed answer, beside 1 for a forward one
RIDGE = 1
LABEL_FREEDOM = 12  # how much larger the ridge lets the weight of a label's signal grow
LAYOUT_FREEDOM = 2
WEIGHTS = pa.schema({"_model": pa.string(), "_signal": pa.string(), "_weight": pa.float64()})


class Example(NamedTuple):
    source: str
    gold: Gold  # with its terms as the query numbers them
    cells: pa.Table  # the rows of `_osql.order_cells`
    signals: Cells  # each signal as a model of its own, with weight 1

    @property
    def fold(self):
        """By id, so that a sequence is held out of all corpora at once."""
        if self.is_manual:
            return int(self.source.split()[1]) % FOLDS
        return zlib.crc32(self.gold.id.encode()) % FOLDS

    @property
    def has_order(self):
        return not self.source.startswith(UNORDERED)

    @property
    def is_column(self):
        return "columns/" in self.source

    @property
    def is_manual(self):
        return self.source.startswith(MANUAL)

    @property
    def reported_as(self):
        return "manuals, each left out in turn" if self.is_manual else self.source

    @property
    def is_worded(self):
        """Whether it is a sequence that the text alone can order."""
        meets = self.signals.tallies["document"]
        return not (self.is_column or self.is_manual) and (meets + meets.T).any(axis=1).all()

    @property
    def rising(self):
        """The example to learn from: a column runs low to high, whichever way its gold does."""
        order = np.argsort(self.gold.ranks)
        settled = self.signals.tallies["by labels"][np.ix_(order, order)]
        if not self.is_column or np.tril(settled).sum() <= np.triu(settled).sum():
            return self
        return self._replace(gold=self.gold._replace(ranks=-self.gold.ranks))

    @property
    def answered(self):
        return self.signals.meets.any(axis=1).all()


class Lesson(NamedTuple):
    fold: int
    is_worded: bool
    leans: dict[str, float]
    rivals: tuple[np.ndarray, np.ndarray]


def numbered(database, gold):
    query = Query(database, gold.terms, "fitting", len(gold.terms))
    ranks = gold.ranks[[gold.terms.index(term) for term in query.terms]]
    return query, Gold(gold.id, query.terms, ranks)


def weighed(database, cells, n, models):
    rows = [
        {"_model": model, "_signal": signal, "_weight": float(weight)}
        for model, weights in models.items()
        for signal, weight in weights.items()
    ]
    with database.lending(cells=cells, weights=pa.Table.from_pylist(rows, schema=WEIGHTS)):
        return Cells(n, database.arrays("from _osql.cell_arrays('cells', 'weights')"))


def example_of(database, source, gold):
    query, gold = numbered(database, gold)
    read_labels(query)
    both = "from _osql.order_cells($1, $2, null) union all from _label_cells"
    cells = database.arrow(both, [query.spellings, query.keys])
    names = {row["_signal"] for row in cells.to_pylist() if row["_scope"] != "tally"}
    alone = weighed(database, cells, len(query), {name: {name: 1} for name in names})
    return Example(source, gold, cells, alone)


def examples_of(database, source, sequences):
    return [example_of(database, source, gold) for gold in sequences]


def unrelated(examples):
    """Sets of common terms from different sequences, in random order: no answer deserves trust."""
    random = np.random.default_rng(0)
    terms = sorted(
        {
            term
            for example in examples
            for term, count in zip(
                example.gold.terms, example.signals.tallies["mentions"], strict=True
            )
            if count >= COMMON_MENTIONS
        }
    )
    sizes = random.integers(2, 7, UNRELATED_SETS if len(terms) >= 100 else 0)
    return [
        Gold(f"unrelated-{i}", random.choice(terms, n, replace=False).tolist(), np.arange(n))
        for i, n in enumerate(sizes)
    ]


def neighbours(examples):
    """Pairs from the gold, so that not every query of two terms is a random one."""
    chosen = np.random.default_rng(0).permutation(len(examples))[:GOLD_PAIRS]
    golds = [examples[number].gold for number in chosen]
    return [Gold(g.id, [g.terms[t] for t in np.argsort(g.ranks)[:2]], np.arange(2)) for g in golds]


def read_sets(file):
    """The source's prefix and its sets. Those of a file without ranks have no order."""
    table = pd.read_csv(file, na_filter=False, dtype=str)
    if "rank" in table:
        return "", read_gold(file)
    sets = table.groupby("sequence_id")["term"]
    return f"{UNORDERED} ", [Gold(name, list(t), np.arange(len(t))) for name, t in sets]


def rivals(example, names):
    """Each signal's score for orders near the gold, both ways round, and each order's credit."""
    n, random = len(example.gold.terms), np.random.default_rng(0)
    gold = np.argsort(example.gold.ranks)
    if n < likeliest.MOST_TO_LIST:
        orders = likeliest.all_orders(n)
    else:
        noise = random.normal(size=(300, n)) * random.uniform(0.5, 3, (300, 1))
        near = [
            likeliest.neighbours(Score.zero(n), gold.tolist()),
            gold[np.argsort(np.arange(n) + noise)],
        ]
        orders = likeliest.distinct(np.concatenate(near))
    steps = np.diff(example.gold.ranks[orders])
    right = np.stack([(steps >= 0).all(axis=1), (steps <= 0).all(axis=1)], axis=1)
    scores = np.stack([example.signals.scores[name](orders).ravel() for name in names], 1)
    return scores - scores.mean(axis=0), (right + REVERSED_CREDIT * right[:, ::-1]).ravel()


def fit_order(tables, freedom, fixed):
    """Maximises the probability of the gold orders among their rivals. No weight is negative."""
    scores, credits = (np.concatenate(parts) for parts in zip(*tables, strict=True))
    sizes = np.array([len(credit) for _, credit in tables])
    starts = sizes.cumsum() - sizes
    scale = np.sqrt(np.mean([np.mean(table**2, axis=0) for table, _ in tables], axis=0)) + 1e-9
    scale /= freedom
    scores /= scale

    def loss(weights):
        totals = scores @ weights
        odds = np.exp(totals - np.maximum.reduceat(totals, starts).repeat(sizes)) + 1e-200
        every, gold = np.add.reduceat(odds, starts), np.add.reduceat(odds * credits, starts)
        slope = odds * (1 / every.repeat(sizes) - credits / gold.repeat(sizes))
        return np.log(every / gold).sum(), slope @ scores

    return ridge(loss, fixed * scale, lowest=0) / scale


def fit_chance(inputs, outcomes, lowest=None, freedom=1, fixed=np.nan):
    """Logistic regression."""
    table = np.array([list(row.values()) for row in inputs], float)
    scale = (np.sqrt(np.mean(table**2, axis=0)) + 1e-9) / freedom
    table, outcomes = table / scale, np.array(outcomes, float)

    def loss(weights):
        odds = table @ weights
        return (np.logaddexp(0, odds) - outcomes * odds).sum(), (expit(odds) - outcomes) @ table

    return named(inputs[0], ridge(loss, fixed * scale, lowest) / scale)


def ridge(loss, fixed, lowest):
    """The best weights. Only those that are NaN in `fixed` are free."""

    def penalised(weights):
        value, slope = loss(weights)
        return value + RIDGE * weights @ weights, slope + 2 * RIDGE * weights

    bounds = [(lowest, None) if np.isnan(weight) else (weight, weight) for weight in fixed]
    return minimize(penalised, np.nan_to_num(fixed), jac=True, bounds=bounds).x


def named(names, weights):
    return {name: round(float(w), 3) for name, w in zip(names, weights, strict=True) if w}


def leans_of(database, example, names):
    """How much each signal prefers the gold order to its reverse."""
    order = np.argsort(example.gold.ranks).tolist()
    margins = [example.signals.scores[name].margin(order) for name in names]
    leans = database.value("select [_osql.lean(m, $2) for m in $1]", [margins, len(order)])
    return dict(zip(names, leans, strict=True))


def fit_runs(lessons):
    """The text's signals are fitted first, without the labels and lists that many terms lack."""
    names = list(lessons[0].leans)
    are_later = np.array([name.startswith((FROM_LABELS, FROM_LAYOUT)) for name in names])
    # Amounts and levels are silent on most sets, and nearly always right on the rest.
    freedom = np.array([LABEL_FREEDOM if name in SETTLING else 1 for name in names])
    freedom[[name.startswith(FROM_LAYOUT) for name in names]] = LAYOUT_FREEDOM
    worded = [lesson for lesson in lessons if lesson.is_worded]

    def order(chosen, fixed):
        return named(names, fit_order([lesson.rivals for lesson in chosen], freedom, fixed))

    def direction(chosen, fixed):
        return fit_chance([lesson.leans for lesson in chosen], [1] * len(chosen), 0, freedom, fixed)

    models = {}
    for model, fit_on in (("runs order", order), ("runs direction", direction)):
        text = fit_on(worded, np.where(are_later, 0, np.nan))
        fixed = np.where(are_later, np.nan, [text.get(name, 0) for name in names])
        models[model] = fit_on(lessons, fixed)
    models["runs order"] |= UNFITTED
    return models


def judged(gold, solution):
    ranks = np.cumsum([0, *(not tied for tied in solution.tied)])
    return compare(gold, ranks[np.argsort(solution.order)])


def fit_counting(database, sequences):
    """Confidence for the methods that count documents."""
    outcomes = defaultdict(list)
    for query, gold in (numbered(database, gold) for gold in sequences):
        for method in COUNTING_METHODS:
            try:
                solution = count_solution(query, method, Deadline(5))
            except (NoEvidenceError, UnknownTermError):
                continue
            outcomes[method].append((query.precedence, solution.order, judged(gold, solution)))
    models = {}
    for method, rows in outcomes.items():
        models[f"{method} confidence"] = fit_chance(
            [confidence.count_inputs(counts, order) for counts, order, _ in rows],
            [scores.exact for _, _, scores in rows],
        )
    directed = [row for method in ("total", "partial", "kemeny") for row in outcomes[method]]
    models["count direction"] = fit_chance(
        [confidence.count_direction_inputs(counts, order) for counts, order, _ in directed],
        [scores.tau > 0 for _, _, scores in directed],
    )
    return models


def sequences(examples):
    return [e for e in examples if e.has_order and not e.is_column and not e.is_manual]


def collect(corpora, with_counting=True):
    """The slow part: the evidence for every sequence. The first corpus also calibrates."""
    examples, counting = [], None
    for corpus, *files in corpora:
        with Database(corpus) as database:
            for file in files:
                prefix, sets = read_sets(file)
                whose = "our " * Path(file).resolve().is_relative_to(ROOT)
                name = f"{Path(file).parent.name}/{Path(file).stem}"
                source = f"{prefix}{whose}`{name}` on {Path(corpus).stem}"
                examples += examples_of(database, source, sets)
            if counting is None and with_counting:
                counting = fit_counting(
                    database, [e.gold for e in sequences(examples)] + unrelated(sequences(examples))
                )
            if corpus == corpora[0][0]:
                worded = sequences(examples)
                examples += examples_of(database, f"{UNORDERED} random words", unrelated(worded))
                examples += examples_of(database, "pairs of neighbours", neighbours(worded))
    return examples, counting


def collect_manuals(manuals):
    examples = []
    for number, (corpus, gold) in enumerate(manuals):
        with Database(corpus) as database:
            source = f"{MANUAL} {number} {Path(corpus).stem}"
            examples += examples_of(database, source, read_gold(gold))
    return examples


def fit(database, examples):
    """The models of `runs`, and for each source the scores and confidence on held-out folds.

    The confidence is fitted to those answers. `database` lends only its macros.
    """
    training = [e.rising for e in examples if e.answered and e.has_order and len(e.gold.terms) > 2]
    every = sorted({name for example in training for name in example.signals.scores} - {*UNFITTED})
    names = [name for name in every if not name.startswith(FOR_CONFIDENCE)]
    lessons = [
        Lesson(e.fold, e.is_worded, leans_of(database, e, names), rivals(e, names))
        for e in training
    ]
    answers = []
    for fold in range(FOLDS):
        models = fit_runs([lesson for lesson in lessons if lesson.fold != fold])
        for example in examples:
            if example.fold == fold and example.answered:
                cells = weighed(database, example.cells, len(example.gold.terms), models)
                answer = by_runs(database, cells, Deadline(30))
                inputs = answer.inputs | {
                    name: example.signals.scores[name].of(answer.solution.order)
                    for name in every
                    if name not in names
                }
                scores = judged(example.gold, answer.solution) if example.has_order else REFUSED
                answers.append((example, scores, inputs))

    def calibration(left_out=None):
        kept = [(inputs, scores.exact) for e, scores, inputs in answers if e.fold != left_out]
        return fit_chance(*zip(*kept, strict=True))

    by_fold = [calibration(fold) for fold in range(FOLDS)]
    results = defaultdict(list)
    for example, scores, inputs in answers:
        log_odds = sum(weight * inputs[name] for name, weight in by_fold[example.fold].items())
        results[example.reported_as].append((*scores, expit(log_odds)))
    for example in examples:
        if not example.answered:
            results[example.reported_as].append((*REFUSED, 0))
    return fit_runs(lessons) | {"runs confidence": calibration()}, results


def report(results):
    names = [*Scores._fields, "confidence", "sure", "sure_exact"]
    print(f"{'cross-validated':52}", *(f"{name:>10}" for name in names))
    for source, rows in sorted(results.items()):
        table = np.array(rows)
        sure = table[:, -1] >= SURE
        values = [*table.mean(axis=0), sure.mean(), table[sure, 0].sum() / max(sure.sum(), 1)]
        print(f"{source:52}", *(f"{value:10.3f}" for value in values))


def output_weights(models, path, write):
    """Prints or rewrites the weights file, with these models as its rows."""
    rows = [
        f"        ({literal(model)}, {literal(signal)}, {weight})"
        for model, weights in models.items()
        for signal, weight in weights.items()
    ]
    head, _, rest = path.read_text(encoding="utf-8").partition("values\n")
    text = head + "values\n" + ",\n".join(rows) + rest[rest.index("\n    ) as") :]
    if write:
        path.write_text(text, encoding="utf-8")
    else:
        print(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--on", nargs="+", action="append", required=True, metavar="CORPUS GOLD")
    parser.add_argument("--manual", nargs=2, action="append", default=[], metavar="CORPUS GOLD")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    options = parser.parse_args()
    examples, counting = collect(options.on)
    with Database(options.on[0][0]) as database:
        models, results = fit(database, examples + collect_manuals(options.manual))
    report(results)
    output_weights(models | counting, WEIGHTS_PATH, options.write)


if __name__ == "__main__":
    main()
