//! A finished edge of the free plan, as it is kept.

use super::{network::Edge, owners::Owners, traces::Trace};
use crate::{geometry::Rect, memo::Shelved, plan::Run};

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub run: Run,
    /// The curve whose floor is on each side, where there is floor.
    pub curves: [i64; 2],
    /// As those of a [`Trace`].
    hashes: [u32; 2],
}

impl Wall {
    pub fn new(edge: &Edge, owners: &Owners) -> Self {
        let (wall, [from, to]) = (owners.space(edge.wall), edge.ends);
        let sides = edge.sides.map(|side| owners.space(side.owner).beside(wall));
        Self {
            run: Run { from, to, sides, barrier: owners.barrier(edge) },
            curves: edge.sides.map(|side| owners.shape(side.owner).map_or(0, |shape| shape.id)),
            hashes: owners.hashes(edge, 2),
        }
    }

    pub fn parts_floors(&self) -> bool {
        self.run.sides[0].part() != self.run.sides[1].part()
    }

    pub fn trace(&self) -> Trace {
        Trace { ends: self.run.ends(), sides: self.hashes }
    }
}

impl Shelved for Wall {
    #[inline]
    fn bounds(&self) -> Rect {
        self.run.bounds()
    }

    #[inline]
    fn name(&self) -> [i64; 3] {
        self.trace().name()
    }
}
