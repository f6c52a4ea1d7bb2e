"""Measures `adjudge similar`, beside copydetect, on two labelled sets that docs/similar.md names.

Usage: labelled_sets.py ADJUDGE IR-Plag-Dataset Progpedia19
"""

import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import copydetect  # type: ignore

# The score of each pair of submissions in a class, by their names. A pair that is missing has 0.
Scores = dict[frozenset[str], float]
Tool = Callable[[Path], Scores]


def adjudge_scores(folder: Path) -> Scores:
    command = [sys.argv[1], "similar", str(folder), "--top", "0", "--json", "-"]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {frozenset((pair["a"], pair["b"])): pair["score"] for pair in found["pairs"]}


def copydetect_scores(folder: Path) -> Scores:
    """With its default settings. It gives a share of each program, and the score is their mean."""
    fingerprints = {}
    with tempfile.TemporaryDirectory() as joined:
        for submission in sorted(folder.iterdir()):
            path = Path(joined, f"{submission.name}.java")
            files = sorted(submission.rglob("*.java"))
            path.write_text("\n".join(file.read_text(errors="replace") for file in files))
            fingerprints[submission.name] = copydetect.CodeFingerprint(str(path), 25, 1)
    pairs = itertools.combinations(fingerprints, 2)
    return {frozenset((a, b)): sum(copydetect.compare_files(fingerprints[a], fingerprints[b])[1]) / 2 for a, b in pairs}


def scores_of(tool: Tool, submissions: dict[str, Path]) -> Scores:
    with tempfile.TemporaryDirectory() as folder:
        for name, path in submissions.items():
            shutil.copytree(path, Path(folder, name))
        return tool(Path(folder))


def area_under_curve(copies: list[float], independent: list[float]) -> float:
    """The chance that a copy scores higher than an independent solution, with a tie as half."""
    wins = sum((copy > other) + (copy == other) / 2 for copy in copies for other in independent)
    return wins / (len(copies) * len(independent))


def measure_ir_plag(tool: Tool, root: Path) -> str:
    by_task = []
    for task in sorted(root.glob("case-*")):
        copies = {f"copy-{path.parent.name}-{path.name}": path for path in task.glob("plagiarized/*/*")}
        others = {f"other-{path.name}": path for path in task.glob("non-plagiarized/*")}
        scores = scores_of(tool, {"original": task / "original", **copies, **others})
        by_task.append([[scores.get(frozenset(("original", name)), 0) for name in kind] for kind in (copies, others)])
    pooled = area_under_curve(*([score for task in by_task for score in task[kind]] for kind in (0, 1)))
    each = " ".join(f"{area_under_curve(*task):.2f}" for task in by_task)
    return f"area under the ROC curve {pooled:.3f}; by task {each}"


def measure_progpedia(tool: Tool, root: Path, kind: str) -> str:
    submissions = {path.name: path for folder in ("human", kind) for path in (root / folder).iterdir()}
    scores = scores_of(tool, submissions)
    copies = [name for name in submissions if name.startswith("plag-")]

    def is_found(copy: str) -> bool:
        original = copy.removeprefix("plag-")
        rivals = (scores.get(frozenset((copy, name)), 0) for name in submissions if name not in (copy, original))
        return scores.get(frozenset((copy, original)), 0) > max(rivals)

    return f"{sum(map(is_found, copies))} of {len(copies)} copies have their original as their best match"


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    for name, tool in (("adjudge", adjudge_scores), ("copydetect", copydetect_scores)):
        print(f"{name}, IR-Plag: {measure_ir_plag(tool, Path(sys.argv[2]))}")
        for kind in ("insert", "refactor"):
            print(f"{name}, Progpedia19 {kind}: {measure_progpedia(tool, Path(sys.argv[3]), kind)}")


if __name__ == "__main__":
    main()
