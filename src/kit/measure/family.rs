//! Chooses the wall and the floor that a pack is built round.
//!
//! Each mesh that could be one gathers points from its name, its shape and the company that it
//! has. The pair with the most, counting how well the two fit, leads the draft.

use std::fmt;

use glam::Vec3;

use super::{
    colour,
    front_view::FrontView,
    panel,
    shape::Body,
    survey::{Given, USUAL_UNIT, fits},
    tile::{Outline, Tile},
    vocabulary::*,
};
use crate::{
    base::Order,
    kit::{
        PieceKind,
        validate::{UNITS, WALL_HEIGHTS},
    },
};

/// Only this many of the best walls and floors are paired.
const SHORTLIST: usize = 48;
const MOST_RIVALS: usize = 4;

/// How sure a draft is of a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Confidence {
    /// The artist picked it.
    Picked,
    /// All the evidence agrees, and no other family comes close.
    Sure,
    /// Some evidence is lacking, or another family would do nearly as well.
    Likely,
    /// It is only the best that there is.
    Unsure,
}

/// The mesh that a draft took as its plain wall or floor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// Wall or floor.
    pub kind: PieceKind,
    /// The name of its piece.
    pub name: String,
    /// How sure the draft is.
    pub confidence: Confidence,
    /// What spoke for it, and against it.
    pub evidence: Vec<String>,
    /// The name and the size of the best mesh of each other family, from the likeliest down.
    pub rivals: Vec<(String, glam::DVec3)>,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let confidence = match self.confidence {
            Confidence::Picked => "as picked",
            Confidence::Sure => "sure",
            Confidence::Likely => "likely",
            Confidence::Unsure => "unsure",
        };
        let (kind, evidence) = (self.kind.name(), self.evidence.join(", "));
        write!(f, "The {kind} is {} (confidence: {confidence}): {evidence}.", self.name)
    }
}

/// The index of a shape, and why it was chosen.
pub(super) type Lead = Option<(usize, Choice)>;

#[derive(Clone)]
struct Contender<'a> {
    index: usize,
    shape: &'a Body,
    /// A wall's length, or a tile's side.
    length: f64,
    thickness: f64,
    colour: Vec3,
    points: f64,
    evidence: Vec<String>,
    is_named: bool,
    /// Whether a level of nothing else would be whole.
    is_whole: bool,
}

impl<'a> Contender<'a> {
    fn new(index: usize, shape: &'a Body, length: f64, thickness: f64) -> Self {
        let (colour, name) = (colour::average(shape), &shape.name);
        // Of equals, the plainest mesh with the shortest name leads.
        let fuss = 0.15 * name.word_count() as f64 + 0.05 * libm::log(shape.facets.len() as f64);
        let (points, evidence) = (-fuss, Vec::new());
        let (is_named, is_whole) = (false, false);
        let mut new =
            Self { index, shape, length, thickness, colour, points, evidence, is_named, is_whole };
        new.count(shape.fixed_kind.is_some(), 3.0, "given that kind");
        new.count(name.furniture().is_some(), -3.0, "named as furniture");
        new.count(name.says(SPECIAL) || name.says(VARIANT), -1.5, "named as a variant");
        new
    }

    fn count(&mut self, holds: bool, points: f64, evidence: &str) {
        if holds {
            self.points += points;
            self.evidence.push(evidence.into());
        }
    }

    fn count_company(&mut self, others: usize, points: f64, what: &str) {
        let evidence = format!("{others} more of its {what}");
        self.count(others > 0, points * libm::log1p(others as f64), &evidence);
    }

    /// Whether picking the one or the other gives the same kit.
    fn is_like(&self, other: &Self, kind: PieceKind) -> bool {
        let is_same_size = match kind {
            PieceKind::Floor => is_near(self.length, other.length),
            _ => {
                is_near(self.shape.height(), other.shape.height())
                    && panel::is_as_thick(self.thickness, other.thickness)
            }
        };
        is_same_size && colour::are_alike(self.colour, other.colour)
    }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 0.03 * a.max(b)
}

/// The wall, then the floor.
pub(super) fn choose(shapes: &[Result<Body, String>], given: &Given) -> [Lead; 2] {
    let all =
        || shapes.iter().enumerate().filter_map(|(at, shape)| Some((at, shape.as_ref().ok()?)));
    let structure: Vec<&Body> =
        all().map(|(_, shape)| shape).filter(|shape| !shape.is_furniture()).collect();
    let walls = all().filter_map(|(index, shape)| wall(index, shape, &structure, given));
    let mut floors: Vec<_> = all().filter_map(|(at, shape)| floor(at, shape, given)).collect();
    let kin = |one: &Contender| floors.iter().filter(|f| f.is_like(one, PieceKind::Floor)).count();
    let company: Vec<usize> = floors.iter().map(kin).collect();
    for (floor, company) in floors.iter_mut().zip(company) {
        floor.count_company(company - 1, 0.4, "size and colour");
    }
    let (mut walls, mut floors) = (ranked(walls.collect()), ranked(floors));

    let table: Vec<Vec<f64>> = walls
        .iter()
        .map(|wall| floors.iter().map(|floor| fit(wall, floor, &walls)).collect())
        .collect();
    let pairs = (0..walls.len()).flat_map(|wall| (0..floors.len()).map(move |floor| (wall, floor)));
    let total = |&(w, f): &(usize, usize)| walls[w].points + floors[f].points + table[w][f];
    if let Some((w, f)) = pairs.rev().max_by(|a, b| total(a).total_cmp(&total(b))) {
        for (wall, row) in walls.iter_mut().zip(&table) {
            wall.count(row[f] > 0.0, row[f], "fits the floor");
        }
        for (floor, &points) in floors.iter_mut().zip(&table[w]) {
            floor.count(points > 0.0, points, "fits the wall");
        }
    }
    [
        lead(ranked(walls), PieceKind::Wall, given.wall),
        lead(ranked(floors), PieceKind::Floor, given.floor),
    ]
}

fn ranked(mut contenders: Vec<Contender>) -> Vec<Contender> {
    contenders.order_by(|a, b| b.points.total_cmp(&a.points));
    contenders.truncate(SHORTLIST);
    contenders
}

/// What an artist's pick adds: more than all else together.
const PICKED: f64 = 100.0;

fn wall<'a>(
    index: usize,
    shape: &'a Body,
    structure: &[&Body],
    given: &Given,
) -> Option<Contender<'a>> {
    let (name, is_picked) = (&shape.name, given.wall == Some(index));
    let (plan, height) = (shape.size().truncate(), shape.height());
    let (length, depth) = (plan.max_element(), plan.min_element());
    let is_named = name.says(WALL) || name.says(FENCE);
    let is_slab = match is_named {
        true => depth <= 1.05 * height,
        false => depth <= 0.51 * length && depth <= 0.4 * height,
    };
    let is_other = !is_named && (name.is_structure() || name.furniture().is_some())
        || name.says(PILLAR) && length < 0.5 * height
        || name.says(&["leaf"]) && !name.says(FENCE);
    let may_be = shape
        .fixed_kind
        .map_or(is_slab && length >= 0.2 * height && !is_other, |kind| kind == PieceKind::Wall);
    if !WALL_HEIGHTS.contains(&height) || !(may_be || is_picked) {
        return None;
    }
    let panel = panel::front_forward(shape.lengthwise());
    if panel::opening(&panel).is_some() && shape.fixed_kind.is_none() && !is_picked {
        return None;
    }
    let ([back, front], view) = (panel::profile(&panel), FrontView::new(&panel));
    let mut wall = Contender::new(index, shape, length, front - back);
    (wall.is_named, wall.is_whole) = (is_named, view.cover() > 0.95 || name.says(FENCE));
    wall.count(is_picked, PICKED, "picked");
    wall.count(name.says(WALL), 4.0, "named as a wall");
    wall.count(is_named && !name.says(WALL), 2.5, "named as a fence");
    let has_more = name.says(DOORWAY) || name.mentions(WINDOW) || name.says(PILLAR);
    wall.count(has_more || name.says(STAIRS), -2.0, "named as more than a wall");
    wall.count(view.cover() > 0.95, 1.0, "solid");
    wall.count(!view.has_level_top(), -2.0, "not level on top");
    wall.count(depth > 1.5 * wall.thickness + 0.05 * length, -1.5, "not flat");
    wall.count(
        given.wall_height.is_some_and(|given| is_near(given, height)),
        3.0,
        "of that height",
    );
    wall.points += 2.0 * view.cover() - 2.0 * (depth / length - 0.3).max(0.0);
    wall.points +=
        0.5 * libm::log(height / 300.0).min(0.0) + libm::log(2.0 * length / height).min(0.0);
    let is_as_high = |other: &&&Body| (0.97..1.15).contains(&(other.height() / height));
    let company = structure.iter().filter(is_as_high).count();
    wall.count_company(company.saturating_sub(1), 0.6, "height");
    Some(wall)
}

fn floor<'a>(index: usize, shape: &'a Body, given: &Given) -> Option<Contender<'a>> {
    let (name, side) = (&shape.name, shape.size().truncate().max_element());
    let is_picked = given.floor == Some(index);
    let mut floor = Contender::new(index, shape, side, shape.size().z);
    floor.count(is_picked, PICKED, "picked");
    if is_picked {
        return Some(floor);
    }
    let is_other = shape.is_furniture() || name.says(CEILING) || name.says(WALL);
    let may_be = shape.fixed_kind.map_or(!is_other, |kind| kind == PieceKind::Floor);
    if !may_be || !UNITS.contains(&side.round()) {
        return None;
    }
    let tile = Tile::new(shape).filter(|tile| !tile.faces_down)?;
    // Loose flagstones are a floor too, if the pack has no better.
    let is_loose =
        name.says(FLOOR) && tile.outline.is_none() && is_near(shape.size().x, shape.size().y);
    if tile.outline != Some(Outline::Square) && !is_loose && shape.fixed_kind.is_none() {
        return None;
    }
    (floor.is_named, floor.is_whole) = (name.says(FLOOR), tile.flaw().is_none());
    floor.count(name.says(FLOOR), 4.0, "named as a floor");
    floor.count(name.says(PAVING) && !name.says(FLOOR), 2.0, "named as paving");
    floor.count(floor.is_whole, 2.0, "a flat, whole square");
    floor.count(given.unit.is_some_and(|unit| fits(side, unit)), 10.0, "of that unit");
    floor.points -= 2.0 * (floor.thickness / side - 0.15).max(0.0);
    floor.points -= 0.8 * libm::log(side / USUAL_UNIT).abs();
    floor.points += if name.says(&["tile"]) { 0.5 } else { 0.0 };
    // Floors mostly hang from their origin, and ceilings rest on it or float above it.
    floor.points += if shape.bounds.min.z < -1.0 { 0.1 } else { 0.0 };
    floor.points -= if shape.bounds.min.z > 150.0 { 2.0 } else { 0.0 };
    floor.points -= if tile.has_trim() { 0.5 } else { 0.0 };
    Some(floor)
}

/// The points for a pair that share a lattice, and more if the family has a wall of one tile.
fn fit(wall: &Contender, floor: &Contender, walls: &[Contender]) -> f64 {
    let (short, long) = (wall.length.min(floor.length), wall.length.max(floor.length));
    let times = (long / short).round();
    if times > 4.0 || !(fits(long, times * short) || fits(times * short, long)) {
        return 0.0;
    }
    let is_one_tile = |other: &Contender| {
        other.is_like(wall, PieceKind::Wall)
            && (fits(other.length, floor.length) || fits(floor.length, other.length))
    };
    if walls.iter().any(is_one_tile) { 3.0 } else { 2.0 }
}

fn lead(ranked: Vec<Contender>, kind: PieceKind, picked: Option<usize>) -> Lead {
    let best = ranked.first()?;
    let mut families = vec![best];
    let is_far_behind = |other: &Contender| picked.is_none() && other.points < best.points - 6.0;
    for other in ranked.iter().filter(|other| !is_far_behind(other)) {
        if families.len() <= MOST_RIVALS && !families.iter().any(|known| known.is_like(other, kind))
        {
            families.push(other);
        }
    }
    let margin = families.get(1).map_or(f64::INFINITY, |rival| best.points - rival.points);
    let fits_other = best.evidence.iter().any(|evidence| evidence.starts_with("fits"));
    let is_misnamed = best.shape.name.furniture().is_some();
    let doubts = [!best.is_named, !best.is_whole, !fits_other, is_misnamed, margin < 1.0];
    let confidence = match doubts.into_iter().filter(|&doubt| doubt).count() {
        _ if picked == Some(best.index) => Confidence::Picked,
        0 => Confidence::Sure,
        1 => Confidence::Likely,
        _ => Confidence::Unsure,
    };
    let described =
        |other: &&Contender| (other.shape.name.text().into(), other.shape.lengthwise().size());
    let (name, rivals) =
        (best.shape.name.text().into(), families[1..].iter().map(described).collect());
    Some((best.index, Choice { kind, name, confidence, evidence: best.evidence.clone(), rivals }))
}
