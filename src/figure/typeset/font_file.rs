//! Font files on disk. Writing over a mapped file kills the process, so only one that ends with its
//! figure maps any. A process that stays up reads what it needs.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fontdb::{Database, FaceInfo};

use crate::scene::FontBytes;

/// No font with the common Chinese characters is smaller.
const LARGE_FILE_BYTES: u64 = 2 << 20;
/// The bytes before a file's first table record, or before a collection's first offset.
const HEADER_BYTES: u64 = 12;
const RECORD_BYTES: u64 = 16;

static MAY_MAP: AtomicBool = AtomicBool::new(false);

/// For a process that draws and ends: copying a Chinese font takes longer than drawing a figure.
#[cfg(feature = "cli")]
pub(crate) fn allow_mapped_fonts() {
    MAY_MAP.store(true, Relaxed);
}

#[allow(unsafe_code, reason = "a file can only be mapped unsafely")]
pub(super) fn content(path: &Path, face: &FaceInfo) -> Option<FontBytes> {
    if !MAY_MAP.load(Relaxed) {
        return Some(Arc::new(fs::read(path).ok()?));
    }
    let mut database = Database::new();
    let id = database.push_face_info(face.clone());
    // SAFETY: the file must not change while it is mapped, which is for the moment of one command.
    unsafe { database.make_shared_face_data(id) }.map(|(bytes, _)| bytes)
}

/// One table of the face at an index, without the rest of its file.
pub(super) fn table(path: &Path, index: u32, tag: [u8; 4]) -> Option<Vec<u8>> {
    let mut file = File::open(path).ok()?;
    let mut read = |start: u64, length: u64| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(start)).ok()?;
        file.by_ref().take(length).read_to_end(&mut bytes).ok()?;
        (bytes.len() as u64 == length).then_some(bytes)
    };
    let number = |bytes: &[u8]| bytes.iter().fold(0, |high, &byte| high << 8 | u64::from(byte));
    let is_collection = read(0, 4)? == b"ttcf";
    let face =
        if is_collection { number(&read(HEADER_BYTES + 4 * u64::from(index), 4)?) } else { 0 };
    let count = number(&read(face + 4, 2)?);
    let records = read(face + HEADER_BYTES, count * RECORD_BYTES)?;
    let record = records.chunks(RECORD_BYTES as usize).find(|record| record[..4] == tag)?;
    read(number(&record[8..12]), number(&record[12..]))
}

/// The large files in the usual folders of fonts, unless fontconfig is told to look elsewhere.
pub(super) fn large_files() -> Vec<PathBuf> {
    if !cfg!(target_os = "linux") || std::env::var_os("FONTCONFIG_FILE").is_some() {
        return Vec::new();
    }
    let mut folders = vec![PathBuf::from("/usr/share/fonts"), "/usr/local/share/fonts".into()];
    if let Some(home) = std::env::home_dir() {
        folders.extend([home.join(".local/share/fonts"), home.join(".fonts")]);
    }
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(found) if found.is_dir() => folders.push(entry.path()),
                Ok(found) if found.len() >= LARGE_FILE_BYTES => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files.sort();
    files
}
