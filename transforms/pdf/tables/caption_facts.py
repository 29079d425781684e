"""What a caption says of every number in its table."""

import re
from dataclasses import dataclass

from .context import NAME, Context, key_of
from .labels import datasets_in
from .vocabulary import METRICS, any_of, words

METRIC = re.compile(
    rf"(?i)(?<![\w-])(?:{any_of('metric_prefixes')}[- ])?{any_of(*METRICS)}(?![\w@])"
)
ON_NAME = re.compile(
    rf"\b(?:on|for) (?:the )?({NAME}(?: (?:19|20)\d\d)?)"
    r"(?= ?(?:$|[.,(\[]|data|bench|test|dev|val|with|using))"
)
LOWER_IS_BETTER = re.compile(r"(?i)(?:lower|smaller) (?:\w+ )?(?:is|are|the) better|↓")


@dataclass(frozen=True)
class CaptionFacts:
    """With several data sets or metrics, it says nothing of any one number."""

    text: str
    datasets: list[str]
    metrics: list[str]
    conditions: list[str]
    # A name that stands where a data set's would.
    likely_dataset: str | None
    arrow: str
    is_ablation: bool
    is_descriptive: bool
    is_of_differences: bool


def read_caption(text: str, context: Context) -> CaptionFacts:
    # Later sentences often discuss one column, or name what is not in the table.
    first = re.split(r"(?<=[a-z)]{2}\.) (?=[A-Z])", text)[0]
    tested = re.sub(r"(?i)trained (?:on|with) \S+(?: \S+)?", "", text)

    def says(subject: str) -> bool:
        return bool(words(subject).search(first))

    return CaptionFacts(
        text,
        datasets=datasets_in(tested, context),
        metrics=_metrics(first, text),
        conditions=list(dict.fromkeys(map(str.lower, words("caption_conditions").findall(first)))),
        likely_dataset=next(iter(ON_NAME.findall(text) or datasets_in(text, context)), None),
        arrow="↓" if LOWER_IS_BETTER.search(text) else "",
        is_ablation=says("ablation_captions"),
        is_descriptive=says("descriptive_captions") and not says("result_captions"),
        is_of_differences=says("difference_captions"),
    )


def _metrics(first_sentence: str, text: str) -> list[str]:
    subject = re.split(r" (?:with|using|as|after|when) ", first_sentence)[0]
    found: list[str] = next(filter(None, map(METRIC.findall, (subject, first_sentence, text))), [])
    distinct: dict[str, str] = {}
    for name in found:
        # `map` and `time` are too often plain words.
        if len(name) > 4 or not name.islower():
            distinct.setdefault(key_of(name)[:3] + re.sub(r"\D", "", name), name.rstrip("."))
    return list(distinct.values())
