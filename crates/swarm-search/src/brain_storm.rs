use rand::RngExt;
use topicmood_core::SeededRng;

use crate::SearchError;
use crate::clusters::clusters;
use crate::error::require_within;
use crate::space::Space;
use crate::trials::Trials;

/// Brain storm optimisation (Shi 2011, *Brain Storm Optimization Algorithm*).
///
/// A population of points, called ideas, is clustered by k-means, and each cluster's best idea is
/// its centre. Each idea is then challenged by a new one, which is an idea from one cluster, or a
/// blend of ideas from two, plus Gaussian noise that fades along a logistic curve. The better stays.
///
/// We depart from Shi in three ways. The noise is measured against each variable's range and fades
/// over the budget, not over a count of generations. A generation's challengers are all drawn
/// before any is tried, so that they can be tried in parallel. A random idea that replaces a centre
/// does so for one generation only, so that no good idea is lost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BrainStorm {
    /// The size of the population. Default 20.
    pub ideas: usize,
    /// The most clusters. Default 3.
    pub clusters: usize,
    /// The chance that a generation has one centre replaced by a random idea. Default 0.2.
    pub replace_centre: f64,
    /// The chance that a new idea comes from one cluster, and not from two. Default 0.8.
    pub one_cluster: f64,
    /// The chance that one cluster gives its centre, and not any idea. Default 0.4.
    pub one_centre: f64,
    /// The chance that two clusters give their centres. Default 0.5.
    pub two_centres: f64,
    /// The noise's greatest standard deviation, as a share of each range. Default 0.2.
    pub step: f64,
    /// How sharply the noise fades around the middle of the budget. Default 16.
    pub steepness: f64,
}

impl Default for BrainStorm {
    fn default() -> Self {
        Self {
            ideas: 20,
            clusters: 3,
            replace_centre: 0.2,
            one_cluster: 0.8,
            one_centre: 0.4,
            two_centres: 0.5,
            step: 0.2,
            steepness: 16.0,
        }
    }
}

struct Cluster<'a> {
    centre: &'a [f64],
    members: Vec<&'a [f64]>,
}

impl BrainStorm {
    pub(crate) fn check(self) -> Result<(), SearchError> {
        require_within("the number of ideas", self.ideas, [1, 10_000])?;
        require_within("the number of clusters", self.clusters, [1, self.ideas])?;
        require_within("the chance of replacing a centre", self.replace_centre, [0.0, 1.0])?;
        require_within("the chance of using one cluster", self.one_cluster, [0.0, 1.0])?;
        require_within("the chance of using one centre", self.one_centre, [0.0, 1.0])?;
        require_within("the chance of using two centres", self.two_centres, [0.0, 1.0])?;
        require_within("the brain storm's step", self.step, [0.0, 1.0])?;
        require_within("the steepness", self.steepness, [0.0, 1000.0])
    }

    pub(crate) fn run<E: From<SearchError> + Send>(
        self,
        space: Space<'_>,
        start: Vec<f64>,
        trials: &mut Trials<'_, E>,
        rng: &mut SeededRng,
    ) -> Result<(), E> {
        let mut ideas = vec![start];
        ideas.resize_with(self.ideas, || space.random_point(rng));
        let mut values = trials.evaluate(&ideas)?;
        while let Some(progress) = trials.progress() {
            let stranger = space.random_point(rng);
            let mut clusters = self.cluster(space, &ideas, &values);
            if rng.random_bool(self.replace_centre) {
                let replaced = rng.random_range(0..clusters.len());
                clusters[replaced].centre = &stranger;
            }
            let step = self.step / (1.0 + (self.steepness * (progress - 0.5)).exp());
            let challenger = |_| {
                let (chosen, noise) = (self.choose(&clusters, rng), space.noise(rng));
                space.moved(&chosen, &noise, step * rng.random::<f64>())
            };
            let challengers: Vec<_> = (0..self.ideas).map(challenger).collect();
            let results = trials.evaluate(&challengers)?;
            for (index, (challenger, value)) in challengers.into_iter().zip(results).enumerate() {
                if value <= values[index] {
                    (ideas[index], values[index]) = (challenger, value);
                }
            }
        }
        Ok(())
    }

    fn cluster<'a>(
        self,
        space: Space<'_>,
        ideas: &'a [Vec<f64>],
        values: &[f64],
    ) -> Vec<Cluster<'a>> {
        let places: Vec<_> = ideas.iter().map(|idea| space.shares(idea)).collect();
        let gather = |mut members: Vec<usize>| {
            members.sort_by(|&one, &other| values[one].total_cmp(&values[other]));
            let members: Vec<_> = members.into_iter().map(|member| &ideas[member][..]).collect();
            Cluster { centre: members[0], members }
        };
        clusters(&places, self.clusters).into_iter().map(gather).collect()
    }

    /// The idea to which noise is added.
    fn choose(self, clusters: &[Cluster<'_>], rng: &mut SeededRng) -> Vec<f64> {
        if clusters.len() == 1 || rng.random_bool(self.one_cluster) {
            // A cluster's chance is in proportion to its size.
            let seats: Vec<_> = clusters
                .iter()
                .flat_map(|cluster| std::iter::repeat_n(cluster, cluster.members.len()))
                .collect();
            let cluster = seats[rng.random_range(0..seats.len())];
            return cluster.give(rng.random_bool(self.one_centre), rng).to_vec();
        }
        let first = rng.random_range(0..clusters.len());
        let second = (first + rng.random_range(1..clusters.len())) % clusters.len();
        let centres = rng.random_bool(self.two_centres);
        let [one, other] = [first, second].map(|cluster| clusters[cluster].give(centres, rng));
        let share: f64 = rng.random();
        one.iter().zip(other).map(|(one, other)| other + share * (one - other)).collect()
    }
}

impl<'a> Cluster<'a> {
    fn give(&self, centre: bool, rng: &mut SeededRng) -> &'a [f64] {
        if centre { self.centre } else { self.members[rng.random_range(0..self.members.len())] }
    }
}
