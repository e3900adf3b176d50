//! What a tree is grown to improve.
//!
//! Rows are summed as whole numbers. Sums are then the same in any order, and a node less one child
//! is exactly the other child.

/// The sums that describe a set of rows, and what they are worth.
pub(super) trait Objective {
    /// What one row adds to the sums. It is never nothing.
    type Part: Copy;

    /// The number of sums.
    fn width(&self) -> usize;

    fn part(&self, row: u32) -> Self::Part;

    fn add(part: Self::Part, sums: &mut [i32]);

    /// The quality that a split of these rows must beat, or `None` if they make a leaf.
    fn bar(&self, total: &[i32]) -> Option<f64>;

    /// The quality of parting `side` from the rest of `total`: minus infinity if it is not allowed.
    fn quality(&self, side: &[i32], total: &[i32]) -> f64;

    /// A quality that no split of these rows can beat by more than rounding.
    fn ceiling(&self, _total: &[i32]) -> f64 {
        f64::INFINITY
    }

    /// Appends the values of a leaf with these rows.
    fn leaf(&self, total: &[i32], values: &mut Vec<f32>);
}

/// Gini impurity, from the count of each class. `CLASSES` unrolls the loops, unless it is 0.
pub(super) struct Gini<'a, const CLASSES: usize> {
    /// Each row's class, and how many times it was drawn.
    pub(super) parts: &'a [(u32, i32)],
    pub(super) class_weights: &'a [f64],
    pub(super) min_leaf_rows: i32,
}

impl<const CLASSES: usize> Gini<'_, CLASSES> {
    fn weighted(&self, counts: &[i32]) -> impl Iterator<Item = f64> {
        counts.iter().zip(self.class_weights).map(|(&count, weight)| f64::from(count) * weight)
    }
}

impl<const CLASSES: usize> Objective for Gini<'_, CLASSES> {
    type Part = (u32, i32);

    #[inline(always)]
    fn width(&self) -> usize {
        if CLASSES == 0 { self.class_weights.len() } else { CLASSES }
    }

    #[inline(always)]
    fn part(&self, row: u32) -> Self::Part {
        self.parts[row as usize]
    }

    #[inline(always)]
    fn add((class, copies): Self::Part, sums: &mut [i32]) {
        sums[class as usize] += copies;
    }

    /// A split that gains nothing is taken too, as later ones may gain by it.
    fn bar(&self, total: &[i32]) -> Option<f64> {
        let is_mixed = total.iter().filter(|&&count| count > 0).count() > 1;
        (is_mixed && total.iter().sum::<i32>() / 2 >= self.min_leaf_rows).then_some(0.0)
    }

    #[inline(always)]
    fn quality(&self, side: &[i32], total: &[i32]) -> f64 {
        let (mut rows, mut weights, mut squares) = ([0; 2], [0.0; 2], [0.0; 2]);
        for class in 0..self.width() {
            for (child, count) in [side[class], total[class] - side[class]].into_iter().enumerate()
            {
                let weight = self.class_weights[class] * f64::from(count);
                rows[child] += count;
                weights[child] += weight;
                squares[child] += weight * weight;
            }
        }
        if rows[0].min(rows[1]) < self.min_leaf_rows {
            return f64::NEG_INFINITY;
        }
        squares[0] / weights[0] + squares[1] / weights[1]
    }

    /// That of two pure children.
    fn ceiling(&self, total: &[i32]) -> f64 {
        self.weighted(total).sum::<f64>() * (1.0 - 1e-14)
    }

    fn leaf(&self, total: &[i32], values: &mut Vec<f32>) {
        let all: f64 = self.weighted(total).sum();
        values.extend(self.weighted(total).map(|weight| (weight / all) as f32));
    }
}

/// What the sizes of all the rows' derivatives are scaled to add up to. It leaves room in an `i32`
/// for rounding each one up.
const FULL_SCALE: f64 = (1 << 30) as f64;

/// The gain that a split must bring, as in XGBoost.
const LEAST_GAIN: f64 = 1e-6;

/// The settings of a boosted tree.
#[derive(Clone, Copy)]
pub(super) struct Shrinkage {
    pub(super) learning_rate: f64,
    pub(super) lambda: f64,
    pub(super) min_child_weight: f64,
}

/// The second-order gain of Chen and Guestrin (2016), from the sums of the loss's two derivatives.
pub(super) struct Newton {
    parts: Vec<[i32; 2]>,
    /// The next four are in the units of the parts.
    lambda: f64,
    min_child_weight: i32,
    least_gain: f64,
    learning_rate: f64,
}

impl Newton {
    pub(super) fn new(derivatives: &[[f32; 2]], settings: Shrinkage) -> Self {
        let add = |sums: [f64; 2], [slope, curve]: &[f32; 2]| {
            [sums[0] + f64::from(slope.abs()), sums[1] + f64::from(*curve)]
        };
        let [first, second] = derivatives.iter().fold([1e-30; 2], add).map(|sum| FULL_SCALE / sum);
        let whole = |&[slope, curve]: &[f32; 2]| {
            let slope = f64::from(slope) * first;
            [(slope + 0.5_f64.copysign(slope)) as i32, (f64::from(curve) * second) as i32 + 1]
        };
        Self {
            parts: derivatives.iter().map(whole).collect(),
            lambda: settings.lambda * second,
            min_child_weight: ((settings.min_child_weight * second) as i32).max(1),
            least_gain: LEAST_GAIN * first * first / second,
            learning_rate: settings.learning_rate * second / first,
        }
    }

    #[inline(always)]
    fn worth(&self, slope: i32, curve: i32) -> f64 {
        f64::from(slope) * f64::from(slope) / (f64::from(curve) + self.lambda)
    }
}

impl Objective for Newton {
    type Part = [i32; 2];

    #[inline(always)]
    fn width(&self) -> usize {
        2
    }

    #[inline(always)]
    fn part(&self, row: u32) -> Self::Part {
        self.parts[row as usize]
    }

    #[inline(always)]
    fn add(part: Self::Part, sums: &mut [i32]) {
        (sums[0], sums[1]) = (sums[0] + part[0], sums[1] + part[1]);
    }

    fn bar(&self, total: &[i32]) -> Option<f64> {
        (total[1] / 2 >= self.min_child_weight)
            .then(|| self.worth(total[0], total[1]) + self.least_gain)
    }

    #[inline(always)]
    fn quality(&self, side: &[i32], total: &[i32]) -> f64 {
        let rest = [total[0] - side[0], total[1] - side[1]];
        let quality = self.worth(side[0], side[1]) + self.worth(rest[0], rest[1]);
        if side[1].min(rest[1]) < self.min_child_weight { f64::NEG_INFINITY } else { quality }
    }

    fn leaf(&self, total: &[i32], values: &mut Vec<f32>) {
        let step = -f64::from(total[0]) / (f64::from(total[1]) + self.lambda);
        values.push((self.learning_rate * step) as f32);
    }
}
