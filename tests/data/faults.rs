//! A library that the tests preload into `leapers`, to make its nth write to a file go wrong.
//!
//! `FAULT_AT` is n. `FAULT` is `once`, `full` (that write and all later ones fail), `interrupt` or `kill`.

use std::ffi::{c_char, c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

type Write = unsafe extern "C" fn(c_int, *const c_void, usize) -> isize;

unsafe extern "C" {
    fn dlsym(handle: isize, name: *const c_char) -> Write;
    fn __errno_location() -> *mut c_int;
    fn kill(process: u32, signal: c_int) -> c_int;
}

const RTLD_NEXT: isize = -1;
const ENOSPC: c_int = 28;

/// Stands in for the C library's `write`.
///
/// # Safety
/// The caller must meet the conditions of the C library's `write`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn write(file: c_int, bytes: *const c_void, length: usize) -> isize {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    let real = unsafe { dlsym(RTLD_NEXT, c"write".as_ptr()) };
    if file > 2 && std::fs::metadata(format!("/proc/self/fd/{file}")).is_ok_and(|found| found.is_file()) {
        let (number, fault) = (WRITES.fetch_add(1, Ordering::SeqCst) + 1, std::env::var("FAULT").unwrap_or_default());
        let chosen = std::env::var("FAULT_AT").ok().and_then(|text| text.parse().ok()).unwrap_or(u64::MAX);
        if number == chosen || (number > chosen && fault == "full") {
            unsafe { real(2, c"fault injected\n".as_ptr().cast(), 15) };
            if fault == "interrupt" || fault == "kill" {
                unsafe { kill(std::process::id(), if fault == "kill" { 9 } else { 2 }) };
                std::thread::sleep(Duration::from_secs(60));
            }
            unsafe { *__errno_location() = ENOSPC };
            return -1;
        }
    }
    unsafe { real(file, bytes, length) }
}
