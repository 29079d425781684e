"""Bytes to text, and files that a crash or a terminal left its marks in."""

import gzip
import json

import pytest

LINE = '{"title": "Tides", "abstract": "Slow."}\n'
POLISH = "@article{a,\n author = {Wełnicz, Łucja},\n title = {Counting moths},\n}\n"
ZEROS = "\0" * 4096


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("windows-1252", "Counting “large” moths – in Málaga’s harbour"),
        ("mac-roman", "Counting “large” moths – in the farmer’s field"),
        ("windows-1251", "Подсчёт ночных бабочек с помощью дешёвых камер"),
        ("gb18030", "装有廉价相机的诱虫灯可以整夜统计飞蛾，两个夏季的结果与人工计数一致"),
        ("cp932", "安価なカメラを使って夜の蛾を数える方法についての研究"),
        ("utf-16-le", "Counting moths in Málaga"),
        ("utf-32", "Counting moths in Málaga"),
    ],
)
def test_another_encoding_is_told_and_named(load, encoding, title):
    result = load(f"title,year\r\n{title},2024\r\n".encode(encoding))
    assert result["title"] == [title]
    assert f"read as {result.reading.encoding}" in result.notes
    assert "--encoding" in result.notes


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_user_names_what_no_detector_can_tell(load, pack):
    result = load(pack(POLISH.encode("cp1250")), encoding="CP1250")
    assert (result["authors"], result.reading.encoding) == ([["Łucja Wełnicz"]], "windows-1250")


@pytest.mark.parametrize("declared", ["ISO-8859-1", "ISO-8859-2", "windows-1250"])
def test_xml_is_read_as_it_declares(load, declared):
    title = "Málaga" if declared.endswith("1") else "Łódź i Świnoujście"
    xml = f'<?xml version="1.0" encoding="{declared}"?><a><paper><title>{title}</title></paper></a>'
    assert load(xml.encode(declared))["title"] == [title]


@pytest.mark.parametrize("name", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(refusal, name):
    assert f"--encoding {name} names no text encoding" in refusal(LINE, encoding=name)


def test_a_wrong_encoding_is_refused_with_the_way_out(refusal):
    assert "--encoding" in refusal(LINE, encoding="utf-16")


def test_an_undecodable_byte_marks_only_its_record(load):
    result = load((LINE * 8_000).encode() + '{"title": "Café"}'.encode("cp1252"))
    assert result["title"] == [*["Tides"] * 8_000, "Caf\ufffd"]
    assert "not valid utf-8" in result.notes


def test_a_file_joined_from_two_encodings_can_be_named_so(load):
    content = "title,year\nŁódź,2023\n".encode() + "Café,2024\n".encode("cp1252")
    assert load(content, encoding="utf-8+windows-1252")["title"] == ["Łódź", "Café"]
    assert load(content, encoding="utf-8")["title"] == ["Łódź", "Caf\ufffd"]


@pytest.mark.parametrize(
    "content",
    [
        r'[{"title": "T", "authors": ["Ann \ud83d"], "\udc00": 1}]',
        r"[{'title': 'T', 'authors': ['Ann \ud83d']}]",
        "title,authors\nT,['Ann \\ud83d']\n",
        'title,authors\nT,"[""Ann \\ud83d""]"\n',
    ],
)
def test_half_a_surrogate_pair_costs_one_character(load, content):
    assert load(content)["authors"] == [["Ann \ufffd"]]


TEMPLATES = {
    "jsonl": ("", '{{"title": "{}", "abstract": "{}"}}\n', ""),
    "json": ("[\n", ' {{"title": "{}",\n  "abstract": "{}"}},\n', " null]"),
    "csv": ("title,abstract\n", '{},"{}"\n', ""),
    "ris": ("", "TY  - JOUR\nTI  - {}\nAB  - {}\nER  - \n\n", ""),
    "bibtex": ("", "@misc{{k,\n title = {{{}}},\n abstract = {{{}}}\n}}\n", ""),
    "text": ("", "Title: {}\nAbstract: {}\n\n", ""),
    "xml": ("<feed>", "<entry><title>{}</title><summary>{}</summary></entry>\n", "</feed>"),
}


@pytest.mark.parametrize("name", TEMPLATES)
@pytest.mark.parametrize("place", ["between", "inside", "at the end"])
def test_a_zeroed_stretch_costs_only_the_record_it_hit(load, name, place):
    start, record, end = TEMPLATES[name]
    text = "We count moths at night. They are many."
    records = [record.format(f"Paper on {word}", text) for word in ("tides", "moths", "kilns")]
    if place == "inside":
        records[1] = records[1].replace("at night", ZEROS)
    elif place == "between":
        records[1] = ZEROS + records[1]
    result = load(start + "".join(records) + end + ZEROS * (place == "at the end"))
    assert result.reading.format == name
    assert result.frame["abstract"].drop_nulls().to_list() == [text] * (2 + (place != "inside"))
    assert "zero bytes" in result.notes
    assert place != "inside" or "zero bytes" in result["error"][1]


@pytest.mark.parametrize("name", ["jsonl", "csv", "ris", "bibtex", "text"])
def test_a_record_that_ends_in_zeros_is_cut_off(load, name):
    start, record, _ = TEMPLATES[name]
    whole = record.format("Paper on tides", "We time the tides. They are slow.")
    result = load(start + whole + whole.partition(" They")[0] + ZEROS)
    assert [error and "zero bytes" in error for error in result["error"]] == [None, True]


def test_control_codes_leave_every_field(load):
    marked = "\x1b[31m{}\x1b[0m\x1b]0;window\x07\x08\x7f\u202e".format
    fields = {"id": "a1", "title": "Tides", "abstract": "Slow.", "venue": "Notes"}
    fields |= {"decision": "Accept", "url": "https://example.org/a", "doi": "10.5555/a"}
    lists = {"authors": "Ann Lee", "keywords": "tides", "categories": "cs.AI"}
    record = {name: marked(value) for name, value in fields.items()}
    result = load(json.dumps(record | {name: [marked(value)] for name, value in lists.items()}))
    assert result["source_id", *list(fields)[1:]] == [tuple(fields.values())]
    assert result[tuple(lists)] == [tuple([value] for value in lists.values())]
