"""Tell a line that was broken for width from one that its writer ended."""

from itertools import pairwise

from . import shapes

NARROWEST, WIDEST = 25, 200


class Wrapping:
    """The width at which a file was wrapped, if it was, judged by lines broken in mid-sentence."""

    def __init__(self, head: list[str]) -> None:
        lines = [line.rstrip() for line in head]
        broken = sorted(
            len(line)
            for line, following in pairwise(lines)
            if NARROWEST <= len(line) <= WIDEST
            and _starts_in_lower_case(following)
            and not shapes.ends_sentence(line)
        )
        self.width = broken[len(broken) * 9 // 10] if broken else None
        # In running text, most second lines begin in mid-sentence; after a title, none does.
        second_lines = [
            second
            for before, first, second in zip(["", *lines], lines, lines[1:], strict=False)
            if not before and first and second
        ]
        capitals = sum(not _starts_in_lower_case(line) for line in second_lines)
        self._titles_first = len(second_lines) >= 3 and capitals >= 0.85 * len(second_lines)

    def continues(
        self, lines: list[str], size: int, line: str, is_labelled: bool, is_plain: bool
    ) -> bool:
        """Whether `line` goes on from `lines`. One that is not plain could open something new."""
        last, text = lines[-1].rstrip(), line.strip()
        is_open = not shapes.ends_sentence(last)
        if is_labelled and is_plain and _indent(line) > _indent(lines[0]):
            return True
        if self.width is None or len(last) > 1.25 * self.width or len(text) > 1.6 * self.width:
            return is_plain and is_open and _starts_in_lower_case(text) and len(text) < WIDEST
        is_full = len(last) + 1 + len(text.split()[0]) > 0.88 * self.width
        is_running = size > shapes.LONGEST_TITLE or bool(
            shapes.SENTENCE_BREAK.search(" ".join(lines[-4:]))
        )
        if not is_plain:
            return is_full and is_open and (is_running or _starts_in_lower_case(text))
        if is_open and (_starts_in_lower_case(text) or (is_running and size > self.width)):
            return not shapes.is_links(text) or is_running
        if is_running:
            is_indented = _indent(line) > _indent(lines[-1])
            return (
                is_full and not is_indented and not _is_next_title(text, self.width)
            ) or _starts_in_lower_case(text)
        return is_full and not self._ends_title(lines, text, is_labelled)

    def _ends_title(self, lines: list[str], text: str, is_labelled: bool) -> bool:
        """Whether a full first line is a title that happens to reach the margin."""
        assert self.width is not None
        so_far = " ".join(lines)
        if shapes.is_names(so_far.split(":")[-1]):
            return not shapes.is_names(text, alone=True)
        if shapes.is_names(text) or shapes.is_links(text) or len(lines[-1]) > self.width + 5:
            return True
        is_tail = len(text) < 0.8 * self.width and not shapes.ends_sentence(text)
        if is_tail or (shapes.is_title_case(text) and shapes.is_title_case(so_far)):
            return False
        return shapes.is_title_case(so_far) or (self._titles_first and not is_labelled)


def _is_next_title(text: str, width: int) -> bool:
    is_short = len(text) < 0.8 * width and not shapes.ends_sentence(text)
    return is_short and shapes.is_title_case(text)


def _starts_in_lower_case(line: str) -> bool:
    """Names such as iNet and labels such as "doi:" open lines of their own."""
    word = next(iter(line.split(None, 1)), "")
    return word[:1].islower() and word.islower() and ":" not in word


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
