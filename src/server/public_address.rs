//! The address that players are told to connect to, by the banner, the pages and the screen.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::str::FromStr;

use axum::http::Uri;
use bullpen_core::screen::Directions;
use if_addrs::Interface;

/// How the names of container, virtual machine and VPN interfaces start.
const VIRTUAL: [&str; 10] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg"];
/// An address that is reserved for documentation, so only the default route leads to it.
const BEYOND: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

#[derive(Clone, Debug)]
pub struct PublicUrl {
    url: String,
    pub host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HINT: &str = "give an address with no path, such as https://games.example.edu";
        let uri: Uri = text.parse().or(Err(HINT))?;
        match (uri.scheme_str(), uri.authority(), uri.path(), uri.query()) {
            (Some(scheme @ ("http" | "https")), Some(site), "/", None) if !text.contains('@') => {
                Ok(Self { url: format!("{scheme}://{site}/"), host: site.host().into() })
            }
            _ => Err(HINT),
        }
    }
}

#[derive(Clone, Debug)]
pub struct PublicAddress {
    /// What the line port and the web port are bound to.
    pub lines: SocketAddr,
    pub web: Option<SocketAddr>,
    pub has_tls: bool,
    pub url: Option<PublicUrl>,
    /// The host name on the TLS certificate. Clients must connect by this name to verify it.
    pub name: Option<String>,
}

impl Default for PublicAddress {
    fn default() -> Self {
        let lines = (Ipv4Addr::LOCALHOST, 0).into();
        Self { lines, web: None, has_tls: false, url: None, name: None }
    }
}

impl PublicAddress {
    /// The host to give out for a bound address. The network address is looked up on each call,
    /// because a laptop may move to another network.
    fn host_of(&self, bound: SocketAddr) -> String {
        let named = self.url.as_ref().map(|it| it.host.clone()).or_else(|| self.name.clone());
        named.unwrap_or_else(|| match bound.ip() {
            ip if ip.is_unspecified() => {
                network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()).to_string()
            }
            IpAddr::V6(ip) => format!("[{ip}]"),
            ip => ip.to_string(),
        })
    }

    pub fn line_host(&self) -> String {
        self.host_of(self.lines)
    }

    pub fn scheme(&self) -> &'static str {
        if self.has_tls { "https" } else { "http" }
    }

    pub fn pages(&self) -> Option<String> {
        let own =
            |web: SocketAddr| format!("{}://{}:{}/", self.scheme(), self.host_of(web), web.port());
        self.web.map(|web| self.url.as_ref().map_or_else(|| own(web), |it| it.url.clone()))
    }

    pub fn directions(&self) -> Directions {
        let (host, port) = (self.line_host(), self.lines.port());
        Directions {
            connect: match self.has_tls {
                true => format!("openssl s_client -quiet -connect {host}:{port}"),
                false => format!("nc {} {port}", host.trim_matches(['[', ']'])),
            },
            url: self.pages(),
            is_shared: self.url.is_some() || !self.lines.ip().is_loopback(),
        }
    }
}

/// This machine's address on the network that a class is most likely to share. That is the default
/// route's address, unless there is no default route or it goes through a VPN.
fn network_address() -> Option<IpAddr> {
    // Connecting a UDP socket chooses a route, and sends nothing.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    let routed = socket
        .and_then(|it| it.connect(BEYOND).and_then(|()| it.local_addr()))
        .ok()
        .map(|it| it.ip());
    let unlikeliness = |interface: &Interface| {
        let name = interface.name.to_lowercase();
        let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start)) || interface.is_p2p();
        let is_routed = Some(interface.ip()) == routed;
        (!is_routed && !interface.is_oper_up(), interface.is_link_local(), is_virtual, !is_routed)
    };
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable =
        interfaces.filter(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    usable.min_by_key(unlikeliness).map(|interface| interface.ip())
}
