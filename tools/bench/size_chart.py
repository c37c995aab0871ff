"""Draws speed-up against size, both on log axes."""

from collections.abc import Mapping

import svg

_WIDTH, _HEIGHT = 720, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, _WIDTH - 20, 56, _HEIGHT - 44


def draw(title: str, curves: Mapping[str, Mapping[int, float]]) -> str:
    """`curves` holds, for each of at most two kernels, the speed-up at each size."""
    sizes = [size for curve in curves.values() for size in curve]
    across = svg.LogAxis(min([2, *sizes]), max([4, *sizes]), _LEFT, _RIGHT)
    up = svg.speedup_axis([s for curve in curves.values() for s in curve.values()], _BOTTOM, _TOP)
    parts = svg.legend(_LEFT, 38, list(curves))
    for size in across.ticks():
        x = across.place(size)
        parts += [svg.rule(x, _TOP, x, _BOTTOM), svg.text(x, _BOTTOM + 12, f"{size:g}", "middle")]
    for speedup in up.ticks():
        y = up.place(speedup)
        parts += [svg.rule(_LEFT, y, _RIGHT, y, is_strong=speedup == 1),
                  svg.text(_LEFT - 8, y, f"{speedup:g}x", "end")]
    parts.append(svg.text((_LEFT + _RIGHT) / 2, _HEIGHT - 12, "n, for n × n doubles", "middle"))
    for curve, colour in zip(curves.values(), svg.COLOURS):
        points = [(across.place(size), up.place(curve[size])) for size in sorted(curve)]
        parts.append(svg.curve(points, colour))
    return svg.document(_WIDTH, _HEIGHT, title, parts)
