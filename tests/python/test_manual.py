"""The examples in the manual and the docstrings print what they show."""

import doctest
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import slidedb
import slidedb.gym

SOURCE = Path(__file__).parents[2]


def run(text, name, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert not failed
    return attempted


PAGES = [page for page in ("README.md", "docs/**/*.md") for page in SOURCE.glob(page)]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if b"```pycon" in page.read_bytes()], ids=lambda page: page.name
)
def test_a_pages_examples(page):
    blocks = re.findall(r"^```pycon\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert run("\n".join(blocks), page.name, {}) > 1


def test_the_docstrings_examples():
    documented = [slidedb, slidedb.gym, *(getattr(slidedb, name) for name in slidedb.__all__)]
    texts = "\n\n".join(each.__doc__ for each in documented)
    assert run(texts, "docstrings", {**vars(slidedb), "np": np}) > 20


def test_the_manual_names_all_that_is_public():
    page = "".join(
        (SOURCE / f"docs/{name}.md").read_text("utf-8") for name in ("python", "learning")
    )
    assert [name for name in slidedb.__all__ if not re.search(rf"[`.]{name}\b", page)] == []


def test_the_packages_readme_runs_and_has_no_link_that_a_wheel_would_break():
    text = (SOURCE / "apps/python/README.md").read_text("utf-8")
    assert run(text.replace("```", ""), "README.md", {}) > 1
    assert re.findall(r"\]\((?!https://)", text) == []


def test_the_example_fits_a_model_that_beats_the_manhattan_distance(capsys):
    example = runpy.run_path(str(SOURCE / "examples/learn_heuristic.py"))
    learned, manhattan = example["main"](per_distance=100, farthest=24, epochs=60)
    assert learned.mean_absolute_error < manhattan.mean_absolute_error
    assert "manhattan" in capsys.readouterr().out
    assert "<svg" in Path("learned.svg").read_text("utf-8")
