"""Refusals, limits and archives."""

import gzip
import io
import zipfile

import pytest

from paperhouse.transforms.options import ReadOptions
from paperhouse.transforms.readers import limits, read

LINE = '{"title": "Tides", "abstract": "Slow."}\n'


def archive(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return out.getvalue()


REFUSED = {
    "empty": b" \n",
    "empty archive": archive(),
    "binary": bytes(range(256)) * 4,
    "PDF": b"%PDF-1.7\n",
    "Word": archive(**{"word/document.xml": "<w/>"}),
    "web page": b"<!DOCTYPE html><html><p>Hello",
    "damaged or cut off": gzip.compress(LINE.encode() * 50)[:-12],
    "not a readable Parquet": b"PAR1 and no more",
    "not a readable workbook": archive(**{"xl/workbook.xml": "<"}),
    "levels deep": b"[" * 200_000,
    "100 levels": b"<a>" * 200 + b"</a>" * 200,
    "3 deep": gzip.compress(gzip.compress(gzip.compress(gzip.compress(LINE.encode())))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusal_names_the_cause(refusal, cause):
    assert cause in refusal(REFUSED[cause])


def test_positions_run_through_an_archive_and_no_member_vanishes(load):
    result = load(archive(a=LINE * 2, b=b"%PDF-1.7", c="title,abstract\nMoths,Many.\n"))
    assert result["position", "title"] == [(1, "Tides"), (2, "Tides"), (3, None), (4, "Moths")]
    assert "file b was not read: it is a PDF" in result["error"][2]
    assert result.reading.format == "jsonl, csv"


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: archive(a=LINE, b=data)])
def test_what_unpacks_beyond_reason_is_refused(refusal, monkeypatch, pack):
    monkeypatch.setattr(limits, "RATIO_APPLIES_FROM", limits.MB)
    assert "unpacks to more than" in refusal(pack(b"a" * 8 * limits.MB))


@pytest.mark.parametrize(
    "template",
    [
        '{{"abstract": "{}"}}\n',
        "title,abstract\nTides,{}\n",
        "TY  - JOUR\nAB  - {}\nER  -\n",
        "@misc{{a, abstract={{{}}}}}\n",
        "{}\n\n",
    ],
)
def test_an_oversized_record_is_one_error(load, monkeypatch, template):
    monkeypatch.setattr(limits, "RECORD_SIZE", 2_000)
    text = "We count moths. They are many."
    result = load("".join(template.format(part) for part in (text, text * 100, text)))
    assert result["abstract"] == [text, None, text]
    assert "larger than the limit" in result["error"][1]


def test_a_line_nested_too_deep_is_one_error(load):
    result = load(LINE + '{"title": "T", "x": ' + "[" * 150 + "]" * 150 + "}\n" + LINE)
    assert [error and "levels deep" in error for error in result["error"]] == [None, True, None]


@pytest.mark.parametrize(
    ("start", "record"),
    [
        ("", '{{"abstract": "{}"}}\n'),
        ("title,abstract\n", 'Tides,"{}"\n'),
        ("", "{}\n\n"),
    ],
)
def test_the_first_batch_comes_long_before_the_end(start, record):
    data = (start + record.format("We count moths at night. " * 60) * 20_000).encode()
    stream = io.BytesIO(data)
    batch = next(read(stream, ReadOptions()).batches)
    assert 0 < batch.height <= limits.BATCH_ROWS
    assert stream.tell() < len(data) / 2
