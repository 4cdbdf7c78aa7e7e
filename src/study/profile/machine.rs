//! What the operating system tells of the processor and of this process.

use std::time::Duration;

/// What is not known on this system is `None`.
#[derive(Debug, Default)]
pub struct Machine {
    pub processor: Option<String>,
    /// Of this process so far, user and system.
    pub cpu_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

impl Machine {
    pub fn now() -> Self {
        let (cpu_time, peak_bytes) = own_usage().unzip();
        // Linux's `getrusage` starts from the peak of whichever process started this one.
        let peak_bytes = Self::peak_bytes_of("self").or(peak_bytes);
        Self { processor: field("/proc/cpuinfo", "model name"), cpu_time, peak_bytes }
    }

    /// This and the next are known on Linux only.
    pub fn peak_bytes_of(process: &str) -> Option<u64> {
        Some(field(&format!("/proc/{process}/status"), "VmHWM")?.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
    }

    /// The highest peak among a running process and its descendants.
    pub fn peak_bytes_under(id: u32) -> Option<u64> {
        let children = std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
        let below = children.split_whitespace().filter_map(|child| Self::peak_bytes_under(child.parse().ok()?));
        below.chain(Self::peak_bytes_of(&id.to_string())).max()
    }
}

fn field(path: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines()
        .filter_map(|line| line.split_once(':'))
        .find(|(key, _)| key.trim() == name)
        .map(|(_, value)| value.trim().into())
}

#[cfg(unix)]
fn own_usage() -> Option<(Duration, u64)> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_SELF).ok()?;
    let micros = (usage.user_time() + usage.system_time()).num_microseconds();
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some((Duration::from_micros(micros as u64), usage.max_rss() as u64 * unit))
}

#[cfg(not(unix))]
fn own_usage() -> Option<(Duration, u64)> {
    None
}
