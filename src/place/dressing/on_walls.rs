//! Dressing that stands against a wall or in a corner, or that hangs on a wall.

use super::{
    arrangement::Arrangement,
    faces::{Face, Grain, LONGEST_CENTRED},
    group::{Group, Spot, rank},
    scheme::RuleSet,
    surroundings::Surroundings,
};
use crate::{
    base::hash,
    geometry::heading,
    model::Socket,
    place::heights::is_walled,
    plan::{Line, Run},
};

/// Lengths are centimetres, for dressing at its own size.
const USUAL_SPACING: f64 = 400.0;
const USUAL_HEIGHT: f64 = 170.0;
/// The furthest that a group moves from the middle of its bay to miss something.
const SLIDE: f64 = 130.0;
/// A piece that hangs this far off its wall still seems to be on it.
const UNSEEN_GAP: f64 = 12.0;
/// A wall that is this high will do for anything.
const WALL_NEEDED: f64 = 260.0;
/// How many rules are tried at a socket before it is left empty.
const TRIES: usize = 3;

/// Fills each bay of `face` that wins its roll.
pub(super) fn in_bays(face: &Face, set: &RuleSet, around: &Surroundings, out: &mut Vec<Group>) {
    let usual = USUAL_SPACING * around.setup.schemes.scale;
    let pitch = set.spacing.unwrap_or(usual).max(set.longest + 1.0).max(20.0);
    // A spacing that is asked for is kept, so its bays are never made shorter than their pieces.
    let rounding = if pitch < 1.5 * set.longest { 0.0 } else { 0.5 };
    let salt = set.salt ^ face.axis.x.round().to_bits();
    let lot_at = |along| around.lot(face.at(along, 50.0), face.space, salt);
    for bay in face.bays(Grain::new(pitch, around.standoff, rounding), around) {
        let lot = lot_at(bay.middle) ^ if pitch < 200.0 { bay.number as u64 } else { 0 };
        let share = if set.socket == Socket::Wall { 0.9 } else { 0.55 };
        if hash::fraction(hash::combine(lot, 2)) >= face.share_of(pitch) {
            continue;
        }
        if !around.holds(face.at(bay.middle, 1.0)) || !around.is_filled(set, lot, share) {
            continue;
        }
        let mut rules = set.drawn(lot);
        let Some(first) = rules.next() else { continue };
        // Two of a kind in a row give a generator away.
        let is_repeat =
            !set.is_own && std::ptr::eq(first, set.winner(lot_at(bay.middle - bay.length)));
        let [before, after] = if is_repeat { [None, Some(first)] } else { [Some(first), None] };
        let fitted = before.into_iter().chain(rules).chain(after).take(TRIES).find_map(|rule| {
            let longest =
                (bay.length / (around.variant(rule.variant).bounds.size().x + 1.0)) as u32;
            let row = rule.row.min(longest.max(1));
            let rows = [row, row.div_ceil(2)].into_iter().take(if row > 2 { 2 } else { 1 });
            rows.into_iter().find_map(|row| {
                let all = Arrangement::of(rule, row, lot, face.space, around);
                let slack = (bay.length - all.size().x) / 2.0;
                let mount =
                    Mount::new(face, set.socket, around).at_height(rule.height, &all, around);
                let slides = [0.0, slack.min(SLIDE), -slack.min(SLIDE)];
                slides.into_iter().take_while(|_| slack > -0.01).find_map(|slide| {
                    let rank = rank(Some(set.socket), set.is_own, 0.0, lot);
                    mount.fit(&all, bay.middle + slide, rule.clearance, rank, around)
                })
            })
        });
        out.extend(fitted);
    }
}

/// Fills the corner at the start of `face`, if that is square enough and wins its roll.
pub(super) fn in_corner(face: &Face, set: &RuleSet, around: &Surroundings, out: &mut Vec<Group>) {
    let is_square = |run: &Run| heading(run.to - run.from).0.dot(face.axis).abs() < 0.5;
    if face.extent[0] != 0.0 || !face.beside[0].is_some_and(is_square) {
        return;
    }
    let lot = around.lot(face.at(80.0, 80.0), face.space, set.salt);
    if !around.holds(face.at(1.0, 1.0)) || !around.is_filled(set, lot, 0.6) {
        return;
    }
    out.extend(set.drawn(lot).take(TRIES).find_map(|rule| {
        let all = Arrangement::of(rule, rule.row, lot, face.space, around);
        let (mount, size) = (Mount::new(face, set.socket, around), all.size());
        let rank = rank(Some(set.socket), set.is_own, 0.0, lot);
        // The second place is for a corner that has a post in it.
        let mut starts = [2.0, 10.0].into_iter().map(|gap| around.standoff + gap);
        starts.find_map(|start| {
            let is_on_wall = start + size.x <= face.extent[1];
            mount
                .fit(&all, start + size.x / 2.0, rule.clearance, rank, around)
                .filter(|_| is_on_wall)
        })
    }));
}

/// How something is held against a face.
#[derive(Clone, Copy)]
pub(super) struct Mount<'f, 'a> {
    face: &'f Face<'a>,
    socket: Socket,
    /// From the wall's line to its back.
    gap: f64,
    /// The height of its foot.
    foot: f64,
}

impl<'f, 'a> Mount<'f, 'a> {
    pub fn new(face: &'f Face<'a>, socket: Socket, around: &Surroundings) -> Self {
        let (setup, standoff) = (around.setup, around.standoff);
        let surface = setup.clearances.wall_faces[usize::from(face.is_doubled)] + 0.2;
        // Where walls stretch, one end moves every pillar. What hangs clear of them all stays put.
        let clears_pillars = !setup.layout.expects_exact_lengths()
            && face.whole_length() > LONGEST_CENTRED
            && standoff - surface <= UNSEEN_GAP;
        let gap = if socket == Socket::OnWall && !clears_pillars { surface } else { standoff };
        Self { face, socket, gap, foot: face.space.floor() }
    }

    /// Lifts what hangs to a rule's `height`.
    pub fn at_height(self, height: Option<f64>, all: &Arrangement, around: &Surroundings) -> Self {
        let (space, size) = (self.face.space, all.size().z);
        let middle = match (self.socket, height) {
            (Socket::Wall | Socket::Corner, _) => return self,
            (_, Some(height)) if height < 0.0 => space.height() + height,
            (_, Some(height)) => height,
            (Socket::WallRun, None) => space.height() - 60.0 - size / 2.0,
            (_, None) => USUAL_HEIGHT * around.setup.schemes.scale,
        };
        Self { foot: space.floor() + (middle - size / 2.0).max(0.0), ..self }
    }

    /// The group with its middle `along` the face, if there is room for it.
    pub fn fit(
        &self,
        all: &Arrangement,
        along: f64,
        clearance: Option<f64>,
        rank: u64,
        around: &Surroundings,
    ) -> Option<Group> {
        let Self { face, socket, gap, foot } = *self;
        let at = face.at(along, gap + all.size().y / 2.0);
        let (space, axis, gap) = (face.space, face.axis, Some(gap));
        let group = Group::new(
            all,
            Spot { socket, space, at: at.extend(foot), axis, gap, clearance, rank },
        );
        // The edge of a mezzanine is a wall in the plan, but may be open along some of its length.
        let has_wall_behind = || {
            let (line, top) = (Line::of(face.run), group.heights[1] - space.floor());
            let ends =
                [-0.5, 0.5].map(|end| line.locate(face.at(along + end * all.size().x, 0.0)).x);
            ends.iter().all(|end| {
                is_walled(&around.site, &line, end.clamp(0.0, line.length), top.min(WALL_NEEDED))
            })
        };
        let is_flat = around.setup.settings.stacking.is_flat;
        (around.has_room_for(&group, face.beside) && (is_flat || has_wall_behind()))
            .then_some(group)
    }
}
