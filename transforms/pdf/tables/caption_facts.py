"""What a caption says of every number in its table."""

import re
from dataclasses import dataclass, replace

from .context import NAME, Context, find_names, key_of
from .labels import MODEL_SIZE, datasets_in
from .vocabulary import METRICS, any_of, words

METRIC = re.compile(
    rf"(?i)(?<![\w-])(?:{any_of('metric_prefixes')}[- ])?{any_of(*METRICS)}(?![\w@])"
)
# Between the two halves of one metric: `Top-1 test accuracy`, `error rate (EER)`.
JOINT = re.compile(rf"(?i)[- ](?:{any_of('metric_joints')} )?| ?\(")
ON_NAME = re.compile(
    rf"\b(?:on|for|ON) (?:the |THE )?({NAME}(?: (?:19|20)\d\d)?)"
    r"(?= ?(?i:$|[.,(\[]|(data|bench|corpus|test|dev|val)|with|using|under))"
)
FOR_NAMES = re.compile(r"[^,;.]{0,25}? (?:for|on) (.+)")
LOWER_IS_BETTER = re.compile(r"(?i)(?:lower|smaller) (?:\w+ )?(?:is|are|the) better|↓")
TRAINED_ON = re.compile(
    r"(?i)(?:pre-?|fine-?)?(?:trained|tuned|calibrated) (?:on|with) \S+(?: (?!on )\S+)?"
)


@dataclass(frozen=True)
class CaptionFacts:
    """With several data sets or metrics, it says nothing of any one number."""

    text: str
    datasets: list[str]
    metrics: list[str]
    # From `F1 for MRPC, and accuracy for the rest`, by each word's key. The rest's is empty.
    metric_by_dataset: dict[str, str]
    conditions: list[str]
    # A name that stands where a data set's would.
    likely_dataset: str | None
    arrow: str
    is_ablation: bool
    # It says so in that word, and so all its rows are variants of one method.
    is_ablation_study: bool
    is_descriptive: bool
    is_of_differences: bool
    # It speaks of several data sets, so that one that it names is their suite.
    is_of_several: bool
    # It calls them data sets, and not merely tasks.
    is_of_datasets: bool

    def metric_of(self, dataset: str | None) -> str | None:
        if len(self.metrics) == 1 or not dataset or dataset == "Average":
            return self.metrics[0] if len(self.metrics) == 1 else None
        key = key_of(dataset)
        named = (name for name in self.metric_by_dataset if name and key.startswith(name))
        return self.metric_by_dataset.get(next(named, "")) or None


def read_caption(text: str, context: Context) -> CaptionFacts:
    """A second line is the caption of one part of the table, and comes before the whole's."""
    whole, _, part = text.partition("\n")
    facts = _read(whole, context)
    if not part:
        return facts
    own = _read(part[3:].strip(), context)
    datasets = own.datasets or facts.datasets
    name = next(iter(TRAINED_ON.findall(part)), f"part {part[:3]}").rstrip(".")
    is_only_name = own.text.rstrip(".") in (*own.datasets, *own.metrics)
    return replace(
        facts,
        datasets=datasets,
        metrics=own.metrics or facts.metrics,
        conditions=[*facts.conditions, *([] if is_only_name else own.conditions or [name])],
        likely_dataset=own.likely_dataset or facts.likely_dataset,
        is_ablation=facts.is_ablation or own.is_ablation,
    )


def _read(text: str, context: Context) -> CaptionFacts:
    # Later sentences often discuss one column, or name what is not in the table.
    first = re.split(r"(?<=[a-z)]{2}\.) (?=[A-Z])", text)[0]
    tested = TRAINED_ON.sub("", text)
    placed = [found for found in ON_NAME.finditer(tested) if not _is_model(found[1], context)]
    datasets = datasets_in(tested, context) or [found[1] for found in placed if found[2]]

    def says(subject: str) -> bool:
        return bool(words(subject).search(first))

    return CaptionFacts(
        text,
        datasets,
        metrics=_metrics(first, text),
        metric_by_dataset=_metric_by_dataset(text),
        conditions=list(dict.fromkeys(map(str.lower, words("caption_conditions").findall(first)))),
        likely_dataset=placed[0][1] if placed else next(iter(datasets_in(text, context)), None),
        arrow="↓" if LOWER_IS_BETTER.search(text) else "",
        is_ablation=says("ablation_captions"),
        is_ablation_study="ablat" in first.lower(),
        is_descriptive=says("descriptive_captions") and not says("result_captions"),
        is_of_differences=says("difference_captions"),
        is_of_datasets=bool(re.search("(?i)data ?sets|benchmarks", text)),
        is_of_several=bool(words("several_datasets").search(text)),
    )


def _is_model(name: str, context: Context) -> bool:
    return bool(find_names(name, context.methods | context.own) or MODEL_SIZE.search(name))


def _named_metrics(text: str) -> list[tuple[str, int, int]]:
    """Each metric's name, start and end."""
    named: list[tuple[str, int, int]] = []
    for found in METRIC.finditer(text):
        if named and (joint := JOINT.fullmatch(text, named[-1][2], found.start())):
            name, start, _ = named.pop()
            named.append((name if "(" in joint[0] else f"{name} {found[0]}", start, found.end()))
        # `map` and `time` are too often plain words.
        elif len(found[0]) > 4 or not found[0].islower():
            named.append((found[0].rstrip("."), *found.span()))
    return named


def _metrics(first_sentence: str, text: str) -> list[str]:
    subject = re.split(r" (?:with|using|as|after|when) ", first_sentence)[0]
    distinct: dict[str, str] = {}
    for scope in dict.fromkeys((subject, first_sentence, text)):
        for name, _, _ in [] if distinct else _named_metrics(scope):
            distinct.setdefault(key_of(name)[:3] + re.sub(r"\D", "", name), name)
    return list(distinct.values())


def _metric_by_dataset(text: str) -> dict[str, str]:
    named, metrics = _named_metrics(text), dict[str, str]()
    for position, (name, start, end) in enumerate(named):
        following = named[position + 1][1] if position + 1 < len(named) else len(text)
        # `accuracy/F1 for MRPC` is neither of the two.
        if found := FOR_NAMES.match(text, end, following):
            metric = "" if text[start - 1 : start] == "/" else name
            clause = found[1].split(". ")[0]
            rest = [""] if words("other_datasets").search(clause) else []
            metrics |= dict.fromkeys([*map(key_of, re.findall(NAME, clause)), *rest], metric)
    return metrics
