//! What the words around a listed Urdu word do to it.

use std::ops::Range;

const BOOSTER: f32 = 1.3;
const DAMPENER: f32 = 0.6;
const BEFORE_CONTRAST: f64 = 0.5;
const AFTER_CONTRAST: f64 = 1.5;
/// How many words may lie between a word and the negator after it: `اچھا کام بالکل نہیں`.
const NEGATOR_GAP: usize = 2;
/// The same between a word and its verb of easing or bearing: `درد اب ختم`.
const VERB_GAP: usize = 1;
/// The same between an intensifier and its word.
const INTENSIFIER_GAP: usize = 1;

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry<Value> {
    pub(super) value: Option<Value>,
    pub(super) role: Role,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Role {
    /// What it multiplies the next listed word by.
    pub(super) intensifies: Option<f32>,
    negates_previous: bool,
    negates_next: bool,
    /// It reverses the word before it, unless it is negated itself: `درد ختم`.
    eases: bool,
    /// It takes the negator that would reverse the word before it: `درد برداشت نہیں`.
    bears: bool,
    contrasts: bool,
    ends_clause: bool,
    /// It is `مثبت` or `منفی`, which may be the outcome of a test.
    pub(super) is_outcome: bool,
}

/// A stretch of the post that has a value or a role.
pub(super) struct Item<Value> {
    pub(super) entry: Entry<Value>,
    pub(super) span: Range<usize>,
    pub(super) tokens: Range<usize>,
    pub(super) clause: usize,
}

/// A listed word, phrase or face.
#[derive(Debug)]
pub(super) struct Found<Value> {
    pub(super) value: Value,
    pub(super) span: Range<usize>,
    pub(super) emphasis: f64,
    pub(super) is_negated: bool,
}

impl<Value> Entry<Value> {
    pub(super) fn plain(value: Option<Value>) -> Self {
        Self { value, role: Role::default() }
    }
}

impl Role {
    fn negates(self) -> bool {
        self.negates_previous || self.negates_next
    }

    pub(super) fn parts_clauses(self) -> bool {
        self.ends_clause || self.contrasts
    }

    pub(super) fn with(self, name: &str) -> Self {
        match name {
            "booster" => Self { intensifies: Some(BOOSTER), ..self },
            "dampener" => Self { intensifies: Some(DAMPENER), ..self },
            "negator-after" => Self { negates_previous: true, ..self },
            "negator-before" => Self { negates_next: true, ..self },
            "easing" => Self { eases: true, ..self },
            "bearing" => Self { bears: true, ..self },
            "contrast" => Self { contrasts: true, ..self },
            "clause-end" => Self { ends_clause: true, ..self },
            "outcome" => Self { is_outcome: true, ..self },
            // `not-negator` has done its work by hiding the negator inside it.
            _ => self,
        }
    }
}

impl<Value> Item<Value> {
    fn reaches(&self, later: &Self, gap: usize) -> bool {
        self.clause == later.clause && later.tokens.start <= self.tokens.end + gap
    }
}

pub(super) fn apply<Value: Copy>(items: &[Item<Value>]) -> Vec<Found<Value>> {
    let mut found: Vec<Found<Value>> = Vec::new();
    // The items from which a negator, and a verb, would reach the last word found.
    let (mut negatable, mut easable) = (None::<&Item<Value>>, None::<&Item<Value>>);
    let (mut emphasis, mut is_negated, mut contrast) = (1.0, false, None);
    for (at, item) in items.iter().enumerate() {
        let Entry { value, role } = item.entry;
        let has_target = |gap| {
            let is_target = |next: &Item<Value>| {
                let Entry { value, role } = next.entry;
                (value.is_some() && !role.negates()) || role.intensifies.is_some()
            };
            items.get(at + 1).is_some_and(|next| item.reaches(next, gap) && is_target(next))
        };
        let is_verb = (role.eases || role.bears)
            && easable.is_some_and(|from| from.reaches(item, VERB_GAP))
            && !(role.intensifies.is_some() && has_target(0));
        // A word such as `شدید` has a value only where it has nothing to intensify.
        if let Some(factor) = role.intensifies.filter(|_| !is_verb && has_target(INTENSIFIER_GAP)) {
            emphasis = f64::from(factor);
            continue;
        }
        if role.negates_next && has_target(0) {
            is_negated = true;
            continue;
        }
        let is_negator =
            role.negates_previous && negatable.is_some_and(|from| from.reaches(item, NEGATOR_GAP));
        match found.last_mut() {
            // The verb and the negator come in either order, and undo each other.
            Some(word) if is_verb => {
                word.is_negated = role.eases && !word.is_negated;
                (negatable, easable) = (negatable.and(role.eases.then_some(item)), None);
            }
            Some(word) if is_negator => {
                word.is_negated = easable.is_some() || !word.is_negated;
                (negatable, easable) = (None, easable.and(Some(item)));
            }
            _ if role.contrasts => contrast = contrast.or(Some(found.len())),
            _ => {
                if let Some(value) = value {
                    found.push(Found { value, span: item.span.clone(), emphasis, is_negated });
                    negatable = Some(item).filter(|_| !role.negates());
                    easable = negatable;
                }
            }
        }
        (emphasis, is_negated) = (1.0, false);
    }
    if let Some(contrast) = contrast {
        for (at, word) in found.iter_mut().enumerate() {
            word.emphasis *= if at < contrast { BEFORE_CONTRAST } else { AFTER_CONTRAST };
        }
    }
    found
}
