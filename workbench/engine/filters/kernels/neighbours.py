"""The nearest rows within a small group."""

import numpy as np

from workbench.engine.compiling import kernel


@kernel
def nearest_others(
    products: np.ndarray, squares: np.ndarray, codes: np.ndarray, asking: np.ndarray, count: int
) -> np.ndarray:
    """For each row that asks, so many others, the earlier on a tie. A row that is alone gets itself.

    `products` has a line for each of those rows, and `codes` one for each nominal attribute.
    """
    found, nearness = np.empty((len(asking), count), np.int64), np.empty(count)
    unlike = np.empty(len(squares), np.int32)
    for place, own in enumerate(asking):
        unlike[:] = 0
        for attribute in range(len(codes)):
            line, code = codes[attribute], codes[attribute, own]
            for row in range(len(line)):
                unlike[row] += line[row] != code
        found[place], nearness[:], limit = own, np.inf, np.inf
        for row in range(len(squares)):
            # The row's own square is the same in all its squared distances, and so is left out.
            distance = squares[row] - 2 * products[place, row] + unlike[row]
            if distance < limit and row != own:
                at = count - 1
                while at > 0 and distance < nearness[at - 1]:
                    found[place, at], nearness[at] = found[place, at - 1], nearness[at - 1]
                    at -= 1
                found[place, at], nearness[at] = row, distance
                limit = nearness[count - 1]
    return found
