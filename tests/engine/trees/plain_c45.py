"""C4.5 as docs/j48.md states it, in slow and plain Python, to check the kernels against."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

EPS = 1e-6


def f(x):
    return x * math.log2(x) if x >= EPS else 0.0


def entropy(counts):
    return f(counts.sum()) - sum(map(f, counts))


@dataclass
class Node:
    counts: np.ndarray
    attribute: int = -1
    threshold: float | None = None
    children: list = field(default_factory=list)

    def flat(self):
        """Level by level."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes


class PlainC45:
    def __init__(self, data, min_leaf=2, confidence=0.25, subtree_raising=True):
        self.x, self.y, self.k = data.input_matrix(), data.labels, len(data.target.values)
        self.values = [len(attribute.values) for attribute in data.input_attributes]
        self.m, self.cf, self.raising = min_leaf, float(np.float32(confidence)), subtree_raising
        rows = np.flatnonzero(data.labelled)
        self.root = self.grow(rows, data.weights[rows])
        self.collapse(self.root)
        self.prune(self.root, rows, data.weights[rows])

    def counts(self, rows, weights):
        return np.bincount(self.y[rows], weights, minlength=self.k).astype(float)

    def offer(self, a, rows, weights):
        total, known = weights.sum(), ~np.isnan(self.x[a, rows])
        order = np.argsort(self.x[a, rows[known]], kind="stable")
        rows, weights = rows[known][order], weights[known][order]
        x, everything = self.x[a, rows], self.counts(rows, weights)

        def judge(parts):
            gain = (entropy(everything) - sum(map(entropy, parts))) / total
            split = f(total) - sum(f(part.sum()) for part in parts) - f(total - weights.sum())
            return (gain if abs(gain * weights.sum()) >= EPS else 0.0), split / total

        if self.values[a]:
            parts = [self.counts(rows[x == v], weights[x == v]) for v in range(self.values[a])]
            return (*judge(parts), None) if sum(self.m - part.sum() < EPS for part in parts) >= 2 else None
        least = min(max(0.1 * weights.sum() / self.k, self.m), max(25, self.m))
        best, candidates = (0.0, 0.0, None), 0
        for i in range(1, len(rows) if 2 * least - len(rows) <= EPS else 0):
            left = self.counts(rows[:i], weights[:i])
            if x[i - 1] + 1e-5 < x[i] and least - min(left.sum(), weights.sum() - left.sum()) < EPS:
                candidates += 1
                gain, split = judge([left, everything - left])
                if gain - best[0] > EPS:
                    best = gain, split, self.x[a][self.x[a] <= (x[i - 1] + x[i]) / 2].max()
        gain = best[0] - math.log2(max(candidates, 1)) / total
        return (gain, *best[1:]) if gain >= EPS else None

    def send(self, node, rows, weights):
        x = self.x[node.attribute, rows]
        unknown = np.isnan(x)
        numeric = node.threshold is not None
        masks = (
            [x <= node.threshold, x > node.threshold]
            if numeric
            else [x == v for v in range(self.values[node.attribute])]
        )
        known = weights[~unknown].sum()
        for mask in masks:
            share = weights[mask].sum() / known if known >= EPS else 1 / len(masks)
            taken = mask | (unknown & (share > EPS))
            yield rows[taken], np.where(unknown, share * weights, weights)[taken]

    def grow(self, rows, weights):
        node = Node(self.counts(rows, weights))
        if 2 * self.m - weights.sum() > EPS or weights.sum() - node.counts.max() < EPS:
            return node
        offers = {a: offer for a in range(len(self.x)) if (offer := self.offer(a, rows, weights))}
        few = [v < 0.3 * len(self.y) - EPS or not v for v in self.values]
        gains = [offer[0] for a, offer in offers.items() if few[a] or not any(few)]
        best = 0.0
        for a, (gain, split, threshold) in offers.items():
            if gains and gain >= np.mean(gains) - 1e-3 and split > 0 and gain / split - best > EPS:
                best, node.attribute, node.threshold = gain / split, a, threshold
        if best:
            node.children = [self.grow(*part) for part in self.send(node, rows, weights)]
        return node

    def collapse(self, node):
        below = sum(n.counts.sum() - n.counts.max() for n in node.flat() if not n.children)
        if below >= node.counts.sum() - node.counts.max() - 1e-3:
            node.children = []
        for child in node.children:
            self.collapse(child)

    def added(self, n, e):
        if e < 1:
            none = n * (1 - self.cf ** (1 / n))
            return none + e * (self.added(n, 1) - none)
        if e + 0.5 >= n:
            return max(n - e, 0)
        z, rate = NormalDist().inv_cdf(1 - self.cf), (e + 0.5) / n
        upper = rate + z * z / (2 * n) + z * math.sqrt(rate / n - rate * rate / n + z * z / (4 * n * n))
        return n * upper / (1 + z * z / n) - e

    def as_leaf(self, counts):
        n, e = counts.sum(), counts.sum() - counts.max()
        return e + self.added(n, e) if n >= EPS else 0.0

    def as_tree(self, node, rows, weights):
        if not node.children:
            return self.as_leaf(self.counts(rows, weights))
        return sum(
            self.as_tree(c, *part) for c, part in zip(node.children, self.send(node, rows, weights), strict=True)
        )

    def prune(self, node, rows, weights):
        node.counts = self.counts(rows, weights)
        if not node.children:
            return
        largest = node.children[0]
        for child, part in zip(node.children, self.send(node, rows, weights), strict=True):
            self.prune(child, *part)
            largest = child if largest.counts.sum() - child.counts.sum() < EPS else largest
        tree, leaf = self.as_tree(node, rows, weights), self.as_leaf(node.counts)
        branch = self.as_tree(largest, rows, weights) if self.raising else math.inf
        if leaf - min(tree, branch) - 0.1 < EPS:
            node.children = []
        elif branch - tree - 0.1 < EPS:
            node.attribute, node.threshold, node.children = largest.attribute, largest.threshold, largest.children
            self.prune(node, rows, weights)
