"""Every link between the pages leads somewhere, and every page can be reached from the README."""

import re
from functools import cache

from harness import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


@cache
def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def links_in(page):
    """The file and the anchor of each."""
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in targets]


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_has_its_file_and_its_heading():
    broken = [(page.name, file.name, anchor) for page in PAGES for file, anchor in links_in(page)
              if not file.exists() or (anchor and anchor not in anchors_in(file))]
    assert len(PAGES) > 50 and broken == []


def test_every_page_is_in_the_readme_or_the_modders_index():
    listed = {file for index in ("README.md", "docs/modding/README.md") for file, _ in links_in(ROOT / index)}
    assert set(PAGES) - listed == {ROOT / "README.md"}
