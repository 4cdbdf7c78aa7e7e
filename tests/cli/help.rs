//! `--help` is part of the interface, so each page has a snapshot in tests/data/help.
//! After a deliberate change, `UPDATE_SNAPSHOTS=1 cargo test help` writes them anew.

use std::path::Path;
use std::{env, fs};

use crate::support::Folder;

fn help(command: &[&str]) -> String {
    let output = Folder::new().command(command).arg("--help").env("COLUMNS", "100").assert().success();
    String::from_utf8_lossy(&output.get_output().stdout).replace("sudorate.exe", "sudorate")
}

#[test]
fn every_page_matches_its_snapshot() {
    let overview = help(&[]);
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    let pages: Vec<_> = commands.map(|name| (name, help(&[name]))).chain([("sudorate", overview.clone())]).collect();

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/help");
    for (name, page) in &pages {
        let snapshot = folder.join(name).with_extension("txt");
        if env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&snapshot, page).unwrap();
        }
        assert_eq!(*page, fs::read_to_string(snapshot).unwrap(), "{name} --help");
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), pages.len(), "a command has gone");
}
