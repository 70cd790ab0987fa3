#![doc = include_str!("../README.md")]

mod batch;
mod false_discovery;
mod methods;
mod order;
mod preparation;
mod rank_test;
mod ranking;
mod spectrum;
mod statistics;

pub use batch::{Surrogate, Surrogates};
pub use false_discovery::benjamini_hochberg;
pub use methods::*;
pub use preparation::{level_ends, match_ends, normal_scores};
pub use rank_test::RankTest;
pub use ranking::{RankOutcome, Ranking};
pub use statistics::*;
