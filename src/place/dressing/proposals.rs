//! The groups that a tile's sockets propose, and which of them stay.

use std::sync::Arc;

use glam::dvec3;

use super::{
    Obstacles,
    arrangement::Member,
    cells::{self, Cell, Expanse, Wanted},
    changed_bounds,
    faces::{Face, Grain},
    filed_near,
    group::Group,
    lamps, on_walls, open_floor, runs,
    scheme::RuleSet,
    surroundings::Surroundings,
};
use crate::{
    geometry::{Rect, Sieve},
    memo::{Reads, Stage, Tile},
    model::{InstanceId, Role, Socket},
    place::{
        Setup,
        heights::Elevations,
        output::{Builder, Chunk, Slot},
        site::Site,
    },
    plan::Space,
};

/// The slots of an id that each kind of socket has. Members that share one differ in their places.
const SLOTS_PER_SOCKET: usize = 8;

#[derive(PartialEq)]
pub(crate) struct Proposals(Vec<Group>);

/// Calls its last argument with each cell of a given grain.
type Divider<'d> = &'d dyn Fn(Grain, Wanted, &mut dyn FnMut(Cell));

impl Proposals {
    pub fn of(site: Site, obstacles: &Stage<Obstacles>) -> Option<Self> {
        let (unread, elevations) = (Reads::on(site.storey()), Elevations::default());
        let site = site.keeping(&elevations);
        let (around, mut out) = (&Surroundings::new(site, obstacles, &unread), Vec::new());
        for face in &Face::near(around) {
            if face.is_walled && face.reaches_tile(around) {
                against(face, around, &mut out);
            }
            let divide: Divider =
                &|grain, _, each| cells::across(face, grain, around, &mut |it| each(it));
            in_cells(face.space, divide, around, &mut out);
        }
        for expanse in Expanse::all(around) {
            let divide: Divider = &|grain, wanted, each| expanse.cells(grain, wanted, around, each);
            in_cells(expanse.space, divide, around, &mut out);
        }
        out.shrink_to_fit();
        (!out.is_empty()).then_some(Self(out))
    }

    pub fn changed_part(_: Tile, old: Option<&Self>, new: Option<&Self>) -> Rect {
        let [old, new] = [old, new].map(|all| all.map_or(&[][..], |all| &all.0));
        changed_bounds(old, new, |group| group.bounds)
    }

    /// `bare`, with each group of `tile` that clashes with none of a higher rank.
    pub fn settle(
        all: &Stage<Self>,
        tile: Tile,
        bare: Option<&Arc<Chunk>>,
        setup: &Setup,
        reads: &Reads,
    ) -> Option<Chunk> {
        let Some(Self(own)) = all.get(tile).map(AsRef::as_ref) else {
            return Chunk::furnished(bare, None);
        };
        let rect = own.iter().map(|group| group.bounds).fold(Rect::EMPTY, Rect::union);
        // Equal ranks are parted by tile and by order, so that exactly one of two twins stays.
        let mut rivals: Vec<(&Group, (Tile, usize))> = Vec::new();
        for (home, Self(groups)) in filed_near(all, tile.storey, rect, setup.tiling, reads) {
            let near = groups.iter().zip(0..).filter(|(group, _)| group.bounds.touches(rect));
            rivals.extend(near.map(|(group, index)| (group, (home, index))));
        }
        let rivals = Sieve::new(rivals, rect, |(group, _)| group.bounds);
        let mut out = Builder::new(setup, tile);
        out.chunk.others.reserve(own.iter().map(|group| group.members.len()).sum());
        for (group, index) in own.iter().zip(0..) {
            let is_ousted = rivals.touching(group.bounds).any(|&(rival, order)| {
                (rival.rank, order) > (group.rank, (tile, index)) && group.clashes_with(rival)
            });
            if !is_ousted {
                put(group, &mut out);
            }
        }
        Chunk::furnished(bare, out.finish())
    }
}

fn against(face: &Face, around: &Surroundings, out: &mut Vec<Group>) {
    lamps::along_wall(face, around, out);
    for set in &around.scheme(face.space).sets {
        match set.socket {
            Socket::Wall | Socket::OnWall => on_walls::in_bays(face, set, around, out),
            Socket::Corner => on_walls::in_corner(face, set, around, out),
            Socket::WallRun => runs::along(face, set, around, out),
            Socket::CeilingRun if set.spacing.is_none() => runs::along(face, set, around, out),
            Socket::CeilingRun | Socket::Middle | Socket::Ceiling | Socket::OnPiece => {}
        }
    }
}

fn in_cells(space: Space, divide: Divider, around: &Surroundings, out: &mut Vec<Group>) {
    let (scheme, grain) = (around.scheme(space), lamps::grain(space));
    let is_across = |set: &&RuleSet| set.socket == Socket::CeilingRun && set.spacing.is_some();
    if around.setup.settings.lights || scheme.sets.iter().any(|set| is_across(&set)) {
        divide(grain, &|_| true, &mut |cell| {
            lamps::on_ceiling(cell, around, out);
            for set in scheme.sets.iter().filter(is_across) {
                runs::across(cell, set, grain.pitch, around, out);
            }
        });
    }
    for set in &scheme.sets {
        let fill = match set.socket {
            Socket::Middle => open_floor::in_middle,
            Socket::Ceiling => open_floor::on_ceiling,
            _ => continue,
        };
        let wanted = |number| {
            set.socket != Socket::Middle || open_floor::block(number, set, around).is_some()
        };
        divide(open_floor::grain(set, around), &wanted, &mut |cell| fill(cell, set, around, out));
    }
}

/// Whether the dressing with this id hangs from a ceiling, or runs along under it.
pub(crate) fn is_overhead(id: InstanceId) -> bool {
    let socket = usize::from(id.slot()).checked_sub(1).map(|slot| slot / SLOTS_PER_SOCKET);
    id.role() == Some(Role::Dressing)
        && [Socket::Ceiling, Socket::CeilingRun].iter().any(|&it| socket == Some(it as usize))
}

fn put(group: &Group, out: &mut Builder) {
    for (index, &Member { variant, at, axis, stretch }) in group.members.iter().enumerate() {
        let variant = &out.setup.palette.variants[variant as usize];
        let (role, slot) = match group.lamp {
            Some(_) => (Role::Light, group.socket as usize),
            None => (
                Role::Dressing,
                1 + group.socket as usize * SLOTS_PER_SOCKET + index % (SLOTS_PER_SOCKET - 1),
            ),
        };
        let id = out.slotted(role, slot as u16, at.truncate(), false);
        let (stretch, bounds) = (dvec3(stretch, 1.0, 1.0), variant.bounds);
        let middle = axis.rotate((bounds.centre() * stretch).truncate());
        let lift = at.z - bounds.min.z - variant.lift;
        out.put_as(role, Slot { id, at: at.truncate() - middle, axis, stretch, lift }, variant);
        out.chunk.lamps.extend(group.lamp.map(|(lamp, _)| (id, lamp)));
    }
}
