//! Zip archives, and the documents that are zip archives inside.

use std::io;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use zip::ZipArchive;

use super::limit;
use super::source::Member;
use super::stored::StoredBytes;
use super::stream::{Stream, decoded};
use crate::input::error::Refusal;

/// The files that mark a workbook.
const WORKBOOKS: [&str; 3] = ["xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"];

struct Zipped {
    archive: AssertUnwindSafe<ZipArchive<StoredBytes>>,
    index: usize,
    name: String,
    size: u64,
}

/// The files, in the order of the archive's directory.
pub(super) fn members(stored: StoredBytes) -> Result<Vec<Arc<dyn Member>>, Refusal> {
    let damaged = |error| Refusal::Unreadable(format!("the zip archive is damaged or cut short ({error})"));
    let archive = ZipArchive::new(stored.clone()).map_err(damaged)?;
    let sizes = (0..archive.len()).filter_map(|index| archive.by_index_data(index).ok().map(|file| file.size()));
    limit::check(stored.length, sizes.fold(0, u64::saturating_add), limit::FREE_BYTES)?;
    if WORKBOOKS.iter().any(|name| archive.index_for_name(name).is_some()) {
        return super::sheets(stored);
    } else if archive.index_for_name("word/document.xml").is_some() {
        return Err(Refusal::Format { format: "a Word document", advice: "save it as plain text" });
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
