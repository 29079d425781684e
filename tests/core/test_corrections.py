import random
import re
import shutil

import pytest

import paperhouse
from paperhouse.home.corrections_file import add_correction, read_corrections
from paperhouse.home.layout import Home
from paperhouse.orchestration.launch import Launcher
from paperhouse.transforms.corrections.correction import Correction, NoMatchError
from paperhouse.transforms.corrections.rows import correct_claims, correct_mentions, naming_claim

TEXT = "With 4.5 hours of data, TideNet gains 4.5% over the tide table, and reaches 1,200 points."
UNSURE = {"name": "TideNet", "long_form": None, "type": "dataset", "needs_review": True}
GAIN = {"value": 4.5, "unit": "percent", "kind": "gain", "metric": "hours"}


def correction(**fields):
    return Correction(paper="p", **fields)


def test_an_added_row_is_found_in_the_abstract():
    (mention,) = correct_mentions(
        [], TEXT, correction(action="add", what="mention", name="Tide table", type="method")
    )
    (claim,) = correct_claims(
        [], TEXT, correction(action="add", what="claim", value=4.5, unit="percent", kind="gain")
    )
    assert TEXT[mention["char_start"] : mention["char_end"]] == mention["name"] == "tide table"
    assert TEXT[claim["char_start"] : claim["char_end"]] == "4.5%"


def test_adding_an_unsure_row_accepts_it():
    (row,) = correct_mentions(
        [UNSURE], TEXT, correction(action="add", what="mention", name="tidenet")
    )
    assert (row["needs_review"], row["is_corrected"], row["type"]) == (False, True, "dataset")


def test_a_change_sets_and_clears_fields():
    change = correction(
        action="change", what="claim", value=4.5, unit="percent", to="1200", metric="-"
    )
    (row,) = correct_claims([GAIN], TEXT, change)
    assert (row["value"], row["metric"], row["kind"]) == (1200, None, "gain")


def test_what_the_abstract_does_not_say_cannot_be_added():
    with pytest.raises(NoMatchError, match="does not say Tid"):
        correct_mentions(
            [], TEXT, correction(action="add", what="mention", name="Tid", type="method")
        )


def claims_in(text):
    places = re.finditer(r"90%|twice", text)
    return [
        {"value": 90, "unit": "percent", "char_start": each.start(), "char_end": each.end()}
        for each in places
    ]


def test_any_one_occurrence_can_be_named_whatever_was_removed_before():
    chance = random.Random(1)
    for _ in range(200):
        text = " ".join(chance.choices(["90%", "90%", "twice", "and", "recall\n"], k=12))
        rows = claims_in(text)
        while rows:
            row = chance.choice(rows)
            removal = correction(action="remove", what="claim", **naming_claim(row, rows, text))
            others = [each for each in rows if each is not row]
            rows = correct_claims(rows, text, removal)
            assert rows == others


@pytest.mark.parametrize(
    ("cells", "left"),
    [({}, []), ({"dataset": "Tides"}, [None]), ({"quote": "AND  90% recall"}, ["Tides"])],
)
def test_a_line_without_a_quote_keeps_its_meaning(cells, left):
    text = "It has 90% precision on Tides and 90% recall."
    first, second = claims_in(text)
    rows = [first | {"dataset": "Tides"}, second | {"dataset": None}]
    removal = correction(action="remove", what="claim", value=90, unit="percent", **cells)
    assert [row["dataset"] for row in correct_claims(rows, text, removal)] == left


@pytest.mark.parametrize(("quote", "cause"), [("90%", "more than once"), ("90% F1", "not say")])
def test_a_quote_must_lead_to_one_place(quote, cause):
    text = "It has 90% precision and 90% recall."
    removal = correction(action="remove", what="claim", value=90, unit="percent", quote=quote)
    with pytest.raises(NoMatchError, match=cause):
        correct_claims(claims_in(text), text, removal)


def test_a_spreadsheets_file_is_read_and_added_to(tmp_path):
    home = Home(tmp_path)
    lines = [
        "Action;What;Paper;Value;Unit",
        "Remove;Claim;p;4,5;percent",
        ";;;;",
        "remove;claim;p;;",
    ]
    home.corrections.write_text("\r\n".join(lines), encoding="utf-8-sig")
    added = correction(action="remove", what="mention", name="=Tide; Net")
    assert read_corrections(home)[1] == {4: "remove claim needs value and unit."}
    add_correction(home, added)
    assert list(read_corrections(home)[0].values()) == [
        correction(action="remove", what="claim", value=4.5, unit="percent"),
        added,
    ]


def test_corrections_reach_the_views_and_survive_a_rebuild(
    example_home, home, select, published_rows
):
    shutil.copytree(example_home, home)
    (home / "corrections.csv").write_text(
        "action,what,paper,name,to,type,value,unit,metric\n"
        "remove,mention,2601.90000,GRPO,,,,,\n"
        "add,mention,2601.90000,small verifier,,method,,,\n"
        "change,claim,2601.90000,,,,91.4,percent,exact match\n"
        "add,alias,,SegFormer,Whisper,,,,\n"
        "merge,paper,2602.90021,,2603.90050,,,,\n"
        "split,paper,2601.90001,2026-03-09.jsonl,,,,,\n"
        "remove,claim,2601.90000,,,,12.3,times,\n"
        "remove,mention,p000000000000,GRPO,,,,,\n"
        "add,task,2601.90000,ferry path planning,,,,,\n"
    )
    ((retired,),) = select("select paper_id from papers where arxiv_id = '2603.90050'")
    outcome = paperhouse.run(home=home)

    [merged] = select("from papers_named('2602.90021')")
    assert select("from papers_named('2603.90050')") == [merged]
    ours = "paper_id in (select paper_id from papers where arxiv_id = '2601.90000')"
    mentions = dict(select(f"select name, is_corrected from mentions where {ours}"))
    assert ("GRPO" in mentions, mentions["small verifier"], mentions["StepLadder"]) == (
        False,
        True,
        False,
    )
    assert select("select value, metric from claims where is_corrected") == [(91.4, "exact match")]
    assert select(
        "select count(distinct entity_id) from mentions where name in ('SegFormer', 'Whisper')"
    ) == [(1,)]
    assert select(
        f"select count(*) from records join paper_aliases using (paper_id)"
        f" where alias_id = '{retired}'"
    ) == [(2,)]
    assert select(f"select task from paper_tasks where is_corrected and {ours}") == [
        ("ferry path planning",)
    ]
    assert select("select papers_with_subtasks from tasks where name = 'path planning'") == [(1,)]
    assert select("select count(*) from papers where arxiv_id = '2601.90001'") == [(2,)]
    assert outcome.notices == [
        ("corrections.csv, line 8", "The paper has no claim of 12.3 in the unit times."),
        ("corrections.csv, line 9", "There is no paper with the id p000000000000."),
    ]

    corrected = published_rows(home)
    Launcher(Home(home)).rebuild()
    assert published_rows(home) == corrected
    (home / "corrections.csv").unlink()
    paperhouse.run(home=home)
    assert published_rows(home) == published_rows(example_home)
