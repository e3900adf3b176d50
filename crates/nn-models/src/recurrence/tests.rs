use burn::module::Param;
use burn::tensor::{Device as BurnDevice, TensorData};
use serde_json::Value;
use topicmood_core::Seed;

use super::*;
use crate::Device;
use crate::device::read;
use crate::layers::initial::uniform;
use crate::layers::{Recurrent, Sequences};

const CELLS: [Cell; 3] = [Cell::Simple, Cell::Gru, Cell::Lstm];

fn random<const D: usize>(shape: [usize; D], seed: u64, device: &BurnDevice) -> Tensor<D> {
    let values = uniform(shape.iter().product(), 0.5, Seed::new(seed));
    Tensor::from_data(TensorData::new(values, shape), device)
}

fn assert_close(found: &[f32], expected: &[f32], tolerance: f32, what: &str) {
    assert_eq!(found.len(), expected.len(), "{what}");
    let scale = expected.iter().fold(1.0_f32, |largest, value| largest.max(value.abs()));
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!(
            (found - expected).abs() <= tolerance * scale,
            "{what} {index}: {found}, not {expected}"
        );
    }
}

/// The states, and the gradient of each operand under a random loss.
fn states_and_gradients(
    (cell, directions, units): (Cell, usize, usize),
    lengths: &[u32],
    device: Device,
    run: fn(Operands, Plan) -> Tensor<2>,
) -> [Vec<f32>; 5] {
    let device = device.open().unwrap().1.autodiff();
    let post =
        |(post, &length)| (0..length).map(|position| (post + position * position) % 23).collect();
    let posts: Vec<Vec<u32>> = (0_u32..).zip(lengths).map(post).collect();
    let posts: Vec<_> = posts.iter().map(Vec::as_slice).collect();
    let words =
        Sequences::embed(&posts, |words| random([words.len(), 5], 1, &device).require_grad());
    let mut layer = Recurrent::with_directions(directions, cell, [5, units], Seed::new(2), &device);
    layer.bias = Param::from_tensor(random(layer.bias.dims(), 3, &device));

    let (operands, plan) = layer.call(&words.unwrap());
    let states = run(operands.clone(), plan);
    let gradients = (states.clone() * random(states.dims(), 4, &device)).sum().backward();
    [
        read(states),
        read(operands.inputs.grad(&gradients).unwrap()),
        read(operands.input_weights.grad(&gradients).unwrap()),
        read(operands.hidden_weights.grad(&gradients).unwrap()),
        read(operands.bias.grad(&gradients).unwrap()),
    ]
    .map(Result::unwrap)
}

fn assert_agrees_with_plain(device: Device) {
    // More posts than one shard holds, and more tokens than one block of a product.
    let many: Vec<_> = (0..100).map(|post| post * 7 % 15).collect();
    let batches: [(&[u32], _); 4] =
        [(&[3, 0, 7, 1, 7, 2], 19), (&[1, 1], 1), (&[9], 256), (&many, 35)];
    for cell in CELLS {
        for (directions, (lengths, units)) in
            [1, 2].into_iter().flat_map(|ways| batches.map(|batch| (ways, batch)))
        {
            let layer = (cell, directions, units);
            let plain = |operands, plan| plain::run(operands, &plan);
            let expected = states_and_gradients(layer, lengths, Device::Cpu, plain);
            let found = states_and_gradients(layer, lengths, device, run);
            let names = ["state", "input", "input weight", "hidden weight", "bias"];
            for ((found, expected), name) in found.iter().zip(&expected).zip(names) {
                assert_close(found, expected, 2e-5, &format!("{layer:?} {name}"));
            }
        }
    }
}

#[test]
fn the_fused_layer_agrees_with_the_plain_one_in_states_and_gradients() {
    assert_agrees_with_plain(Device::Cpu);
}

#[test]
#[cfg(feature = "wgpu")]
fn the_gpu_kernels_agree_with_the_plain_layer_in_states_and_gradients() {
    assert_agrees_with_plain(Device::SoftwareGpu);
}

#[test]
#[cfg(feature = "wgpu")]
fn a_gpu_agrees_with_the_cpu_on_many_posts_and_on_more_units_than_its_kernels_take() {
    let many: Vec<_> = (0..1300).map(|post| post % 5).collect();
    let cases: [(_, &[u32]); 3] = [
        ((Cell::Gru, 1, 6), &many),
        ((Cell::Lstm, 2, 6), &many),
        ((Cell::Simple, 1, 1100), &[2, 1]),
    ];
    for (layer, lengths) in cases {
        let [found, expected] = [Device::SoftwareGpu, Device::Cpu]
            .map(|device| states_and_gradients(layer, lengths, device, run));
        for (found, expected) in found.iter().zip(&expected) {
            assert_close(found, expected, 2e-5, &format!("{layer:?}"));
        }
    }
}

#[test]
#[cfg(feature = "ndarray")]
fn ndarray_agrees_with_flex_in_states_and_gradients() {
    assert_agrees_with_plain(Device::NdArray);
}

/// A bidirectional layer with the weights of one of PyTorch's.
fn from_pytorch(cell: Cell, reference: &Value, device: &BurnDevice) -> Recurrent {
    let [mut input, hidden, input_bias, hidden_bias] =
        ["weight_ih", "weight_hh", "bias_ih", "bias_hh"]
            .map(|name| serde_json::from_value::<[Vec<f32>; 2]>(reference[name].clone()).unwrap());
    let (rows, mut bias) = (hidden_bias[0].len(), Vec::new());
    let units = rows / cell.gates();
    for direction in 0..2 {
        let mut sums = input_bias[direction].clone();
        if cell == Cell::Gru {
            // PyTorch's candidate comes last.
            let block = input[direction].len() / 3;
            input[direction].rotate_right(block);
            sums.rotate_right(units);
            sums.resize(4 * units, 0.0);
        }
        for (sum, value) in sums[cell.hidden_columns(units)].iter_mut().zip(&hidden_bias[direction])
        {
            *sum += value;
        }
        bias.extend(sums);
    }
    let mut layer =
        Recurrent::bidirectional(cell, input[0].len() / rows, units, Seed::default(), device);
    layer.input_weights =
        Param::from_data(TensorData::new(input.concat(), layer.input_weights.dims()), device);
    layer.hidden_weights =
        Param::from_data(TensorData::new(hidden.concat(), [2, rows, units]), device);
    layer.bias = Param::from_data(TensorData::new(bias, layer.bias.dims()), device);
    layer
}

#[test]
fn every_cell_gives_pytorchs_states_for_the_same_weights() {
    let reference: Value =
        serde_json::from_str(include_str!("../../tests/pytorch/reference.json")).unwrap();
    let posts: Vec<Vec<u32>> = serde_json::from_value(reference["posts"].clone()).unwrap();
    let posts: Vec<_> = posts.iter().map(Vec::as_slice).collect();
    let device = BurnDevice::flex();
    for (cell, name) in CELLS.into_iter().zip(["simple", "gru", "lstm"]) {
        let reference = &reference[name];
        let vectors: Vec<f32> = serde_json::from_value(reference["vectors"].clone()).unwrap();
        let words = Sequences::embed(&posts, |words| {
            Tensor::<1>::from_floats(&vectors[..], &device)
                .reshape([words.len(), vectors.len() / words.len()])
        });
        let states = from_pytorch(cell, reference, &device).forward(&words.unwrap());

        let by_post: Vec<Vec<f32>> = serde_json::from_value(reference["states"].clone()).unwrap();
        let width = states.vectors().dims()[1];
        let expected = states
            .packing()
            .places()
            .flat_map(|(post, position)| &by_post[post][position * width..][..width]);
        assert_close(
            &read(states.vectors()).unwrap(),
            &expected.copied().collect::<Vec<_>>(),
            2e-6,
            name,
        );
    }
}

#[test]
fn weights_changed_in_place_are_packed_again() {
    let device = BurnDevice::flex();
    let words = Sequences::embed(&[&[0, 1, 2]], |_| random([3, 4], 1, &device)).unwrap();
    let fresh = || Recurrent::new(Cell::Lstm, 4, 4, Seed::new(1), &device);
    let states = |layer: &Recurrent| read(layer.forward(&words).vectors()).unwrap();
    let doubled = |mut layer: Recurrent| {
        layer.hidden_weights = layer.hidden_weights.map(|weights| weights * 2.0);
        layer
    };
    let used = fresh();
    let before = states(&used);
    let after = states(&doubled(used));
    assert_ne!(after, before);
    assert_eq!(after, states(&doubled(fresh())));
}
