"""What results have in common: they are the command line's JSON objects, as dictionaries."""

import io
import json
from inspect import get_annotations
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ._solvers import PathLike

if TYPE_CHECKING:
    import pandas

_Item = TypeVar("_Item")


class Record(dict[str, Any]):
    """A dictionary whose keys are also attributes.

    An attribute that a subclass declares, but whose key does not apply, is None.
    """

    _in_repr: tuple[str, ...] = ()

    @classmethod
    def _read(cls, text: str) -> Self:
        return cls(_DECODER.decode(text))

    def __getattr__(self, name: str) -> Any:
        if name in self or any(name in get_annotations(kind) for kind in type(self).__mro__):
            return self.get(name)
        raise AttributeError(f"{type(self).__name__} has no {name!r}; it has {', '.join(self)}")

    def __setattr__(self, name: str, value: object) -> None:
        if name in self:
            raise AttributeError(f"{name!r} is a key; set it as record[{name!r}]")
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        names = [name for name in self._in_repr or self if name in self]
        return f"{type(self).__name__}({', '.join(f'{name}={self[name]!r}' for name in names)})"


_DECODER = json.JSONDecoder(object_hook=Record)


def data_frame(rows: Any) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(rows)


class Picture(str):
    """The text of an SVG document, which a notebook draws."""

    __slots__ = ()

    def save(self, path: PathLike) -> None:
        Path(path).write_text(self, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return str(self)


class Report:
    """The other forms in which the command line gives an analysis. `print` shows its text."""

    text: str
    csv: str
    svg: Picture

    def _with_forms(self, text: str, csv: str, svg: str) -> Self:
        self.text, self.csv, self.svg = text, csv, Picture(svg)
        return self

    def to_frame(self) -> "pandas.DataFrame":
        """The rows and columns of `csv`, for pandas."""
        import pandas

        return pandas.read_csv(io.StringIO(self.csv))

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg


class Comparison(Report, list[_Item]):
    """Several statistics or audits, with one table and one chart of them all."""
