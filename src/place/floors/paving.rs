//! The kit's floor and ceiling tiles in the free layout, wherever a whole one fits.

use glam::{DVec2, dvec2};

use crate::{
    base::Order,
    geometry::{Polygon, Rect, Zone, boolean, floor, sides, snap, to_cm},
    kit::PieceKind,
    memo::{Change, Scatter, Stage, Tile, Tiling},
    model::InstanceId,
    place::{
        output::{Builder, Chunk, Slot},
        site::Site,
    },
    plan::{Area, Space},
};

/// How far a tile may pass the edge of its floor, in centimetres: the rounding of a turned outline.
const OVERSHOOT: f64 = 0.2;

/// A row of tiles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TileRow {
    zone: Zone,
    kind: PieceKind,
    space: Space,
    /// As that of a [`Slot`].
    lift: f64,
}

/// Tiles what it can of `polygons`, which are a floor or a ceiling of `area`. Returns the rim that
/// is left for a slab, unless no tile is laid.
pub(super) fn pave(
    polygons: &[Polygon],
    area: &Area,
    kind: PieceKind,
    lift: f64,
    out: &mut Builder,
) -> Option<Vec<Polygon>> {
    let (setup, (origin, axis)) = (out.setup, area.grain);
    // A substitute for a ceiling is no better than the slab that it would break up.
    if !setup.settings.floor_tiles
        || kind == PieceKind::Roof
        || setup.palette.any(kind).is_none_or(|it| it.is_substitute)
    {
        return None;
    }
    let local = |at| dvec2(axis.dot(to_cm(at) - origin), axis.perp_dot(to_cm(at) - origin));
    let edges = polygons.iter().flatten().flat_map(|ring| sides(ring));
    let edges: Vec<[DVec2; 2]> =
        edges.map(|(a, b)| [a, b].map(|at| local(at) / setup.unit)).collect();
    let mut covered = Vec::new();
    for (row, [first, end]) in whole_cells(&edges, OVERSHOOT / setup.unit) {
        let [min, max] = [dvec2(first, row), dvec2(end, row + 1.0)].map(|cell| cell * setup.unit);
        let zone = Zone::spanning(origin, axis, min, max);
        out.chunk.tile_rows.push(TileRow { zone, kind, space: area.space, lift });
        covered.push(vec![Rect::spanning(snap(min), snap(max)).corners().to_vec()]);
    }
    if covered.is_empty() {
        return None;
    }
    // Joined before they are turned, since rounding would leave slivers between turned rows.
    let mut covered = boolean::union(&covered);
    let points = covered.iter_mut().flatten().flatten();
    points.for_each(|point| *point = snap(origin + axis.rotate(to_cm(*point))));
    Some(boolean::difference(polygons, &covered))
}

/// Each row of cells that lies inside `edges`, but for `slack`: its number, its first cell, and the
/// one after its last. Cells are one unit wide.
fn whole_cells(edges: &[[DVec2; 2]], slack: f64) -> Vec<(f64, [f64; 2])> {
    // Where each edge passes through a row, and whether it crosses the middle of that row.
    let mut passes: Vec<(i64, [f64; 2], bool)> = Vec::new();
    for &[a, b] in edges {
        let [low, high] = if a.y <= b.y { [a, b] } else { [b, a] };
        for row in floor(low.y + slack)..=floor(high.y - slack) {
            let [foot, top] = [row as f64 + slack, row as f64 + 1.0 - slack];
            let x_at = |y: f64| low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y));
            let from = if low.y >= foot { low.x } else { x_at(foot) };
            let to = if high.y <= top { high.x } else { x_at(top) };
            let crosses = (low.y..high.y).contains(&(row as f64 + 0.5));
            passes.push((row, [from.min(to), from.max(to)], crosses));
        }
    }
    passes.order_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
    let mut rows = Vec::new();
    for passes in passes.chunk_by(|a, b| a.0 == b.0) {
        let (mut is_inside, mut clear_from) = (false, f64::MIN);
        for &(row, [from, to], crosses) in passes {
            let cells = [(clear_from - slack).ceil(), (from + slack).floor()];
            rows.extend((is_inside && cells[0] < cells[1]).then_some((row as f64, cells)));
            (is_inside, clear_from) = (is_inside != crosses, clear_from.max(to));
        }
    }
    rows
}

/// Files the rows of the `changed` tiles of `slabs` under each tile that they cross.
pub(crate) fn file(
    tile_rows: &mut Scatter<Tile, TileRow>,
    slabs: &Stage<Chunk>,
    changed: &[Change],
    tiling: Tiling,
) -> Vec<Change> {
    let under = |tile: Tile, row: &TileRow| {
        let Zone { centre, axis, half } = row.zone;
        let [a, b] = [-1.0, 1.0].map(|sign| snap(centre + axis * sign * half.x));
        tiling.tiles_along(tile.storey, a, b, 20)
    };
    let filed = |&Change { tile, .. }: &Change| {
        let all = slabs.get(tile).into_iter().flat_map(|chunk| &chunk.tile_rows);
        (tile, all.flat_map(|&it| under(tile, &it).into_iter().map(move |at| (at, it))).collect())
    };
    tile_rows.replace(changed.iter().map(filed).collect(), tiling)
}

/// Lays the tiles of each row that are in the site's tile.
pub(crate) fn place(site: &Site, out: &mut Builder) {
    let unit = site.setup.unit;
    for &TileRow { zone, kind, space, lift } in site.tile_rows.in_tile(site.plan.tile) {
        let Some(tiles) = site.setup.palette.any(kind) else { continue };
        for index in 0..(2.0 * zone.half.x / unit).round() as u32 {
            let at = zone.centre + zone.axis * ((f64::from(index) + 0.5) * unit - zone.half.x);
            let id = InstanceId::new(kind.role(), out.storey, at, true);
            if out.holds(id) {
                let tile = out.pick(tiles, space.theme, space.key(id, at));
                out.put(Slot { lift, ..Slot::new(id, at, zone.axis) }, tile);
            }
        }
    }
}
