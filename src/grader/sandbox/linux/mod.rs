//! The sandbox on Linux. `bullpen` starts itself for each run, gives up its rights, and then
//! executes the submission, so that no code has to run between a fork and an exec.

mod syscalls;

use std::convert::Infallible;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{CANNOT_START, FILE_SIZE, Policy};

const CONFINE: &str = "--confine";
const POLICY: &str = "BULLPEN_POLICY";
/// Lets a test see what an older kernel would do.
const MAX_ABI: &str = "BULLPEN_MAX_LANDLOCK_ABI";
const NEWEST_ABI: u8 = 6;
/// The last two are the run's own terminal, which Node opens again by name.
const DEVICES: [&str; 7] = [
    "/dev/null",
    "/dev/zero",
    "/dev/full",
    "/dev/random",
    "/dev/urandom",
    "/proc/self/fd/0",
    "/proc/self/fd/1",
];
/// The grader must get the processor ahead of the runs that it limits.
const NICENESS: i32 = 5;

/// The newest version of Landlock that both the kernel and this program know.
pub fn abi() -> Option<u8> {
    let newest = env::var(MAX_ABI).ok().and_then(|it| it.parse().ok()).unwrap_or(NEWEST_ABI);
    (1..=newest.min(NEWEST_ABI)).rfind(|&abi| deny_everything(abi).is_ok())
}

fn deny_everything(abi: u8) -> Result<RulesetCreated, RulesetError> {
    let version = ABI::from(i32::from(abi));
    let mut rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(version))?;
    if version >= ABI::V4 {
        rules = rules.handle_access(AccessNet::from_all(version))?;
    }
    if version >= ABI::V6 {
        rules = rules.scope(Scope::from_all(version))?;
    }
    rules.create()
}

pub fn command(abi: u8, policy: &Policy) -> io::Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    command.arg(CONFINE).env_clear().env(POLICY, serde_json::to_string(&(abi, policy))?);
    Ok(command)
}

/// If this process was started by [`command`], it becomes the submission or says why it cannot.
pub fn confine_if_asked() -> Option<ExitCode> {
    (env::args_os().nth(1)? == CONFINE).then(|| {
        let Err(error) = confine_and_execute();
        eprintln!("{CANNOT_START}{error:#}");
        ExitCode::from(127)
    })
}

fn confine_and_execute() -> Result<Infallible> {
    let (abi, policy): (u8, Policy) = serde_json::from_str(&env::var(POLICY)?)?;
    limit_process()?;
    limit_files_and_ports(abi, &policy)?;
    syscalls::restrict(ABI::from(i32::from(abi)), policy.port.is_some())?;
    let (program, arguments) = policy.command.split_first().context("there is no command")?;
    let mut command = Command::new(program);
    command.args(arguments).env_clear().envs(&policy.variables);
    loop {
        // Another run that is just starting may still hold the grader's handle on a fresh copy.
        match command.exec() {
            error if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(5));
            }
            error => return Err(error.into()),
        }
    }
}

fn limit_process() -> io::Result<()> {
    // A session of its own also keeps it from the assistant's terminal.
    process::setsid()?;
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    process::nice(NICENESS)?;
    for (resource, most) in [(Resource::Fsize, FILE_SIZE), (Resource::Core, 0)] {
        let most = Some(process::getrlimit(resource).maximum.map_or(most, |it| it.min(most)));
        process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // Containers, Gradescope's among them, run the grader as root.
    let none = CapabilitySet::empty();
    Ok(set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?)
}

fn limit_files_and_ports(abi: u8, policy: &Policy) -> Result<(), RulesetError> {
    let version = ABI::from(i32::from(abi));
    let mut rules = deny_everything(abi)?
        .add_rules(path_beneath_rules(&policy.readable, AccessFs::from_read(version)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_all(version)))?
        .add_rules(path_beneath_rules([&policy.writable], AccessFs::from_all(version)))?;
    if let Some(port) = policy.port.filter(|_| version >= ABI::V4) {
        rules = rules.add_rule(NetPort::new(port, AccessNet::ConnectTcp))?;
    }
    rules.restrict_self().map(drop)
}
