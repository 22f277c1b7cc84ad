//! The system calls that seccomp refuses, because Landlock does not cover them on every kernel.

use std::collections::BTreeMap;
use std::mem::offset_of;
use std::os::fd::OwnedFd;
use std::{env, process};

use anyhow::Result;
use landlock::ABI;
use libc::{c_int, c_long, seccomp_data, sock_filter};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};
use seccompy::{FilterFlags, FilterWithListenerFlags, SetFilterError};

use super::metadata;

/// An argument's place, and how it is compared with a value.
type Condition = (u8, SeccompCmpOp, c_int);
/// A call is refused if all the conditions hold.
type RefusedCall = (c_long, Vec<Condition>);

const ALWAYS: [c_long; 17] = [
    // These would get past the checks on other calls' arguments.
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
    libc::SYS_listen,
    // These reach the user's other programs and files without a path that Landlock checks.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_setpriority,
    libc::SYS_unshare,
    libc::SYS_ptrace,
    // These are the rarer ways to send a signal.
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// Extended attributes hold a file's access control list, which sets its mode too.
const ATTRIBUTES: [c_long; 6] = [
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
/// The calls that open a file by its path, with the place of their flags.
#[cfg(target_arch = "x86_64")]
const OPEN: &[(c_long, u8)] = &[(libc::SYS_open, 1), (libc::SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const OPEN: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];
const F_SETOWN_EX: c_int = 15;
const SOCKET_TYPE_MASK: u64 = 0xf;
/// The calls from Linux 6.13 on include more ways to set a file's attributes, and a program does
/// without them as it would on an older kernel. The second numbers that x86-64 gives to every call
/// are higher still.
const FIRST_UNKNOWN_CALL: u32 = 463;
/// The second byte of an `ioctl` request says which kind of file it is for.
const IOCTL_KIND_MASK: u32 = 0xff00;
const TERMINAL_IOCTL: u32 = 0x5400;
const SOCKET_IOCTL: u32 = 0x8900;

/// Returns the listener to which the calls of [`metadata`] are handed. A process can have only one,
/// and some containers have taken it. There, those calls succeed and do nothing.
pub fn restrict(abi: ABI, may_connect: bool) -> Result<Option<OwnedFd>> {
    let refusals = refusals(abi, may_connect)?;
    let filter = |on_metadata| [&preamble(on_metadata)[..], &refusals].concat();
    let handing_over = filter(libc::SECCOMP_RET_USER_NOTIF);
    match seccompy::set_filter_with_listener(FilterWithListenerFlags::default(), &handing_over) {
        Err(SetFilterError::ListenerAlreadySet) => {
            seccompy::set_filter(FilterFlags::default(), &filter(answer(0)))?;
            Ok(None)
        }
        listener => Ok(Some(listener?)),
    }
}

/// The part of the filter that answers "operation not permitted".
fn refusals(abi: ABI, may_connect: bool) -> Result<Vec<sock_filter>> {
    let mut refused: Vec<RefusedCall> = ALWAYS.map(|call| (call, Vec::new())).into();
    refused.extend(network(may_connect));
    // A listener of the submission's own could let through the calls that are handed over.
    let listener = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as c_int;
    refused.push((libc::SYS_seccomp, vec![(1, MaskedEq(listener as u64), listener)]));
    refused.push((libc::SYS_prlimit64, vec![(0, Ne, 0)]));
    if abi < ABI::V3 {
        refused.extend(truncation());
    }
    refused.extend(signals(abi));
    let mut rules = BTreeMap::<_, Vec<SeccompRule>>::new();
    for (call, conditions) in refused {
        let condition = |(place, comparison, value): Condition| {
            let value = value.cast_unsigned().into();
            SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)
        };
        let conditions = conditions.into_iter().map(condition).collect::<Result<Vec<_>, _>>()?;
        let rule = (!conditions.is_empty()).then(|| SeccompRule::new(conditions)).transpose()?;
        rules.entry(call).or_default().extend(rule);
    }
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let filter =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, env::consts::ARCH.try_into()?)?;
    let program = BpfProgram::try_from(filter)?.into_iter();
    Ok(program.map(|it| sock_filter { code: it.code, jt: it.jt, jf: it.jf, k: it.k }).collect())
}

/// The action that skips a call and returns this error number, or success for 0.
fn answer(error: c_int) -> u32 {
    libc::SECCOMP_RET_ERRNO | error.cast_unsigned()
}

/// The calls that get another answer. It is written out since a compiled filter has only one.
fn preamble(on_metadata: u32) -> Vec<sock_filter> {
    let statement = |code: u32, k| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load = |offset| statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32);
    let give = |action| statement(libc::BPF_RET | libc::BPF_K, action);
    // It skips `jt` instructions if the comparison holds, and `jf` if not.
    let jump = |comparison, k, jt, jf| sock_filter {
        jt,
        jf,
        ..statement(libc::BPF_JMP | comparison | libc::BPF_K, k)
    };
    // These do nothing, so that killing the run's process group kills all that it started.
    let groups = [libc::SYS_setsid, libc::SYS_setpgid].map(|call| (call, answer(0)));
    // On this answer, `cp -p` and `install` fall back to `chmod`.
    let attributes = ATTRIBUTES.map(|call| (call, answer(libc::EOPNOTSUPP)));
    let metadata = metadata::calls().map(|call| (call, on_metadata));
    let mut program = vec![
        load(offset_of!(seccomp_data, nr)),
        jump(libc::BPF_JGE, FIRST_UNKNOWN_CALL, 0, 1),
        give(answer(libc::ENOSYS)),
    ];
    for (call, action) in itertools::chain!(groups, attributes, metadata) {
        program.extend([jump(libc::BPF_JEQ, call as u32, 0, 1), give(action)]);
    }
    // Each file system has requests of its own that change a file which is open only for reading.
    program.extend([
        jump(libc::BPF_JEQ, libc::SYS_ioctl as u32, 0, 5),
        load(offset_of!(seccomp_data, args) + size_of::<u64>()),
        statement(libc::BPF_ALU | libc::BPF_AND | libc::BPF_K, IOCTL_KIND_MASK),
        jump(libc::BPF_JEQ, TERMINAL_IOCTL, 2, 0),
        jump(libc::BPF_JEQ, SOCKET_IOCTL, 1, 0),
        give(answer(libc::ENOTTY)),
    ]);
    program
}

/// No socket, or only TCP, whose port Landlock checks.
fn network(may_connect: bool) -> Vec<RefusedCall> {
    let of_type = |kind| (1, MaskedEq(SOCKET_TYPE_MASK), kind);
    // A datagram socket can send to any name, even if it was made as one of a pair.
    let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW].map(of_type);
    let mut refused = Vec::from(datagrams.clone().map(|it| (libc::SYS_socketpair, vec![it])));
    if !may_connect {
        refused.push((libc::SYS_socket, Vec::new()));
        return refused;
    }
    refused.extend(datagrams.map(|it| (libc::SYS_socket, vec![it])));
    // Fast open connects without `connect`, so Landlock does not see it.
    let fast_open = |place| vec![(place, MaskedEq(libc::MSG_FASTOPEN as u64), libc::MSG_FASTOPEN)];
    refused.extend([
        (libc::SYS_socket, vec![(0, Ne, libc::AF_INET), (0, Ne, libc::AF_INET6)]),
        (libc::SYS_socket, vec![of_type(libc::SOCK_SEQPACKET)]),
        (libc::SYS_socket, vec![(2, Ne, 0), (2, Ne, libc::IPPROTO_TCP)]),
        (libc::SYS_sendto, fast_open(3)),
        (libc::SYS_sendmsg, fast_open(2)),
        (libc::SYS_sendmmsg, fast_open(3)),
    ]);
    refused
}

/// The ways to empty a file without opening it for writing.
fn truncation() -> impl Iterator<Item = RefusedCall> {
    let mask = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    let opens = itertools::iproduct!(OPEN, [libc::O_RDONLY, libc::O_ACCMODE]);
    opens
        .map(move |(&(call, place), mode)| {
            (call, vec![(place, mask.clone(), mode | libc::O_TRUNC)])
        })
        .chain([(libc::SYS_truncate, Vec::new())])
}

/// Landlock keeps signals among a submission's own processes, or before version 6 none is sent.
fn signals(abi: ABI) -> Vec<RefusedCall> {
    let to = |id: c_int| if abi < ABI::V6 { Vec::new() } else { vec![(0, Eq, id)] };
    vec![
        // To Landlock, the thread that starts a submission is one of its own.
        (libc::SYS_tgkill, to(process::id().cast_signed())),
        (libc::SYS_kill, to(rustix::thread::gettid().as_raw_pid())),
        (libc::SYS_pidfd_send_signal, Vec::new()),
        (libc::SYS_fcntl, vec![(1, Eq, libc::F_SETOWN)]),
        (libc::SYS_fcntl, vec![(1, Eq, F_SETOWN_EX)]),
    ]
}
