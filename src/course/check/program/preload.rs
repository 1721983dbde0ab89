//! The library that is preloaded into a student's program. It is no module of this
//! crate: build.rs compiles it, and `clock` hands it over.
//!
//! The program's clock starts at the moment in `SPIELD_CLOCK`, and runs fast. Each
//! function here stands in for the C library's function of the same name. It converts
//! between the program's time and real time, and calls the original.

#![no_std]

use core::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use core::ptr::null_mut;
use core::sync::atomic::{AtomicI64, AtomicPtr, Ordering::Relaxed};

/// The same number stands in clock.rs.
const SPEED: i64 = 50;
const SECOND: i64 = 1_000_000_000;
const MICROSECOND: i64 = 1000;

const REALTIME: c_int = 0;
const MONOTONIC: c_int = 1;
const ABSOLUTE: c_int = 1;
const NEXT_LIBRARY: Pointer = -1_isize as Pointer;

type Pointer = *mut c_void;

/// A `timespec` counts its fraction in nanoseconds, and a `timeval` in microseconds.
#[derive(Clone, Copy)]
#[repr(C)]
struct Time {
    seconds: c_long,
    fraction: c_long,
}

impl Time {
    fn of(nanoseconds: i64) -> Self {
        Self {
            seconds: nanoseconds / SECOND,
            fraction: nanoseconds % SECOND,
        }
    }

    fn nanoseconds(self) -> i64 {
        let whole = self.seconds.saturating_mul(SECOND);
        whole.saturating_add(self.fraction)
    }
}

unsafe extern "C" {
    fn abort() -> !;
    fn atol(digits: *const c_char) -> c_long;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
    fn getenv(name: *const c_char) -> *const c_char;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { abort() }
}

fn look_up(name: &CStr, cache: &AtomicPtr<c_void>) -> Pointer {
    if cache.load(Relaxed).is_null() {
        cache.store(unsafe { dlsym(NEXT_LIBRARY, name.as_ptr()) }, Relaxed);
    }
    cache.load(Relaxed)
}

/// Calls the C library's function, or returns `None` if this C library lacks it.
macro_rules! original {
    ($name:literal $(, $argument:expr => $type:ty)*) => {{
        static CACHE: AtomicPtr<c_void> = AtomicPtr::new(null_mut());
        let function: Option<unsafe extern "C" fn($($type),*) -> c_int> =
            unsafe { core::mem::transmute(look_up($name, &CACHE)) };
        function.map(|function| unsafe { function($($argument),*) })
    }};
}

const FAILURE: c_int = -1;

fn real(clock: c_int) -> i64 {
    let mut now = Time::of(0);
    original!(c"clock_gettime", clock => c_int, &raw mut now => *mut Time);
    now.nanoseconds()
}

/// The date that the program's first look at the clock shows.
fn first_date() -> i64 {
    static DATE: AtomicI64 = AtomicI64::new(0);
    if DATE.load(Relaxed) == 0 {
        let digits = unsafe { getenv(c"SPIELD_CLOCK".as_ptr()) };
        let date = match digits.is_null() {
            true => real(REALTIME),
            false => unsafe { atol(digits) },
        };
        DATE.store(date, Relaxed);
    }
    DATE.load(Relaxed)
}

/// What `clock` shows to the program. The clocks of processor time stay as they are.
fn shown(clock: c_int) -> Option<i64> {
    static FIRST_LOOK: AtomicI64 = AtomicI64::new(0);
    let now = real(MONOTONIC);
    let earlier = FIRST_LOOK.compare_exchange(0, now, Relaxed, Relaxed);
    let first_look = earlier.err().unwrap_or(now);
    let elapsed = (now - first_look).max(0) * SPEED;
    match clock {
        // The others are the coarse and the raw variants, and the time since the boot.
        REALTIME | 5 => Some(first_date() + elapsed),
        MONOTONIC | 4 | 6 | 7 => Some(first_look + elapsed),
        _ => None,
    }
}

/// The real time at which the program's `clock` will show `deadline`.
fn real_deadline(clock: c_int, deadline: Time) -> Time {
    let Some(now) = shown(clock) else {
        return deadline;
    };
    let wait = deadline.nanoseconds().saturating_sub(now).max(0);
    Time::of(real(clock) + wait / SPEED + 1)
}

/// A negative time limit means none.
fn real_milliseconds(limit: c_int) -> c_int {
    match limit {
        ..=0 => limit,
        1.. => (limit - 1) / SPEED as c_int + 1,
    }
}

fn pause(nanoseconds: i64) -> c_int {
    let time = Time::of(nanoseconds / SPEED);
    let result = original!(c"nanosleep", &raw const time => *const Time, null_mut() => Pointer);
    result.unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn clock_gettime(clock: c_int, result: *mut Time) -> c_int {
    let Some(now) = shown(clock) else {
        return original!(c"clock_gettime", clock => c_int, result => *mut Time).unwrap_or(FAILURE);
    };
    unsafe { result.write(Time::of(now)) };
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn timespec_get(result: *mut Time, base: c_int) -> c_int {
    unsafe { clock_gettime(REALTIME, result) };
    base
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gettimeofday(result: Option<&mut Time>, _zone: Pointer) -> c_int {
    if let (Some(result), Some(now)) = (result, shown(REALTIME)) {
        *result = Time::of(now);
        result.fraction /= MICROSECOND;
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn time(result: Option<&mut c_long>) -> c_long {
    let now = shown(REALTIME).unwrap_or_default() / SECOND;
    if let Some(result) = result {
        *result = now;
    }
    now
}

/// Python takes its seed from here. The bytes follow from the date, so that a
/// game can be played again. The generator is SplitMix64.
#[unsafe(no_mangle)]
unsafe extern "C" fn getrandom(bytes: *mut u8, length: usize, _flags: c_uint) -> isize {
    static GIVEN: AtomicI64 = AtomicI64::new(0);
    for index in 0..length {
        let step = GIVEN
            .fetch_add(1, Relaxed)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15_u64 as i64);
        let mut mixed = first_date().wrapping_add(step) as u64;
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        unsafe { bytes.add(index).write((mixed >> 56) as u8) };
    }
    length as isize
}

/// Programs wait on this clock in a loop, and some take their seed from it.
#[unsafe(no_mangle)]
extern "C" fn clock() -> c_long {
    const PROCESSOR_TIME: c_int = 2;
    (first_date() % SECOND + real(PROCESSOR_TIME) * SPEED) / MICROSECOND
}

#[unsafe(no_mangle)]
extern "C" fn sleep(seconds: c_uint) -> c_uint {
    pause(i64::from(seconds) * SECOND);
    0
}

#[unsafe(no_mangle)]
extern "C" fn usleep(microseconds: c_uint) -> c_int {
    pause(i64::from(microseconds) * MICROSECOND)
}

#[unsafe(no_mangle)]
extern "C" fn nanosleep(time: &Time, left: Option<&mut Time>) -> c_int {
    let result = pause(time.nanoseconds());
    if let Some(left) = left {
        *left = Time::of(0);
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn clock_nanosleep(clock: c_int, flags: c_int, time: &Time, left: Pointer) -> c_int {
    let time = match flags {
        ABSOLUTE => real_deadline(clock, *time),
        _ => Time::of(time.nanoseconds() / SPEED),
    };
    original!(c"clock_nanosleep", clock => c_int, flags => c_int, &time => &Time, left => Pointer)
        .unwrap_or(FAILURE)
}

/// A wait for input keeps its real time limit. Only a wait for nothing is a pause.
#[unsafe(no_mangle)]
extern "C" fn select(count: c_int, a: Pointer, b: Pointer, c: Pointer, limit: *mut Time) -> c_int {
    if let (0, Some(limit)) = (count, unsafe { limit.as_ref() }) {
        let fraction = limit.fraction * MICROSECOND;
        return pause(Time { fraction, ..*limit }.nanoseconds());
    }
    original!(c"select", count => c_int, a => Pointer, b => Pointer, c => Pointer, limit => *mut Time)
        .unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
extern "C" fn poll(watched: Pointer, count: c_ulong, limit: c_int) -> c_int {
    let limit = match count {
        0 => real_milliseconds(limit),
        _ => limit,
    };
    original!(c"poll", watched => Pointer, count => c_ulong, limit => c_int).unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
extern "C" fn epoll_wait(epoll: c_int, events: Pointer, most: c_int, limit: c_int) -> c_int {
    epoll_pwait(epoll, events, most, limit, null_mut())
}

/// Node's timers wait here.
#[unsafe(no_mangle)]
extern "C" fn epoll_pwait(
    epoll: c_int,
    events: Pointer,
    most: c_int,
    limit: c_int,
    mask: Pointer,
) -> c_int {
    let limit = real_milliseconds(limit);
    original!(c"epoll_pwait", epoll => c_int, events => Pointer, most => c_int, limit => c_int, mask => Pointer)
        .unwrap_or(FAILURE)
}

/// Java's `Thread.sleep` waits here.
#[unsafe(no_mangle)]
extern "C" fn pthread_cond_timedwait(condition: Pointer, mutex: Pointer, deadline: &Time) -> c_int {
    // The condition does not tell its clock, but only a date can be this large.
    let is_date = deadline.nanoseconds() >= first_date();
    let clock = if is_date { REALTIME } else { MONOTONIC };
    let real = real_deadline(clock, *deadline);
    // `dlsym` may find an obsolete `pthread_cond_timedwait`, so its younger sibling is preferred.
    original!(c"pthread_cond_clockwait", condition => Pointer, mutex => Pointer, clock => c_int, &real => &Time)
        .or_else(|| original!(c"pthread_cond_timedwait", condition => Pointer, mutex => Pointer, &real => &Time))
        .unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
extern "C" fn pthread_cond_clockwait(
    condition: Pointer,
    mutex: Pointer,
    clock: c_int,
    deadline: &Time,
) -> c_int {
    let real = real_deadline(clock, *deadline);
    original!(c"pthread_cond_clockwait", condition => Pointer, mutex => Pointer, clock => c_int, &real => &Time)
        .unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
extern "C" fn sem_timedwait(semaphore: Pointer, deadline: &Time) -> c_int {
    let real = real_deadline(REALTIME, *deadline);
    original!(c"sem_timedwait", semaphore => Pointer, &real => &Time).unwrap_or(FAILURE)
}

#[unsafe(no_mangle)]
extern "C" fn sem_clockwait(semaphore: Pointer, clock: c_int, deadline: &Time) -> c_int {
    let real = real_deadline(clock, *deadline);
    original!(c"sem_clockwait", semaphore => Pointer, clock => c_int, &real => &Time)
        .unwrap_or(FAILURE)
}
