//! Gives a finished mesh edges along a plane, so that it can be bent there.

use glam::Vec3;

use super::Section;

/// A vertex that is nearer to the plane than this lies on it.
const ON_PLANE: f32 = 0.01;

impl Section {
    /// Divides each triangle that crosses the plane. `height` is how far a point is above that.
    pub(crate) fn crease(&mut self, height: &dyn Fn(Vec3) -> f32) {
        let mut pending = std::mem::take(&mut self.triangles);
        // A new vertex lies on the plane however it is rounded, so the cutting always ends.
        let given = self.positions.len() as u32;
        while let Some([a, b, c]) = pending.pop() {
            let height =
                |at: u32| if at < given { height(self.positions[at as usize]) } else { 0.0 };
            let crosses = |&[from, to, _]: &[u32; 3]| {
                height(from).min(height(to)) < -ON_PLANE && height(from).max(height(to)) > ON_PLANE
            };
            match [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(crosses) {
                Some([from, to, opposite]) => {
                    let share = height(from) / (height(from) - height(to));
                    let middle = self.add_between([from as usize, to as usize], share);
                    pending.extend([[from, middle, opposite], [middle, to, opposite]]);
                }
                None => self.triangles.push([a, b, c]),
            }
        }
    }

    fn add_between(&mut self, [from, to]: [usize; 2], share: f32) -> u32 {
        self.positions.push(self.positions[from].lerp(self.positions[to], share));
        self.normals.push(self.normals[from].lerp(self.normals[to], share).normalize_or(Vec3::Z));
        self.uvs.push(self.uvs[from].lerp(self.uvs[to], share));
        if !self.colours.is_empty() {
            self.colours.push(self.colours[from].lerp(self.colours[to], share));
        }
        self.positions.len() as u32 - 1
    }
}
