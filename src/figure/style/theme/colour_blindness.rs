//! Tests of the built-in categories under two published simulations of dichromacy. Both act on linear sRGB.

use super::Theme;
use crate::scene::Colour;

type Matrix = [[f64; 3]; 3];

const NORMAL: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
// These are the matrices of Machado, Oliveira and Fernandes (2009), at severity 1.
const MACHADO_PROTANOPIA: Matrix =
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]];
const MACHADO_DEUTERANOPIA: Matrix =
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]];
// These are the projections of Viénot, Brettel and Mollon (1999).
const VIENOT_PROTANOPIA: Matrix = [[0.11238, 0.88762, 0.0], [0.11238, 0.88762, 0.0], [0.00401, -0.00401, 1.0]];
const VIENOT_DEUTERANOPIA: Matrix = [[0.29275, 0.70725, 0.0], [0.29275, 0.70725, 0.0], [-0.02234, 0.02234, 1.0]];

fn multiply(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, part)| weight * part).sum())
}

/// Returns the CIELAB coordinates, under D65, of a colour as it is seen.
fn lab(colour: Colour, sight: Matrix) -> [f64; 3] {
    const TO_XYZ: Matrix = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];
    let linear = colour.rgb.map(|channel| match f64::from(channel) / 255.0 {
        low @ ..0.04045 => low / 12.92,
        high => libm::pow((high + 0.055) / 1.055, 2.4),
    });
    let seen = multiply(TO_XYZ, multiply(sight, linear).map(|channel| channel.clamp(0.0, 1.0)));
    let white = multiply(TO_XYZ, [1.0; 3]);
    let [x, y, z] = [0, 1, 2].map(|axis| match seen[axis] / white[axis] {
        low @ ..0.008856 => 7.787 * low + 16.0 / 116.0,
        high => libm::cbrt(high),
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn difference(first: Colour, second: Colour, sight: Matrix) -> f64 {
    let gaps = lab(first, sight).into_iter().zip(lab(second, sight)).map(|(first, second)| first - second);
    gaps.map(|gap| gap * gap).sum::<f64>().sqrt()
}

#[test]
fn the_simulation_confuses_an_amber_and_an_olive_that_normal_sight_does_not() {
    let [amber, olive] = [[0xe0, 0xa0, 0x10], [0xb5, 0xab, 0x1e]].map(Colour::opaque);
    assert!(difference(amber, olive, NORMAL) > 20.0);
    assert!(difference(amber, olive, MACHADO_PROTANOPIA) < 3.0);
}

#[test]
fn every_pair_of_categories_differs_by_ten_in_every_sight() {
    for theme in [Theme::light(), Theme::dark()] {
        for sight in [NORMAL, MACHADO_PROTANOPIA, MACHADO_DEUTERANOPIA, VIENOT_PROTANOPIA, VIENOT_DEUTERANOPIA] {
            for (index, &first) in theme.categories.iter().enumerate() {
                for &second in &theme.categories[..index] {
                    let difference = difference(first, second, sight);
                    assert!(difference >= 10.0, "{first} and {second} differ by {difference} under {sight:?}");
                }
            }
        }
    }
}

#[test]
fn the_diverging_ramp_tells_the_signs_apart_in_every_sight() {
    for theme in [Theme::light(), Theme::dark()] {
        let (negative, rest) = theme.diverging.split_at(theme.diverging.len() / 2);
        for sight in [NORMAL, MACHADO_PROTANOPIA, MACHADO_DEUTERANOPIA, VIENOT_PROTANOPIA, VIENOT_DEUTERANOPIA] {
            for (&below, &above) in negative.iter().flat_map(|below| rest[1..].iter().map(move |above| (below, above)))
            {
                assert!(difference(below, above, sight) >= 20.0, "{below} and {above} under {sight:?}");
            }
            assert!(difference(rest[0], theme.unreached, sight) >= 10.0, "zero and no value under {sight:?}");
        }
    }
}
