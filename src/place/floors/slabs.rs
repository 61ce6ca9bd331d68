//! Floors, ceilings and roofs that are cut to their outline, in the free layout.

use glam::{DVec2, Vec2};

use super::{
    decks::{Deck, ROOF_DEPTH},
    overlaps, paving,
};
use crate::{
    geometry::{Polygon, Rect, boolean, snap},
    kit::SLAB_DEPTH,
    mesh::{Mesh, Slab, UV_LENGTH},
    model::{InstanceId},
    place::{
        heights::Air,
        output::{Builder, Chunk, Materials, Slot},
        site::Site,
    },
    plan::{Area, Part, Theme},
    settings::Settings,
};

/// UVs start afresh this often, which no texture shows and which keeps them precise.
const UV_PERIOD: f64 = 16.0 * UV_LENGTH as f64;

/// Adds the tile's slabs, which have a stage of their own, to its other pieces.
pub(crate) fn include(site: &Site, out: &mut Builder) {
    site.slabs.into_iter().for_each(|slabs| out.include(slabs));
}

pub(crate) fn place(site: &Site) -> Option<Chunk> {
    let (settings, mut out) = (&site.setup.settings, Builder::new(site.setup, site.plan.tile));
    for (area, part) in site.plan.own_parts() {
        let Some(air) = Air::of(area.space, site) else { continue };
        let origin = area.id_of(part, site.storey()).place();
        let others = others_over(site, part.bounds);
        let mut whole = None;
        for deck in Deck::ALL {
            let (lift, theme) = (deck.lift(&air, settings), area.space.theme);
            let all = &part.polygons[..];
            let part = match outline(site, deck, (&air, part), &others) {
                Cover::Nothing => continue,
                Cover::Whole => None,
                Cover::Part(part) => Some(part),
            };
            let rim =
                paving::pave(part.as_deref().unwrap_or(all), area, deck.kind(), lift, &mut out);
            let slab = match rim.or(part) {
                Some(part) => &Slab::new(&part, snap(origin)),
                None => &*whole.get_or_insert_with(|| Slab::new(all, snap(origin))),
            };
            cast(slab, deck, lift, origin, theme, &mut out);
        }
        if area.is_main(part) {
            let others = if area.is_split() { others_over(site, area.bounds) } else { others };
            out.chunk.warnings.extend(overlaps::in_polygons(site, (&air, area), &others));
        }
    }
    out.finish()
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

fn outline(site: &Site, deck: Deck, (air, own): (&Air, &Part), others: &[(Air, &Area)]) -> Cover {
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

fn cast(slab: &Slab, deck: Deck, lift: f64, origin: DVec2, theme: Theme, out: &mut Builder) {
    let (kind, depth) =
        (deck.kind(), out.setup.settings.storey_gap().clamp(2.0, SLAB_DEPTH) as f32 / 2.0);
    let heights = match deck {
        Deck::Floor => [-depth, 0.0],
        Deck::Ceiling | Deck::Underside => [0.0, depth],
        Deck::Soffit | Deck::Roof => [-ROOF_DEPTH as f32, 0.0],
    };
    let material = out.setup.materials.for_theme(kind, theme);
    let uv_origin: Vec2 = (origin - (origin / UV_PERIOD).round() * UV_PERIOD).as_vec2();
    let section = slab.section(material.clone(), heights, uv_origin);
    if section.triangles.is_empty() {
        return;
    }
    let shape = slab
        .outline()
        .chain([uv_origin, heights.into()])
        .flat_map(|pair| pair.as_dvec2().to_array());
    let piece = Materials::named_for(material, kind, kind.name(), shape)
        .with_mesh(Mesh { sections: vec![section], collision: Vec::new() });
    let id = match deck.slot() {
        Some(slot) => out.slotted(kind.role(), slot, origin, false),
        None => InstanceId::new(kind.role(), out.storey, origin, false),
    };
    out.put_generated(Slot { lift, ..Slot::new(id, origin, DVec2::X) }, piece);
}
