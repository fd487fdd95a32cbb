//! What a command tells its user beside its files.

use serde::{Deserialize, Serialize};

/// Something that the user should know, which is no failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Remark {
    Note(String),
    Warning(String),
}

impl Remark {
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        match self {
            Self::Note(text) => Self::Note(reword(&text)),
            Self::Warning(text) => Self::Warning(reword(&text)),
        }
    }
}
