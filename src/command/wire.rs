//! A request and its reply as bytes, for Python and Typst.
//!
//! A message is the length of its header in eight bytes, lowest first; the header, which is JSON;
//! and the contents of files, whose `lengths` the header lists. It refers to each by its index.

use std::collections::HashMap;
use std::io::{self, Read};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::delivery::{MemoryFile, Reply};
use super::remark::Remark;
use super::value::NamedInputs;
use crate::Error;

#[derive(Serialize)]
struct Header<T> {
    lengths: Vec<u64>,
    #[serde(flatten)]
    body: T,
}

/// The contents that travel behind a header.
#[derive(Default)]
pub(crate) struct Contents(Vec<Vec<u8>>);

/// Inputs by name, each with the index of its content.
pub(crate) type InputIndices = HashMap<String, usize>;

impl Contents {
    pub fn add(&mut self, content: Vec<u8>) -> usize {
        self.0.push(content);
        self.0.len() - 1
    }

    pub fn take(&mut self, indices: &InputIndices) -> NamedInputs {
        let mut content = |index: usize| self.0.get_mut(index).map(std::mem::take);
        let named = indices.iter().map(|(name, &index)| (name.clone(), content(index)));
        named.map(|(name, content)| (name, content.unwrap_or_default())).collect()
    }
}

/// A message whose header is not yet parsed, so that a bad one spoils no later message.
pub(crate) struct Message {
    header: Vec<u8>,
    pub contents: Contents,
}

impl Message {
    pub fn read(from: &mut impl Read) -> io::Result<Self> {
        let mut exactly = |length: u64| {
            let mut bytes = Vec::new();
            from.take(length).read_to_end(&mut bytes)?;
            let is_whole = bytes.len() as u64 == length;
            if is_whole { Ok(bytes) } else { Err(io::Error::from(io::ErrorKind::UnexpectedEof)) }
        };
        let length = u64::from_le_bytes(exactly(8)?.try_into().unwrap_or_default());
        let header = exactly(length)?;
        #[derive(Deserialize)]
        struct Lengths {
            lengths: Vec<u64>,
        }
        let Lengths { lengths } = serde_json::from_slice(&header)?;
        let contents = lengths.into_iter().map(exactly).collect::<io::Result<_>>()?;
        Ok(Self { header, contents: Contents(contents) })
    }

    pub fn header<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.header)
            .map_err(|cause| Error::new(format!("the request cannot be read: {cause}")))
    }

    /// The bytes of a reply, or of the error that stands in its place.
    pub fn reply(answer: Result<(impl Serialize, Contents), String>) -> Vec<u8> {
        let (header, contents) = match answer {
            Ok((body, Contents(contents))) => {
                let lengths = contents.iter().map(|content| content.len() as u64).collect();
                (serde_json::to_vec(&Header { lengths, body }), contents)
            }
            Err(error) => {
                let body = serde_json::json!({ "error": error });
                (serde_json::to_vec(&Header { lengths: Vec::new(), body }), Vec::new())
            }
        };
        let header = header.expect("a reply has only texts for keys");
        let mut bytes = (header.len() as u64).to_le_bytes().to_vec();
        bytes.extend(header);
        contents.into_iter().for_each(|content| bytes.extend(content));
        bytes
    }
}

/// What a reply says of its one file.
#[derive(Default, Serialize)]
pub(crate) struct Drawn {
    pub remarks: Vec<Remark>,
    /// `None` for a file that went to disk.
    content: Option<usize>,
    format: &'static str,
    /// In pixels.
    size: Option<(u64, u64)>,
    dpi: Option<f64>,
    description: String,
}

impl Drawn {
    pub fn of(reply: Reply, contents: &mut Contents) -> Self {
        let remarks = reply.remarks;
        let Some(MemoryFile { format, bytes, export, .. }) =
            reply.files.into_iter().flatten().next()
        else {
            return Self { remarks, ..Self::default() };
        };
        Self {
            remarks,
            content: Some(contents.add(bytes)),
            format: format.extension(),
            size: export.as_ref().and_then(|export| export.size()),
            dpi: export.as_ref().and_then(|export| export.dpi()),
            description: export.map(|export| export.description()).unwrap_or_default(),
        }
    }
}
