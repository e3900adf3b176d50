//! Latent Dirichlet allocation by collapsed Gibbs sampling, with SIMD and threads.
