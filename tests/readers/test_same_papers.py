"""Two invented papers, as each producer would write them, must come out the same."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import polars as pl
import pytest

PAPERS = [
    {
        "title": "Tide Tables as a Benchmark for Slow Forecasters",
        "abstract": "We turn forty years of harbour tide tables into a benchmark. Seasonal "
        "models, which cost nothing, beat every “large” model that we tried in Málaga.",
        "authors": ["Osk Verlund", "Mára Quillon"],
        "venue": "Coastal Letters",
        "year": 2024,
        "doi": "10.5555/tide.1",
    },
    {
        "title": "Counting moths with cheap cameras",
        "abstract": "Light traps fitted with cheap cameras can count moths all night; our "
        "detector matches two human counters on nine of ten farms.",
        "authors": ["Ines Brannock"],
        "venue": "Farm Optics",
        "year": 2023,
        "doi": "10.5555/moth.2",
    },
]
FIELDS = tuple(PAPERS[0])
EXPECTED = [tuple(paper.values()) for paper in PAPERS]


def each(template, name="{first} {last}", joint="", between="\n"):
    def names(paper):
        halves = (author.split() for author in paper["authors"])
        return joint.join(name.format(first=first, last=last) for first, last in halves)

    return between.join(
        template.format(n=n, names=names(paper), **paper) for n, paper in enumerate(PAPERS, 1)
    )


def tree(shape):
    return [shape(**paper) for paper in PAPERS]


def people(authors, first, last):
    return [dict(zip((first, last), name.split(), strict=True)) for name in authors]


def table(header, separator=",", above=""):
    out = io.StringIO()
    rows = [[*{**p, "authors": "; ".join(p["authors"])}.values()] for p in PAPERS]
    csv.writer(out, delimiter=separator).writerows([header.split(","), *rows])
    return above + out.getvalue()


def binary(write):
    out = io.BytesIO()
    write(out)
    return out.getvalue()


def inverted(text):
    index = {}
    for place, word in enumerate(text.split()):
        index.setdefault(word, []).append(place)
    return index


FLAT = pl.DataFrame(PAPERS).with_columns(pl.col("authors").list.join("; "))
TREES = {
    "list": PAPERS,
    "titled list": {"title": "Our picks", "description": "For May.", "papers": PAPERS},
    "by id": {"p1": PAPERS[0], "p2": PAPERS[1]},
    "by column": {name: {"0": PAPERS[0][name], "1": PAPERS[1][name]} for name in FIELDS},
    "split": {"columns": FIELDS, "index": [0, 1], "data": EXPECTED},
    "elasticsearch": {"hits": {"hits": [{"_id": "x", "_source": paper} for paper in PAPERS]}},
    "hugging face": [{"paper": p, "title": p["title"], "numComments": 1} for p in PAPERS],
    "openreview": {"notes": [{"content": {k: {"value": v} for k, v in p.items()}} for p in PAPERS]},
    "crossref": {"message": {"items": tree(lambda title, abstract, authors, venue, year, doi: {
        "title": [title], "abstract": f"<jats:p>{abstract}</jats:p>", "DOI": doi.upper(),
        "author": people(authors, "given", "family"), "container-title": [venue],
        "issued": {"date-parts": [[year]]}, "reference": [{"title": "Cited"}]})}},
    "openalex": {"results": tree(lambda title, abstract, authors, venue, year, doi: {
        "title": title, "abstract_inverted_index": inverted(abstract), "publication_year": year,
        "authorships": [{"author": {"display_name": n}, "countries": ["NO"]} for n in authors],
        "primary_location": {"source": {"display_name": venue}}, "doi": f"https://doi.org/{doi}"})},
    "semantic scholar": {"data": tree(lambda authors, doi, **rest: {"citingPaper": {
        "authors": [{"authorId": "1", "name": n} for n in authors], "externalIds": {"DOI": doi},
        "references": [{"title": "Cited", "abstract": "Not ours."}], **rest}})},
    "dblp": {"result": {"query": "q", "hits": {"hit": tree(lambda authors, **rest: {"info": {
        "authors": {"author": [{"@pid": "1", "text": n} for n in authors]}, **rest}})}}},
    "europe pmc": {"resultList": {"result": tree(lambda abstract, authors, venue, year, **rest: {
        "abstractText": abstract,
        "authorList": {"author": people(authors, "firstName", "lastName")},
        "journalInfo": {"journal": {"title": venue}}, "pubYear": str(year), **rest})}},
    "zotero api": tree(lambda title, abstract, authors, venue, year, doi: {"key": "K", "data": {
        "title": title, "abstractNote": abstract, "publicationTitle": venue, "date": str(year),
        "creators": people(authors, "firstName", "lastName"), "DOI": doi}}),
    "datacite": {"data": tree(lambda title, abstract, authors, venue, year, doi: {"attributes": {
        "titles": [{"title": title}], "descriptions": [{"description": abstract}], "doi": doi,
        "creators": people(authors, "givenName", "familyName"), "publicationYear": year,
        "container": {"title": venue}}})},
}  # fmt: skip
TEXTS = {
    **{f"json {name}": json.dumps(document, indent=1, ensure_ascii=False)
       for name, document in TREES.items()},
    "jsonl": "\n".join(json.dumps(paper, ensure_ascii=False) for paper in PAPERS),
    "jsonl of pages": "\n".join(json.dumps({"results": [paper]}) for paper in PAPERS),
    "csv": table("title,abstract,authors,venue,year,doi"),
    "csv zotero": table("Title,Abstract Note,Author,Publication Title,Publication Year,DOI"),
    "csv dimensions": table("Title,Abstract,Authors,Source title,PubYear,DOI", ";", "About\n\n"),
    "csv openreview": table(",".join(f"content.{name}.value" for name in FIELDS), "|"),
    "tsv wos": table("TI,AB,AF,SO,PY,DI", "\t"),
    "text": each(
        "Title: {title}\nAuthors: {names}\nJournal: {venue}\nYear: {year}\nDOI: {doi}\n"
        "Abstract: {abstract}\n", joint=", "),
    "markdown": "|Title|Authors|Venue|Year|DOI|Abstract|\n|-|-|-|-|-|-|\n"
    + each("|{title}|{names}|{venue}|{year}|{doi}|{abstract}|", joint=" and "),
    "ris": each(
        "TY  - JOUR\nTI  - {title}\n{names}AB  - {abstract}\nJO  - {venue}\nPY  - {year}///\n"
        "DO  - {doi}\nER  - \n", "AU  - {last}, {first}\n"),
    "medline": each(
        "PMID- {n}\nDP  - {year}\nTI  - {title}\nLID - S1 [pii]\nLID - {doi} [doi]\n"
        "AB  - {abstract}\n{names}JT  - {venue}\n", "FAU - {last}, {first}\nAU  - {last} X\n"),
    "wos": "FN Web of Science\nVR 1.0\n" + each(
        "PT J\nAF {names}\nTI {title}\nSO {venue}\nAB {abstract}\nPY {year}\nDI {doi}\nER\n",
        "{last}, {first}", "\n   ") + "EF",
    "endnote": each(
        "%0 Journal Article\n{names}%T {title}\n%J {venue}\n%D {year}\n%R {doi}\n%X {abstract}\n",
        "%A {last}, {first}\n"),
    "tagged cochrane": each(
        "Record #{n} of 2\nID: CN-{n}\n{names}TI: {title}\nSO: {venue}\nYR: {year}\n"
        "AB: {abstract}\nDOI: {doi}\n", "AU: {first} {last}\n"),
    "tagged refworks": each(
        "RT Journal Article\n{names}T1 {title}\nJF {venue}\nYR {year}\nAB {abstract}\nDO {doi}\n",
        "A1 {last},{first}\n"),
    "bibtex": each(
        "@article{{k{n},\n title = {{{{{title}}}}},\n author = {{{names}}},\n"
        " journal = \"{venue}\",\n"
        " year = {year},\n doi = {{{doi}}},\n abstract = {{{abstract}}}\n}}",
        "{last}, {first}", " and "),
    "pubmed-text": each(
        "{n}. {venue}. {year};3(1):1-9. doi: {doi}.\n\n{title}\n\n{names}.\n\n"
        "Author information:\n(1)Nowhere.\n\n{abstract}\n\n© The authors.\n\nPMID: {n}\n\n",
        "{first} {last}(1)", ", "),
    "scopus-text": "Scopus\nEXPORT DATE: 1 May 2025\n\n" + each(
        "{names}\n{title}\n({year}) {venue}, 3 (1), pp. 1 - 9.\nDOI: {doi}\n\n"
        "ABSTRACT: {abstract}\nSOURCE: Scopus\n", joint=", "),
    "xml atom": '<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title>' + each(
        "<entry><title>{title}</title><summary>{abstract}</summary>{names}<doi>{doi}</doi>"
        "<published>{year}</published><journal>{venue}</journal></entry>",
        "<author><name>{first} {last}</name></author>") + "</feed>",
    "xml pubmed": "<PubmedArticleSet>" + each(
        "<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue><PubDate><Year>{year}"
        "</Year></PubDate></JournalIssue><Title>{venue}</Title></Journal><ArticleTitle>{title}"
        "</ArticleTitle><Abstract><AbstractText>{abstract}</AbstractText></Abstract><AuthorList>"
        "{names}</AuthorList></Article></MedlineCitation><PubmedData><ArticleIdList>"
        '<ArticleId IdType="doi">{doi}</ArticleId></ArticleIdList></PubmedData></PubmedArticle>',
        "<Author><LastName>{last}</LastName><ForeName>{first}</ForeName></Author>")
    + "</PubmedArticleSet>",
    "xml endnote": "<xml><records>" + each(
        "<record><contributors><authors>{names}</authors></contributors><titles><title><style>"
        "{title}</style></title><secondary-title>{venue}</secondary-title></titles><dates><year>"
        "{year}</year></dates><abstract><style>{abstract}</style></abstract>"
        "<electronic-resource-num>{doi}</electronic-resource-num></record>",
        "<author><style>{last}, {first}</style></author>") + "</records></xml>",
    "xml jats": "<pmc-articleset>" + each(
        "<article><front><journal-meta><journal-title-group><journal-title>{venue}</journal-title>"
        '</journal-title-group></journal-meta><article-meta><article-id pub-id-type="doi">{doi}'
        "</article-id><title-group><article-title>{title}</article-title></title-group>"
        "<contrib-group>{names}</contrib-group><pub-date><year>{year}</year></pub-date>"
        "<abstract><title>Abstract</title><p>{abstract}</p></abstract>"
        "</article-meta></front></article>",
        "<contrib><name><surname>{last}</surname>"
        "<given-names>{first}</given-names></name></contrib>")
    + "</pmc-articleset>",
    "xml home-made": "<shelf>" + each(
        "<thing><Title>{title}</Title><Abstract>{abstract}</Abstract><Authors>{names}</Authors>"
        "<Venue>{venue}</Venue><Year>{year}</Year><DOI>{doi}</DOI></thing>",
        joint=", ") + "</shelf>",
}  # fmt: skip
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "xlsx": binary(lambda out: FLAT.write_excel(out, position="B3")),
    "parquet": binary(pl.DataFrame(PAPERS).write_parquet),
}


def zipped(data):
    def write(out):
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("export/papers", data)
            archive.writestr("__MACOSX/export/._papers", b"\0\5\26\7")

    return binary(write)


def tarred(data):
    def write(out):
        with tarfile.open(fileobj=out, mode="w:gz") as archive:
            info = tarfile.TarInfo("papers")
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))

    return binary(write)


@pytest.mark.parametrize("name", FILES)
def test_every_format(load, name):
    result = load(FILES[name])
    assert result.reading.format == name.split()[0]
    assert result[FIELDS] == EXPECTED
    assert result.notes == ""


@pytest.mark.parametrize("name", ["csv", "jsonl", "json list", "text", "ris", "bibtex", "xml atom"])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
        ("windows-1252", "\r\n"),
        ("utf-8", "\r"),
    ],
)
def test_encodings_and_line_ends(load, name, encoding, line_end):
    result = load(TEXTS[name].replace("\r\n", "\n").replace("\n", line_end).encode(encoding))
    assert result[FIELDS] == EXPECTED
    assert result.reading.encoding == encoding.removesuffix("-sig")


@pytest.mark.parametrize("name", ["csv", "xlsx", "parquet"])
@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped, tarred])
def test_packed(load, name, pack):
    assert load(pack(FILES[name]))[FIELDS] == EXPECTED


def test_one_run_over_all_formats_gives_two_papers(tmp_path):
    import paperhouse

    (tmp_path / "in").mkdir()
    for name, data in FILES.items():
        (tmp_path / "in" / f"{name}.txt").write_bytes(data)
    paperhouse.run([tmp_path / "in"], home=tmp_path / "home")
    with paperhouse.connect(tmp_path / "home") as db:
        query = "select title, abstract, venue, year, doi from papers order by year desc"
        assert db.execute(query).fetchall() == [row[:2] + row[3:] for row in EXPECTED]
        loaded = db.execute("select count(*) from records where status = 'loaded'").fetchall()
        assert loaded == [(2 * len(FILES),)]
