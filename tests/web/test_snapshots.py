"""What a publish keeps for its readers."""

import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

from paperhouse.home.layout import Home
from paperhouse.web.snapshots import KEPT_RESULTS, Snapshot
from paperhouse.web.warming import warm


def test_readers_who_ask_together_share_one_result_that_others_do_not_push_out(example_home):
    data, calls = Snapshot(Home.locate(example_home)), []

    def dear(_):
        calls.append(time.sleep(0.05))
        return len(calls)

    with ThreadPoolExecutor(8) as readers:
        assert list(readers.map(data.kept, [dear] * 8)) == [1] * 8
    for number in range(2 * KEPT_RESULTS):
        data.kept(cheap, number)
    assert data.kept(dear) == 1


def cheap(_, number):
    return number


def test_a_replaced_publish_is_let_go_at_once(example_home):
    warm(data := Snapshot(Home.locate(example_home)))
    held = weakref.ref(data)
    gc.disable()
    try:
        del data
        assert held() is None
    finally:
        gc.enable()
