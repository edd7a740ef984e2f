import json

import nonet
import numpy as np
import pytest

# Needs a chain.
HARD = "............58..1....43.98..973.8..1..6........3759...6...2.75.5....6..8.79...1.."


def test_the_command_and_the_package_rate_alike_by_default(command):
    assert nonet.rate(HARD) == 7.3
    assert json.loads(command("rate", "--format=json", "--puzzle", HARD))["rating"] == 7.3


def test_details_are_the_full_columns(command):
    row = json.loads(command("rate", "--full", "--format=json", "--puzzle", HARD))
    assert {"puzzle": HARD, **nonet.rate(HARD, details=True), "status": "rated"} == row


def test_a_shuffled_copy_keeps_a_rating_up_to_4_4():
    puzzles = nonet.dataset("minimal")[:200]
    ratings, copies = nonet.rate(puzzles), nonet.rate(nonet.shuffle(puzzles, seed=1))
    assert ratings.min() < 4.5 < ratings.max()
    assert np.array_equal(np.minimum(ratings, 4.5), np.minimum(copies, 4.5))


def test_boxes_count_from_1():
    with pytest.raises(ValueError, match="1 twice in box 1:"):
        nonet.solve("1....1..........")


def test_the_effort_is_the_commands(command):
    row = json.loads(command("rate", "--scrambles=8", "--seed=3", "--format=json", "--puzzle", HARD))
    assert nonet.rate(HARD, scrambles=8, seed=3)["effort"] == row["effort"] > 0


def test_new_puzzles_come_with_their_ratings_on_request():
    puzzles = nonet.generate(3, seed=1, with_rating=True)
    rated = nonet.rate(puzzles, details=True)
    assert puzzles.columns == {name: [row[name] for row in rated] for name in rated[0]}
