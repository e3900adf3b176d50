//! Which column holds what.

use crate::{ErrorKind, ReadOptions};

/// The columns that a reader uses, as the input spells them. Plain text has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The column of the text.
    pub text: Option<String>,
    /// The column of the id.
    pub id: Option<String>,
    /// The column of the time.
    pub time: Option<String>,
    /// The column of the group.
    pub group: Option<String>,
    /// The column of the label.
    pub label: Option<String>,
}

/// What a column is used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Text,
    Id,
    Time,
    /// The time of day, beside a column of dates.
    Clock,
    Group,
    Label,
    Repost,
}

impl Role {
    pub(crate) const ALL: [Self; 7] =
        [Self::Text, Self::Id, Self::Time, Self::Clock, Self::Group, Self::Label, Self::Repost];

    /// The command-line option that bears on this column.
    pub(crate) fn option(self) -> &'static str {
        match self {
            Self::Text | Self::Repost => "--text-column",
            Self::Id => "--id-column",
            Self::Time | Self::Clock => "--time-column",
            Self::Group => "--group-column",
            Self::Label => "--label-column",
        }
    }

    /// The usual names as [`fold`] leaves them, best first.
    fn usual_names(self) -> &'static str {
        match self {
            Self::Text => {
                "fulltext text tweettext originaltweet tweet tweets rawcontent content \
                 tweetcontent body message posttext post commenttext commentbody comment \
                 textoriginal caption sentence review متن ٹویٹ"
            }
            Self::Id => "idstr id tweetid statusid commentid postid messageid textid",
            Self::Time => {
                "createdat createdutc tweetat timestamp datetime postedat publishedat createdtime \
                 createddate datecreated created tweetcreated tweetdate postdate dateposted \
                 posted published date time تاریخ"
            }
            Self::Clock => "time وقت",
            Self::Group => "group region",
            Self::Label => "label sentiment emotion class polarity",
            Self::Repost => "isretweet retweet isrepost",
        }
    }
}

/// A name without its case, spaces and punctuation.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// For each role, an index into the input's column names.
#[derive(Debug, Clone, Default)]
pub(crate) struct Selection([Option<usize>; Role::ALL.len()]);

impl Selection {
    /// Finds the columns by their usual names alone.
    pub(crate) fn usual(names: &[String]) -> Self {
        // Twitter's streams wrap each post in `data`.
        let folded: Vec<_> =
            names.iter().map(|name| fold(name.strip_prefix("data.").unwrap_or(name))).collect();
        Self(Role::ALL.map(|role| {
            let mut usual = role.usual_names().split(' ');
            usual.find_map(|usual| folded.iter().position(|name| name == usual))
        }))
    }

    /// Finds the columns that were asked for, and the others by their usual names. `locate` is
    /// [`position`], or a format's extension of it.
    pub(crate) fn new(
        names: &[String],
        options: &ReadOptions,
        locate: impl Fn(&[String], &str) -> Option<usize>,
    ) -> Result<Self, ErrorKind> {
        let mut selection = Self::usual(names);
        let asked_text = options.asked(Role::Text).and_then(|name| locate(names, name));
        for (role, column) in Role::ALL.into_iter().zip(&mut selection.0) {
            if let Some(name) = options.asked(role) {
                *column = Some(locate(names, name).ok_or_else(|| ErrorKind::NoSuchColumn {
                    option: role.option(),
                    name: name.to_owned(),
                    columns: names.to_vec(),
                })?);
            } else if !options.reads(role) || *column == asked_text {
                *column = None;
            }
        }
        if selection.get(Role::Clock) == selection.get(Role::Time) {
            selection.0[Role::Clock as usize] = None;
        }
        Ok(selection)
    }

    pub(crate) fn get(&self, role: Role) -> Option<usize> {
        self.0[role as usize]
    }

    /// How many columns have a role.
    pub(crate) fn count(&self) -> usize {
        let roles = Role::ALL.into_iter().filter(|&role| role != Role::Clock);
        roles.filter_map(|role| self.get(role)).count()
    }

    pub(crate) fn columns(&self, names: &[String]) -> Columns {
        let name = |role| self.get(role).map(|index| names[index].clone());
        Columns {
            text: name(Role::Text),
            id: name(Role::Id),
            time: name(Role::Time),
            group: name(Role::Group),
            label: name(Role::Label),
        }
    }
}

/// The column with exactly this name, or else with this name in another case or spacing.
pub(crate) fn position(names: &[String], asked: &str) -> Option<usize> {
    let folded = fold(asked);
    let is_alike = |name: &String| !folded.is_empty() && fold(name) == folded;
    names.iter().position(|name| name == asked).or_else(|| names.iter().position(is_alike))
}
