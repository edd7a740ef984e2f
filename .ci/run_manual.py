"""Runs the examples of the manual in the current folder, but for those that a changelog quotes.

python run_manual.py CHANGELOG.md
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The files that the examples take for granted.
SAMPLES = """
nonet generate --count 1000 --seed 1 -o puzzles.txt
nonet solve puzzles.txt -o replies.txt
nonet convert puzzles.txt -o test.csv
nonet generate --count 50 --seed 2 -o train.csv
cp train.csv puzzles.csv
cp train.csv FILE
nonet solve train.csv --format csv | sed '1s/solution,status/prediction,rating/' >results.csv
nonet convert results.csv -o results.parquet
for name in solver-v1 solver-v2; do printf '#!/bin/sh\\nexec nonet solve --threads 1\\n' >$name; done
chmod +x solver-v?
for name in nonet-old nonet-new; do ln -s "$(type -P nonet)" $name; done
"""
RESULTS = "nonet bench hard minimal -s simd,dlx --max-time 100ms --out run; cp -r run mine; cp -r run theirs"

# Noise may trip a gate, which then exits with 1.
SHELL = 'set -eo pipefail; nonet() { command nonet "$@" || [[ $1 = compare && $? = 1 ]]; }\n'

# These build or install nonet, or need a cluster.
CANNOT_RUN = re.compile(r"^(cargo|npm|pip|sbatch) ", re.MULTILINE)


def shell(script: str, folder: Path) -> subprocess.CompletedProcess[str]:
    words = ["bash", "-c", SHELL + script]
    return subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def script_faults(script: str, folder: Path) -> list[str]:
    done = shell(script, folder)
    return [f"{script}\n{done.stderr}"] if done.returncode else []


def console_faults(block: str, breaks: str, folder: Path) -> list[str]:
    """An example may show messages among the output, or leave them out."""
    faults = []
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = example.rstrip().splitlines()
        if f"`{command}`" not in breaks:
            done = shell(command, folder)
            messages = done.stderr.splitlines()
            if [line for line in shown if line not in messages] != done.stdout.rstrip().splitlines():
                faults.append(f"{command}\n{done.stdout}{done.stderr}")
    return faults


def python_faults(text: str, breaks: str, folder: Path) -> list[str]:
    test = doctest.DocTestParser().get_doctest(text, {}, folder.name, None, 0)
    test.examples = [one for one in test.examples if f"`{one.source.split('#')[0].strip()}`" not in breaks]
    faults: list[str] = []
    os.chdir(folder)
    doctest.DocTestRunner().run(test, out=faults.append)
    return faults


def page_faults(page: Path, breaks: str, folder: Path, rust_folder: Path) -> list[str]:
    text = page.read_text(encoding="utf-8")
    reads_results = "nonet report run" in text and "--out run" not in text
    faults = script_faults(RESULTS, folder) if reads_results else []
    for number, (language, block) in enumerate(re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)):
        if language == "console":
            faults += console_faults(block, breaks, folder)
        elif language == "sh" and not CANNOT_RUN.search(block):
            kept = [line for line in block.splitlines() if f"`{line}`" not in breaks]
            faults += script_faults("\n".join(kept), folder)
        elif language == "rust":
            program = f"fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{block}Ok(()) }}"
            rust_folder.mkdir(exist_ok=True)
            (rust_folder / f"{page.stem}_{number}.rs").write_text(program, encoding="utf-8")
    return faults + python_faults(text, breaks, folder)


def main() -> None:
    root, breaks = Path.cwd(), Path(sys.argv[1]).read_text(encoding="utf-8")
    faults = script_faults(SAMPLES, root)
    with tempfile.TemporaryDirectory() as scratch:
        for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
            print(page.name, flush=True)
            folder = shutil.copytree(root, Path(scratch, page.stem), symlinks=True)
            faults += page_faults(page, breaks, folder, root / "examples/rust-strategy/src/bin")
    if faults:
        sys.exit(
            "\n".join(["These examples no longer work, and the changelog does not quote them:", *faults])
        )


if __name__ == "__main__":
    main()
