//! Loops that are unrolled in the source.

/// `unrolled!(9, |i| f(i))` is `[f(0), f(1), ..., f(8)]`.
///
/// With every index a constant from the start, arrays of SIMD words live in registers. A loop or
/// `array::from_fn` is unrolled too late for that, and its words make a trip through the stack.
#[cfg(not(unoptimised))]
#[doc(hidden)]
#[macro_export]
macro_rules! unrolled {
    (2, $($body:tt)*) => { $crate::unrolled!(@ [0 1] $($body)*) };
    (3, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2] $($body)*) };
    (4, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2 3] $($body)*) };
    (5, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2 3 4] $($body)*) };
    (6, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2 3 4 5] $($body)*) };
    (8, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2 3 4 5 6 7] $($body)*) };
    (9, $($body:tt)*) => { $crate::unrolled!(@ [0 1 2 3 4 5 6 7 8] $($body)*) };
    (@ [$($each:literal)*] |$index:ident| $value:expr) => {
        [$({
            let $index: usize = $each;
            $value
        }),*]
    };
}

/// Unoptimised, each copy of the body has its own room on the stack, and a round would take 7 MB.
#[cfg(unoptimised)]
#[doc(hidden)]
#[macro_export]
macro_rules! unrolled {
    ($count:literal, |$index:ident| $value:expr) => {
        std::array::from_fn::<_, $count, _>(|$index| $value)
    };
}
