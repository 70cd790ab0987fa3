//! Did my predictor or filter keep the nature of the signal?
