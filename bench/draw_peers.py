"""Prints the first table of docs/performance.md as an SVG chart, on a logarithmic scale."""

import math
import re
from html import escape

from measure import ROOT

UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
WIDTH, LEFT, DECADE, ROW = 760, 20, 74, 62
LEAST = 1e-5  # seconds at the left edge


def seconds(cell: str) -> float:
    number, unit = cell.split()[-2:]
    return float(number) * UNITS[unit]


def bar(top: int, label: str, colour: str) -> str:
    length = DECADE * math.log10(seconds(label) / LEAST)
    return (
        f'<rect x="{LEFT}" y="{top}" width="{length:.0f}" height="15" fill="{colour}"/>'
        f'<text x="{LEFT + length + 6:.0f}" y="{top + 12}">{escape(label)}</text>'
    )


def main() -> None:
    page = (ROOT / "docs/performance.md").read_text().replace("`", "")
    table = re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE)[0]
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    height = ROW * len(rows) + 40
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"')
    print('font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>')
    for place, (work, ours, theirs, _) in enumerate(rows):
        top = 24 + ROW * place
        print(f'<text x="{LEFT}" y="{top}" font-weight="bold">{escape(work)}</text>')
        print(bar(top + 6, f"slidedb: {ours}", "#14666e"), bar(top + 23, theirs, "#b9ab94"))
    for power, label in ((0, "10 µs"), (2, "1 ms"), (5, "1 s"), (7, "100 s")):
        x = LEFT + DECADE * power
        print(f'<path d="M{x} {height - 32}v6" stroke="gray"/>')
        print(f'<text x="{x}" y="{height - 12}" text-anchor="middle" fill="gray">{label}</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
