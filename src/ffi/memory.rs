//! Checked reads and writes of the caller's memory, which need not be aligned.
//!
//! Every `name` is the argument's name in the header, for the error message.

use std::{ffi::CStr, ptr};

use libc::c_char;

use super::status::{Failure, LSM_ERROR_CAPACITY, LSM_ERROR_LIMIT, Outcome};

/// Above any real struct, so that an uninitialised size or stride is caught.
const LARGEST_STRUCT: usize = 1 << 16;

/// A struct that later releases may extend at its end, where zero keeps the old behaviour.
///
/// # Safety
///
/// Every bit pattern is a valid value.
pub(super) unsafe trait Growable: Copy {
    /// Its size with 64-bit pointers in the first release that had it. It never changes.
    const FIRST_SIZE: usize;
}

pub(super) fn non_null<T>(pointer: *const T, name: &str) -> Outcome {
    if pointer.is_null() { Err(is_null(name)) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn is_null(name: &str) -> Failure {
    Failure::invalid(format!("`{name}` is null."))
}

fn check_size<T: Growable>(size: usize, name: &str, field: &str) -> Outcome<usize> {
    // With 32-bit pointers, the whole struct may be smaller than that first size.
    let least = T::FIRST_SIZE.min(size_of::<T>());
    check_least_size(size, least, name, field).map(|()| size.min(size_of::<T>()))
}

#[inline(never)]
fn check_least_size(size: usize, least: usize, name: &str, field: &str) -> Outcome {
    if !(least..=LARGEST_STRUCT).contains(&size) {
        return Err(Failure::invalid(format!(
            "the {field} of `{name}` is {size}. Set it to the size of the struct, at least {least}."
        )));
    }
    Ok(())
}

unsafe fn read_prefix<T: Growable>(source: *const u8, size: usize) -> T {
    // A wrong size may end inside a later field, and half of a pointer must not be followed.
    let size = (size - size % align_of::<T>()).max(size.min(T::FIRST_SIZE));
    let mut value: T = unsafe { std::mem::zeroed() };
    unsafe { ptr::copy_nonoverlapping(source, (&raw mut value).cast(), size) };
    value
}

/// How many bytes of a struct that starts with `struct_size` both sides know.
pub(super) unsafe fn shared_size<T: Growable>(pointer: *const T, name: &str) -> Outcome<usize> {
    non_null(pointer, name)?;
    check_size::<T>(unsafe { pointer.cast::<u32>().read_unaligned() } as usize, name, "struct_size")
}

/// Reads a struct that starts with `struct_size`.
pub(super) unsafe fn read_struct<T: Growable>(source: *const T, name: &str) -> Outcome<T> {
    unsafe { Ok(read_prefix(source.cast(), shared_size(source, name)?)) }
}

/// Writes a struct that starts with `struct_size`, keeping the caller's value of that field.
pub(super) unsafe fn write_struct<T: Growable>(target: *mut T, name: &str, value: T) -> Outcome {
    let skipped = size_of::<u32>();
    unsafe {
        let size = shared_size(target, name)?;
        let source = (&raw const value).cast::<u8>().add(skipped);
        ptr::copy_nonoverlapping(source, target.cast::<u8>().add(skipped), size - skipped);
    }
    Ok(())
}

/// Writes a struct that also serves in arrays, so that its `size` is passed beside it.
pub(super) unsafe fn write_sized<T: Growable>(
    target: *mut T,
    size: usize,
    name: &str,
    value: T,
) -> Outcome {
    non_null(target, name)?;
    let size = check_size::<T>(size, name, "size")?;
    unsafe { ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), target.cast(), size) };
    Ok(())
}

/// A checked place for one result. Make it before changing anything, so that failing is harmless.
pub(super) struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    pub(super) unsafe fn new(target: *mut T, name: &str) -> Outcome<Self> {
        non_null(target, name).map(|()| Self(target))
    }

    pub(super) fn set(self, value: T) {
        unsafe { self.0.write_unaligned(value) }
    }
}

fn check_array<T>(source: *const T, count: usize, limit: usize, name: &str) -> Outcome {
    if count > limit {
        let message = format!("`{name}` has {count} elements, over the limit of {limit}.");
        return Err(Failure::new(LSM_ERROR_LIMIT, message));
    }
    if count == 0 { Ok(()) } else { non_null(source, name) }
}

/// Copies a packed array of at most `limit` numbers or fixed structs.
pub(super) unsafe fn read_packed<T: Copy>(
    source: *const T,
    count: usize,
    limit: usize,
    name: &str,
) -> Outcome<Vec<T>> {
    check_array(source, count, limit, name)?;
    Ok((0..count).map(|index| unsafe { source.add(index).read_unaligned() }).collect())
}

/// Copies an array of at most `limit` structs that lie `stride` bytes apart.
pub(super) unsafe fn read_strided<T: Growable>(
    source: *const T,
    count: usize,
    stride: usize,
    limit: usize,
    name: &str,
) -> Outcome<Vec<T>> {
    check_array(source, count, limit, name)?;
    let size = if count == 0 { 0 } else { check_size::<T>(stride, name, "stride")? };
    let element = |index| unsafe { read_prefix(source.cast::<u8>().add(index * stride), size) };
    Ok((0..count).map(element).collect())
}

/// The caller's buffer for an array of results.
pub(super) struct OutArray<T> {
    start: *mut T,
    stride: usize,
    size: usize,
    len: usize,
}

impl<T: Copy> OutArray<T> {
    /// Stores `len` in `count`, then gives the packed buffer, or `None` if it is null.
    pub(super) unsafe fn packed(
        start: *mut T,
        capacity: usize,
        count: *mut usize,
        len: usize,
    ) -> Outcome<Option<Self>> {
        unsafe { Out::new(count, "count") }?.set(len);
        if start.is_null() {
            return Ok(None);
        }
        if capacity < len {
            let message = format!("the buffer holds {capacity} elements, but {len} are needed.");
            return Err(Failure::new(LSM_ERROR_CAPACITY, message));
        }
        Ok(Some(Self { start, stride: size_of::<T>(), size: size_of::<T>(), len }))
    }

    /// As [`Self::packed`], for structs that lie `stride` bytes apart.
    pub(super) unsafe fn strided(
        start: *mut T,
        capacity: usize,
        stride: usize,
        count: *mut usize,
        len: usize,
    ) -> Outcome<Option<Self>>
    where
        T: Growable,
    {
        let size = if start.is_null() { 0 } else { check_size::<T>(stride, "buffer", "stride")? };
        let packed = unsafe { Self::packed(start, capacity, count, len) }?;
        Ok(packed.map(|array| Self { stride, size, ..array }))
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, value: T) {
        assert!(index < self.len, "an array outgrew its announced count");
        unsafe {
            let target = self.start.byte_add(index * self.stride);
            if self.size == size_of::<T>() {
                target.write_unaligned(value);
            } else {
                ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), target.cast(), self.size);
            }
        }
    }

    pub(super) fn fill(mut self, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate() {
            self.set(index, value);
        }
    }
}

/// Borrows the caller's text for the length of the call.
pub(super) unsafe fn text<'call>(source: *const c_char, name: &str) -> Outcome<&'call str> {
    non_null(source, name)?;
    let text = unsafe { CStr::from_ptr(source) }.to_str();
    text.map_err(|_| Failure::invalid(format!("`{name}` is not UTF-8.")))
}

/// As [`text`], where null and empty both mean none.
pub(super) unsafe fn optional_text<'call>(
    source: *const c_char,
    name: &str,
) -> Outcome<Option<&'call str>> {
    if source.is_null() {
        return Ok(None);
    }
    Ok(Some(unsafe { text(source, name) }?).filter(|text| !text.is_empty()))
}

/// `text` as a C array, cut between characters if it is too long.
pub(super) fn fixed_text<const N: usize>(text: &str) -> [c_char; N] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(N - 1)];
    std::array::from_fn(|index| kept.get(index).map_or(0, |&byte| byte as c_char))
}

/// The text in a C array, which need not end in a zero if it fills the array.
pub(super) fn from_fixed_text(array: &[c_char], name: &str) -> Outcome<String> {
    let bytes = array.iter().map(|&byte| byte as u8).take_while(|&byte| byte != 0);
    String::from_utf8(bytes.collect())
        .map_err(|_| Failure::invalid(format!("`{name}` is not UTF-8.")))
}
