//! Runs a program under a limit of time and output, and measures it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::command::STANDARD_ERROR;

#[derive(Clone, Copy, Debug)]
pub(super) struct ProcessCost {
    pub(super) wall: Duration,
    /// User and system, with the children that it waited for.
    pub(super) cpu: Duration,
}

pub(super) enum ProcessEnd {
    Finished(ProcessCost),
    NotStarted(String),
    Crashed(String),
    Hung(String),
}

pub(super) struct ProcessLimits<'a> {
    pub(super) timeout: Duration,
    pub(super) most_bytes: u64,
    pub(super) keep_going: &'a mut dyn FnMut() -> bool,
}

/// The program writes into `folder`.
pub(super) fn run(mut command: Command, folder: &Path, limits: ProcessLimits<'_>) -> io::Result<ProcessEnd> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let began = Instant::now();
    let child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => return Ok(ProcessEnd::NotStarted(format!("{}: {cause}", command.get_program().display()))),
    };
    let mut reason = None;
    let (ResUse { status, rusage }, ended) = wait(child, || {
        if began.elapsed() > limits.timeout {
            reason = Some(format!("still running after {} s", limits.timeout.as_secs_f64()));
        } else if bytes_in(folder) > limits.most_bytes {
            reason = Some(format!("still running after writing {} MiB", limits.most_bytes >> 20));
        } else if !(limits.keep_going)() {
            reason = Some("interrupted".to_owned());
        }
        reason.is_none()
    })?;
    Ok(match reason {
        Some(reason) => ProcessEnd::Hung(reason),
        None if status.success() => {
            ProcessEnd::Finished(ProcessCost { wall: ended - began, cpu: rusage.utime + rusage.stime })
        }
        None => ProcessEnd::Crashed(format!("{status}{}", last_words(folder).unwrap_or_default())),
    })
}

fn bytes_in(folder: &Path) -> u64 {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}

fn last_words(folder: &Path) -> Option<String> {
    const MOST: u64 = 200;
    let (mut file, mut tail) = (File::open(folder.join(STANDARD_ERROR)).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(MOST))).ok()?;
    file.take(MOST).read_to_end(&mut tail).ok()?;
    String::from_utf8_lossy(&tail).trim().lines().last().map(|line| format!("; {}", line.trim()))
}

/// Waits until the child ends or `is_patient` says no. Then it kills whatever is left of the child's group.
#[cfg(unix)]
fn wait(child: Child, mut is_patient: impl FnMut() -> bool) -> io::Result<(ResUse, Instant)> {
    use std::sync::mpsc::{self, RecvTimeoutError};

    use nix::sys::signal::{Signal, kill, killpg};

    let id = nix::unistd::Pid::from_raw(child.id() as i32);
    // Only a thread that blocks sees the end at once.
    let (running, ended) = mpsc::channel::<()>();
    let watcher = std::thread::spawn(move || {
        let _running = running;
        child.wait4().map(|used| (used, Instant::now()))
    });
    while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
        if !is_patient() {
            kill(id, Signal::SIGKILL).ok();
            break;
        }
    }
    killpg(id, Signal::SIGKILL).ok();
    watcher.join().expect("the watcher does not panic")
}

#[cfg(not(unix))]
fn wait(mut child: Child, mut is_patient: impl FnMut() -> bool) -> io::Result<(ResUse, Instant)> {
    while child.try_wait()?.is_none() && is_patient() {
        std::thread::sleep(Duration::from_millis(1));
    }
    let ended = Instant::now();
    child.kill().ok();
    Ok((child.wait4()?, ended))
}
