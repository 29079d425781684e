import polars as pl

from paperhouse.transforms.venues import read_venues

COMMENTS = {
    "Accepted to CVPR 2026": ("CVPR", 2026, "accepted"),
    "9 pages. neurips'25 (spotlight)": ("NeurIPS", 2025, "accepted"),
    "ICASSP2026": ("ICASSP", 2026, "accepted"),
    "ICLR 2026. Code will be released upon acceptance": ("ICLR", 2026, "accepted"),
    "Findings of EMNLP 2025, 12 pages": ("EMNLP", 2025, "findings"),
    "Accepted at ACL 2026. Findings": ("ACL", 2026, "findings"),
    "Accepted at ACL 2026. Our findings are online": ("ACL", 2026, "accepted"),
    "Accepted as a short paper to the Tides Workshop at CVPR'25": ("CVPR", 2025, "workshop"),
    "ICCVW 2025": ("ICCV", 2025, "workshop"),
    "Report for the ICCV 2025 Harbour Challenge": ("ICCV", 2025, "workshop"),
    "Accepted to ICML 2026. Also shown at a workshop": ("ICML", 2026, "accepted"),
    "Submitted to Interspeech 2026": ("Interspeech", 2026, "submitted"),
    "Not accepted at AAAI-26": ("AAAI", 2026, "submitted"),
    "Submitted to TPAMI; we will add code if it is accepted": ("TPAMI", None, "submitted"),
    "Submitted to ICRA 2026; accepted by RA-L": ("RA-L", None, "accepted"),
    "20 pages, under review": (None, None, "submitted"),
    "Accepted by IEEE Transactions on Medical Imaging": ("TMI", None, "accepted"),
    "Accepted at the 3rd Conference on Tides (TideConf 2026)": ("TideConf", 2026, "accepted"),
    "Published in Journal of Small Harbours, 2024": ("Journal of Small Harbours", 2024, "accepted"),
    "Extended version of our ECCV 2024 paper": None,
    "14 pages in ACL format": None,
    "Code at https://example.org/cvpr2026/tides": None,
    "12 pages, 4 figures, CIFAR-10 results added": None,
    "GPT-20 added": None,
    "": None,
}


def test_comments_give_venue_year_and_status():
    comments = pl.DataFrame({"comment": list(COMMENTS)}).with_row_index("doc_id")
    found = {row[0]: row[1:] for row in read_venues(comments).iter_rows()}
    assert {comment: found.get(index) for index, comment in enumerate(COMMENTS)} == COMMENTS


def test_a_comment_fills_only_what_the_source_lacks(shelf):
    shelf.paper(arxiv_id="2509.00001", comment="Accepted at ICLR 2026")
    shelf.paper(arxiv_id="2509.00002", comment="Submitted to ICLR 2026")
    shelf.paper(arxiv_id="2509.00003", comment="ICLR 2026 workshop", venue="Tide Letters")
    shelf.paper(comment="ICLR 2026 workshop", year=2024)
    assert shelf.select("select venue, year, venue_status from papers order by paper_id") == [
        ("ICLR", 2026, "accepted"),
        (None, 2025, "submitted"),
        ("Tide Letters", 2025, None),
        ("ICLR", 2024, "workshop"),
    ]
    assert shelf.select("select venue, year, status from paper_venues where paper_id = 'p2'") == [
        ("ICLR", 2026, "submitted")
    ]
