//! The options of a book.

use crate::run::Book;

#[derive(clap::Args)]
pub(super) struct BookArgs {
    /// In a book (-o FILE.html): the title, on a first page that lists the chapters
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,

    /// In a book: the puzzles on a page
    #[arg(long, value_name = "N", default_value = "4", value_parser = ["4", "6"], help_heading = "Output")]
    per_page: String,
}

impl BookArgs {
    pub(super) fn book(&self) -> Book {
        Book { title: self.title.clone(), is_dense: self.per_page == "6", chapters: Vec::new() }
    }
}
