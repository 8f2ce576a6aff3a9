//! Dot products that vectorise, and give the same bits on every machine.

/// A [`DotProduct`] keeps this many partial sums.
const LANES: usize = 8;

/// Products are summed in a fixed number of lanes, so the result does not depend on the processor's own width.
#[derive(Default)]
pub(crate) struct DotProduct {
    lanes: [f64; LANES],
    rest: f64,
}

impl DotProduct {
    #[inline(always)]
    pub fn add<T: Copy + Into<f64>>(&mut self, first: &[T], second: &[f64]) {
        let (first, first_rest) = first.as_chunks::<LANES>();
        let (second, second_rest) = second.as_chunks::<LANES>();
        let mut lanes = self.lanes;
        for (first, second) in first.iter().zip(second) {
            for lane in 0..LANES {
                lanes[lane] += first[lane].into() * second[lane];
            }
        }
        self.lanes = lanes;
        self.rest += first_rest.iter().zip(second_rest).map(|(&first, second)| first.into() * second).sum::<f64>();
    }

    pub fn total(&self) -> f64 {
        self.lanes.iter().sum::<f64>() + self.rest
    }
}

/// Returns the dot product of `first` and as much of `second`, which may be longer.
#[inline(always)]
pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    let mut product = DotProduct::default();
    product.add(first, &second[..first.len()]);
    product.total()
}
