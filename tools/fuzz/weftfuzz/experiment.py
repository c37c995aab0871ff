"""A program, with the commands that build and run it in each way.

Commands use relative file names, so that they work wherever the program is kept.
"""

from dataclasses import dataclass

Command = list[str]

# Each optimization record of a build has a name that begins so.
RECORD = "remarks.yaml"


def is_run(command: Command) -> bool:
    """Whether it runs the program, whose output is then compared with the baseline's."""
    return command[-1].startswith("./")


@dataclass(frozen=True)
class Recipe:
    # The row of the summary that it counts towards.
    group: str
    commands: list[Command]
    # The same without Weft, which tells whose fault a failure is.
    control: list[Command]


@dataclass(frozen=True)
class Experiment:
    text: str
    # The forms and traits of each kernel.
    labels: dict[str, set[str]]
    # These come first, and end with a run.
    baseline: list[Command]
    recipes: list[Recipe]
    # Builds without Weft that test the generator, by a phrase that describes them.
    self_checks: dict[str, list[Command]]
