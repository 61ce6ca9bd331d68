//! Where an instance stands and which way it faces, in the terms of the curve that made it.

use glam::{DVec2, DVec3};

use crate::{
    model::{Instance, Role, Seat},
    place::{Setup, output::Pose},
};

/// Whether pieces of `role` stand in the line of a wall.
pub(super) fn is_in_wall(role: Role) -> bool {
    role.row().seat == Seat::Wall
}

/// Whether they stand in the corner of a room.
pub(super) fn is_in_corner(role: Role) -> bool {
    role.row().seat == Seat::Corner
}

/// Whether they lie across a room.
pub(super) fn is_surface(role: Role) -> bool {
    role.row().seat == Seat::Surface
}

/// Whether they belong to a point at which walls meet.
pub(super) fn is_at_joint(role: Role) -> bool {
    role == Role::Corner || is_in_corner(role)
}

/// From a piece's place to that of its id. A prop's place is its corner.
pub(super) fn id_lead(role: Role) -> DVec2 {
    DVec2::splat(if is_in_corner(role) { 4.0 } else { 0.0 })
}

pub(super) fn place(instance: &Instance) -> DVec2 {
    instance.id.place() - id_lead(instance.role)
}

/// A unit vector. A prop faces out of its corner.
pub(super) fn front(instance: &Instance, setup: &Setup) -> DVec2 {
    match setup.palette.find(instance.piece).map(|variant| Pose::recover(instance, variant)) {
        Some((at, ..)) if is_in_corner(instance.role) => {
            (at.truncate() - place(instance)).normalize_or(DVec2::Y)
        }
        Some((_, axis, _)) => axis.perp(),
        None => (instance.rotation.as_dquat() * DVec3::Y).truncate().normalize_or(DVec2::Y),
    }
}

/// Whether it is the floor, the ceiling or the roof of a whole room.
pub(super) fn is_slab(instance: &Instance, setup: &Setup) -> bool {
    is_surface(instance.role) && setup.palette.find(instance.piece).is_none()
}
