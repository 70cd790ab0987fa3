//! Distances and nearest neighbours among the rows of a matrix, in any number of dimensions.

mod arithmetic;
mod prefix;
mod row_tree;
mod search;
mod shortlist;

pub use arithmetic::{
    dot, largest, normalise, normalise_each, scale_for, squared_distance, sum_by_pairs,
};
pub use prefix::nearest_by_dim;
pub use search::{Allowed, RowSearch};
pub use shortlist::Neighbour;
