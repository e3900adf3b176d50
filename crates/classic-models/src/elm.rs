//! The extreme learning machine.
