"""Give each number of a table its method, data set, metric and setting, and a confidence."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .axes import Axis, read_axes
from .context import NAME, Context, key_of
from .labels import Label, datasets_in
from .layout import Panel
from .numbers import Measure, read_measures
from .settings import is_setting_name
from .vocabulary import METRICS, any_of, words

SURE = 0.95
# What each kind of guess leaves of the confidence.
FROM_CAPTION = 0.9
GUESSED = 0.65
AMBIGUOUS = 0.5
CAPTION_METRIC = re.compile(
    rf"(?i)(?<![\w-])(?:{any_of('metric_prefixes')}[- ])?{any_of(*METRICS)}(?![\w@])"
)
ON_NAME = re.compile(
    rf"\b(?:on|for) (?:the )?({NAME}(?: (?:19|20)\d\d)?)(?= ?(?:$|[.,(\[]|data|bench|test|dev|val|with|using))"
)


@dataclass
class Result:
    method: str | None = None
    method_name: str | None = None
    dataset: str | None = None
    metric: str | None = None
    settings: list[str] = field(default_factory=list)
    # Those of the settings that come with the method.
    traits: list[str] = field(default_factory=list)
    arrow: str = ""
    is_percent: bool = False
    is_own: bool = False
    is_ablation: bool = False
    confidence: float = SURE
    doubt: str | None = None

    def doubt_that(self, reason: str, factor: float = GUESSED) -> None:
        self.confidence *= factor
        self.doubt = self.doubt or reason

    @property
    def contest(self) -> tuple[str | None, ...]:
        """What the numbers have in common that can be held against each other."""
        return self.dataset, self.metric, *(s for s in self.settings if s not in self.traits)


@dataclass
class Cell:
    panel: int
    row: int
    column: int
    measure: Measure
    is_bold: bool
    result: Result


@dataclass(frozen=True)
class Caption:
    """What a caption says of every number. With several names, it says nothing of any one."""

    text: str
    datasets: list[str]
    metrics: list[str]
    conditions: list[str]
    is_ablation: bool
    is_of_differences: bool


def read_caption(text: str, context: Context) -> Caption:
    first = re.split(r"(?<=[a-z)]{2}\.) (?=[A-Z])", text)[0]
    # Later sentences often discuss one column, or name what is not in the table.
    subject = re.split(r" (?:with|using|as|after|when) ", first)[0]
    metrics = next(filter(None, map(CAPTION_METRIC.findall, (subject, first, text))), [])
    metrics = [name.rstrip(".") for name in metrics if len(name) > 4 or not name.islower()]
    tested = re.sub(r"(?i)trained (?:on|with) \S+(?: \S+)?", "", text)
    conditions = list(dict.fromkeys(map(str.lower, words("caption_conditions").findall(first))))
    return Caption(
        text,
        datasets_in(tested, context) or datasets_in(text, context),
        list(
            {
                key_of(name)[:3] + key_of(name)[-1:] * name[-1].isdigit(): name
                for name in reversed(metrics)
            }.values()
        )[::-1],
        conditions,
        bool(words("ablation_captions").search(first)),
        bool(words("difference_captions").search(first)),
    )


def read_cells(panels: list[Panel], caption: Caption, context: Context) -> list[Cell]:
    cells = [
        cell
        for position, panel in enumerate(panels)
        for cell in _read_panel(position, panel, read_axes(panel, context), caption)
    ]
    opening = caption.text[:120]
    is_descriptive = words("descriptive_captions").search(opening) and not words(
        "result_captions"
    ).search(opening)
    is_counts = all(c.measure.value.is_integer() and not c.result.method for c in cells)
    has_metric = any(words(*METRICS).search(cell.result.metric or "") for cell in cells)
    if len(cells) < 2 or ((is_descriptive or is_counts) and not has_metric):
        return []
    # Two numbers with the same labels differ in something that was not read.
    seen = Counter(_identity(cell.result) for cell in cells)
    for cell in cells:
        if seen[_identity(cell.result)] > 1:
            cell.result.doubt_that("another number has the same labels", AMBIGUOUS)
    return cells


def _identity(result: Result) -> tuple[object, ...]:
    return result.method, result.is_own, result.dataset, result.metric, *result.settings


def _read_panel(position: int, panel: Panel, axes: list[Axis], caption: Caption) -> Iterator[Cell]:
    for row, texts in enumerate(panel.cells):
        for column, text in enumerate(texts):
            measures = read_measures(text)
            labels = [(axis, label) for axis in axes if (label := axis.at(row, column)).text]
            if not measures or any(_is_no_measure(axis, label) for axis, label in labels):
                continue
            result = _interpret(labels, caption)
            for part, measure in zip(_parts(result, len(measures), caption), measures, strict=True):
                if measure and (part.method or part.metric or part.dataset):
                    yield Cell(position, row, column, measure, panel.bold[row][column], part)


def _is_no_measure(axis: Axis, label: Label) -> bool:
    is_size = axis.role != "method" and label.text.lower().lstrip("# ").startswith("param")
    return bool(words("differences").fullmatch(label.text)) or is_size


def _interpret(labels: list[tuple[Axis, Label]], caption: Caption) -> Result:
    result = Result(is_ablation=caption.is_ablation)
    unknown: list[tuple[Axis, Label]] = []
    # The label nearest to the number comes first.
    for axis, label in reversed(labels):
        result.arrow = result.arrow or label.arrow
        result.is_percent |= label.is_percent
        result.is_own |= label.is_marked_own
        if axis.role == "method":
            _take_method(result, axis, label)
        elif axis.role == "description" or label.is_marked_own or _is_plain(label):
            continue
        elif not (label.dataset or label.metric):
            unknown.append((axis, label))
        else:
            _take_names(result, axis, label)
    for axis, label in sorted(unknown, key=lambda each: each[0].role is None):
        _take_unknown(result, axis, label, caption)
    _take_caption(result, caption)
    result.settings = list(dict.fromkeys(reversed(result.settings)))
    return result


def _is_plain(label: Label) -> bool:
    return not words("plain_headings").sub("", label.text).strip()


def _take_method(result: Result, axis: Axis, label: Label) -> None:
    if label.dataset == "Average":
        result.dataset = label.dataset
        return
    result.method, result.method_name = label.text, label.name
    result.is_own |= label.has_own_name and not label.is_cited
    is_step = label.text[0] in "+-−–" or label.text.startswith(("w/", "with "))
    is_named = label.has_own_name or label.is_marked_own
    result.is_ablation |= bool(words("ablated").search(label.text)) or (
        is_step and (label.text[0] in "-−–" or not is_named)
    )
    if not axis.is_sure:
        result.doubt_that("the method is a guess")
    if axis.share(lambda each: each.metric) == 1 and (found := CAPTION_METRIC.search(label.text)):
        result.metric = result.metric or found[0]


def _take_names(result: Result, axis: Axis, label: Label) -> None:
    if label.dataset and result.dataset:
        # One of them is what the method was trained on, or the suite that the other is part of.
        result.settings.append(label.dataset)
        if not axis.is_header:
            result.doubt_that("both its row and its column name a data set")
    if label.metric and result.metric:
        result.settings.append(label.metric)
    result.dataset = result.dataset or label.dataset
    result.metric = result.metric or label.metric
    if label.rest:
        result.settings.append(label.rest)


def _take_unknown(result: Result, axis: Axis, label: Label, caption: Caption) -> None:
    """A label that no list knows is of its neighbours' kind, or else of the kind that lacks."""
    is_name = not (label.is_condition or label.is_known_method or is_setting_name(label.text))
    is_open = is_name and axis.role is None and (axis.is_header or not axis.title)
    if not result.metric and (
        axis.role == "metric" or (label.arrow and not (axis.role or caption.metrics))
    ):
        result.metric = label.text
    elif not result.dataset and axis.role == "dataset" and is_name:
        result.dataset = label.text
    elif (
        is_open and not (result.dataset or caption.datasets) and (result.metric or caption.metrics)
    ):
        result.dataset = label.text
        if not re.search("data ?sets|benchmarks", caption.text):
            result.doubt_that("the data set is a guess")
    elif is_open and axis.is_header and not (result.metric or len(caption.metrics) == 1):
        result.metric = label.text
        result.doubt_that("the metric is a guess")
    else:
        # A class of Cityscapes has an IoU too, which is not the benchmark's.
        if is_name and axis.is_header and axis.role != "setting":
            result.doubt_that(f"{label.text} may be only a part of the data set")
        is_bare = not re.search(r"[^\W\d_]{2}", label.text) or label.text in ("Yes", "No")
        result.settings.append(f"{axis.title} {label.text}".strip() if is_bare else label.text)
        result.traits += result.settings[-1:] if axis.is_trait else []


def _take_caption(result: Result, caption: Caption) -> None:
    if not result.metric and len(caption.metrics) == 1:
        result.metric = caption.metrics[0]
        result.is_percent |= "%" in caption.text
        result.arrow = result.arrow or (
            "↓" if re.search(r"(?i)lower (?:\w+ )?(?:is|are|the) better|↓", caption.text) else ""
        )
        result.confidence *= FROM_CAPTION
    if not result.dataset and len(caption.datasets) == 1:
        result.dataset = caption.datasets[0]
        result.confidence *= FROM_CAPTION
    elif not (result.dataset or caption.datasets) and (found := ON_NAME.search(caption.text)):
        result.dataset = found[1]
        result.doubt_that("the data set is a guess")
    result.settings += caption.conditions
    if caption.is_of_differences:
        result.doubt_that("the caption speaks of differences")


def _parts(result: Result, count: int, caption: Caption) -> list[Result]:
    """The parts of `31.2/0.91` go by the label that has as many, such as `PSNR/SSIM`."""
    if count == 1:
        return [result]
    slashed = re.search(rf"[\w@.-]+(?: ?/ ?[\w@.-]+){{{count - 1}}}", caption.text)
    from_caption = (
        slashed[0] if slashed and CAPTION_METRIC.search(slashed[0]) else "/".join(caption.metrics)
    )
    for metric in (result.metric or "", from_caption):
        if len(names := [name.strip(" .") for name in metric.split("/")]) == count:
            return [replace(result, metric=name, arrow="") for name in names]
    for position, setting in enumerate(result.settings):
        if len(names := setting.split("/")) == count:
            before, after = result.settings[:position], result.settings[position + 1 :]
            return [replace(result, settings=[*before, name.strip(), *after]) for name in names]
    return [replace(result) for _ in range(count)]
