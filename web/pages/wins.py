"""What a method beat and what beat it, and the ranking in a task or on a data set."""

from typing import Literal

from ..charts import Chart, Series, column
from ..paging import slice_page
from ..queries.wins import read_ranking, read_wins, rivals_among
from ..snapshots import Snapshot

Side = Literal["winner", "loser"]
ROWS_PER_PAGE, RANKS_CHARTED = 25, 20


def rivals_tab(data: Snapshot, entity_id: str, side: Side | None, page: int) -> dict[str, object]:
    """`side` is the method's own. Without one, the page opens on that with more rivals."""
    wins = data.kept(read_wins, entity_id)
    rivals = {
        own: rivals_among([win for win in wins if win[f"{own}_id"] == entity_id], other)
        for own, other in (("winner", "loser"), ("loser", "winner"))
    }
    shown = side or ("winner" if len(rivals["winner"]) >= len(rivals["loser"]) else "loser")
    return {"side": shown, "rivals": rivals, "page": slice_page(rivals[shown], page, ROWS_PER_PAGE)}


def ranking_tab(data: Snapshot, subject_id: str, page: int) -> dict[str, object]:
    methods = read_ranking(data, subject_id)
    top = [method for method in methods if method["rank"]][:RANKS_CHARTED]
    lows, highs = column(top, "strength_low"), column(top, "strength_high")
    strengths = Series("Strength", "dot", "blue", column(top, "strength"), lows, highs)
    title = "Strength, with its 95% interval"
    chart = Chart(title, "names", column(top, "method"), [strengths], ".1f")
    return {"chart": chart, "page": slice_page(methods, page, 2 * ROWS_PER_PAGE)}
