//! The places where two floors are connected as drawn.

use super::gaps;
use crate::{
    geometry::{
        Index, Point, Rect,
        segment::{Segment, bounds, crosses, distance, length, meeting},
        snap, to_mm,
    },
    model::{DoorKind, WallStyle},
    place::site::Site,
    plan::{Run, shape::Shape},
};

/// Two curves that touch, overlap or come within the weld distance of each other, or nearly do.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Contact {
    /// The lesser comes first.
    pub curves: [i64; 2],
    pub at: Point,
    /// In millimetres.
    pub length: i64,
    pub gap: Option<Gap>,
}

/// The open ground that parts two floors.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gap {
    /// In millimetres.
    pub width: i32,
    /// The corridor that ends before it, unless it lies between two sides.
    pub corridor: Option<i64>,
}

/// Those between `floors`, each of which is a list of curves, unless they `are_joined` already.
pub(super) fn find(
    site: &Site,
    floors: &[&[i64]],
    are_joined: &dyn Fn(usize, usize) -> bool,
) -> Vec<Contact> {
    let (settings, mut contacts) = (&site.setup.settings, Vec::new());
    if floors.len() < 2 {
        return contacts;
    }
    let weld = settings.plan.weld_distance_mm;
    let window = site.plan.rect.grown(settings.plan.unit_mm + weld);
    let around = window.grown(gaps::WIDEST / 2);
    let mut shapes: Vec<(usize, &Shape)> = Vec::new();
    for (floor, curves) in floors.iter().enumerate() {
        let own = curves.iter().filter_map(|&id| site.plan.shape(id, around));
        shapes.extend(own.filter(|shape| shape.bounds.touches(around)).map(|shape| (floor, shape)));
    }
    let index = Index::new(shapes.iter().map(|(_, shape)| shape.bounds));
    let is_floor = |at| {
        let at = snap(at);
        index.any(Rect::at(at), |number| shapes[number].1.encloses(at))
    };
    for &(floor, shape) in &shapes {
        index.visit(shape.bounds.grown(weld.max(gaps::WIDEST)), |other| {
            let (other_floor, other) = shapes[other];
            let has_doors = [shape, other]
                .iter()
                .all(|shape| matches!(shape.space.style, WallStyle::Wall | WallStyle::Glass));
            let is_way = shape.space.room == other.space.room || settings.auto_doors && has_doors;
            if shape.id < other.id
                && floor != other_floor
                && is_way
                && !are_joined(floor, other_floor)
            {
                let is_near = shape.bounds.grown(weld).intersection(window).touches(other.bounds);
                let met = is_near.then(|| between(shape, other, window, weld)).flatten();
                contacts.extend(met.or_else(|| gaps::between([shape, other], around, &is_floor)));
            }
        });
    }
    // A corridor between two rooms may have left no floor of its own, but only a wall that they share.
    let is_walled_up =
        |run: &&Run| run.is_shared() && run.barrier.is_full() && site.doorways_in(run).is_empty();
    let runs = site
        .plan
        .own_runs()
        .iter()
        .filter(|_| settings.auto_doors && site.setup.layout.has_narrow_places());
    for run in runs.filter(is_walled_up) {
        let sides = run.sides.map(|side| {
            let mut alike = shapes.iter().filter(|(_, shape)| shape.space.room == side.room);
            alike.next().filter(|_| alike.next().is_none())
        });
        let [Some(&(floor, shape)), Some(&(other_floor, other))] = sides else { continue };
        let curves = [shape.id.min(other.id), shape.id.max(other.id)];
        let is_known = |known: &Contact| known.curves == curves && known.gap.is_none();
        if !are_joined(floor, other_floor) && !contacts.iter().any(is_known) {
            contacts.push(Contact {
                curves,
                at: run.bounds().centre(),
                length: length(run.ends()),
                gap: None,
            });
        }
    }
    // An artist who wants no door between two rooms needs no warning that none fits.
    contacts.retain(|contact| {
        let mut markers = site.markers_near(Rect::at(contact.at).grown(to_mm(settings.door_reach)));
        !markers.any(|marker| marker.kind == DoorKind::None)
    });
    contacts.sort_by_key(|contact| contact.curves);
    contacts
}

fn between(shape: &Shape, other: &Shape, window: Rect, weld: i32) -> Option<Contact> {
    let both = shape.bounds.grown(weld).intersection(other.bounds.grown(weld)).intersection(window);
    let [ours, theirs]: [Vec<Segment>; 2] = [shape, other]
        .map(|shape| shape.sides().filter(|&side| bounds(side).touches(both)).collect());
    let (index, mut met) = (Index::new(theirs.iter().copied().map(bounds)), Rect::EMPTY);
    for &side in &ours {
        index.visit(bounds(side).grown(weld), |at| {
            for (ends, facing) in [(side, theirs[at]), (theirs[at], side)] {
                let near = ends.into_iter().filter(|&end| distance(end, facing) <= weld.into());
                met = met.union(Rect::around(near));
            }
            if crosses(side, theirs[at]) {
                met = met.union(Rect::around(meeting(side, theirs[at], bounds(side))));
            }
        });
    }
    // One may lie wholly inside the other.
    let inner = |sides: &[Segment], outer: &Shape| {
        let around = Rect::around(sides.iter().flatten().copied());
        sides.first().filter(|side| outer.encloses(side[0])).map(|_| around)
    };
    let met = Some(met)
        .filter(|met| !met.is_empty())
        .or_else(|| inner(&ours, other))
        .or_else(|| inner(&theirs, shape))?;
    Some(Contact {
        curves: [shape.id, other.id],
        at: met.centre(),
        length: length([met.min, met.max]),
        gap: None,
    })
}
