use burn::module::{Module, Param};
use burn::tensor::{Device, Tensor, TensorData};
use topicmood_core::Seed;

use super::Sequences;
use super::initial::glorot;
use crate::recurrence::{self, Cache, Cell, Operands, Plan};

/// One recurrent layer, in one direction or both, that starts each post from a zero state.
///
/// The weights are in blocks of `units` rows, in this order:
///
/// | Cell | Input weights | Hidden weights | Bias |
/// |---|---|---|---|
/// | LSTM | input, forget, candidate, output | the same | the same |
/// | GRU | candidate, reset, update | reset, update, candidate | input's candidate, reset, update, state's candidate |
#[derive(Module, Debug)]
pub struct Recurrent {
    /// `[directions, gates * units, input size]`.
    pub input_weights: Param<Tensor<3>>,
    /// `[directions, gates * units, units]`.
    pub hidden_weights: Param<Tensor<3>>,
    /// `[directions, 4 * units]`, or `[directions, units]` for a simple cell.
    pub bias: Param<Tensor<2>>,
    #[module(skip)]
    cell: Cell,
    #[module(skip)]
    cache: Cache,
}

impl Recurrent {
    /// A layer that reads from the first word to the last.
    pub fn new(cell: Cell, input_size: usize, units: usize, seed: Seed, device: &Device) -> Self {
        Self::with_directions(1, cell, [input_size, units], seed, device)
    }

    /// A layer that reads both ways. Its output is the forward state followed by the backward one.
    pub fn bidirectional(
        cell: Cell,
        input_size: usize,
        units: usize,
        seed: Seed,
        device: &Device,
    ) -> Self {
        Self::with_directions(2, cell, [input_size, units], seed, device)
    }

    pub(crate) fn with_directions(
        directions: usize,
        cell: Cell,
        [input_size, units]: [usize; 2],
        seed: Seed,
        device: &Device,
    ) -> Self {
        let rows = cell.gates() * units;
        let weights = |width, stream| {
            glorot([directions, rows, width], [width, rows], seed.stream(stream), device)
        };
        let mut bias = vec![0.0_f32; cell.slots() * units];
        if cell == Cell::Lstm {
            // An open forget gate lets early gradients reach back (Jozefowicz et al. 2015).
            bias[units..2 * units].fill(1.0);
        }
        let bias = TensorData::new(bias.repeat(directions), [directions, bias.len()]);
        Self {
            input_weights: weights(input_size, 0),
            hidden_weights: weights(units, 1),
            bias: Param::from_data(bias, device),
            cell,
            cache: Cache::default(),
        }
    }

    /// The state at each token.
    pub fn forward(&self, inputs: &Sequences) -> Sequences {
        let (operands, plan) = self.call(inputs);
        inputs.with_vectors(recurrence::run(operands, plan))
    }

    pub(crate) fn call(&self, inputs: &Sequences) -> (Operands, Plan) {
        let operands = Operands {
            inputs: inputs.rows.clone(),
            input_weights: self.input_weights.val(),
            hidden_weights: self.hidden_weights.val(),
            bias: self.bias.val(),
        };
        let [directions, rows, units] = operands.hidden_weights.dims();
        assert_eq!(
            (operands.input_weights.dims(), rows, operands.bias.dims()),
            (
                [directions.clamp(1, 2), rows, operands.inputs.dims()[1]],
                self.cell.gates() * units,
                [directions, self.cell.slots() * units]
            ),
            "the shapes of a recurrent layer's inputs and weights do not fit together"
        );
        let (layout, cache) = (inputs.layout.clone(), self.cache.clone());
        (operands, Plan { cell: self.cell, units, directions, layout, cache })
    }
}
