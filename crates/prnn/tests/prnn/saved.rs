//! Saving and resuming.

use sigmode_prnn::{Error, OnlinePredictor, Predictor, Prnn};
use sigmode_signals::Benchmark;

use crate::models;

#[test]
fn a_resumed_predictor_goes_on_to_the_same_bits() {
    let series = Benchmark::Narendra3.generate(200, 0);
    for (name, predictor) in models() {
        for stop in [0, 7, 16, 17, 120] {
            let mut original = predictor.clone();
            original.run(&series[..stop]).unwrap();
            let mut resumed = OnlinePredictor::from_bytes(&original.to_bytes().unwrap()).unwrap();
            assert!(resumed.module_outputs().eq(original.module_outputs()), "{name}");
            assert_eq!(resumed.run(&series[stop..]), original.run(&series[stop..]), "{name}");
            assert_eq!(resumed.to_bytes(), original.to_bytes(), "{name}");
        }
    }
}

fn small_state() -> Vec<u8> {
    let network = Prnn::kalman().modules(2).neurons(2).inputs(2).linear_section(2, 2);
    let mut predictor = network.start(0).unwrap();
    predictor.run(&Benchmark::Henon.generate(50, 0)).unwrap();
    predictor.to_bytes().unwrap()
}

#[test]
fn every_cut_and_every_altered_byte_is_refused() {
    let bytes = small_state();
    for place in 0..bytes.len() {
        assert!(matches!(OnlinePredictor::from_bytes(&bytes[..place]), Err(Error::Damaged { .. })));
        let mut altered = bytes.clone();
        altered[place] ^= 0x80;
        match OnlinePredictor::from_bytes(&altered).unwrap_err() {
            Error::NewerFormat { supported: 1, .. } => assert!((8..12).contains(&place)),
            error => assert!(matches!(error, Error::Damaged { .. }), "{place}"),
        }
    }
}

#[test]
fn a_later_version_asks_for_an_upgrade() {
    let mut bytes = small_state();
    bytes[8] = 2;
    let error = OnlinePredictor::from_bytes(&bytes).unwrap_err();
    assert_eq!(error, Error::NewerFormat { found: 2, supported: 1 });
}

/// A file from another program can have a right checksum and anything inside.
#[test]
fn wild_words_under_a_right_checksum_cause_no_panic() {
    let (bytes, series) = (small_state(), Benchmark::Henon.generate(20, 1));
    let mut refused = 0;
    for place in (8..bytes.len() - 8).step_by(8) {
        for word in [0, 3, 1 << 40, i64::MAX as u64, u64::MAX] {
            let mut body = bytes[..bytes.len() - 8].to_vec();
            body[place..place + 8].copy_from_slice(&word.to_le_bytes());
            let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(1099511628211);
            body.extend(body.iter().fold(14695981039346656037, mix).to_le_bytes());
            match OnlinePredictor::from_bytes(&body).and_then(|mut resumed| resumed.run(&series)) {
                Ok(run) => assert!(run.values.iter().all(|x| x.is_finite()), "{word} at {place}"),
                Err(_) => refused += 1,
            }
        }
    }
    assert!((1..bytes.len() / 8 * 4).contains(&refused));
}

#[test]
fn a_version_1_state_still_loads_and_predicts() {
    let bytes = include_bytes!("fixtures/version1.state");
    let mut predictor = OnlinePredictor::from_bytes(bytes).unwrap();
    assert_eq!((predictor.observed(), predictor.to_bytes().unwrap()), (50, bytes.to_vec()));
    let values = predictor.run(&[0.5, -0.25, 1.0, 0.125]).unwrap().values;
    let pinned =
        [-0.1895105335083927, 0.8250006103136016, 0.30772680317263545, -0.0435910894362892];
    assert!((0..4).all(|k| (values[k] - pinned[k]).abs() < 1e-12), "{values:?}");
}
