//! Walls and their junctions.
//!
//! All are one profile, swept along each of their sides. That is why trim and pipes meet across
//! any two pieces and turn corners.

use glam::{DAffine3, DVec2, DVec3, dvec2, dvec3};

use super::{
    Builder, Fitting, Style,
    palette::{ACCENT, EMISSIVE, PIPE, SHADOW, TRIM},
};
use crate::{
    kit::built_in::catalogue::Footprint,
    mesh::{Face, MaterialSlot, Path, rectangle},
};

/// The heights between which the accent stripe runs.
pub(super) const STRIPE: [f64; 2] = [92.0, 102.0];
const PIPE_SIDES: usize = 10;

/// What covers one edge of the wall's profile.
#[derive(Clone, Copy)]
enum Facing {
    Plain(MaterialSlot),
    /// Below the stripe: hatches and vents.
    Dado,
    /// Above it: panels and fittings.
    Field,
    /// Behind the pipes.
    Channel,
}

/// Half of the wall's section, from its line at the floor out and up to its line at the ceiling.
/// Each point comes with the facing that starts there.
fn profile(style: &Style) -> [(DVec2, Facing); 19] {
    use Facing::*;
    let (reach, height) = (style.sizes.reach, style.sizes.height);
    let (field, back) = (style.panel_front() - style.panel_depth, style.channel_back());
    let ([stripe_foot, stripe_top], [channel_foot, channel_top]) = (STRIPE, style.channel());
    let cornice = height - channel_top;
    [
        (0.0, 0.0, Plain(TRIM)),
        (reach, 0.0, Plain(TRIM)),
        (reach, 14.0, Plain(TRIM)),
        (reach - 7.0, 24.0, Dado),
        (reach - 7.0, stripe_foot - 6.0, Plain(TRIM)),
        (reach - 2.0, stripe_foot, Plain(ACCENT)),
        (reach - 2.0, stripe_top, Plain(TRIM)),
        (reach - 4.0, stripe_top + 3.0, Plain(TRIM)),
        (field, stripe_top + 3.0, Field),
        (field, channel_foot - 13.0, Plain(TRIM)),
        (reach - 4.0, channel_foot - 13.0, Plain(TRIM)),
        (reach - 1.0, channel_foot - 9.0, Plain(TRIM)),
        (reach - 1.0, channel_foot, Plain(TRIM)),
        (back, channel_foot, Channel),
        (back, channel_top, Plain(TRIM)),
        (reach - 4.0, channel_top, Plain(EMISSIVE)),
        (reach - 2.5, channel_top + 0.12 * cornice, Plain(TRIM)),
        (reach, channel_top + 0.4 * cornice, Plain(TRIM)),
        (reach, height, Plain(TRIM)),
    ]
    .map(|(out, up, facing)| (dvec2(out, up), facing))
}

impl Builder<'_> {
    /// A wall or a junction, with `fitting` in the middle of each side.
    pub fn walls(&mut self, footprint: &Footprint, fitting: Fitting) {
        for side in footprint.sides() {
            self.wall_skin(&side, fitting);
            self.wall_ends_and_pipes(&side);
        }
        footprint.collide(&mut self.model, self.style.sizes);
    }

    /// A short wall that ends in a bumper with a light on its nose.
    pub fn end_cap(&mut self) {
        let sizes = self.style.sizes;
        let (nose, neck, side) = (-0.75 * sizes.reach, 14.0, sizes.reach + 2.0);
        let length = sizes.unit / 2.0 - neck;
        let arm = self.part(|it| it.walls(&sizes.run(length), it.theme.cladding()));
        self.model.place(&arm, DAffine3::from_translation(DVec3::X * (neck + length / 2.0)));

        let plan = Face::level(rectangle(dvec2(nose, -side), dvec2(neck, side)), 0.0).painted(TRIM);
        let plan = plan.clipped(|corner| if corner % 3 == 0 { 9.0 } else { 1.5 });
        for face in plan.sides(sizes.height) {
            if face.normal().x < -0.99 { self.lit_column(&face) } else { self.model.add(face) }
        }
        self.model.extend([plan.lifted(sizes.height), plan.flipped()]);
        let tip = dvec3(sizes.unit / 2.0, sizes.reach, sizes.height);
        self.model.collide(dvec3(nose, -sizes.reach, 0.0), tip);
    }

    /// All that shows of one side of a wall, but for its pipes.
    pub fn wall_skin(&mut self, side: &Path, fitting: Fitting) {
        let facings = profile(self.style);
        let ends = facings.iter().skip(1).map(|&(point, _)| point).chain([self.top_of_line()]);
        for (&(from, facing), to) in facings.iter().zip(ends) {
            let front = [from, to].map(|point| point.with_x(self.style.panel_front()));
            let fronts = side.sweep_edge(front[0], front[1]);
            for (face, front) in side.sweep_edge(from, to).zip(fronts) {
                match facing {
                    Facing::Plain(slot) => self.model.paint(face, slot),
                    Facing::Dado => self.dado(&face.painted(TRIM), fitting),
                    Facing::Field => self.field(face.painted(SHADOW), &front, fitting),
                    Facing::Channel => self.channel(face),
                }
            }
        }
    }

    pub fn wall_ends_and_pipes(&mut self, side: &Path) {
        let points = profile(self.style).map(|(point, _)| point);
        let outline = [&points[..], &[self.top_of_line()]].concat();
        self.model.extend(side.caps(&outline).map(|cap| cap.painted(TRIM)));
        // A row of bare pipes in the shade of their channel would read as a louvre.
        let paints = [PIPE, ACCENT, PIPE].into_iter().cycle();
        for (centre, slot) in self.style.pipe_centres().zip(paints) {
            self.model.tube(&side.beside(centre), self.style.pipe_radius, PIPE_SIDES, slot);
        }
    }

    fn top_of_line(&self) -> DVec2 {
        DVec2::Y * self.style.sizes.height
    }

    /// How many of something go on `face`, if `per_unit` go on each unit of wall.
    fn count_along(&self, face: &Face, per_unit: f64) -> usize {
        (face.size().x / self.style.sizes.unit * per_unit + 1e-6).round() as usize
    }

    fn bays(&self, face: &Face) -> Vec<Face> {
        let count = self.count_along(face, self.style.panels as f64 / 2.0);
        face.slices(DVec2::X, count.max(1)).collect()
    }

    pub fn dado(&mut self, face: &Face, fitting: Fitting) {
        let bays = self.bays(face);
        for (index, bay) in bays.iter().enumerate() {
            match fitting {
                Fitting::Blank => self.model.add(bay.clone()),
                Fitting::Panels | Fitting::Light if index == bays.len() / 2 && bays.len() > 1 => {
                    self.vent(bay, 10.0);
                }
                _ => self.hatch(bay),
            }
        }
    }

    /// `back` is what the panels stand on, and `front` is the plane that they reach.
    fn field(&mut self, mut back: Face, front: &Face, fitting: Fitting) {
        // Inside a corner, panels that filled both backs would run into each other.
        if front.size().x < back.size().x - 1e-6 {
            let clear = front.lifted(-self.style.panel_depth).painted(SHADOW);
            self.model.pierce(&back, &clear);
            back = clear;
        }
        let bays = self.bays(&back);
        let cladding = if fitting == Fitting::Blank { fitting } else { self.theme.cladding() };
        for (index, bay) in bays.iter().enumerate() {
            let fitting = if index == bays.len() / 2 { fitting } else { cladding };
            let part = self.part(|it| it.fit(bay, fitting));
            self.model.place(&part, DAffine3::IDENTITY);
        }
    }

    fn channel(&mut self, back: Face) {
        let style = self.style;
        let count = self.count_along(&back, (style.brackets * style.pipes.min(1)) as f64);
        for stretch in back.slices(DVec2::X, count) {
            let bracket = stretch.patch(DVec2::ZERO, dvec2(9.0, stretch.size().y - 2.0));
            let depth = style.sizes.reach - style.channel_back() - 0.2;
            self.stud(bracket, depth, TRIM);
        }
        self.model.paint(back, SHADOW);
    }
}
