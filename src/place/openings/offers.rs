//! The automatic doorways that one run could have, and whether they lead anywhere.

use std::{cell::RefCell, rc::Rc};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    approach::Approach,
    door_rule,
    doorways::{DoorRequest, Doorway},
    markers::rooms_of,
};
use crate::{
    place::site::Site,
    plan::{Line, RoomKey, Run},
};

/// How good a door is, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// None fits, or a player may have no room on one side.
    Poor,
    Arch,
    Clear,
}

/// The automatic doorways that a run would have, if it were chosen.
pub(super) struct Offer {
    /// More than one where a corridor's side is pinched between them, as at a fork.
    pub doorways: SmallVec<[Doorway; 1]>,
    /// That of the best of them.
    pub grade: Grade,
    /// For each end of the run, whether a player can walk from there to its nearest doorway.
    pub is_open: [bool; 2],
    pub is_pinched: bool,
}

/// Those that one tile has worked out, since all the runs of a wall ask for that of its best.
#[derive(Default)]
pub(super) struct Offers(RefCell<FxHashMap<[i32; 4], Rc<Offer>>>);

impl Offers {
    pub fn of(&self, site: &Site, run: &Run) -> Rc<Offer> {
        self.0.borrow_mut().entry(run.key()).or_insert_with(|| Offer::of(site, run).into()).clone()
    }
}

impl Offer {
    fn of(site: &Site, run: &Run) -> Self {
        let line = Line::of(run);
        let request = |[from, to]: [f64; 2]| DoorRequest::automatic((from + to) / 2.0, [from, to]);
        let fit = |requests: &[DoorRequest]| {
            door_rule::doorways_for(site, &line, requests).into_iter().flatten()
        };
        let mut doorways: SmallVec<[Doorway; 1]> = fit(&[request([0.0, line.length])]).collect();
        let pinches = pinches(site, &line);
        if !pinches.is_empty() {
            let stops: Vec<f64> =
                [0.0].into_iter().chain(pinches.iter().copied()).chain([line.length]).collect();
            let mut lanes: Vec<DoorRequest> =
                stops.array_windows().map(|&lane| request(lane)).collect();
            lanes.retain(|&lane| fit(&[lane]).any(|doorway| doorway.is_clear));
            let each: SmallVec<[Doorway; 1]> =
                fit(&lanes).filter(|doorway| doorway.is_clear).collect();
            if each.len() > 1 {
                doorways = each;
            }
        }
        let alongs = [doorways.first(), doorways.last()]
            .map(|doorway| doorway.map_or(0.0, |doorway| doorway.along));
        let clear = doorways.iter().filter(|doorway| doorway.is_clear);
        let grades = clear.map(|it| if it.is_arch() { Grade::Arch } else { Grade::Clear });
        Self {
            grade: grades.max().unwrap_or(Grade::Poor),
            is_open: [
                pinches.iter().all(|&at| at > alongs[0]),
                pinches.iter().all(|&at| at < alongs[1]),
            ],
            is_pinched: !pinches.is_empty(),
            doorways,
        }
    }
}

/// Where a corridor that runs along `line` is too narrow to walk, and so needs a door on each side.
fn pinches(site: &Site, line: &Line) -> SmallVec<[f64; 2]> {
    let side = line.run.sides.iter().position(|space| space.room == RoomKey::CORRIDOR);
    side.filter(|_| site.setup.layout.has_narrow_places()).map_or_else(SmallVec::new, |side| {
        Approach::new(site, line, [0.0, line.length])
            .pinches(side, |run| rooms_of(run) == rooms_of(&line.run))
    })
}
