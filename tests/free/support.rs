//! Cooks free levels, and measures their triangles.

use levelsmith::{
    Agent, Curve, Instance, InstanceId, Job, Kit, Level, Playability, Role, Snapshot,
    glam::{DVec2, DVec3, Vec3},
};

pub fn level(curves: &[Curve]) -> Level {
    let mut level = Level::new();
    level.set_kit(Kit::built_in("blockout").unwrap());
    level.params_mut().set_text("layout", "free").unwrap();
    level.set_curves(curves.to_vec()).unwrap();
    level
}

pub fn cook(curves: &[Curve]) -> Snapshot {
    level(curves).cook(&Job::new()).unwrap()
}

pub fn check(snapshot: &Snapshot) -> Playability {
    snapshot.check(Agent::default(), &Job::new()).unwrap()
}

pub fn with_role(snapshot: &Snapshot, role: Role) -> Vec<Instance> {
    snapshot.instances().filter(|instance| instance.role == role).collect()
}

pub fn codes(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.warnings().iter().map(|warning| warning.code).collect()
}

pub fn triangles(snapshot: &Snapshot, instance: &Instance) -> Vec<[DVec3; 3]> {
    let mesh = snapshot.piece(instance.piece).unwrap().mesh.as_ref().unwrap();
    let placed =
        |at: Vec3| instance.position + (instance.rotation * (at * instance.scale)).as_dvec3();
    let sections = mesh.sections.iter().flat_map(|section| {
        let corner = |index: u32| placed(section.positions[index as usize]);
        section.triangles.iter().map(move |corners| corners.map(corner))
    });
    sections.collect()
}

/// Of the triangles that face up.
pub fn floor_area(snapshot: &Snapshot) -> f64 {
    let floors = with_role(snapshot, Role::Floor);
    let all = floors.iter().flat_map(|floor| triangles(snapshot, floor));
    all.map(|[a, b, c]| (b - a).cross(c - a).z.max(0.0) / 2.0).sum()
}

pub fn distance(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// The faces of walls and joints, cut at chest height. Each has its solid on the left.
pub struct Section(Vec<(InstanceId, [DVec2; 2])>);

impl Section {
    const HEIGHT: f64 = 123.4;

    pub fn of(snapshot: &Snapshot) -> Self {
        let mut faces = Vec::new();
        for instance in [Role::Wall, Role::Corner].map(|role| with_role(snapshot, role)).concat() {
            for [a, b, c] in triangles(snapshot, &instance) {
                let crossing = |is_rising: bool| {
                    let is_above = |point: DVec3| point.z > Self::HEIGHT;
                    let (from, to) = [(a, b), (b, c), (c, a)].into_iter().find(|&(from, to)| {
                        is_above(from) != is_rising && is_above(to) == is_rising
                    })?;
                    Some(from.lerp(to, (Self::HEIGHT - from.z) / (to.z - from.z)).truncate())
                };
                let ends = crossing(false).zip(crossing(true));
                faces.extend(ends.map(|(from, to)| (instance.id, [from, to])));
            }
        }
        Self(faces)
    }

    pub fn is_solid(&self, point: DVec2) -> bool {
        let winding = self.0.iter().map(|&(_, [a, b])| {
            let is_left = (b - a).perp_dot(point - a) > 0.0;
            match (a.y <= point.y, b.y <= point.y) {
                (true, false) if is_left => 1,
                (false, true) if !is_left => -1,
                _ => 0,
            }
        });
        winding.sum::<i32>() > 0
    }

    /// The places in plain sight where faces of two instances lie in one plane.
    pub fn flickers(&self, wider_than: f64) -> Vec<(DVec2, [InstanceId; 2])> {
        let west = |[a, b]: [DVec2; 2]| a.x.min(b.x);
        let mut faces = self.0.clone();
        faces.sort_by(|a, b| west(a.1).total_cmp(&west(b.1)));
        let mut found = Vec::new();
        for (at, &(id, [a, b])) in faces.iter().enumerate() {
            let Some(axis) = (b - a).try_normalize() else { continue };
            let near = faces[at..].iter().take_while(|other| west(other.1) < a.x.max(b.x) + 1.0);
            for &(other, ends) in near.filter(|other| other.0 != id) {
                let [from, to] = ends.map(|end| DVec2::new(axis.x, -axis.y).rotate(end - a));
                let (start, end) = (from.x.max(0.0), to.x.min(a.distance(b)));
                let before = a + axis * (start + end) / 2.0 - axis.perp() * 0.2;
                let is_shared = from.y.abs().max(to.y.abs()) < 0.15 && end - start > wider_than;
                if is_shared && !self.is_solid(before) {
                    found.push((before, [id, other]));
                }
            }
        }
        found
    }
}
