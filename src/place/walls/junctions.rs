//! Joints in height. Where all walls are alike, each course gets the kit's joint. Where they differ,
//! a post stands instead, and short walls fill what the joint would have taken from each.

use glam::dvec3;

use super::{course::Course, joints::Joint};
use crate::{
    geometry::Spans,
    kit::PieceKind,
    model::Role,
    place::{
        EXACT,
        heights::{Air, Band, DECK, Elevation, Fabric, Stretch},
        output::{Builder, Slot},
        site::Site,
    },
    plan::Arm,
    settings::Settings,
};

/// One of the walls that meet at a junction.
pub(super) struct Stub<'a> {
    pub elevation: &'a Elevation,
    pub is_last: bool,
    /// What the joint takes from it.
    pub length: f64,
}

impl Stub<'_> {
    fn stretch(&self) -> &Stretch {
        self.elevation.end(self.is_last)
    }

    fn walling(&self) -> impl Iterator<Item = &Band> {
        self.stretch().bands.iter().filter(|band| band.is_walling())
    }
}

pub(super) fn place(site: &Site, joint: Joint, arms: &[Arm], stubs: &[Stub], out: &mut Builder) {
    let is_plain = |band: &Band| {
        band.fabric != Fabric::Glass && !(band.is_seen_behind && site.setup.skins.push > 0.0)
    };
    let are_alike = stubs[0].walling().all(is_plain)
        && stubs.iter().all(|stub| stub.walling().eq(stubs[0].walling()));
    if are_alike && matches!(joint, Joint::Piece { .. } | Joint::Butt) {
        for band in stubs[0].walling().filter(|band| band.is_course()) {
            joint.place(arms, band, out);
        }
        return;
    }
    let mut heights = Spans::default();
    for stub in stubs.iter().filter(|stub| stub.walling().any(Band::is_course)) {
        stub.walling().for_each(|band| heights.add(band.heights()));
    }
    let joint =
        if matches!(joint, Joint::Piece { .. } | Joint::Butt) { Joint::Post } else { joint };
    tiers(&heights, &site.setup.settings, &mut |band| joint.place(arms, &band, out));
    for stub in stubs.iter().filter(|stub| stub.length > EXACT && matches!(joint, Joint::Post)) {
        let line = &stub.elevation.line;
        let [from, to] = if stub.is_last {
            [line.length - stub.length, line.length]
        } else {
            [0.0, stub.length]
        };
        for ([start, end], band) in stub.elevation.panels() {
            if band.fabric == Fabric::Wall && end.min(to) - start.max(from) > EXACT {
                Course::stub(line, band, [start.max(from), end.min(to)], out);
            }
        }
    }
}

/// Puts a post wherever a course ends in the middle of a run, unless a joint of another storey does.
pub(super) fn place_breaks(elevation: &Elevation, out: &mut Builder) {
    let (line, setup) = (&elevation.line, out.setup);
    let Some(posts) = setup.palette.any(PieceKind::Post) else { return };
    for [before, after] in elevation.stretches.array_windows() {
        let (place, mut heights) = (line.at(after.range[0]), Spans::default());
        for (stretch, other) in [(before, after), (after, before)] {
            let ended =
                stretch.bands.iter().filter(|band| band.is_course() && !other.bands.contains(band));
            let is_taken_over = |band: &&Band| {
                let overlaps =
                    |air: &Air| air.floor - DECK < band.top && air.floor > band.bottom - DECK;
                other.others.iter().flatten().any(|air| air.lining.is_some() && overlaps(air))
            };
            for band in ended.filter(|band| !is_taken_over(band)) {
                let is_sloped = stretch.foot.is_some();
                let whole = stretch.walling().around(band.heights()).filter(|_| is_sloped);
                heights.add(whole.unwrap_or(band.heights()));
            }
        }
        if out.holds_place(place) {
            tiers(&heights, &setup.settings, &mut |band| {
                let id = out.slotted(Role::Corner, band.tier, place, false);
                let stretch = dvec3(1.0, 1.0, band.stretch(&setup.settings));
                let theme = line.run.sides[0].theme.or(line.run.sides[1].theme);
                out.fill(
                    Slot { stretch, lift: band.bottom, ..Slot::new(id, place, line.axis) },
                    posts,
                    theme,
                );
            });
        }
    }
}

/// Calls `each` with the bands of a post or a pillar that fills `heights`, from the bottom up.
pub(crate) fn tiers(heights: &Spans, settings: &Settings, each: &mut dyn FnMut(Band)) {
    const MOST_STRETCH: f64 = 1.3;
    let mut tier = 0;
    for [bottom, top] in heights.iter() {
        let count = ((top - bottom) / settings.ceiling_height / MOST_STRETCH).ceil().min(15.0);
        for index in 0..count as u16 {
            let [bottom, top] =
                [index, index + 1].map(|joint| bottom + (top - bottom) * f64::from(joint) / count);
            each(Band { tier, bottom, top, ..Band::usual(settings) });
            tier += 1;
        }
    }
}
