//! Matrix products. Their results here are often too small to fill a GPU unless their long sums are
//! shared out too, which Burn's product does not do: it took several times as long on these shapes.

use burn::backend::ops::FloatTensorOps;
use burn::tensor::{Shape, Tensor as BurnTensor};
use burn_cubecl::CubeBackend;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use super::empty;
use super::operation::{Backward, binary, ternary};

type Quad = Vector<f32, Const<4>>;

const THREADS: usize = 256;
/// The terms of each sum that a thread adds between two barriers.
const STRIDE: usize = 16;
/// With fewer large tiles than this, most of a GPU would be idle.
const ENOUGH_TILES: usize = 128;
/// The shared memory of a small tile, which takes more terms at once.
const SMALL_TILE_BYTES: usize = 18_432;

/// The product of each input with each row of a stack of matrices: `[inputs, matrices * rows]`.
pub(crate) fn matmul_by_rows(inputs: BurnTensor<2>, stack: BurnTensor<3>) -> BurnTensor<2> {
    binary((inputs, stack), |[inputs, stack], _| {
        let shape @ [matrices, rows, size] = stack.meta.shape().dims();
        let weights = CubeBackend::float_reshape(stack, Shape::new([matrices * rows, size]));
        let result = product(&inputs, &transposed(&weights), None);
        let backward = move |of_result| {
            let of_weights = product(&transposed(&of_result), &inputs, None);
            let of_stack = CubeBackend::float_reshape(of_weights, Shape::new(shape));
            [product(&of_result, &weights, None), of_stack]
        };
        (result, Backward::new(backward))
    })
}

/// `inputs * weights + bias`.
pub(crate) fn affine(
    inputs: BurnTensor<2>,
    weights: BurnTensor<2>,
    bias: BurnTensor<1>,
) -> BurnTensor<2> {
    ternary((inputs, weights, bias), |[inputs, weights, bias], _| {
        let result = product(&inputs, &weights, Some(&bias));
        let backward = move |of_result: CubeTensor| {
            let of_inputs = product(&of_result, &transposed(&weights), None);
            let of_weights = product(&transposed(&inputs), &of_result, None);
            let shape = Shape::new([of_result.meta.shape()[1]]);
            let of_bias = CubeBackend::float_sum_dim(of_result, 0);
            [of_inputs, of_weights, CubeBackend::float_reshape(of_bias, shape)]
        };
        (result, Backward::new(backward))
    })
}

/// A view with the last two dimensions swapped.
pub(crate) fn transposed(matrix: &CubeTensor) -> CubeTensor {
    CubeBackend::float_transpose(matrix.clone())
}

/// The product of two matrices, or of two stacks of them, with any strides.
pub(crate) fn product(
    left: &CubeTensor,
    right: &CubeTensor,
    bias: Option<&CubeTensor>,
) -> CubeTensor {
    let (shape, rank) = (left.meta.shape(), left.meta.num_dims());
    let (rows, columns) = (shape[rank - 2], right.meta.shape()[rank - 1]);
    let (stack, result) = match rank {
        2 => (1, empty(left, [rows, columns])),
        _ => (shape[0], empty(left, [shape[0], rows, columns])),
    };
    let tiles = |side: usize| [columns.div_ceil(4 * side), rows.div_ceil(4 * side), stack];
    let has_room = left.client.properties().hardware.max_shared_memory_size >= SMALL_TILE_BYTES;
    let side = if has_room && tiles(16).iter().product::<usize>() < ENOUGH_TILES { 8 } else { 16 };
    let [x, y, z] = tiles(side).map(|count| count as u32);
    multiply::launch(
        &left.client,
        CubeCount::Static(x, y, z),
        CubeDim::new_1d(THREADS as u32),
        left.clone().into_tensor_arg(),
        transposed(right).into_tensor_arg(),
        bias.unwrap_or(right).clone().into_tensor_arg(),
        result.clone().into_buffer_arg(),
        rank,
        side,
        bias.is_some(),
    );
    result
}

/// A workgroup makes a tile of `4 * side` rows and columns, and a thread four by four of it. Where
/// that leaves threads over, they form teams that share out the terms. `right` is transposed.
#[cube(launch)]
fn multiply(
    left: &Tensor<f32>,
    right: &Tensor<f32>,
    bias: &Tensor<f32>,
    result: &mut [f32],
    #[comptime] rank: usize,
    #[comptime] side: usize,
    #[comptime] biased: bool,
) {
    let teams = comptime!(THREADS / (side * side));
    let span = comptime!(teams * STRIDE);
    let loads = comptime!(side * span / THREADS);
    // The odd width keeps neighbouring terms in different banks.
    let width = comptime!(side + 1);
    let half = comptime!(span * width);
    let mut staged = Shared::<[Quad]>::new_slice(comptime!(2 * half));

    let thread = UNIT_POS as usize;
    let across = thread % side;
    let down = thread / side % side;
    let team = thread / (side * side);
    let first_row = CUBE_POS_Y as usize * 4 * side;
    let first_column = CUBE_POS_X as usize * 4 * side;

    let mut sums = Array::<Quad>::new(4usize);
    #[unroll]
    for row in 0..4usize {
        sums[row] = Quad::new(0.0f32);
    }
    // The next terms are on their way while the last ones are multiplied.
    let mut coming = Array::<Quad>::new(comptime!(2 * loads));
    #[unroll]
    for load in 0..loads {
        coming[load] = fetch(left, first_row, 0, load, rank, side, span);
        coming[loads + load] = fetch(right, first_column, 0, load, rank, side, span);
    }
    for round in 0..left.shape(rank - 1).div_ceil(span) {
        #[unroll]
        for load in 0..loads {
            let (quad, term) = share(left, load, rank, side, span);
            staged[term * width + quad] = coming[load];
            let (quad, term) = share(right, load, rank, side, span);
            staged[half + term * width + quad] = coming[loads + load];
        }
        sync_cube();
        let next = (round + 1) * span;
        #[unroll]
        for load in 0..loads {
            coming[load] = fetch(left, first_row, next, load, rank, side, span);
            coming[loads + load] = fetch(right, first_column, next, load, rank, side, span);
        }
        #[unroll]
        for term in 0..STRIDE {
            let start = (team * STRIDE + term) * width;
            let of_rows = staged[start + down];
            let of_columns = staged[half + start + across];
            #[unroll]
            for row in 0..4usize {
                sums[row] = fma(Quad::new(of_rows.extract(row)), of_columns, sums[row]);
            }
        }
        sync_cube();
    }

    if comptime!(teams > 1) {
        #[unroll]
        for row in 0..4usize {
            staged[row * THREADS + thread] = sums[row];
        }
        sync_cube();
        if team > 0 {
            terminate!();
        }
        #[unroll]
        for row in 0..4usize {
            #[unroll]
            for other in 1..teams {
                sums[row] += staged[row * THREADS + other * side * side + thread];
            }
        }
    }
    let rows = left.shape(rank - 2);
    let columns = right.shape(rank - 2);
    #[unroll]
    for below in 0..4usize {
        #[unroll]
        for beside in 0..4usize {
            let row = first_row + 4 * down + below;
            let column = first_column + 4 * across + beside;
            if row < rows && column < columns {
                let mut value = sums[below].extract(beside);
                if comptime!(biased) {
                    value += bias[column * bias.stride(0)];
                }
                result[(CUBE_POS_Z as usize * rows + row) * columns + column] = value;
            }
        }
    }
}

/// Which four rows of a tile and which term this thread fetches, so that neighbours read neighbours.
#[cube]
fn share(
    matrix: &Tensor<f32>,
    #[comptime] load: usize,
    #[comptime] rank: usize,
    #[comptime] side: usize,
    #[comptime] span: usize,
) -> (usize, usize) {
    let index = load * THREADS + UNIT_POS as usize;
    let by_term = matrix.stride(rank - 1) == 1;
    (select(by_term, index / span, index % side), select(by_term, index % span, index / side))
}

/// This thread's share of a tile, with zeros beyond the matrix.
#[cube]
fn fetch(
    matrix: &Tensor<f32>,
    first_row: usize,
    first_term: usize,
    #[comptime] load: usize,
    #[comptime] rank: usize,
    #[comptime] side: usize,
    #[comptime] span: usize,
) -> Quad {
    let (quad, term) = share(matrix, load, rank, side, span);
    let term = first_term + term;
    let start = CUBE_POS_Z as usize * matrix.stride(0) + term * matrix.stride(rank - 1);
    let mut values = Quad::new(0.0f32);
    #[unroll]
    for lane in 0..4usize {
        let row = first_row + 4 * quad + lane;
        let inside = (row < matrix.shape(rank - 2)) & (term < matrix.shape(rank - 1));
        let value = matrix[select(inside, start + row * matrix.stride(rank - 2), 0usize)];
        values.insert(lane, select(inside, value, 0.0f32));
    }
    values
}
