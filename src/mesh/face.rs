//! A flat polygon: what every mesh operation takes and gives.

use glam::{DAffine3, DVec2, DVec3};
use smallvec::SmallVec;

/// The index of a material in a model's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MaterialSlot(pub usize);

/// The tube or cone that a face is one facet of, and so is shaded smoothly round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tube {
    /// Any point on its axis.
    pub centre: DVec3,
    pub axis: DVec3,
    /// The distance round the tube to the middle of this facet, so that UVs wrap without seams.
    pub girth: f64,
}

/// A flat polygon whose points turn about its normal as X turns to Y about Z.
///
/// Any simple polygon can be extruded or added to a model. Other operations need a convex one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    pub(super) points: SmallVec<[DVec3; 4]>,
    pub(super) slot: MaterialSlot,
    pub(super) tube: Option<Tube>,
}

impl Face {
    pub fn new(points: impl IntoIterator<Item = DVec3>) -> Self {
        Self { points: points.into_iter().collect(), slot: MaterialSlot::default(), tube: None }
    }

    /// `outline` in plan at height `z`, facing up.
    pub fn level(outline: impl IntoIterator<Item = DVec2>, z: f64) -> Self {
        Self::new(outline.into_iter().map(|point| point.extend(z)))
    }

    /// `outline` in X and Z at depth `y`, facing -Y.
    pub fn upright(outline: impl IntoIterator<Item = DVec2>, y: f64) -> Self {
        Self::new(outline.into_iter().map(|point| DVec3::new(point.x, y, point.y)))
    }

    /// Another polygon of the same material.
    pub(super) fn with_points(&self, points: impl IntoIterator<Item = DVec3>) -> Self {
        Self { points: points.into_iter().collect(), slot: self.slot, tube: self.tube }
    }

    pub fn painted(self, slot: MaterialSlot) -> Self {
        Self { slot, ..self }
    }

    pub fn flipped(mut self) -> Self {
        self.points.reverse();
        self
    }

    /// The same polygon, `distance` further along its normal.
    pub fn lifted(&self, distance: f64) -> Self {
        let lift = self.normal() * distance;
        self.with_points(self.points.iter().map(|&point| point + lift))
    }

    /// Takes a turn and a move, with no scale.
    pub(super) fn transform(&mut self, by: &DAffine3) {
        self.points.iter_mut().for_each(|point| *point = by.transform_point3(*point));
        if let Some(tube) = &mut self.tube {
            tube.centre = by.transform_point3(tube.centre);
            tube.axis = by.transform_vector3(tube.axis);
        }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> + '_ {
        let closing = self.points.last().copied().zip(self.points.first().copied());
        self.points.array_windows().map(|&[a, b]| (a, b)).chain(closing)
    }

    /// Each point, between the one before it and the one after.
    pub(super) fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        let count = self.points.len();
        (0..count).map(move |at| [count - 1, 0, 1].map(|step| self.points[(at + step) % count]))
    }

    /// Along the normal, and as long as the face is large.
    pub(super) fn area(&self) -> DVec3 {
        self.edges().map(|(a, b)| a.cross(b)).sum::<DVec3>() / 2.0
    }

    pub fn normal(&self) -> DVec3 {
        self.area().normalize_or(DVec3::Z)
    }

    /// The directions across the face and up it. Across is level, and is X on a level face.
    pub(super) fn axes(&self) -> [DVec3; 2] {
        Self::axes_about(self.normal())
    }

    pub(super) fn axes_about(normal: DVec3) -> [DVec3; 2] {
        let is_level = normal.truncate().length_squared() < 1e-12;
        let across = if is_level { DVec3::X } else { DVec3::Z.cross(normal).normalize() };
        [across, normal.cross(across)]
    }

    /// How far the face reaches along `direction`: the least, then the most.
    pub(super) fn extent(&self, direction: DVec3) -> [f64; 2] {
        let reaches = self.points.iter().map(|point| point.dot(direction));
        reaches.fold([f64::MAX, f64::MIN], |[min, max], reach| [min.min(reach), max.max(reach)])
    }

    /// Its width and height.
    pub fn size(&self) -> DVec2 {
        DVec2::from(self.axes().map(|axis| self.extent(axis)).map(|[min, max]| max - min))
    }

    /// Draws `outline` on the face, measured across and up from the middle of its bounds.
    pub fn drawn(&self, outline: impl IntoIterator<Item = DVec2>) -> Self {
        let [across, up] = self.axes();
        let to_middle = |axis| {
            let [min, max] = self.extent(axis);
            axis * ((min + max) / 2.0 - self.points[0].dot(axis))
        };
        let middle = self.points[0] + to_middle(across) + to_middle(up);
        self.with_points(outline.into_iter().map(|point| middle + across * point.x + up * point.y))
    }

    /// Draws a rectangle of `size` on the face, `offset` from its middle.
    pub fn patch(&self, offset: DVec2, size: DVec2) -> Self {
        self.drawn(rectangle(offset - size / 2.0, offset + size / 2.0))
    }
}

pub(crate) fn rectangle(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// A regular polygon about the origin, with its corners at `radius` and a side facing +X.
pub(crate) fn circle(radius: f64, sides: usize) -> impl Iterator<Item = DVec2> + Clone {
    (0..sides).map(move |side| {
        let angle = (side as f64 - 0.5) * std::f64::consts::TAU / sides as f64;
        DVec2::new(libm::cos(angle), libm::sin(angle)) * radius
    })
}
