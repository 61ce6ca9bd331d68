//! Floor, ceiling and roof tiles, in the grid layout.

use glam::{DVec2, IVec2, dvec3};

use super::{decks::Deck, overlaps};
use crate::{
    geometry::{Rect, snap, to_cm},
    kit::{FloorScheme, PieceKind},
    memo::TILE_CELLS,
    model::{InstanceId, Role},
    place::{
        heights::Air,
        output::{Builder, DOUBLED_PER_CM, Slot, Tiled},
        pieces::VariantSet,
        site::Site,
    },
    plan::{
        Floors, Space, Theme,
        grid::{CellMask, Lattice, set_bits},
    },
};

/// Where X points after each quarter turn.
const TURNS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The cells round a vertex, each after the arm of the same number.
const QUADRANTS: [IVec2; 4] = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y];
const OWN_CELLS: u32 = (1 << TILE_CELLS) - 1;

pub(crate) fn place(site: &Site, out: &mut Builder) {
    let Some(lattice) = site.plan.own.and_then(|tile| tile.lattice.as_deref()) else { return };
    let setup = site.setup;
    let has_looks = lattice.claims.iter().any(|claim| {
        setup.has_floor_themes && claim.space.theme != Theme::NONE
            || claim.space.origin != IVec2::ZERO
    });
    let tiler = Tiler {
        site,
        lattice,
        first: site.plan.tile.index() * TILE_CELLS,
        has_looks,
        has_heights: !setup.settings.stacking.is_flat,
    };
    let well = tiler.stairwell(Deck::Floor);
    let floor = lattice.floor.without(well);
    out.reserve(2 * floor.count() + 3 * (lattice.walls[0].count() + lattice.walls[1].count()) / 2);
    match setup.kit.module().floors {
        FloorScheme::Vertices => {
            let rim = well.outline();
            tiler.on_vertices(&floor, &[0, 1].map(|axis| lattice.walls[axis].or(rim[axis])), out);
        }
        FloorScheme::Cells => tiler.on_cells(&floor, out),
    }
    if tiler.has_heights || setup.settings.exterior {
        tiler.overhead(out);
    } else if let Some(size) =
        setup.palette.any(PieceKind::Ceiling).filter(|_| setup.settings.ceiling)
    {
        let covered = lattice.floor.without(tiler.stairwell(Deck::Ceiling));
        for y in 0..TILE_CELLS {
            let row = covered.own_row(y) & OWN_CELLS;
            tiler.fill_row(Role::Ceiling, (y, row), |cell| tiler.in_cell(cell, 0), size, out);
        }
    }
}

#[inline]
fn own_cells(cells: &CellMask) -> impl Iterator<Item = IVec2> {
    (0..TILE_CELLS)
        .flat_map(|y| set_bits(cells.own_row(y) & OWN_CELLS).map(move |x| IVec2::new(x, y)))
}

struct Tiler<'a> {
    site: &'a Site<'a>,
    lattice: &'a Lattice,
    /// The tile's first cell, counted from the origin.
    first: IVec2,
    has_looks: bool,
    has_heights: bool,
}

impl Tiler<'_> {
    #[inline]
    fn at(&self, vertex: IVec2) -> DVec2 {
        to_cm((self.first + vertex) * self.site.setup.settings.plan.unit_mm)
    }

    #[inline]
    fn on_vertex(&self, vertex: IVec2, lead: IVec2, quarters: u32) -> Tiled {
        Tiled {
            doubled: (self.first + vertex) * 2 * self.site.setup.settings.plan.unit_mm,
            lead,
            quarters,
            lift: 0.0,
        }
    }

    #[inline]
    fn in_cell(&self, cell: IVec2, quarters: u32) -> Tiled {
        let corner = self.on_vertex(cell, IVec2::ZERO, quarters);
        Tiled { doubled: corner.doubled + self.site.setup.settings.plan.unit_mm, ..corner }
    }

    #[inline]
    fn look(&self, cell: IVec2) -> Space {
        if self.has_looks { self.lattice.space(cell) } else { Space::OUTSIDE }
    }

    /// `tiled` at the height of the floor of `cell`.
    #[inline]
    fn on_floor_of(&self, cell: IVec2, tiled: Tiled) -> Tiled {
        if self.has_heights {
            Tiled { lift: self.lattice.space(cell).floor(), ..tiled }
        } else {
            tiled
        }
    }

    /// Gives an unturned tile to each cell or vertex of row `y` that has a bit in `row`.
    #[inline]
    fn fill_row(
        &self,
        role: Role,
        (y, row): (i32, u32),
        tiled: impl Fn(IVec2) -> Tiled,
        size: &VariantSet,
        out: &mut Builder,
    ) {
        let unit = self.site.setup.settings.plan.unit_mm;
        if self.has_looks || self.has_heights || unit % DOUBLED_PER_CM != 0 {
            for cell in set_bits(row).map(|x| IVec2::new(x, y)) {
                out.fill_tile(role, tiled(cell), size, self.look(cell));
            }
        } else {
            let first = tiled(IVec2::new(0, y)).doubled / DOUBLED_PER_CM;
            let step = IVec2::X * (2 * unit / DOUBLED_PER_CM);
            out.fill_plain(role, set_bits(row).map(|x| first + step * x), size);
        }
    }

    fn middle(&self, cell: IVec2) -> DVec2 {
        self.at(cell) + self.site.setup.unit / 2.0
    }

    /// The cells in which a flight passes through `deck`.
    fn stairwell(&self, deck: Deck) -> CellMask {
        let (site, settings) = (self.site, &self.site.setup.settings);
        let cells = site.flights_near(site.plan.rect.grown(settings.plan.unit_mm)).map(|flight| {
            CellMask::matching(|cell| {
                let well = |air: Air| flight.well_at(site, deck.height(&air, settings));
                flight.well.is_some_and(|well| well.contains(self.middle(cell)))
                    && Air::of(self.lattice.space(cell), site).and_then(well).is_some()
            })
        });
        cells.fold(CellMask::default(), CellMask::or)
    }

    /// Gives each cell whatever it has besides its floor.
    fn overhead(&self, out: &mut Builder) {
        let (site, settings) = (self.site, &self.site.setup.settings);
        let storeys: Vec<(i32, Floors)> = site
            .other_storeys()
            .map(|storey| (storey, site.plan.on(storey).floors(site.plan.rect)))
            .collect();
        let wells = Deck::ALL.map(|deck| self.stairwell(deck));
        let (mut others, mut clashes) = (Vec::new(), Vec::new());
        let (mut decks, mut decked) = (Vec::new(), None);
        for cell in own_cells(&self.lattice.floor) {
            let (at, space) = (self.middle(cell), self.lattice.space(cell));
            let Some(air) = Air::of(space, site) else { continue };
            others.clear();
            for (storey, floors) in &storeys {
                others.extend(Air::on(*storey, floors.space_at(snap(at)), site));
            }
            // Most cells have the decks of the one before.
            if !others.is_empty() || decked != Some(space) {
                decks.clear();
                decks.extend(Deck::ALL.into_iter().zip(&wells).skip(1).filter_map(
                    |(deck, well)| {
                        let size = site.setup.palette.any(deck.kind())?;
                        let (role, lift) = (deck.kind().role(), deck.lift(&air, settings));
                        deck.is_at(&air, &others, settings)
                            .then_some((deck, well, size, role, lift))
                    },
                ));
                decked = others.is_empty().then_some(space);
            }
            for &(deck, well, size, role, lift) in &decks {
                if well.has(cell) {
                    continue;
                }
                if let Some(slot) = deck.slot() {
                    let id = out.slotted(role, slot, at, false);
                    let tile = out.pick(size, space.theme, space.key(id, at));
                    out.put(Slot { lift, ..Slot::new(id, at, DVec2::X) }, tile);
                } else {
                    out.fill_tile(role, Tiled { lift, ..self.in_cell(cell, 0) }, size, space);
                }
            }
            for other in others.iter().filter(|other| overlaps::clash(&air, other, settings)) {
                let curves = [site.storey(), other.storey].map(|storey| {
                    site.plan.on(storey).floors(Rect::at(snap(at))).curve_at(snap(at))
                });
                if !clashes.contains(&curves) {
                    clashes.push(curves);
                    out.chunk.warnings.push(overlaps::warning(site, curves, &air, at));
                }
            }
        }
    }

    /// Gives each vertex a tile for every sector of floor between its walls.
    fn on_vertices(&self, floor: &CellMask, [along_x, along_y]: &[CellMask; 2], out: &mut Builder) {
        let Some(whole) = out.setup.palette.any(PieceKind::Floor) else { return };
        for y in 0..TILE_CELLS {
            // Bit X of each mask below is the vertex (X, y). Those with floor in any of their four
            // cells get a tile.
            let beside_floor = floor.0[y as usize] | floor.0[y as usize + 1];
            let vertices = (beside_floor | beside_floor >> 1) & OWN_CELLS;
            // Where a wall leaves towards +X, +Y, -X and -Y.
            let arms = [
                along_x.own_row(y),
                along_y.own_row(y),
                along_x.0[y as usize + 1],
                along_y.own_row(y - 1),
            ];
            // Where at least two walls leave. The tip of a lone wall parts nothing.
            let parted =
                arms[0] & arms[1] | arms[2] & arms[3] | (arms[0] | arms[1]) & (arms[2] | arms[3]);
            let tiled = |vertex| self.on_floor_of(vertex, self.on_vertex(vertex, IVec2::ZERO, 0));
            self.fill_row(Role::Floor, (y, vertices & !parted), tiled, whole, out);
            for vertex in set_bits(vertices & parted).map(|x| IVec2::new(x, y)) {
                // The same for this vertex alone, with a bit for each direction.
                let arms: u32 =
                    arms.into_iter().zip(0..).map(|(row, arm)| (row >> vertex.x & 1) << arm).sum();
                for first in
                    set_bits(arms).filter(|&arm| floor.has(vertex + QUADRANTS[arm as usize]))
                {
                    // The sector ends at the next arm. A second copy of the bits wraps it round.
                    let quarters = ((arms | arms << 4) >> (first + 1)).trailing_zeros() + 1;
                    self.sector(vertex, first as u32, quarters, whole, out);
                }
            }
        }
    }

    /// Covers up to three `quarters` round `vertex`, from the arm numbered `first`.
    #[inline]
    fn sector(
        &self,
        vertex: IVec2,
        first: u32,
        quarters: u32,
        whole: &VariantSet,
        out: &mut Builder,
    ) {
        let cell = vertex + QUADRANTS[first as usize];
        let look = self.look(cell);
        let diagonal = |quadrant: u32| QUADRANTS[quadrant as usize % 4] * 2 + 1;
        let (kind, turn, facing) = match quarters {
            1 => (PieceKind::FloorCorner90, first, diagonal(first)),
            2 => (PieceKind::FloorSide, first, TURNS[first as usize].perp()),
            _ => (PieceKind::FloorCorner270, (first + 1) % 4, diagonal(first + 1)),
        };
        // Several sectors share a vertex, so each id leads the way that its own faces.
        match out.setup.palette.any(kind) {
            Some(size) => out.fill_tile(
                Role::Floor,
                self.on_floor_of(cell, self.on_vertex(vertex, facing + 1, turn)),
                size,
                look,
            ),
            None => (first..first + quarters).map(diagonal).for_each(|facing| {
                let (at, facing) = (self.at(vertex), facing.as_dvec2());
                let id = InstanceId::new(Role::Floor, out.storey, at + facing + 1.0, false);
                let slot = Slot::new(id, at + facing * out.setup.unit / 4.0, DVec2::X);
                out.fill(
                    Slot {
                        stretch: dvec3(0.5, 0.5, 1.0),
                        lift: self.lattice.space(cell).floor(),
                        ..slot
                    },
                    whole,
                    look.theme,
                );
            }),
        }
    }

    /// Gives each cell a tile, with its trim towards its walls.
    fn on_cells(&self, floor: &CellMask, out: &mut Builder) {
        use PieceKind::*;
        let [Some(whole), side, corner, tip] = [Floor, FloorSide, FloorCorner90, FloorCorner270]
            .map(|kind| out.setup.palette.any(kind))
        else {
            return;
        };
        let arms = side.or(corner).or(tip).map(|_| self.arms());
        for cell in own_cells(floor) {
            let trimmed = arms.as_ref().and_then(|arms| {
                // A tile at each turn has its back to the wall that leads on from that corner.
                let at_corner = |turn: u32| {
                    let vertex = cell - QUADRANTS[turn as usize % 4];
                    arms[vertex.y as usize][vertex.x as usize]
                };
                let has_wall = |turn: u32| at_corner(turn) >> (turn % 4) & 1 == 1;
                let in_corner =
                    corner.zip((0..4).find(|&turn| has_wall(turn) && has_wall(turn + 3)));
                in_corner.or(side.zip((0..4).find(|&turn| has_wall(turn)))).or_else(|| {
                    tip.zip((0..4).find(|&turn| {
                        at_corner(turn) != 0 && !has_wall(turn) && !has_wall(turn + 3)
                    }))
                })
            });
            let (size, turn) = trimmed.unwrap_or((whole, 0));
            out.fill_tile(
                Role::Floor,
                self.on_floor_of(cell, self.in_cell(cell, turn)),
                size,
                self.look(cell),
            );
        }
    }

    /// For each corner of the tile's cells, by row, a bit for every turn in which a wall leaves it.
    fn arms(&self) -> [[u8; TILE_CELLS as usize + 1]; TILE_CELLS as usize + 1] {
        let (plan, unit) = (&self.site.plan, self.site.setup.settings.plan.unit_mm);
        let mut arms = [[0; _]; _];
        for run in plan.runs_near(Rect { max: plan.rect.max + 1, ..plan.rect }) {
            let [from, to] = [run.from, run.to].map(|end| end / unit - self.first);
            let axis = usize::from(from.x == to.x);
            for step in from[axis].max(0)..=to[axis].min(TILE_CELLS) {
                let mut vertex = from;
                vertex[axis] = step;
                arms[vertex.y as usize][vertex.x as usize] |=
                    (u8::from(vertex != to) | u8::from(vertex != from) << 2) << axis;
            }
        }
        arms
    }
}
