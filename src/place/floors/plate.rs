//! Makes the mesh of a slab, unless the last cook made the same one.

use std::{borrow::Cow, cell::OnceCell};

use glam::{DVec2, Vec2};

use super::decks::{Deck, ROOF_DEPTH};
use crate::{
    base::hash,
    geometry::{Polygon, segment::order, snap},
    kit::{Piece, SLAB_DEPTH},
    mesh::{Mesh, Slab, UV_LENGTH},
    model::InstanceId,
    place::{
        Setup,
        output::{Builder, Materials, Slot},
    },
    plan::Theme,
};

/// UVs start afresh this often, which no texture shows and which keeps them precise.
const UV_PERIOD: f64 = 16.0 * UV_LENGTH as f64;

/// The outline of a slab, which a floor and its ceiling share.
pub(super) struct Plate<'a> {
    polygons: Cow<'a, [Polygon]>,
    origin: DVec2,
    /// Of those two.
    hash: u64,
    slab: OnceCell<Slab>,
}

impl<'a> Plate<'a> {
    pub fn new(polygons: Cow<'a, [Polygon]>, origin: DVec2) -> Self {
        let rings = polygons.iter().flatten();
        let hash = rings.fold(order(snap(origin)) as u64, |hash, ring| {
            let start = hash::combine(hash, ring.len() as u64);
            ring.iter().fold(start, |hash, &point| hash::scramble(hash ^ order(point) as u64))
        });
        Self { polygons, origin, hash, slab: OnceCell::new() }
    }

    pub fn cast(&self, deck: Deck, lift: f64, theme: Theme, out: &mut Builder) {
        let (role, setup) = (deck.kind().role(), out.setup);
        let id = match deck.slot() {
            Some(slot) => out.slotted(role, slot, self.origin, false),
            None => InstanceId::new(role, out.storey, self.origin, false),
        };
        let slot = Slot { lift, ..Slot::new(id, self.origin, DVec2::X) };
        let recipe = hash::combine(hash::combine(self.hash, theme.0), deck as u64);
        out.put_by_recipe(slot, recipe, &|| self.piece(deck, theme, setup));
    }

    fn piece(&self, deck: Deck, theme: Theme, setup: &Setup) -> Option<Piece> {
        let (kind, origin) = (deck.kind(), self.origin);
        let depth = setup.settings.storey_gap().clamp(2.0, SLAB_DEPTH) as f32 / 2.0;
        let heights = match deck {
            Deck::Floor => [-depth, 0.0],
            Deck::Ceiling | Deck::Underside => [0.0, depth],
            Deck::Soffit | Deck::Roof => [-ROOF_DEPTH as f32, 0.0],
        };
        let material = setup.materials.for_theme(kind, theme);
        let uv_origin: Vec2 = (origin - (origin / UV_PERIOD).round() * UV_PERIOD).as_vec2();
        let slab = self.slab.get_or_init(|| Slab::new(&self.polygons, snap(origin)));
        let section = slab.section(material.clone(), heights, uv_origin);
        let numbers = slab.outline().chain([uv_origin, heights.into()]);
        let shape = numbers.flat_map(|pair| pair.as_dvec2().to_array());
        let piece = Materials::named_for(material, kind, kind.name(), shape);
        let is_seen = !section.triangles.is_empty();
        is_seen.then(|| piece.with_mesh(Mesh { sections: vec![section], collision: Vec::new() }))
    }
}
