//! Nearest neighbours among delay vectors.
