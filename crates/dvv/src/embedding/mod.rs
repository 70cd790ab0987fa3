//! Choosing a dimension and a delay.

mod artefacts;
mod autocorrelation;
mod cao;
mod delay;
mod false_neighbours;
mod mutual_information;
mod nearest;
mod survey;

pub use autocorrelation::AutocorrelationDelay;
pub use cao::{Cao, CaoEstimate};
pub use delay::DelayEstimate;
pub use false_neighbours::{FalseNeighbours, FalseNeighboursEstimate};
pub use mutual_information::MutualInformationDelay;
pub use survey::{EmbeddingEstimates, EmbeddingSurvey};
