//! Saving and resuming.

use sigmode_prnn::{
    EchoState, Error, Forecaster, KernelRls, Mixture, OnlinePredictor, Persistence, Predictor,
    Prnn, RobustRls,
};
use sigmode_signals::Benchmark;

use crate::models;

const VERSION_1: &[u8] = include_bytes!("fixtures/version1.state");
const VERSION_2: &[u8] = include_bytes!("fixtures/version2.state");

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
    for bytes in [&small_state()[..], VERSION_1] {
        for place in 0..bytes.len() {
            assert!(matches!(
                OnlinePredictor::from_bytes(&bytes[..place]),
                Err(Error::Damaged { .. })
            ));
            let mut altered = bytes.to_vec();
            altered[place] ^= 0x80;
            match OnlinePredictor::from_bytes(&altered).unwrap_err() {
                Error::NewerFormat { supported: 2, .. } => assert!((8..12).contains(&place)),
                error => assert!(matches!(error, Error::Damaged { .. }), "{place}"),
            }
        }
    }
}

#[test]
fn a_later_version_asks_for_an_upgrade() {
    let mut bytes = small_state();
    bytes[8] = 3;
    let error = OnlinePredictor::from_bytes(&bytes).unwrap_err();
    assert_eq!(error, Error::NewerFormat { found: 3, supported: 2 });
}

/// A file from another program can have a right checksum and anything inside.
#[test]
fn wild_words_under_a_right_checksum_cause_no_panic() {
    let (bytes, series) = (VERSION_1, Benchmark::Henon.generate(20, 1));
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
    let opened = OnlinePredictor::from_bytes(VERSION_1).unwrap();
    assert_eq!(opened.observed(), 50);
    let forecaster = Forecaster::from_bytes(VERSION_1).unwrap();
    assert_eq!(
        (forecaster.predict(1), forecaster.settings()),
        (opened.predict(), Some(opened.settings()))
    );
    let mut predictor = sigmode_prnn::resume(&opened.to_bytes().unwrap()).unwrap();
    let values = predictor.run(&[0.5, -0.25, 1.0, 0.125]).unwrap().values;
    let pinned =
        [-0.1895105335083927, 0.8250006103136016, 0.30772680317263545, -0.0435910894362892];
    assert!((0..4).all(|k| (values[k] - pinned[k]).abs() < 1e-12), "{values:?}");
}

/// The forecaster that the fixture of version 2 holds: one small expert of each kind.
fn small_forecaster() -> Forecaster {
    let mixture = Mixture::new()
        .expert("last", Persistence::new())
        .expert("network", OnlinePredictor::from_bytes(&small_state()).unwrap())
        .expert("linear", RobustRls::new().inputs(2).start(0).unwrap())
        .expert("esn", EchoState::new().inputs(2).neurons(6).start(0).unwrap())
        .expert("kernel", KernelRls::new().inputs(2).centres(5).start(0).unwrap());
    let mut forecaster = Forecaster::new(mixture);
    forecaster.track(1..=2).unwrap();
    Benchmark::Henon.generate(100, 0).into_iter().for_each(|x| forecaster.observe(x, &[]).unwrap());
    forecaster
}

#[test]
fn a_version_2_state_still_loads_and_predicts() {
    let mut forecaster = Forecaster::from_bytes(VERSION_2).unwrap();
    assert_eq!(forecaster.to_bytes().unwrap(), VERSION_2);
    [0.5, -0.25, 1.0].into_iter().for_each(|sample| forecaster.observe(sample, &[]).unwrap());
    let forecast = forecaster.forecast(2, 0.9).unwrap();
    let found = [forecast.values, forecast.lower, forecast.upper].concat();
    let pinned = [
        -0.495135378552,
        0.646953689664,
        -1.184824127361,
        -0.324526565801,
        -0.050819491843,
        1.244557478009,
    ];
    assert!(found.iter().zip(pinned).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
}

/// The checksum of the storage frame, CRC-32.
fn crc(bytes: &[u8]) -> u32 {
    let step = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step))
}

#[test]
fn wild_fields_of_version_2_under_a_right_checksum_cause_no_panic() {
    let series = Benchmark::Henon.generate(70, 1);
    let mut kernel = KernelRls::new().inputs(2).centres(3).start(0).unwrap();
    kernel.run(&series[..40]).unwrap();
    let (bytes, mut refused) = (kernel.to_bytes().unwrap(), 0);
    // The fields follow the name, and the thousand samples of the history are all alike.
    let first = 12 + 8 + 8 + "kernel-rls".len();
    let places = (first..bytes.len() - 4).step_by(8);
    for place in places.filter(|&place| place < 800 || place > bytes.len() - 900) {
        for word in [0, 3, 1e300_f64.to_bits(), (-1e300_f64).to_bits(), i64::MAX as u64] {
            let mut body = bytes[..bytes.len() - 4].to_vec();
            body[place..place + 8].copy_from_slice(&word.to_le_bytes());
            body.extend(crc(&body).to_le_bytes());
            match sigmode_prnn::resume(&body).and_then(|mut resumed| resumed.run(&series)) {
                Ok(run) => assert!(run.values.iter().all(|x| x.is_finite()), "{word} at {place}"),
                Err(_) => refused += 1,
            }
        }
    }
    assert!((1..600).contains(&refused), "{refused}");
}

#[test]
fn a_resumed_forecaster_goes_on_to_the_same_bits() {
    let mut original = small_forecaster();
    let mut resumed = Forecaster::from_bytes(&original.to_bytes().unwrap()).unwrap();
    for sample in Benchmark::Henon.generate(100, 1) {
        assert_eq!(resumed.due(2), original.due(2));
        [&mut original, &mut resumed].into_iter().for_each(|it| it.observe(sample, &[]).unwrap());
    }
    assert_eq!(resumed.forecast(2, 0.8), original.forecast(2, 0.8));
}
