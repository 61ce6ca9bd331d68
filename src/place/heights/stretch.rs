//! A part of a run that has the same spaces beside, above and below it all along.

use super::{
    air::{Air, DECK},
    band::{Band, walling},
};
use crate::{
    geometry::{MM_PER_CM, Spans, to_mm},
    place::EXACT,
    settings::Settings,
};

pub(super) const SHORTEST_STRETCH: f64 = 40.0;

/// Pairs are in the order of the run's sides.
#[derive(Clone, Default)]
pub(crate) struct Stretch {
    /// Along the run.
    pub range: [f64; 2],
    pub own: [Option<Air>; 2],
    /// The spaces of the other storeys.
    pub others: [Vec<Air>; 2],
    /// For a wall that follows a slope, the height of its foot at each end, and at its lowest.
    pub foot: Option<[f64; 3]>,
    pub bands: Vec<Band>,
}

impl Stretch {
    /// The heights at which a full wall stands.
    pub fn walling(&self) -> Spans {
        walling(&self.bands)
    }

    /// The course that holds the doors.
    pub fn first_course(&self) -> Option<&Band> {
        self.bands.iter().find(|band| band.is_course() && band.tier == 0)
    }

    /// Whether `band` has a roofed room on one side, and open air on the other.
    pub fn looks_out(&self, band: &Band, settings: &Settings) -> bool {
        let is_inside = |air: Air| {
            !air.is_sky() && air.floor < band.bottom + EXACT && air.ceiling > band.top - EXACT
        };
        let is_clear = |air: &Air| match air.is_sky() {
            true => air.floor < band.bottom + EXACT || air.floor - DECK > band.top - EXACT,
            false => air.top(settings) < band.bottom + EXACT || air.floor - DECK > band.top - EXACT,
        };
        (0..2).any(|side| {
            self.own[side].is_some_and(is_inside)
                && self.own[1 - side].iter().chain(&self.others[1 - side]).all(is_clear)
        })
    }

    /// The spaces of other storeys that rise into `air` and take this stretch over from it: those
    /// whose own run lies here, and those that pass right over it.
    pub fn guests<'a>(
        &'a self,
        air: &'a Air,
        settings: &'a Settings,
    ) -> impl Iterator<Item = &'a Air> + Clone {
        let crosses = |guest: &Air| {
            self.others.iter().all(|column| column.iter().any(|other| other.storey == guest.storey))
        };
        let all = self.others.iter().flatten();
        all.filter(move |guest| {
            air.hosts(guest, settings) && (guest.lining.is_some() || crosses(guest))
        })
    }
}

/// `whole` in parts that end at `cuts`, less the cuts that would leave only a scrap.
pub(super) fn divide(whole: Stretch, mut cuts: Vec<f64>) -> Vec<Stretch> {
    let [mut from, end] = whole.range;
    cuts.sort_unstable_by(f64::total_cmp);
    let mut stretches = Vec::new();
    for cut in cuts.into_iter().map(|cut| f64::from(to_mm(cut)) / MM_PER_CM) {
        if (cut - from).min(end - cut) >= SHORTEST_STRETCH {
            stretches.push(Stretch { range: [from, cut], ..whole.clone() });
            from = cut;
        }
    }
    stretches.push(Stretch { range: [from, end], ..whole });
    stretches
}
