"""What "unique as written" means for numbers that may have been rounded."""

from dataclasses import replace
from math import ceil, log10

from tutorial_engine.core.labels import some
from tutorial_engine.core.steps import SMALL
from tutorial_engine.core.verdict import Cut

from .advice import Interface
from .document import Block, Span, say
from .words import Names, counted, width_of


def rounding_blocks(cut: Cut, interface: Interface) -> list[Block]:
    if not cut.rounding or cut.rounding.safe:
        return []
    width, other = width_of(cut.rounding), cut.rounding.partition
    doubt: list[Span] = [f"Rounding can hide a tie between values up to {width} apart."]
    if cut.rounding.values:
        first, second = cut.rounding.values
        decimals = max(2, 1 + ceil(-log10(abs(first - second) or 1e-9)))  # Enough to show how far apart they are.
        doubt.append(f" Here {round(first, decimals):.15g} and {round(second, decimals):.15g} are that close.")
    if not other:
        doubt.append(" Whether that could change the cut was not settled.")
    elif len(cut.setting.data) <= SMALL:
        doubt += [" With such a tie, the cut can be ", Names(cut.setting).partition(other), " instead."]
    else:
        movers = replace(cut, partitions=(cut.partitions[0], other)).movers
        doubt.append(f" With such a tie, {counted(len(movers), 'object')} can move: {some(movers, 6)}.")
    exact, allowing = interface.exact_numbers, interface.tolerance % width
    return [say(*doubt), say(f"Use {exact} to declare the numbers exact, or {allowing} to let such values tie.")]
