//! Which few directions separate my classes?
