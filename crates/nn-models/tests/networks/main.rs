//! The public API, in one test program because each takes long to link.
#![cfg(test)]

mod belief;
mod devices;
mod prediction;
mod storage;
mod toy;
mod training;
