"""Known answers, on the real papers that mention GSM8K or MATH-500."""

import re
import tarfile

import pytest

import paperhouse

WANTED = re.compile(rb"(?:GSM|Gsm|gsm)-?8|(?:MATH|Math|math).?500")


@pytest.mark.slow
def test_the_corpus_gives_the_known_answers(shared, tmp_path, home, select):
    subset = tmp_path / "subset.jsonl"
    with tarfile.open(shared / "corpus" / "arxiv-daily.tar.xz", "r|xz") as archive:
        drops = {
            member.name: list(
                filter(WANTED.search, archive.extractfile(member).read().split(b"\n"))
            )
            for member in archive
            if member.name.endswith(".jsonl")
        }
    subset.write_bytes(b"\n".join(line for name in sorted(drops) for line in drops[name]))
    paperhouse.run(subset, home=home)

    [(papers,)] = select("select papers from entities where name similar to '(?i)math.?500'")
    assert 135 <= papers <= 155
    scores = select(
        "select arxiv_id, value from leaderboard join papers using (paper_id)"
        " where dataset = 'GSM8K'"
    )
    listed = {arxiv_id for arxiv_id, _ in scores}
    assert {("2504.09402", 96.66), ("2505.13975", 94.1)} <= set(scores)
    assert "2508.19982" not in listed
    assert len(listed) >= 20
