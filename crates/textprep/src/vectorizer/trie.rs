//! N-grams as nodes of a trie, so that finding one hashes two numbers and never a string.

use hashbrown::HashMap;

use super::interner::Interner;
use super::ngrams::Unit;

/// The empty n-gram: the parent of those of length 1.
pub(super) const ROOT: u32 = u32::MAX;

/// An n-gram, as a shorter one and the word id or code point that follows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) parent: u32,
    pub(super) symbol: u32,
}

impl std::hash::Hash for Edge {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.parent) << 32 | u64::from(self.symbol));
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Trie {
    words: Interner,
    edges: Vec<Edge>,
    nodes: HashMap<Edge, u32>,
}

/// Numbers words and n-grams. A shared trie finds those that it has; an exclusive one adds the rest.
pub(super) trait Numbering {
    fn word(&mut self, word: &str) -> Option<u32>;
    fn node(&mut self, edge: Edge) -> Option<u32>;
}

impl Numbering for &Trie {
    #[inline]
    fn word(&mut self, word: &str) -> Option<u32> {
        self.words.id(word)
    }

    #[inline]
    fn node(&mut self, edge: Edge) -> Option<u32> {
        self.nodes.get(&edge).copied()
    }
}

impl Numbering for Trie {
    #[inline]
    fn word(&mut self, word: &str) -> Option<u32> {
        self.words.intern(word)
    }

    #[inline]
    fn node(&mut self, edge: Edge) -> Option<u32> {
        let next = u32::try_from(self.edges.len()).ok().filter(|&next| next != ROOT)?;
        Some(*self.nodes.entry(edge).or_insert_with(|| {
            self.edges.push(edge);
            next
        }))
    }
}

impl Trie {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        let (edges, nodes) = (Vec::with_capacity(nodes), HashMap::with_capacity(nodes));
        Self { words: Interner::default(), edges, nodes }
    }

    pub(super) fn words(&self) -> &Interner {
        &self.words
    }

    /// The edge that leads to each node.
    pub(super) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Appends a node's n-gram.
    pub(super) fn spell(&self, node: u32, unit: Unit, name: &mut String) {
        let Edge { parent, symbol } = self.edges[node as usize];
        if parent != ROOT {
            self.spell(parent, unit, name);
            name.extend((unit == Unit::Words).then_some(' '));
        }
        match unit {
            Unit::Words => name.push_str(self.words.word(symbol)),
            Unit::Characters | Unit::CharactersInWords => name.extend(char::from_u32(symbol)),
        }
    }

    /// A trie whose first nodes are the chosen ones, in their order, followed by the others that lead
    /// to them. With it comes the new number of each node that is left.
    pub(super) fn pruned(&self, mut chosen: Vec<u32>, unit: Unit) -> (Self, Vec<Option<u32>>) {
        let mut renumbered = vec![None; self.edges.len()];
        for (new, &old) in (0..).zip(&chosen) {
            renumbered[old as usize] = Some(new);
        }
        let mut pruned = Self::with_capacity(chosen.len());
        let mut next = 0;
        while let Some(&old) = chosen.get(next) {
            let Edge { mut parent, mut symbol } = self.edges[old as usize];
            if parent != ROOT {
                parent = *renumbered[parent as usize].get_or_insert_with(|| {
                    chosen.push(parent);
                    chosen.len() as u32 - 1
                });
            }
            if unit == Unit::Words {
                // A part of the words cannot run out of ids.
                symbol = pruned.word(self.words.word(symbol)).unwrap_or(symbol);
            }
            pruned.node(Edge { parent, symbol });
            next += 1;
        }
        (pruned, renumbered)
    }
}
