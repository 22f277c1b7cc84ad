//! The system calls that seccomp refuses, because Landlock does not cover them on every kernel.

use std::collections::BTreeMap;
use std::{env, process};

use anyhow::Result;
use landlock::ABI;
use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

/// An argument's place, and how it is compared with a value.
type Condition = (u8, SeccompCmpOp, c_int);
/// A call is refused if all the conditions hold.
type RefusedCall = (c_long, Vec<Condition>);

const ALWAYS: [c_long; 21] = [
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
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_setpriority,
    libc::SYS_unshare,
    libc::SYS_ptrace,
    // These are the rarer ways to send a signal.
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// The calls that change a mode or open a file by its path, with the place of their mode or flags.
#[cfg(target_arch = "x86_64")]
const CHMOD: &[(c_long, u8)] = &[(libc::SYS_chmod, 1), (libc::SYS_fchmodat, 2), (FCHMODAT2, 2)];
#[cfg(not(target_arch = "x86_64"))]
const CHMOD: &[(c_long, u8)] = &[(libc::SYS_fchmodat, 2), (FCHMODAT2, 2)];
#[cfg(target_arch = "x86_64")]
const OPEN: &[(c_long, u8)] = &[(libc::SYS_open, 1), (libc::SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const OPEN: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];
const FCHMODAT2: c_long = 452;
const F_SETOWN_EX: c_int = 15;
const SOCKET_TYPE_MASK: u64 = 0xf;
/// On x86-64, each call has a second number with this bit set.
const X32_BIT: u32 = 0x4000_0000;

pub fn restrict(abi: ABI, may_connect: bool) -> Result<()> {
    let mut refused: Vec<RefusedCall> = ALWAYS.map(|call| (call, Vec::new())).into();
    refused.extend(network(may_connect));
    refused.extend(modes());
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
    Ok(seccompiler::apply_filter(&[preamble(), BpfProgram::try_from(filter)?].concat())?)
}

/// Makes `setsid` and `setpgid` succeed and do nothing, so that killing the run's process group
/// kills all that it started. It is written out since a compiled filter has only one way to refuse.
fn preamble() -> BpfProgram {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let return_if = |comparison, number, error: c_int| {
        [
            instruction(libc::BPF_JMP | comparison | libc::BPF_K, number, 1),
            instruction(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | error as u32, 0),
        ]
    };
    let load_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0);
    let checks = [
        return_if(libc::BPF_JGE, X32_BIT, libc::ENOSYS),
        return_if(libc::BPF_JEQ, libc::SYS_setsid as u32, 0),
        return_if(libc::BPF_JEQ, libc::SYS_setpgid as u32, 0),
    ];
    [&[load_number], checks.as_flattened()].concat()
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

/// Landlock does not check `chmod`, and linkers need it. This refuses the modes that would lock
/// the teacher out of a file.
fn modes() -> impl Iterator<Item = RefusedCall> {
    itertools::iproduct!(CHMOD, [libc::S_IRUSR, libc::S_IWUSR])
        .map(|(&(call, place), bit)| (call, vec![(place, MaskedEq(bit.into()), 0)]))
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
