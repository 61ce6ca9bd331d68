//! Floors, ceilings and roofs that are cut to their outline, in the free layout.

use std::borrow::Cow;

use super::{decks::Deck, overlaps, paving, plate::Plate};
use crate::{
    geometry::{Polygon, Rect, boolean, snap},
    place::{heights::Air, output::Builder, site::Site},
    plan::{Area, SlabPart},
    settings::Settings,
};

/// Adds the tile's slabs, which have a stage of their own, to its other pieces.
pub(crate) fn include(site: &Site, out: &mut Builder) {
    site.slabs.into_iter().for_each(|slabs| out.include(slabs));
}

pub(crate) fn place(site: &Site, out: &mut Builder) {
    for (area, part) in site.plan.own_parts() {
        let Some(air) = Air::of(area.space, site) else { continue };
        let origin = area.id_of(part, site.storey()).place();
        let others = others_over(site, part.bounds);
        let whole = Plate::new(Cow::Borrowed(&part.polygons), origin);
        for deck in Deck::ALL {
            let lift = deck.lift(&air, &site.setup.settings);
            let less = match outline(site, deck, (&air, part), &others) {
                Cover::Nothing => continue,
                Cover::Whole => None,
                Cover::Part(less) => Some(less),
            };
            let covered = less.as_deref().unwrap_or(&part.polygons);
            let rim = paving::pave(covered, area, deck.kind(), lift, out);
            let plate = rim.or(less).map(|less| Plate::new(Cow::Owned(less), origin));
            plate.as_ref().unwrap_or(&whole).cast(deck, lift, area.space.theme, out);
        }
        if area.is_main(part) {
            let others = if area.is_split() { others_over(site, area.bounds) } else { others };
            out.chunk.warnings.extend(overlaps::in_polygons(site, (&air, area), &others));
        }
    }
}

/// The floors of other storeys that may lie over or under `rect`.
fn others_over<'a>(site: &Site<'a>, rect: Rect) -> Vec<(Air, &'a Area)> {
    let mut others = Vec::new();
    for storey in site.other_storeys() {
        let areas = site.plan.on(storey).floors(rect).areas.into_iter();
        others.extend(areas.filter_map(|other| Some((Air::on(storey, other.space, site)?, other))));
    }
    others
}

/// How much of an area a deck covers.
enum Cover {
    Nothing,
    Whole,
    Part(Vec<Polygon>),
}

fn outline(
    site: &Site,
    deck: Deck,
    (air, own): (&Air, &SlabPart),
    others: &[(Air, &Area)],
) -> Cover {
    let settings = &site.setup.settings;
    let polygons = |test: fn(Deck, &Air, &Air, &Settings) -> bool| -> Vec<Polygon> {
        let chosen = others.iter().filter(|(other, _)| test(deck, air, other, settings));
        chosen.map(|(_, other)| own.share_of(&other.polygon)).collect()
    };
    let whole = &own.polygons[..];
    let part = match deck.is_everywhere(air, settings) {
        true => None,
        false => match &polygons(Deck::is_needed_by)[..] {
            [] => return Cover::Nothing,
            needing => Some(boolean::intersection(whole, needing)),
        },
    };
    let mut holes = polygons(Deck::is_replaced_by);
    let wells = site
        .flights_near(own.bounds)
        .filter_map(|flight| flight.well_at(site, deck.height(air, settings)));
    holes.extend(wells.map(|well| vec![well.corners().map(snap).to_vec()]));
    match part {
        None if holes.is_empty() => Cover::Whole,
        part => Cover::Part(boolean::difference(part.as_deref().unwrap_or(whole), &holes)),
    }
}
