//! How busy this process and the machine have been, where `/proc` tells.

/// Counts of the kernel's clock ticks, over all cores.
#[derive(Clone, Copy, Debug)]
pub struct CpuTimes {
    parts: [u64; 6],
    total: u64,
}

const NAMES: [&str; 6] = [
    "self user",
    "self system",
    "cpu user",
    "cpu system",
    "cpu softirq",
    "cpu idle",
];

fn numbers<const N: usize>(line: &str, skipped: usize) -> Option<[u64; N]> {
    let fields = line.split_whitespace().skip(skipped).take(N);
    let numbers: Vec<u64> = fields.map_while(|field| field.parse().ok()).collect();
    numbers.try_into().ok()
}

impl CpuTimes {
    pub fn now() -> Option<Self> {
        let read = |path| std::fs::read_to_string(path).ok();
        // The program's name comes first, in brackets, and may hold anything.
        let [own_user, own_system] = numbers(read("/proc/self/stat")?.rsplit_once(')')?.1, 11)?;
        let all: [u64; 8] = numbers(&read("/proc/stat")?, 1)?;
        let [user, nice, system, idle, waiting, _, softirq, _] = all;
        let (user, idle) = (user + nice, idle + waiting);
        Some(Self {
            parts: [own_user, own_system, user, system, softirq, idle],
            total: all.iter().sum(),
        })
    }

    /// Each part as a percentage of the whole machine's time.
    pub fn shares_since(&self, before: &Self) -> [(&'static str, f64); 6] {
        let total = self.total.saturating_sub(before.total).max(1) as f64;
        std::array::from_fn(|index| {
            let spent = self.parts[index].saturating_sub(before.parts[index]);
            (NAMES[index], spent as f64 * 100.0 / total)
        })
    }
}
