//! What planning leaves behind besides its walls, so that the next edit can tell how far it reaches.
//!
//! A wall can depend on anything along it, and some decisions read a whole region. Each such line or
//! region is a trace.

use crate::{
    geometry::{
        Point, Rect,
        segment::{Segment, bounds, crosses, is_near, order},
    },
    memo::Shelved,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trace {
    /// The lesser comes first. For a region, they are two corners.
    pub ends: Segment,
    /// Hashes of what is on the left of a line, and on its right.
    pub sides: [u32; 2],
}

impl Trace {
    const REGION: [u32; 2] = [u32::MAX; 2];

    /// A place where an edge was cut.
    pub fn point(point: Point) -> Self {
        Self { ends: [point; 2], sides: [0; 2] }
    }

    /// A region that a single decision has read.
    pub fn region(rect: Rect) -> Self {
        Self { ends: [rect.min, rect.max], sides: Self::REGION }
    }

    pub fn is_point(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn is_region(&self) -> bool {
        self.sides == Self::REGION
    }

    pub fn meets(&self, rect: Rect) -> bool {
        match self.is_region() {
            true => rect.touches(self.bounds()),
            false => rect.meets_segment(self.ends[0], self.ends[1]),
        }
    }

    pub fn is_near(&self, other: &Self, reach: i32) -> bool {
        let ends_near = |ends: Segment, line| ends.iter().any(|&end| is_near(end, line, reach));
        match (self.is_region(), other.is_region()) {
            (true, _) => other.meets(self.bounds().grown(reach)),
            (_, true) => self.meets(other.bounds().grown(reach)),
            _ => {
                ends_near(self.ends, other.ends)
                    || ends_near(other.ends, self.ends)
                    || crosses(self.ends, other.ends)
            }
        }
    }
}

impl Shelved for Trace {
    #[inline]
    fn bounds(&self) -> Rect {
        bounds(self.ends)
    }

    #[inline]
    fn name(&self) -> [i64; 3] {
        [order(self.ends[0]), order(self.ends[1]), pair(self.sides)]
    }
}

/// Two hashes as one number.
pub(super) fn pair([first, second]: [u32; 2]) -> i64 {
    i64::from(first) << 32 | i64::from(second)
}
