//! The edges of spaces as they are seen from inside, and the bays into which they divide.

use std::cell::Cell;

use glam::DVec2;

use super::surroundings::Surroundings;
use crate::{
    geometry::{Rect, floor, heading, snap, to_cm, to_mm},
    model::WallStyle,
    plan::{Arm, Run, Space, Stance},
};

/// Up to this many centimetres, a room is divided evenly. A longer one follows a lattice instead,
/// so that moving one of its ends changes nothing at the other.
pub(super) const LONGEST_CENTRED: f64 = 1100.0;
const LONGEST_IN_ROWS: f64 = 1400.0;
/// The sine of half a degree: walls that turn less are in line.
const IN_LINE: f64 = 0.008_73;

/// One side of a run, with its space at +Y.
pub(super) struct Face<'a> {
    pub run: &'a Run,
    pub origin: DVec2,
    pub axis: DVec2,
    pub length: f64,
    pub space: Space,
    /// Whether its run is a plain wall, to put things against.
    pub is_walled: bool,
    /// Whether that is a pair of one-sided walls.
    pub is_doubled: bool,
    /// Where its straight wall starts and ends, with the runs that carry it on past junctions.
    pub extent: [f64; 2],
    /// The walls that turn inward at those ends, by a right angle at most.
    pub beside: [Option<&'a Run>; 2],
    /// The last question to [`Self::width_at`], and its answer. A short face gets only one.
    last_width: Cell<(f64, Option<f64>)>,
}

/// How a wall, a floor or a ceiling is divided.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub pitch: f64,
    /// What is left out at each end.
    pub margin: f64,
    /// Added to the number of parts that fit, before that is rounded down.
    pub rounding: f64,
    longest_centred: f64,
}

impl Grain {
    pub fn new(pitch: f64, margin: f64, rounding: f64) -> Self {
        Self { pitch, margin, rounding, longest_centred: LONGEST_CENTRED }
    }

    /// For things that keep to the middles of their parts, and so away from a room's far end.
    pub fn of_rows(pitch: f64, margin: f64, rounding: f64) -> Self {
        let longest_centred = LONGEST_IN_ROWS.min(LONGEST_CENTRED + margin + pitch / 2.0);
        Self { pitch, margin, rounding, longest_centred }
    }
}

/// A stretch of a face.
#[derive(Clone, Copy)]
pub(super) struct Bay {
    pub middle: f64,
    pub length: f64,
    /// Counts up along the face.
    pub number: i64,
}

impl<'a> Face<'a> {
    /// Those that can have a socket in the tile.
    pub fn near(around: &Surroundings<'a>) -> Vec<Self> {
        let rect = around.site.plan.rect.grown(to_mm(LONGEST_CENTRED / 2.0));
        let mut runs = Vec::new();
        around.edges.visit(rect, |run| runs.push(run));
        runs.sort_unstable_by_key(|run| run.key());
        runs.dedup_by_key(|run| run.key());
        let arms =
            runs.into_iter().flat_map(|run| [false, true].map(|it| Arm { run, is_reversed: it }));
        let inside = arms.filter(|arm| arm.sides()[0].has_floor());
        inside.filter_map(|arm| Self::new(arm, rect, around)).collect()
    }

    fn new(arm: Arm<'a>, rect: Rect, around: &Surroundings<'a>) -> Option<Self> {
        let ((axis, length), origin) = (heading(arm.step()), to_cm(arm.root()));
        let deepest = snap(axis.perp() * LONGEST_CENTRED / 2.0);
        let (near, tile) = (arm.run.bounds(), around.site.plan.rect);
        if !near.union(Rect { min: near.min + deepest, max: near.max + deepest }).touches(tile) {
            return None;
        }
        let is_walled = is_plain_wall(arm.run);
        let [(before, first), (after, last)] = [false, true].map(|is_onward| {
            let end = if is_onward { arm.tip() } else { arm.root() };
            let is_far =
                length > LONGEST_IN_ROWS && !rect.grown(to_mm(LONGEST_IN_ROWS)).contains(end);
            if is_far || !is_walled { (0.0, None) } else { carried_on(arm, is_onward, around) }
        });
        let (extent, beside) = ([-before, length + after], [first, last]);
        let is_doubled = around.setup.skins.are_doubled_on(arm.run);
        Some(Self {
            run: arm.run,
            origin,
            axis,
            length,
            space: arm.sides()[0],
            is_walled,
            is_doubled,
            extent,
            beside,
            last_width: Cell::new((f64::NAN, None)),
        })
    }

    pub fn at(&self, along: f64, out: f64) -> DVec2 {
        self.origin + self.axis * along + self.axis.perp() * out
    }

    /// Whether a socket on it can be in the tile.
    pub fn reaches_tile(&self, around: &Surroundings) -> bool {
        self.run.comes_near(around.site.plan.rect.grown(to_mm(2.0)))
    }

    /// How far it is to the opposite edge, if the room is narrow enough to be divided evenly.
    pub fn width_at(&self, along: f64, around: &Surroundings) -> Option<f64> {
        if self.last_width.get().0 != along {
            let edge = around.edges.ahead(self.at(along, 0.0), self.axis.perp(), LONGEST_CENTRED);
            self.last_width.set((along, edge.map(|(width, _)| width)));
        }
        self.last_width.get().1
    }

    /// Its own origin, from the one that its space counts rhythms from.
    pub fn start(&self) -> DVec2 {
        self.origin - to_cm(self.space.origin)
    }

    pub fn whole_length(&self) -> f64 {
        self.extent[1] - self.extent[0]
    }

    /// How much of a bay of `pitch` it has room for, up to 1. A curved wall is many short faces,
    /// which fill only this share of their bays.
    pub fn share_of(&self, pitch: f64) -> f64 {
        (1.5 * self.whole_length() / pitch).min(1.0)
    }

    /// The bays of its straight wall whose middles are on its own run, and near the tile.
    pub fn bays(&self, grain: Grain, around: &Surroundings) -> impl Iterator<Item = Bay> + use<> {
        let Grain { pitch, margin, rounding, longest_centred } = grain;
        let [start, end] = [self.extent[0] + margin, self.extent[1] - margin];
        let (first, pitch) = if self.whole_length() <= longest_centred {
            (start, (end - start) / floor((end - start) / pitch + rounding).max(1) as f64)
        } else {
            (-self.start().dot(self.axis), pitch)
        };
        let tile = around.site.plan.rect;
        let (centre, half) = (to_cm(tile.centre()), to_cm(tile.max - tile.min) / 2.0);
        let reach = half.dot(self.axis.abs()) + 1.0;
        let [from, to] = [-reach, reach].map(|by| (centre - self.origin).dot(self.axis) + by);
        let [from, to] = [from.max(0.0), to.min(self.length)];
        let [lowest, highest] = [from, to].map(|along| floor((along - first) / pitch.max(1.0)));
        (lowest..=highest).take_while(move |_| pitch >= 1.0).filter_map(move |number| {
            // Less than half of a bay at an end goes to its neighbour.
            let [near, far] = [number, number + 1].map(|it| match first + it as f64 * pitch {
                edge if edge - start < 0.49 * pitch => start,
                edge if end - edge < 0.49 * pitch => end,
                edge => edge,
            });
            let bay = Bay { middle: (near + far) / 2.0, length: far - near, number };
            // The allowance gives a middle that is on a junction to one run, whatever its rounding.
            (bay.length > 0.0 && (from..to).contains(&(bay.middle + 0.01))).then_some(bay)
        })
    }
}

fn is_plain_wall(run: &Run) -> bool {
    run.barrier.style == WallStyle::Wall
        && !matches!(run.barrier.stance, Stance::Level | Stance::Sloped)
}

/// How far the wall of `arm` goes straight on past one of its ends, and the wall that then turns in.
fn carried_on<'a>(
    arm: Arm<'a>,
    is_onward: bool,
    around: &Surroundings<'a>,
) -> (f64, Option<&'a Run>) {
    let reversed = |arm: Arm<'a>| Arm { is_reversed: !arm.is_reversed, ..arm };
    let (mut last, mut gone) = (if is_onward { arm } else { reversed(arm) }, 0.0);
    let (axis, inward) = (heading(last.step()).0, if is_onward { 1.0 } else { -1.0 });
    while gone <= LONGEST_IN_ROWS {
        let arms = around.site.plan.arms(last.tip());
        let Some(back) = arms.iter().position(|other| other.tip() == last.root()) else { break };
        let next = arms[(back + if is_onward { arms.len() - 1 } else { 1 }) % arms.len()];
        let facing_us = if is_onward { next } else { reversed(next) };
        let (direction, length) = heading(next.step());
        if facing_us.sides()[0].part() != arm.sides()[0].part() || !is_plain_wall(next.run) {
            break;
        }
        let (cosine, sine) = (axis.dot(direction), inward * axis.perp_dot(direction));
        if cosine < 0.0 || sine.abs() > IN_LINE {
            return (gone, (sine > 0.0 && cosine > -0.05).then_some(next.run));
        }
        (last, gone) = (next, gone + length);
    }
    (gone, None)
}
