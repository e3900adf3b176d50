//! k-means for a small population.

/// Enough to settle a few dozen points, whose clusters need only be rough.
const ROUNDS: usize = 5;

/// The indices of the points in each of at most `count` clusters, none of them empty. The first
/// points are the first means.
pub(crate) fn clusters(points: &[Vec<f64>], count: usize) -> Vec<Vec<usize>> {
    let mut members: Vec<_> = (0..count.min(points.len())).map(|point| vec![point]).collect();
    for _ in 0..ROUNDS {
        let means: Vec<_> = members.iter().map(|members| mean(points, members)).collect();
        members.iter_mut().for_each(Vec::clear);
        for (index, point) in points.iter().enumerate() {
            let nearness: Vec<_> = means.iter().map(|mean| -distance(point, mean)).collect();
            members[topicmood_core::likeliest(&nearness)].push(index);
        }
        members.retain(|members| !members.is_empty());
    }
    members
}

fn mean(points: &[Vec<f64>], members: &[usize]) -> Vec<f64> {
    let total = |variable| members.iter().map(|&member| points[member][variable]).sum::<f64>();
    (0..points[0].len()).map(|variable: usize| total(variable) / members.len() as f64).collect()
}

fn distance(from: &[f64], to: &[f64]) -> f64 {
    from.iter().zip(to).map(|(from, to)| (from - to).powi(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_points_share_a_cluster_and_equal_points_make_one() {
        let points = [0.0, 0.1, 0.9, 0.2, 1.0].map(|value| vec![value]);
        assert_eq!(clusters(&points, 2), [vec![0, 1, 3], vec![2, 4]]);
        assert_eq!(clusters(&vec![vec![0.5]; 3], 2), [[0, 1, 2]]);
    }
}
