//! Estimates how much dressing a level would try, to refuse too much before any is placed.

use super::scheme::{Rule, RuleSet, Scheme, Schemes};
use crate::{
    base::{Error, Result, limits},
    model::Socket,
    place::{WALKWAY, pieces::Palette},
    plan::Plan,
};

/// The spacing that is counted for lamps, corners and rules that give none, in centimetres.
const USUAL_SPACING: f64 = 400.0;

/// The pieces that the busiest scheme tries on a cell of floor, and on a unit of wall.
#[derive(Clone, Copy)]
pub(crate) struct Crowding([f64; 2]);

impl Crowding {
    pub fn of(schemes: &Schemes, palette: &Palette, unit: f64) -> Self {
        let mut most = [0.0_f64; 2];
        for scheme in schemes.all() {
            let [floor, wall] = per_centimetre(scheme, schemes.scale, palette);
            most = [most[0].max(floor * unit * unit), most[1].max(wall * unit)];
        }
        Self(most)
    }

    pub fn check(self, plan: &Plan) -> Result<()> {
        let ([on_cell, on_unit], [cells, units]) = (self.0, plan.extent());
        let count = (on_cell * cells as f64 + on_unit * units as f64) as usize;
        if count <= limits::DRESSING {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the level would try about {count} pieces of dressing and lamps, over the limit of {}. \
             Check its units, split it, or give its rules a wider spacing.",
            limits::DRESSING
        )))
    }
}

/// On a square centimetre of floor, and on a centimetre of wall.
fn per_centimetre(scheme: &Scheme, scale: f64, palette: &Palette) -> [f64; 2] {
    let square = |side: f64| side * side;
    let (mut floor, mut wall) = (f64::from(scheme.has_lamps()) / square(USUAL_SPACING), 0.0);
    for RuleSet { socket, spacing, rules, longest, .. } in &scheme.sets {
        let in_group = |rule: &Rule| f64::from(rule.row) + rule.with.len() as f64;
        let length = |rule: &Rule| palette.variants[rule.variant as usize].bounds.size().x;
        let pieces = rules.iter().map(|rule| in_group(rule)).fold(0.0, f64::max);
        let shortest = rules.iter().map(|rule| length(rule)).fold(f64::MAX, f64::min).max(20.0);
        let pitch = spacing.unwrap_or(USUAL_SPACING * scale).max(*longest);
        match socket {
            Socket::Middle => floor += pieces / square(pitch.max(longest + WALKWAY)),
            Socket::Ceiling => floor += pieces / square(pitch.max(50.0)),
            Socket::CeilingRun if spacing.is_some() => {
                floor += 1.0 / (pitch.max(USUAL_SPACING) * shortest);
            }
            Socket::CeilingRun | Socket::WallRun => wall += 1.0 / shortest,
            Socket::Wall | Socket::OnWall => wall += pieces / pitch.max(20.0),
            Socket::Corner => wall += pieces / USUAL_SPACING,
            Socket::OnPiece => {}
        }
    }
    [floor, wall]
}
