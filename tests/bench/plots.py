"""Draws bar charts on a logarithmic scale, as SVG."""

import math
from dataclasses import dataclass
from html import escape

LABEL_WIDTH, BAR_WIDTH, VALUE_WIDTH = 380, 420, 70
ROW_HEIGHT, TITLE_HEIGHT = 18, 44

OURS, OTHERS, MISSED = "#2a7f62", "#a0a8b0", "#c8553d"


@dataclass(frozen=True)
class Bar:
    label: str
    value: float  # above zero
    colour: str


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def bar_chart(title: str, groups: list[list[Bar]]) -> str:
    """An empty row parts each group from the next."""
    powers = [math.log10(bar.value) for group in groups for bar in group]
    lowest, highest = math.ceil(min(powers)) - 1, math.floor(max(powers)) + 1
    height = TITLE_HEIGHT + ROW_HEIGHT * sum(len(group) + 1 for group in groups)

    def length(power: float) -> float:
        return BAR_WIDTH * (power - lowest) / (highest - lowest)

    shapes = ['<rect width="100%" height="100%" fill="white"/>', f'<g font-weight="bold">{text(8, 18, title)}</g>']
    for power in range(lowest, highest + 1):
        x = LABEL_WIDTH + length(power)
        shapes.append(f'<path d="M{x:.0f} {TITLE_HEIGHT}V{height}" stroke="#ddd"/>')
        shapes.append(text(x, TITLE_HEIGHT - 4, f"{10.0 ** power:g}", "middle"))

    y = TITLE_HEIGHT
    for group in groups:
        for bar in group:
            width = length(math.log10(bar.value))
            shapes.append(text(LABEL_WIDTH - 6, y + 13, bar.label, "end"))
            shapes.append(f'<rect x="{LABEL_WIDTH}" y="{y + 2}" width="{width:.0f}" height="14" fill="{bar.colour}"/>')
            shapes.append(text(LABEL_WIDTH + width + 4, y + 13, f"{bar.value:.3g}"))
            y += ROW_HEIGHT
        y += ROW_HEIGHT

    size = f'width="{LABEL_WIDTH + BAR_WIDTH + VALUE_WIDTH}" height="{height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, *shapes, "</svg>", ""])
