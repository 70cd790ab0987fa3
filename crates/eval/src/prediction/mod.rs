//! Judging predictors.
