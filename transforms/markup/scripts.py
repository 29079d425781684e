"""Unicode superscripts and subscripts."""

_RAISED = str.maketrans("0123456789+-−*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻*")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    return text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)
