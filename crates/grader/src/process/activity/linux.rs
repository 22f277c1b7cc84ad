//! What a run's processes are doing and using, from `/proc`.

mod polled;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use libc::c_long;
use nix::unistd::{Pid, getpgid};
use procfs::ProcError;
use procfs::process::{Process, Syscall, Task};

use self::polled::Poll;
use super::run::{Activity, Usage};

/// A poll with a longer timeout than this is taken for the runtime's housekeeping, and not for a
/// pause in the program.
const LONGEST_PAUSE_MS: i32 = 5000;

/// The members of one process group, other than the spawner that leads it and a warm parent.
pub struct Processes {
    group: i32,
    /// The process that started `first`.
    parent: i32,
    first: i32,
    /// The terminal that the processes read, if they have input.
    terminal: Option<PathBuf>,
    members: Vec<Process>,
    /// The thread that read the last line, which will probably read the next.
    reader: Option<Task>,
}

/// What one thread is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ThreadState {
    Running,
    Reading,
    /// The thread is polling for the terminal among other things, such as other threads.
    Polling,
    PollingWithTimer,
    /// The thread is waiting for nothing but the clock.
    Pausing,
    Asleep,
    Hidden,
    Gone,
}

impl Processes {
    pub fn new(group: u32, parent: u32, first: u32, terminal: Option<PathBuf>) -> Self {
        let [group, parent, first] = [group, parent, first].map(u32::cast_signed);
        let members = Vec::from_iter(Process::new(first).ok());
        let reader = members.first().and_then(|it| it.task_main_thread().ok());
        Self { group, parent, first, terminal, members, reader }
    }

    pub fn measure(&mut self) -> Usage {
        self.find_members();
        let mut usage = Usage::default();
        for stat in self.members.iter().filter_map(|it| it.stat().ok()) {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
            usage.processor += Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
            usage.memory += stat.rss * procfs::page_size();
            usage.threads += stat.num_threads.unsigned_abs() as usize;
            usage.processes += 1;
        }
        usage
    }

    pub fn activity(&mut self) -> Activity {
        let reader = self.reader.as_ref().filter(|_| self.members.len() == 1);
        match reader.map(|it| self.state(it)) {
            Some(ThreadState::Reading)
                if !reader.is_some_and(|it| self.is_main_thread_busy(it)) =>
            {
                return Activity::Reading;
            }
            Some(ThreadState::Running) => return Activity::Running,
            _ => {}
        }
        match self.look() {
            // The program may be waiting for a child process that is not in `members` yet.
            Activity::Asleep => {
                self.find_members();
                self.look()
            }
            // Look twice, since one thread may have woken another during the first look.
            Activity::Reading => self.look(),
            other => other,
        }
    }

    fn look(&mut self) -> Activity {
        let tasks = self.members.iter().filter_map(|it| it.tasks().ok()).flatten().flatten();
        let mut tasks: Vec<_> = tasks.map(|task| (self.state(&task), task)).collect();
        let any = |state| tasks.iter().any(|it| it.0 == state);
        if let Some(place) = tasks.iter().position(|it| it.0 == ThreadState::Reading) {
            let (_, reader) = tasks.swap_remove(place);
            // Another process, such as `tee`, may still be passing on the program's output.
            let is_passing =
                tasks.iter().any(|it| it.0 == ThreadState::Running && it.1.pid != reader.pid);
            let is_busy = is_passing || self.is_main_thread_busy(&reader);
            self.reader = Some(reader);
            return if is_busy { Activity::ReadingBesideWork } else { Activity::Reading };
        }
        let is_pausing =
            tasks.iter().any(|it| it.0 == ThreadState::Pausing && it.1.tid == it.1.pid);
        match () {
            () if any(ThreadState::Running) || tasks.iter().all(|it| it.0 == ThreadState::Gone) => {
                Activity::Running
            }
            () if any(ThreadState::Hidden) => Activity::Unknown,
            () if any(ThreadState::Polling) && is_pausing => Activity::ReadingBesideWork,
            () if any(ThreadState::Polling) => Activity::Reading,
            () if any(ThreadState::PollingWithTimer) => Activity::ReadingOrPausing,
            () => Activity::Asleep,
        }
    }

    /// Whether a thread reads in the background, while the main thread still works on the last line.
    fn is_main_thread_busy(&self, reader: &Task) -> bool {
        let process = self.members.iter().find(|it| it.pid == reader.pid && it.pid != reader.tid);
        let main = process.and_then(|it| it.task_main_thread().ok());
        main.is_some_and(|it| {
            matches!(self.state(&it), ThreadState::Running | ThreadState::Pausing)
        })
    }

    fn state(&self, task: &Task) -> ThreadState {
        let is_in = |states: &str| task.stat().is_ok_and(|stat| states.contains(stat.state));
        let (call, arguments) = match task.syscall() {
            Ok(Syscall::Blocked { syscall_number, argument_registers, .. }) => {
                (syscall_number as c_long, argument_registers)
            }
            Ok(_) => return ThreadState::Running,
            // A thread in a page fault is not in a system call, and some kernels never show the
            // call.
            Err(_) if is_in("RD") => return ThreadState::Running,
            Err(ProcError::PermissionDenied(_) | ProcError::NotFound(_)) if is_in("S") => {
                return ThreadState::Hidden;
            }
            Err(_) if is_in("STt") => return ThreadState::Asleep,
            Err(_) => return ThreadState::Gone,
        };
        match (call, Poll::of(call)) {
            _ if is_in("RD") => ThreadState::Running,
            (libc::SYS_read | libc::SYS_readv, _)
                if self.is_terminal(task, arguments[0] as i32) =>
            {
                ThreadState::Reading
            }
            (libc::SYS_nanosleep | libc::SYS_clock_nanosleep, _) => ThreadState::Pausing,
            (_, Some(poll)) if self.terminal.is_some() => self.state_in_poll(task, poll, arguments),
            _ => ThreadState::Asleep,
        }
    }

    fn state_in_poll(&self, task: &Task, poll: Poll, arguments: [u64; 6]) -> ThreadState {
        let Ok(files) = poll.files(task.pid, arguments) else { return ThreadState::Hidden };
        let has_timer = match poll {
            Poll::Epoll => (0..LONGEST_PAUSE_MS).contains(&(arguments[3] as i32)),
            // One of several processes may only be passing input on to another, which is pausing.
            Poll::List | Poll::Select => self.members.len() > 1,
        };
        match files.iter().any(|&file| self.is_terminal(task, file)) {
            true if has_timer => ThreadState::PollingWithTimer,
            true => ThreadState::Polling,
            false if files.is_empty() && poll != Poll::Epoll => ThreadState::Pausing,
            false => ThreadState::Asleep,
        }
    }

    fn is_terminal(&self, task: &Task, file: i32) -> bool {
        let link = fs::read_link(format!("/proc/{}/fd/{file}", task.pid));
        link.is_ok_and(|path| Some(path) == self.terminal)
    }

    fn find_members(&mut self) {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
        // rustix's `getpgid` cannot return 0, which is the group of every kernel thread.
        let group = |id| getpgid(Some(Pid::from_raw(id))).map(Pid::as_raw);
        let is_member = |&id: &i32| {
            id == self.first
                || ![self.group, self.parent].contains(&id) && group(id) == Ok(self.group)
        };
        self.members = all.filter(is_member).filter_map(|id| Process::new(id).ok()).collect();
    }
}
