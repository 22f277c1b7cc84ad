//! The addresses that the server binds.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow};
use tokio::net::TcpListener;

use crate::server::tcp;

/// Reads `HOST:PORT`, or a port alone, which is on this machine only.
pub fn parse(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "give an address and a port, such as 127.0.0.1:2894".into())
}

/// An address, or `off`.
#[derive(Clone, Copy, Debug)]
pub struct Optional(pub Option<SocketAddr>);

pub fn parse_optional(text: &str) -> Result<Optional, String> {
    (!text.eq_ignore_ascii_case("off")).then(|| parse(text)).transpose().map(Optional)
}

pub struct Port {
    pub listener: TcpListener,
    pub address: SocketAddr,
}

impl Port {
    /// Binds `address`. With `lan`, a loopback address is widened to every interface. `option` is
    /// the command-line option that an error suggests for choosing another address.
    pub fn open(mut address: SocketAddr, lan: bool, option: &str) -> Result<Self> {
        if lan && address.ip().is_loopback() {
            address.set_ip(Ipv4Addr::UNSPECIFIED.into());
        }
        let listener = tcp::bind(address).map_err(|error| {
            let other = SocketAddr::new(address.ip(), address.port().wrapping_add(1000));
            match error.kind() {
                ErrorKind::AddrInUse => anyhow!(
                    "{address} is already in use, perhaps by another Bullpen. \
                     Stop that program, or choose another port with {option} {other}"
                ),
                _ => anyhow!("cannot listen on {address}: {error}. Choose another with {option}"),
            }
        })?;
        Ok(Self { address: listener.local_addr()?, listener })
    }
}
