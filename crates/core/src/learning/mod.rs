//! The contracts of projections and of what fits them.
