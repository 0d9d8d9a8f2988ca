"""The signatures that are written out agree with the library's table of options."""

import inspect
import typing

import plain
import pytest

import slidedb
from slidedb import _core, _options

FUNCTIONS = {
    **{name: getattr(slidedb, name) for name in _core.OPTIONS_OF if name in slidedb.__all__},
    "stats": slidedb.compare,
    "verify": slidedb.Database.verify,
}
SPELLED = {"count": "n", "output": "path"}
# Options that shape a part of the command's output that the function does not give.
WRITING = {"notation", "actions", "compact"}
DRAWING = {"count", "distance", "each", "up_to", "uniform", "seed"}
LEFT_OUT = {
    "sample": WRITING,
    "states": WRITING,
    "optimal_moves": {"notation", "compact"},
    "children": {"notation", "compact", "undo"},
    "dataset": {"notation", "compact", "count", "each", "up_to", "uniform"},
    "check": {"compact"},
    "checks": {"compact"},
    "apply": {"compact"},
    "scramble": DRAWING,
    "worksheet": DRAWING,
    "stats": {"shape"},  # compare() takes `shapes`
}


def keywords(function):
    parameters = dict(inspect.signature(function).parameters)
    if (shared := parameters.pop("options", None)) is None:
        return set(parameters)
    return {*parameters, *typing.get_args(shared.annotation)[0].__annotations__}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_option_of_a_command_is_a_keyword_of_its_function(name):
    options = set(_core.OPTIONS_OF[name]) - LEFT_OUT.get(name, set())
    assert {SPELLED.get(option, option) for option in options} <= keywords(FUNCTIONS[name])


def test_every_shared_keyword_is_in_the_table():
    assert set(_options.Options.__annotations__) <= {*_core.OPTIONS, "progress"}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("metric", _options.Metric),
        ("method", _options.Method),
        ("notation", _options.Notation),
        ("storage", slidedb._database.Storage),
    ],
)
def test_the_choices_are_the_tables(name, kind):
    assert list(typing.get_args(kind)) == _core.OPTIONS[name][2].split()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_default_that_is_written_out_is_the_tables(name):
    written = {
        option: str(parameter.default).lower()
        for option, parameter in inspect.signature(FUNCTIONS[name]).parameters.items()
        if option in _core.OPTIONS_OF[name] and parameter.default is not None
    }
    table = {option: _core.OPTIONS[option][1] for option in written}
    assert written == {option: table[option] or written[option] for option in written}


def test_actions_are_read_and_written_as_digits():
    digits = ["URDL".index(move) for move in plain.solution([[4, 1, 2], [5, 0, 3]])]
    solution = slidedb.solve("412/503", actions="URDL")
    assert list(map(int, solution.moves.split())) == digits
    assert solution.steps[-1] == plain.GOAL
    assert slidedb.check("412/503", digits, actions="URDL")
    assert slidedb.apply("412/503", digits, actions="URDL") == plain.GOAL


@pytest.mark.parametrize("metric", ["stm", "mtm"])
def test_following_quick_hints_reaches_the_goal(metric):
    board = slidedb.sample((6, 6), seed=1)[0]
    options = {"method": "quick", "effort": 1, "metric": metric}
    for _ in range(slidedb.hint(board, **options).upper_bound):
        hint = slidedb.hint(board, **options)
        if hint.upper_bound > 0:
            board = hint.options[0].board
    assert slidedb.Board(board) == slidedb.Board([*range(1, 36), 0])


def test_a_blank_that_is_a_tile_of_a_whole_picture_makes_the_picture_the_goal():
    picture = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    assert slidedb.distance(picture, blank=5) == 0
    assert slidedb.distances([picture, "1 2 3/5 4 6/7 8 9"], blank=5).tolist() == [0, 1]
