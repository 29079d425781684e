"""Give each number of a table its method, data set, metric and setting, and a confidence."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .axes import Axis, read_axes
from .caption_facts import METRIC, CaptionFacts
from .context import Context, key_of
from .labels import Label
from .layout import Panel
from .numbers import Measure, read_measures
from .settings import is_setting_name
from .vocabulary import METRICS, words

SURE = 0.95
# What each kind of guess leaves of the confidence.
FROM_CAPTION = 0.9
GUESSED = 0.65
AMBIGUOUS = 0.5
IN_PERCENT = re.compile(r"(?i)(?<![\d.])(?<!\d )%|in percent|are percentages")
LANGUAGES = re.compile(r"(?:[Ee][Nn] ?(?:→|⇒|-) ?[A-Za-z]{2}|[A-Za-z]{2} ?(?:→|⇒|-) ?[Ee][Nn])")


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


def read_cells(panels: list[Panel], caption: CaptionFacts, context: Context) -> list[Cell]:
    cells = [
        cell
        for position, panel in enumerate(panels)
        for cell in _read_panel(position, panel, read_axes(panel, context, caption), caption)
    ]
    is_counts = all(c.measure.value.is_integer() and not c.result.method for c in cells)
    has_metric = any(words(*METRICS).search(cell.result.metric or "") for cell in cells)
    if len(cells) < 2 or ((caption.is_descriptive or is_counts) and not has_metric):
        return []
    # Two numbers with the same labels differ in something that was not read.
    identities = [_identity(cell, panels[cell.panel]) for cell in cells]
    seen = Counter(identities)
    for cell, identity in zip(cells, identities, strict=True):
        if seen[identity] > 1:
            cell.result.doubt_that("another number has the same labels", AMBIGUOUS)
    return cells


def _identity(cell: Cell, panel: Panel) -> tuple[object, ...]:
    """Two rows may differ in no more than a note's mark or a size."""
    result = cell.result
    return result.method, *result.contest, *panel.row_labels[cell.row]


def _read_panel(
    position: int, panel: Panel, axes: list[Axis], caption: CaptionFacts
) -> Iterator[Cell]:
    for row, texts in enumerate(panel.cells):
        for column, text in enumerate(texts):
            measures = read_measures(text)
            labels = [(axis, label) for axis in axes if (label := axis.at(row, column)).text]
            if not measures or any(label.is_no_measure for _, label in labels):
                continue
            result = _interpret(labels, caption)
            for part, measure in zip(_parts(result, len(measures), caption), measures, strict=True):
                if measure and (part.method or part.metric or part.dataset):
                    yield Cell(position, row, column, measure, panel.bold[row][column], part)


def _interpret(labels: list[tuple[Axis, Label]], caption: CaptionFacts) -> Result:
    result = Result(is_ablation=caption.is_ablation)
    unknown: list[tuple[Axis, Label]] = []
    # The label nearest to the number comes first.
    for axis, label in reversed(labels):
        result.arrow = result.arrow or label.arrow
        result.is_percent |= label.is_percent
        result.is_own |= label.is_marked_own
        if axis.role == "method":
            _take_method(result, axis, label, caption.is_ablation_study)
        elif axis.role == "description" or label.is_marked_own or label.is_plain:
            continue
        elif not (label.dataset or label.metric):
            unknown.append((axis, label))
        else:
            _take_names(result, axis, label, caption)
    for axis, label in sorted(unknown, key=lambda each: each[0].role is None):
        _take_unknown(result, axis, label, caption)
    _take_caption(result, caption)
    result.settings = list(dict.fromkeys(reversed(result.settings)))
    return result


def _take_method(result: Result, axis: Axis, label: Label, is_ablation_study: bool) -> None:
    if label.dataset == "Average":
        result.dataset = label.dataset
        return
    result.method, result.method_name = label.text, label.name
    result.is_own |= label.has_own_name and not label.is_cited
    is_part = label.is_step and (label.text[0] in "-−–" or not axis.has_own_step)
    result.is_ablation |= is_part or label.is_ablated
    if is_ablation_study and not (axis.has_own_name or label.is_cited) and label.name:
        result.is_own = True
    if not axis.is_sure:
        result.doubt_that("the method is a guess")
    if label.metric and axis.all_name_metrics and (found := METRIC.search(label.text)):
        result.metric = result.metric or found[0]


def _take_names(result: Result, axis: Axis, label: Label, caption: CaptionFacts) -> None:
    if label.dataset and not (axis.is_header or axis.title) and len(caption.datasets) == 1:
        # A heading such as `Trained on ImageNet` does not overrule the caption.
        is_other = (
            key_of(label.dataset) != key_of(caption.datasets[0]) and label.dataset != "Average"
        )
        if is_other and label.rest:
            result.settings.append(label.text)
            return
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


def _take_unknown(result: Result, axis: Axis, label: Label, caption: CaptionFacts) -> None:
    """A label that no list knows is of its neighbours' kind, or else of the kind that lacks."""
    is_name = not (label.is_condition or label.is_known_method or is_setting_name(label.text))
    is_open = (
        is_name
        and axis.role is None
        and (axis.is_header or not words("case_headers").sub("", axis.title))
    )
    has_arrow = label.arrow and not (axis.role or caption.metrics)
    if not result.metric and (has_arrow or (axis.role == "metric" and not label.is_condition)):
        result.metric = label.text
    elif (
        not result.dataset
        and axis.role == "dataset"
        and not (label.is_condition or is_setting_name(label.text))
    ):
        result.dataset = label.text
    elif LANGUAGES.fullmatch(label.text) and (result.dataset or caption.datasets):
        result.dataset = f"{result.dataset or caption.datasets[0]} {label.text}"
    elif (
        is_open
        and not (result.dataset or (caption.datasets and not caption.is_of_datasets))
        and (result.metric or caption.metrics)
    ):
        result.dataset = label.text
        if not caption.is_of_datasets:
            result.doubt_that("the data set is a guess")
    elif is_open and axis.is_header and not (result.metric or len(caption.metrics) == 1):
        result.metric = label.text
        result.doubt_that("the metric is a guess")
    else:
        # A class of Cityscapes has an IoU too, which is not the benchmark's.
        if axis.role == "part" or (is_name and axis.is_header and axis.role != "setting"):
            result.doubt_that(f"{label.text} may be only a part of the data set")
        is_bare = not re.search(r"[^\W\d_]{2}", label.text) or label.text.lower() in ("yes", "no")
        result.settings.append(f"{axis.title} {label.text}".strip() if is_bare else label.text)
        result.traits += result.settings[-1:] if axis.is_trait else []


def _take_caption(result: Result, caption: CaptionFacts) -> None:
    if not result.metric and (metric := caption.metric_of(result.dataset)):
        result.metric = metric
        result.is_percent |= bool(IN_PERCENT.search(caption.text))
        result.arrow = result.arrow or caption.arrow
        result.confidence *= FROM_CAPTION
    if not result.dataset and len(caption.datasets) == 1:
        result.dataset = caption.datasets[0]
        result.confidence *= FROM_CAPTION
    elif not (result.dataset or caption.datasets) and caption.likely_dataset:
        result.dataset = caption.likely_dataset
        result.doubt_that("the data set is a guess")
    result.settings += caption.conditions
    if caption.is_of_differences:
        result.doubt_that("the caption speaks of differences")


def _parts(result: Result, count: int, caption: CaptionFacts) -> list[Result]:
    """The parts of `31.2/0.91` go by the label that has as many, such as `PSNR/SSIM`."""
    if count == 1:
        return [result]
    slashed = re.search(rf"[\w@.-]+(?: ?/ ?[\w@.-]+){{{count - 1}}}", caption.text)
    from_caption = (
        slashed[0] if slashed and METRIC.search(slashed[0]) else "/".join(caption.metrics)
    )
    for metric in (result.metric or "", from_caption):
        if len(names := [name.strip(" .") for name in metric.split("/")]) == count:
            return [replace(result, metric=name, arrow="") for name in names]
    for position, setting in enumerate(result.settings):
        if len(names := setting.split("/")) == count:
            before, after = result.settings[:position], result.settings[position + 1 :]
            return [replace(result, settings=[*before, name.strip(), *after]) for name in names]
    return [replace(result) for _ in range(count)]
