//! Distances from a row of vertices to the straight pieces of an outline or a road.

use glam::DVec2;

use crate::terrain::Rect;

/// In centimetres along the landscape's own axes.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub from: DVec2,
    pub to: DVec2,
}

/// How a vertex lies to a segment.
pub(super) struct Near {
    /// Its index in the row.
    pub column: usize,
    pub distance: f64,
    /// Where it is abreast of the segment: 0 at the start and 1 at the end, or beyond them.
    pub along: f64,
}

impl Segment {
    /// Whether it comes within `reach` of the rows of `rect`, at any X.
    pub fn nears_rows(self, rect: Rect, spacing: DVec2, reach: f64) -> bool {
        self.from.y.min(self.to.y) - reach <= f64::from(rect.y2 + 1) * spacing.y
            && self.from.y.max(self.to.y) + reach >= f64::from(rect.y1 - 1) * spacing.y
    }

    /// The X at which it crosses the line at `y`. Of two that meet on the line, one does.
    pub fn crossing(self, y: f64) -> Option<f64> {
        let (from, to) = (self.from, self.to);
        ((from.y <= y) != (to.y <= y))
            .then(|| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
    }

    /// The vertices of `row` that lie within `reach`.
    pub fn near(self, row: Rect, spacing: DVec2, reach: f64) -> impl Iterator<Item = Near> {
        let (y, run) = (f64::from(row.y1) * spacing.y, self.to - self.from);
        // Only the stretch that is level with the row, give or take the reach, can be near it.
        let x_at = |y: f64, end: f64| {
            let along =
                if run.y == 0.0 { end } else { ((y - self.from.y) / run.y).clamp(0.0, 1.0) };
            self.from.x + run.x * along
        };
        let (a, b) = (x_at(y - reach - spacing.y, 0.0), x_at(y + reach + spacing.y, 1.0));
        let first = (((a.min(b) - reach) / spacing.x).floor() as i32).max(row.x1);
        let last = (((a.max(b) + reach) / spacing.x).ceil() as i32).min(row.x2);
        let count = if self.nears_rows(row, spacing, reach) { usize::MAX } else { 0 };
        let per_length = 1.0 / run.length_squared().max(1e-12);
        (first..=last).take(count).filter_map(move |x| {
            let offset = DVec2::new(f64::from(x) * spacing.x, y) - self.from;
            let along = offset.dot(run) * per_length;
            let distance = (offset - run * along.clamp(0.0, 1.0)).length();
            (distance <= reach).then_some(Near { column: (x - row.x1) as usize, distance, along })
        })
    }
}

/// `height`, moved by `share` of the way to `target`. A gap stays one.
pub(super) fn towards(height: f32, target: f64, share: f64) -> f32 {
    (target + (f64::from(height) - target) * (1.0 - share)) as f32
}
