"""Lists of rules for the text report."""

from collections.abc import Sequence

from workbench.engine.data.rules import Rule
from workbench.engine.wording import count_text


def rules_text(heading: str, rules: Sequence[Rule]) -> str:
    lines = [
        f"{f'IF {rule.conditions_text()} THEN' if rule.conditions else 'OTHERWISE'} {rule.outcome}"
        f"  ({count_text(rule.correct)} of {count_text(rule.covered)} right)"
        for rule in rules
    ]
    return "\n".join([heading, "-" * 18, "", *lines])


def rules_size(count: int) -> tuple[int, str]:
    return count, "rule" if count == 1 else "rules"
