//! Judging projections.
