//! A dense layer in 8-bit integers: weights scaled for each output, inputs for each token.

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::{MinMax, Quantize};

pub type Kernel = GemmExecutor<u8, i8, i32>;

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
        let limit = if kernel.may_saturate() { 63.0 } else { 127.0 };
        let mut scales = Vec::with_capacity(bias.len());
        let mut integers = Vec::with_capacity(weights.len());
        for row in weights.chunks_exact(inputs) {
            let (min, max) = MinMax::new(row).dispatch();
            let scale = max.max(-min).max(f32::EPSILON) / limit;
            integers.extend(row.iter().map(|w| (w / scale + ROUNDER).to_bits() as i8));
            scales.push(scale);
        }
        let matrix = NdTensorView::from_data([bias.len(), inputs], integers.as_slice());
        Linear { weights: kernel.prepack_b(matrix.transposed()), scales, bias }
    }

    pub fn apply(&self, kernel: &Kernel, input: &[f32]) -> Vec<f32> {
        let (inputs, outputs) = (self.weights.rows(), self.bias.len());
        let tokens = input.len() / inputs;
        let mut integers = Vec::with_capacity(input.len());
        let (mut steps, mut zeros) = (Vec::with_capacity(tokens), Vec::with_capacity(tokens));
        let mut scratch = Vec::with_capacity(inputs);
        for row in input.chunks_exact(inputs) {
            let (min, max) = MinMax::new(row).dispatch();
            let step = (max.max(0.0) - min.min(0.0)).max(f32::EPSILON) / 255.0;
            let zero = (0.5 - min.min(0.0) / step) as u8;
            let room = &mut scratch.spare_capacity_mut()[..inputs];
            integers.extend_from_slice(Quantize::new(row, room, step.recip(), zero).dispatch());
            steps.push(step);
            zeros.push(zero);
        }

        let mut room = Vec::with_capacity(tokens * outputs);
        let sums = kernel
            .gemm_uninit(
                &mut room.spare_capacity_mut()[..tokens * outputs],
                GemmInputA::Unpacked(NdTensorView::from_data([tokens, inputs], &integers[..])),
                GemmInputB::Packed(&self.weights),
                GemmUninitOptions {
                    a_quant: Some(QuantParams { zero_point: &zeros }),
                    ..Default::default()
                },
            )
            .expect("the shapes come from the weights");

        let mut output = Vec::with_capacity(sums.len());
        for (row, step) in sums.chunks_exact(outputs).zip(steps) {
            let columns = row.iter().zip(&self.scales).zip(&self.bias);
            output.extend(columns.map(|((&sum, scale), bias)| sum as f32 * step * scale + bias));
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_floating_point() {
        let wave = |n: usize, k: f32| (0..n).map(|i| (i as f32 * k).sin()).collect::<Vec<_>>();
        let (weights, bias, input) = (wave(40 * 96, 0.7), wave(40, 1.3), wave(5 * 96, 0.71));
        let kernel = Kernel::new();
        let output = Linear::new(&kernel, &weights, bias.clone()).apply(&kernel, &input);
        for (token, row) in input.chunks(96).zip(output.chunks(40)) {
            for ((column, bias), got) in weights.chunks(96).zip(&bias).zip(row) {
                let exact = column.iter().zip(token).map(|(w, x)| w * x).sum::<f32>() + bias;
                assert!((got - exact).abs() < 0.2, "{got} for {exact}");
            }
        }
    }
}
