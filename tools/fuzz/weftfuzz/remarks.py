"""Reads Weft's remarks from the optimization record that clang or opt wrote."""

import re
from collections import Counter
from dataclasses import dataclass, field

from .configurations import MODULE_PASSES

# What a remark says in place of steps if the nest kept its order.
ROUND_TRIP = "rebuilt"

_FIELD = re.compile(r"^(?:  - )?(\w+): +['\"]?(.*?)['\"]?$", re.MULTILINE)


@dataclass
class Remarks:
    # By function, the steps taken. A step is known by the verb that opens its clause.
    steps: dict[str, Counter[str]] = field(default_factory=dict)
    # The nests rewritten, by the pass that the remark is filed under.
    passes: Counter[str] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)
    # Of the module passes: those that changed something, and why they did not.
    applied: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)


def read_remarks(record: str) -> Remarks:
    remarks = Remarks()
    for entry in record.split("--- !")[1:]:
        fields = dict(_FIELD.findall(entry))
        if fields["Pass"] in MODULE_PASSES:
            if entry.startswith("Passed"):
                remarks.applied.add(fields["Pass"])
            elif entry.startswith("Missed"):
                remarks.refusals.add(f"{fields['Pass']}: {fields['Name']}")
        elif entry.startswith("Passed") and "Steps" in fields:
            verbs = {clause.split()[0] for clause in fields["Steps"].split("; ")}
            remarks.steps.setdefault(fields["Function"], Counter()).update(verbs)
            remarks.passes[fields["Pass"]] += 1
        elif entry.startswith("Missed") and "Code" in fields:
            remarks.missed[fields["Code"]] += 1
    return remarks
