//! The table of objects that C holds handles to.

use std::{any::Any, sync::Arc};

use parking_lot::RwLock;

use super::status::{Failure, LSM_ERROR_HANDLE, LsmError, LsmStatus, Outcome, guard};

/// Names an object of the library. Zero names none, and a destroyed handle is never valid again.
pub type LsmHandle = u64;

/// Something that C can hold a handle to. What can change carries its own lock.
pub(super) trait Object: Any + Send + Sync {
    /// What messages call it.
    const NAME: &'static str;
}

struct Entry {
    generation: u32,
    object: Option<Arc<dyn Any + Send + Sync>>,
}

struct Table {
    slots: Vec<Entry>,
    free: Vec<usize>,
}

static TABLE: RwLock<Table> = RwLock::new(Table { slots: Vec::new(), free: Vec::new() });

fn split(handle: LsmHandle) -> (usize, u32) {
    (handle as u32 as usize, (handle >> 32) as u32)
}

fn stale(handle: LsmHandle) -> Failure {
    let cause = if handle == 0 { "is zero" } else { "was destroyed or never made" };
    Failure::new(LSM_ERROR_HANDLE, format!("handle {handle:#x} {cause}."))
}

pub(super) fn insert<T: Object>(object: impl Into<Arc<T>>) -> LsmHandle {
    insert_any(object.into())
}

fn insert_any(object: Arc<dyn Any + Send + Sync>) -> LsmHandle {
    let mut table = TABLE.write();
    let index = table.free.pop().unwrap_or_else(|| {
        table.slots.push(Entry { generation: 0, object: None });
        table.slots.len() - 1
    });
    let slot = &mut table.slots[index];
    slot.generation += 1;
    slot.object = Some(object);
    u64::from(slot.generation) << 32 | index as u64
}

/// The object, which stays alive for this call even if another thread destroys its handle.
pub(super) fn get<T: Object>(handle: LsmHandle) -> Outcome<Arc<T>> {
    get_any(handle)?.downcast().map_err(|_| {
        Failure::new(LSM_ERROR_HANDLE, format!("handle {handle:#x} is not a {}.", T::NAME))
    })
}

/// As [`get`], for calls that take several kinds of object.
pub(super) fn get_any(handle: LsmHandle) -> Outcome<Arc<dyn Any + Send + Sync>> {
    let (index, generation) = split(handle);
    let table = TABLE.read();
    let slot = table.slots.get(index).filter(|slot| slot.generation == generation);
    slot.and_then(|slot| slot.object.clone()).ok_or_else(|| stale(handle))
}

fn remove(handle: LsmHandle) -> Option<Arc<dyn Any + Send + Sync>> {
    let (index, generation) = split(handle);
    let mut table = TABLE.write();
    let slot = table.slots.get_mut(index).filter(|slot| slot.generation == generation)?;
    let object = slot.object.take()?;
    // A slot that has used up its generations is retired, so that no handle comes round again.
    if generation < u32::MAX {
        table.free.push(index);
    }
    Some(object)
}

/// Destroys an object of any kind. Calls that are using it finish first, and objects that were
/// made from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_destroy(handle: LsmHandle, error: *mut LsmError) -> LsmStatus {
    unsafe { guard(error, || remove(handle).map(drop).ok_or_else(|| stale(handle))) }
}
