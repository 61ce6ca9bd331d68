//! The two stages that decide on doorways and gates: one proposes them, and one thins them out.
//!
//! `door_rule.rs` says where doors go, and `gates.rs` where gates do.

mod approach;
mod arch;
mod door_rule;
mod doorways;
mod fit;
mod gate_rivals;
mod gates;
mod marker_warnings;
mod markers;
mod nearby;
mod offers;
mod sizes;

pub(super) use doorways::Doorway;
pub(super) use markers::Marker;

use self::{gates::Gate, offers::Offers};
use crate::{
    base::Warning,
    geometry::{Rect, to_mm},
    memo::Tile,
    place::{Setup, output::Builder, site::Site},
};

#[derive(Default, PartialEq)]
pub(crate) struct Openings {
    /// In the runs that start in the tile: by run, then along it.
    doorways: Vec<Doorway>,
    pub gates: Vec<Gate>,
    pub warnings: Vec<Warning>,
}

impl Openings {
    /// The doorways, then the gates.
    pub fn all(&self) -> impl Iterator<Item = &Doorway> {
        self.doorways.iter().chain(self.gates.iter().map(|gate| &gate.doorway))
    }

    fn unless_empty(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }

    /// Where the readers of two values of a tile can tell them apart.
    pub fn changed_part(_: Tile, old: Option<&Self>, new: Option<&Self>) -> Rect {
        let none = Self::default();
        let only_in = |these: &Self, others: &Self| {
            let doorways =
                these.doorways.iter().filter(|doorway| !others.doorways.contains(doorway));
            let gates = these.gates.iter().filter(|gate| !others.gates.contains(gate));
            doorways
                .map(|doorway| Rect::at(doorway.line.run.from))
                .chain(gates.map(Gate::bounds))
                .fold(Rect::EMPTY, Rect::union)
        };
        let (old, new) = (old.unwrap_or(&none), new.unwrap_or(&none));
        only_in(old, new).union(only_in(new, old))
    }
}

/// Every doorway and every candidate for a gate.
pub(crate) fn propose(site: &Site) -> Option<Openings> {
    let mut openings = Openings { gates: gates::candidates(site), ..Openings::default() };
    openings.gates.extend(gates::marked(site));
    let offers = Offers::default();
    for run in site.plan.own_runs().iter().filter(|run| site.plan.rect.contains(run.from)) {
        door_rule::apply(site, run, &offers, &mut openings);
    }
    openings.doorways.sort_by_key(|doorway| doorway.line.run.key());
    openings.warnings.extend(marker_warnings::lost_markers(site));
    openings.warnings.extend(marker_warnings::blind_markers(site));
    openings.unless_empty()
}

/// The proposed openings, less the gates that lose and what markers remove.
pub(crate) fn settle(site: &Site) -> Option<Openings> {
    let none = Openings::default();
    let own = site.own_openings.unwrap_or(&none);
    let is_kept = |doorway: &Doorway| !door_rule::is_removed(doorway, site);
    let settled = Openings {
        doorways: own.doorways.iter().copied().filter(is_kept).collect(),
        gates: own
            .gates
            .iter()
            .copied()
            .filter(|gate| gate.stands(site) && is_kept(&gate.doorway))
            .collect(),
        warnings: own
            .warnings
            .iter()
            .cloned()
            .chain(marker_warnings::idle_removers(site))
            .collect(),
    };
    settled.unless_empty()
}

/// Hands on the warnings that the site's openings have given.
pub(super) fn report(site: &Site, out: &mut Builder) {
    out.chunk.warnings.extend(site.own_openings.iter().flat_map(|own| &own.warnings).cloned());
}

/// The tiles that the gates of `tile` cross. The middle of one may lie where nothing is drawn.
pub(super) fn crossed_by_gates(openings: &Openings, tile: Tile, setup: &Setup) -> Vec<Tile> {
    let reach = to_mm(1.0 + setup.skins.overrun());
    let under = |gate: &Gate| setup.tiling.tiles_under(tile.storey, gate.bounds().grown(reach));
    openings.gates.iter().flat_map(under).collect()
}
