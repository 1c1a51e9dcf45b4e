"""Fits the tables behind the `hybrid` measure."""

from ordersql.derive.batches import Tasks
from ordersql.derive.hybrid.search import patterns_to_match, search
from ordersql.store.lemmas import NO_LANGUAGE
from ordersql.store.settings import Settings
from ordersql.support.progress import stage


def fit_patterns(tasks: Tasks, settings: Settings) -> None:
    """With no match the tables stay empty, and `hybrid` is feature inclusion alone."""
    engine = tasks.engine
    is_english = settings.language in ("en", NO_LANGUAGE, None)
    patterns = patterns_to_match(engine, is_english)
    if not patterns or not engine.value("select count(*) from _osql.terms"):
        return
    engine.run("set variable is_english = ?", [is_english])
    search(tasks, patterns)
    if engine.value("select count(*) from _osql.matches"):
        # SciPy is slow to import, and a load without features needs none of it.
        from ordersql.derive.hybrid.smoothing import smooth

        with stage("Smoothing pattern evidence"):
            smooth(engine)
