//! Sixteen numbers at once. Only operations that IEEE 754 rounds one way are used, so every
//! instruction set and platform gives the same bits, and with them the same search.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

pub(super) const LANES: usize = 16;

/// Aligned so that a load never straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }
}

const MANTISSA_BITS: u32 = 23;

/// 2 to a power between −126 and 127, within a few parts in a million.
#[inline(always)]
pub(super) fn exp2(power: f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = (3 << (MANTISSA_BITS - 1)) as f32;
    let shifted = power + ROUNDER;
    let x = (power - (shifted - ROUNDER)) * std::f32::consts::LN_2;
    let series =
        1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << MANTISSA_BITS))
}

/// The binary logarithm of positive normal numbers, within a few millionths.
#[inline(always)]
pub(super) fn log2<S: Simd>(value: f32x16<S>) -> f32x16<S> {
    const LOWEST: i32 = std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32;
    let bits: i32x16<S> = value.bitcast();
    let exponent = (bits - LOWEST) >> MANTISSA_BITS;
    let mantissa: f32x16<S> = (bits - (exponent << MANTISSA_BITS)).bitcast();
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let series = ratio * (square * (square * 0.4 + 2.0 / 3.0) + 2.0);
    series * std::f32::consts::LOG2_E + exponent.to_float::<f32x16<S>>()
}
