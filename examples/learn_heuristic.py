"""Fits a small neural network to exact 15-puzzle distances, and audits it beside the Manhattan distance.

It needs only slidedb and numpy. It prints the audit, and draws it in learned.svg.
"""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt

import slidedb

Boards = npt.NDArray[np.int16]
Floats = npt.NDArray[np.float32]

HIDDEN, BATCH, RATE, MOMENTUM = 64, 64, 2e-3, 0.9


def features(boards: Boards) -> Floats:
    """One for each tile in each cell."""
    return np.eye(16, dtype=np.float32)[boards].reshape(len(boards), -1)


def fit(train: slidedb.Dataset, epochs: int) -> Callable[[Boards], Floats]:
    """One hidden layer, which learns how much the Manhattan distance falls short."""
    random = np.random.default_rng(0)
    inputs = features(train.boards)
    shortfall = train.distances - slidedb.estimates(train.boards, "manhattan")
    first = random.normal(0, 0.1, (inputs.shape[1], HIDDEN)).astype(np.float32)
    second = np.zeros(HIDDEN, dtype=np.float32)
    speeds = [np.zeros_like(first), np.zeros_like(second)]
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(len(train)), len(train) // BATCH):
            hidden = np.maximum(inputs[batch] @ first, 0)
            error = (hidden @ second - shortfall[batch]) / len(batch)
            slopes = inputs[batch].T @ (np.outer(error, second) * (hidden > 0)), error @ hidden
            for weights, speed, slope in zip((first, second), speeds, slopes, strict=True):
                speed[:] = MOMENTUM * speed - RATE * slope
                weights += speed

    def learned(boards: Boards) -> Floats:
        more = np.maximum(features(boards) @ first, 0) @ second
        return np.asarray(slidedb.estimates(boards, "manhattan") + more, dtype=np.float32)

    return learned


def main(per_distance: int = 200, farthest: int = 40, epochs: int = 60) -> list[slidedb.Audit]:
    data = slidedb.dataset((4, 4), per_distance=per_distance, distance=(1, farthest), seed=1)
    train, test = data.split(test=0.1)
    audits = slidedb.audit([fit(train, epochs), "manhattan"], boards=test.boards, batch=True)
    print(audits)
    audits.svg.save("learned.svg")
    return audits


if __name__ == "__main__":
    main()
