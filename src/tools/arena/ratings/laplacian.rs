//! Solves the linear equations of a connected, weighted graph, by Cholesky's method.

/// Keeps a weight that has all but vanished from dividing by zero.
const LEAST_PIVOT: f64 = 1e-12;

/// The lower triangle of the factor. The last vertex is held at 0, and has no row.
pub(super) struct Laplacian(Vec<Vec<f64>>);

impl Laplacian {
    pub fn new(vertices: usize, edges: impl Iterator<Item = ([usize; 2], f64)>) -> Self {
        let mut rows: Vec<Vec<f64>> = (1..=vertices).map(|length| vec![0.0; length]).collect();
        for ([one, other], weight) in edges {
            rows[one][one] += weight;
            rows[other][other] += weight;
            rows[one.max(other)][one.min(other)] -= weight;
        }
        rows.pop();
        let mut factor = Self(Vec::new());
        for mut row in rows {
            let (left, diagonal) = row.split_at_mut(factor.0.len());
            factor.substitute_forwards(left);
            diagonal[0] = (diagonal[0] - dot(left, left)).max(LEAST_PIVOT).sqrt();
            factor.0.push(row);
        }
        factor
    }

    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        values[self.0.len()] = 0.0;
        self.substitute_forwards(&mut values);
        for (index, row) in self.0.iter().enumerate().rev() {
            let solved = values[index] / row[index];
            for (value, factor) in values.iter_mut().zip(row) {
                *value -= factor * solved;
            }
            values[index] = solved;
        }
        values
    }

    fn substitute_forwards(&self, values: &mut [f64]) {
        for (index, row) in self.0.iter().enumerate() {
            values[index] = (values[index] - dot(&row[..index], values)) / row[index];
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
