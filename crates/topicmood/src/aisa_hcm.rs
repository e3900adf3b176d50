//! AISA-HCM: a deep belief network under an extreme learning machine, each tuned by a swarm.
