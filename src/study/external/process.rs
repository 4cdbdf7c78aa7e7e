//! Runs a program under a limit of time and output, and measures it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::command::STANDARD_ERROR;
use crate::study::profile::Machine;

#[derive(Clone, Copy, Debug)]
pub(super) struct ProcessCost {
    pub(super) wall: Duration,
    /// User and system, with the children that it waited for.
    pub(super) cpu: Duration,
    /// Of the largest of its processes.
    pub(super) peak_bytes: Option<u64>,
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
pub(super) fn run(
    mut command: Command,
    folder: &Path,
    limits: ProcessLimits<'_>,
    started: impl FnOnce(&mut Child),
) -> io::Result<ProcessEnd> {
    #[cfg(unix)]
    let _group = ProcessGroup::around(&mut command)?;
    let began = Instant::now();
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => return Ok(ProcessEnd::NotStarted(format!("{}: {cause}", command.get_program().display()))),
    };
    started(&mut child);
    let (id, mut reason, mut seen_bytes) = (child.id(), None, None);
    let (ResUse { status, rusage }, ended) = wait(child, || {
        seen_bytes = seen_bytes.max(Machine::peak_bytes_under(id));
        if began.elapsed() > limits.timeout {
            reason = Some(format!("still running after {} s", limits.timeout.as_secs_f64()));
        } else if bytes_in(folder) > limits.most_bytes {
            reason = Some(format!("still running after writing {} MiB", limits.most_bytes >> 20));
        } else if !(limits.keep_going)() {
            reason = Some("interrupted".to_owned());
        }
        reason.is_none()
    })?;
    // Linux starts a child's peak from its parent's. Below that, only what was seen while it ran tells anything.
    let inherited = Machine::peak_bytes_of("self").map_or(0, |bytes| bytes + (1 << 20));
    let peak_bytes = Some(rusage.maxrss).filter(|&bytes| bytes > inherited).max(seen_bytes);
    Ok(match reason {
        Some(reason) => ProcessEnd::Hung(reason),
        None if status.success() => {
            ProcessEnd::Finished(ProcessCost { wall: ended - began, cpu: rusage.utime + rusage.stime, peak_bytes })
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

/// A program and all that it starts. They are killed when this is dropped, or when our process ends in any way at all:
/// the group's leader is a shell that waits for a pipe of ours to close.
#[cfg(unix)]
struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; echo; read -r line; kill -s KILL 0"]).process_group(0);
        let mut group = Self(leader.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        // Its start must not take a core from the program.
        group.0.stdout.take().map_or(Ok(()), |mut ready| ready.read_exact(&mut [0]))?;
        command.process_group(group.0.id() as i32);
        Ok(group)
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The leader may have been stopped, along with a program that read the terminal.
        nix::sys::signal::killpg(nix::unistd::Pid::from_raw(self.0.id() as i32), nix::sys::signal::SIGKILL).ok();
        self.0.wait().ok();
    }
}

/// Waits until the child ends or `is_patient` says no.
#[cfg(unix)]
fn wait(child: Child, mut is_patient: impl FnMut() -> bool) -> io::Result<(ResUse, Instant)> {
    use std::sync::mpsc::{self, RecvTimeoutError};

    use nix::sys::signal::{Signal, kill};

    let id = nix::unistd::Pid::from_raw(child.id() as i32);
    // Only a thread that blocks sees the end at once.
    let (running, ended) = mpsc::channel::<()>();
    let watcher = std::thread::spawn(move || {
        let _running = running;
        child.wait4().map(|used| (used, Instant::now()))
    });
    let began = Instant::now();
    let pause = || (began.elapsed() / 8).clamp(Duration::from_micros(300), Duration::from_millis(50));
    while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
        if !is_patient() {
            kill(id, Signal::SIGKILL).ok();
            break;
        }
    }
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
