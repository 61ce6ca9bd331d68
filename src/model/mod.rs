//! What goes into a level, and what comes out.

mod anchor;
mod curve;
mod dressing;
mod hand_edit;
mod id;
mod instance;
mod role;
mod validate;

pub use anchor::Anchor;
pub use curve::{Curve, CurvePoint, CurveRole, DoorKind, WallStyle};
pub use dressing::{Companion, DressingRule, Scope, Socket};
pub use hand_edit::Override;
pub use id::InstanceId;
pub use instance::{Instance, PieceKey};
pub use role::Role;
pub(crate) use role::{Berth, Footing, Seal, Seat, Symbol};
