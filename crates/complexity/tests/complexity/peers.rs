//! Numbers from antropy 0.2.3, NeuroKit2 0.3.0 and pyunicorn 1.0.0.

use super::*;

/// AR(1) noise from a generator short enough to repeat in any language, and the same in steps.
fn smooth_and_tied() -> [Vec<f64>; 2] {
    let (mut state, mut x) = (1_u64, 0.0);
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        x = 0.8 * x + (state >> 11) as f64 / 2_f64.powi(53) - 0.5;
        x
    };
    let smooth: Vec<f64> = (0..1500).map(|_| next()).collect();
    let tied = smooth.iter().map(|x| (16.0 * x).floor()).collect();
    [smooth, tied]
}

#[test]
fn entropies_and_dfa_are_those_of_antropy_and_neurokit() {
    let expected = [
        [
            1.7186372043990923,
            0.9866630889381787,
            1.9740810260220099,
            1.8621402659898547,
            0.9868740088577825,
        ],
        [
            1.7083869981751367,
            0.9832045729467036,
            1.938741659576701,
            1.8425317946014783,
            0.986523662419108,
        ],
    ];
    for (x, expected) in smooth_and_tied().iter().zip(expected) {
        let scales = MultiscaleEntropy::new().run(x).unwrap();
        let found = [
            SampleEntropy::new().run(x).unwrap(),
            PermutationEntropy::new().run(x).unwrap(),
            scales[4],
            scales[19],
            Dfa::new().run(x).unwrap().exponent,
        ];
        for (found, expected) in found.into_iter().zip(expected) {
            assert_close(found, expected, 1e-9);
        }
    }
}

#[test]
fn recurrence_measures_are_those_of_pyunicorn_without_the_main_diagonal() {
    let expected = [0.48519032394266604, 0.0685588465946587, 2.404484304929141, 0.8417633992279486];
    let found = Recurrence::new().radius(2.0).values(&smooth_and_tied()[1]).unwrap();
    for (found, expected) in found.into_iter().zip(expected) {
        assert_close(found, expected, 1e-9);
    }
}
