import polars as pl
import pytest

from paperhouse.transforms import lexicon


def phrases_of(abstract):
    indexed = lexicon.index(pl.DataFrame({"doc_id": 1, "title": None, "abstract": abstract}))
    return indexed["key_phrases"]["phrase"].to_list()


def test_the_view_ranks_title_phrases_and_repeats_first(shelf):
    abstract = (
        "We propose a novel framework for tide gauges. Storm surges are rare, and a storm"
        " surge is missed by old buoys. Our results significantly outperform strong baselines."
    )
    shelf.add([{"paper_id": "a", "title": "On Tide Gauges", "abstract": abstract}])
    assert shelf.rows("from key_phrases order by rank") == [
        ("a", 1, "tide gauge"),
        ("a", 2, "storm surge"),
        ("a", 3, "old buoy"),
    ]


@pytest.mark.parametrize(
    ("abstract", "phrases"),
    [
        ("Kelp forest maps are old. Kelp forest maps are rare.", ["kelp forest map"]),
        ("Kelp, forest; see https://example.org/kelp-forest", []),
        ("It is a kelp census performed quickly.", ["kelp census"]),
        ("We study seabed retrieval and an anomaly hunt.", ["seabed retrieval", "anomaly hunt"]),
        ("Both ROVs and ATLAS are in use.", ["rov", "atlas"]),
        ("On tidal analyses, or wave dynamics.", ["tidal analysis", "wave dynamics"]),
        ("On kelp taxonomies, or time series.", ["kelp taxonomy", "time series"]),
        ("On kelp forests, or kelp-forests.", ["kelp forest"]),
        ("The model performance on large-scale datasets.", []),
    ],
)
def test_phrases(abstract, phrases):
    assert phrases_of(abstract) == phrases


@pytest.mark.parametrize(
    ("term", "uses", "other"),
    [
        ("kelp forest", ["A kelp forest-based index.", "Kelp Forest-Driven"], "A non-kelp forest."),
        ("ROV", ["An ROV-tuned buoy.", "The ROVs-specific fleet."], "An ROV-free dive."),
        ("cold tidal kelp", ["Our cold-tidal kelp-like weed."], "Cold, tidal kelp-like weed."),
    ],
)
def test_a_term_is_used_before_a_suffix_but_not_in_another_compound(term, uses, other):
    abstracts = [term, *uses, other]
    documents = pl.DataFrame(
        {"doc_id": range(len(abstracts)), "title": None, "abstract": abstracts}
    )
    indexed = lexicon.index(documents)
    phrase_id = indexed["key_phrases"].filter(doc_id=0)["phrase_id"].item()
    using = indexed["phrase_uses"].filter(phrase_id=phrase_id)["doc_id"]
    assert using.to_list() == list(range(len(uses) + 1))


def test_a_paper_s_rows_do_not_depend_on_its_shard():
    abstracts = ["Sea ice and kelp", None, "forest maps of sea ice " * 9, "", "ice"]
    documents = pl.DataFrame(
        {"doc_id": range(5), "title": "Kelp forest maps", "abstract": abstracts}
    )
    apart = [lexicon.index(each) for each in documents.iter_slices(1)]
    for name, rows in lexicon.index(documents).items():
        assert sorted(rows.rows()) == sorted(row for each in apart for row in each[name].rows())
