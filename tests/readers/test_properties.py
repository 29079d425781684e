"""Any bytes give valid records or a refusal, and no record vanishes."""

import csv
import gzip
import io
import json
import os

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperhouse.schema.fields import BIBLIOGRAPHIC
from paperhouse.schema.intake import READ_RECORDS
from paperhouse.transforms.options import ReadOptions, RefusedFileError
from paperhouse.transforms.readers import FORMATS, read

EXAMPLES = int(os.environ.get("PAPERHOUSE_EXAMPLES", "100"))
seeded = settings(max_examples=EXAMPLES, derandomize=True, database=None, deadline=None)

SAMPLES = [
    b"ICML 2025 Papers\n\nWe count moths. They are many.\n\nTides are slow. We time them.\n",
    b"## 1. Tides\n*A Ash, B Birch*\n\n**Abstract:** Slow.\n\n| Title | Year |\n|-|-|\n| M | 1 |\n",
    b'id,title,abstract,date,authors\n1,Tides,"Slow,\nsteady.",3/4/2024,"Ash, A."\n2,M,N,,\n',
    b"TY  - JOUR\nTI  - Tides\nAU  - Ash, A.\nDA  - 2024/03/14\nDO  - 10.5555/a\nER  -\n",
    b'@article{a,\n title = {Tides {X}},\n author = "A and B",\n month = mar, year = 2024\n}\n',
    b'{"id": "2403.00001v1", "title": "T", "authors": ["A"]}\n{"title": "M", "year": 2024}\n',
    b'<feed><entry><title>T</title><link href="http://a.b"/>'
    b"<author><name>A</name></author></entry></feed>",
    b"\\\\\narXiv:2403.00001\nTitle: Tides\n\\\\\n  Slow.\n\\\\ ( https://arxiv.org/abs/1 )\n",
    b"1. Coast Lett. 2024 Mar;3:1.\n\nTides.\n\nAsh A.\n\nSlow.\n\nPMID: 1\n",
    gzip.compress(b"title,abstract\nTides,Slow.\n", mtime=0),
]
SYNTAX = [bytes([byte]) for byte in b'\n"{}[]<>,|\t@#*-:\\ \0\xff'] + [b"\n\n", b"\xff\xfe"]
NAMES = st.sampled_from(
    [*(column.name for column in BIBLIOGRAPHIC), "abstract", "id", "date", "month", "day", "forum"]
) | st.sampled_from(
    ["title", "content", "value", "papers", "data", "columns", "versions", "^.*$", ""]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)
TREES = st.recursive(
    SCALARS | st.text("0123456789-/.v", max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=15,
)


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.sampled_from(SYNTAX) | st.binary(max_size=3))
        data = data[:start] + patch + data[start + draw(st.integers(0, 12)) :]
    return data


def records_or_refusal(data, **options):
    """The records, once checked against the schema; None for a refusal that gives a cause."""
    try:
        batches = list(read(io.BytesIO(data), ReadOptions(**options)).batches)
    except RefusedFileError as refusal:
        assert len(str(refusal)) > 20
        assert "the reader failed" not in str(refusal)
        return None
    frame = pl.concat([pl.DataFrame(schema=READ_RECORDS), *batches])
    assert frame["position"].to_list() == list(range(1, frame.height + 1))
    assert not frame["raw_text"].has_nulls()
    assert all(isinstance(json.loads(extra), dict) for extra in frame["extra"].drop_nulls())
    for column in BIBLIOGRAPHIC:
        values = frame[column.name]
        assert not column.pattern or values.str.contains(column.pattern).all()
        assert not column.between or values.is_between(*column.between).all()
    return frame


def share_read(files, formats=(None,)):
    """How many of the drawn files give a sound record, so that refusing them all cannot pass."""
    outcomes = []

    @seeded
    @given(files, st.sampled_from(formats))
    def attempt(data, name):
        frame = records_or_refusal(data, format=name)
        outcomes.append(frame is not None and frame["error"].has_nulls())

    attempt()
    return sum(outcomes) / len(outcomes)


@pytest.mark.parametrize("data", SAMPLES, ids=range(len(SAMPLES)))
def test_the_undamaged_samples_are_read(data):
    frame = records_or_refusal(data)
    assert frame.height and not frame["error"].count()


def test_any_bytes_in_any_format():
    assert share_read(st.binary() | damaged(), (None, *FORMATS)) > 0.05


def test_most_damaged_files_still_give_records():
    assert share_read(damaged()) > 0.5


def test_any_json_beside_a_paper_leaves_it_readable():
    documents = TREES.map(lambda tree: json.dumps([{"title": "Tides"}, tree]).encode())
    assert share_read(documents) == 1


@seeded
@given(TREES)
def test_any_json(tree):
    records_or_refusal(json.dumps(tree).encode())


@seeded
@given(st.lists(st.dictionaries(NAMES, TREES, max_size=5) | SCALARS, min_size=1, max_size=4))
def test_no_json_line_vanishes(values):
    lines = [json.dumps(value) for value in [{"title": "Tides"}, *values]]
    frame = records_or_refusal("\n".join(lines).encode(), format="jsonl")
    assert set(frame["line"]) == set(range(1, len(lines) + 1))


@seeded
@given(
    st.lists(st.text('ab ,;"\n\t\\é', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t")
)
def test_csv_gives_back_what_was_written(abstracts, separator):
    out = io.StringIO()
    rows = [(f"T{n}", text) for n, text in enumerate(abstracts)]
    csv.writer(out, delimiter=separator).writerows([("title", "abstract"), *rows])
    frame = records_or_refusal(out.getvalue().encode())
    assert frame.select("title", "abstract").rows() == [(t, a.strip() or None) for t, a in rows]


@seeded
@given(
    st.lists(
        st.lists(st.sampled_from(["tides", "Moths", "we", "2024", "a:", "(b)", "x,"]), max_size=30),
        min_size=1,
        max_size=6,
    )
)
def test_no_paragraph_vanishes(paragraphs):
    texts = [
        f"We count {' '.join(words)} too. It is number {n}." for n, words in enumerate(paragraphs)
    ]
    frame = records_or_refusal("\n\n".join(texts).encode())
    assert frame["abstract"].to_list() == texts
