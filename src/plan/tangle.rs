//! Refuses a curve that crosses itself so often that filling it would hang the cook.

use crate::{
    base::{Error, Result, limits::SELF_CROSSINGS},
    geometry::{Index, Point, Rect, segment::crosses},
    model::Curve,
};

/// Long sides may lie close without crossing, so the count itself must end somewhere.
const MOST_PAIRS: usize = 20_000_000;

/// `sides` are those of the curve's outline and holes, or of its centre line.
pub(super) fn check(curve: &Curve, sides: impl Iterator<Item = (Point, Point)>) -> Result<()> {
    let sides: Vec<[Point; 2]> = sides.map(Into::into).collect();
    if sides.len() <= (2 * SELF_CROSSINGS).isqrt() {
        return Ok(());
    }
    let bounds = |&[a, b]: &[Point; 2]| Rect::spanning(a, b);
    let index = Index::new(sides.iter().map(bounds));
    if index.has_few_pairs(SELF_CROSSINGS) {
        return Ok(());
    }
    let (mut pairs, mut crossings) = (0, 0);
    for (number, side) in sides.iter().enumerate() {
        index.visit(bounds(side), |other| {
            pairs += 1;
            crossings += usize::from(number < other && crosses(*side, sides[other]));
        });
        if crossings > SELF_CROSSINGS {
            let cause = format!(
                "crosses itself over {SELF_CROSSINGS} times. Check the order of its points."
            );
            return Err(curve.fault(Error::limit, cause));
        }
        if pairs > MOST_PAIRS {
            break;
        }
    }
    Ok(())
}
