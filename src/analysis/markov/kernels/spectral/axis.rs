//! The waves along one axis of a board, and the transform between them and its squares.
//!
//! Cosines come from one Fourier transform of the same length by Makhoul's reordering, sines are the cosines of a
//! sequence with alternating signs, and an axis that wraps has Hartley's transform. All three are real, so each complex
//! lane carries two sequences.
//!
//! Those sines reach 0 between two squares. If every other sign of the fastest ones is changed, they become slow waves
//! that do not reach 0 at the edge at all, and a knight that keeps its colour cannot tell the difference. Such a knight
//! gets sines that reach 0 on a square, which come from a transform of twice the length.

use std::f64::consts::{PI, TAU};

use multiversion::multiversion;

use super::fft::{Fft, Lanes, radices, root};

/// What the walk does at the two ends of an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Fall,
    /// The walk falls, and the waves reach 0 on a square.
    FallOnSquare,
    Stay,
    Wrap,
}

impl Ends {
    pub fn falls(self) -> bool {
        matches!(self, Self::Fall | Self::FallOnSquare)
    }
}

/// A plan holds all that is known of an axis before its tables are made.
#[derive(Debug, Clone, Copy)]
pub(super) struct AxisPlan {
    pub ends: Ends,
    pub side: usize,
    /// The values of a mirrored axis are symmetric, so only half of them and half of the waves are kept.
    pub is_mirrored: bool,
    /// This is the length of the transform. The board lies in its middle.
    pub length: usize,
    /// The iterations grow by about this factor, because the waves do not end exactly where the walk does.
    misfit: f64,
}

impl AxisPlan {
    /// `spread` is the root mean square of a move along the axis.
    pub fn new(ends: Ends, side: usize, is_mirrored: bool, spread: f64) -> Self {
        /// A walk that crosses an edge overshoots it by this many times its spread, on average.
        const OVERSHOOT: f64 = 0.58;
        /// Gaps this far on either side of the best one are tried.
        const SLACK: usize = 16;
        if ends == Ends::Wrap {
            // Folding leaves nothing of an axis that wraps.
            let side = if is_mirrored { 1 } else { side };
            return Self { ends, side, is_mirrored: false, length: side, misfit: 1.0 };
        }
        let best_margin = if ends.falls() { OVERSHOOT * spread } else { 0.0 };
        let with_gap = |gap: usize| {
            let misfit = (1.0 + 4.0 * (gap as f64 / 2.0 - best_margin).abs() / spread).sqrt();
            Self { ends, side, is_mirrored, length: side + gap, misfit }
        };
        // An odd gap centres the board for waves that end on a square, and an even gap centres it for the others.
        let min_gap = (2 * best_margin as usize).saturating_sub(SLACK) + usize::from(ends == Ends::FallOnSquare);
        let plans = (min_gap..=min_gap + 2 * SLACK).step_by(1 + usize::from(is_mirrored)).map(with_gap);
        plans.min_by(|first, second| first.penalty().total_cmp(&second.penalty())).unwrap_or(with_gap(min_gap))
    }

    /// Ranks the candidate lengths. A good one fits the walk, and has few and small prime factors.
    ///
    /// The length decides how a solution is rounded, so changing these weights changes the last digits of data.
    fn penalty(&self) -> f64 {
        let factors: f64 = self.radices().into_iter().map(|radix| 0.4 + radix as f64 / 16.0).sum();
        self.misfit * (factors * (self.fft_length() / self.length) as f64 + 5.0)
    }

    pub fn radices(&self) -> Vec<usize> {
        radices(self.fft_length())
    }

    pub fn fft_length(&self) -> usize {
        if self.ends == Ends::FallOnSquare { 2 * self.length } else { self.length }
    }

    /// Returns how many of the axis's squares are stored.
    pub fn stored(&self) -> usize {
        if self.is_mirrored { self.side.div_ceil(2) } else { self.side }
    }
}

pub(super) struct Axis {
    pub plan: AxisPlan,
    fft: Fft,
    /// Each square has an index in the reordered sequence, and a sign there.
    slots: Vec<(usize, f32)>,
    /// Only the waves with these numbers are kept.
    waves: Vec<usize>,
    /// Makhoul's method multiplies each wave by one of these roots of unity.
    twiddles: Vec<[f32; 2]>,
}

/// A workspace holds the buffers that one transform needs.
pub(super) struct Workspace {
    values: Vec<Lanes>,
    spare: Vec<Lanes>,
}

impl Axis {
    pub fn new(plan: AxisPlan) -> Self {
        let AxisPlan { ends, side, length, is_mirrored, .. } = plan;
        let slot = |square: usize| {
            let index = square + (length - side) / 2;
            match (ends, index.is_multiple_of(2)) {
                (Ends::FallOnSquare, _) => (square + (length - side).div_ceil(2), 1.0),
                (Ends::Wrap, _) => (index, 1.0),
                (_, true) => (index / 2, 1.0),
                (_, false) => (length - 1 - index / 2, if ends == Ends::Fall { -1.0 } else { 1.0 }),
            }
        };
        let is_symmetric = |wave: &usize| match ends {
            Ends::Fall => (length - wave) % 2 == 1,
            Ends::FallOnSquare => wave % 2 == 1,
            Ends::Stay | Ends::Wrap => wave.is_multiple_of(2),
        };
        let first_wave = usize::from(ends == Ends::FallOnSquare);
        Self {
            plan,
            fft: Fft::new(plan.fft_length()),
            slots: (0..side).map(slot).collect(),
            waves: (first_wave..length).filter(|wave| !is_mirrored || is_symmetric(wave)).collect(),
            twiddles: (0..length).map(|wave| root(wave as f64 / (4 * length) as f64)).collect(),
        }
    }

    pub fn workspace(&self) -> Workspace {
        let values = vec![Lanes::default(); self.plan.fft_length()];
        Workspace { spare: values.clone(), values }
    }

    /// Returns the radians by which each wave advances from square to square.
    pub fn frequencies(&self) -> Vec<f64> {
        let length = self.plan.length as f64;
        let frequency = |&wave: &usize| match self.plan.ends {
            Ends::Fall => PI * (length - wave as f64) / length,
            Ends::Stay | Ends::FallOnSquare => PI * wave as f64 / length,
            Ends::Wrap => TAU * wave as f64 / length,
        };
        self.waves.iter().map(frequency).collect()
    }

    pub fn wave_count(&self) -> usize {
        self.waves.len()
    }

    #[inline(always)]
    fn opposite(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.plan.fft_length() - index }
    }

    /// Returns one term of Hartley's transform, given Fourier's.
    #[inline(always)]
    fn hartley(&self, transformed: &[Lanes], index: usize) -> Lanes {
        let (term, opposite) = (transformed[index], transformed[self.opposite(index)]);
        (term + opposite + (term - opposite).times_i()) * 0.5
    }

    /// Returns one sum of sines, given Fourier's transform.
    #[inline(always)]
    fn sine(&self, transformed: &[Lanes], index: usize) -> Lanes {
        (transformed[index] - transformed[self.opposite(index)]).times_i() * 0.5
    }
}

/// Transforms the stored squares to waves. Transforming there and back multiplies the values by the length.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn analyse(axis: &Axis, squares: &[Lanes], waves: &mut [Lanes], workspace: &mut Workspace) {
    let Workspace { values, spare } = workspace;
    values.fill(Lanes::default());
    for (square, &(index, sign)) in axis.slots.iter().enumerate() {
        let stored = if square < squares.len() { square } else { axis.plan.side - 1 - square };
        values[index] = squares[stored] * sign;
    }
    axis.fft.run(values, spare);
    for (amplitude, &wave) in waves.iter_mut().zip(&axis.waves) {
        *amplitude = match axis.plan.ends {
            Ends::Wrap => axis.hartley(values, wave),
            Ends::FallOnSquare => axis.sine(values, wave),
            Ends::Fall | Ends::Stay => {
                let [cosine, sine] = axis.twiddles[wave];
                (values[wave].times([cosine, sine]) + values[axis.opposite(wave)].times([cosine, -sine])) * 0.5
            }
        };
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn synthesise(axis: &Axis, waves: &[Lanes], squares: &mut [Lanes], workspace: &mut Workspace) {
    let Workspace { values, spare } = workspace;
    if axis.plan.ends == Ends::Wrap {
        values.copy_from_slice(waves);
        axis.fft.run(values, spare);
        squares.iter_mut().enumerate().for_each(|(square, value)| *value = axis.hartley(values, square));
        return;
    }
    spare.fill(Lanes::default());
    for (&amplitude, &wave) in waves.iter().zip(&axis.waves) {
        spare[wave] = amplitude;
    }
    if axis.plan.ends == Ends::FallOnSquare {
        axis.fft.run(spare, values);
        for (value, &(index, _)) in squares.iter_mut().zip(&axis.slots) {
            *value = axis.sine(spare, index) * 2.0;
        }
        return;
    }
    values[0] = spare[0];
    for wave in 1..axis.plan.length {
        let [cosine, sine] = axis.twiddles[wave];
        values[wave] = (spare[wave] - spare[axis.opposite(wave)].times_i()).times([cosine, -sine]);
    }
    // A transform that is read backwards is the inverse one.
    axis.fft.run(values, spare);
    for (value, &(index, sign)) in squares.iter_mut().zip(&axis.slots) {
        *value = values[axis.opposite(index)] * sign;
    }
}
