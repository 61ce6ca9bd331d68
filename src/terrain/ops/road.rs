//! Cuts and fills a road along a spline.

use glam::DVec2;

use super::{
    Canvas, Crew, Operator,
    segment::{Segment, towards},
};
use crate::{
    Error, Result, Warning,
    terrain::{Frame, Landscape, Rect, crew::BAND_ROWS, limits, smoothstep},
};

/// How far the straight pieces may stray from the spline, as a share of the vertex spacing.
const STRAY: f64 = 0.01;
const MOST_PIECES_PER_SPAN: f64 = 128.0;

/// A point of the centre line, with Unreal's Hermite tangents. Without one, the chord stands in.
#[derive(Debug)]
pub(crate) struct RoadPoint {
    pub at: DVec2,
    /// Without it, the road meets the ground here.
    pub height: Option<f64>,
    pub arrive: Option<DVec2>,
    pub leave: Option<DVec2>,
}

#[derive(Debug)]
pub(crate) struct Road {
    pub points: Vec<RoadPoint>,
    pub width: f64,
    /// How far beyond each side the ground is disturbed.
    pub bank: f64,
    /// The most rise for each unit of run.
    pub max_grade: Option<f64>,
}

/// A straight piece of road, with the steps above the actor at its ends.
#[derive(Clone, Copy)]
struct Piece {
    line: Segment,
    heights: [f64; 2],
}

impl Operator for Road {
    fn check(&self, _: &Landscape) -> Result<()> {
        if self.points.len() < 2 {
            return Err(Error::invalid("a road needs at least two points."));
        }
        limits::at_most("the number of road points", self.points.len(), limits::ROAD_POINTS)?;
        for RoadPoint { at, height, arrive, leave } in &self.points {
            let plan = [at].into_iter().chain(arrive).chain(leave).flat_map(DVec2::to_array);
            limits::check_positions("a point", plan.chain(*height))?;
        }
        limits::within("width", self.width, 0.01..=limits::LENGTH)?;
        limits::within("bank", self.bank, 0.0..=limits::LENGTH)?;
        limits::within("max_grade", self.max_grade.unwrap_or(0.0), 0.0..=1.0)
    }

    fn cost(&self, _: &Frame) -> f64 {
        10.0
    }

    fn ground_points(&self) -> Vec<DVec2> {
        self.points.iter().filter(|point| point.height.is_none()).map(|point| point.at).collect()
    }

    fn run(&self, canvas: &mut Canvas, crew: Crew) -> Result<()> {
        let pieces = self.pieces(canvas);
        let (spacing, reach) = (canvas.frame().spacing(), self.width / 2.0 + self.bank);
        crew.each(canvas.heights.bands(BAND_ROWS), |mut band| {
            let rect = band.rect;
            let near = pieces.iter().filter(|piece| piece.line.nears_rows(rect, spacing, reach));
            let near: Vec<_> = near.copied().collect();
            let mut rows = band.rows().filter(|_| !near.is_empty());
            rows.try_for_each(|(y, row)| self.grade_row(&near, rect.row(y), spacing, row, crew))
        })
    }
}

impl Road {
    /// The centre line, climbing evenly from each point to the next.
    fn pieces(&self, canvas: &mut Canvas) -> Vec<Piece> {
        let frame = canvas.frame();
        let stray = STRAY * frame.spacing().min_element();
        let spans: Vec<_> = self.points.windows(2).map(|it| span(&it[0], &it[1], stray)).collect();
        let length = |line: &Vec<DVec2>| line.windows(2).map(|it| it[0].distance(it[1])).sum();
        let lengths: Vec<f64> = spans.iter().map(length).collect();
        let heights = self.profile(&lengths, canvas);
        let mut pieces = Vec::new();
        for ((line, length), ends) in spans.iter().zip(lengths).zip(heights.windows(2)) {
            let height = |run: f64| ends[0] + (ends[1] - ends[0]) * run / length.max(1e-9);
            let mut run = 0.0;
            for pair in line.windows(2) {
                let start = height(run);
                run += pair[0].distance(pair[1]);
                let line = Segment { from: frame.local(pair[0]), to: frame.local(pair[1]) };
                pieces.push(Piece { line, heights: [start, height(run)] });
            }
        }
        pieces
    }

    /// The steps above the actor at each point, given the `lengths` between them.
    fn profile(&self, lengths: &[f64], canvas: &mut Canvas) -> Vec<f64> {
        let frame = canvas.frame();
        let height = |point: &RoadPoint| match point.height {
            Some(height) => frame.steps_at(height),
            None => canvas.ground.next().copied().unwrap_or_default(),
        };
        let wanted: Vec<f64> = self.points.iter().map(height).collect();
        let Some(grade) = self.max_grade else { return wanted };
        let climbs: Vec<f64> = lengths.iter().map(|length| length * grade / frame.step()).collect();
        // Half way between cutting alone and filling alone, no point moves further than it must.
        let (cut, fill) = (envelope(&wanted, &climbs, 1.0), envelope(&wanted, &climbs, -1.0));
        let graded: Vec<f64> = cut.iter().zip(fill).map(|(cut, fill)| (cut + fill) / 2.0).collect();
        let moves = wanted.iter().zip(&graded).map(|(a, b)| (a - b).abs() * frame.step());
        let furthest = moves.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, moved)) = furthest.filter(|&(_, moved)| moved >= 1.0) {
            let message = format!(
                "to keep a grade of {grade}, the road passes point {} {moved:.0} cm off its \
                 height. Take a longer way, or raise max_grade.",
                index + 1
            );
            let position = self.points[index].at.extend(frame.world_z(graded[index]));
            canvas.warnings.push(Warning::new("road_too_steep", message).at(position));
        }
        graded
    }

    fn grade_row(
        &self,
        pieces: &[Piece],
        row: Rect,
        spacing: DVec2,
        heights: &mut [f32],
        crew: Crew,
    ) -> Result<()> {
        let (half, reach) = (self.width / 2.0, self.width / 2.0 + self.bank);
        let mut nearest = vec![f64::INFINITY; heights.len()];
        for piece in pieces {
            crew.check()?;
            for near in piece.line.near(row, spacing, reach) {
                nearest[near.column] = nearest[near.column].min(near.distance);
            }
        }
        // The road's surface follows the nearest piece. A bank also heeds those nearly as near, or
        // it would have a cliff inside each bend, where the nearest piece changes.
        let mut sums = vec![(0.0, 0.0); heights.len()];
        for Piece { line, heights: [from, to] } in pieces {
            crew.check()?;
            for near in line.near(row, spacing, reach) {
                let least = nearest[near.column];
                let leeway = (least - half).min(reach - least).max(1e-6);
                let say = smoothstep(1.0 - (near.distance - least) / leeway);
                let (height, says) = &mut sums[near.column];
                *height += say * (from + (to - from) * near.along);
                *says += say;
            }
        }
        for ((height, distance), (sum, says)) in heights.iter_mut().zip(nearest).zip(sums) {
            if distance <= half {
                *height = towards(*height, sum / says, 1.0);
            } else if distance < reach {
                *height = towards(*height, sum / says, smoothstep((reach - distance) / self.bank));
            }
        }
        Ok(())
    }
}

/// The spline from one point to the next, as a line that strays from it by at most `stray`.
fn span(from: &RoadPoint, to: &RoadPoint, stray: f64) -> Vec<DVec2> {
    let chord = to.at - from.at;
    let (leave, arrive) = (from.leave.unwrap_or(chord) - chord, to.arrive.unwrap_or(chord) - chord);
    let bend = (4.0 * leave + 2.0 * arrive).length().max((2.0 * leave + 4.0 * arrive).length());
    let pieces = (bend / (8.0 * stray)).sqrt().ceil().clamp(1.0, MOST_PIECES_PER_SPAN) as u32;
    let at = |t: f64| from.at + chord * t + (leave * (1.0 - t) - arrive * t) * (t * (1.0 - t));
    (0..=pieces).map(|piece| at(f64::from(piece) / f64::from(pieces))).collect()
}

/// The profile within the `climbs` that lies closest below `wanted`, or above it for a `sign` of -1.
fn envelope(wanted: &[f64], climbs: &[f64], sign: f64) -> Vec<f64> {
    let mut heights: Vec<f64> = wanted.iter().map(|height| height * sign).collect();
    for (index, climb) in climbs.iter().enumerate() {
        heights[index + 1] = heights[index + 1].min(heights[index] + climb);
    }
    for (index, climb) in climbs.iter().enumerate().rev() {
        heights[index] = heights[index].min(heights[index + 1] + climb);
    }
    heights.into_iter().map(|height| height * sign).collect()
}
