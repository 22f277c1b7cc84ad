//! Changes of a file's mode, times or owner, which Landlock does not check.
//!
//! Seccomp cannot see a path, and linkers and `make` need these calls. So the kernel hands each of
//! them to a thread outside the sandbox. That thread opens the file, checks that it lies in the
//! submission's copy, and makes the change itself. The submission's own call never runs, so
//! swapping a path or a link after the check gains nothing.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::{io, thread};

use libc::{c_int, c_long};
use rustix::fs::{AtFlags, CWD, Gid, Mode, OFlags, Timespec, Timestamps, UTIME_NOW, Uid};
use rustix::io::Errno;
use seccompy::ReceiveNotificationError::{Interrupted, Unknown};
use seccompy::SeccompNotif;

/// Which of a call's arguments name the file. Those that say what to change come next.
#[derive(Clone, Copy)]
enum Target {
    #[cfg(target_arch = "x86_64")]
    Path,
    /// A path whose last link is not followed.
    #[cfg(target_arch = "x86_64")]
    Link,
    Descriptor,
    /// A folder's descriptor and a path, and the place of the call's flags if it has any.
    At(Option<usize>),
}

#[derive(Clone, Copy)]
enum Change {
    Mode,
    Owner,
    /// With how many nanoseconds a unit of each time's fraction holds, if it has a fraction.
    Times(Option<i64>),
}

const FCHMODAT2: c_long = 452;
const CALLS: &[(c_long, Target, Change)] = &[
    (libc::SYS_fchmod, Target::Descriptor, Change::Mode),
    (libc::SYS_fchmodat, Target::At(None), Change::Mode),
    (FCHMODAT2, Target::At(Some(3)), Change::Mode),
    (libc::SYS_fchown, Target::Descriptor, Change::Owner),
    (libc::SYS_fchownat, Target::At(Some(4)), Change::Owner),
    (libc::SYS_utimensat, Target::At(Some(3)), Change::Times(Some(1))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Target::Path, Change::Mode),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, Target::Path, Change::Owner),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, Target::Link, Change::Owner),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utime, Target::Path, Change::Times(None)),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utimes, Target::Path, Change::Times(Some(1000))),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_futimesat, Target::At(None), Change::Times(Some(1000))),
];

/// The system calls that seccomp must hand over.
pub fn calls() -> impl Iterator<Item = c_long> {
    CALLS.iter().map(|call| call.0)
}

/// Starts the thread, which waits to be sent seccomp's listener. A thread inherits its parent's
/// limits, so call this after dropping capabilities and before applying Landlock or seccomp.
pub fn supervise(writable: &Path) -> io::Result<Sender<OwnedFd>> {
    let writable = writable.canonicalize()?;
    let (sender, listener) = mpsc::channel();
    thread::Builder::new().spawn(move || listener.recv().map(|it| serve(&it, &writable)))?;
    Ok(sender)
}

fn serve(listener: &OwnedFd, writable: &Path) {
    loop {
        let call = match seccompy::receive_notification(listener.as_raw_fd()) {
            Ok(call) => call,
            Err(Interrupted | Unknown(libc::EINTR)) => continue,
            // Once the listener is closed, the kernel fails these calls.
            Err(Unknown(_)) => return,
        };
        let response = match perform(&call, writable) {
            Ok(()) => seccompy::return_syscall(call, 0),
            Err(error) => {
                seccompy::fail_syscall(call, error.raw_os_error().unwrap_or(libc::EINVAL) as u16)
            }
        };
        // This fails only if the caller has been killed or interrupted.
        seccompy::send_response(listener.as_raw_fd(), response).ok();
    }
}

fn perform(call: &SeccompNotif, writable: &Path) -> io::Result<()> {
    let known = CALLS.iter().find(|it| it.0 == c_long::from(call.data.nr));
    let &(_, target, change) = known.ok_or(Errno::NOSYS)?;
    // Where the system hides a process's memory, the call does nothing, so that a build goes on.
    let Ok(caller) = Caller::new(call.pid) else { return Ok(()) };
    let (file, [first, second]) = caller.open_target(target, call.data.args)?;
    // This path leads to the file that was opened, whatever is renamed meanwhile.
    let path = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
    if !fs::read_link(&path)?.parent().is_some_and(|it| it.starts_with(writable)) {
        return Err(Errno::PERM.into());
    }
    Ok(match change {
        Change::Mode => {
            // The grader must still be able to measure and remove a folder.
            let kept = if file.metadata()?.is_dir() { Mode::RWXU } else { Mode::empty() };
            rustix::fs::chmod(&path, Mode::from_raw_mode(first as u32 & 0o777) | kept)
        }
        Change::Owner => {
            let [user, group] = [first, second].map(|it| Some(it as u32).filter(|&it| it != !0));
            rustix::fs::chown(&path, user.map(Uid::from_raw), group.map(Gid::from_raw))
        }
        Change::Times(unit) => {
            rustix::fs::utimensat(CWD, &path, &caller.times(first, unit)?, AtFlags::empty())
        }
    }?)
}

/// The thread that made a call.
struct Caller {
    /// Its folder in `/proc`.
    folder: PathBuf,
    memory: File,
}

impl Caller {
    fn new(id: u32) -> io::Result<Self> {
        let folder = PathBuf::from(format!("/proc/{id}"));
        Ok(Self { memory: File::open(folder.join("mem"))?, folder })
    }

    /// Returns the file that the call means, and the two arguments after those that name it.
    fn open_target(&self, target: Target, arguments: [u64; 6]) -> io::Result<(File, [u64; 2])> {
        let [a, b, c, d, ..] = arguments;
        let (path, flags, rest) = match target {
            #[cfg(target_arch = "x86_64")]
            Target::Path => (self.path(libc::AT_FDCWD, a)?, 0, [b, c]),
            #[cfg(target_arch = "x86_64")]
            Target::Link => (self.path(libc::AT_FDCWD, a)?, libc::AT_SYMLINK_NOFOLLOW, [b, c]),
            Target::Descriptor => (None, 0, [b, c]),
            Target::At(place) => {
                (self.path(a as c_int, b)?, place.map_or(0, |it| arguments[it] as c_int), [c, d])
            }
        };
        let follows = path.is_none() || flags & libc::AT_SYMLINK_NOFOLLOW == 0;
        let path = match (path, target) {
            (Some(path), _) => path,
            (None, Target::Descriptor) => self.descriptor(a as c_int),
            (None, Target::At(_)) if b == 0 || flags & libc::AT_EMPTY_PATH != 0 => {
                self.descriptor(a as c_int)
            }
            (None, _) => return Err(Errno::NOENT.into()),
        };
        let link = if follows { OFlags::empty() } else { OFlags::NOFOLLOW };
        let file = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC | link, Mode::empty())?;
        Ok((file.into(), rest))
    }

    fn descriptor(&self, number: c_int) -> PathBuf {
        match number {
            libc::AT_FDCWD => self.folder.join("cwd"),
            _ => self.folder.join(format!("fd/{number}")),
        }
    }

    /// The path at an address, as this thread must spell it. A null or empty path is `None`.
    fn path(&self, folder: c_int, address: u64) -> io::Result<Option<PathBuf>> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        if address != 0 {
            // The read stops short where the caller's memory ends.
            self.memory.read_at(&mut bytes, address).or(Err(Errno::FAULT))?;
        }
        let bytes = CStr::from_bytes_until_nul(&bytes).or(Err(Errno::NAMETOOLONG))?.to_bytes();
        let path = Path::new(OsStr::from_bytes(bytes));
        // The C library changes the mode of an open file through `/proc/self/fd`.
        Ok((!bytes.is_empty()).then(|| match path.strip_prefix("/proc/self") {
            Ok(own) => self.folder.join(own),
            Err(_) => self.descriptor(folder).join(path),
        }))
    }

    /// The two times at an address. A null address means now.
    fn times(&self, mut address: u64, unit: Option<i64>) -> io::Result<Timestamps> {
        let is_now = address == 0;
        let mut number = || -> io::Result<i64> {
            let mut bytes = [0; size_of::<i64>()];
            self.memory.read_exact_at(&mut bytes, address).or(Err(Errno::FAULT))?;
            address = address.wrapping_add(bytes.len() as u64);
            Ok(i64::from_ne_bytes(bytes))
        };
        let mut time = || -> io::Result<Timespec> {
            let (tv_sec, tv_nsec) = match unit {
                _ if is_now => (0, UTIME_NOW),
                Some(unit) => (number()?, number()?.saturating_mul(unit)),
                None => (number()?, 0),
            };
            Ok(Timespec { tv_sec, tv_nsec })
        };
        Ok(Timestamps { last_access: time()?, last_modification: time()? })
    }
}
