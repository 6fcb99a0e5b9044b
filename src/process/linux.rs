//! All that needs Linux: process trees, orphans, and watching files.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};

/// Marks a process, and all that it starts, as a workspace's.
pub(super) const OWNER_VARIABLE: &str = "MUTAGRAM_WORKSPACE";

/// Call before starting threads, from a main thread that starts no process itself: its children are then
/// exactly the orphans.
pub fn prepare_to_supervise() {
    // Each of these only makes runs tidier or steadier, and a container may refuse it.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let _ = process::setrlimit(Resource::Core, Rlimit { current: Some(0), ..process::getrlimit(Resource::Core) });
    // With random addresses, mutants that read uninitialised memory get random verdicts.
    // SAFETY: `personality` takes no pointer.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
}

/// Becomes readable when the process exits.
pub(super) fn exit_signal(pid: Pid) -> std::io::Result<OwnedFd> {
    Ok(process::pidfd_open(pid, PidfdFlags::empty())?)
}

/// Ends an endless loop even if mutagram itself is killed.
pub(super) fn limit_cpu(pid: Pid, cpu: Duration) {
    let seconds = Some(2 * cpu.as_secs() + 10);
    let _ = process::prlimit(Some(pid), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
}

fn listed(file: PathBuf) -> Vec<Pid> {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

fn proc_folder(pid: Pid) -> PathBuf {
    Path::new("/proc").join(pid.as_raw_nonzero().to_string())
}

fn tree(root: Pid) -> Vec<Pid> {
    let (mut found, mut next) = (vec![root], 0);
    while let Some(&pid) = found.get(next) {
        for thread in fs::read_dir(proc_folder(pid).join("task")).into_iter().flatten().flatten() {
            found.extend(listed(thread.path().join("children")));
        }
        next += 1;
    }
    found
}

/// The CPU time and resident bytes of a process with its descendants.
pub(super) fn measure(root: Pid) -> (Duration, u64) {
    let (mut ticks, mut pages) = (0, 0);
    for pid in tree(root) {
        let stat = fs::read_to_string(proc_folder(pid).join("stat")).unwrap_or_default();
        // Counted from the state, which follows the name: see proc_pid_stat(5).
        let fields: Vec<&str> = stat.rsplit_once(')').map_or("", |(_, rest)| rest).split_whitespace().collect();
        let field = |index: usize| fields.get(index).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0);
        ticks += (11..=14).map(field).sum::<u64>();
        pages += field(21);
    }
    (
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        pages * rustix::param::page_size() as u64,
    )
}

/// Kills a process group's leader with its group and, if it is still running, its descendants.
pub(super) fn kill_tree(leader: Pid, is_running: bool) {
    let descendants = if is_running { tree(leader) } else { Vec::new() };
    // These fail only for processes that are gone already.
    let _ = process::kill_process_group(leader, Signal::KILL);
    for pid in descendants {
        let _ = process::kill_process(pid, Signal::KILL);
    }
}

/// Waits for a child. Gives its wait status and the CPU time of it and the children that it waited for.
pub(super) fn reap(pid: Pid) -> (i32, Duration) {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    // SAFETY: both pointers are to live locals, and an all-zero `rusage` is valid.
    let usage = unsafe {
        libc::wait4(pid.as_raw_nonzero().get(), &raw mut status, 0, usage.as_mut_ptr());
        usage.assume_init()
    };
    let time = |value: libc::timeval| Duration::new(value.tv_sec as u64, value.tv_usec as u32 * 1000);
    (status, time(usage.ru_utime) + time(usage.ru_stime))
}

/// Ends the orphans that were started in or below `home`, or all of them.
pub(super) fn end_orphans(home: Option<&Path>) {
    // Two threads must not both reap one orphan: its id could be reused in between.
    static REAPING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _one_at_a_time = REAPING.lock();
    let me = std::process::id();
    let is_ours = |pid: &Pid| {
        let Some(home) = home else { return true };
        let marker = format!("{OWNER_VARIABLE}={}\0", home.display());
        match fs::read_link(proc_folder(*pid).join("cwd")) {
            // A process that is ending has no folder.
            Err(_) => true,
            Ok(folder) if folder.starts_with(home) => true,
            Ok(_) => fs::read(proc_folder(*pid).join("environ"))
                .is_ok_and(|all| memchr::memmem::find(&all, marker.as_bytes()).is_some()),
        }
    };
    loop {
        let orphans = listed(format!("/proc/{me}/task/{me}/children").into()).into_iter().filter(is_ours);
        let ended = orphans.filter(|pid| process::kill_process(*pid, Signal::KILL).is_ok());
        if ended.filter(|pid| process::waitpid(Some(*pid), WaitOptions::empty()).is_ok()).count() == 0 {
            return;
        }
    }
}

struct Watcher(Option<OwnedFd>);

impl Watcher {
    fn new() -> Self {
        Self(inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok())
    }

    fn add(&self, path: &Path, flags: WatchFlags) -> Option<i32> {
        inotify::add_watch(self.0.as_ref()?, path, flags).ok()
    }

    /// The watches that fired since the last call; `None` if events were lost.
    fn fired(&self) -> Option<HashSet<i32>> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut reader = inotify::Reader::new(self.0.as_ref()?, &mut buffer);
        let (mut fired, mut lost) = (HashSet::new(), false);
        while let Ok(event) = reader.next() {
            lost |= event.events().contains(ReadFlags::QUEUE_OVERFLOW);
            fired.insert(event.wd());
        }
        (!lost).then_some(fired)
    }
}

/// Tells which of some files get opened. Where the kernel cannot tell, a file counts as opened.
pub struct Reads {
    watcher: Watcher,
    unopened: HashMap<PathBuf, i32>,
}

impl Reads {
    pub fn watch(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let watcher = Watcher::new();
        let watch = |file: PathBuf| watcher.add(&file, WatchFlags::OPEN | WatchFlags::ONESHOT).map(|id| (file, id));
        Self { unopened: files.into_iter().filter_map(watch).collect(), watcher }
    }

    pub fn unopened(mut self) -> HashSet<PathBuf> {
        let fired = self.watcher.fired();
        self.unopened.retain(|_, id| fired.as_ref().is_some_and(|fired| !fired.contains(id)));
        self.unopened.into_keys().collect()
    }
}

/// Tells whether anything changed in some folders.
pub(super) struct Changes(Watcher);

impl Changes {
    pub fn watch<'a>(mut folders: impl Iterator<Item = &'a Path>) -> Option<Self> {
        let watcher = Watcher::new();
        let flags = WatchFlags::MODIFY
            | WatchFlags::ATTRIB
            | WatchFlags::CREATE
            | WatchFlags::DELETE
            | WatchFlags::MOVE
            | WatchFlags::CLOSE_WRITE;
        folders.all(|folder| watcher.add(folder, flags).is_some()).then_some(Self(watcher))
    }

    /// Since the last call.
    pub fn any(&self) -> bool {
        self.0.fired().is_none_or(|fired| !fired.is_empty())
    }
}
