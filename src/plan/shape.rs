//! Curves as integer outlines and lines, the same whichever way they were drawn.

use std::sync::Arc;

use glam::DVec2;

use super::{Barrier, RoomKey, Space, Stance, Theme, budget::is_vast, freehand, tangle};
use crate::{
    base::{Error, Result, hash, limits},
    geometry::{
        Hermite, MM_PER_CM, Point, Polygon, Rect, Ring,
        boolean::stroke,
        encloses, rounded,
        segment::{Segment, direction},
        sides, snap, to_mm,
    },
    model::{Curve, CurvePoint, CurveRole, DoorKind},
    settings::{Layout, PlanSettings},
};

/// A curve with its bends divided into straight segments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub id: i64,
    pub role: CurveRole,
    pub storey: i32,
    /// A wall's room is outside; only its theme counts.
    pub space: Space,
    /// What a wall is built as.
    pub barrier: Option<Barrier>,
    /// The floor of a room or corridor, or what a cutout removes. Each ring is filled by the
    /// even-odd rule, and a polygon is its first ring less all its others, even where they overlap.
    pub polygons: Vec<Polygon>,
    /// The points of a wall; a closed one repeats its first. A door marker has one.
    pub line: Vec<Point>,
    /// The width that a door marker asks for.
    pub opening: Option<i32>,
    /// Those of a door marker hold all that it can reach.
    pub bounds: Rect,
    /// The two ends of a corridor that is drawn as a line, each with the corridor on its left.
    pub caps: Vec<Segment>,
    /// The two rooms that a door marker leads between, where they stand a little apart.
    pub joins: Option<[RoomKey; 2]>,
    /// What it was before its neighbours adjusted it, if they have.
    pub drawn: Option<Arc<Shape>>,
}

impl Shape {
    /// Whether `curve` has a say in the plan. A door has, since it may need a flat or a recess.
    pub fn exists_for(curve: &Curve) -> bool {
        match curve.role {
            CurveRole::Door => curve.door != DoorKind::None,
            CurveRole::Room | CurveRole::Corridor | CurveRole::Cutout | CurveRole::Wall => true,
            CurveRole::Stairs | CurveRole::Ramp | CurveRole::Window | CurveRole::Piece => false,
        }
    }

    pub fn new(curve: &Curve, settings: &PlanSettings) -> Result<Self> {
        let closed = curve.closed || curve.is_outline();
        let mut line = flatten(curve, closed, tolerance(settings))?;
        let (mut polygons, drawn) = (Vec::new(), Rect::around(line.iter().copied()));
        let mut caps = Vec::new();
        if curve.is_outline() {
            let holes =
                curve.holes.iter().map(|hole| ring(hole.iter().copied().map(snap).collect()));
            let rings: Polygon =
                [ring(std::mem::take(&mut line))].into_iter().chain(holes).collect();
            // The grid only scans a lone room, which no tangle slows, so a drag is spared the count.
            let is_lone = curve.role != CurveRole::Corridor && curve.room.is_none();
            if settings.layout == Layout::Free || !is_lone || is_vast(drawn, settings) {
                tangle::check(curve, rings.iter().flat_map(|ring| sides(ring)))?;
            }
            polygons.push(rings);
        } else if let (CurveRole::Corridor, Some(width)) = (curve.role, curve.width) {
            check_corridor_width(curve, width, settings)?;
            line = freehand::steadied(line, to_mm(width));
            caps = caps_of(&line, to_mm(width));
            tangle::check(curve, line.array_windows().map(|&ends| ends.into()))?;
            polygons = stroke(&std::mem::take(&mut line), to_mm(width));
        }
        // A corridor of no length has no outline, but still needs a place for its warning.
        let outlines = polygons.iter().flat_map(|polygon: &Polygon| &polygon[0]);
        let (mut bounds, mut opening) = (Rect::around(outlines.copied()).union(drawn), None);
        if curve.role == CurveRole::Door {
            (bounds, opening) = (bounds.grown(settings.doors.reach), curve.width.map(to_mm));
        }
        let (id, role, storey) = (curve.id, curve.role, curve.storey);
        let (space, barrier) = (space_of(curve, settings), barrier_of(curve));
        Ok(Self {
            id,
            role,
            storey,
            space,
            barrier,
            polygons,
            line,
            opening,
            bounds,
            caps,
            joins: None,
            drawn: None,
        })
    }

    pub fn as_drawn(&self) -> &Self {
        self.drawn.as_deref().unwrap_or(self)
    }

    pub fn has_floor(&self) -> bool {
        self.space.has_floor()
    }

    /// Of two shapes that overlap, the one of higher rank keeps the overlap.
    pub fn rank(&self) -> (bool, i64) {
        (self.role == CurveRole::Room, self.id)
    }

    /// Whether the lattice of another shape can depend on it.
    pub fn affects_neighbours(&self) -> bool {
        !matches!(self.role, CurveRole::Wall | CurveRole::Door)
            && self.space.room != own_room(self.id)
    }

    pub fn point_count(&self) -> usize {
        self.rings().map(Vec::len).sum::<usize>() + self.line.len()
    }

    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.polygons.iter().flatten()
    }

    /// The sides of its rings, or the steps of its line.
    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        let outlines = self.rings().flat_map(|ring| sides(ring)).map(Segment::from);
        outlines.chain(self.line.array_windows().copied())
    }

    pub fn encloses(&self, point: Point) -> bool {
        let is_in = |ring| encloses(std::slice::from_ref(ring), point);
        self.bounds.contains(point)
            && self.polygons.iter().any(|rings| is_in(&rings[0]) && !rings[1..].iter().any(is_in))
    }
}

fn caps_of(line: &[Point], width: i32) -> Vec<Segment> {
    let ([first, second, ..], [.., before, last]) = (line, line) else { return Vec::new() };
    let cap = |[inner, end]: Segment| {
        let aside = direction([inner, end]).as_dvec2().normalize().perp() * f64::from(width) / 2.0;
        [-aside, aside].map(|aside| end + rounded(aside))
    };
    let mut caps = if first == last {
        Vec::new()
    } else {
        vec![cap([*second, *first]), cap([*before, *last])]
    };
    caps.sort_by_key(|cap| cap.map(|end| end.to_array()));
    caps
}

/// Keeps a room's key apart from the two reserved ones.
const ROOM_BIT: u64 = 1 << 63;

fn own_room(id: i64) -> RoomKey {
    RoomKey(hash::combine(0, id as u64) | ROOM_BIT)
}

fn space_of(curve: &Curve, settings: &PlanSettings) -> Space {
    // In a flat level, the name of a corridor is only a label. With heights, it may be a catwalk.
    let has_heights =
        settings.is_stacked || curve.elevation.or(curve.height).is_some() || curve.sky;
    let named = |name| RoomKey(hash::combine(1, hash::of_text(name)) | ROOM_BIT);
    let room = match (curve.role, curve.room.as_deref()) {
        (CurveRole::Room, None | Some("")) => own_room(curve.id),
        (CurveRole::Room, Some(name)) => named(name),
        (CurveRole::Corridor, Some(name)) if has_heights && !name.is_empty() => named(name),
        (CurveRole::Corridor, _) => RoomKey::CORRIDOR,
        _ => RoomKey::OUTSIDE,
    };
    let theme = curve.theme.as_deref().map_or(Theme::NONE, Theme::named);
    let mut origin = curve.origin.map_or(Point::ZERO, snap);
    if settings.layout == Layout::Grid {
        // It moves by whole cells, as the points do.
        origin = (origin + (settings.unit_mm - 1) / 2).div_euclid(Point::splat(settings.unit_mm))
            * settings.unit_mm;
    }
    if !curve.has_floor() {
        return Space { theme, origin, ..Space::OUTSIDE };
    }
    Space {
        room,
        theme,
        origin,
        floor_mm: curve.elevation.map_or(0, to_mm),
        height_mm: curve.height.map_or(settings.ceiling_height_mm, to_mm) as u16,
        sky: curve.sky,
        style: curve.style,
    }
}

fn barrier_of(curve: &Curve) -> Option<Barrier> {
    let stance = match curve.elevation {
        _ if !curve.foot_heights.is_empty() => Stance::Sloped,
        Some(_) => Stance::Level,
        None => Stance::OnFloor,
    };
    (curve.role == CurveRole::Wall).then(|| Barrier {
        style: curve.style,
        stance,
        height_mm: curve.height.map_or(0, to_mm) as u16,
        foot_mm: curve.elevation.map_or(0, to_mm),
    })
}

fn check_corridor_width(curve: &Curve, width: f64, settings: &PlanSettings) -> Result<()> {
    if settings.layout == Layout::Grid && to_mm(width) < settings.unit_mm {
        let unit = f64::from(settings.unit_mm) / MM_PER_CM;
        let cause = format!(
            "is a corridor {width} cm wide, less than one {unit} cm unit. Widen it, or set layout=free."
        );
        return Err(curve.fault(Error::invalid, cause));
    }
    Ok(())
}

/// How far a chord may stray, in centimetres. The free layout spends the rest of its tolerance
/// on cleaning up.
fn tolerance(settings: &PlanSettings) -> f64 {
    match settings.layout {
        Layout::Grid => f64::from(settings.unit_mm) / MM_PER_CM / 40.0,
        Layout::Free => f64::from(settings.curve_tolerance_mm) / MM_PER_CM * 0.8,
    }
}

fn ring(mut points: Vec<Point>) -> Ring {
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}

fn flatten(curve: &Curve, closed: bool, tolerance: f64) -> Result<Vec<Point>> {
    let points = &curve.points;
    let mut line = Vec::with_capacity(points.len() + 1);
    line.extend(points.first().map(|first| snap(first.at)));
    let ends = points.iter().skip(1).chain(points.first().filter(|_| closed));
    for (start, end) in points.iter().zip(ends) {
        if start.leave.is_some() || end.arrive.is_some() {
            divide(start, end, tolerance, &mut line);
        }
        line.push(snap(end.at));
        if line.len() > limits::POINTS {
            let cause = format!("bends so much that it needs over {} points.", limits::POINTS);
            return Err(curve.fault(Error::limit, cause));
        }
    }
    line.dedup();
    Ok(line)
}

/// Adds the points strictly between the ends of a Hermite segment, at equal steps of its parameter.
fn divide(start: &CurvePoint, end: &CurvePoint, tolerance: f64, line: &mut Vec<Point>) {
    let chord = end.at - start.at;
    let bend = Hermite::new(start.at, start.leave, end.arrive, end.at);
    let [a, b, c, d] = bend.controls;
    let near_chord = |control: DVec2| {
        let along = ((control - a).dot(chord) / chord.length_squared()).clamp(0.0, 1.0);
        control.distance(a + chord * along) < tolerance / 2.0
    };
    if near_chord(b) && near_chord(c) {
        return;
    }
    let sharpness = ((a + c) - b * 2.0).length().max(((b + d) - c * 2.0).length());
    let steps = (0.75 * sharpness / tolerance).sqrt().ceil();
    line.extend((1..steps as u32).map(|step| snap(bend.at(step.into(), steps))));
}
