"""Unicode superscripts and subscripts."""

RAISABLE = "0123456789+-−*"
LOWERABLE = "0123456789"

_RAISED = str.maketrans(RAISABLE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻*")
_LOWERED = str.maketrans(LOWERABLE, "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    return text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)
