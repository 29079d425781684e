"""Rebuild every shipped model, or one part's; `evaluate` prints the accuracy figures."""

import argparse
from importlib import import_module

# In this order, as a later part may read what an earlier one extracts.
PARTS = ["hyphens", "roles", "techniques", "names", "claims", "kind", "vectors", "tasks"]

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("part", nargs="?", choices=[*PARTS, "evaluate"])
chosen = parser.parse_args().part
for part in [chosen] if chosen else PARTS:
    print(f"== {part}")
    import_module(f"{__package__}.{part}").main()
