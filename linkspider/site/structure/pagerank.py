"""PageRank. It is not done with numpy, whose import alone takes as long as this does for 10,000 pages."""

from array import array
from collections.abc import Sequence
from operator import itemgetter, mul, sub

DAMPING = 0.85
TOLERANCE = 0.001  # of the sum of all ranks
MAX_ROUNDS = 40
MAX_KEPT_GETTERS = 50_000  # keeping them between rounds halves the time, and takes 300 bytes for each node


def pagerank(sources: Sequence[Sequence[int]], outdegrees: Sequence[int]) -> Sequence[float]:
    """`sources` has, for each node, the nodes that link to it. The ranks sum to the number of nodes.

    This is Gauss-Seidel: a new rank is used at once, which takes far fewer rounds than the power method.
    """
    count = len(outdegrees)
    weights = array("d", (DAMPING / degree if degree else 0.0 for degree in outdegrees))

    def getter(nodes: Sequence[int]) -> "itemgetter[tuple[int, ...]]":
        """With fewer than two indexes, itemgetter would give no tuple. So each also reads a spare share of 0, twice."""
        return itemgetter(count, count, *nodes)

    kept = list(map(getter, sources)) if count <= MAX_KEPT_GETTERS else None
    ranks = array("d", [1.0]) * count
    shares = [0.0] * (count + 1)
    for _ in range(MAX_ROUNDS if count else 0):
        for node, share in enumerate(map(mul, ranks, weights)):
            shares[node] = share
        base = 1 - sum(map(mul, shares, outdegrees)) / count  # what no link passes on is spread evenly
        new = array("d")
        for node, shares_of_sources in enumerate(kept or map(getter, sources)):
            rank = base + sum(shares_of_sources(shares))
            shares[node] = rank * weights[node]
            new.append(rank)
        scale = count / sum(new)
        ranks, before = array("d", (rank * scale for rank in new)), ranks
        if sum(map(abs, map(sub, ranks, before))) < TOLERANCE * count:
            break
    return ranks
