"""Drawings, as a notebook shows them."""
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    """A drawing with its title and legend. `svg` is the text of a whole file."""

    title: str
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def figures_html(figures: Iterable[Figure]) -> str:
    """Side by side, as far as they fit."""
    drawings = "".join(f'<div style="max-width:100%;overflow:auto">{figure.svg}</div>' for figure in figures)
    return f'<div style="display:flex;flex-wrap:wrap;align-items:start;gap:8px">{drawings}</div>'
