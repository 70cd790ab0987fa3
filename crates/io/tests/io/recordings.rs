//! WFDB records and BrainVision recordings, which have several files each.

use proptest::prelude::*;
use sigmode_io::{Result, Series, SeriesReader, Setting, Time};

use crate::{assert_needs, assert_refused, folder_of, gaps_as, seeded};

fn read(files: &[(&str, &[u8])], reader: SeriesReader) -> Result<Series> {
    reader.read(folder_of(files).path().join(files[0].0))
}

/// Samples packed as the WFDB specification describes each format.
pub fn packed(format: u32, samples: &[i32]) -> Vec<u8> {
    let group = |group: &[i32]| {
        let [a, b, c] = [0, 1, 2].map(|at| group.get(at).copied().unwrap_or(0));
        let words = |words: [i32; 2]| words.map(|word| (word as u16).to_le_bytes()).concat();
        match format {
            16 => a.to_le_bytes()[..2].to_vec(),
            24 => a.to_le_bytes()[..3].to_vec(),
            32 => a.to_le_bytes().to_vec(),
            61 => a.to_be_bytes()[2..].to_vec(),
            80 => vec![(a + 128) as u8],
            160 => (a + 32_768).to_le_bytes()[..2].to_vec(),
            212 => vec![a as u8, (a >> 8 & 15 | (b >> 8 & 15) << 4) as u8, b as u8],
            310 => words([(a & 1023) << 1 | (c & 31) << 11, (b & 1023) << 1 | (c >> 5 & 31) << 11]),
            _ => (a & 1023 | (b & 1023) << 10 | (c & 1023) << 20).to_le_bytes().to_vec(),
        }
    };
    let size = match format {
        212 => 2,
        310 | 311 => 3,
        _ => 1,
    };
    samples.chunks(size).flat_map(group).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_stretch_of_any_wfdb_format_is_its_samples_in_physical_units(
        (format, bits) in prop::sample::select(vec![(16, 16), (24, 24), (32, 32), (61, 16), (80, 8), (160, 16), (212, 12), (310, 10), (311, 10)]),
        per_frame in prop::collection::vec(1..4usize, 1..4),
        frames in prop_oneof![9 => 1..40usize, 1 => Just(70_001)],
        (channel, from, to) in any::<(prop::sample::Index, prop::sample::Index, prop::sample::Index)>(),
    ) {
        let width: usize = per_frame.iter().sum();
        let lowest = i32::MIN >> (32 - bits);
        let sample = |at: usize| if at % 11 == 5 { lowest } else { (at as i32).wrapping_mul(-1_640_531_527) >> (32 - bits) };
        let line = |count: &usize| format!("r.dat {format}x{count} 12.5(-3)/uV 12 0 0 0 0 a lead\n");
        let header = format!("# note\nr {} 100 {frames}\n{}", per_frame.len(), per_frame.iter().map(line).collect::<String>());
        let data = packed(format, &(0..frames * width).map(sample).collect::<Vec<_>>());
        let channel = channel.index(per_frame.len());
        let (offset, count) = (per_frame[..channel].iter().sum::<usize>(), per_frame[channel]);
        let start = from.index(frames * count);
        let range = start..=start + to.index(frames * count - start);
        let reader = SeriesReader::new().column(channel + 1).samples(range.clone()).keep_gaps(true);
        let series = read(&[("r.hea", header.as_bytes()), ("r.dat", &data)], reader).unwrap();
        prop_assert_eq!((series.rate, series.unit.as_deref(), &*series.name), (Some(100.0 * count as f64), Some("uV"), "a lead"));
        let stored = range.map(|at| sample(at / count * width + offset + at % count));
        let expected = stored.map(|value| if value == lowest { 1e99 } else { (f64::from(value) + 3.0) / 12.5 });
        prop_assert_eq!(gaps_as(1e99, Ok(series)), expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_wfdb_record_is_found_from_any_of_its_names_and_has_the_formats_defaults() {
    let folder =
        folder_of(&[("r.hea", b"r 1\nr.dat 16+2\n"), ("r.dat", &packed(16, &[9, 200, -100]))]);
    for name in ["r", "r.hea", "r.dat"] {
        let series = SeriesReader::new().read(folder.path().join(name)).unwrap();
        assert_eq!(
            (series.values, series.rate, series.unit),
            (vec![1.0, -0.5], Some(250.0), Some("mV".into()))
        );
    }
}

#[test]
fn wfdb_differences_skew_and_segments() {
    let gaps = || SeriesReader::new().column("b").keep_gaps(true);
    let differences =
        [("r.hea", &b"r 1 1 4\nr.dat 8 1 8 0 10 0 0 b\n"[..]), ("r.dat", &[0, 1, 0xfe, 5])];
    assert_eq!(read(&differences, gaps().samples(2..)).unwrap().values, [9.0, 14.0]);
    let data = packed(16, &[1, 2, 3, 4]);
    let skewed = [("r.hea", &b"r 1 1 4\nr.dat 16:1 1 16 0 0 0 0 b\n"[..]), ("r.dat", &data)];
    assert_eq!(gaps_as(0.0, read(&skewed, gaps())), [2.0, 3.0, 4.0, 0.0]);
    let joined = [
        ("r.hea", &b"r/5 2 1 7\nlayout 0\nboth 2\n~ 1\nonly_a 2\nboth 2\n"[..]),
        ("layout.hea", b"layout 2 1 0\n~ 0 1 16 0 0 0 0 a\n~ 0 1 16 0 0 0 0 b\n"),
        ("both.hea", b"both 2 1 2\nr.dat 16 1 16 0 0 0 0 b\nr.dat 16 1 16 0 0 0 0 a\n"),
        ("only_a.hea", b"only_a 1 1 2\nr.dat 16 1 16 0 0 0 0 a\n"),
        ("r.dat", &data),
    ];
    assert_eq!(gaps_as(0.0, read(&joined, gaps())), [1.0, 3.0, 0.0, 0.0, 0.0, 1.0, 3.0]);
    assert_refused(read(&joined, gaps().keep_gaps(false)), "sample 3");
}

#[test]
fn wfdb_refusals() {
    let with = |header: &str, reader| {
        read(&[("r.hea", header.as_bytes()), ("r.dat", &[1, 0, 2, 0])], reader)
    };
    assert_needs(with("r 1 1 3\nr.dat 16 1\n", SeriesReader::new()), Setting::End);
    assert_eq!(
        with("r 1 1 3\nr.dat 16 1\n", SeriesReader::new().samples(..2)).unwrap().values,
        [1.0, 2.0]
    );
    for (header, cause) in [
        ("r 1 1 2\nr.dat 516\n", "FLAC"),
        ("r 1 1 2\nother.dat 16\n", "\"other.dat\" is not beside it"),
        ("r 2 1 2\nr.dat 16\n", "1 of its 2"),
        ("r 1 1 999999999999\nr.dat 16\n", "past the limit"),
        ("r 1 fast\nr.dat 16\n", "sampling rate"),
        ("r 0 128\n", "annotations"),
    ] {
        assert_refused(with(header, SeriesReader::new()), cause);
    }
}

/// Beats N, N, V, N, N at samples 100, 200, 250, 400 and 70,400, with a rhythm note and noise.
pub fn annotations() -> Vec<u8> {
    let word = |code: u16, rest: u16| code << 10 | rest;
    let note = [word(28, 10), word(63, 3), u16::from_le_bytes(*b"(N"), 0];
    let beats = [word(1, 90), word(62, 1), word(1, 100), word(5, 50), word(14, 50), word(1, 100)];
    let long = [word(59, 0), 1, 4464, word(1, 0), 0];
    [&note[..], &beats, &long].concat().into_iter().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn beat_annotations_are_normal_to_normal_intervals_by_default() {
    let beats = annotations();
    let files = [("r.atr", &beats[..]), ("r.hea", b"r 0 100\n")];
    let values = |reader| read(&files, reader).unwrap().values;
    assert_eq!(values(SeriesReader::new()), [1.0, 700.0]);
    assert_eq!(values(SeriesReader::new().column("RR")), [1.0, 0.5, 1.5, 700.0]);
    assert_eq!(
        values(
            SeriesReader::new().column("RR").after(Time::Seconds(2.2)).until(Time::Seconds(60.0))
        ),
        [0.5, 1.5]
    );
    assert_refused(read(&files[..1], SeriesReader::new()), "\"r.hea\" is not beside it");
    assert_refused(
        read(&[("r.atr", &beats[..beats.len() - 2]), files[1]], SeriesReader::new()),
        "cut short",
    );
    let timed = [&b"\0\x58\x17\xfc## time resolution: 200\0"[..], &beats].concat();
    assert_eq!(read(&[("r.qrs", &timed)], SeriesReader::new()).unwrap().values, [0.5, 350.0]);
}

pub fn vhdr(orientation: &str, format: &str) -> String {
    format!(
        "Brain Vision Data Exchange Header File Version 1.0\r\n[Common Infos]\r\nDataFile=old name.eeg\r\n\
         DataFormat=BINARY\r\nDataOrientation={orientation}\r\nNumberOfChannels=2\r\nSamplingInterval=2000\r\n\
         [Binary Infos]\r\nBinaryFormat={format}\r\n[Channel Infos]\r\n; Ch3=<name>\r\nCh1=Fp1,,,\r\n\
         Ch2=C\\1z,,0.5,mV\r\n[Coordinates]\r\nCh2=1,0,0\r\n"
    )
}

#[test]
fn brainvision_in_either_orientation_and_every_format() {
    for (orientation, samples) in
        [("MULTIPLEXED", [1, 2, 3, -4, 5, 6]), ("VECTORIZED", [1, 3, 5, 2, -4, 6])]
    {
        let floats = samples.map(|value| (value as f32).to_le_bytes()).concat();
        for (format, data) in [
            ("INT_16", packed(16, &samples)),
            ("INT_32", packed(32, &samples)),
            ("IEEE_FLOAT_32", floats),
        ] {
            let folder =
                folder_of(&[("r.vhdr", vhdr(orientation, format).as_bytes()), ("r.eeg", &data)]);
            for name in ["r.vhdr", "r.eeg"] {
                let channels = SeriesReader::new()
                    .column("1-2")
                    .read_channels(folder.path().join(name))
                    .unwrap();
                let [first, second] = channels.series.try_into().unwrap();
                assert_eq!((first.values, first.unit), (vec![1.0, 3.0, 5.0], Some("µV".into())));
                assert_eq!(
                    (&*second.name, second.values, second.rate),
                    ("C,z", vec![1.0, -2.0, 3.0], Some(500.0))
                );
            }
        }
    }
}

#[test]
fn brainvision_pauses_and_cuts_are_not_passed_over() {
    let (header, data) = (vhdr("MULTIPLEXED", "INT_16"), packed(16, &[1, 2, 3, 4, 5, 6]));
    let markers =
        b"[Marker Infos]\nMk1=New Segment,,1,1,0\nMk2=Stimulus,S 1,2,1,0\nMk3=New Segment,,3,1,0\n";
    let (paused, first) =
        ([("r.vhdr", header.as_bytes()), ("r.eeg", &data), ("r.vmrk", markers)], || {
            SeriesReader::new().column(1)
        });
    assert_refused(read(&paused, first()), "after sample 2");
    assert_eq!(gaps_as(0.0, read(&paused, first().keep_gaps(true))), [1.0, 3.0, 0.0, 5.0]);
    assert_needs(read(&[paused[0], ("r.eeg", &data[..11])], first()), Setting::End);
    assert_refused(read(&paused[..1], first()), "\"old name.eeg\" is not beside it");
}
