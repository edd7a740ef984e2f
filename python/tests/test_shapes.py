"""Overlapping grids and other shapes."""

import pickle

import nonet
import numpy as np
import pytest

FROM_ZERO = '{"puzzle":"01.32..11.3030.2","shape":{"size":"4x4","digits":[0,3]}}'


@pytest.fixture(scope="module")
def samurai():
    return nonet.dataset("samurai")[:3]


def test_every_form_gives_the_rectangle_round_the_grids(samurai):
    solved = nonet.solve(samurai)
    assert solved.shape == samurai.grids.shape == (3, 21, 21)
    assert (solved[:, :6, 9:12] == 0).all() and np.count_nonzero(solved) == 3 * 369
    assert (nonet.solve(samurai.grids) == solved).all()
    assert (nonet.solve(samurai.grids.reshape(3, -1), shape="samurai") == solved.reshape(3, -1)).all()
    assert nonet.solve(samurai.grids[0].tolist()) == solved[0].tolist()
    assert nonet.solve(samurai[0]) == "".join(map(str, solved[0].ravel())).replace("0", ".")
    assert repr(samurai) == "<3 puzzles of 21x21>"


def test_the_other_functions_take_a_shape(samurai):
    solved = nonet.solve(samurai)
    assert nonet.grade(samurai, solved).accuracy == 1
    assert nonet.count(nonet.shuffle(samurai.grids, seed=1), limit=2).tolist() == [1, 1, 1]
    assert list(pickle.loads(pickle.dumps(samurai))) == list(samurai)
    made = nonet.generate(2, seed=1, shape="flower")
    assert made.grids.shape == (2, 15, 15) and (nonet.solve(made) == made.solutions).all()
    with pytest.raises(nonet.UnreadableError, match="rectangle"):
        nonet.solve(np.zeros((9, 9), int), shape="samurai")


def test_digits_from_zero_keep_their_values():
    assert nonet.solve(FROM_ZERO) == "0123230112303012"
    assert nonet.Puzzles([FROM_ZERO]).grids[0, 0].tolist() == [0, 1, 255, 3]
