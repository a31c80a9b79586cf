"""The map: offers as points, over their density if they are too many to draw, with names and terms on top."""

import altair as alt
import numpy as np
import pandas as pd

from offermap.dashboard.charts.palette import MUTED
from offermap.dashboard.charts.tags import shortened, spread, text_size, wrapped

WIDTH, HEIGHT = 780, 560  # the least room that names are laid out for; a wider chart only parts them further
CELLS = (84, 58)
BADGE = 20
LINE_LENGTH = 26
MANY_NAMES = 16  # beyond it, names are shortened to one line
NAME_REACH, TERM_REACH = np.inf, 28  # a name has a line back to its point; a term must stay near it
PAPER = alt.expr("background || 'white'")
TEXT = alt.expr("luminance(background || 'white') > 0.4 ? '#1b2130' : '#f2f4f8'")
Layers = alt.LayerChart | alt.FacetChart  # what `alt.layer` is declared to return


def map_chart(
    points: pd.DataFrame, notes: pd.DataFrame, cells: pd.DataFrame | None = None, axes: tuple[str, str] | None = None
) -> Layers:
    """Selections are `brush`, an x and a y range, and `click`, a mark's `pick`.

    points: x, y, colour, size, pick, then the columns shown on hover.
    notes: x, y, text, kind (cluster, label or term), badge, colour, pick; the most important first.
    cells: from `density`.
    axes: their titles, on a factor plane.
    """
    low, high = _bounds([frame for frame in (points, notes, cells) if frame is not None and len(frame)])
    x, y = (
        channel(
            f"{name}:Q",
            scale=alt.Scale(domain=[low[side], high[side]], nice=False, zero=False),
            axis=alt.Axis(title=axes[side], grid=False, tickCount=6) if axes else None,
        )
        for side, (name, channel) in enumerate((("x", alt.X), ("y", alt.Y)))
    )
    colour = alt.Color("colour:N", scale=None)
    layers = []
    if cells is not None:
        shading = alt.Chart(cells).mark_rect(aria=False)
        layers.append(shading.encode(x, y, colour, alt.Opacity("shade:Q", scale=None), x2="x2:Q", y2="y2:Q"))
    if axes:
        origin = alt.Chart(pd.DataFrame({"x": [0], "y": [0]})).mark_rule(color=TEXT, opacity=0.25, clip=True)
        layers += [origin.encode(x), origin.encode(y)]
    if len(points):
        hover = [f"{name}:N" for name in points.columns.drop(["x", "y", "colour", "size", "pick"])]
        dots = alt.Chart(points).mark_circle(opacity=0.7, cursor="pointer", aria=False)
        brush = alt.selection_interval(
            name="brush", encodings=["x", "y"], mark=alt.BrushConfig(fill=MUTED, stroke=MUTED)
        )
        layers.append(dots.encode(x, y, colour, alt.Size("size:Q", scale=None), tooltip=hover).add_params(brush))
    if len(notes):
        layers += _tag_layers(alt.Chart(place_notes(notes, low, high)).encode(x, y))
    layers[-1] = layers[-1].add_params(alt.selection_point(name="click", fields=["pick"], toggle=False))
    return alt.layer(*layers).properties(width=WIDTH, height=HEIGHT + 50 * bool(axes))


def density(positions: np.ndarray, groups: np.ndarray, colours: np.ndarray) -> pd.DataFrame:
    """A grid over the positions. Each cell has its commonest group's colour, and a shade that grows with its count."""
    low = positions.min(axis=0)
    step = np.maximum(np.ptp(positions, axis=0), 1e-9) / CELLS
    cells = np.ravel_multi_index(((positions - low) // step).astype(int).T, CELLS, mode="clip")
    pairs, counts = np.unique(cells * len(colours) + groups, return_counts=True)
    commonest = pd.Series(pairs[np.argsort(counts, kind="stable")])
    commonest = commonest.groupby(commonest // len(colours)).last()
    corners = low + step * np.column_stack(np.unravel_index(commonest.index, CELLS))
    shades = np.log1p(np.bincount(cells)[commonest.index])
    frame = pd.DataFrame(np.hstack([corners, corners + step]), columns=["x", "y", "x2", "y2"])
    return frame.assign(colour=colours[commonest % len(colours)], shade=0.05 + 0.45 * shades / shades.max())


def place_notes(notes: pd.DataFrame, low: np.ndarray, high: np.ndarray) -> pd.DataFrame:
    """The notes that find room, with x and y moved to where they are drawn, and x2 and y2 at what they name."""
    named, frame = (notes.kind != "term").to_numpy(), np.array([WIDTH, HEIGHT])
    lines = 1 if named.sum() > MANY_NAMES else 2
    texts = [
        shortened(text, LINE_LENGTH, lines) if kind == "cluster" else wrapped(text, LINE_LENGTH, 2)
        for text, kind in zip(notes.text, notes.kind, strict=True)
    ]
    sizes = np.maximum([text_size(text) for text in texts], np.outer(named, (0, BADGE)))
    sizes[:, 0] += named * (BADGE + 4)
    anchors = (notes[["x", "y"]].to_numpy(float) - low) / (high - low) * frame
    # A term is centred on its point. A name has its badge there, and runs to the right (1) if the frame lets it.
    sides = named * np.where(anchors[:, 0] + sizes[:, 0] > WIDTH, -1, 1)
    to_centre = np.outer(sides * (sizes[:, 0] - BADGE) / 2, (1, 0))
    places = spread(anchors + to_centre, sizes, np.where(named, NAME_REACH, TERM_REACH), frame) - to_centre
    x, y = (low + places / frame * (high - low)).T
    return notes.assign(name=notes.text, text=texts, side=sides, x=x, y=y, x2=notes.x, y2=notes.y).dropna(subset="x")


def badge_layers(marks: alt.Chart) -> list[alt.Chart]:
    """A cluster is a disc with its number, and a label is a diamond, so that colour is not the only cue."""
    shape = alt.Shape("kind:N", scale=alt.Scale(domain=["cluster", "label"], range=["circle", "diamond"]), legend=None)
    discs = marks.mark_point(filled=True, size=BADGE**2, opacity=1, stroke=PAPER, cursor="pointer")
    legible = alt.expr("luminance(datum.colour) > 0.3 ? 'black' : 'white'")
    numbers = marks.mark_text(fontSize=11, fontWeight=700, cursor="pointer", color=legible)
    return [discs.encode(alt.Color("colour:N", scale=None), shape), numbers.encode(text="badge:N")]


def _tag_layers(tags: alt.Chart) -> list[alt.Chart]:
    terms, names = (tags.transform_filter(f"datum.kind {test} 'term'") for test in ("==", "!="))
    names = names.encode(tooltip=alt.Tooltip("name:N"))
    align = alt.expr("datum.side < 0 ? 'right' : 'left'")
    return [
        names.mark_rule(color=TEXT, opacity=0.55, aria=False).encode(x2="x2:Q", y2="y2:Q"),
        *_with_halo(terms, {"fontSize": 12, "fontStyle": "italic"}),
        *_with_halo(
            names,
            {"fontSize": 12.5, "fontWeight": 600, "align": align, "dx": alt.expr(f"datum.side * {BADGE / 2 + 3}")},
        ),
        *badge_layers(names),
    ]


def _with_halo(tags: alt.Chart, style: dict) -> list[alt.Chart]:
    style = style | {
        "cursor": "pointer",
        "lineBreak": "\n",
        "lineHeight": 14,
        "dy": alt.expr("indexof(datum.text, '\\n') < 0 ? 0 : -7"),
    }
    halo = tags.mark_text(
        **style, color=PAPER, stroke=PAPER, strokeWidth=5, strokeJoin="round", opacity=0.92, aria=False
    )
    return [layer.encode(text="text:N") for layer in (halo, tags.mark_text(**style, color=TEXT))]


def _bounds(frames: list[pd.DataFrame]) -> tuple[np.ndarray, np.ndarray]:
    positions = np.vstack([frame[["x", "y"]].to_numpy(float) for frame in frames])
    low, high = positions.min(axis=0), positions.max(axis=0)
    margin = np.where(high - low > 1e-9, 0.04 * (high - low), 1)
    return low - margin, high + margin
