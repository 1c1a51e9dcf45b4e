import csv
import shutil

import numpy as np
import pandas as pd
import pytest

import ordersql
from ordersql.expansion import screen, thesaurus
from ordersql.store.database import Database


def counts_frame(rows):
    return pd.DataFrame(rows, columns=["term", "feature", "count"])


@pytest.fixture(scope="module")
def large(loaded):
    """More terms than the LIN cut keeps, and twins that tie everywhere."""
    rng = np.random.default_rng(0)
    rows = []
    for number in range(1100):
        features = set(rng.zipf(1.3, rng.integers(3, 80)) % 400)
        vector = [(f"f{feature}", rng.integers(4, 30)) for feature in sorted(features)]
        for twin in ["a", "b"][: 1 + (number % 3 == 0)]:
            rows += [(f"t{number}{twin}", *entry) for entry in vector]
    return loaded(counts_frame(rows), counts=True)


@pytest.mark.parametrize(
    ("measure", "top", "n_seeds"),
    [("balapinc", 20, 200), ("balapinc", 1200, 40), ("lin", 5, 40), ("hybrid", 5, 17)],
)
def test_lists_equal_those_of_expand(large, tmp_path, measure, top, n_seeds):
    seeds = [term for (term,) in large.sql("select term from terms order by term").fetchall()]
    seeds = seeds[:n_seeds]

    n_rows = large.thesaurus(seeds, measure, top, output=tmp_path / "t.parquet")

    written = pd.read_parquet(tmp_path / "t.parquet")
    assert len(written) == n_rows > 0
    for seed in seeds[:: n_seeds // 12]:
        found = written[written.seed == seed]
        expected = large.expand(seed, measure, top)
        assert found[["term", "score"]].values.tolist() == expected.values.tolist()
        assert found["rank"].tolist() == list(range(1, len(found) + 1))


def test_the_screen_estimates_every_score_to_within_its_rounding(large, tmp_path):
    terms = large.sql("select term from _osql.terms order by term_id").df().term.to_numpy()
    with Database(large.path) as database:
        screen.save_matrix(database, tmp_path)
    estimator, seeds = screen.Screen(tmp_path), np.array([0, 7, 500])

    for seed, lin in zip(seeds, estimator.lin(seeds), strict=True):
        exact = large.score([(term, terms[seed]) for term in terms], measures=["lin", "balapinc"])
        exact.loc[seed, ["lin", "balapinc"]] = 0
        near = np.flatnonzero(lin)

        assert lin == pytest.approx(exact.lin.to_numpy(), rel=1e-5)
        balapinc = estimator.balapinc(near, seed, lin[near])
        assert balapinc == pytest.approx(exact.balapinc[near].to_numpy(), rel=1e-5)


@pytest.fixture
def small(loaded):
    rows = [("=cmd()", "f", 20), ("food", "f", 20), ("food", "g", 20), ("stone", "h", 90)]
    return loaded(counts_frame(rows), counts=True)


def test_a_stored_thesaurus_is_replaced_not_doubled_and_never_stale(small, caplog):
    small.thesaurus()
    small.thesaurus(["food"])
    stored = "select seed, term from thesaurus order by seed"
    assert small.sql(stored).fetchall() == [("=cmd()", "food"), ("food", "=cmd()")]

    with ordersql.load(counts_frame([("x", "f", 30)]), small.path, append=True) as grown:
        assert grown.sql(stored).fetchall() == []
    assert "thesaurus is dropped" in caplog.text


def test_csv_cells_are_not_formulas(small, tmp_path):
    small.thesaurus(["food", "unheard"], output=tmp_path / "t.csv")

    with (tmp_path / "t.csv").open() as file:
        assert [row[:2] for row in csv.reader(file)] == [["seed", "term"], ["food", "'=cmd()"]]


def test_an_interrupted_run_resumes(small, tmp_path, monkeypatch):
    expand_batch, batches = thesaurus.expand_batch, []

    def interrupted_once(request, seed_ids, part):
        batches.append(seed_ids)
        if len(batches) == 3:
            raise KeyboardInterrupt
        expand_batch(request, seed_ids, part)

    monkeypatch.setattr(thesaurus, "_SEEDS_PER_SQL_BATCH", 1)
    monkeypatch.setattr(thesaurus, "expand_batch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        small.thesaurus(output=tmp_path / "t.csv", workers=1)
    assert not (tmp_path / "t.csv").exists()

    assert small.thesaurus(output=tmp_path / "t.csv", workers=1) == 2
    assert batches == [[0], [1], [2], [2]]
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


def test_the_seed_file_is_not_overwritten(small, tmp_path):
    (seeds := tmp_path / "seeds.csv").write_text("food\n")

    with pytest.raises(ordersql.InputError, match="holds the seeds"):
        small.thesaurus(seeds, output=seeds)
    with pytest.raises(ordersql.InputError, match="no folder"):
        small.thesaurus(seeds, output=tmp_path / "missing" / "t.csv")

    assert seeds.read_text() == "food\n"


@pytest.fixture
def project(tmp_path):
    """A folder with a corpus and its source."""
    (folder := tmp_path / "project").mkdir()
    counts_frame([("juice", "f", 20), ("food", "f", 20), ("stone", "h", 90)]).to_csv(
        folder / "counts.csv", index=False
    )
    ordersql.load(folder / "counts.csv", folder / "c.duckdb", counts=True).close()
    return folder


def assert_refused(db, output, reason):
    before = output.read_bytes()
    with ordersql.connect(db) as corpus, pytest.raises(ordersql.InputError, match=reason):
        corpus.thesaurus(output=output)
    assert output.read_bytes() == before


def test_a_source_is_not_overwritten_even_after_its_folder_is_renamed(project):
    assert_refused(project / "c.duckdb", project / "counts.csv", "is a source")

    renamed = project.rename(project.with_name("renamed"))

    assert_refused(renamed / "c.duckdb", renamed / "counts.csv", "is a source")


def test_a_source_that_was_loaded_through_a_link_is_not_overwritten(project):
    (project / "link.csv").symlink_to("counts.csv")
    ordersql.load(project / "link.csv", project / "linked.duckdb", counts=True).close()

    assert_refused(project / "linked.duckdb", project / "counts.csv", "is a source")


def test_the_database_is_not_overwritten(project):
    db = shutil.copy(project / "c.duckdb", project / "c.parquet")

    assert_refused(db, db, "is the database")


def test_an_earlier_output_is_replaced_unless_it_is_read_only(project):
    (output := project / "t.csv").write_text("earlier")
    with ordersql.connect(project / "c.duckdb") as corpus:
        corpus.thesaurus(output=output)
    assert "juice" in output.read_text()

    output.chmod(0o444)

    assert_refused(project / "c.duckdb", output, "is read-only")
