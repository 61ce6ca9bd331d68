//! Spares buffers most of their page faults, which cost as much as a blur of their values.

/// Lets the allocator keep the pages that one task frees for the next.
///
/// glibc gives back any free memory beyond twice the largest block that it has seen freed. A task
/// holds several blocks of one size, so it would fault on them all again, unless some small block
/// chanced to lie above them. Freeing a large block raises that mark, as any large task would. The
/// block is never written, so it takes no memory, and a host's own settings still prevail.
pub(crate) fn keep_freed() {
    const LARGE_BLOCK: usize = 8 << 20;
    static ONCE: std::sync::Once = std::sync::Once::new();
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(LARGE_BLOCK))));
    }
}

/// Tells the system that all of `buffer` is about to be written for the first time.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn prepare<T>(buffer: &mut [T]) {
    const PAGE: usize = 4096;
    const HUGE_PAGE: usize = 2 << 20;
    let (start, bytes) = (buffer.as_mut_ptr().cast::<libc::c_void>(), size_of_val(buffer));
    if bytes >= HUGE_PAGE {
        let before = start.addr() % PAGE;
        // Neither advice changes a value, and a system that does not know one just refuses it.
        for advice in [libc::MADV_HUGEPAGE, libc::MADV_POPULATE_WRITE] {
            unsafe { libc::madvise(start.wrapping_byte_sub(before), before + bytes, advice) };
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prepare<T>(_: &mut [T]) {}
