//! How much memory the cells may take, and keeping a little back so that they can be saved.

use std::fs;
use std::path::Path;

use anyhow::anyhow;

use crate::console::describe;

const MIB: usize = 1 << 20;
const USUAL_LIMIT: u64 = 8 << 30;

/// The most bytes that the cells may take.
#[derive(Clone, Copy)]
pub struct Limit {
    pub bytes: usize,
    /// Whether it is all that the system has to give, so that `--max-memory` is not to blame.
    is_the_systems: bool,
}

impl Limit {
    /// `--max-memory`, or else the lesser of 8 GiB and what this process can have.
    pub fn new(flag: Option<usize>) -> Self {
        let chosen = |bytes| Self { bytes, is_the_systems: false };
        let usual = || chosen(USUAL_LIMIT.try_into().unwrap_or(usize::MAX)).within_the_systems();
        flag.map_or_else(usual, chosen)
    }

    #[must_use]
    pub fn within_the_systems(self) -> Self {
        // An eighth is left for what the cells' own account omits, such as page tables and stacks.
        let free = usize::try_from(free_memory() / 8 * 7).unwrap_or(usize::MAX);
        let bytes = (free.saturating_sub(Headroom::BYTES) / MIB).max(1) * MIB;
        if bytes < self.bytes { Self { bytes, is_the_systems: true } } else { self }
    }

    /// Adds where the limit comes from to an error of loading or stepping that it caused.
    pub fn explain(self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        let cause = error.chain().find_map(|cause| cause.downcast_ref());
        let is_to_blame =
            cause.map(lifebits::Error::kind) == Some(lifebits::ErrorKind::MemoryLimit);
        match (is_to_blame, self.is_the_systems) {
            (true, true) => anyhow!("{} (all that this process can have)", describe(&error)),
            (true, false) => anyhow!("{} (see --max-memory)", describe(&error)),
            (false, _) => error,
        }
    }
}

/// Address space that is held while the cells grow. However much they take, dropping this leaves
/// room for the encoders' buffers, whose allocation would abort the process if it failed.
pub struct Headroom(#[expect(dead_code, reason = "it is only held")] Vec<u8>);

impl Headroom {
    const BYTES: usize = 4 * MIB;

    pub fn new() -> anyhow::Result<Self> {
        let mut block = Vec::new();
        // What is given back at once is for the buffers of the work that follows, such as reading.
        let reserved = block.try_reserve_exact(Self::BYTES + MIB);
        reserved.map_err(|_| anyhow!("out of memory: too little is left to go on"))?;
        std::hint::black_box(&mut block).shrink_to(Self::BYTES);
        Ok(Self(std::hint::black_box(block)))
    }
}

/// The bytes that this process can still take before it is refused, killed or swapped out.
fn free_memory() -> u64 {
    let root = Path::new("/");
    let bounds = [free_in_machine(), free_under_ulimits(root), free_in_cgroups(root)];
    bounds.into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// sysinfo takes long to build, so it serves only where no file has the figure.
#[cfg(target_os = "linux")]
fn free_in_machine() -> Option<u64> {
    Some(number_after("MemAvailable:", Path::new("/proc/meminfo"))? << 10)
}

#[cfg(not(target_os = "linux"))]
fn free_in_machine() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

fn free_under_ulimits(root: &Path) -> Option<u64> {
    let free = |(limit, used): (&str, &str)| {
        let limit = number_after(limit, &root.join("proc/self/limits"))?;
        Some(limit.saturating_sub(number_after(used, &root.join("proc/self/status"))? << 10))
    };
    let limits = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
    limits.into_iter().filter_map(free).min()
}

/// The least that is free in this process's own cgroup and in those above it. The page cache
/// counts as free, since it is given up on demand, but tmpfs and shared memory do not.
fn free_in_cgroups(root: &Path) -> Option<u64> {
    let free = |membership: &str| {
        let (controllers, group) = membership.split_once(':')?.1.split_once(":/")?;
        let (mount, limit, used) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", ["anon ", "shmem "]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", ["total_rss ", "total_shmem "])
            }
            _ => return None,
        };
        let free_in = |group: &Path| {
            let folder = root.join(mount).join(group);
            let stat = folder.join("memory.stat");
            let used = used.iter().filter_map(|key| number_after(key, &stat)).sum();
            Some(number_after("", &folder.join(limit))?.saturating_sub(used))
        };
        Path::new(group).ancestors().filter_map(free_in).min()
    };
    fs::read_to_string(root.join("proc/self/cgroup")).ok()?.lines().filter_map(free).min()
}

/// The number that follows `key` at the start of a line. `max` and `unlimited` are none.
fn number_after(key: &str, file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::TempDir::new().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_in_cgroups(root.path())
    }

    #[test]
    fn the_tightest_of_the_own_cgroup_and_those_above_it_counts() {
        let version_2 = [
            ("proc/self/cgroup", "0::/slurm/job/step\n"),
            ("sys/fs/cgroup/slurm/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/job/memory.max", "5000\n"),
            (
                "sys/fs/cgroup/slurm/job/memory.stat",
                "anon_thp 7\nanon 1000\nfile 3000\nshmem 200\n",
            ),
            ("sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("sys/fs/cgroup/other/memory.max", "10\n"),
        ];
        assert_eq!(free_with(&version_2), Some(3800));
        assert_eq!(free_with(&version_2[..2]), None);

        // A container sees its own cgroup at the top, under a name from outside.
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/abc\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\nshmem 2\ntotal_rss 500\ntotal_shmem 30\n"),
        ];
        assert_eq!(free_with(&version_1), Some(6470));
    }
}
