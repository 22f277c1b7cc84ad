//! What a run's processes are doing and using, on a system with no `/proc`.
//!
//! Such a system tells how much processor time a process has used, but not what it is waiting for.
//! So a run counts as running for as long as that time grows.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::run::{Activity, Usage};

/// How long a running program may seem to use no processor time, on an idle machine. Windows counts
/// that time in steps of 16 ms.
const LONGEST_GAP: Duration = Duration::from_millis(40);
/// How often all the machine's processes are searched for the run's children, which is slow.
const SEARCH: Duration = Duration::from_millis(250);

/// A run's first process, and its descendants.
pub struct Processes {
    /// `None` on a system that tells nothing, where a wait is timed by the clock alone.
    system: Option<System>,
    /// The processor time of each, in milliseconds. A process that has ended stays here.
    members: HashMap<Pid, u64>,
    next_search: Instant,
    worked_at: Instant,
    /// [`LONGEST_GAP`], for the load on this machine.
    longest_gap: Duration,
}

impl Processes {
    pub fn new(_group: u32, _parent: u32, first: u32, _terminal: Option<PathBuf>) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let load = System::load_average().map_or(0.0, |it| it.one) / cores as f64;
        Self {
            system: System::new().ok(),
            members: [(Pid::from_u32(first), 0)].into(),
            next_search: Instant::now() + LONGEST_GAP / 2,
            worked_at: Instant::now(),
            longest_gap: LONGEST_GAP * (load.ceil() as u32).max(1),
        }
    }

    pub fn measure(&mut self) -> Usage {
        if Instant::now() > self.next_search {
            self.find_members();
        }
        let Some(system) = &mut self.system else { return Usage::default() };
        let ids: Vec<_> = self.members.keys().copied().collect();
        let figures = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, figures);
        let mut usage = Usage::default();
        for (&id, used) in &mut self.members {
            if let Some(process) = system.process(id) {
                if process.accumulated_cpu_time() > *used {
                    (*used, self.worked_at) = (process.accumulated_cpu_time(), Instant::now());
                }
                usage.memory += process.memory();
                usage.processes += 1;
            }
            usage.processor += Duration::from_millis(*used);
        }
        usage
    }

    /// This goes by the latest [`measure`](Self::measure).
    pub fn activity(&mut self) -> Activity {
        if self.worked_at.elapsed() < self.longest_gap {
            Activity::Running
        } else {
            Activity::Unknown
        }
    }

    fn find_members(&mut self) {
        let Some(system) = &mut self.system else { return };
        let only_parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
        // Windows keeps a parent's number after it has ended, and may give that number to another.
        while let Some(child) = system.processes().values().find(|it| {
            let parent = it.parent().filter(|id| self.members.contains_key(id));
            let parent = parent.and_then(|id| system.process(id));
            !self.members.contains_key(&it.pid())
                && parent.is_some_and(|parent| parent.start_time() <= it.start_time())
        }) {
            self.members.insert(child.pid(), 0);
        }
        self.next_search = Instant::now() + SEARCH;
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_childs_work_counts_and_a_wait_for_input_does_not() {
        let script = "read a; (i=0; while [ $i -lt 200000 ]; do i=$((i+1)); done; read b); true";
        let mut shell =
            Command::new("sh").args(["-c", script]).stdin(Stdio::piped()).spawn().unwrap();
        let mut processes = Processes::new(0, 0, shell.id(), None);
        let mut wait_for = |activity, least| {
            let start = Instant::now();
            while processes.measure().processor < least || processes.activity() != activity {
                assert!(start.elapsed() < Duration::from_secs(60));
                thread::sleep(Duration::from_millis(5));
            }
        };
        wait_for(Activity::Unknown, Duration::ZERO);
        shell.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
        wait_for(Activity::Running, Duration::from_millis(50));
        wait_for(Activity::Unknown, Duration::from_millis(50));
        shell.wait().unwrap();
    }
}
