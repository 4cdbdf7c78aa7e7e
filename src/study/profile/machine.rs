//! What the operating system tells of the processor and of this process.

use std::time::Duration;

/// What is not known on this system is `None`.
pub(crate) struct Machine {
    pub(crate) processor: Option<String>,
    /// Of this process so far, user and system.
    pub(crate) cpu_time: Option<Duration>,
    pub(crate) peak_bytes: Option<u64>,
}

impl Machine {
    pub(crate) fn now() -> Self {
        let (cpu_time, peak_bytes) = own_usage().unzip();
        // Linux's `getrusage` starts from the peak of whichever process started this one.
        let kibibytes =
            field("/proc/self/status", "VmHWM").and_then(|text| text.strip_suffix(" kB")?.parse::<u64>().ok());
        Self {
            processor: field("/proc/cpuinfo", "model name"),
            cpu_time,
            peak_bytes: kibibytes.map(|size| size << 10).or(peak_bytes),
        }
    }

    #[cfg(unix)]
    pub(crate) fn cpu_time_of(usage: &libc::rusage) -> Duration {
        let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        duration(usage.ru_utime) + duration(usage.ru_stime)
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
    // SAFETY: `rusage` holds only integers, and the call writes to nothing but it.
    let (status, usage) = unsafe {
        let mut usage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage), usage)
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    (status == 0).then(|| (Machine::cpu_time_of(&usage), usage.ru_maxrss as u64 * unit))
}

#[cfg(not(unix))]
fn own_usage() -> Option<(Duration, u64)> {
    None
}
