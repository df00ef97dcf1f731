//! A dense layer in 8-bit integers: weights scaled for each output, inputs for each token.

use std::time::{Duration, Instant};

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};
use rten_simd::{Isa, SimdOp};
use rten_tensor::NdTensorView;

/// The CPU's best integer matrix product, with room for its input and output.
#[derive(Default)]
pub struct Kernel {
    gemm: GemmExecutor<u8, i8, i32>,
    bytes: Vec<u8>,
    sums: Vec<i32>,
}

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. Unlike `round`, it vectorises
/// on every target.
const ROUNDER: f32 = 12_582_912.0;

pub struct Linear {
    weights: PackedBMatrix<i8>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    /// `weights` holds one row for each output.
    pub fn new(kernel: &Kernel, weights: &[f32], bias: Vec<f32>) -> Linear {
        let inputs = weights.len() / bias.len();
        // Without VNNI, x86 adds pairs of products in 16 bits, which full-range weights overflow.
        let limit = if kernel.gemm.may_saturate() { 63.0 } else { 127.0 };
        let mut scales = Vec::with_capacity(bias.len());
        let mut integers = Vec::with_capacity(weights.len());
        for row in weights.chunks_exact(inputs) {
            let (min, max) = extremes(row);
            let scale = max.max(-min).max(f32::EPSILON) / limit;
            integers.extend(row.iter().map(|w| (w / scale + ROUNDER).to_bits() as i8));
            scales.push(scale);
        }
        let matrix = NdTensorView::from_data([bias.len(), inputs], integers.as_slice());
        Linear { weights: kernel.gemm.prepack_b(matrix.transposed()), scales, bias }
    }

    pub fn apply(&self, kernel: &mut Kernel, input: &[f32], output: &mut Vec<f32>) {
        let Kernel { gemm, bytes, sums } = kernel;
        let (inputs, outputs) = (self.weights.rows(), self.bias.len());
        let tokens = input.len() / inputs;
        bytes.resize(input.len(), 0);
        let rows = input.chunks_exact(inputs).zip(bytes.chunks_exact_mut(inputs));
        let (steps, zeros): (Vec<_>, Vec<_>) =
            rows.map(|(row, bytes)| Quantise { row, bytes }.dispatch()).unzip();

        sums.reserve(tokens * outputs);
        let sums = gemm
            .gemm_uninit(
                &mut sums.spare_capacity_mut()[..tokens * outputs],
                GemmInputA::Unpacked(NdTensorView::from_data([tokens, inputs], &bytes[..])),
                GemmInputB::Packed(&self.weights),
                GemmUninitOptions {
                    a_quant: Some(QuantParams { zero_point: &zeros }),
                    ..Default::default()
                },
            )
            .expect("the shapes come from the weights");

        output.clear();
        for (row, step) in sums.chunks_exact(outputs).zip(steps) {
            let columns = row.iter().zip(&self.scales).zip(&self.bias);
            output.extend(columns.map(|((&sum, scale), bias)| sum as f32 * step * scale + bias));
        }
    }
}

/// How many integer multiplications this thread does in a second, on a layer of a usual size.
pub(crate) fn product_speed() -> f32 {
    const WIDTH: usize = 1_024;
    const TOKENS: usize = 64;
    const TIMED: Duration = Duration::from_millis(100);
    let (mut kernel, mut output) = (Kernel::default(), Vec::new());
    let layer = Linear::new(&kernel, &vec![1.0; WIDTH * WIDTH], vec![0.0; WIDTH]);
    let (input, started, mut rounds) = (vec![1.0; TOKENS * WIDTH], Instant::now(), 0);
    while started.elapsed() < TIMED {
        layer.apply(&mut kernel, &input, &mut output);
        rounds += 1;
    }
    (rounds * TOKENS * WIDTH * WIDTH) as f32 / started.elapsed().as_secs_f32()
}

/// Spreads a row over a byte's range, giving the size of a step and the byte that stands for zero.
struct Quantise<'a> {
    row: &'a [f32],
    bytes: &'a mut [u8],
}

impl SimdOp for Quantise<'_> {
    type Output = (f32, u8);

    // Inlined, the plain loop is compiled for the widest vectors that the CPU has.
    #[inline(always)]
    fn eval<I: Isa>(self, _: I) -> (f32, u8) {
        let (min, max) = extremes(self.row);
        let step = (max - min).max(f32::EPSILON) / 254.0;
        let zero = (-min / step).ceil();
        for (byte, x) in self.bytes.iter_mut().zip(self.row) {
            *byte = (x * step.recip() + (zero + ROUNDER)).to_bits() as u8;
        }
        (step, zero as u8)
    }
}

/// The least and the greatest of `row` and zero. Separate lanes let the loop vectorise.
#[inline(always)]
fn extremes(row: &[f32]) -> (f32, f32) {
    let (mut lows, mut highs) = ([0.0; 16], [0.0; 16]);
    let (chunks, rest) = row.as_chunks::<16>();
    for chunk in chunks {
        for ((low, high), &x) in lows.iter_mut().zip(&mut highs).zip(chunk) {
            *low = if x < *low { x } else { *low };
            *high = if x > *high { x } else { *high };
        }
    }
    let all = lows.iter().chain(&highs).chain(rest);
    all.fold((0.0, 0.0), |(low, high), &x| (x.min(low), x.max(high)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_floating_point() {
        let wave = |n: usize, k: f32| (0..n).map(|i| (i as f32 * k).sin()).collect::<Vec<_>>();
        let (weights, bias, input) = (wave(40 * 96, 0.7), wave(40, 1.3), wave(5 * 96, 0.71));
        let (mut kernel, mut output) = (Kernel::default(), Vec::new());
        Linear::new(&kernel, &weights, bias.clone()).apply(&mut kernel, &input, &mut output);
        assert_eq!(output.len(), 5 * 40);
        for (token, row) in input.chunks(96).zip(output.chunks(40)) {
            for ((column, bias), got) in weights.chunks(96).zip(&bias).zip(row) {
                let exact = column.iter().zip(token).map(|(w, x)| w * x).sum::<f32>() + bias;
                assert!((got - exact).abs() < 0.2, "{got} for {exact}");
            }
        }
    }
}
