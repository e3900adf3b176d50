//! Sixteen floats at a time: ragged loads and stores, and the activation functions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

pub(crate) const LANES: usize = 16;

/// The first sixteen values, with zeros for any that are missing.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, values: &[f32]) -> f32x16<S> {
    match values.first_chunk() {
        Some(whole) => f32x16::load_array_ref(simd, whole),
        None => f32x16::load_array(simd, padded(values)),
    }
}

#[cold]
fn padded(values: &[f32]) -> [f32; LANES] {
    let mut whole = [0.0; LANES];
    whole[..values.len()].copy_from_slice(values);
    whole
}

/// Writes as many lanes as fit.
#[inline(always)]
pub(crate) fn store<S: Simd>(vector: f32x16<S>, values: &mut [f32]) {
    match values.first_chunk_mut() {
        Some(whole) => vector.store_array(whole),
        None => store_part(vector.to_array(), values),
    }
}

#[cold]
fn store_part(whole: [f32; LANES], values: &mut [f32]) {
    values.copy_from_slice(&whole[..values.len()]);
}

/// Adds `factor` times each value to its sum.
#[inline(always)]
pub(crate) fn add_multiple<S: Simd>(simd: S, sums: &mut [f32], values: &[f32], factor: f32) {
    let ((sums, last_sums), (values, last_values)) = (sums.as_chunks_mut(), values.as_chunks());
    for (sums, values) in sums.iter_mut().zip(values) {
        let values = f32x16::load_array_ref(simd, values);
        values.mul_add(factor, f32x16::load_array_ref(simd, sums)).store_array(sums);
    }
    last_sums.iter_mut().zip(last_values).for_each(|(sum, value)| *sum += factor * value);
}

/// The logistic function, within 2e-7.
#[inline(always)]
pub(crate) fn sigmoid<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    // Adding this leaves the nearest integer, plus the exponent bias, in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0 + 127.0;
    // The Taylor series of 2^x, highest power first.
    const SERIES: [f32; 6] =
        [1.333_355_8e-3, 9.618_129e-3, 5.550_411e-2, 0.240_226_5, std::f32::consts::LN_2, 1.0];

    let power = (x * -std::f32::consts::LOG2_E).max(-60.0).min(60.0);
    let rounded = power + ROUNDER;
    let fraction = power - (rounded - ROUNDER);
    let mut series = f32x16::splat(simd, 1.540_353e-4);
    for coefficient in SERIES {
        series = series.mul_add(fraction, coefficient);
    }
    let scale: f32x16<S> = (rounded.bitcast::<u32x16<S>>() << 23).bitcast();
    f32x16::splat(simd, 1.0) / series.mul_add(scale, 1.0)
}

/// The hyperbolic tangent, within 4e-7.
#[inline(always)]
pub(crate) fn tanh<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    sigmoid(simd, x + x).mul_add(2.0, -1.0)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn activations_match_the_standard_library_and_saturate() {
        let inputs = (-4000..4000).map(|step| step as f32 * 0.005).chain([-1e30, -100.0, 1e30]);
        for x in inputs {
            let (logistic, tangent) = dispatch!(Level::new(), simd => {
                (sigmoid(simd, load(simd, &[x]))[0], tanh(simd, load(simd, &[x]))[0])
            });
            let exact = f64::from(x);
            assert!((f64::from(logistic) - 1.0 / (1.0 + (-exact).exp())).abs() < 2e-7, "{x}");
            assert!((f64::from(tangent) - exact.tanh()).abs() < 4e-7, "{x}");
        }
    }
}
