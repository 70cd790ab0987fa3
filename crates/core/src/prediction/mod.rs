//! The contracts of predictors.
