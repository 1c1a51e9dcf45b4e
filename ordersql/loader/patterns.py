"""Fits the tables behind the `hybrid` measure."""

from ordersql.loader.counting import Counter
from ordersql.loader.hybrid.search import patterns_to_match, search
from ordersql.loader.hybrid.smoothing import smooth
from ordersql.loader.lemmas import NO_LANGUAGE
from ordersql.loader.settings import Settings
from ordersql.progress import stage


def fit_patterns(counter: Counter, settings: Settings) -> None:
    """With no match the tables stay empty, and `hybrid` is feature inclusion alone."""
    engine = counter.engine
    is_english = settings.language in ("en", NO_LANGUAGE, None)
    patterns = patterns_to_match(engine, is_english)
    if not patterns or not engine.value("select count(*) from _osql.terms"):
        return
    engine.run("set variable is_english = ?", [is_english])
    search(counter, patterns)
    if engine.value("select count(*) from _osql.matches"):
        with stage("Smoothing pattern evidence"):
            smooth(engine)
