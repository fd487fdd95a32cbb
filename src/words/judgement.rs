//! The verdict on one case of either puzzle, in words.

use serde::Serialize;

use crate::carpet::Cell;

/// It is also the case's record in JSON.
#[derive(Clone, Serialize)]
pub(crate) struct Judgement {
    /// From 1.
    pub case: usize,
    /// What was asked, such as "N = 9".
    #[serde(skip)]
    pub question: String,
    /// The verdict's name in JSON.
    pub verdict: &'static str,
    pub faults: Vec<WordedFault>,
    /// More than are listed when there are thousands.
    pub fault_count: usize,
    /// How many faults of each kind are counted but not listed.
    #[serde(skip)]
    pub omitted: Vec<(KindName, usize)>,
    pub hints: Vec<String>,
}

/// A kind of fault.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct KindName {
    /// Its name in JSON.
    pub name: &'static str,
    /// Its name for a reader.
    #[serde(skip)]
    pub label: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct WordedFault {
    pub kind: KindName,
    pub line: Option<usize>,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub snakes: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
}
