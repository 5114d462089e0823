"""A decision tree over roles, as questions that a person can follow."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fireteam.analysis.differences import Branch
from fireteam.studies.findings import Contrast
from fireteam.studies.labels import label_text


class Step(NamedTuple):
    """A condition on a team. It leads to more steps, or else to a guess."""

    condition: str
    steps: list["Step"]
    guess: str
    right: int  # Of the runs that end here, those that are what it guesses.
    runs: int


def tree_steps(contrast: Contrast, axis: str) -> list[Step]:
    assert contrast.tree
    names = [label_text(axis, each.cell.labels[axis]) for each in (contrast.first, contrast.second)]
    root = _step("any team", contrast.tree.tree, contrast.first.features, names)
    return root.steps or [root]


def _step(condition: str, branch: Branch, features: Sequence[str], names: Sequence[str]) -> Step:
    steps = []
    if branch.feature is not None:
        kind = features[branch.feature].replace("_", " ").replace("cohesive", "cohesive bot")
        few = f"at most {branch.most} {kind}{'s' * (branch.most > 1)}" if branch.most else f"no {kind}s"
        conditions = few, f"{branch.most + 1} or more {kind}s"
        steps = [_step(*each, features, names) for each in zip(conditions, branch.children, strict=True)]
    side = int(branch.counts[1] > branch.counts[0])
    return Step(condition, steps, names[side], branch.counts[side], sum(branch.counts))


def roles_asked(contrast: Contrast) -> Iterator[str]:
    """The roles that its tree asks about."""
    waiting = [contrast.tree.tree] if contrast.tree else []
    while waiting:
        branch = waiting.pop()
        if branch.feature is not None:
            yield contrast.first.feature_roles[branch.feature]
        waiting += branch.children
