//! Runs a program under a limit of time and output, and measures it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::command::STANDARD_ERROR;

#[derive(Clone, Copy, Debug)]
pub(super) struct Times {
    pub(super) wall: Duration,
    /// User and system, with the children that it waited for.
    pub(super) cpu: Duration,
}

pub(super) enum Ending {
    Finished(Times),
    NotStarted(String),
    Crashed(String),
    Hung(String),
}

pub(super) struct Leash<'a> {
    pub(super) timeout: Duration,
    pub(super) most_bytes: u64,
    pub(super) keep_going: &'a mut dyn FnMut() -> bool,
}

/// The program writes into `folder`.
pub(super) fn run(mut command: Command, folder: &Path, leash: Leash<'_>) -> io::Result<Ending> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let began = Instant::now();
    let child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => return Ok(Ending::NotStarted(format!("{}: {cause}", command.get_program().display()))),
    };
    let mut reason = None;
    let (status, times) = system::wait(child, began, || {
        if began.elapsed() > leash.timeout {
            reason = Some(format!("still running after {} s", leash.timeout.as_secs_f64()));
        } else if bytes_in(folder) > leash.most_bytes {
            reason = Some(format!("still running after writing {} MiB", leash.most_bytes >> 20));
        } else if !(leash.keep_going)() {
            reason = Some("interrupted".to_owned());
        }
        reason.is_none()
    })?;
    Ok(match reason {
        Some(reason) => Ending::Hung(reason),
        None if status.success() => Ending::Finished(times),
        None => Ending::Crashed(format!("{status}{}", last_words(folder).unwrap_or_default())),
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

#[cfg(unix)]
mod system {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Child;
    use std::sync::mpsc::{self, RecvTimeoutError};

    use super::*;
    use crate::study::profile::Machine;

    /// Waits until the child ends or `is_patient` says no. Then it kills whatever is left of the child's group.
    pub(super) fn wait(
        child: Child,
        began: Instant,
        mut is_patient: impl FnMut() -> bool,
    ) -> io::Result<(ExitStatus, Times)> {
        let id = child.id() as libc::pid_t;
        let (sender, ended) = mpsc::channel();
        let wall = std::thread::scope(|scope| {
            let watcher = scope.spawn(move || {
                // The child is left unreaped, so that its id cannot pass to another process before the kill.
                // SAFETY: `siginfo_t` is plain data, and the call writes to nothing but it.
                retry(|| unsafe {
                    libc::waitid(libc::P_PID, id as _, &mut std::mem::zeroed(), libc::WEXITED | libc::WNOWAIT)
                })
                .ok();
                sender.send(()).ok();
                began.elapsed()
            });
            while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) && is_patient() {}
            for target in [-id, id] {
                // SAFETY: `kill` touches no memory, and the id is still our child's.
                unsafe { libc::kill(target, libc::SIGKILL) };
            }
            watcher.join().expect("the watcher does not panic")
        });
        // SAFETY: `rusage` holds only integers.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
        // SAFETY: both pointers are to live values of the right types.
        retry(|| unsafe { libc::wait4(id, &mut status, 0, &mut usage) })?;
        Ok((ExitStatus::from_raw(status), Times { wall, cpu: Machine::cpu_time_of(&usage) }))
    }

    fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
        while call() == -1 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(())
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::Child;

    use super::*;

    /// Wall time stands in for CPU time here.
    pub(super) fn wait(
        mut child: Child,
        began: Instant,
        mut is_patient: impl FnMut() -> bool,
    ) -> io::Result<(ExitStatus, Times)> {
        while child.try_wait()?.is_none() && is_patient() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let wall = began.elapsed();
        child.kill().ok();
        Ok((child.wait()?, Times { wall, cpu: wall }))
    }
}
