//! Whatever an artist roughs out can be walked, or the cook says why.

mod doors;
mod drawings;
mod joins;
mod mouths;
mod walking;
mod warnings;

use levelsmith::{Curve, Snapshot, glam::DVec2};

use crate::support::scene::*;

/// Cooks `curves`, which must give a sealed level that can be walked, and no warning.
fn walked(curves: &[Curve], settings: &str) -> Snapshot {
    let snapshot = cook(curves, settings);
    assert_eq!(
        (&check(&snapshot).faults[..], snapshot.warnings()),
        (&[][..], &[][..]),
        "{settings}"
    );
    snapshot
}

fn turned(curves: &[Curve], degrees: f64) -> Vec<Curve> {
    let mut curves = curves.to_vec();
    let points = curves.iter_mut().flat_map(|curve| &mut curve.points);
    points.for_each(|point| point.at = DVec2::from_angle(degrees.to_radians()).rotate(point.at));
    curves
}

fn doorways(snapshot: &Snapshot) -> Vec<[f64; 2]> {
    let doorways = of_role(snapshot, levelsmith::Role::Doorway);
    doorways.iter().map(|doorway| doorway.position.truncate().round().into()).collect()
}
