//! Zip archives, and the documents that are zip archives inside.

use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use zip::ZipArchive;

use super::source::Member;
use super::stored::StoredBytes;
use super::stream::{Stream, decoded};
use crate::input::error::Refusal;

/// A file that marks a document, what that is, and the way to convert it.
const DOCUMENTS: [(&str, &str, &str); 4] = [
    ("xl/workbook.xml", "an Excel workbook", super::SAVE_AS_CSV),
    ("xl/workbook.bin", "an Excel workbook", super::SAVE_AS_CSV),
    ("META-INF/manifest.xml", "an OpenDocument file", super::SAVE_AS_CSV),
    ("word/document.xml", "a Word document", "save it as plain text"),
];

#[derive(Debug)]
struct Zipped {
    archive: AssertUnwindSafe<ZipArchive<StoredBytes>>,
    index: usize,
    name: String,
    size: u64,
}

/// The files, in the order of the archive's directory.
pub(super) fn members(stored: StoredBytes) -> Result<Vec<Arc<dyn Member>>, Refusal> {
    let damaged = |error| Refusal::Unreadable(format!("the zip archive is damaged or cut short ({error})"));
    let archive = ZipArchive::new(stored).map_err(damaged)?;
    if let Some(&(_, format, advice)) = DOCUMENTS.iter().find(|(name, ..)| archive.index_for_name(name).is_some()) {
        return Err(Refusal::Format { format, advice });
    }
    let mut members: Vec<Arc<dyn Member>> = Vec::new();
    for (index, name) in archive.file_names().enumerate() {
        let (name, size) = (name.map_err(damaged)?.into_owned(), archive.by_index_data(index).map_err(damaged)?.size());
        if size > 0 || !name.ends_with(['/', '\\']) {
            members.push(Arc::new(Zipped { archive: AssertUnwindSafe(archive.clone()), index, name, size }));
        }
    }
    Ok(members)
}

impl Member for Zipped {
    fn name(&self) -> &str {
        &self.name
    }

    fn size(&self) -> Option<u64> {
        Some(self.size)
    }

    fn open(&self) -> io::Result<Stream> {
        let (mut archive, index) = (self.archive.clone(), self.index);
        decoded("zip", move |outlet| outlet.copy(archive.by_index(index)?))
    }
}
