//! The sandbox on Linux: Landlock, seccomp, and the limits of a process.

mod metadata;
mod network;
mod syscalls;

use std::os::fd::{OwnedFd, RawFd};
use std::path::Path;
use std::{env, fs, io};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::{self, DumpableBehavior, Resource, Rlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{FILE_SIZE, Policy};

/// Lets a test see what an older kernel would do.
const MAX_ABI: &str = "BULLPEN_MAX_LANDLOCK_ABI";
const NEWEST_ABI: u8 = 6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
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

/// The ruleset allows every file and leaves files to the outer one. Landlock keeps the processes of
/// any inner ruleset from tracing those of an outer one.
pub fn inner_ruleset(abi: u8) -> Result<OwnedFd> {
    let all = AccessFs::from_all(ABI::from(i32::from(abi)));
    let rules = deny_everything(abi)?.add_rules(path_beneath_rules(["/"], all))?;
    Option::from(rules).context("Landlock made no ruleset")
}

pub fn prepare(policy: &Policy) -> io::Result<()> {
    close_inherited_files()?;
    policy.isolated_port().map_or(Ok(()), |_| network::enter_user_namespace())
}

/// Landlock checks a file only when it is opened, so a submission could write to any file that the
/// grader's shell left open. This process has not yet opened one of its own.
fn close_inherited_files() -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> = entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&it| it > libc::STDERR_FILENO) {
        // One of them was the listing itself, which is closed already.
        nix::unistd::close(file).ok();
    }
    Ok(())
}

pub fn confine(policy: &Policy, terminal: &Path) -> Result<()> {
    policy.isolated_port().map(network::isolate).transpose()?;
    limit_process()?;
    let supervisor = metadata::supervise(&policy.writable)?;
    limit_files_and_ports(policy, terminal)?;
    let version = ABI::from(i32::from(policy.sandbox.abi));
    if let Some(listener) = syscalls::restrict(version, policy.port.is_some())? {
        supervisor.send(listener)?;
    }
    Ok(())
}

fn limit_process() -> io::Result<()> {
    // This process has threads that are not confined, so its children must not reach its memory.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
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

fn limit_files_and_ports(policy: &Policy, terminal: &Path) -> Result<(), RulesetError> {
    let version = ABI::from(i32::from(policy.sandbox.abi));
    let mut rules = deny_everything(policy.sandbox.abi)?
        .add_rules(path_beneath_rules(&policy.readable, AccessFs::from_read(version)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_all(version)))?
        .add_rules(path_beneath_rules([&policy.writable, terminal], AccessFs::from_all(version)))?;
    if let Some(port) = policy.port.filter(|_| version >= ABI::V4) {
        rules = rules.add_rule(NetPort::new(port, AccessNet::ConnectTcp))?;
    }
    rules.restrict_self().map(drop)
}
