use rand::SeedableRng;

/// The generator behind every [`Seed`]. Its output is the same on every platform.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// The root of a tree of independent random streams.
///
/// Each piece of parallel work takes the stream named after it, not after the thread that happens
/// to run it, so results do not depend on the thread count.
///
/// ```
/// use topicmood_core::Seed;
///
/// let sweep = Seed::new(7).stream(3);
/// assert_eq!(sweep.stream(0), Seed::new(7).stream(3).stream(0));
/// assert_ne!(sweep.stream(0), Seed::new(7).stream(0).stream(3));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// The number that is used when the caller gives none.
    pub const DEFAULT: u64 = 1;

    /// The root for a caller's number.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The child stream with this number.
    #[must_use]
    pub fn stream(self, number: u64) -> Self {
        Self(scramble(scramble(self.0).wrapping_add(number)))
    }

    /// A generator at the start of this stream.
    pub fn rng(self) -> SeededRng {
        SeededRng::seed_from_u64(self.0)
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self(Self::DEFAULT)
    }
}

/// One step of SplitMix64: a bijection, so distinct streams of one parent never coincide.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}
