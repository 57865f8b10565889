//! Inexact numbers of any size.

use std::{
    f64::consts::{LN_2, LN_10},
    fmt,
    ops::{Add, Div, Mul},
};

/// A number from zero up that may be too large for an `f64`.
///
/// It displays with six significant digits, as `92.0314` or `6.67091e21`. It is
/// serialised as that number, or as that text if it is too large for an `f64`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    /// The number is `mantissa` times 2 to this power. Sums, products and quotients then need no
    /// logarithm, so they are the same on every machine.
    exponent: i64,
    /// From 1 to below 2, or else zero.
    mantissa: f64,
}

/// The place and the bias of the exponent in an `f64`.
const SHIFT: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i64 = f64::MAX_EXP as i64 - 1;

impl Magnitude {
    #[doc(hidden)]
    pub const ZERO: Self = Self { exponent: i64::MIN / 4, mantissa: 0.0 };

    #[doc(hidden)]
    pub fn of(number: f64) -> Self {
        debug_assert!(number >= 0.0);
        Self::scaled(number, 0)
    }

    /// Its natural logarithm.
    pub fn ln(self) -> f64 {
        self.mantissa.ln() + self.exponent as f64 * LN_2
    }

    /// The nearest `f64`, which may be infinite.
    pub fn to_f64(self) -> f64 {
        self.in_units_of(0)
    }

    /// How many times it holds 2 to the power `exponent`.
    fn in_units_of(self, exponent: i64) -> f64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }

    fn scaled(number: f64, exponent: i64) -> Self {
        if !number.is_normal() {
            return Self::ZERO;
        }
        let own = (number.to_bits() >> SHIFT) as i64 - BIAS;
        Self { exponent: exponent + own, mantissa: number / power_of_two(own) }
    }
}

/// It is zero or infinite beyond the range of an `f64`.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + BIAS).clamp(0, 2 * BIAS + 1) as u64) << SHIFT)
}

impl Default for Magnitude {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Add for Magnitude {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let [a, b] = [self, other].map(|it| it.in_units_of(exponent));
        Self::scaled(a + b, exponent)
    }
}

impl Mul for Magnitude {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::scaled(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Magnitude {
    type Output = Self;

    /// A quotient by zero is zero.
    fn div(self, other: Self) -> Self {
        Self::scaled(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO {
            return f.pad("0");
        }
        // The nudge keeps 9.999999 from being rounded up to a mantissa of 10.
        let exponent = (self.ln() / LN_10 + 2.17e-7).floor();
        let digits = ((self.ln() - exponent * LN_10).exp() * 1e5).round();
        f.pad(&match exponent as i64 {
            exponent @ -4..=5 => (digits / 10_f64.powi(5 - exponent as i32)).to_string(),
            exponent => format!("{}e{exponent}", digits / 1e5),
        })
    }
}

impl serde::Serialize for Magnitude {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_string();
        match text.parse().ok().filter(|number: &f64| number.is_finite()) {
            Some(number) => serializer.serialize_f64(number),
            None => serializer.serialize_str(&text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_six_digits_at_any_size() {
        let cases = [
            (0.0, "0"),
            (1.0, "1"),
            (0.012_345_678, "0.0123457"),
            (999_999.0, "999999"),
            (999_999.99, "1e6"),
            (6.670_903_752e21, "6.6709e21"),
        ];
        for (number, text) in cases {
            assert_eq!(Magnitude::of(number).to_string(), text);
        }
    }

    #[test]
    fn is_serialised_as_text_only_if_too_large_for_a_number() {
        let vast = Magnitude::of(1e300) * Magnitude::of(2e100);
        assert_eq!(serde_json::to_string(&[vast + vast, vast / vast]).unwrap(), r#"["4e400",1.0]"#);
    }
}
