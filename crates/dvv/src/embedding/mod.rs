//! Choosing a dimension and a delay.
