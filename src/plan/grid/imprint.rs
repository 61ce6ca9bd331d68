//! One curve on the lattice: the cells or the walls that it claims in each tile.

use glam::IVec2;

use super::{
    crossings::{Cells, trace},
    joins,
    mask::{Canvas, CellMask},
    necks,
    scan::Scan,
    welds::{self, NearMiss},
};
use crate::{
    base::{Subject, Warning},
    geometry::{MM_PER_CM, Polygon, signed_area, to_cm},
    memo::{TILE_CELLS, Tile},
    model::CurveRole,
    plan::{Barrier, Space, shape::Shape},
    settings::PlanSettings,
};

const CENTRES: usize = 0;
const NECKS: usize = 1;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Imprint {
    Floor {
        rank: (bool, i64),
        space: Space,
        /// The cells whose centres are inside, then those that only widen a neck.
        cells: [CellMask; 2],
    },
    /// The cells that a floor only just misses, counted from the corner of the tile.
    NearMisses { rank: (bool, i64), space: Space, misses: Vec<NearMiss> },
    Wall {
        /// Its theme and its origin.
        look: Space,
        barrier: Barrier,
        /// Along X, then along Y.
        walls: [CellMask; 2],
    },
}

/// Whether the imprints of `shape` depend on `other`, if the two are close.
pub(super) fn depends_on(shape: &Shape, other: &Shape) -> bool {
    let joins = shape.role == CurveRole::Corridor && other.has_floor()
        || shape.space.room == other.space.room;
    let matters =
        || other.role == CurveRole::Cutout || joins && !joins::contacts(shape, other).is_empty();
    shape.has_floor() && shape.id != other.id && matters()
}

/// Snaps `shape` to the lattice. `near` holds the shapes that it depends on.
pub(super) fn imprints(
    shape: &Shape,
    near: &[&Shape],
    settings: &PlanSettings,
) -> (Vec<(Tile, Imprint)>, Option<Warning>) {
    let (unit, mut misses) = (settings.unit_mm, Vec::new());
    let cells = Cells::new(unit);
    let (canvas, fault) = match shape.role {
        CurveRole::Wall => wall(shape, cells),
        CurveRole::Cutout => (Canvas::default(), cutout_fault(shape, cells)),
        CurveRole::Door => (Canvas::default(), None),
        _ => floor(shape, near, settings, &mut misses),
    };
    let imprint = |masks| match shape.barrier {
        Some(barrier) => Imprint::Wall { look: shape.space, barrier, walls: masks },
        _ => Imprint::Floor { rank: shape.rank(), space: shape.space, cells: masks },
    };
    let imprints =
        canvas.0.into_iter().map(|(index, masks)| (Tile::new(shape.storey, index), imprint(masks)));
    let warning = fault.map(|(code, cause)| {
        let (id, unit) = (shape.id, f64::from(unit) / MM_PER_CM);
        let message = format!(
            "curve {id} {cause}. Make it larger than the {unit} cm unit, or set layout=free."
        );
        Warning::new(code, message)
            .at(to_cm(shape.bounds.centre()).extend(0.0))
            .about(Subject::Curve(id))
    });
    (imprints.chain(filed(shape, &misses)).collect(), warning)
}

/// `misses` under each tile that sees their cells.
fn filed(shape: &Shape, misses: &[NearMiss]) -> Vec<(Tile, Imprint)> {
    let mut seen = Vec::new();
    for &miss in misses {
        let [first, last] =
            [0, 1].map(|next| (miss.cell + next).div_euclid(IVec2::splat(TILE_CELLS)));
        for index in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
        {
            seen.push((Tile::new(shape.storey, index), miss.moved(-index * TILE_CELLS)));
        }
    }
    seen.sort_by_key(|(tile, _)| *tile);
    let imprint = |in_tile: &[(Tile, NearMiss)]| {
        let misses = in_tile.iter().map(|(_, miss)| *miss).collect();
        (in_tile[0].0, Imprint::NearMisses { rank: shape.rank(), space: shape.space, misses })
    };
    seen.chunk_by(|a, b| a.0 == b.0).map(imprint).collect()
}

/// The code of a warning, and what it says of the curve.
type Fault = Option<(&'static str, &'static str)>;

fn floor(
    shape: &Shape,
    near: &[&Shape],
    settings: &PlanSettings,
    misses: &mut Vec<NearMiss>,
) -> (Canvas, Fault) {
    let cells = Cells::new(settings.unit_mm);
    let (joined, cutouts): (Vec<&Shape>, Vec<&Shape>) =
        near.iter().partition(|other| other.has_floor());
    let removed: Vec<&Polygon> = cutouts.iter().flat_map(|cutout| &cutout.polygons).collect();
    let scan = Scan::new(&shape.polygons, &removed, shape.bounds, cells);
    let mut canvas = Canvas::default();
    if scan.spans.is_empty() {
        let cause = match cutouts[..] {
            [] => "holds no cell of the lattice, so it has no floor",
            _ => "holds no cell of the lattice outside the cutouts, so it has no floor",
        };
        return (canvas, Some(("room_too_small", cause)));
    }
    scan.spans.iter().for_each(|(y, span)| canvas.fill(CENTRES, *y, span.start, span.end));
    let necks = necks::widen(&scan, cells)
        .into_iter()
        .chain(joins::necks(shape, &scan, &joined, &removed, cells));
    necks.for_each(|cell| canvas.set(NECKS, cell));
    *misses = welds::near_misses(&scan, shape.rings().count(), cells, settings.weld_distance_mm);

    let cell_area = f64::from(cells.unit).powi(2);
    let is_grown = matches!(&scan.spans[..], [(_, span)] if span.len() == 1)
        && shape.polygons.iter().map(|rings| signed_area(&rings[0]).abs()).sum::<f64>() < cell_area;
    (canvas, is_grown.then_some(("room_too_small", "is smaller than a cell, and was grown to one")))
}

fn cutout_fault(shape: &Shape, cells: Cells) -> Fault {
    let misses = Scan::new(&shape.polygons, &[], shape.bounds, cells).spans.is_empty();
    misses.then_some(("cutout_too_small", "holds no cell of the lattice, so it removes no floor"))
}

/// Each crossing becomes the wall between the two centres beside it, as a room's outline does.
fn wall(shape: &Shape, cells: Cells) -> (Canvas, Fault) {
    let mut crossings = Vec::new();
    trace(shape.line.iter().copied(), cells, cells.lines_through(shape.bounds), &mut crossings);
    let steps: Vec<(usize, IVec2)> = crossings
        .iter()
        .map(|crossing| {
            (1 - usize::from(crossing.axis), crossing.cell(cells.first_from(crossing.at)))
        })
        .collect();
    let repeats: Vec<_> = steps.chunk_by(PartialEq::eq).collect();
    let mut canvas = Canvas::default();
    for (index, repeat) in repeats.iter().enumerate() {
        // A bend that pokes past a centre line and straight back would leave a spur.
        let around = index.checked_sub(1).and_then(|before| repeats.get(before..before + 3));
        if repeat.len() % 2 == 1 || around.is_none_or(|around| around[0][0] == around[2][0]) {
            canvas.set(repeat[0].0, repeat[0].1);
        }
    }
    (
        canvas,
        steps.is_empty().then_some(("wall_too_short", "snaps to one point, so it has no wall")),
    )
}
