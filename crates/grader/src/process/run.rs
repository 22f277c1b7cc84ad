//! One run of a command: what is typed into it, what it prints, and how it ends.

use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{io, mem};

use jiff::Timestamp;

use super::activity::Processes;
use super::ending::{Ending, Limit};
use super::job::{Input, Job};
use super::machine::RunPermit;
use super::system::Console;
use crate::sandbox::FILE_SIZE;
use crate::workspace::Workspace;
use crate::{CannotGrade, Limits};

const MAX_PROCESSES: usize = 128;
const MAX_THREADS: usize = 1024;
const MAX_DISK: u64 = 1 << 30;
/// How often memory and processes are measured. The disk is measured every `MEASURE_DISK`.
const MEASURE: Duration = Duration::from_millis(10);
const MEASURE_DISK: Duration = Duration::from_millis(250);
/// The shortest pause between checks on a program, before its output begins and after. The first
/// can be longer, because any output ends the pause early.
const SHORTEST_WAIT: [Duration; 2] = [Duration::from_millis(2), Duration::from_micros(100)];
/// How long a program must be silent to count as waiting for input, when the system cannot tell us.
/// The first time applies if the output stops in the middle of a line, as a prompt does.
const SILENCE: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(400)];
/// However busy the machine is, a wait ends after this many times its limit.
const MAX_SLOWDOWN: u32 = 100;

/// What a run is doing, once it has taken all its input.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux shows these"))]
pub(super) enum Activity {
    Running,
    Asleep,
    Reading,
    /// One process or thread reads while another is still at work.
    ReadingBesideWork,
    /// The run is waiting for input with a timeout, so it may only be pausing.
    ReadingOrPausing,
    Unknown,
}

/// What a run's processes have used between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub processor: Duration,
    pub memory: u64,
    pub processes: usize,
    pub threads: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    pub output: String,
    pub errors: String,
}

impl Printed {
    pub fn all(&self) -> String {
        [&*self.output, &self.errors].concat()
    }
}

/// Dropping it ends every process that it started.
pub struct Run<'a> {
    /// The time just before the start. On a busy machine, a program can get far before the grader
    /// runs again.
    pub began: Timestamp,
    console: Console,
    has_input: bool,
    processes: Processes,
    permit: RunPermit<'a>,
    workspace: &'a Workspace,
    limits: Limits,
    /// Standard output and standard error, since they were last taken.
    streams: [Vec<u8>; 2],
    printed_in_all: usize,
    usage: Usage,
    measured_at: Instant,
    disk_measured_at: Instant,
    asleep: Duration,
    /// The time of the last look, if the run was asleep then.
    was_asleep_at: Option<Instant>,
    /// What the last wait cost, in processor time and sleep.
    pub last_wait: Duration,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        mut console: Console,
        job: &Job,
        permit: RunPermit<'a>,
        workspace: &'a Workspace,
        limits: Limits,
    ) -> io::Result<Self> {
        Ok(Self {
            began: Timestamp::now(),
            processes: console.start(job)?,
            console,
            has_input: job.input == Input::Terminal,
            permit,
            workspace,
            limits,
            streams: Default::default(),
            printed_in_all: 0,
            usage: Usage::default(),
            measured_at: Instant::now(),
            disk_measured_at: Instant::now(),
            asleep: Duration::ZERO,
            was_asleep_at: None,
            last_wait: Duration::ZERO,
        })
    }

    /// Returns whether the program has taken over the terminal, and so will echo the line.
    pub fn type_line(&mut self, line: &str) -> bool {
        self.console.type_line(line)
    }

    pub fn end_input(&mut self) {
        self.console.end_input();
    }

    /// Reads until the program waits for input, ends or reaches a limit. The time limit counts only
    /// the time that the program spends computing or sleeping, so a busy machine does not make it
    /// time out.
    pub fn wait(&mut self, time_limit: &dyn Fn() -> Duration) -> Result<Ending, CannotGrade> {
        let start = Instant::now();
        let mut last_output = start;
        let (asleep_before, mut processor_before) = (self.asleep, None);
        self.was_asleep_at = None;
        loop {
            let shortest = SHORTEST_WAIT[usize::from(last_output > start)];
            if self.read((last_output.elapsed() / 4).clamp(shortest, MEASURE)) {
                last_output = Instant::now();
            }
            if let Some(ending) = self.check()? {
                return Ok(ending);
            }
            let activity = self.look();
            // Count processor time from the first measurement in this wait. An older measurement
            // would include work from before the wait.
            let processor = Some(self.usage.processor).filter(|_| self.measured_at > start);
            let computed =
                processor.map(|now| now.saturating_sub(*processor_before.get_or_insert(now)));
            self.last_wait = self.asleep - asleep_before + computed.unwrap_or_default();
            let is_late =
                self.last_wait > time_limit() || start.elapsed() > MAX_SLOWDOWN * self.limits.time;
            let is_waiting = match activity {
                Activity::Reading => true,
                Activity::ReadingOrPausing => is_late,
                Activity::ReadingBesideWork | Activity::Unknown => {
                    self.silence().is_some_and(|enough| last_output.elapsed() > enough)
                }
                Activity::Running | Activity::Asleep => false,
            };
            if is_waiting && self.has_input {
                while self.read(Duration::ZERO) {}
                return Ok(Ending::Waiting);
            }
            if is_late {
                return Ok(Ending::TimedOut);
            }
        }
    }

    /// Reads what has been printed, and says how the run has ended if it has. This never waits.
    pub fn poll(&mut self) -> Result<Option<Ending>, CannotGrade> {
        while self.read(Duration::ZERO) {}
        self.look();
        self.check()
    }

    /// How long the program has spent computing or sleeping.
    pub fn spent(&self) -> Duration {
        self.asleep + self.usage.processor
    }

    /// Checks what the program is doing, and adds up the time that it has been asleep.
    fn look(&mut self) -> Activity {
        let has_unread_input = self.console.has_unread_input();
        let activity = match self.processes.activity() {
            Activity::Asleep => Activity::Asleep,
            // It is not computing, and it cannot be waiting for a line that it already has.
            Activity::Unknown if has_unread_input => Activity::Asleep,
            _ if has_unread_input => Activity::Running,
            other => other,
        };
        let now = (!matches!(activity, Activity::Running | Activity::Reading)).then(Instant::now);
        if let Some((then, now)) = mem::replace(&mut self.was_asleep_at, now).zip(now) {
            self.asleep += now - then;
        }
        activity
    }

    /// What has been printed since the last call, without the teacher's paths.
    pub fn take_printed(&mut self) -> Printed {
        let text = |bytes: Vec<u8>| self.workspace.without_paths(&String::from_utf8_lossy(&bytes));
        let [output, errors] = mem::take(&mut self.streams).map(text);
        Printed { output, errors }
    }

    /// The standard output that has not been taken, with no path rewritten.
    pub(super) fn exact_output(&self) -> String {
        String::from_utf8_lossy(&self.streams[0]).into()
    }

    /// Ends the run, and returns its console if that can be reused.
    pub(super) fn finish(self) -> Option<Console> {
        self.console.finish()
    }

    /// Reads any output that arrives within `timeout`, and returns whether there was some.
    fn read(&mut self, timeout: Duration) -> bool {
        let is_flooded = self.printed_in_all > self.limits.output;
        let size = if is_flooded { 0 } else { self.console.read(timeout, &mut self.streams) };
        self.printed_in_all += size;
        size > 0
    }

    /// How long a silence means that the program is waiting for input. `None` until it has printed
    /// something, because it may still be starting.
    fn silence(&self) -> Option<Duration> {
        let is_prompt = self.streams.iter().any(|it| it.last().is_some_and(|&last| last != b'\n'));
        (self.printed_in_all > 0).then_some(SILENCE[usize::from(!is_prompt)])
    }

    fn check(&mut self) -> Result<Option<Ending>, CannotGrade> {
        self.permit.machine.require_running()?;
        if let Some(status) = self.console.try_wait()? {
            while self.read(Duration::ZERO) {}
            return Ok(Some(self.ending_of(status)));
        }
        if self.measured_at.elapsed() > MEASURE {
            (self.usage, self.measured_at) = (self.processes.measure(), Instant::now());
        }
        let is_disk_due = self.disk_measured_at.elapsed() > MEASURE_DISK;
        if is_disk_due {
            self.disk_measured_at = Instant::now();
        }
        let limits = [
            (self.printed_in_all > self.limits.output, Limit::Output(self.limits.output)),
            (self.usage.processes > MAX_PROCESSES, Limit::Processes(MAX_PROCESSES)),
            (self.usage.threads > MAX_THREADS, Limit::Threads(MAX_THREADS)),
            (self.usage.memory > self.limits.memory, Limit::Memory(self.limits.memory)),
            (is_disk_due && self.workspace.growth() > MAX_DISK, Limit::Disk(MAX_DISK)),
        ];
        Ok(limits
            .into_iter()
            .find_map(|(is_over, limit)| is_over.then_some(Ending::OverLimit(limit))))
    }

    fn ending_of(&self, status: ExitStatus) -> Ending {
        let errors = String::from_utf8_lossy(&self.streams[1]);
        // Python, Java and Node survive the signal for a file that is too large, and print the
        // error.
        let signs = ["SIGXFSZ", "file too large", "File too large", "File size limit"];
        let said = format!("{status} {errors}");
        match !status.success() && signs.iter().any(|sign| said.contains(sign)) {
            true => Ending::OverLimit(Limit::FileSize(FILE_SIZE)),
            false => Ending::Exited(status),
        }
    }
}
