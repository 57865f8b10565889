//! The states of machines as numbers, so that one copy of the code unrolls them all.

use std::cmp::Ordering;

/// A value that fits in the low [`BITS`](State::BITS) of a number.
pub(super) trait State: Copy {
    const BITS: u32;

    fn pack(self) -> u128;

    /// Ignores any higher bits.
    fn unpack(bits: u128) -> Self;
}

impl State for u32 {
    const BITS: u32 = Self::BITS;

    fn pack(self) -> u128 {
        self.into()
    }

    fn unpack(bits: u128) -> Self {
        bits as Self
    }
}

impl State for u64 {
    const BITS: u32 = Self::BITS;

    fn pack(self) -> u128 {
        self.into()
    }

    fn unpack(bits: u128) -> Self {
        bits as Self
    }
}

/// A count of cells.
impl State for usize {
    const BITS: u32 = u32::BITS;

    fn pack(self) -> u128 {
        (self as u32).pack()
    }

    fn unpack(bits: u128) -> Self {
        u32::unpack(bits) as Self
    }
}

impl State for bool {
    const BITS: u32 = 1;

    fn pack(self) -> u128 {
        self.into()
    }

    fn unpack(bits: u128) -> Self {
        bits & 1 == 1
    }
}

impl State for Ordering {
    const BITS: u32 = 2;

    fn pack(self) -> u128 {
        (self as i8 + 1) as u128
    }

    fn unpack(bits: u128) -> Self {
        (bits & 0b11).cmp(&1)
    }
}

impl<S: State> State for Option<S> {
    const BITS: u32 = <(bool, S)>::BITS;

    fn pack(self) -> u128 {
        self.map_or(0, |inner| (true, inner).pack())
    }

    fn unpack(bits: u128) -> Self {
        let (is_some, inner) = State::unpack(bits);
        bool::then_some(is_some, inner)
    }
}

impl<A: State, B: State> State for (A, B) {
    const BITS: u32 = A::BITS + B::BITS;

    fn pack(self) -> u128 {
        const { assert!(Self::BITS <= u128::BITS, "the state is too large") };
        self.0.pack() | self.1.pack() << A::BITS
    }

    fn unpack(bits: u128) -> Self {
        (A::unpack(bits), B::unpack(bits >> A::BITS))
    }
}

impl<A: State, B: State, C: State> State for (A, B, C) {
    const BITS: u32 = <(A, (B, C))>::BITS;

    fn pack(self) -> u128 {
        (self.0, (self.1, self.2)).pack()
    }

    fn unpack(bits: u128) -> Self {
        let (first, (second, third)) = State::unpack(bits);
        (first, second, third)
    }
}
