"""Reads Weft's remarks from what clang or opt wrote to stderr."""

import re
from collections import Counter
from dataclasses import dataclass, field

STEP_WORDS = ("reordered", "distributed", "fused", "tiled")
APPLIED_WORDS = (*STEP_WORDS, "rebuilt")

_REMARK = re.compile(r"remark: (.*?)(?: \[-Rpass[^\]]*\])?$", re.MULTILINE)
_REASON = re.compile(r"\(([a-z][a-z0-9-]*)\)$")


@dataclass
class Remarks:
    applied: Counter[str] = field(default_factory=Counter)
    missed: Counter[str] = field(default_factory=Counter)


def read_remarks(stderr: str) -> Remarks:
    remarks = Remarks()
    for text in _REMARK.findall(stderr):
        # The reason comes first, since a refusal also says "not reordered".
        if reason := _REASON.search(text):
            remarks.missed[reason[1]] += 1
        else:
            words = re.findall(r"\w+", text)
            remarks.applied.update(word for word in APPLIED_WORDS if word in words)
    return remarks
