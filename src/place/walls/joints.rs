//! What stands where runs meet or end, and how much of each run it takes.

use glam::DVec2;

use super::{
    mitre::{self, Relief},
    slim_post,
};
use crate::{
    geometry::{Zone, heading, to_cm},
    kit::PieceKind,
    model::Role,
    place::{
        EXACT, Setup,
        heights::Band,
        openings::Doorway,
        output::{Builder, Slot},
        pieces::{Variant, VariantSet, offered},
        site::Site,
    },
    plan::{Arm, Arms, Theme},
};

/// The sine of half a degree: arms that are squarer than this take the kit's corners.
const SQUARE: f64 = 0.008_73;
/// How many corners away a T or an X can still ask for a corner with longer arms.
const INFLUENCE: u32 = 2;
/// How far a widened post passes the walls that it hides, in centimetres.
const POST_MARGIN: f64 = 4.0;

#[derive(Clone, Copy)]
pub(crate) enum Joint<'a> {
    /// Two walls in line meet end to end.
    Butt,
    Piece {
        kind: PieceKind,
        size: &'a VariantSet,
        axis: DVec2,
    },
    Post,
    /// For where the kit's post would shut a way.
    SlimPost,
    /// For walls that meet too sharply to end inside a post.
    Mitre(Relief),
}

impl<'a> Joint<'a> {
    /// The joint of all `arms`.
    #[inline]
    pub fn of(site: &Site<'a>, arms: &[Arm<'a>]) -> Self {
        let otherwise = || {
            if mitre::is_needed(arms) {
                Self::Mitre(Relief { open: 0, is_crowded: slim_post::is_needed(site, arms) })
            } else {
                Self::post(site, arms)
            }
        };
        Self::from_kit(site, arms, None).unwrap_or_else(otherwise)
    }

    fn post(site: &Site, arms: &[Arm]) -> Self {
        if slim_post::is_needed(site, arms) { Self::SlimPost } else { Self::Post }
    }

    /// How far it stands out all round, if it is a post.
    pub fn radius(self, setup: &Setup) -> Option<f64> {
        match self {
            Self::Post => Some(setup.clearances.post_radius),
            Self::SlimPost => Some(slim_post::radius(setup)),
            Self::Butt | Self::Piece { .. } | Self::Mitre(_) => None,
        }
    }

    /// Gives `add` the floor that it covers besides that of its walls, as zones and their margins.
    pub fn footprint(self, arms: &[Arm], setup: &Setup, add: &mut dyn FnMut(Zone, f64)) {
        let (centre, axis) = (to_cm(arms[0].root()), heading(arms[0].step()).0);
        let reach = setup.clearances.beside_bulk.unwrap_or(setup.clearances.wall_reach);
        let (half, margin) = match self {
            Self::Mitre(relief) => return mitre::footprint(arms, relief, setup, add),
            Self::Piece { kind: PieceKind::EndCap, .. } => {
                let caps = offered(&setup.palette.variants, PieceKind::EndCap);
                (DVec2::new(caps.map(|cap| -cap.bounds.min.x).fold(0.0, f64::max), reach), 0.0)
            }
            Self::Butt | Self::Piece { .. } => (DVec2::splat(reach), 0.0),
            Self::Post | Self::SlimPost => (DVec2::ZERO, self.radius(setup).unwrap_or(0.0)),
        };
        add(Zone { centre, axis, half }, margin);
    }

    /// The joint once some arms have given their whole length to a doorway.
    #[inline]
    pub fn without(self, site: &Site<'a>, arms: &[Arm<'a>]) -> Self {
        let is_displaced = |arm| is_displaced(site, arm);
        match self {
            Self::Mitre(relief) => {
                let has_arch = |arm: &Arm| site.doorways_in(arm.run).iter().any(Doorway::is_arch);
                let open = arms.iter().zip(0..u32::BITS).filter(|(arm, _)| has_arch(arm));
                Self::Mitre(Relief { open: open.map(|(_, bit)| 1 << bit).sum(), ..relief })
            }
            Self::Piece { size, .. } if arms.iter().any(|&arm| is_displaced(arm)) => {
                let kept: Arms = arms.iter().copied().filter(|&arm| !is_displaced(arm)).collect();
                // Doorways on the other arms have been fitted to the first piece.
                Self::from_kit(site, &kept, Some(size.span))
                    .unwrap_or_else(|| Self::post(site, arms))
            }
            _ => self,
        }
    }

    /// `replaced` is the span of the piece that stood here before a doorway took one of its arms.
    #[inline]
    fn from_kit(site: &Site<'a>, arms: &[Arm<'a>], replaced: Option<f64>) -> Option<Self> {
        let (kind, axis, shortest_arm) = classify(arms, site.setup.settings.flip_walls)?;
        let needs_two_sides = arms.iter().any(|arm| arm.run.shows_both_sides());
        let piece = |kind: PieceKind, needs_two_sides: bool| {
            let sizes = site.setup.palette.sizes(kind).iter();
            let mut sizes = sizes.filter(|size| !(size.is_one_sided && needs_two_sides));
            let size = match replaced {
                Some(span) => sizes.rfind(|size| size.span < span + EXACT)?,
                None => {
                    let smallest = sizes.next().filter(|size| fits(size, shortest_arm))?;
                    let is_wanted = |size: &&VariantSet| {
                        arms.len() == 2
                            && wants_long_arms(site, arms, [smallest.span, size.span], INFLUENCE)
                    };
                    sizes.find(is_wanted).unwrap_or(smallest)
                }
            };
            Some(Self::Piece { kind, size, axis })
        };
        piece(kind, needs_two_sides).or_else(|| match kind {
            PieceKind::Corner90 => piece(PieceKind::Corner270, true),
            PieceKind::Corner270 => piece(PieceKind::Corner90, true),
            PieceKind::Straight => Some(Self::Butt),
            _ => None,
        })
    }

    /// How much of the arm at `index` it takes, unless a doorway displaces it.
    #[inline]
    pub fn setback(self, site: &Site, arms: &[Arm], index: usize) -> f64 {
        match self {
            Self::Piece { size, .. } => size.span,
            Self::Mitre(relief) if mitre::is_open(relief.open, index) => 0.0,
            Self::Mitre(_) => mitre::setback(arms, index, site.setup.reach_of(arms)),
            Self::Butt | Self::Post | Self::SlimPost => 0.0,
        }
    }

    /// Stands it in one course.
    pub fn place(self, arms: &[Arm], band: &Band, out: &mut Builder) {
        let (setup, at) = (out.setup, to_cm(arms[0].root()));
        let id = out.id_in_course(Role::Corner, band.tier, at, false);
        let slot = |axis, plan: DVec2| Slot {
            id,
            at,
            axis,
            stretch: plan.extend(band.stretch(&setup.settings)),
            lift: band.bottom,
        };
        let theme = arms.iter().fold(Theme::NONE, |theme, arm| theme.or(arm.sides()[0].theme));
        let key = arms[0].run.counted_side().key(id, at);
        match self {
            Self::Butt => {}
            Self::Piece { kind, size, axis } => {
                use PieceKind::*;
                let corrected = [Corner90, Corner270, Tee, Cross, EndCap]
                    .iter()
                    .position(|&other| other == kind);
                let axis = corrected.map_or(axis, |index| axis.rotate(setup.corrections[index]));
                let is_flipped =
                    kind == Straight && arms[0].sides()[0].has_floor() == setup.settings.flip_walls;
                out.put(
                    slot(if is_flipped { -axis } else { axis }, DVec2::ONE),
                    out.pick(size, theme, key),
                );
            }
            Self::Post => {
                let axis = heading(arms[0].step()).0;
                if let Some(size) = setup.palette.any(PieceKind::Post) {
                    let post = out.pick(size, theme, key);
                    out.put(slot(axis, widening(post, axis, arms, setup)), post);
                }
            }
            Self::SlimPost => {
                out.put_generated(slot(DVec2::X, DVec2::ONE), slim_post::piece(setup))
            }
            Self::Mitre(relief) => {
                let (recipe, make) = (mitre::recipe(arms, relief, setup), || {
                    Some(mitre::piece(arms, relief, setup))
                });
                out.put_by_recipe(slot(DVec2::X, DVec2::ONE), recipe, &make);
            }
        }
    }
}

/// Whether a doorway takes all of `arm`, and the kit's joints must leave it.
#[inline]
pub(super) fn is_displaced(site: &Site, arm: Arm) -> bool {
    site.doorways_in(arm.run).first().is_some_and(|doorway| doorway.displaces_joints)
}

/// The kind of piece for arms at right angles, its axis, and the length of the shortest arm.
#[inline]
fn classify(arms: &[Arm], is_flipped: bool) -> Option<(PieceKind, DVec2, f64)> {
    // The arm that follows the widest gap lies on the piece's X.
    let (mut previous, mut shortest) = heading(arms.last()?.step());
    let (mut first, mut axis, mut widest) = (0, previous, 0);
    for (index, arm) in arms.iter().enumerate() {
        let (direction, length) = heading(arm.step());
        shortest = shortest.min(length);
        let (cos, sin) = (previous.dot(direction), previous.perp_dot(direction));
        let quarters = match () {
            _ if arms.len() == 1 => 4,
            _ if cos.abs() < SQUARE => 2 - sin.signum() as i32,
            _ if sin.abs() < SQUARE && cos < 0.0 => 2,
            _ => return None,
        };
        if quarters > widest {
            (first, axis, widest) = (index, direction, quarters);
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
    Some((kind, axis, shortest))
}

/// A junction may take half of each of its runs.
fn fits(size: &VariantSet, shortest_arm: f64) -> bool {
    size.span < shortest_arm / 2.0 + EXACT
}

/// How much of `arm` the T or the X at its tip takes: nothing if that is a post.
fn taken_by_crossing(site: &Site, arm: Arm) -> Option<f64> {
    let (kind, _, shortest) = classify(&site.plan.arms(arm.tip()), false)?;
    let smallest = site.setup.palette.any(kind).filter(|size| fits(size, shortest));
    matches!(kind, PieceKind::Tee | PieceKind::Cross)
        .then(|| smallest.map_or(0.0, |size| size.span))
}

/// Whether a corner has room for the `long` arms, and they leave lengths that suit the kit's walls
/// better than the `short` ones do: beside a T or an X, or close to a corner that has them too.
fn wants_long_arms(site: &Site, arms: &[Arm], [short, long]: [f64; 2], influence: u32) -> bool {
    let lengths = &site.setup.lengths;
    let (mut is_wanted, mut has_room) = (false, true);
    for &arm in arms {
        let (length, crossing) = (arm.reach().length(), taken_by_crossing(site, arm));
        has_room &= long < crossing.map_or(length / 2.0, |taken| length - taken) + EXACT;
        is_wanted |= match crossing {
            Some(taken) => {
                lengths.is_exact(length - taken - long) && !lengths.is_exact(length - taken - short)
            }
            None if influence > 1 && lengths.needs_filler(length - short - long) => {
                let far = site.plan.arms(arm.tip());
                far.len() == 2 && wants_long_arms(site, &far, [short, long], influence - 1)
            }
            None => false,
        };
    }
    is_wanted && has_room
}

/// The stretch at which `post` hides the open ends of one-sided walls that stand in pairs.
fn widening(post: &Variant, axis: DVec2, arms: &[Arm], setup: &Setup) -> DVec2 {
    let half = (-post.bounds.min).min(post.bounds.max).truncate().max(DVec2::ONE);
    let doubled = arms.iter().filter(|arm| setup.skins.are_doubled_on(arm.run));
    doubled.fold(DVec2::ONE, |stretch, arm| {
        let along = heading(arm.step()).0;
        let across = DVec2::new(axis.perp_dot(along), axis.dot(along)).abs();
        let is_hidden = (across * setup.skins.reach).cmple(half).all();
        if is_hidden {
            stretch
        } else {
            stretch.max(across * (setup.skins.reach + POST_MARGIN) / half)
        }
    })
}
