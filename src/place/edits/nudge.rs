//! Moves and turns an instance from where the rules put it.

use glam::{DVec2, DVec3};

use crate::{
    model::{Instance, Override},
    place::{
        Setup,
        output::{Pose, direction, yaw},
    },
};

/// `wall_turn` is the unit vector by which its wall has turned since the edit was made. It turns
/// about `pivot`, which counts from its own place.
pub(super) fn nudge(
    mut instance: Instance,
    edit: &Override,
    wall_turn: DVec2,
    pivot: DVec2,
    setup: &Setup,
) -> Instance {
    if edit.yaw != 0.0 {
        let place: DVec3 = setup
            .palette
            .find(instance.piece)
            .map_or(instance.position, |variant| Pose::recover(&instance, variant).0);
        let place = place + pivot.extend(0.0);
        let turn = yaw(direction(edit.yaw));
        instance.position = place + turn * (instance.position - place);
        instance.rotation = (turn * instance.rotation.as_dquat()).normalize().as_quat();
    }
    instance.position += wall_turn.rotate(edit.offset.truncate()).extend(edit.offset.z);
    instance
}
