//! The address that players are told to connect to, by the banner, the pages and the screen.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::str::FromStr;

use axum::http::Uri;
use bullpen_core::screen::Directions;
use if_addrs::Interface;

/// How the names of container, virtual machine and VPN interfaces start.
const VIRTUAL: [&str; 10] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg"];
/// An address that is reserved for documentation, so only the default route leads to it.
const BEYOND: (Ipv4Addr, u16) = (Ipv4Addr::new(203, 0, 113, 1), 9);

/// Reads `SCHEME://HOST` or `SCHEME://HOST:PORT`, with nothing after it but a slash.
fn parse_origin(text: &str) -> Option<(String, String, Option<u16>)> {
    let uri: Uri = text.to_lowercase().parse().ok()?;
    let (scheme, site) = (uri.scheme_str()?, uri.authority()?);
    let (host, port) = (site.host(), site.port_u16());
    // The parser lets through a user name, and a port that is not a number.
    let is_plain = !host.is_empty() && !text.contains('@') && (port.is_some() || site == host);
    (is_plain && uri.path() == "/" && uri.query().is_none())
        .then(|| (scheme.into(), host.into(), port))
}

/// The IP address that a URL's host spells, unless the host is a name.
pub fn ip_address(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

/// Whether a URL's host leads everybody who uses it to their own machine.
pub fn is_local(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || ip_address(host).is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

/// Where browsers find the pages, as the operator gave it.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// The scheme, host and port as a browser writes them in its `Origin` header.
    pub origin: String,
    pub host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const HINT: &str = "give an address with no path, such as https://games.example.edu";
        let (scheme, host, port) = parse_origin(text).ok_or(HINT)?;
        let origin = match (scheme.as_str(), port) {
            ("http", None | Some(80)) | ("https", None | Some(443)) => format!("{scheme}://{host}"),
            ("http" | "https", Some(port)) => format!("{scheme}://{host}:{port}"),
            _ => return Err(HINT),
        };
        Ok(Self { origin, host })
    }
}

/// Where terminals and bots find the line port.
#[derive(Clone, Debug)]
pub struct LineAddress {
    /// As in a URL, so an IPv6 address has brackets.
    pub host: String,
    pub port: u16,
    pub has_tls: bool,
}

impl FromStr for LineAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match parse_origin(text) {
            Some((scheme, host, Some(port))) if scheme == "tcp" || scheme == "tls" => {
                Ok(Self { host, port, has_tls: scheme == "tls" })
            }
            _ => Err("give tcp://HOST:PORT or tls://HOST:PORT, such as tcp://example.edu:2894"),
        }
    }
}

impl LineAddress {
    /// The host and the port, as netcat and the starter bots take them.
    pub fn arguments(&self) -> String {
        format!("{} {}", self.host.trim_matches(['[', ']']), self.port)
    }

    /// What to type in a shell to connect.
    pub fn command(&self) -> String {
        match self.has_tls {
            true => format!("openssl s_client -quiet -connect {}:{}", self.host, self.port),
            false => format!("nc {}", self.arguments()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct PublicAddress {
    /// What the line port and the web port are bound to.
    pub lines: SocketAddr,
    pub web: Option<SocketAddr>,
    pub has_tls: bool,
    /// The value of `--public-url`.
    pub url: Option<PublicUrl>,
    /// The value of `--public-tcp`.
    pub tcp: Option<LineAddress>,
    /// The proxy in front of the web port. Only its `X-Forwarded-For` header is trusted.
    pub proxy: Option<IpAddr>,
    /// The host name on the TLS certificate. Clients must connect by this name to verify it.
    pub name: Option<String>,
}

impl Default for PublicAddress {
    fn default() -> Self {
        let lines = (Ipv4Addr::LOCALHOST, 0).into();
        Self { lines, web: None, has_tls: false, url: None, tcp: None, proxy: None, name: None }
    }
}

impl PublicAddress {
    /// The host to give out for a bound address. The network address is looked up on each call,
    /// because a laptop may move to another network.
    fn host_of(&self, bound: SocketAddr) -> String {
        self.name.clone().unwrap_or_else(|| match bound.ip() {
            ip if ip.is_unspecified() => {
                network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()).to_string()
            }
            IpAddr::V6(ip) => format!("[{ip}]"),
            ip => ip.to_string(),
        })
    }

    pub fn scheme(&self) -> &'static str {
        if self.has_tls { "https" } else { "http" }
    }

    /// The home page's address.
    pub fn pages(&self) -> Option<String> {
        self.web.map(|web| match &self.url {
            Some(url) => format!("{}/", url.origin),
            None => format!("{}://{}:{}/", self.scheme(), self.host_of(web), web.port()),
        })
    }

    /// The host page's address for somebody at this machine. A browser keeps its list of rooms
    /// under the page's address, so this one stays the same on every network.
    pub fn host_page(&self) -> Option<String> {
        let mut web = self.web?;
        if self.url.is_some() || self.name.is_some() || !web.ip().is_unspecified() {
            return self.pages().map(|home| home + "host");
        }
        web.set_ip(match web.is_ipv4() {
            true => Ipv4Addr::LOCALHOST.into(),
            false => Ipv6Addr::LOCALHOST.into(),
        });
        Some(format!("{}://{web}/host", self.scheme()))
    }

    /// Whether other machines can open the address that [`pages`](Self::pages) gives.
    pub fn shares_pages(&self) -> bool {
        self.web.is_some_and(|web| match &self.url {
            Some(url) => !is_local(&url.host),
            None => !web.ip().is_loopback(),
        })
    }

    /// Whether other machines can reach the line port.
    pub fn shares_lines(&self) -> bool {
        self.tcp.is_some() || !self.lines.ip().is_loopback()
    }

    /// The line port's address for somebody at this machine.
    pub fn own_lines(&self) -> LineAddress {
        self.lines_on(self.host_of(self.lines))
    }

    fn lines_on(&self, host: String) -> LineAddress {
        LineAddress { host, port: self.lines.port(), has_tls: self.has_tls }
    }

    /// The line port's address to give out beside the pages' address. There is none if people who
    /// can open the pages could not use it. `visited` is the host by which a browser on another
    /// machine has reached the pages.
    pub fn public_lines(&self, visited: Option<&str>) -> Option<LineAddress> {
        if self.tcp.is_some() {
            return self.tcp.clone();
        }
        if !self.shares_lines() {
            return (visited.is_none() && !self.shares_pages()).then(|| self.own_lines());
        }
        if self.proxy.is_some_and(|proxy| !proxy.is_loopback()) {
            // The pages' host is then the proxy's machine, and this machine may be hidden behind it.
            return None;
        }
        let is_where_pages_are = self.lines.ip().is_unspecified()
            || self.web.is_some_and(|web| web.ip() == self.lines.ip());
        let host = match &self.url {
            Some(url) => (self.name.is_none() && !is_local(&url.host)).then_some(&*url.host),
            None => visited.filter(|_| is_where_pages_are),
        };
        Some(host.map_or_else(|| self.own_lines(), |host| self.lines_on(host.into())))
    }

    pub fn directions(&self) -> Directions {
        Directions {
            connect: self.public_lines(None).map(|lines| lines.command()),
            url: self.pages().filter(|_| self.shares_pages() || !self.shares_lines()),
            is_shared: self.shares_pages() || self.shares_lines(),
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The address of a server that was started with these options.
    fn started_with(options: &str) -> PublicAddress {
        let (lines, web) = ("127.0.0.1:2894".parse().unwrap(), "127.0.0.1:2895".parse().ok());
        let mut address = PublicAddress { lines, web, ..PublicAddress::default() };
        for option in options.split_whitespace() {
            match option.split_once('=').unwrap() {
                ("listen", ip) => address.lines.set_ip(ip.parse().unwrap()),
                ("web", bound) => address.web = bound.parse().ok(),
                ("url", url) => address.url = Some(url.parse().unwrap()),
                ("tcp", tcp) => address.tcp = Some(tcp.parse().unwrap()),
                ("proxy", ip) => address.proxy = Some(ip.parse().unwrap()),
                ("cert", name) => (address.has_tls, address.name) = (true, Some(name.into())),
                _ => panic!("{option}"),
            }
        }
        address
    }

    #[test]
    fn the_line_port_is_given_out_only_where_it_can_be_reached() {
        let tls = "openssl s_client -quiet -connect b.test:2894";
        for (options, visited, command) in [
            ("", None, Some("nc 127.0.0.1 2894")),
            ("listen=::1", None, Some("nc ::1 2894")),
            ("url=http://localhost:8080", None, Some("nc 127.0.0.1 2894")),
            ("url=https://a.test web=off", None, Some("nc 127.0.0.1 2894")),
            ("", Some("a.test"), None),
            ("web=0.0.0.0:2895", None, None),
            ("url=https://a.test proxy=127.0.0.1", None, None),
            ("url=https://a.test proxy=127.0.0.1 listen=0.0.0.0", None, Some("nc a.test 2894")),
            ("url=https://a.test proxy=192.0.2.9 listen=0.0.0.0", None, None),
            ("url=https://a.test proxy=192.0.2.9 tcp=tcp://b.test:23", None, Some("nc b.test 23")),
            ("url=https://a.test tcp=tls://b.test:2894", None, Some(tls)),
            ("url=https://a.test listen=0.0.0.0 cert=b.test", None, Some(tls)),
            ("listen=0.0.0.0", Some("a.test"), Some("nc a.test 2894")),
            ("listen=192.0.2.1 web=192.0.2.1:80", Some("a.test"), Some("nc a.test 2894")),
            ("listen=192.0.2.1 web=192.0.2.2:80", Some("a.test"), Some("nc 192.0.2.1 2894")),
        ] {
            let given = started_with(options).public_lines(visited).map(|it| it.command());
            assert_eq!(given.as_deref(), command, "{options}");
        }
    }

    #[test]
    fn terminals_on_other_machines_are_not_sent_to_pages_on_loopback() {
        assert_eq!(started_with("listen=192.0.2.1").directions().url, None);
        assert_eq!(started_with("").directions().url.unwrap(), "http://127.0.0.1:2895/");
    }

    #[test]
    fn the_host_page_has_one_address_on_every_network() {
        for (options, page) in [
            ("", Some("http://127.0.0.1:2895/host")),
            ("web=0.0.0.0:2895", Some("http://127.0.0.1:2895/host")),
            ("web=[::]:2895", Some("http://[::1]:2895/host")),
            ("web=192.0.2.1:2895", Some("http://192.0.2.1:2895/host")),
            ("web=0.0.0.0:2895 cert=b.test", Some("https://b.test:2895/host")),
            ("web=0.0.0.0:2895 url=https://a.test", Some("https://a.test/host")),
            ("web=off", None),
        ] {
            assert_eq!(started_with(options).host_page().as_deref(), page, "{options}");
        }
    }

    #[test]
    fn a_public_url_is_spelled_as_a_browser_spells_it() {
        for (text, origin) in [
            ("HTTPS://Games.Example.edu:443/", Some("https://games.example.edu")),
            ("http://a.test:443", Some("http://a.test:443")),
            ("https://[2001:db8::1]:8443", Some("https://[2001:db8::1]:8443")),
            ("https://a.test/games", None),
            ("https://a.test:99999", None),
            ("https://ann@a.test", None),
            ("tcp://a.test:2894", None),
            ("a.test", None),
        ] {
            assert_eq!(text.parse::<PublicUrl>().ok().map(|it| it.origin).as_deref(), origin);
        }
    }
}
