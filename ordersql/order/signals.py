"""The signals that `runs` weighs. Each turns the evidence into a score for any order."""

from __future__ import annotations

import numpy as np

from ordersql.order.evidence import Evidence
from ordersql.order.score import MOST_RUN_PAIRS, Score
from ordersql.order.search import Floats

# Rarer terms count as equally rare, so that chance counts never break a tie.
_RARE = 20
_LONG_LIST = 6
_LISTS = ("list", "commas", "series")


def signals(evidence: Evidence) -> dict[str, Score]:
    n = len(evidence)
    commonness = np.log(np.maximum(evidence.mentions, _RARE))
    commoner = np.subtract.outer(commonness, commonness)
    very = np.log((evidence.graded + 0.1) / (np.maximum(evidence.mentions, _RARE) + 5))
    # From 0 to 1: how surely the terms are adjectives on a scale.
    gradable = np.tanh(np.mean(evidence.graded / (evidence.mentions + _RARE)) / 0.01)
    rarer_later = np.tanh(commoner / 2) / n
    found = {
        "dates": Score(n, before=evidence.earlier * evidence.capitals),
        "milder first": Score(n, before=gradable * np.tanh(np.subtract.outer(very, very) / 2) / n),
        "rarer adjective later": Score(n, before=gradable * rarer_later),
        "commoner word later": Score(
            n, before=(gradable - 1) * (1 - evidence.capitals) * rarer_later
        ),
        # Common terms meet everything, so their meetings say less about being neighbours.
        "common ends": Score(n, beside=-np.add.outer(commonness, commonness)),
        "nested beside": Score(n, beside=evidence.nested + evidence.nested.T),
        "next: document": Score(n, beside=_log_odds(evidence.pairs("document", neighbours=True))),
    }
    for kind in ("list", "phrase", "passage", "sequence", "intensity"):
        found[f"before: {kind}"] = Score(n, before=_log_odds(evidence.pairs(kind)) / n)
    for kind in ("list", "sentence"):
        found[f"beside: {kind}"] = Score(n, beside=_log_meetings(evidence, kind, 0.1))
    found["beside: topic"] = Score(n, beside=_log_meetings(evidence, "topic", 0.3 * n**2))
    # "From black to white" leaves out what lies between; so, of three terms, does "black or white".
    found["apart: range"] = Score(n, beside=-_log_meetings(evidence, "range", 1))
    couples = evidence.pairs("list", alone=True)
    found["apart: couple"] = Score(n, beside=-np.log(couples + couples.T + 0.5) * (n == 3))
    for kind in (*_LISTS, "phrase", "passage", "document", "between"):
        found[f"whole: {kind}"] = Score(n, runs=_run_shares(evidence, kind))
    return found


def _log_meetings(evidence: Evidence, kind: str, prior: float) -> Floats:
    meetings = evidence.pairs(kind, neighbours=True)
    return np.asarray(np.log1p((meetings + meetings.T) / prior))


def _log_odds(weights: Floats) -> Floats:
    return np.asarray(np.log(weights + 0.5) - np.log(weights.T + 0.5))


def _run_shares(evidence: Evidence, kind: str) -> dict[tuple[int, ...], float]:
    """Runs of three terms or more. Repeats of a run, and further runs, add less and less."""
    groups = [(terms, np.sqrt(w)) for terms, w in evidence.runs.get(kind, []) if terms.shape[1] > 2]
    damping = (1 + sum(roots.sum() for _, roots in groups)) ** 0.5
    shares: dict[tuple[int, ...], float] = {}
    for terms, roots in groups:
        most = MOST_RUN_PAIRS // terms.shape[1] ** 2  # about half of what `Score` keeps
        runs = map(tuple, terms[:most].tolist())
        # Long loose runs arise by chance; a long list does not.
        length = max(1, terms.shape[1] / _LONG_LIST) ** 2 if kind in _LISTS else 1
        shares |= dict(zip(runs, (roots[:most] * length / damping).tolist(), strict=True))
    return shares
