//! The comparison of groups against SciPy's exact tests.

use sigmode::groups::{GroupComparison, GroupOutcome, Summary};

fn compare(groups: &[&[f64]]) -> GroupOutcome {
    let mut comparison = GroupComparison::new(Summary::Median);
    for (label, values) in groups.iter().enumerate() {
        for (recording, &value) in values.iter().enumerate() {
            // More windows of the same recording must add no evidence.
            for window in [value - 1.0, value, value + 50.0, f64::NAN] {
                comparison.add(label.to_string(), recording.to_string(), window);
            }
        }
    }
    comparison.outcome(0)
}

#[test]
fn two_groups_give_the_exact_mann_whitney_p_value() {
    let outcome = compare(&[&[19.0, 22.0, 16.0, 29.0, 24.0], &[20.0, 11.0, 17.0, 12.0]]);
    assert_eq!(outcome.p_value, Some(14.0 / 126.0));
    assert_eq!((outcome.groups[1].median, outcome.groups[1].quartiles), (14.5, [11.75, 17.75]));
}

#[test]
fn large_groups_are_sampled() {
    let first: Vec<f64> = (0..20).map(f64::from).collect();
    let second: Vec<f64> = first.iter().map(|value| value + 3.5).collect();
    assert!((compare(&[&first, &second]).p_value.unwrap() - 0.0859).abs() < 0.004);
}

#[test]
fn one_recording_in_a_group_is_not_tested() {
    assert_eq!(compare(&[&[1.0], &[2.0, 3.0]]).p_value, None);
    assert_eq!(compare(&[&[1.0, 2.0]]).p_value, None);
}
