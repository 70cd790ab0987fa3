//! Units, ties, short series and bad input.

use super::*;

#[test]
fn no_measure_depends_on_the_units() {
    for x in [rr_intervals(600, 0), Benchmark::Henon.generate(600, 0)] {
        for measure in measures() {
            let expected = measure.values(&x).unwrap();
            for (scale, offset) in [(1e-3, 0.0), (1e-200, 0.0), (1e200, 0.0), (1.0, 1e5)] {
                let moved: Vec<f64> = x.iter().map(|x| x * scale + offset).collect();
                for (found, expected) in measure.values(&moved).unwrap().into_iter().zip(&expected)
                {
                    assert_close(found, expected.value().unwrap_or(f64::NAN), 1e-4);
                }
            }
        }
    }
}

#[test]
fn a_distance_of_exactly_the_tolerance_matches_in_any_units() {
    let x = rr_intervals(2000, 0);
    let entropy = |x: &[f64], r| SampleEntropy::new().absolute_tolerance(r).run(x).unwrap();
    let seconds: Vec<f64> = x.iter().map(|x| x / 1000.0).collect();
    assert_eq!(entropy(&x, 7.8125), entropy(&x, 8.0));
    assert_eq!(entropy(&seconds, 0.0078125), entropy(&x, 8.0));
    assert_ne!(entropy(&x, 7.8), entropy(&x, 8.0));
}

#[test]
fn every_length_gives_values_or_says_that_it_is_too_short() {
    for length in 0..140 {
        let spike = (0..length).map(|k| if k == 1 { f64::MAX } else { 0.0 }).collect();
        let alternating = (0..length).map(|k| [f64::MIN, f64::MAX][k % 2]).collect();
        for x in [Benchmark::White.generate(length, 0), spike, alternating] {
            for measure in measures() {
                match measure.values(&x) {
                    Ok(found) => {
                        assert!(found.iter().filter_map(|e| e.value()).all(f64::is_finite))
                    }
                    Err(error) => {
                        assert!(length < 107 && matches!(error, Error::TooShort { .. }), "{error}")
                    }
                }
            }
        }
    }
}

#[test]
fn bad_input_is_named() {
    let mut x = Benchmark::White.generate(300, 0);
    let two = Signal::multichannel(&[&x, &x]).unwrap();
    x[7] = f64::NAN;
    for measure in measures() {
        assert!(matches!(measure.values(&x), Err(Error::NotFinite { index: 7, .. })));
        assert_eq!(measure.values(&[3.0; 300]), Err(Error::Constant));
        assert!(matches!(measure.of(&two).unwrap_err().root(), Error::Unsuitable { .. }));
    }
    let unknown = measure_named("entropy").err().unwrap().to_string();
    assert!(unknown.contains("one of sample-entropy, permutation-entropy"));
}

#[test]
fn impossible_settings_are_errors() {
    let impossible: [&dyn Measure; 12] = [
        &SampleEntropy::new().dimension(0),
        &SampleEntropy::new().tolerance(f64::NAN),
        &PermutationEntropy::new().order(30),
        &PermutationEntropy::new().delay(usize::MAX),
        &MultiscaleEntropy::new().scales(0),
        &Dfa::new().windows(16, 4),
        &Dfa::new().windows(4, usize::MAX),
        &Dfa::new().growth(0.5),
        &CorrelationDimension::new().delay(usize::MAX),
        &Lyapunov::new().theiler(usize::MAX),
        &Recurrence::new().theiler(usize::MAX),
        &Recurrence::new().rate(0.0),
    ];
    let x = Benchmark::White.generate(300, 0);
    for measure in impossible {
        assert!(matches!(
            measure.values(&x),
            Err(Error::Parameter { .. } | Error::TooShort { .. })
        ));
    }
}

#[test]
fn noise_has_a_signature_so_that_surrogates_can_be_ranked() {
    let signals = [Benchmark::White, Benchmark::Lorenz].map(|signal| signal.generate(1000, 0));
    for measure in measures() {
        let [noise, chaos] = signals.each_ref().map(|x| measure.of(&x.into()).unwrap());
        assert!(noise.axis == chaos.axis && noise.distance(&chaos).unwrap() > 0.05);
    }
}
