//! A network of its own for a client, where Landlock cannot limit ports. Its one port is relayed
//! to the grader's by threads that stay in the real network.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::{fs, thread};

use nix::sched::{CloneFlags, unshare};
use rustix::process::{getgid, getuid};
use socket2::{Domain, Socket, Type};

const LOOPBACK_INDEX: u32 = 1;

/// Gains the right to make a network. The process must have only one thread.
pub fn enter_user_namespace() -> io::Result<()> {
    let (user, group) = (getuid().as_raw(), getgid().as_raw());
    unshare(CloneFlags::CLONE_NEWUSER)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
}

/// Moves this thread to a network in which only `port` answers.
pub fn isolate(port: u16) -> io::Result<()> {
    let relay = start_relay(port);
    unshare(CloneFlags::CLONE_NEWNET)?;
    raise_loopback()?;
    relay.send(TcpListener::bind((Ipv4Addr::LOCALHOST, port))?).map_err(io::Error::other)
}

/// Sends the kernel an `nlmsghdr` and an `ifinfomsg`, as `ip link set lo up` does.
fn raise_loopback() -> io::Result<()> {
    let kind = [libc::RTM_NEWLINK, libc::NLM_F_REQUEST as u16].map(u16::to_ne_bytes).concat();
    let up = libc::IFF_UP.cast_unsigned();
    let rest = [0, 0, 0, LOOPBACK_INDEX, up, up].map(u32::to_ne_bytes).concat();
    let length = (size_of::<u32>() + kind.len() + rest.len()) as u32;
    let mut kernel = Socket::new(Domain::from(libc::AF_NETLINK), Type::RAW, None)?;
    kernel.write_all(&[&length.to_ne_bytes()[..], &kind, &rest].concat())
}

fn start_relay(port: u16) -> Sender<TcpListener> {
    let (sender, listener) = mpsc::channel::<TcpListener>();
    thread::spawn(move || -> io::Result<()> {
        for inner in listener.recv().map_err(io::Error::other)?.incoming() {
            let (inner, outer) = (inner?, TcpStream::connect((Ipv4Addr::LOCALHOST, port))?);
            for (mut from, mut to) in [(inner.try_clone()?, outer.try_clone()?), (outer, inner)] {
                // A reply that was sent in pieces must arrive in pieces.
                to.set_nodelay(true)?;
                thread::Builder::new().spawn(move || {
                    io::copy(&mut from, &mut to).ok();
                    to.shutdown(Shutdown::Write).ok();
                })?;
            }
        }
        Ok(())
    });
    sender
}
