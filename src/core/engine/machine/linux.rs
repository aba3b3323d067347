//! The memory that Linux has left for this process: the least of the machine's and of every control
//! group's above it, in either version of those.

use std::{
    fs,
    path::{Path, PathBuf},
};

use procfs_core::{
    FromRead, Meminfo, ProcessCGroup, ProcessCGroups,
    process::{MountInfos, Status},
};

/// What the engine needs beside its table.
const RESERVE: u64 = 10 << 20;

/// How one version of control groups names things.
struct Version {
    file_system: &'static str,
    usual_mount: &'static str,
    limit: &'static str,
    /// The lines of `memory.stat` that the kernel cannot give back, as it can the cache of files.
    held: [&'static str; 2],
}

const CGROUP_V1: Version = Version {
    file_system: "cgroup",
    usual_mount: "/sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    held: ["total_rss", "total_shmem"],
};
const CGROUP_V2: Version = Version {
    file_system: "cgroup2",
    usual_mount: "/sys/fs/cgroup",
    limit: "memory.max",
    held: ["anon", "shmem"],
};

/// The bytes that a new table may take. The table that it replaces counts as free. `root` is where `proc`
/// and `sys` are.
pub(super) fn room_for_a_table(root: &Path) -> Option<u64> {
    let machine = Meminfo::from_file(root.join("proc/meminfo")).ok().and_then(|memory| memory.mem_available);
    let groups = ProcessCGroups::from_file(root.join("proc/self/cgroup")).into_iter().flatten();
    let mounts = MountInfos::from_file(root.join("proc/self/mountinfo")).unwrap_or(MountInfos(Vec::new()));
    let free = groups.filter_map(|group| room_in(&group, &mounts, root)).chain(machine).min()?;
    let own = Status::from_file(root.join("proc/self/status")).ok().and_then(|status| status.rssanon);
    Some(free.saturating_add(own.unwrap_or(0) << 10).saturating_sub(RESERVE))
}

/// The least room that a control group or any group above it has left.
fn room_in(group: &ProcessCGroup, mounts: &MountInfos, root: &Path) -> Option<u64> {
    let version = match &group.controllers[..] {
        [] => CGROUP_V2,
        controllers if controllers.iter().any(|name| name == "memory") => CGROUP_V1,
        _ => return None,
    };
    let mut mount_points = Vec::new();
    for mount in mounts.iter().filter(|mount| mount.fs_type == version.file_system) {
        mount_points.push((mount.mount_point.as_path(), mount.root.as_str()));
    }
    mount_points.push((Path::new(version.usual_mount), "/"));
    let mut folders = Vec::new();
    for (mount, part) in mount_points {
        // A container is often shown only its own part of the hierarchy.
        let below = Path::new(&group.pathname).strip_prefix(part).unwrap_or(Path::new(""));
        let top: PathBuf = root.iter().chain(mount.iter().skip(1)).collect();
        folders.extend(below.ancestors().map(|ancestor| top.join(ancestor)));
    }
    folders.iter().filter_map(|folder| version.room_at(folder)).min()
}

impl Version {
    /// The bytes that a group has left, or `None` if it shows no limit. In the first version a group also
    /// shows the limit of those above it, which a container cannot look into.
    fn room_at(&self, folder: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap_or_default();
        let statistics = read("memory.stat");
        let figure = |key: &str| {
            statistics.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' ')?.parse::<u64>().ok())
        };
        let limits = [read(self.limit).trim().parse().ok(), figure("hierarchical_memory_limit")];
        let limit = limits.into_iter().flatten().min()?;
        Some(self.held.into_iter().filter_map(figure).fold(limit, u64::saturating_sub))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: u64 = 1 << 20;

    /// The megabytes that are free among these files, before the reserve.
    fn free(groups: &str, mount: &str, files: &[(&str, String)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let process =
            [("proc/self/cgroup", groups.into()), ("proc/self/mountinfo", format!("9 1 0:9 {mount}\n"))];
        for (name, text) in files.iter().chain(&process) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room_for_a_table(root.path()).map(|bytes| (bytes + RESERVE) / MB)
    }

    #[test]
    fn the_tightest_group_above_holds_and_its_cache_counts_as_free() {
        let files = [
            ("sys/fs/cgroup/pod/memory.max", format!("{}\n", 500 * MB)),
            ("sys/fs/cgroup/pod/memory.stat", format!("anon {}\nfile {}\n", 200 * MB, 250 * MB)),
            ("sys/fs/cgroup/pod/box/memory.max", format!("{}\n", 400 * MB)),
            ("sys/fs/cgroup/pod/box/engine/memory.max", "max\n".into()),
            ("sys/fs/cgroup/other/memory.max", format!("{}\n", 20 * MB)),
        ];
        let mount = "/ /sys/fs/cgroup rw - cgroup2 cgroup2 rw";
        assert_eq!(free("0::/pod/box/engine\n", mount, &files), Some(300));
        assert_eq!(free("0::/\n", mount, &files), None);
    }

    #[test]
    fn a_container_of_the_first_version_keeps_to_the_limit_of_a_parent_that_it_cannot_see() {
        let files = [
            ("groups/memory.limit_in_bytes", "9223372036854771712\n".into()),
            (
                "groups/memory.stat",
                format!("hierarchical_memory_limit {}\ntotal_rss {}\n", 256 * MB, 56 * MB),
            ),
        ];
        let mount = "/pod/box /groups rw - cgroup cgroup rw,memory";
        assert_eq!(free("4:memory:/pod/box\n", mount, &files), Some(200));
    }

    #[test]
    fn the_first_version_is_found_wherever_a_part_of_it_is_mounted() {
        let files = [
            ("groups/memory.limit_in_bytes", "9223372036854771712\n".into()),
            ("groups/job/memory.limit_in_bytes", format!("{}\n", 128 * MB)),
            ("groups/job/memory.stat", format!("rss 0\ntotal_rss {}\n", 28 * MB)),
        ];
        let mount = "/docker/1f /groups rw - cgroup cgroup rw,memory";
        assert_eq!(free("5:cpu:/\n4:memory:/docker/1f/job\n0::/\n", mount, &files), Some(100));
    }
}
