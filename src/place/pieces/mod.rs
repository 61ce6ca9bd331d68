//! What a level has to build with: the kit's pieces at its scale, and what it makes up for them.

mod clearances;
mod lengths;
mod lottery;
mod palette;
mod reshape;
pub(super) mod sides;
mod skins;
pub(super) mod substitutes;
mod variant;
mod vertices;

pub(super) use clearances::Clearances;
pub(super) use lengths::{Fill, Lengths, Row};
pub(super) use lottery::Contender;
pub(super) use palette::{Palette, VariantSet, offered, strain};
pub(super) use reshape::Reshape;
pub(super) use skins::{Choice, Skins};
pub(super) use variant::{Variant, dressing_scale};
