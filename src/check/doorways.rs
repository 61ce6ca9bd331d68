//! Doorways that are too small for the agent: the usual reason why a room with a door is cut off.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Agent, proxy};
use crate::{
    base::{Subject, Warning},
    kit::{Digest, Piece},
    level::Snapshot,
    model::{Instance, Role},
};

/// One warning for each size of opening that is too small, at the first doorway of that size.
pub(super) fn too_small(snapshot: &Snapshot, agent: Agent) -> Vec<Warning> {
    let (mut lintels, mut sizes) = (FxHashMap::default(), BTreeMap::<_, (Instance, usize)>::new());
    snapshot.instances().filter(|instance| instance.role == Role::Doorway).for_each(|doorway| {
        let Some(piece) = snapshot.piece(doorway.piece) else { return };
        let lintel = *lintels.entry(doorway.piece).or_insert_with(|| lintel(piece, snapshot));
        let frame = doorway.standard_frame(piece);
        let (width, height) = (frame.x_axis.length() * piece.width, frame.z_axis.length() * lintel);
        if width < 2.0 * agent.radius || height < agent.height - 0.2 {
            sizes.entry([width, height].map(|cm| cm.round() as i64)).or_insert((doorway, 0)).1 += 1;
        }
    });
    let warning = |([width, height], (first, count)): ([i64; 2], (Instance, usize))| {
        let doorways =
            if count == 1 { "a doorway is".into() } else { format!("{count} doorways are") };
        let message = format!(
            "{doorways} {width} cm wide and {height} cm high, and the player needs {} by {}. \
             Doorways scale with unit and with the height of their room: raise those, or use a kit of this size.",
            2.0 * agent.radius,
            agent.height
        );
        let frame = snapshot.piece(first.piece).map(|piece| first.standard_frame(piece));
        let floor = frame.map_or(first.position.z, |frame| frame.translation.z);
        let at = first.id.place().extend(floor);
        Warning::new("doorway_too_small", message).at(at).about(Subject::Instance(first.id.0))
    };
    sizes.into_iter().map(warning).collect()
}

/// The height of the top of the opening, in the piece's standard frame.
fn lintel(piece: &Piece, snapshot: &Snapshot) -> f64 {
    let Digest { lintel, bounds, .. } = Digest::of(piece);
    match piece.mesh {
        Some(_) if lintel > 0.0 => lintel,
        Some(_) => bounds.max.z,
        None => proxy::lintel(piece, snapshot.kit().map(Arc::as_ref)),
    }
}
