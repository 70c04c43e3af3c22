"""Hierarchical clustering in exact arithmetic, following every tie.

>>> problem = Problem(from_condensed([1, 1, 7, 3, 6, 5]), "single")
>>> problem.cut(clusters=3).verdict, problem.cut(height=1).verdict
('not unique', 'unique')
"""

from .catalog import Example, example_ids, load_example
from .classroom.checking.linkage_matrix import LinkageCheck, check_linkage_matrix
from .core.agreement import Agreement
from .core.budget import OutOfBudget, Progress
from .core.dissimilarities import Dissimilarities
from .core.errors import InputError
from .core.exact import Exact
from .core.history import History
from .core.multidendrogram import Fusion, Multidendrogram
from .core.steps import Merge, Step, Update
from .core.tolerance import Tolerance
from .core.verdict import Audit, Count, Cut, Parting, Rounding
from .present.exchange import to_linkage_matrix, to_newick
from .present.explain import methods  # noqa: F401 (it registers the sentences of Cut.methods)
from .present.formats import notebook  # noqa: F401 (it registers how results display in Jupyter)
from .present.plotting import plot
from .problem import Problem
from .reading.arrays import from_condensed, from_matrix, from_pairs, from_points
from .reading.pipeline import read_file, read_text
from .version import __version__

__all__ = [
    "Agreement",
    "Audit",
    "Count",
    "Cut",
    "Dissimilarities",
    "Exact",
    "Example",
    "Fusion",
    "History",
    "InputError",
    "LinkageCheck",
    "Merge",
    "Multidendrogram",
    "OutOfBudget",
    "Parting",
    "Problem",
    "Progress",
    "Rounding",
    "Step",
    "Tolerance",
    "Update",
    "__version__",
    "check_linkage_matrix",
    "example_ids",
    "from_condensed",
    "from_matrix",
    "from_pairs",
    "from_points",
    "load_example",
    "plot",
    "read_file",
    "read_text",
    "to_linkage_matrix",
    "to_newick",
]
