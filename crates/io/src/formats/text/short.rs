//! Numbers of up to seven digits on each side of the point, which is what instruments write.
//!
//! A general parser spends most of its time on them guessing wrongly where the digits end. Here
//! eight bytes are examined at once, with no branch on the sign or the length.

const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// One in each byte.
const ONES: u64 = u64::MAX / 255;

/// The number that `bytes` start with and its length, if it is short and has no exponent.
///
/// The digits and the power of ten are both exact as doubles, so their quotient is correctly rounded.
#[inline(always)]
pub(super) fn leading_number(bytes: &[u8]) -> Option<(f64, usize)> {
    let bytes = bytes.first_chunk::<18>()?;
    let sign = usize::from(bytes[0] == b'-');
    let (mut value, count) = leading_digits(&bytes[sign..]).filter(|digits| digits.1 > 0)?;
    let mut end = sign + count;
    if bytes[end] == b'.' {
        let (fraction, places) = leading_digits(&bytes[end + 1..])?;
        value = (value * POWERS[places] + fraction) / POWERS[places];
        end += 1 + places;
    }
    let signed = f64::from_bits(value.to_bits() | (sign as u64) << 63);
    (!bytes[end].eq_ignore_ascii_case(&b'e')).then_some((signed, end))
}

/// The value and the count of the digits that `bytes` start with, if there are fewer than eight.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(f64, usize)> {
    let digits = u64::from_le_bytes(*bytes.first_chunk()?) ^ (ONES * u64::from(b'0'));
    // Adding 118 sets the top bit of each byte above 9.
    let others = (digits.wrapping_add(ONES * 118) | digits) & (ONES * 128);
    let count = others.trailing_zeros() as usize / 8;
    if count == 8 {
        return None;
    }
    // With zeros shifted in before the digits, neighbours are joined into twos, fours and eight.
    let padded = digits << 8 << (56 - 8 * count);
    let twos = (padded.wrapping_mul(10) + (padded >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    Some((f64::from(fours as u32 * 10_000 + (fours >> 32) as u32), count))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_gives_the_bits_of_the_general_parser(
            negative: bool,
            whole in prop::collection::vec(b'0'..=b'9', 0..10),
            fraction in prop::option::of(prop::collection::vec(b'0'..=b'9', 0..10)),
            after in prop_oneof![any::<u8>(), Just(b'e'), Just(b'\n')],
        ) {
            let is_short = (1..8).contains(&whole.len()) && fraction.as_ref().is_none_or(|digits| digits.len() < 8);
            let fraction = fraction.map_or(vec![], |digits| [b".", &digits[..]].concat());
            let text = [&b"-"[..usize::from(negative)], &whole, &fraction, &[after], &[b'1'; 18]].concat();
            let bits = |(value, len): (f64, usize)| (value.to_bits(), len);
            match super::leading_number(&text) {
                Some(found) => prop_assert_eq!(Some(bits(found)), fast_float2::parse_partial(&text).ok().map(bits)),
                None => prop_assert!(!is_short || after != b'\n'),
            }
        }
    }
}
