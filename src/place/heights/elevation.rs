//! Cuts a run into stretches that have the same spaces beside, above and below them.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;

use super::{
    air::Air,
    band::Band,
    panels::{Panels, add_panel},
    slope, stack,
    stretch::{Stretch, divide},
};
use crate::{
    geometry::{snap, to_cm, to_mm},
    place::site::Site,
    plan::{Line, Run, Stance},
};

/// How far to each side of a run the other storeys are looked at: past a roughly drawn wall.
const BESIDE: f64 = 35.0;
/// Runs of two storeys that are nearer than this lie on one line.
const ONE_LINE: f64 = 4.0;

/// A run as it is seen from the side.
pub(crate) struct Elevation {
    pub line: Line,
    pub stretches: Vec<Stretch>,
}

/// Those that the rules of one tile have asked for, by storey and run.
pub(crate) type Elevations = RefCell<FxHashMap<(i32, [i32; 4]), Rc<Elevation>>>;

impl<'a> Site<'a> {
    /// The same site, on which each elevation is worked out once. In a flat level only the
    /// exterior asks for them, so none is kept.
    pub fn keeping(self, elevations: &'a Elevations) -> Self {
        Self { elevations: (!self.setup.settings.stacking.is_flat).then_some(elevations), ..self }
    }
}

impl Elevation {
    pub fn of(site: &Site, run: &Run) -> Rc<Self> {
        let new = || Rc::new(Self::new(site, run));
        let Some(kept) = site.elevations else { return new() };
        let known = kept.borrow_mut().entry((site.storey(), run.key())).or_insert_with(new).clone();
        // A gate's line is on no run of the plan, but may have the ends of one.
        if known.line.run == *run { known } else { new() }
    }

    fn new(site: &Site, run: &Run) -> Self {
        let line = Line::of(run);
        let own = run.sides.map(|space| Air::of(space, site));
        let whole = Stretch { range: [0.0, line.length], own, ..Stretch::default() };
        let mut stretches = match run.barrier.stance {
            Stance::Sloped => slope::stretches(site, &line, whole),
            _ => among_storeys(site, &line, whole),
        };
        for stretch in &mut stretches {
            stretch.bands = stack::bands(stretch, run.barrier, site.setup);
        }
        Self { line, stretches }
    }

    pub fn at(&self, along: f64) -> &Stretch {
        &self.stretches[self.stretches[1..].partition_point(|next| next.range[0] <= along)]
    }

    /// The stretch at one end.
    pub fn end(&self, is_last: bool) -> &Stretch {
        self.at(if is_last { self.line.length } else { 0.0 })
    }

    pub fn panels(&self) -> Panels<Band> {
        let mut panels = Panels::new();
        for &Stretch { range, ref bands, .. } in &self.stretches {
            for &band in bands {
                if band.rise == 0.0 {
                    add_panel(&mut panels, range, band);
                } else {
                    panels.push((range, band));
                }
            }
        }
        panels
    }
}

fn among_storeys(site: &Site, line: &Line, whole: Stretch) -> Vec<Stretch> {
    if site.setup.settings.stacking.reach == 0 {
        return vec![whole];
    }
    let rect = line.run.bounds().grown(to_mm(BESIDE + 1.0));
    let (mut cuts, mut storeys) = (Vec::new(), Vec::new());
    for storey in site.other_storeys() {
        let (plan, mut linings) = (site.plan.on(storey), Vec::new());
        for run in plan.runs_near(rect).into_iter().chain(plan.open_edges_near(rect)) {
            let [from, to] = run.ends().map(|end| line.locate(to_cm(end)));
            let range = [from.x.min(to.x).max(0.0), from.x.max(to.x).min(line.length)];
            let aside = |along: f64| from.y + (to.y - from.y) * (along - from.x) / (to.x - from.x);
            if range[1] - range[0] > ONE_LINE
                && range.iter().all(|&end| aside(end).abs() < ONE_LINE)
            {
                linings.push((range, run.barrier));
                cuts.extend(range);
            }
            for beside in [-BESIDE, BESIDE].into_iter().filter(|&y| (from.y < y) != (to.y < y)) {
                // Where the other run also meets this one, the cut is there.
                let is_meeting = from.y.min(to.y) < ONE_LINE && from.y.max(to.y) > -ONE_LINE;
                let crossing = |y: f64| {
                    from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0)
                };
                cuts.push(crossing(if is_meeting { 0.0 } else { beside }));
            }
        }
        storeys.push((storey, plan.floors(rect), linings));
    }
    let mut stretches = divide(whole, cuts);
    for Stretch { range: [from, to], others, .. } in &mut stretches {
        let middle = (*from + *to) / 2.0;
        for (storey, floors, linings) in &storeys {
            let lining = linings.iter().filter(|([from, to], _)| (*from..*to).contains(&middle));
            let lining = lining.map(|(_, barrier)| *barrier).next();
            for (side, column) in others.iter_mut().enumerate() {
                let space =
                    floors.space_at(snap(line.at(middle) + line.facing(side).perp() * BESIDE));
                column.extend(Air::on(*storey, space, site).map(|air| Air { lining, ..air }));
            }
        }
    }
    stretches
}

/// Whether a wall really stands on `line` at `along`, up to `height` above the floor. The edge of
/// a mezzanine is a run like any other, but is open.
pub(crate) fn is_walled(site: &Site, line: &Line, along: f64, height: f64) -> bool {
    if site.setup.settings.stacking.is_flat {
        return true;
    }
    let elevation = Elevation::of(site, &line.run);
    let stretch = elevation.at(along);
    let reaches = |course: &Band| stretch.walling().around([course.bottom, course.bottom + height]);
    stretch.first_course().and_then(reaches).is_some()
}
