//! The risers of a kit's stairs, and a half step before each that is modelled too tall to climb.

use glam::{DVec2, dvec3};

use super::{flight::Flight, profile::Profile};
use crate::{
    kit::{Piece, PieceKind},
    mesh::{MaterialSlot, Model},
    place::{PLAYER_STEP, Setup, WALKWAY, pieces::Variant},
};

/// How many soundings are taken along a flight.
const SOUNDINGS: u32 = 200;
/// The most that a half step takes of the tread that it stands on, in centimetres.
const DEEPEST: f64 = 30.0;
/// A rise of less than this many centimetres is the relief of one tread.
const RELIEF: f64 = 8.0;

/// The step from one tread to the next, in shares of its flight's run and rise.
#[derive(Clone, Copy)]
struct Riser {
    along: f64,
    low: f64,
    high: f64,
}

/// Those of one variant of stairs, from its foot.
pub(crate) struct Risers {
    list: Vec<Riser>,
    /// Whether some are too tall even at the rise that it was modelled for.
    needs_half_steps: bool,
}

impl Risers {
    /// For each variant of the palette. Only stairs have any.
    pub fn of_all(setup: &Setup) -> &[Self] {
        setup.risers.get_or_init(|| setup.palette.variants.iter().map(Self::of).collect())
    }

    fn of(stairs: &Variant) -> Self {
        let mut risers = Self { list: Vec::new(), needs_half_steps: false };
        if stairs.piece.kind != PieceKind::Stairs {
            return risers;
        }
        let (profile, rise) = (Profile::of(stairs), stairs.piece.rise * stairs.scale.z);
        let treads = (0..SOUNDINGS).filter_map(|number| {
            let along = (f64::from(number) + 0.5) / f64::from(SOUNDINGS);
            // Anything much above the slope is an arch or a roof.
            let heights = profile.heights_over(along * stairs.span).map(|z| z / rise);
            Some((along, heights.filter(|&z| z < along + 1.0 / 3.0).reduce(f64::max)?))
        });
        let mut low = 0.0;
        for (along, high) in treads {
            if (high - low).abs() * rise > RELIEF {
                risers.list.extend((high > low).then_some(Riser { along, low, high }));
                low = high;
            }
        }
        risers.needs_half_steps = risers.tallest_step() * stairs.piece.rise > PLAYER_STEP;
        risers
    }

    /// What a player must climb at once, as a share of the rise.
    pub fn tallest_step(&self) -> f64 {
        let tallest = self.list.iter().map(|riser| riser.high - riser.low).fold(0.0, f64::max);
        if self.needs_half_steps { tallest / 2.0 } else { tallest }
    }

    /// Blocks up the middle of `flight`, which leave the kit's own steps to be seen beside them.
    pub(super) fn half_steps(&self, flight: &Flight, setup: &Setup) -> Option<Piece> {
        let half = (flight.width / 2.0).max(WALKWAY).min(0.9 * flight.width) / 2.0;
        let (mut model, mut shape, mut before) = (Model::default(), vec![half], f64::MIN);
        for riser in self.list.iter().filter(|_| self.needs_half_steps) {
            let (along, [low, high]) =
                (riser.along * flight.run, [riser.low, riser.high].map(|z| z * flight.rise));
            let front =
                DVec2::new(along - ((along - before) / 2.0).min(DEEPEST), low.midpoint(high));
            before = along;
            if high - low > PLAYER_STEP - RELIEF {
                // It goes a little into the tread and the riser, which are seldom flat.
                let [min, max] = [
                    dvec3(front.x, -half, (low - RELIEF / 2.0).max(0.0)),
                    dvec3(along + RELIEF / 2.0, half, front.y),
                ];
                model.block(min, max, MaterialSlot::default());
                model.collide(min, max);
                shape.extend([min.x, min.z, max.x, max.z]);
            }
        }
        (shape.len() > 1)
            .then(|| setup.materials.piece(PieceKind::Step, "half_steps", shape, model))
    }
}
