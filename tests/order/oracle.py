"""The formulas of Rubens et al., by brute force. A document or a term is words between spaces."""

import math
from functools import cache
from itertools import combinations, pairwise, permutations


@cache
def spans(document, term):
    tokens, words = document.split(), term.split()
    stretches = [(start, start + len(words)) for start in range(len(tokens))]
    return [(start, stop) for start, stop in stretches if tokens[start:stop] == words]


def holds(document, terms, max_gap=None, after=None):
    """Tries every occurrence of every term."""
    if not terms:
        return True
    most = math.inf if max_gap is None else max_gap
    return any(
        holds(document, terms[1:], max_gap, stop)
        for start, stop in spans(document, terms[0])
        if after is None or 0 <= start - after <= most
    )


def df(documents, terms, max_gap=None):
    return sum(holds(document, terms, max_gap) for document in documents)


def ngd(documents, a, b):
    """Eq. 7, or None where it is undefined."""
    one, other = df(documents, [a]), df(documents, [b])
    both = sum(holds(document, [a]) and holds(document, [b]) for document in documents)
    if not both or min(one, other) == len(documents):
        return None
    logs = math.log(one), math.log(other)
    return (max(logs) - math.log(both)) / (math.log(len(documents)) - min(logs))


def best_orders(items, score):
    """Every permutation with the highest score, alphabetically."""
    scores = {order: score(order) for order in permutations(sorted(items))}
    best = max(scores.values())
    return [list(order) for order, value in scores.items() if value == best]


def agreement(counts, order):
    return sum(counts[a, b] for a, b in combinations(order, 2))


def chain_score(distances, order, largest):
    """Eq. 9: first the fewest undefined links, then the product of the others."""
    links = [distances[a, b] for a, b in pairwise(order)]
    known = [link for link in links if link is not None and not math.isnan(link)]
    log_product = math.fsum(math.log(max(link, 1e-12)) for link in known)
    return len(known), round(log_product if largest else -log_product, 8)


def tied_groups(order, rivals):
    """Cuts `order` only where every rival has the same terms before the cut."""
    cuts = [k for k in range(len(order) + 1) if all({*r[:k]} == {*order[:k]} for r in rivals)]
    return [order[low:high] for low, high in pairwise(cuts) if high - low > 1]
