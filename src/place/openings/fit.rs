//! Finds the place and the size of each doorway that one run is asked for.

use smallvec::SmallVec;

use super::{
    approach::Approach,
    doorways::{DoorRequest, Doorway, keep_out},
    sizes::{Size, gate_for, opening, sizes_for},
};
use crate::{
    kit::PieceKind,
    place::{EXACT, Setup, WALKWAY, site::Site, walls::Joint},
    plan::{Arm, Line},
};

/// How many units an automatic door may move to get off stairs.
const DETOUR: i32 = 6;
/// Markers that are nearer to each other than this many centimetres ask for one doorway.
const ONE_PLACE: f64 = 40.0;
/// The longest run of the lattice, in centimetres, whose joints give way to crowded doorways.
const LONGEST_DISPLACING: f64 = 1000.0;
/// Off the lattice, a doorway looks for room in steps of this many centimetres.
const NUDGE: f64 = 10.0;
/// A doorway leaves no wall shorter than this beside a joint, since it would end where a mitre does.
const SCRAP: f64 = 2.0;
/// A slim post stands only where room is short, so it may take this much more of an opening.
const SLIM_PLAY: f64 = 8.0;

/// What the joint at one end of a run takes from it.
#[derive(Clone, Copy)]
struct Margin {
    /// No piece may start nearer than this.
    setback: f64,
    /// No opening may start nearer than this.
    clearance: f64,
}

/// A doorway for each of `requests`, where there is room for it.
pub(super) fn fit(
    site: &Site,
    line: &Line,
    requests: &[DoorRequest],
) -> SmallVec<[Option<Doorway>; 2]> {
    let margins = [false, true].map(|is_reversed| {
        let arm = Arm { run: &line.run, is_reversed };
        let arms = site.plan.arms(arm.root());
        let (joint, index) =
            (Joint::of(site, &arms), arms.iter().position(|other| other.is(arm)).unwrap_or(0));
        let play = if matches!(joint, Joint::SlimPost) { SLIM_PLAY } else { 0.0 };
        let clearance = joint.radius(site.setup).map_or(0.0, |radius| radius - play);
        let whole = Margin { setback: joint.setback(site, &arms, index), clearance };
        [
            whole,
            if matches!(joint, Joint::Piece { .. }) {
                Margin { setback: 0.0, clearance }
            } else {
                whole
            },
        ]
    });
    let attempt = |displaces_joints: bool| {
        let fitter = Fitter {
            site,
            line,
            margins: margins.map(|end| end[usize::from(displaces_joints)]),
            displaces_joints,
        };
        let mut fitted = SmallVec::<[Option<Doorway>; 2]>::new();
        for request in fitter.packed(requests) {
            fitted.push(request.and_then(|request| fitter.fit(&request, &fitted)));
        }
        fitted
    };
    let worth = |fitted: &[Option<Doorway>]| {
        let granted = fitted
            .iter()
            .zip(requests)
            .filter_map(|(doorway, request)| Some((doorway.as_ref()?, request)));
        granted
            .map(|(doorway, request)| {
                2 + usize::from(is_as_wanted(doorway, request, site.setup))
                    + 2 * usize::from(doorway.is_clear)
            })
            .sum::<usize>()
    };
    let between_joints = attempt(false);
    let widest = site.setup.palette.sizes(PieceKind::Doorway).last().map_or(0.0, |size| size.span);
    let is_long = line.length
        > LONGEST_DISPLACING.max(widest + margins[0][0].setback + margins[1][0].setback);
    if is_long && site.setup.layout.keeps_joints_of_long_walls()
        || worth(&between_joints) == 5 * requests.len()
    {
        return between_joints;
    }
    let displacing = attempt(true);
    if worth(&displacing) > worth(&between_joints) { displacing } else { between_joints }
}

fn is_as_wanted(doorway: &Doorway, request: &DoorRequest, setup: &Setup) -> bool {
    sizes_for(request.width, f64::MAX, setup)
        .next()
        .is_some_and(|wanted| doorway.span > wanted.span - EXACT)
}

/// How far a doorway may be from where its marker asks for it.
fn furthest_move(span: f64, setup: &Setup) -> f64 {
    setup.settings.door_reach.max(2.0 * span)
}

struct Fitter<'a> {
    site: &'a Site<'a>,
    line: &'a Line,
    margins: [Margin; 2],
    displaces_joints: bool,
}

impl Fitter<'_> {
    /// `requests` less those that repeat one, each moved back as far as the later ones need.
    fn packed(&self, requests: &[DoorRequest]) -> SmallVec<[Option<DoorRequest>; 2]> {
        let (setup, mut end) = (self.site.setup, self.line.length - self.margins[1].setback);
        let mut packed: SmallVec<_> = requests.iter().copied().map(Some).collect();
        for (index, request) in requests.iter().enumerate().rev() {
            let span = sizes_for(request.width, end, setup).next().map_or(0.0, |size| size.span);
            let along =
                request.along.min(end - span / 2.0).max(request.along - furthest_move(span, setup));
            let is_repeat = index > 0 && request.along - requests[index - 1].along < ONE_PLACE;
            packed[index] = (!is_repeat).then_some(DoorRequest { along, ..*request });
            end = if is_repeat { end } else { along - span / 2.0 };
        }
        packed
    }

    fn fit(&self, request: &DoorRequest, earlier: &[Option<Doorway>]) -> Option<Doorway> {
        let setup = self.site.setup;
        let start = earlier
            .iter()
            .flatten()
            .map(|other| other.along + other.span / 2.0)
            .fold(self.margins[0].setback, f64::max);
        let room = self.line.length - self.margins[1].setback - start;
        let detour = f64::from(DETOUR + 2) * setup.unit
            + setup.settings.door_reach
            + request.width.unwrap_or(0.0);
        let approach =
            Approach::new(self.site, self.line, [request.along - detour, request.along + detour]);
        let mut doorways = sizes_for(request.width, room, setup).filter_map(|size| {
            let along = self.place(request, size, start, &approach)? + size.span / 2.0;
            let doorway = self.doorway(request, size, along);
            let is_clear = (request.lane[0]..=request.lane[1]).contains(&doorway.along)
                && approach.is_clear(doorway.along);
            Some(Doorway { is_clear, ..doorway })
        });
        // A narrower doorway may fit where there is room, but a marker's own width counts for more.
        let first = doorways.next()?;
        let is_settled = first.is_clear || request.marker.is_some();
        Some(if is_settled {
            first
        } else {
            doorways.find(|doorway| doorway.is_clear).unwrap_or(first)
        })
    }

    /// A gate, where the doorway would take all of a wall that has no joints left.
    fn doorway(&self, request: &DoorRequest, size: Size, along: f64) -> Doorway {
        let (setup, length) = (self.site.setup, self.line.length);
        let doorway = Doorway {
            line: *self.line,
            along,
            kind: PieceKind::Doorway,
            size: size.index,
            span: size.span,
            width: opening(size.width, size.span),
            is_widened: size.span > size.set.span,
            is_clear: true,
            has_leaf: request.has_leaf,
            is_automatic: request.marker.is_none(),
            displaces_joints: self.displaces_joints,
        };
        let is_open_ended =
            self.displaces_joints && self.margins.iter().all(|end| end.setback == 0.0);
        let is_all = is_open_ended
            && !doorway.is_widened
            && length - size.span < setup.clearances.wall_reach;
        gate_for(length, setup).filter(|_| is_all).map_or(doorway, |(size, gate)| Doorway {
            along: length / 2.0,
            kind: PieceKind::Gate,
            size,
            span: gate.span,
            width: opening(gate.width, gate.span),
            ..doorway
        })
    }

    /// Where a doorway of `size` begins, if the wall is free from `start` on.
    fn place(&self, request: &DoorRequest, size: Size, start: f64, way: &Approach) -> Option<f64> {
        let (setup, end) = (self.site.setup, self.line.length - self.margins[1].setback);
        // A substitute is the last resort, so posts may cover all but a walkway of its opening.
        let clear = if size.set.is_substitute { size.width.min(WALKWAY) } else { size.width };
        let jamb = if clear > 0.0 { (size.span - clear) / 2.0 } else { f64::MAX };
        let first = start.max(self.margins[0].clearance - jamb);
        let last = end.min(self.line.length - self.margins[1].clearance + jamb) - size.span;
        if last < first - EXACT {
            return None;
        }
        let wanted = (request.along - size.span / 2.0).min(last).max(first);
        let joints = [(self.margins[0], first), (self.margins[1], last)];
        let beside =
            joints.into_iter().find(|(end, at)| end.setback > 0.0 && (at - wanted).abs() < SCRAP);
        let wanted = beside.map_or(wanted, |(_, at)| at.max(first));
        if request.marker.is_some()
            && wanted + size.span / 2.0 - request.along > furthest_move(size.span, setup)
        {
            return None;
        }
        let nearest = setup.layout.nearest_place(start, wanted);
        let cost = |begin: f64| {
            let is_ragged = setup.layout.expects_exact_lengths()
                && ![begin - start, end - begin - size.span]
                    .iter()
                    .all(|&rest| setup.lengths.is_exact(rest));
            let is_on_stairs = request.marker.is_none()
                && self.site.is_on_stairs(&keep_out(
                    self.line,
                    begin + size.span / 2.0,
                    size.span,
                    setup,
                ));
            (begin - wanted).abs() / setup.unit
                + 1.5 * f64::from(is_ragged)
                + f64::from(2 * DETOUR) * f64::from(is_on_stairs)
        };
        let fits = |begin: &f64| (first - EXACT..last + EXACT).contains(begin);
        let cheapest = |steps: i32, step: f64, test: &dyn Fn(&f64) -> bool| {
            let places = (-steps..=steps)
                .map(|count| nearest + f64::from(count) * step)
                .filter(fits)
                .filter(test);
            places
                .map(|begin| (begin, cost(begin)))
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|best| best.0)
        };
        let best = match fits(&nearest) && cost(nearest) <= 0.5 {
            true => nearest,
            false => {
                cheapest(if request.marker.is_some() { 1 } else { DETOUR }, setup.unit, &|_| true)
                    .unwrap_or(wanted)
            }
        };
        let is_clear = |begin: &f64| {
            let along = begin + size.span / 2.0;
            (request.lane[0]..=request.lane[1]).contains(&along) && way.is_clear(along)
        };
        if is_clear(&best) {
            return Some(best);
        }
        let step = setup.layout.in_cells(NUDGE, f64::ceil);
        let furthest = if request.marker.is_some() {
            setup.settings.door_reach
        } else {
            f64::from(DETOUR) * setup.unit
        };
        let steps = (furthest.min(last - first + step) / step) as i32;
        Some(cheapest(steps, step, &is_clear).unwrap_or(best))
    }
}
