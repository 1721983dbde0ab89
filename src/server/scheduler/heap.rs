//! Makes glibc give freed memory back to the system. By default it keeps up to
//! 64 MiB for each thread that once needed them. No crate wraps these two calls.

#![allow(unsafe_code, reason = "neither call has a precondition")]

/// Has every block of a mebibyte or more mapped by itself, so that freeing it unmaps it.
/// By default, glibc raises that threshold whenever such a block is freed.
pub fn configure() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20) };
}

/// Returns the free pages between the small blocks that are still in use.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    let _ = unsafe { libc::malloc_trim(0) };
}
