//! From a piece's place and direction to the transform of its mesh.

use glam::{DQuat, DVec2, DVec3, DVec4, Quat, Vec3};

use crate::{
    model::{Instance, InstanceId, PieceKey, Role},
    place::pieces::Variant,
};

/// An instance whose place is the origin.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub piece: PieceKey,
    role: Role,
    offset: DVec3,
    rotation: Quat,
    scale: Vec3,
}

impl Pose {
    /// Turns the standard frame's X to the unit vector `axis`, after a `stretch` in that frame.
    pub fn new(variant: &Variant, axis: DVec2, stretch: DVec3) -> Self {
        Self::turned(variant, yaw(axis), stretch)
    }

    #[inline]
    fn turned(variant: &Variant, yaw: DQuat, stretch: DVec3) -> Self {
        let mut scale = variant.scale * stretch;
        if variant.turn != DQuat::IDENTITY {
            // Engines scale before they turn, and cannot shear.
            scale = DVec3::from(DVec3::AXES.map(|own| tidy((variant.turn * own * scale).length())));
        }
        let (pivot, lift) = (variant.piece.pivot, DVec3::Z * variant.lift);
        let rotation = if variant.turn == DQuat::IDENTITY { yaw } else { yaw * variant.turn };
        let offset = if pivot == DVec3::ZERO { lift } else { lift - rotation * (pivot * scale) };
        Self {
            piece: variant.key,
            role: variant.piece.kind.role(),
            offset: offset.map(tidy),
            rotation: tidied(rotation),
            scale: scale.as_vec3(),
        }
    }

    #[inline]
    pub fn at(&self, id: InstanceId, place: DVec3) -> Instance {
        let Self { piece, role, offset, rotation, scale } = *self;
        Instance { id, piece, role, position: place + offset, rotation, scale }
    }

    /// The place, axis and stretch that gave `instance` of `variant`.
    pub fn recover(instance: &Instance, variant: &Variant) -> (DVec3, DVec2, DVec3) {
        let (rotation, scale) =
            (instance.rotation.as_dquat().normalize(), instance.scale.as_dvec3());
        let place =
            instance.position + rotation * (variant.piece.pivot * scale) - DVec3::Z * variant.lift;
        let axis = (rotation * variant.turn.inverse() * DVec3::X).truncate().normalize();
        let scale = DVec3::AXES.map(|axis| (variant.turn.inverse() * axis * scale).length());
        let stretch = DVec3::from(scale) / variant.scale;
        // An instance keeps its scale in single precision, which must not pass for a stretch.
        (place, axis, if (stretch.z - 1.0).abs() < 1e-6 { stretch.with_z(1.0) } else { stretch })
    }
}

/// The four quarter turns, in which every variant has a ready pose.
pub(crate) struct Quarters([(DQuat, Quat); 4]);

impl Quarters {
    pub fn new() -> Self {
        Self([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(yaw).map(|it| (it, tidied(it))))
    }

    pub fn poses(&self, variant: &Variant) -> [Pose; 4] {
        let first = Pose::turned(variant, self.0[0].0, DVec3::ONE);
        // Most pieces are modelled in their standard frame, and then only the rotation differs.
        let is_standard = variant.turn == DQuat::IDENTITY && variant.piece.pivot == DVec3::ZERO;
        self.0.map(|(yaw, rotation)| match is_standard {
            true => Pose { rotation, ..first },
            false => Pose::turned(variant, yaw, DVec3::ONE),
        })
    }
}

#[inline]
fn tidied(rotation: DQuat) -> Quat {
    Quat::from_vec4(DVec4::from(rotation).map(tidy).as_vec4())
}

/// The yaw that takes X to the unit vector `axis`.
pub(crate) fn yaw(axis: DVec2) -> DQuat {
    let half = if axis.x >= 0.0 { axis + DVec2::X } else { DVec2::new(axis.y, 1.0 - axis.x) };
    let half = half.normalize();
    DQuat::from_xyzw(0.0, 0.0, half.y, half.x)
}

/// The unit vector at a yaw of `degrees`, exact at quarter turns.
pub(crate) fn direction(degrees: f64) -> DVec2 {
    DVec2::from_angle(degrees.to_radians()).map(tidy)
}

/// Rounds away the noise of a turn, so that a quarter turn gives whole numbers, and never -0.
#[inline]
fn tidy(value: f64) -> f64 {
    // A double as large as this cannot hold steps below a billionth, so adding it rounds them off.
    const SHIFT: f64 = (3 << 21) as f64;
    value + SHIFT - SHIFT
}
