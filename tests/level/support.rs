use levelsmith::{
    Curve, CurveRole, DoorKind, Instance, Job, Kit, Level, PieceKind, Role, Snapshot,
    glam::{DVec2, Vec3},
};

pub type Settings<'a> = &'a [(&'a str, f64)];

pub fn outline(id: i64, role: CurveRole, [left, top, right, bottom]: [i32; 4]) -> Curve {
    line(id, role, &[[left, top], [right, top], [right, bottom], [left, bottom]])
}

pub fn line(id: i64, role: CurveRole, points: &[[i32; 2]]) -> Curve {
    Curve::new(id, role, points.iter().map(|point| point.map(f64::from)))
}

pub fn room(id: i64, sides: [i32; 4]) -> Curve {
    outline(id, CurveRole::Room, sides)
}

pub fn corridor(id: i64, width: f64, points: &[[i32; 2]]) -> Curve {
    let mut curve = line(id, CurveRole::Corridor, points);
    curve.width = Some(width);
    curve
}

pub fn marker(id: i64, kind: DoorKind, at: [i32; 2]) -> Curve {
    let mut curve = line(id, CurveRole::Door, &[at]);
    curve.door = kind;
    curve
}

pub fn level(curves: &[Curve], settings: Settings) -> Level {
    let mut level = Level::new();
    level.set_kit(Kit::built_in("blockout").unwrap());
    level.set_curves(curves.to_vec()).unwrap();
    settings.iter().for_each(|(name, value)| level.params_mut().set(name, *value).unwrap());
    level
}

pub fn recook(level: &Level) -> Snapshot {
    level.cook(&Job::new()).unwrap()
}

pub fn cook(curves: &[Curve], settings: Settings) -> Snapshot {
    recook(&level(curves, settings))
}

pub fn by_id(snapshot: &Snapshot) -> Vec<Instance> {
    let mut instances: Vec<Instance> = snapshot.instances().collect();
    instances.sort_by_key(|instance| instance.id);
    instances
}

pub fn of_role(snapshot: &Snapshot, role: Role) -> Vec<Instance> {
    by_id(snapshot).into_iter().filter(|instance| instance.role == role).collect()
}

pub fn of_kind(snapshot: &Snapshot, kind: PieceKind) -> Vec<Instance> {
    let is_of_kind = |instance: &Instance| snapshot.piece(instance.piece).unwrap().kind == kind;
    by_id(snapshot).into_iter().filter(is_of_kind).collect()
}

pub fn places(instances: &[Instance]) -> Vec<[f64; 2]> {
    instances.iter().map(|instance| instance.position.truncate().to_array()).collect()
}

pub fn name<'a>(snapshot: &'a Snapshot, instance: &Instance) -> &'a str {
    &snapshot.piece(instance.piece).unwrap().name
}

pub fn span(snapshot: &Snapshot, instance: &Instance) -> f64 {
    snapshot.piece(instance.piece).unwrap().span * f64::from(instance.scale.x)
}

/// Where a built-in piece's own `direction` points, to the nearest axis.
pub fn turned(instance: &Instance, direction: DVec2) -> DVec2 {
    (instance.rotation * direction.as_vec2().extend(0.0)).map(f32::round).truncate().as_dvec2()
}

pub fn has_scale_one(instance: &Instance) -> bool {
    instance.scale == Vec3::ONE
}

pub fn codes(snapshot: &Snapshot) -> Vec<&'static str> {
    snapshot.warnings().iter().map(|warning| warning.code).collect()
}

/// Every instance that the two do not have alike.
pub fn differing(before: &Snapshot, after: &Snapshot) -> Vec<Instance> {
    let difference = after.difference_from(before);
    [difference.added, difference.changed, difference.removed].concat()
}
