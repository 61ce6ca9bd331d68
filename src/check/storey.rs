//! The plan's rooms by storey, with their heights, and the windows in which a storey is checked.

use std::collections::BTreeMap;

use super::{
    area::{self, Region},
    solids::Solids,
};
use crate::{
    geometry::{Indexed, MM_PER_CM, Point, Polygon, Rect, boolean, segment::Segment, to_mm},
    level::Snapshot,
    plan::Space,
};

/// A window is split while it holds this many instances, unless it is already small.
const CROWD: usize = 1000;
const SMALL_WINDOW: i32 = 16_000;

/// The heights between which a space lies, in the level's frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Heights {
    pub floor: f64,
    /// Its ceiling, or the top of its walls.
    pub top: f64,
    pub has_ceiling: bool,
}

/// One polygon of the floor of a room or a corridor.
pub(super) struct Patch {
    pub curve: i64,
    pub floor: f64,
    pub polygon: Polygon,
}

/// Floor of one storey whose spaces have the same heights, whichever rooms they belong to.
pub(super) struct Terrace {
    pub heights: Heights,
    pub area: Region,
}

pub(super) struct Storey {
    pub number: i32,
    pub floor_height: f64,
    /// From its lowest floor to its highest top.
    pub span: [f64; 2],
    pub rooms: Indexed<Patch>,
    /// The outer edges that have no wall by design: a railing, a half wall or nothing.
    pub open_edges: Indexed<Segment>,
    terraces: Indexed<(Heights, Polygon)>,
}

/// A rectangle of one storey.
#[derive(Clone, Copy)]
pub(super) struct Window<'level> {
    pub storey: &'level Storey,
    pub rect: Rect,
}

/// The floor and the height of a space in millimetres, and whether it is open to the sky.
type SpaceKey = (i32, u16, bool);

/// What the plan has on one storey.
#[derive(Default)]
struct Outlines {
    floors: BTreeMap<(SpaceKey, i64), Region>,
    open_edges: Vec<Segment>,
}

impl Storey {
    /// Each storey that has floor, from the lowest.
    pub fn all(snapshot: &Snapshot) -> Vec<Self> {
        let Some(plan) = snapshot.plan() else { return Vec::new() };
        let mut storeys = BTreeMap::<i32, Outlines>::new();
        plan.visit_floors(|storey, curve, Space { floor_mm, height_mm, sky, .. }, patch| {
            let floors = &mut storeys.entry(storey).or_default().floors;
            floors.entry(((floor_mm, height_mm, sky), curve)).or_default().push(patch);
        });
        for (storey, run) in plan.runs() {
            if !run.barrier.is_full() && !run.shows_both_sides() {
                storeys.entry(storey).or_default().open_edges.push(run.ends());
            }
        }
        storeys
            .into_iter()
            .map(|(number, outlines)| Self::new(snapshot, number, outlines))
            .collect()
    }

    fn new(snapshot: &Snapshot, number: i32, Outlines { floors, open_edges }: Outlines) -> Self {
        let floor_height = snapshot.floor_height(number);
        let (mut rooms, mut grouped) = (Vec::new(), Vec::<(Heights, Vec<Region>)>::new());
        for (((floor_mm, height_mm, sky), curve), patches) in floors {
            let floor = floor_height + f64::from(floor_mm) / MM_PER_CM;
            let top = floor + f64::from(height_mm) / MM_PER_CM;
            let heights = Heights { floor, top, has_ceiling: snapshot.has_ceilings() && !sky };
            let whole = boolean::union(&area::with_rectangles_joined(patches));
            rooms.extend(whole.iter().map(|part| Patch { curve, floor, polygon: part.clone() }));
            match grouped.last_mut() {
                Some((last, areas)) if *last == heights => areas.push(whole),
                _ => grouped.push((heights, vec![whole])),
            }
        }
        let (mut terraces, mut span) = (Vec::new(), [floor_height; 2]);
        for (heights, mut areas) in grouped {
            span = [span[0].min(heights.floor), span[1].max(heights.top)];
            let whole =
                if areas.len() == 1 { areas.remove(0) } else { boolean::union(&areas.concat()) };
            terraces.extend(whole.into_iter().map(|polygon| (heights, polygon)));
        }
        Self {
            number,
            floor_height,
            span,
            rooms: Indexed::new(rooms, |patch| area::bounds(&patch.polygon)),
            open_edges: Indexed::new(open_edges, |&[from, to]| Rect::spanning(from, to)),
            terraces: Indexed::new(terraces, |(_, polygon)| area::bounds(polygon)),
        }
    }

    pub fn find(storeys: &[Self], number: i32) -> Option<&Self> {
        storeys.iter().find(|storey| storey.number == number)
    }

    /// Whether any of its spaces may have a part between two heights.
    pub fn reaches(&self, [low, high]: [f64; 2]) -> bool {
        self.span[0] <= high && low <= self.span[1]
    }

    /// The parts of its terraces that are in `rect`, from the lowest floor.
    pub fn terraces(&self, rect: Rect) -> Vec<Terrace> {
        let mut found = Vec::<Terrace>::new();
        for (_, (heights, whole)) in self.terraces.touching(rect) {
            let part = area::clipped(whole.clone(), rect);
            match found.last_mut() {
                Some(last) if last.heights == *heights => last.area.push(part),
                _ => found.push(Terrace { heights: *heights, area: vec![part] }),
            }
        }
        found.iter_mut().for_each(|terrace| terrace.area = boolean::union(&terrace.area));
        found.retain(|terrace| !terrace.area.is_empty());
        found
    }

    /// The floor that the plan has in `rect`, in polygons that may touch.
    pub fn footprint(&self, rect: Rect) -> Region {
        self.terraces(rect).into_iter().flat_map(|terrace| terrace.area).collect()
    }

    /// The heights of the floors that may be in `rect`, rising.
    pub fn floors_near(&self, rect: Rect) -> Vec<f64> {
        let mut floors: Vec<_> = self.terraces.touching(rect).map(|(_, it)| it.0.floor).collect();
        floors.dedup();
        floors
    }

    /// Whether the ground is within `play` of `height` anywhere in `places`. Outside the rooms, it
    /// is at the storey's own height.
    pub fn has_ground_at(&self, places: &[Polygon], height: f64, play: f64) -> bool {
        let (rect, is_near) =
            (area::bounds_of_all(places), |floor: f64| (floor - height).abs() <= play);
        let outside = is_near(self.floor_height);
        let unlike_outside: Region = (self.terraces.touching(rect))
            .filter(|(_, (heights, _))| is_near(heights.floor) != outside)
            .map(|(_, (_, whole))| area::clipped(whole.clone(), rect.grown(10)))
            .collect();
        if unlike_outside.is_empty() {
            return outside;
        }
        let combine = if outside { boolean::difference } else { boolean::intersection };
        combine(places, &unlike_outside).iter().any(|part| area::size(part) > 1.0)
    }

    /// The id of the room with its floor at `floor` that has most of it within `reach` of `point`.
    pub fn room_near(&self, point: Point, floor: f64, reach: i32) -> Option<i64> {
        let rect = Rect::at(point).grown(reach);
        let level = self.rooms.touching(rect).filter(|(_, it)| to_mm(it.floor) == to_mm(floor));
        let share = |(_, patch): (_, &Patch)| {
            (area::size(&area::clipped(patch.polygon.clone(), rect)) as i64, patch.curve)
        };
        level.map(share).filter(|&(size, _)| size > 0).max().map(|(_, id)| id)
    }

    /// Rectangles that cover the floor, each with few enough instances to be checked quickly.
    pub fn windows(&self, solids: &Solids) -> Vec<Window<'_>> {
        let each = self.terraces.items.iter().map(|(_, polygon)| area::bounds(polygon));
        let whole = each.fold(Rect::EMPTY, Rect::union);
        let (mut waiting, mut windows) = (vec![whole.grown(SMALL_WINDOW / 4)], Vec::new());
        while let Some(rect) = waiting.pop().filter(|_| !whole.is_empty()) {
            let size = rect.max - rect.min;
            if size.max_element() > SMALL_WINDOW && solids.has_at_least(CROWD, self.number, rect) {
                let (axis, mut halves) = (size.max_position(), [rect; 2]);
                halves[0].min[axis] = rect.centre()[axis];
                halves[1].max[axis] = rect.centre()[axis];
                waiting.extend(halves);
            } else {
                windows.push(Window { storey: self, rect });
            }
        }
        windows
    }
}
