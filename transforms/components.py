"""The connected components of a graph."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Nodes = NDArray[np.integer]


def components(size: int, one_end: Nodes, other_end: Nodes) -> Nodes:
    """A label for each of the nodes 0 to size - 1, equal for those that edges connect."""
    edges = np.ones(len(one_end), dtype=bool), (one_end, other_end)
    labels: Nodes = connected_components(coo_array(edges, shape=(size, size)), directed=False)[1]
    return labels
