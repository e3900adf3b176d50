//! Which column holds what.

use crate::{ErrorKind, ReadOptions};

/// The columns that a reader uses, as the input spells them. Plain text has none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The column of the text.
    pub text: Option<String>,
    /// The column of the title, which is put before the text.
    pub title: Option<String>,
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
    /// The title of a Reddit submission.
    Title,
    /// Its body, in a table where the text column is that of the comments.
    SelfText,
    Id,
    Time,
    /// The time of day, beside a column of dates.
    Clock,
    /// twint's offset from UTC.
    Zone,
    Group,
    Label,
    Repost,
}

impl Role {
    pub(crate) const ALL: [Self; 10] = [
        Self::Text,
        Self::Title,
        Self::SelfText,
        Self::Id,
        Self::Time,
        Self::Clock,
        Self::Zone,
        Self::Group,
        Self::Label,
        Self::Repost,
    ];

    /// The command-line option that bears on this column.
    pub(crate) fn option(self) -> &'static str {
        match self {
            Self::Text | Self::Title | Self::SelfText | Self::Repost => "--text-column",
            Self::Id => "--id-column",
            Self::Time | Self::Clock | Self::Zone => "--time-column",
            Self::Group => "--group-column",
            Self::Label => "--label-column",
        }
    }

    /// The usual names as [`fold`] leaves them, best first.
    fn usual_names(self) -> &'static str {
        match self {
            Self::Text => {
                "fulltext text tweettext originaltweet tweet tweets rawcontent content \
                 tweetcontent body selftext message posttext post commenttext commentbody \
                 comment textoriginal caption sentence review متن ٹویٹ"
            }
            Self::Title => "title",
            Self::SelfText => "selftext",
            Self::Id => "idstr id tweetid statusid commentid postid messageid textid",
            Self::Time => {
                "createdat createdutc tweetat timestamp datetime postedat publishedat createdtime \
                 createddate datecreated created tweetcreated tweetdate postdate dateposted \
                 posted published date time تاریخ"
            }
            Self::Clock => "time وقت",
            Self::Zone => "timezone",
            Self::Group => "group region",
            Self::Label => "label sentiment sentiments emotion class polarity",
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
        let folded: Vec<_> = names.iter().map(|name| fold(name)).collect();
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
        selection.drop_unfit_companions(names, options);
        Ok(selection)
    }

    /// A column that only completes another is used where it is known to belong with it.
    fn drop_unfit_companions(&mut self, names: &[String], options: &ReadOptions) {
        let has = |wanted: &str| names.iter().any(|name| fold(name) == wanted);
        let text = self.get(Role::Text).map(|index| fold(&names[index])).unwrap_or_default();
        let is_text_found = options.asked(Role::Text).is_none();
        // Beside a comment, a title is that of the thread or the video.
        let is_comment = text.starts_with("comment") || has("parentid") || has("commentid");
        let is_submission =
            has("selftext") || (!is_comment && (text == "body" || has("subreddit")));
        for (role, is_fit) in [
            (Role::Title, is_text_found && is_submission),
            (Role::SelfText, is_text_found),
            (Role::Clock, true),
            (Role::Zone, text == "tweet" && has("date") && has("time")),
        ] {
            let is_free = |&column: &usize| self.roles_of(column).count() == 1;
            self.0[role as usize] = self.get(role).filter(|_| is_fit).filter(is_free);
        }
    }

    pub(crate) fn roles_of(&self, column: usize) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(move |&role| self.get(role) == Some(column))
    }

    pub(crate) fn get(&self, role: Role) -> Option<usize> {
        self.0[role as usize]
    }

    /// How many columns have a role of their own.
    pub(crate) fn count(&self) -> usize {
        let roles = [Role::Text, Role::Id, Role::Time, Role::Group, Role::Label, Role::Repost];
        roles.into_iter().filter_map(|role| self.get(role)).count()
    }

    pub(crate) fn columns(&self, names: &[String]) -> Columns {
        let name = |role| self.get(role).map(|index| names[index].clone());
        Columns {
            text: name(Role::Text),
            title: name(Role::Title),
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
