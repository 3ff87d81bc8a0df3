"""The pieces of what a notebook shows. They take the page's own colours and fonts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

_BLUE, _ORANGE = "#0072b2", "#d55e00"
_CELL = '<{0} style="text-align:left;padding:2px 12px 2px 0">{1}</{0}>'.format


class Svg(str):
    """The text of a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Html(str):
    """The text of a whole page. A notebook shows it in a frame, which keeps its style apart."""

    def _repr_html_(self) -> str:
        style = "width:100%;height:40em;border:0;background:#fff"
        return f'<iframe sandbox="" style="{style}" srcdoc="{escape(self)}"></iframe>'


def view(heading: str, detail: str, *markup: str) -> str:
    fitted = (part.replace("<svg ", '<svg style="max-width:100%;height:auto" ') for part in markup)
    parts = "".join(f'<div style="overflow-x:auto;margin:6px 0">{part}</div>' for part in fitted)
    words = f"<b>{escape(heading)}</b> {escape(detail)}"
    return f'<div><p style="overflow-wrap:anywhere">{words}</p>{parts}</div>'


def _table_of(lines: Iterable[str]) -> str:
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def table(rows: Iterable[Sequence[str]]) -> str:
    """The first cell of each row is its heading."""
    lines = (
        "".join(_CELL("td" if at else "th", escape(text)) for at, text in enumerate(row))
        for row in rows
    )
    return _table_of(lines)


def grid(rows: Iterable[Sequence[str]]) -> str:
    """The first row has the columns' headings."""
    lines = (
        "".join(_CELL("td" if at else "th", escape(text)) for text in row)
        for at, row in enumerate(rows)
    )
    return _table_of(lines)


def values_by_depth(means: Sequence[float], ranges: Sequence[tuple[float, float]]) -> str:
    """A heuristic's mean and range at each distance, against the line of exact values."""
    deepest = max(1, len(means) - 1)
    low = min(0, *(least for least, _ in ranges))
    high = max(deepest, *(most for _, most in ranges))

    def x(depth: float) -> str:
        return f"{60 + 480 * depth / deepest:.1f}"

    def y(value: float) -> str:
        return f"{270 - 240 * (value / 2 - low / 2) / (high / 2 - low / 2):.1f}"

    marks = ""
    for depth, (mean, (least, most)) in enumerate(zip(means, ranges)):
        marks += f'<path d="M{x(depth)} {y(least)}V{y(most)}" stroke="{_BLUE}" opacity=".35"/>'
        if most > depth + 1e-9:
            marks += f'<path d="M{x(depth)} {y(max(depth, least))}V{y(most)}" stroke="{_ORANGE}"/>'
        marks += f'<circle cx="{x(depth)}" cy="{y(mean)}" r="2.5" fill="{_BLUE}"/>'
    labels = ""
    for depth in range(0, deepest + 1, 5 * (deepest // 40 + 1) if deepest > 10 else 1):
        labels += f'<text x="{x(depth)}" y="292">{depth}</text>'
    for value in (low, round(low / 2 + high / 2), high):
        labels += f'<text x="46" y="{y(value)}" dy="4" text-anchor="end">{value:.3g}</text>'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="560" height="320" viewBox="0 0 560 320" '
        'role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle">'
        '<rect width="560" height="320" fill="#fff"/>'
        '<path d="M52 26V276H548" fill="none" stroke="#000"/>'
        f'<path d="M{x(0)} {y(0)}L{x(deepest)} {y(deepest)}" stroke="#777" stroke-dasharray="4"/>'
        f'<g stroke-width="5">{marks}</g>{labels}'
        '<text x="300" y="312">Distance from the goal (moves)</text>'
        '<text x="300" y="16">Mean and range of values; above the dashed line is too high</text>'
        "</svg>"
    )
