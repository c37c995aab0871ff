"""Lays out counts as a table."""

from collections import Counter


def table(title: str, columns: list[str], rows: list[tuple[str, Counter[str]]]) -> list[str]:
    cells = [[title, *columns]]
    cells += [[name, *(str(counts[column]) for column in columns)] for name, counts in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return [
        " ".join([name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])])
        for name, *numbers in cells
    ] + [""]
