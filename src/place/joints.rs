//! What stands where runs meet or end, and how much of each run it takes.

use glam::DVec2;
use smallvec::SmallVec;

use super::{
    EXACT,
    chunk::{Builder, Slot},
    line::{direction_and_length, shows_both_sides},
    mitre,
    palette::Size,
    site::Site,
};
use crate::{
    InstanceId, PieceKind, Role,
    geometry::to_cm,
    plan::{Arm, Arms, Theme},
};

/// The sine of half a degree: arms that are squarer than this take the kit's corners.
const SQUARE: f64 = 0.008_73;

#[derive(Clone, Copy)]
pub(super) enum Joint<'a> {
    /// Two walls in line meet end to end.
    Butt,
    Piece {
        kind: PieceKind,
        size: &'a Size,
        axis: DVec2,
    },
    Post,
    /// For walls that meet too sharply to end inside a post.
    Mitre,
}

impl<'a> Joint<'a> {
    /// The joint of all `arms`.
    #[inline]
    pub fn of(site: &Site<'a>, arms: &[Arm<'a>]) -> Self {
        let otherwise = || if mitre::is_needed(arms) { Self::Mitre } else { Self::Post };
        Self::from_kit(site, arms, f64::MAX).unwrap_or_else(otherwise)
    }

    /// The joint once the arms that `is_bare` have given their whole length to a doorway.
    #[inline]
    pub fn without(
        self,
        site: &Site<'a>,
        arms: &[Arm<'a>],
        is_bare: impl Fn(Arm<'a>) -> bool,
    ) -> Self {
        match self {
            Self::Piece { size, .. } if arms.iter().any(|&arm| is_bare(arm)) => {
                let kept: Arms = arms.iter().copied().filter(|&arm| !is_bare(arm)).collect();
                // Doorways on the other arms have been fitted to the first piece.
                Self::from_kit(site, &kept, size.span).unwrap_or(Self::Post)
            }
            _ => self,
        }
    }

    #[inline]
    fn from_kit(site: &Site<'a>, arms: &[Arm<'a>], longest: f64) -> Option<Self> {
        let (kind, axis, shortest_arm) = classify(arms, site.rules.settings.flip_walls)?;
        let needs_two_sides = arms.iter().any(|arm| shows_both_sides(arm.run));
        let room = longest.min(shortest_arm / 2.0) + EXACT;
        let piece = |kind: PieceKind, needs_two_sides: bool| {
            let sizes = site.rules.palette.sizes(kind).iter();
            let mut fitting =
                sizes.filter(|size| size.span < room && !(size.is_one_sided && needs_two_sides));
            let smallest = fitting.next()?;
            let matching =
                fitting.find(|size| arms.iter().any(|&arm| ends_in_arms_of(site, arm, size.span)));
            Some(Self::Piece { kind, size: matching.unwrap_or(smallest), axis })
        };
        piece(kind, needs_two_sides).or_else(|| match kind {
            PieceKind::Corner90 => piece(PieceKind::Corner270, true),
            PieceKind::Corner270 => piece(PieceKind::Corner90, true),
            PieceKind::Straight => Some(Self::Butt),
            _ => None,
        })
    }

    /// How much of the arm at `index` it takes, unless that is bare.
    #[inline]
    pub fn setback(self, site: &Site, arms: &[Arm], index: usize) -> f64 {
        match self {
            Self::Piece { size, .. } => size.span,
            Self::Mitre => mitre::setback(arms, index, site.rules.wall_reach),
            Self::Butt | Self::Post => 0.0,
        }
    }

    pub fn place(self, arms: &[Arm], out: &mut Builder) {
        let (rules, at) = (out.rules, to_cm(arms[0].root()));
        let id = InstanceId::new(Role::Corner, out.storey, at, false);
        if !out.holds(id) {
            return;
        }
        let theme = arms.iter().fold(Theme::NONE, |theme, arm| theme.or(arm.sides()[0].theme));
        match self {
            Self::Butt => {}
            Self::Piece { kind, size, axis } => {
                use PieceKind::*;
                let corrected = [Corner90, Corner270, Tee, Cross, EndCap]
                    .iter()
                    .position(|&other| other == kind);
                let axis = corrected.map_or(axis, |index| axis.rotate(rules.corrections[index]));
                let is_flipped =
                    kind == Straight && arms[0].sides()[0].has_floor() == rules.settings.flip_walls;
                out.fill(Slot::new(id, at, if is_flipped { -axis } else { axis }), size, theme);
            }
            Self::Post => {
                let axis = direction_and_length(arms[0].reach()).0;
                rules
                    .palette
                    .any(PieceKind::Post)
                    .into_iter()
                    .for_each(|size| out.fill(Slot::new(id, at, axis), size, theme));
            }
            Self::Mitre => {
                out.put_generated(Slot::new(id, at, DVec2::X), mitre::piece(arms, rules))
            }
        }
    }
}

/// The kind of piece for arms at right angles, its axis, and the length of the shortest arm.
#[inline]
fn classify(arms: &[Arm], is_flipped: bool) -> Option<(PieceKind, DVec2, f64)> {
    let measured: SmallVec<[(DVec2, f64); 4]> =
        arms.iter().map(|arm| direction_and_length(arm.reach())).collect();
    let shortest = measured.iter().map(|arm| arm.1).reduce(f64::min)?;
    // The arm that follows the widest gap lies on the piece's X.
    let (mut first, mut widest) = (0, 0);
    let mut previous = measured[arms.len() - 1].0;
    for (index, &(direction, _)) in measured.iter().enumerate() {
        let (cos, sin) = (previous.dot(direction), previous.perp_dot(direction));
        let quarters = match () {
            _ if arms.len() == 1 => 4,
            _ if cos.abs() < SQUARE => 2 - sin.signum() as i32,
            _ if sin.abs() < SQUARE && cos < 0.0 => 2,
            _ => return None,
        };
        if quarters > widest {
            (first, widest) = (index, quarters);
        }
        previous = direction;
    }
    let kind = match (arms.len(), widest) {
        (1, _) => PieceKind::EndCap,
        (2, 2) => PieceKind::Straight,
        (2, _) => {
            let [inside, outside] = arms[first].sides().map(|side| side.has_floor());
            if (inside || !outside) != is_flipped {
                PieceKind::Corner90
            } else {
                PieceKind::Corner270
            }
        }
        (3, _) => PieceKind::Tee,
        _ => PieceKind::Cross,
    };
    Some((kind, measured[first].0, shortest))
}

/// Whether `arm` ends in a T or an X whose arms are `span` long. A corner with the same arms
/// leaves a length between them that whole walls fill.
fn ends_in_arms_of(site: &Site, arm: Arm, span: f64) -> bool {
    let far = site.plan.arms(arm.tip());
    let Some((kind @ (PieceKind::Tee | PieceKind::Cross), _, shortest)) = classify(&far, false)
    else {
        return false;
    };
    let smallest = site.rules.palette.sizes(kind).first();
    smallest.is_some_and(|size| (size.span - span).abs() < EXACT && span < shortest / 2.0 + EXACT)
}
