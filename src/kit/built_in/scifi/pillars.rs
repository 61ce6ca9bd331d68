//! Pillars, which stand on straight walls, and the post, which joins walls at any angle.

use glam::{DVec2, dvec2};

use super::{
    Builder,
    palette::{ACCENT, BASE, EMISSIVE, PIPE, SHADOW, TRIM},
    walls::STRIPE,
};
use crate::{
    kit::built_in::catalogue::{PILLAR_EXCESS, POST_EXCESS, centred},
    mesh::Face,
};

/// How far the shaft stands out from the wall, and the base and the cap from the shaft.
const STEP: f64 = 5.0;
const POST_SIDES: usize = 16;

impl Builder<'_> {
    /// A chamfered shaft with a light down each front, between a splayed base and cap.
    pub fn pillar(&mut self) {
        let sizes = self.style.sizes;
        let plan = Face::level(centred(dvec2(40.0, 2.0 * (sizes.reach + STEP))), -PILLAR_EXCESS);
        let mut ring = plan.painted(TRIM).bevelled(2.5 + self.style.bevel / 2.0);
        let mut shaft = sizes.height + 2.0 * PILLAR_EXCESS;
        let ([base, base_splay], [cap_splay, cap]) = ([38.0, 22.0], [34.0, 0.09 * sizes.height]);

        if self.style.caps {
            ring = ring.shrunk(-STEP);
            shaft -= base + base_splay + cap_splay + cap;
        }
        self.model.add(ring.clone().flipped());
        if self.style.caps {
            ring = self.model.extrude(&ring, base - 4.0);
            ring = self.model.extrude(&ring.painted(PIPE), 4.0).painted(TRIM);
            ring = self.model.taper(&ring, STEP, base_splay);
        }
        for face in ring.sides(shaft) {
            if face.normal().y.abs() > 0.99 { self.lit_column(&face) } else { self.model.add(face) }
        }
        ring = ring.lifted(shaft);
        if self.style.caps {
            ring = self.model.taper(&ring, -STEP, cap_splay);
            ring = self.model.extrude(&ring.painted(PIPE), 4.0).painted(TRIM);
            ring = self.model.extrude(&ring, cap - 4.0);
        }
        self.model.add(ring);
        self.model.collide_as_box();
    }

    /// Dresses a tall, narrow face: a sunken light between two pale plates.
    pub fn lit_column(&mut self, face: &Face) {
        let [low, middle, high] = face.rows([1.0, 2.2, 1.0]);
        for cell in [low, high] {
            let outline = cell.shrunk(5.0).bevelled(5.0).painted(SHADOW);
            let plate = self.model.recess(&cell, &outline, 1.5, 1.0);
            self.model.paint(plate, BASE);
        }
        let outline = middle.shrunk(5.0).bevelled(5.0).painted(SHADOW);
        let back = self.model.recess(&middle, &outline, self.style.shallow_depth(), 1.0);
        self.light_strip(&back, back.size() * dvec2(0.3, 0.9), EMISSIVE);
    }

    /// A round column that repeats the wall's bands, so that a curved wall reads as one.
    pub fn post(&mut self) {
        let (radius, height) = (self.style.sizes.post_radius(), self.style.sizes.height);
        let ([stripe_foot, stripe_top], [channel_foot, channel_top]) =
            (STRIPE, self.style.channel());
        let cornice = height - channel_top;
        // No ledge is level, since it would share its plane with a ledge of the wall.
        let rings = [
            (0.0, -POST_EXCESS, TRIM),
            (0.0, 14.0, TRIM),
            (4.0, 25.0, TRIM),
            (4.0, stripe_foot - 5.0, TRIM),
            (1.0, stripe_foot, ACCENT),
            (1.0, stripe_top, TRIM),
            (5.0, stripe_top + 5.0, BASE),
            (5.0, channel_foot - 14.0, TRIM),
            (1.0, channel_foot - 9.0, TRIM),
            (1.0, channel_top, EMISSIVE),
            (1.0, channel_top + 0.12 * cornice, TRIM),
            (0.0, channel_top + 0.4 * cornice, TRIM),
            (0.0, height + POST_EXCESS, TRIM),
        ];
        let rings = rings.map(|(setback, up, slot)| (DVec2::new(radius - setback, up), slot));
        self.model.lathe(&rings, POST_SIDES);
        self.model.collide_as_box();
    }
}
