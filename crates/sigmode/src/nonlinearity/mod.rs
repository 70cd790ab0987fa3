//! Is this signal nonlinear?
