//! Inexact numbers of any size.

use std::{
    f64::consts::LN_10,
    fmt,
    ops::{Add, Div, Mul},
};

/// A number from zero up that may be too large for an `f64`.
///
/// It displays with six significant digits, as `92.0314` or `6.67091e21`. With the feature `serde`
/// it is serialised as that number, or as that text if it is too large for an `f64`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    ln: f64,
}

impl Magnitude {
    #[doc(hidden)]
    pub const ZERO: Self = Self { ln: f64::NEG_INFINITY };

    #[doc(hidden)]
    pub fn of(number: f64) -> Self {
        debug_assert!(number >= 0.0);
        Self { ln: number.ln() }
    }

    /// Its natural logarithm.
    pub fn ln(self) -> f64 {
        self.ln
    }

    /// The nearest `f64`, which may be infinite.
    pub fn to_f64(self) -> f64 {
        self.ln.exp()
    }
}

impl Add for Magnitude {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (low, high) = (self.ln.min(other.ln), self.ln.max(other.ln));
        Self { ln: if low.is_finite() { high + (low - high).exp().ln_1p() } else { high } }
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "the logarithms are added")]
impl Mul for Magnitude {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { ln: self.ln + other.ln }
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "the logarithms are subtracted")]
impl Div for Magnitude {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self { ln: self.ln - other.ln }
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.ln.is_finite() {
            return f.pad("0");
        }
        // The nudge keeps 9.999999 from being rounded up to a mantissa of 10.
        let exponent = (self.ln / LN_10 + 2.17e-7).floor();
        let digits = ((self.ln - exponent * LN_10).exp() * 1e5).round();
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
