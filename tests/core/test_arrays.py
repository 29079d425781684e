"""The array helpers, each against the loop that it stands for."""

from itertools import groupby

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from paperhouse.transforms import arrays
from paperhouse.transforms.lexicon.words import spread
from paperhouse.transforms.lookup import places_among

SMALL = st.lists(st.integers(0, 4), max_size=12)
WIDE = st.sampled_from([0, 1, 2**31, 2**32 - 1])


def array(values):
    return np.array(values, np.int64)


@given(SMALL)
def test_runs_and_groups(values):
    places = [place for _, run in groupby(values) for place, _ in enumerate(run)]
    groups = arrays.number_groups(array(values))

    assert arrays.place_in_run(array(values)).tolist() == places
    assert arrays.opens_run(array(values)).tolist() == [place == 0 for place in places]
    assert groups.tolist() == [sorted(set(values)).index(value) for value in values]
    assert arrays.is_first_of_group(groups).tolist() == [
        values.index(value) == at for at, value in enumerate(values)
    ]


@given(st.lists(st.tuples(WIDE, WIDE), max_size=8))
def test_packed_pairs_sort_as_the_pairs_do(pairs):
    packed = arrays.distinct(arrays.pack(*array(pairs).reshape(-1, 2).T))

    assert [divmod(each, 2**32) for each in packed.tolist()] == sorted(set(pairs))


def test_a_running_maximum_starts_anew_in_each_group():
    highest = arrays.highest_so_far(np.array([0.2, 0.9, 0.5, 0.1, 0.3]), array([1, 1, 1, 4, 4]))

    assert highest.tolist() == [0.2, 0.9, 0.9, 0.1, 0.3]


@given(SMALL, SMALL)
def test_a_value_has_its_first_place_among_the_known(values, known):
    known = list(dict.fromkeys(known))

    found = places_among(pl.Series(values, dtype=pl.Int32), pl.Series(known, dtype=pl.Int64))

    assert found.tolist() == [known.index(each) if each in known else -1 for each in values]


@given(SMALL, SMALL)
def test_tokens_take_every_row_of_their_word_in_order(tokens, of_words):
    def numbered(word_ids, name):
        return pl.Series("word_id", word_ids, pl.UInt32).to_frame().with_row_index(name)

    assert spread(numbered(tokens, "token"), numbered(of_words, "row")).rows() == [
        (token, row)
        for token, word in enumerate(tokens)
        for row, other in enumerate(of_words)
        if word == other
    ]
