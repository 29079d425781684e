"""Tell what each line of a table's labels holds: methods, data sets, metrics or settings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from .caption_facts import CaptionFacts
from .context import DATA_WORD, NAME, Context
from .labels import NUMBER_IN_BRACKETS, Label, read_label
from .layout import Panel
from .numbers import COUNT
from .settings import is_setting_name
from .vocabulary import METRICS, words

Role = Literal["method", "dataset", "metric", "setting", "description", "part"]
# The evidence that makes an axis the methods' at all, and beyond doubt.
LEAST_EVIDENCE = 0.5
SURE_EVIDENCE = 2.5


@dataclass
class Axis:
    """A column of labels, the groups' headings, or one level of the header."""

    title: str
    labels: list[Label]
    is_header: bool
    role: Role | None = None
    is_sure: bool = True
    # Each method has one of its labels, such as its backbone, so it does not part the rivals.
    is_trait: bool = False

    def share(self, holds: Callable[[Label], object]) -> float:
        distinct = {label.text: label for label in self.labels if label.text}
        return sum(map(bool, map(holds, distinct.values()))) / max(1, len(distinct))

    @cached_property
    def all_name_metrics(self) -> bool:
        return self.share(lambda label: label.metric) == 1

    @cached_property
    def has_own_name(self) -> bool:
        return any(label.has_own_name or label.is_marked_own for label in self.labels)

    @cached_property
    def has_own_step(self) -> bool:
        """Whether the paper's method is a plug-in, as in `+ FooNet (ours)`."""
        return any(
            each.is_step and (each.is_marked_own or each.has_own_name) for each in self.labels
        )

    @property
    def is_distinct(self) -> bool:
        return len({label.text for label in self.labels}) == len(self.labels)

    def at(self, row: int, column: int) -> Label:
        return self.labels[column if self.is_header else row]


def read_axes(panel: Panel, context: Context, caption: CaptionFacts) -> list[Axis]:
    """The columns of labels from the left, then the header's levels from the top."""

    def read(texts: list[str]) -> list[Label]:
        numbers = {found[0] for text in texts if (found := NUMBER_IN_BRACKETS.search(text))}
        names = {NUMBER_IN_BRACKETS.sub("", t) for t in texts if NUMBER_IN_BRACKETS.search(t)}
        cites = len(names) > 1 and len(names) >= len(numbers)
        labels = [read_label(text, context, cites) for text in texts]
        if (
            context.new_datasets
            and sum(each.is_known_method for each in labels) > sum(map(_is_dataset, labels)) / 2 > 0
        ):
            return [read_label(text, context.among_methods, cites) for text in texts]
        return labels

    levels = _levelled(panel.column_labels)
    depth = len(levels[0])
    axes = [
        *(
            Axis(title, read([row[n] for row in panel.row_labels]), False)
            for n, title in enumerate(panel.stub)
        ),
        *(Axis("", read([labels[n] for labels in levels]), True) for n in range(depth)),
    ]
    axes = [axis for axis in axes if any(label.text for label in axis.labels)]
    for axis in axes:
        if axis.share(lambda label: label.text.startswith("F") and label.metric):
            axis.labels = list(map(_as_letter_metric, axis.labels))
        axis.role = _evident_role(axis)
    _keep_one_axis_of_datasets(axes)
    for axis in axes:
        if axis.share(lambda label: label.dataset not in (None, "Average")):
            axis.labels = list(map(_as_pair, axis.labels))
    _find_methods(axes, has_headings=any(labels[0] for labels in panel.row_labels))
    methods = next((axis for axis in axes if axis.role == "method"), None)
    for upper, lower in pairwise(axes):
        # `Summarization` over two data sets only sorts them.
        if upper.is_header and not upper.role and lower.role == "dataset" and lower.is_distinct:
            upper.role = "description" if len(set(upper.labels)) > 1 else None
    if methods and methods.is_header:
        _take_rows_for_datasets(axes, caption)
    elif methods and methods.has_own_step:
        axes.append(Axis("", read(_bases(methods.labels)), False, "setting"))
    return axes


def _keep_one_axis_of_datasets(axes: list[Axis]) -> None:
    named = (axis for axis in axes if words("dataset_headers").fullmatch(axis.title))
    titled = next(named, None)
    if titled is None:
        return
    is_of_methods = titled.has_own_name or titled.share(lambda label: label.is_known_method) >= 0.5
    if is_of_methods or any(axis.is_header and axis.share(_is_dataset) >= 0.5 for axis in axes):
        # It holds what the methods were trained on, or its title is meant for the header.
        titled.role, titled.title = "setting" if titled.share(_is_dataset) else None, ""
        titled.labels = list(map(_as_other, titled.labels))
        return
    for axis in axes:
        axis.labels = list(map(_as_dataset if axis is titled else _as_other, axis.labels))
        axis.role = _evident_role(axis)


def _as_dataset(label: Label) -> Label:
    """Under the header `Dataset`, a label is one, be it `energy` or `Ultrafeedback Binarized`."""
    if label.dataset == "Average" or (label.dataset and label.metric):
        return label
    return replace(label, dataset=DATA_WORD.sub("", label.text), metric=None, rest="")


def _as_letter_metric(label: Label) -> Label:
    if metric := {"P": "precision", "R": "recall"}.get(label.text):
        return replace(label, metric=metric, rest="", is_condition=False)
    return label


def _as_other(label: Label) -> Label:
    is_dataset = label.dataset not in (None, "Average")
    return (
        replace(label, dataset=None, rest="" if label.metric else label.text)
        if is_dataset
        else label
    )


def _as_pair(label: Label) -> Label:
    """Beside `QQP F1` and `MNLI Acc`, `RTE Acc` is a data set and a metric too."""
    name, _, metric = label.text.rpartition(" ")
    if label.dataset or not words(*METRICS).match(metric):
        return label
    if words("averages").fullmatch(name):
        return replace(label, dataset="Average", metric=metric)
    is_word = words(*METRICS, "metric_prefixes", "conditions").search(name)
    is_name = re.fullmatch(rf"{NAME}|[A-Z]\w+\.", name) and not is_word
    return replace(label, dataset=name.rstrip("."), metric=metric) if is_name else label


def _levelled(columns: list[list[str]]) -> list[list[str]]:
    """A column with fewer labels than the rest lacks the top ones, unless it lacks a metric."""
    depth = max(map(len, columns))
    metric = words(*METRICS, "vague_metrics")
    lowest = [bool(metric.search(labels[-1])) for labels in columns if len(labels) == depth > 0]
    ends_in_metrics = sum(lowest) >= len(lowest) / 3
    return [
        labels + [""] * (depth - len(labels))
        if ends_in_metrics and not metric.search(" ".join(labels))
        else [""] * (depth - len(labels)) + labels
        for labels in columns
    ]


def _find_methods(axes: list[Axis], has_headings: bool) -> None:
    evidence = [_evidence_of_methods(axis) for axis in axes]
    if has_headings and axes:
        evidence[0] -= 2
    if axes and max(evidence) >= LEAST_EVIDENCE:
        position = evidence.index(max(evidence))
        if position + 1 < len(axes) and _is_family_of(*axes[position : position + 2]):
            position += 1
            axes[position - 1].role = "description"
        axes[position].role, axes[position].is_sure = "method", max(evidence) >= SURE_EVIDENCE
        if (
            has_headings
            and position
            and axes[position].is_distinct
            and not axes[position].is_header
        ):
            # No method stands under two headings, so they are kinds of methods and no set-ups.
            axes[0].is_trait = axes[0].role is None and not any(
                words("conditions", "caption_conditions").search(label.text)
                for label in axes[0].labels
            )
        earlier = (axis.labels for axis in axes[: position + 1])
        rows = [] if axes[position].is_header else list(zip(*earlier, strict=True))
        for axis in axes[position + 1 :]:
            axis.is_trait = not axis.is_header and len(set(rows)) >= 0.8 * len(rows)
            if not axis.is_header and axis.share(lambda label: COUNT.fullmatch(label.text)) > 0.5:
                axis.role = "description"
    for axis in axes:
        if axis.role is None and axis.share(lambda label: label.is_known_method) > 0:
            axis.role = "setting"


def _take_rows_for_datasets(axes: list[Axis], caption: CaptionFacts) -> None:
    """Under a header of methods, open rows are data sets, whatever the corner says."""
    if any(axis.role == "dataset" for axis in axes):
        return
    for axis in axes:
        if not axis.is_header and words("part_headers").fullmatch(axis.title):
            axis.role = "part" if axis.role != "metric" else axis.role
        is_open = not axis.title or words("plain_headings").search(axis.title)
        if is_open and not (axis.is_header or axis.role):
            axis.title = ""
            if caption.is_of_several or axis.share(_is_dataset):
                axis.role = "dataset"
                axis.labels = [replace(label, metric=None) for label in axis.labels]
        is_set_up = axis.share(lambda label: label.is_condition or label.is_known_method) >= 0.5
        if len(caption.datasets) == 1 and not (axis.is_header or axis.role or is_set_up):
            axis.role = "part"


def _bases(labels: list[Label]) -> list[str]:
    """What each row is added to: the last one above it that is no such step."""
    bases = labels[:1]
    for label in labels[1:]:
        bases.append(bases[-1] if label.is_step else label)
    return ["" if base.has_own_name or base.is_marked_own else base.text for base in bases]


def _is_family_of(groups: Axis, members: Axis) -> bool:
    """Whether labels such as `Ours` and `Prior work` only gather the methods beside them."""
    names = [label.text for label in members.labels]
    return (
        not (members.is_header or members.role or words("method_headers").search(groups.title))
        and (
            not members.title
            or bool(words("method_headers", "model_headers").fullmatch(members.title))
        )
        and len(set(names)) > max(0.7 * len(names), len({label.text for label in groups.labels}))
    )


def _is_dataset(label: Label) -> bool:
    return label.dataset not in (None, "Average") and len(label.rest) <= len(label.text) / 2


def _evident_role(axis: Axis) -> Role | None:
    datasets = axis.share(_is_dataset)
    metrics = axis.share(lambda label: label.metric)
    # A title such as `Method \ Dataset` names the header as well.
    is_of_methods = words("method_headers", "model_headers").search(axis.title)
    if not is_of_methods:
        if words("dataset_headers").fullmatch(axis.title):
            return "dataset"
        if words("metric_headers").fullmatch(axis.title) and metrics:
            return "metric"
    if words("training_headers").search(axis.title):
        axis.labels = list(map(_as_other, axis.labels))
        return "setting"
    if words("descriptions").search(axis.title) and is_setting_name(axis.title):
        return "description"
    # One row of a few may be called `Energy`, or a model be named after its data.
    if not axis.is_header:
        metrics = metrics if metrics >= 0.5 else 0
        datasets = 0 if datasets < 0.5 and is_of_methods else datasets
    if max(datasets, metrics) >= 0.2:
        return "dataset" if datasets >= metrics else "metric"
    return "setting" if axis.share(lambda label: label.is_condition) > 0.6 else None


def _evidence_of_methods(axis: Axis) -> float:
    names = {label.text for label in axis.labels if label.text}
    return (
        3 * axis.has_own_name
        + 2.5 * bool(words("method_headers").search(axis.title))
        + 1.5 * bool(words("model_headers").search(axis.title) and not is_setting_name(axis.title))
        + 1.5 * axis.share(lambda label: label.is_cited)
        + 1.5 * axis.share(lambda label: label.is_known_method)
        + (0.6 if axis.is_header else 1)
        + 0.03 * min(len(names), 10)
        - 4 * axis.share(lambda label: label.is_condition or is_setting_name(label.text))
        - 4 * axis.share(_is_dataset)
        - (0.4 if len({label.metric for label in axis.labels}) > 1 and _ends_alike(names) else 3)
        * axis.share(lambda label: label.metric or label.arrow)
        - 3 * (axis.role in ("dataset", "description") and bool(axis.title))
        - 0.5 * (len(names) == 1)
    )


def _ends_alike(names: set[str]) -> bool:
    """As `Best accuracy` and `Random accuracy` do, which are two methods and one metric."""
    return len({name.split()[-1] for name in names}) == 1
