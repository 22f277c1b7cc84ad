//! Which files a blocked thread is waiting to read. A runtime has threads that poll pipes of their
//! own all the time, so only the files tell whether a thread waits for the program's input.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;

use libc::c_long;

#[cfg(target_arch = "x86_64")]
mod calls {
    pub const POLL: &[i64] = &[libc::SYS_poll, libc::SYS_ppoll];
    pub const SELECT: &[i64] = &[libc::SYS_select, libc::SYS_pselect6];
    pub const EPOLL: &[i64] = &[libc::SYS_epoll_wait, libc::SYS_epoll_pwait];
}
#[cfg(not(target_arch = "x86_64"))]
mod calls {
    pub const POLL: &[libc::c_long] = &[libc::SYS_ppoll];
    pub const SELECT: &[libc::c_long] = &[libc::SYS_pselect6];
    pub const EPOLL: &[libc::c_long] = &[libc::SYS_epoll_pwait];
}

/// The most files of one call that are looked at. It is all that an `fd_set` holds.
const MAX_FILES: usize = 1024;

/// A call that waits for any of several files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Poll {
    List,
    Select,
    Epoll,
}

impl Poll {
    pub fn of(call: c_long) -> Option<Self> {
        let kinds =
            [(calls::POLL, Self::List), (calls::SELECT, Self::Select), (calls::EPOLL, Self::Epoll)];
        kinds.into_iter().find_map(|(calls, kind)| calls.contains(&call).then_some(kind))
    }

    /// The numbers of the files that a call with these arguments waits to read.
    pub fn files(self, process: i32, arguments: [u64; 6]) -> io::Result<Vec<i32>> {
        let count = |argument: u64| (argument as usize).min(MAX_FILES);
        Ok(match self {
            Self::List => {
                let size = count(arguments[1]) * size_of::<libc::pollfd>();
                let list = memory(process, arguments[0], size)?;
                let is_read =
                    |events| i16::from_ne_bytes(events) & (libc::POLLIN | libc::POLLRDNORM) != 0;
                // Each entry is a file's number, the events wanted, and room for the answer.
                let entries = list.as_chunks::<8>().0.iter().filter(|it| is_read([it[4], it[5]]));
                entries.map(|it| i32::from_ne_bytes([it[0], it[1], it[2], it[3]])).collect()
            }
            Self::Select => {
                let set = memory(process, arguments[1], count(arguments[0]).div_ceil(8))?;
                let is_set =
                    |&file: &usize| set.get(file / 8).is_some_and(|it| it >> (file % 8) & 1 == 1);
                (0..count(arguments[0])).filter(is_set).map(|file| file as i32).collect()
            }
            Self::Epoll => {
                let info =
                    fs::read_to_string(format!("/proc/{process}/fdinfo/{}", arguments[0] as i32))?;
                info.lines().filter_map(file_to_read).collect()
            }
        })
    }
}

/// Reads a line such as `tfd: 0 events: 19 data: 0`, whose events are in hexadecimal.
fn file_to_read(line: &str) -> Option<i32> {
    let mut words = line.strip_prefix("tfd:")?.split_whitespace();
    let (file, events) = (words.next()?, u32::from_str_radix(words.nth(1)?, 16).ok()?);
    file.parse().ok().filter(|_| events & libc::EPOLLIN.cast_unsigned() != 0)
}

/// Part of a process's memory. A null address, which a call takes for an empty list, gives nothing.
fn memory(process: i32, address: u64, size: usize) -> io::Result<Vec<u8>> {
    if address == 0 || size == 0 {
        return Ok(Vec::new());
    }
    let mut bytes = vec![0; size];
    File::open(format!("/proc/{process}/mem"))?.read_exact_at(&mut bytes, address)?;
    Ok(bytes)
}
