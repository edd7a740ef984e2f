"""A job has the same name, options and defaults in the package as in the command."""

import inspect
import re

import nonet
import pytest

ONLY_IN_THE_COMMAND = {"compare", "completions", "convert", "export", "help", "man", "merge", "report"}

# Flags about files and the terminal. In the package, `read` and `write` deal with those.
FOR_FILES = {"column", "format", "input_format", "member", "output", "per_page", "puzzle", "symbols", "title"}
FOR_TERMINALS = {"help", "quiet", "verbose"}
LAYOUT = {"box", "ignore_unknown", "regions", "rules", "shape", "size"}

# The other flags that have no keyword of their name.
NO_KEYWORD = {
    "audit": {"clean"},  # The result has a mask of the puzzles to keep.
    "bench": {"carry", "external", "external_unique", "habit", "shard", "strategy"},
    "canon": {"timeout"},  # It is for a booklet.
    "generate": {"with_solution"},  # The puzzles always have theirs.
    "grade": {"answer_column", "summary"},
    "rate": {"full"},  # It is `details`.
    "shuffle": {"replace", "threads", "timeout"},
    "split": {"into"},
}

# Keywords whose defaults differ on purpose, or are checked by other tests.
OTHER_DEFAULTS = {
    ("bench", "limit"): None,  # It is 1 beside a function.
    ("bench", "max_time"): "auto",
    ("bench", "threads"): "auto",
    ("generate", "harden"): False,
    ("shuffle", "seed"): None,  # Each call in a training loop must give new copies.
    ("solve", "limit"): None,  # A limit makes the result a list.
}

JOBS = ["audit", "bench", "candidates", "canon", "check", "count", "explain", "generate", "grade"]
JOBS += ["minimize", "rate", "shuffle", "solve", "split", "trace"]


def defaults_in(help_text):
    """Each flag's default as a keyword would have it. One that the help describes in words is None."""
    entries = re.split(r"\n(?:  -\w, |      )--", help_text.split("\nExamples:")[0])
    defaults = {}
    for entry in entries[1:]:
        name, *words = entry.split("\n\n")[0].split()
        text = " ".join(words)
        stated = re.search(r"\[default: (\w+?)s?(?:\]|, (?:or|which))", text)
        if not text.startswith(("<", "[<")):
            default = False
        elif not stated or stated[1] == "all" or "which is no limit" in text:
            default = None
        else:
            default = int(stated[1]) if stated[1].isdigit() else stated[1]
        defaults[name.replace("-", "_")] = default
    return defaults


def test_every_command_is_a_function_or_is_known_not_to_be(command):
    listed = re.findall(r"^  ([a-z]+) ", command("--help").split("Options:")[0], re.MULTILINE)
    assert set(listed) == {*JOBS, "strategies", *ONLY_IN_THE_COMMAND}
    assert set(listed) - set(nonet.__all__) == ONLY_IN_THE_COMMAND


@pytest.mark.parametrize("job", JOBS)
def test_every_flag_is_a_keyword_with_the_same_default(job, command):
    flags = defaults_in(command(job, "--help"))
    left_out = FOR_FILES | FOR_TERMINALS | LAYOUT | NO_KEYWORD.get(job, set())
    expected = {name: OTHER_DEFAULTS.get((job, name), flags[name]) for name in flags.keys() - left_out}
    parameters = inspect.signature(getattr(nonet, job)).parameters
    assert "threads" in flags and NO_KEYWORD.get(job, set()) <= flags.keys() - parameters.keys()
    assert {name: parameters[name].default for name in expected} == expected
