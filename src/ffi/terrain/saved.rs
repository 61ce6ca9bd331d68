//! Keeping an export or an update's delta, as bytes or files.

use std::sync::Arc;

use libc::c_char;

use super::result::Finished;
use crate::{
    ffi::{
        handles::{self, LsmHandle, Object},
        memory::{Out, OutArray, read_packed, text},
        status::{Failure, LsmError, LsmStatus, Outcome, guard},
    },
    formats::{
        files::Outputs,
        terrain::{LARGEST_SAVED, export, saved},
    },
    terrain::{Export, Update, delta::Delta},
};

impl Object for Delta {
    const NAME: &'static str = "terrain update or loaded delta";
}

/// The delta of an update, or a loaded one; none for a handle of zero.
pub(super) fn earlier_delta(handle: LsmHandle) -> Outcome<Option<Arc<Delta>>> {
    let delta = || match handles::get::<Update>(handle) {
        Ok(update) => Ok(Arc::new(update.delta())),
        Err(_) => handles::get::<Delta>(handle),
    };
    (handle != 0).then(delta).transpose()
}

/// Gives compressed bytes to keep with an actor: an export's baseline, or an update's delta.
///
/// Every later release can load them, on any platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_save(
    result: LsmHandle,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let bytes = match Finished::get(result)? {
                Finished::Export(export) => saved::to_bytes(Some(&export), &[])?,
                Finished::Update(update) => saved::to_bytes(None, &[Arc::new(update.delta())])?,
            };
            if let Some(array) = OutArray::packed(buffer, capacity, count, bytes.len())? {
                array.fill(bytes);
            }
            Ok(())
        })
    }
}

/// Loads the bytes of `lsm_terrain_save`: an export, or a delta that serves as `earlier`.
///
/// Free it with `lsm_destroy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_load(
    bytes: *const u8,
    count: usize,
    loaded: *mut LsmHandle,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let loaded = Out::new(loaded, "loaded")?;
            let mut saved =
                saved::parse(&read_packed(bytes, count, LARGEST_SAVED as usize, "bytes")?)?;
            loaded.set(match (saved.export, saved.history.deltas.pop()) {
                (Some(export), _) => handles::insert::<Export>(export),
                (None, Some(delta)) => handles::insert::<Delta>(delta),
                (None, None) => return Err(Failure::invalid("the bytes hold no export or delta.")),
            });
            Ok(())
        })
    }
}

/// Writes an export to a folder as `lsm terrain export` does, making the folder if need be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsm_terrain_write_files(
    exported: LsmHandle,
    folder: *const c_char,
    error: *mut LsmError,
) -> LsmStatus {
    unsafe {
        guard(error, || {
            let (exported, mut outputs) = (handles::get::<Export>(exported)?, Outputs::default());
            export::stage(&exported, text(folder, "folder")?.as_ref(), &mut outputs)?;
            Ok(outputs.commit()?)
        })
    }
}
