//! What a landscape is made of, apart from its heights and weights.

use glam::{DVec2, DVec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Raster, Rect, limits};
use crate::base::{Error, ErrorKind, Order, Result, Subject};

/// Names a component: its first vertex divided by the component size.
pub type Key = [i32; 2];

/// The quads along a side of each of Unreal's components, the most usual first.
pub(crate) const UNREAL_COMPONENT_QUADS: [u32; 12] =
    [63, 126, 127, 254, 62, 255, 510, 31, 30, 15, 14, 7];
/// The stored height of the actor's own level.
pub(crate) const ZERO_LEVEL: f32 = 32768.0;
/// Stored height steps in one unit of the Z scale.
const STEPS_PER_UNIT: f64 = 128.0;
/// How many components a message names.
const NAMED_COMPONENTS: usize = 12;

/// The size of a landscape's components, and its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Quads along one side of a component.
    pub component_quads: u32,
    /// The actor's scale. X and Y are the distance between vertices.
    pub scale: DVec3,
    /// Where vertex (0, 0) is at the stored height 32768.
    pub origin: DVec3,
    /// The turn about Z, from X towards Y.
    pub yaw: f64,
}

impl Frame {
    /// Unreal's default scale of 100, at the world's origin.
    pub fn new(component_quads: u32) -> Self {
        Self { component_quads, scale: DVec3::splat(100.0), origin: DVec3::ZERO, yaw: 0.0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let most_quads = limits::COMPONENT_QUADS.into();
        limits::within("component_quads", self.component_quads.into(), 1.0..=most_quads)?;
        for scale in self.scale.to_array() {
            limits::within("scale", scale, 0.001..=1e7)?;
        }
        limits::check_positions("origin", self.origin.to_array())?;
        limits::check_positions("yaw", [self.yaw])
    }

    /// Centimetres in one step of stored height.
    pub(crate) fn step(&self) -> f64 {
        self.scale.z / STEPS_PER_UNIT
    }

    /// A height in the world, as steps above the actor.
    pub(crate) fn steps_at(&self, world_z: f64) -> f64 {
        (world_z - self.origin.z) / self.step()
    }

    pub(crate) fn world_z(&self, steps: f64) -> f64 {
        self.origin.z + steps * self.step()
    }

    pub(crate) fn spacing(&self) -> DVec2 {
        self.scale.truncate()
    }

    /// A position in the world, as centimetres along the landscape's own axes.
    pub(crate) fn local(&self, world: DVec2) -> DVec2 {
        DVec2::from_angle(-self.yaw.to_radians()).rotate(world - self.origin.truncate())
    }

    pub(crate) fn world(&self, [x, y]: [i32; 2], height: u16) -> DVec3 {
        let local = DVec2::new(x.into(), y.into()) * self.spacing();
        let plan = DVec2::from_angle(self.yaw.to_radians()).rotate(local) + self.origin.truncate();
        plan.extend(self.world_z((f32::from(height) - ZERO_LEVEL).into()))
    }

    /// The vertices of a component, with the borders that it shares.
    pub(crate) fn rect_of(&self, [x, y]: Key) -> Rect {
        let quads = self.component_quads as i32;
        Rect { x1: x * quads, y1: y * quads, x2: (x + 1) * quads, y2: (y + 1) * quads }
    }

    /// The keys of all components that would own a vertex of `rect`.
    pub(crate) fn keys_over(&self, rect: Rect) -> Rect {
        let corners = [rect.x1 - 1, rect.y1 - 1, rect.x2, rect.y2];
        corners.map(|vertex| vertex.div_euclid(self.component_quads as i32)).into()
    }

    pub(crate) fn check_key(&self, key: Key) -> Result<()> {
        let limit = limits::COORDINATE as u32 / self.component_quads - 1;
        let farthest = key[0].unsigned_abs().max(key[1].unsigned_abs());
        limits::at_most("a component key", farthest, limit)
    }
}

/// A paint layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Any text that no other layer has.
    pub name: String,
    /// Whether it shares a total weight of 255 with the other blended layers of its group. Holes
    /// do not.
    pub blended: bool,
    /// Blended layers are balanced only against those with the same number.
    pub group: u32,
}

impl Layer {
    /// A layer with the given name.
    pub fn new(name: impl Into<String>, blended: bool) -> Self {
        Self { name: name.into(), blended, group: 0 }
    }

    /// The same layer in another blend group.
    #[must_use]
    pub fn in_group(self, group: u32) -> Self {
        Self { group, ..self }
    }

    pub(crate) fn check_all(layers: &[Self]) -> Result<()> {
        limits::at_most("the number of paint layers", layers.len(), limits::LAYERS)?;
        for (index, Self { name, .. }) in layers.iter().enumerate() {
            if layers[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(Error::invalid(format!("two layers are named {name:?}. Rename one.")));
            }
        }
        Ok(())
    }
}

/// What the host can do with a component, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Writable,
    ReadOnly,
    Unloaded,
    Missing,
}

/// A landscape's components and paint layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Landscape {
    frame: Frame,
    layers: Vec<Layer>,
    /// By key.
    access: Raster<Access>,
    /// The actors that hold components which may be refused.
    owners: FxHashMap<Key, String>,
    has_unloaded: bool,
    /// Whether its weights are one edit layer's, which lets those below show where they sum to less.
    pub(crate) paint_is_partial: bool,
}

impl Landscape {
    /// A landscape of the given components, which need not fill a rectangle.
    pub fn new(frame: Frame, components: &[Key], layers: Vec<Layer>) -> Result<Self> {
        Self::of_keys(frame, components.iter().copied(), layers)
    }

    pub(crate) fn of_keys(
        frame: Frame,
        components: impl Iterator<Item = Key> + Clone,
        layers: Vec<Layer>,
    ) -> Result<Self> {
        frame.check()?;
        Layer::check_all(&layers)?;
        let keys = components.clone().map(Rect::point).reduce(Rect::union);
        let keys = keys.ok_or_else(|| Error::invalid("the landscape has no components."))?;
        frame.check_key([keys.x1, keys.y1]).and(frame.check_key([keys.x2, keys.y2]))?;
        limits::at_most("the number of components", keys.area(), limits::COMPONENTS)?;
        let mut access = Raster::filled(keys, Access::Missing);
        let states = access.values_mut();
        for [x, y] in components {
            states[(y - keys.y1) as usize * keys.width() + (x - keys.x1) as usize] =
                Access::Writable;
        }
        Ok(Self {
            frame,
            layers,
            access,
            owners: FxHashMap::default(),
            has_unloaded: false,
            paint_is_partial: false,
        })
    }

    /// Marks one of its components as read-only or unloaded.
    pub(crate) fn restrict(&mut self, key: Key, access: Access, owner: Option<&str>) {
        self.access.set(key, access);
        self.has_unloaded |= access == Access::Unloaded;
        self.owners.extend(owner.map(|owner| (key, owner.to_owned())));
    }

    /// Its component size and place.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Its paint layers.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Every component that exists, row by row.
    pub fn components(&self) -> impl Iterator<Item = Key> {
        self.access.rect().points().filter(|&key| self.has(key))
    }

    pub(crate) fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    pub(crate) fn access(&self, key: Key) -> Access {
        self.access.get(key).unwrap_or(Access::Missing)
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.access(key) != Access::Missing
    }

    pub(crate) fn keys(&self) -> Rect {
        self.access.rect()
    }

    /// The rectangle around all of its vertices.
    pub(crate) fn extent(&self) -> Rect {
        let keys = self.keys();
        self.frame.rect_of([keys.x1, keys.y1]).union(self.frame.rect_of([keys.x2, keys.y2]))
    }

    /// `rect`, which lies on the landscape, with as much of a margin as the landscape has.
    pub(crate) fn around(&self, rect: Rect, margin: u32) -> Rect {
        rect.grown(margin).intersection(self.extent()).unwrap_or(rect)
    }

    /// The existing components that own a vertex of `rect`.
    pub(crate) fn owners_of(&self, rect: Rect) -> impl Iterator<Item = Key> {
        let keys = self.frame.keys_over(rect).intersection(self.keys());
        keys.into_iter().flat_map(Rect::points).filter(|&key| self.has(key))
    }

    /// The parts of `rect` that have no values, because no loaded component owns them.
    pub(crate) fn gaps(&self, rect: Rect) -> Vec<Rect> {
        let absent = |key| self.access(key) >= Access::Unloaded;
        let mut gaps = Vec::new();
        for key in self.frame.keys_over(rect).points().filter(|&key| absent(key)) {
            let Rect { x1, y1, x2, y2 } = self.frame.rect_of(key);
            // The inside, the first column, the first row and the first corner each have their own
            // set of owners. The last column and row are the next components' first.
            for (x1, x2) in [(x1, x1), (x1 + 1, x2 - 1)] {
                for (y1, y2) in [(y1, y1), (y1 + 1, y2 - 1)] {
                    let part = Rect { x1, y1, x2, y2 }.intersection(rect);
                    gaps.extend(part.filter(|&it| self.frame.keys_over(it).points().all(absent)));
                }
            }
        }
        gaps
    }

    /// Refuses the components among `keys` that the host cannot read.
    pub(crate) fn require_loaded(&self, keys: impl IntoIterator<Item = Key>) -> Result<()> {
        let unloaded = keys.into_iter().filter(|&key| self.access(key) == Access::Unloaded);
        let cause = "not loaded, yet within reach of this work. Load that part of the landscape.";
        self.refuse(unloaded, ErrorKind::Invalid, cause)
    }

    /// Refuses unloaded components within `reach` of `keys`, or sharing a border with one.
    pub(crate) fn require_loaded_around(&self, keys: &[Key], reach: u32) -> Result<()> {
        if !self.has_unloaded {
            return Ok(());
        }
        let near =
            keys.iter().flat_map(|&key| self.owners_of(self.frame.rect_of(key).grown(reach)));
        let unloaded: FxHashSet<Key> =
            near.filter(|&key| self.access(key) == Access::Unloaded).collect();
        self.require_loaded(unloaded)
    }

    /// Refuses a landscape that lacks a layer which an earlier update painted.
    pub(crate) fn require_layers(&self, names: &mut dyn Iterator<Item = &str>) -> Result<()> {
        let Some(name) = names.filter(|name| self.layer_index(name).is_none()).last() else {
            return Ok(());
        };
        Err(Error::invalid(format!(
            "the earlier run painted layer {name:?}, which the landscape no longer has. Add the \
             layer again, or forget the earlier run."
        )))
    }

    /// Refuses the components among `keys` that the host cannot write.
    pub(crate) fn require_writable(&self, keys: &[Key]) -> Result<()> {
        self.require_loaded(keys.iter().copied())?;
        let read_only = keys.iter().copied().filter(|&key| self.access(key) == Access::ReadOnly);
        let cause = "read-only. Check that part of the landscape out, or leave it unselected.";
        self.refuse(read_only, ErrorKind::Invalid, cause)
    }

    /// Fails if there are any `keys`, with the message "component (1, 2) is `cause`".
    pub(crate) fn refuse(
        &self,
        keys: impl IntoIterator<Item = Key>,
        kind: ErrorKind,
        cause: &str,
    ) -> Result<()> {
        self.refuse_all(keys.into_iter().collect(), kind, cause)
    }

    fn refuse_all(&self, mut keys: Vec<Key>, kind: ErrorKind, cause: &str) -> Result<()> {
        sort_keys(&mut keys);
        let Some(&first) = keys.first() else { return Ok(()) };
        let verb = if keys.len() == 1 { "is" } else { "are" };
        let message = format!("{} {verb} {cause}", self.name_components(&keys));
        Err(Error::new(kind, message).about(Subject::Component(first)))
    }

    /// Says "component (1, 2)", or lists several.
    pub(crate) fn name_components(&self, keys: &[Key]) -> String {
        let name = |key: &Key| {
            let owner = self.owners.get(key).map(|owner| format!(" of {owner}"));
            format!("({}, {}){}", key[0], key[1], owner.unwrap_or_default())
        };
        let names = keys.iter().take(NAMED_COMPONENTS).map(name).collect::<Vec<_>>().join(", ");
        match keys.len() {
            1 => format!("component {names}"),
            ..=NAMED_COMPONENTS => format!("components {names}"),
            all => format!("components {names} and {} more", all - NAMED_COMPONENTS),
        }
    }
}

/// Puts keys row by row, each once.
pub(crate) fn sort_keys(keys: &mut Vec<Key>) {
    keys.order_by_key(|&[x, y]| (y, x));
    keys.dedup();
}
