//! One tile of the lattice: who owns each cell, and where the walls are.

use glam::IVec2;
use smallvec::SmallVec;

use super::{layer::Layer, window::Window};
use crate::plan::{Space, Theme};

/// The cells that one curve has won.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Claim {
    pub curve: i64,
    pub space: Space,
    pub cells: Window,
}

/// The walls on the lines of one axis. Row n + 1 is line n, and bit m + 1 its vertex m.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Lines {
    /// The vertices from which a wall leads on.
    pub walls: Window,
    /// The vertices that a wall passes straight through, meeting no other.
    pub through: Window,
}

impl Lines {
    fn new(walls: Window, across: Window) -> Self {
        let through = std::array::from_fn(|row| {
            walls.0[row] & walls.0[row] << 1 & !(across.0[row] | across.0[row.saturating_sub(1)])
        });
        Self { walls, through: Window(through) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub claims: Vec<Claim>,
    pub floor: Window,
    /// Along X, then along Y.
    pub walls: [Window; 2],
    pub(super) lines: [Lines; 2],
    themed_walls: Vec<(Theme, [Window; 2])>,
}

impl Lattice {
    pub(super) fn new<'a>(layers: impl Iterator<Item = &'a Layer>) -> Option<Self> {
        let (mut floors, mut themed_walls) = (SmallVec::<[_; 8]>::new(), Vec::new());
        let mut walls = [Window::default(); 2];
        let mut add_walls =
            |more: [Window; 2]| walls = [walls[0].or(more[0]), walls[1].or(more[1])];
        for layer in layers {
            match layer {
                Layer::Floor { rank, space, cells } => floors.push((*rank, *space, cells)),
                Layer::Wall { theme, walls } => {
                    add_walls(*walls);
                    themed_walls.extend((*theme != Theme::NONE).then_some((*theme, *walls)));
                }
            }
        }

        // No neck takes a cell whose centre lies in another room.
        floors.sort_unstable_by_key(|(rank, ..)| std::cmp::Reverse(*rank));
        let unclaimed = |&((_, curve), space, _)| Claim { curve, space, cells: Window::default() };
        let mut claims: Vec<Claim> = floors.iter().map(unclaimed).collect();
        let mut floor = Window::default();
        for mask in 0..2 {
            for (claim, (.., cells)) in claims.iter_mut().zip(&floors) {
                claim.cells = claim.cells.or(cells[mask].without(floor));
                floor = floor.or(cells[mask]);
            }
        }
        claims.retain(|claim| !claim.cells.is_empty());
        claims.sort_unstable_by_key(|claim| (claim.space.room, claim.curve));
        for room in claims.chunk_by(|a, b| a.space.room == b.space.room) {
            add_walls(
                room.iter().map(|claim| claim.cells).fold(Window::default(), Window::or).outline(),
            );
        }

        let [along_x, along_y] = walls;
        let lines =
            [Lines::new(along_x, along_y), Lines::new(along_y.transposed(), along_x.transposed())];
        let is_empty = floor.is_empty() && along_x.is_empty() && along_y.is_empty();
        (!is_empty).then_some(Self { claims, floor, walls, lines, themed_walls })
    }

    /// What `cell`, counted from the tile's corner, belongs to.
    #[inline]
    pub fn space(&self, cell: IVec2) -> Space {
        self.claims
            .iter()
            .find(|claim| claim.cells.has(cell))
            .map_or(Space::OUTSIDE, |claim| claim.space)
    }

    /// The sides of the wall that leads on from `vertex` along `axis`, in the order of a run's.
    pub(super) fn sides(&self, axis: usize, vertex: IVec2) -> [Space; 2] {
        let cells =
            if axis == 0 { [vertex, vertex - IVec2::Y] } else { [vertex - IVec2::X, vertex] };
        let drawn = self.themed_walls.iter().rfind(|(_, walls)| walls[axis].has(vertex));
        let theme = drawn.map_or(Theme::NONE, |(theme, _)| *theme);
        cells
            .map(|cell| self.space(cell))
            .map(|space| Space { theme: theme.or(space.theme), ..space })
    }
}
