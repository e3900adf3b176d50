//! These need a software Vulkan driver, such as Debian's `mesa-vulkan-drivers`.

use burn::module::Param;
use burn::tensor::{Device as BurnDevice, TensorData};
use topicmood_core::Seed;

use super::*;
use crate::device::read;
use crate::layers::initial::uniform;
use crate::layers::{Convolution, Recurrent, Sequences};
use crate::{Cell, Device};

/// Eighths, whose sums and products are exact in any order, and which often tie.
fn eighths(shape @ [rows, columns]: [usize; 2], seed: u64, device: &BurnDevice) -> Tensor<2> {
    let values = uniform(rows * columns, 8.0, Seed::new(seed));
    let values = values.into_iter().map(|value| value.round() / 8.0).collect();
    Tensor::from_data(TensorData::new(values, shape), device).require_grad()
}

/// `operation` gives its result and then its operands. Both devices must agree on the result, and on
/// each operand's gradient.
fn assert_agrees(what: &str, operation: impl Fn(&BurnDevice) -> (Tensor<2>, Vec<Tensor<2>>)) {
    let [found, expected] = [Device::SoftwareGpu, Device::Cpu].map(|device| {
        let device = device.open().unwrap().1.autodiff();
        let (result, operands) = operation(&device);
        let gradients = (result.clone() * eighths(result.dims(), 9, &device)).sum().backward();
        let gradients = operands.iter().map(|operand| operand.grad(&gradients).unwrap());
        [result].into_iter().chain(gradients).flat_map(|all| read(all).unwrap()).collect::<Vec<_>>()
    });
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.into_iter().zip(expected) {
        assert!((found - expected).abs() < 1e-6, "{what}: {found}, not {expected}");
    }
}

#[test]
fn products_agree_with_the_cpus_in_small_and_large_tiles() {
    for [rows, depth, columns] in [[1, 1, 1], [33, 130, 3], [5, 1, 70], [1030, 19, 515]] {
        assert_agrees(&format!("{rows} by {depth} by {columns}"), |device| {
            let (inputs, weights) =
                (eighths([depth, rows], 1, device), eighths([depth, columns], 2, device));
            let bias = eighths([1, columns], 3, device);
            let product = match holds(&inputs) {
                true => {
                    affine(inputs.clone().transpose(), weights.clone(), bias.clone().flatten(0, 1))
                }
                false => inputs.clone().transpose().matmul(weights.clone()) + bias.clone(),
            };
            (product, vec![inputs, weights, bias])
        });
    }
}

#[test]
fn pooling_and_picking_agree_with_the_cpus_on_ties_and_empty_posts() {
    let posts: [&[u32]; 5] = [&[7], &[], &[5, 2, 5, 0, 2, 8], &[9, 3], &[]];
    type Operation = fn(&Sequences) -> Tensor<2>;
    let operations: [(_, Operation); 4] = [
        ("sum", Sequences::sum),
        ("mean", Sequences::mean),
        ("max", Sequences::max),
        ("vectors", Sequences::vectors),
    ];
    for (name, operation) in operations {
        assert_agrees(name, |device| {
            let words =
                Sequences::embed(&posts, |words| eighths([words.len(), 70], 1, device)).unwrap();
            (operation(&words), vec![words.rows])
        });
    }
}

#[test]
fn a_value_that_is_not_a_number_survives_max_pooling() {
    let device = Device::SoftwareGpu.open().unwrap().1;
    let look_up = |_: &[u32]| Tensor::from_floats([[1.0], [f32::NAN], [2.0]], &device);
    let highest = Sequences::embed(&[&[0, 1, 2], &[0, 2]], look_up).unwrap().max();
    assert!(matches!(read(highest).unwrap()[..], [first, 2.0] if first.is_nan()));
}

#[test]
fn a_layer_reads_its_words_though_another_was_given_the_batch_first() {
    assert_agrees("after pooling", |device| {
        let posts: [&[u32]; 2] = [&[5, 2, 5], &[9, 2]];
        let words = Sequences::embed(&posts, |words| eighths([words.len(), 3], 1, device)).unwrap();
        let pooled = words.with_vectors(words.vectors()).sum();
        let states = Recurrent::new(Cell::Gru, 3, 3, Seed::new(1), device).forward(&words);
        (pooled + states.mean(), vec![words.rows])
    });
}

#[test]
fn a_convolutions_maximum_agrees_with_the_cpus_whether_or_not_words_share_rows() {
    let posts: [&[u32]; 4] = [&[3, 1, 4, 1, 5, 9, 2, 6], &[], &[5], &[8, 9]];
    for shares_rows in [true, false] {
        assert_agrees("convolution", |device| {
            let mut layer = Convolution::new(5, &[1, 2, 4], 70, Seed::new(1), device);
            let words =
                Sequences::embed(&posts, |words| eighths([words.len(), 5], 1, device)).unwrap();
            let mut operands = vec![words.rows.clone()];
            for (seed, filters) in (2..).zip(&mut layer.filters) {
                filters.weight = Param::from_tensor(eighths(filters.weight.dims(), seed, device));
                operands.push(filters.weight.val());
            }
            let words = if shares_rows { words } else { words.with_vectors(words.vectors()) };
            (layer.highest(&words), operands)
        });
    }
}
