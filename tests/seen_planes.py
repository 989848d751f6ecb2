"""Ways to read the pictures of classes and of several inputs, and checks that scenes share."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from planar import all_rows, forward
from seen import number

from animate.marks.box import Box
from animate.painters.raster import Raster


def pieces(mark):
    """The separate outlines of a Shape, each with its key."""
    if mark.codes is not None:
        parts = np.split(mark.points, np.flatnonzero(mark.codes == Path.MOVETO)[1:])
    else:
        parts = np.split(mark.points, np.flatnonzero(np.isnan(mark.points[:, 0])))
        parts = [part[~np.isnan(part[:, 0])] for part in parts]
        parts = [part for part in parts if len(part)]
    keys = mark.key if isinstance(mark.key, list) else [mark.key] * len(parts)
    return list(zip(keys, parts, strict=True))


def covers(mark, places, key=None):
    """For each place, 1 if a filled mark, or its part with a key, covers it, and else 0."""
    outlines = [part for own, part in pieces(mark) if key in (None, own)]
    inside_each = (Path(part).contains_points(places).astype(int) for part in outlines)
    return sum(inside_each, np.zeros(len(places), int)) % 2


def topmost(marks, places, key=None):
    """For each place, the last of the filled marks that covers it, or None."""
    found = [None] * len(places)
    for mark in marks:
        for at in np.flatnonzero(covers(mark, places, key)):
            found[at] = mark
    return found


def inside(box, count=400):
    shares = np.random.RandomState(1).uniform(0.02, 0.98, (count, 2))
    return (box.left, box.top) + shares * (box.width, box.height)


def dots(seen, box=None):
    """The places of all the rows, in their order. `box` picks one of several panels."""
    made = seen.footage.subject
    y = all_rows(made)[1]
    held, places = np.arange(len(y)) >= len(made.y), np.full((len(y), 2), np.nan)
    for role, rows in (("point", ~held), ("held-out point", held)):
        for mark in seen.all(role):
            if box is None or within(mark.points, box):
                places[rows & (y == mark.key)] = mark.points
    return places


def within(places, box):
    return bool(((places > np.array(box[:2]) - 1) & (places < np.array(box[2:]) + 1)).all())


def outline(mark):
    """The box around a mark."""
    return Box(*mark.points.min(axis=0), *mark.points.max(axis=0))


def inputs_at(seen, places, box=None):
    """The inputs at places on the board, or in a box that is a small map of it."""
    area = seen.plots["fit"].area
    if box is not None:
        shares = (places - box[:2]) / (box.width, box.height)
        places = area[:2] + shares * (area.width, area.height)
    if len(seen.footage.subject.data.inputs) == 1:
        return seen.x(places, "fit")[:, None]
    return seen.values(places, "fit")


def painted(seen, places, without=()):
    """The pixels (M, 3) at places, from 0 to 1, with the marks of some roles left out."""
    size = seen.footage.look.size
    marks = [mark for mark in seen.marks if mark.role not in without]
    pixels = Raster(size.width, size.height, size.scale, []).frame(marks)
    columns, rows = (places * size.scale).astype(int).T
    return pixels[rows, columns, :3] / 255


def class_of(seen, colours, ground=None):
    """For each colour, the class whose marker it is a tint of."""
    ground = np.array(to_rgb(ground or seen.theme.background))
    inks = {mark.key: to_rgb(mark.fill) for mark in seen.all("point")}
    hues = np.array([inks[key] for key in sorted(inks)]) - ground
    hues /= np.linalg.norm(hues, axis=1, keepdims=True)
    tints = np.array([to_rgb(colour) for colour in colours]) - ground
    return (tints @ hues.T).argmax(axis=1)


def depth(colour):
    """How far a colour is from white."""
    return 3 - sum(to_rgb(colour))


def band_edges(seen):
    """The numbers between the colours of the key's scale, by its ticks."""
    ticks = [mark for mark in seen.all("scale tick") if hasattr(mark, "text")]
    line = np.polyfit([tick.x for tick in ticks], [number(tick.text) for tick in ticks], 1)
    return np.polyval(line, [outline(mark).right for mark in seen.all("scale")[:-1]])


def largest(made, count):
    """The hidden units of one layer that do most to a single output."""
    effects = np.abs(made.layers()[1][0][:, 0]) * forward(made, made.x, None)[1][1].std(axis=0)
    return np.argsort(-effects)[:count].tolist()


def clear(probabilities, by=0.1):
    """The rows whose likeliest class leads the next by so much."""
    ranked = np.sort(probabilities, axis=1)
    return ranked[:, -1] - ranked[:, -2] > by


def check_lines(seen, step, marks, box=None):
    """Each line lies where its unit's sum is 0. Returns the units that have one."""
    made, found = seen.footage.subject, set()
    spread = np.ptp(forward(made, made.data.x, step)[0][0], axis=0)
    for mark in marks:
        for unit, ends in pieces(mark):
            cell = box[unit] if box else None
            sums = forward(made, inputs_at(seen, ends, cell), step)[0][0]
            assert unit.layer == 1
            assert np.abs(sums[:, unit.number]).max() < 1e-6 * spread[unit.number]
            found.add(unit.number)
    return found


def crossing(seen, step):
    """The first-layer units whose sum changes its sign within the board."""
    left, top, right, bottom = seen.plots["fit"].area
    corners = np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    sums = forward(seen.footage.subject, inputs_at(seen, corners), step)[0][0]
    return set(np.flatnonzero((sums.min(axis=0) < 0) & (sums.max(axis=0) > 0)).tolist())


def on_board(seen, role):
    area = seen.plots["fit"].area
    return [mark for mark in seen.all(role) if mark.clip == area]


def check_regions(seen, predict):
    """Away from the boundary, each place on the board has the colour of its likeliest class."""
    places = inside(seen.plots["fit"].area)
    expected = predict(inputs_at(seen, places))
    sure = clear(expected, 0.1 * np.ptp(expected))
    fills = [mark.fill for mark in topmost(on_board(seen, "region"), places[sure])]
    assert sure.sum() > 100
    assert (class_of(seen, fills) == expected[sure].argmax(axis=1)).all()


def check_maps(seen, step, layer):
    """In each unit's map, a tone starts where the output passes one of four even levels."""
    made = seen.footage.subject
    tiles = [tile for tile in seen.all("tile") if tile.key.layer == layer]
    assert tiles
    for tile in tiles:
        cell = outline(tile)
        places = inside(cell, 60)
        corners = np.array([*places, *tile.points])
        outputs = forward(made, inputs_at(seen, corners, cell), step)[1][layer][:, tile.key.number]
        shares, levels = np.abs(outputs[:60]), np.array([0.12, 0.38, 0.62, 0.88])
        if made.about.activation == "relu":
            shares, levels = shares / max(outputs.max(), 1e-9), np.array([1e-9, 0.25, 0.5, 0.75])
        passed = (shares[:, None] > levels).sum(axis=1)
        tones = sum(covers(mark, places, tile.key) for mark in seen.all("unit map"))
        certain = np.abs(shares[:, None] - levels).min(axis=1) > 0.04
        assert (tones == passed)[certain].all()
