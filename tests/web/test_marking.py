"""Marks never lose or change a character of the abstract."""

from hypothesis import given, settings
from hypothesis import strategies as st

from paperhouse.web.marking import changed_words, mark_up, near_changes
from paperhouse.web.wording import is_web_address, percent

offsets = st.integers(0, 30)


def span(start, end):
    return {"char_start": start, "char_end": end}


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=25), st.lists(offsets), st.lists(st.builds(span, offsets, offsets)))
def test_the_fragments_add_up_to_the_abstract(abstract, starts, spans):
    sentences = [{"char_start": start, "role": str(start)} for start in sorted(starts)]
    passages = mark_up(abstract, sentences, spans)
    assert "".join(fragment.text for each in passages for fragment in each.fragments) == abstract


def test_offsets_count_code_points_and_the_shorter_span_wins():
    name, number = span(2, 8), span(6, 8)
    sentences = [{"char_start": 0, "role": "method"}, {"char_start": 10, "role": "result"}]
    first, second = mark_up("𝒜 Net-50. Good.", sentences, [name, number])
    assert [(fragment.text, fragment.span) for fragment in first.fragments] == [
        ("𝒜 ", None),
        ("Net-", name),
        ("50", number),
        (". ", None),
    ]
    assert (second.role, second.fragments[0].text) == ("result", "Good.")


def test_a_revision_shows_its_changed_words():
    assert changed_words("It gets 90% here", "It gets 91% here too") == [
        ("kept", "It gets"),
        ("removed", "90%"),
        ("added", "91%"),
        ("kept", "here"),
        ("added", "too"),
    ]


def test_a_long_text_is_cut_down_to_its_changes():
    before = " ".join(map(str, range(100)))
    assert near_changes(changed_words(before, before.replace(" 50 ", " fifty "))) == [
        ("kept", "… 40 41 42 43 44 45 46 47 48 49"),
        ("removed", "50"),
        ("added", "fifty"),
        ("kept", "51 52 53 54 55 56 57 58 59 60 …"),
    ]


def test_one_failure_in_a_million_is_not_a_hundred_percent():
    assert [percent(share) for share in (1, 0.999999, 0.5, None)] == ["100%", "99.99%", "50%", "–"]


def test_only_http_addresses_are_links():
    addresses = ["https://a.example/b", "javascript:alert(1)", " http://a", "//a", "data:,", None]
    assert list(filter(is_web_address, addresses)) == ["https://a.example/b"]
