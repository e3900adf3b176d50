use std::slice;

use topicmood_core::SeededRng;

use crate::SearchError;
use crate::error::require_within;
use crate::space::Space;
use crate::trials::Trials;

/// Beetle antennae search (Jiang and Li 2017, *BAS: Beetle Antennae Search Algorithm for
/// Optimization Problems*).
///
/// The beetle faces a random way, tries the objective at the tips of two opposite antennae, steps
/// towards the lower one, and tries the objective there: three evaluations a step.
///
/// Jiang and Li shrink the step and the antennae by a fixed factor. Ours shrink from the first step
/// to the last over whatever budget is given, are measured against each variable's range, and stop
/// at the bounds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Beetle {
    /// How far the first step moves a typical variable, as a share of its range. Default 0.2.
    pub first_step: f64,
    /// The same for the last step. Default 0.0005.
    pub last_step: f64,
    /// The length of an antenna, in steps. Default 2.
    pub antenna: f64,
}

impl Default for Beetle {
    fn default() -> Self {
        Self { first_step: 0.2, last_step: 0.0005, antenna: 2.0 }
    }
}

impl Beetle {
    pub(crate) fn check(self) -> Result<(), SearchError> {
        require_within("the beetle's first step", self.first_step, [1e-12, 1.0])?;
        require_within("the beetle's last step", self.last_step, [1e-12, self.first_step])?;
        require_within("the length of an antenna", self.antenna, [0.001, 1000.0])
    }

    pub(crate) fn run<E: From<SearchError> + Send>(
        self,
        space: Space<'_>,
        mut position: Vec<f64>,
        trials: &mut Trials<'_, E>,
        rng: &mut SeededRng,
    ) -> Result<(), E> {
        trials.evaluate(slice::from_ref(&position))?;
        while let Some(progress) = trials.progress() {
            let direction = space.noise(rng);
            let squares: f64 = direction.iter().map(|share| share * share).sum();
            let typical = (squares / direction.len() as f64).sqrt();
            let step =
                self.first_step * (self.last_step / self.first_step).powf(progress) / typical;
            let tip = |side: f64| space.moved(&position, &direction, side * self.antenna * step);
            let sensed = trials.evaluate(&[tip(1.0), tip(-1.0)])?;
            // A tie moves it too, or it could never leave a plateau.
            let side = if sensed[0] <= sensed[1] { 1.0 } else { -1.0 };
            position = space.moved(&position, &direction, side * step);
            trials.evaluate(slice::from_ref(&position))?;
        }
        Ok(())
    }
}
