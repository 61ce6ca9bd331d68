//! Seeded random scenes. They straddle the origin, where four of the cook's tiles meet.

use levelsmith::{
    Curve, CurvePoint, CurveRole, DoorKind,
    glam::{DVec2, dvec2},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// On the lattice half of the time.
    pub fn point(&mut self, reach: f64) -> DVec2 {
        let point = dvec2(self.0.random_range(-reach..reach), self.0.random_range(-reach..reach));
        if self.below(2) == 0 { (point / 200.0).round() * 200.0 } else { point }
    }

    pub fn scene(&mut self, has_stairs: bool) -> Vec<Curve> {
        (1..=2 + self.below(14) as i64).map(|id| self.curve(id, has_stairs)).collect()
    }

    pub fn curve(&mut self, id: i64, has_stairs: bool) -> Curve {
        use CurveRole::*;
        let last = if has_stairs { Stairs } else { Room };
        let role = self
            .pick(&[Room, Room, Room, Room, Corridor, Corridor, Cutout, Wall, Door, Door, last]);
        let centre = self.point(2400.0);
        let offsets = match role {
            Door => vec![DVec2::ZERO],
            Stairs => vec![DVec2::ZERO, self.point(800.0)],
            Room | Cutout if self.below(3) > 0 => {
                let size = self.point(if role == Room { 2400.0 } else { 700.0 });
                vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
            }
            Room | Cutout => (0..3 + self.below(5)).map(|_| self.point(1500.0)).collect(),
            _ => self.walk(),
        };
        let mut curve = Curve::new(id, role, offsets.into_iter().map(|offset| centre + offset));
        if !matches!(role, Door | Stairs) && self.below(5) == 0 {
            curve.points.iter_mut().for_each(|point| self.bend(point));
        }
        curve.width = (role == Corridor).then(|| self.pick(&[200.0, 260.0, 400.0, 400.0, 600.0]));
        curve.door = self.pick(&[DoorKind::Door, DoorKind::Door, DoorKind::Open, DoorKind::None]);
        curve.room = (role == Room && self.below(5) == 0).then(|| "hall".into());
        curve.storey = i32::from(self.below(if has_stairs { 3 } else { 12 }) == 0);
        curve
    }

    fn walk(&mut self) -> Vec<DVec2> {
        let mut points = vec![DVec2::ZERO];
        for _ in 0..1 + self.below(3) {
            let step = self.point(3000.0) * self.pick(&[DVec2::X, DVec2::Y, DVec2::ONE]);
            points.push(points[points.len() - 1] + step);
        }
        points
    }

    fn bend(&mut self, point: &mut CurvePoint) {
        let tangent = Some(self.point(1500.0));
        (point.arrive, point.leave) = (tangent, tangent);
    }

    /// The same scene drawn backwards, from other starts, and listed in another order.
    pub fn redrawn(&mut self, scene: &[Curve]) -> Vec<Curve> {
        let mut scene = scene.to_vec();
        for curve in scene.iter_mut().filter(|curve| curve.role != CurveRole::Stairs) {
            curve.points.reverse();
            for point in &mut curve.points {
                (point.arrive, point.leave) =
                    (point.leave.map(|tangent| -tangent), point.arrive.map(|tangent| -tangent));
            }
            if matches!(curve.role, CurveRole::Room | CurveRole::Cutout) {
                let start = self.below(curve.points.len());
                curve.points.rotate_left(start);
            }
        }
        (1..scene.len()).for_each(|index| scene.swap(index, self.below(index + 1)));
        scene
    }
}
