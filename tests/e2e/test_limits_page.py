"""docs/limits.md has every constant of the namespace `limits`, and gives each that it names its true value."""

import re
from collections import defaultdict

from harness import ROOT

CONSTANT = re.compile(r"constexpr [\w:]+ (\w+) = ([^;]+);")
NAMESPACE = re.compile(r"namespace (?:farvox::)?limits \{(.*?)\} // namespace", re.DOTALL)
UNITS = {"kib": 1024, "mib": 1024 ** 2}


def evaluate(expression):
    """Of C++ such as `4 * limits::kib`, `1 << 20` or `std::chrono::seconds(10)`."""
    return eval(re.sub(r"'|limits::|std::chrono::\w+|(?<=\d)F", "", expression), {"__builtins__": {}}, UNITS)


def read_page():
    values = {}
    for names, cells in re.findall(r"(?m)^\| (`\w+`(?:, `\w+`)*) \| (.+?) \|", (ROOT / "docs/limits.md").read_text()):
        for name, cell in zip(names.split(", "), cells.split("; "), strict=True):
            number, _, unit = cell.replace(",", "").replace("−", "-").partition(" ")
            values[name.strip("`")] = float(number) * UNITS.get(unit.lower(), 1)
    return values


def test_the_page_is_true_to_the_code():
    required, expressions = set(), defaultdict(list)
    for folder in ("common", "protocol", "server", "client"):
        for file in (ROOT / folder).rglob("*.[ch]pp"):
            source = file.read_text()
            required |= {name for block in NAMESPACE.findall(source) for name, _ in CONSTANT.findall(block)}
            for name, expression in CONSTANT.findall(source):
                expressions[name].append(expression)

    page = read_page()
    assert sorted(required - page.keys() - UNITS.keys()) == [], "add these to docs/limits.md"
    wrong = {name: expressions[name] for name, value in page.items()
             if [value] != [*map(evaluate, expressions[name])]}
    assert wrong == {}, "docs/limits.md gives these another value, or they are gone, or defined twice"
