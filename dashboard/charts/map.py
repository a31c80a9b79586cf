"""The map: offers as points, over their density if they are too many to draw, with names and terms on top."""

from itertools import product
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from offermap.dashboard.charts.palette import MUTED
from offermap.dashboard.charts.parts import Layers, picking
from offermap.dashboard.charts.tags import LINE, Board, text_size, wrapped

WIDTH, HEIGHT = 780, 560  # the least room that names are laid out for; a wider chart only parts them further
CELLS = (84, 58)
BADGE, DOT = 18, 4  # a badge's width, and about half a dot's
LINE_LENGTHS = (24, 16)  # a name that finds no room in long lines tries short ones
MAX_LINES = 3
NAME_REACH, TERM_REACH, BADGE_REACH = 30, 28, 80  # pixels that each may stray from what it names
PAPER = alt.expr("background || 'white'")
TEXT = alt.expr("luminance(background || 'white') > 0.4 ? '#1b2130' : '#f2f4f8'")


def map_chart(
    points: pd.DataFrame,
    notes: pd.DataFrame,
    cells: pd.DataFrame | None = None,
    axes: tuple[str, str] | None = None,
    height: int = HEIGHT,
) -> Layers:
    """Selections are `brush`, an x and a y range, and `click`, a mark's `pick`.

    points: x, y, colour, size, pick, then the columns shown on hover.
    notes: x, y, text, kind (cluster, label or term), badge, colour, pick; the most important first. With a
        `radius`, that of the dots that it names, a name is centred on them.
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
    # In a layer of its own under the rest, the box does not catch the clicks on the dots inside it.
    brush = alt.selection_interval(name="brush", encodings=["x", "y"], mark=alt.BrushConfig(fill=MUTED, stroke=MUTED))
    corners = alt.Chart(pd.DataFrame([low], columns=["x", "y"])).mark_rule(opacity=0, aria=False).encode(x, y)
    layers: list[Any] = [alt.layer(corners.add_params(brush))] if len(points) else []
    if cells is not None:
        shading = alt.Chart(cells).mark_rect(aria=False)
        layers.append(shading.encode(x, y, colour, alt.Opacity("shade:Q", scale=None), x2="x2:Q", y2="y2:Q"))
    if axes:
        origin = alt.Chart(pd.DataFrame({"x": [0], "y": [0]})).mark_rule(color=TEXT, opacity=0.25, clip=True)
        layers += [origin.encode(x), origin.encode(y)]
    if len(points):
        hover = [f"{name}:N" for name in points.columns.drop(["x", "y", "colour", "size", "pick"])]
        dots = alt.Chart(points).mark_circle(opacity=0.7, cursor="pointer", aria=False)
        layers.append(dots.encode(x, y, colour, alt.Size("size:Q", scale=None), tooltip=hover))
    if len(notes):
        layers += _tag_layers(alt.Chart(place_notes(notes, low, high, height)).encode(x, y))
    layers[-1] = layers[-1].add_params(picking("click", "pick"))
    return alt.layer(*layers).properties(width=WIDTH, height=height + 50 * bool(axes))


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


def place_notes(notes: pd.DataFrame, low: np.ndarray, high: np.ndarray, height: int) -> pd.DataFrame:
    """The notes that find room, with x and y moved to where their badge, or a term's middle, is drawn.

    A name lies over its dots, or just above them if it would hide them. With no `radius` its badge is on its point.
    One that finds no room nearby leaves its badge alone.
    """
    frame, board = np.array([WIDTH, height]), Board(WIDTH, height)
    notes = notes.reset_index(drop=True).assign(name=notes["text"].to_numpy(), side=0)
    anchors = (notes[["x", "y"]].to_numpy(float) - low) / (high - low) * frame
    places, is_term = np.full(anchors.shape, np.nan), (notes["kind"] == "term").to_numpy()
    centred = "radius" in notes
    radii = notes["radius"].to_numpy(float) / (high - low)[1] * height if centred else np.zeros(len(notes))
    for note in np.flatnonzero(~is_term):
        notes.loc[note, "text"] = ""
        for length, side in product(LINE_LENGTHS, (1,) if centred else (1, -1)):
            text = wrapped(notes["name"][note], length, MAX_LINES)
            size = np.maximum(np.add(text_size(text), (BADGE + 4, 0)), BADGE)
            to_badge = np.array([-side * (size[0] - BADGE) / 2, 0])
            lift = radii[note] + size[1] / 2 + DOT if radii[note] < size[1] / 2 + DOT else 0
            centre = board.place(anchors[note] + ((0, lift) if centred else -to_badge), size, NAME_REACH)
            if centre is not None:
                places[note], notes.loc[note, ["text", "side"]] = centre + to_badge, (text, side)
                break
        else:
            centre = board.place(anchors[note], np.full(2, BADGE), BADGE_REACH)
            places[note] = anchors[note] if centre is None else centre
    for note in np.flatnonzero(is_term):
        places[note] = board.place(anchors[note], np.array(text_size(notes["text"][note])), TERM_REACH)
    x, y = (low + places / frame * (high - low)).T
    return notes.assign(x=x, y=y, lines=notes["text"].str.count("\n") + 1).dropna(subset="x")


def badge_layers(marks: alt.Chart) -> list[alt.Chart]:
    """A cluster is a disc with its number, and a label is a diamond, so that colour is not the only cue."""
    shape = alt.Shape("kind:N", scale=alt.Scale(domain=["cluster", "label"], range=["circle", "diamond"]), legend=None)
    discs = marks.mark_point(filled=True, size=BADGE**2, opacity=1, stroke=PAPER, cursor="pointer")
    legible = alt.expr("luminance(datum.colour) > 0.3 ? 'black' : 'white'")
    numbers = marks.mark_text(fontSize=10.5, fontWeight=700, cursor="pointer", color=legible)
    return [discs.encode(alt.Color("colour:N", scale=None), shape), numbers.encode(text="badge:N")]


def _tag_layers(tags: alt.Chart) -> list[alt.Chart]:
    terms, names = (tags.transform_filter(f"datum.kind {test} 'term'") for test in ("==", "!="))
    names = names.encode(tooltip=alt.Tooltip("name:N"))
    align = alt.expr("datum.side < 0 ? 'right' : 'left'")
    return [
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
        "lineHeight": LINE,
        "dy": alt.expr(f"(1 - datum.lines) * {LINE / 2}"),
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
