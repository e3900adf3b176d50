use hashbrown::HashMap;

/// Strings with dense ids, in the order that they first came.
#[derive(Debug, Clone, Default)]
pub(crate) struct Interner {
    ids: HashMap<Box<str>, u32>,
    strings: Vec<Box<str>>,
}

impl Interner {
    pub(crate) fn intern(&mut self, string: &str) -> u32 {
        self.id(string).unwrap_or_else(|| {
            let id = self.strings.len() as u32;
            self.ids.insert(string.into(), id);
            self.strings.push(string.into());
            id
        })
    }

    pub(crate) fn id(&self, string: &str) -> Option<u32> {
        self.ids.get(string).copied()
    }

    pub(crate) fn get(&self, id: u32) -> &str {
        &self.strings[id as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.strings.len()
    }
}
