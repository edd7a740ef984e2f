import io
import json

import nonet
import pytest

UNIQUE, SOLUTION, OPEN = "12.43..22.4141.3", "1234341223414123", "1234............"


def described(puzzle):
    return json.dumps({"puzzle": puzzle, "no_adj_consec": True})


def test_a_puzzle_in_doubt_is_answered_only_if_it_has_one_solution():
    assert nonet.solve(described(UNIQUE)) == SOLUTION
    with pytest.raises(nonet.UnreadableError, match="no_adj_consec"):
        nonet.solve(described(OPEN))
    assert nonet.count(described(OPEN), limit=100, ignore_unknown=True) == 12


def test_a_file_is_read_by_the_same_evidence():
    text = f"{described(UNIQUE)}\n{described(OPEN)}\n"
    with pytest.warns(UserWarning, match="unreadable"):
        puzzles = nonet.read(io.StringIO(text))
    assert list(puzzles) == [UNIQUE, None] and "no_adj_consec" in puzzles.errors[1]
    assert list(nonet.read(io.StringIO(text), ignore_unknown=True)) == [UNIQUE, OPEN]


def test_a_rule_after_the_givens_is_applied():
    assert nonet.count("." * 16 + " .AntiKnight", limit=100) == 24
