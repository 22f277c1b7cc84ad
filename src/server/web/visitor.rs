//! Who sent a request, and which address they opened. A proxy changes what shows of both.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use crate::server::PublicAddress;
use crate::server::public_address::ip_address;

#[derive(Clone)]
pub struct Visitor {
    /// The address that limits are counted against.
    pub ip: IpAddr,
    /// The `Host` header. Unless told otherwise, nginx replaces it with the web port's own address.
    pub host: Authority,
    pub scheme: &'static str,
    pub is_through_proxy: bool,
}

impl Visitor {
    /// There is no visitor without a valid `Host` header.
    pub fn new(address: &PublicAddress, peer: IpAddr, headers: &HeaderMap) -> Option<Self> {
        let is_through_proxy =
            address.proxy.is_some_and(|proxy| proxy.to_canonical() == peer.to_canonical());
        let forwarded = |name| last_item(headers, name).filter(|_| is_through_proxy);
        Some(Self {
            ip: forwarded("x-forwarded-for").and_then(without_port).unwrap_or(peer),
            host: headers.get(header::HOST)?.to_str().ok()?.parse().ok()?,
            scheme: match forwarded("x-forwarded-proto") {
                Some("https") => "https",
                Some("http") => "http",
                _ => address.scheme(),
            },
            is_through_proxy,
        })
    }
}

/// The last item of a header's list, which the proxy added. A client can write anything before that
/// item, even bytes that are not text, so nothing else is read.
fn last_item<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let list = headers.get_all(name).iter().next_back()?.as_bytes();
    str::from_utf8(list.rsplit(|&byte| byte == b',').next()?.trim_ascii()).ok()
}

/// Reads an IP address. Some proxies write the client's port after it.
fn without_port(text: &str) -> Option<IpAddr> {
    text.parse().map(|it: SocketAddr| it.ip()).ok().or_else(|| ip_address(text))
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    const PROXY: &str = "127.0.0.1";

    /// The visitor's address, when each line of `lists` is one `X-Forwarded-For` header.
    fn address_of(peer: &str, lists: &[u8]) -> String {
        let address = PublicAddress { proxy: PROXY.parse().ok(), ..PublicAddress::default() };
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, HeaderValue::from_static("localhost"));
        for list in lists.split(|&byte| byte == b'\n') {
            headers.append("x-forwarded-for", HeaderValue::from_bytes(list).unwrap());
        }
        Visitor::new(&address, peer.parse().unwrap(), &headers).unwrap().ip.to_string()
    }

    #[test]
    fn a_forwarded_address_is_read_in_every_spelling() {
        for text in ["192.0.2.1", "192.0.2.1:50123", " 192.0.2.1:80\t"] {
            assert_eq!(address_of(PROXY, text.as_bytes()), "192.0.2.1");
        }
        for text in ["2001:db8::1", "[2001:db8::1]", "[2001:DB8::1]:50123"] {
            assert_eq!(address_of("::ffff:127.0.0.1", text.as_bytes()), "2001:db8::1");
        }
    }

    #[test]
    fn a_client_cannot_choose_its_address() {
        for forged in [&b"192.0.2.7,"[..], b"192.0.2.7 ,  ", b"192.0.2.7\n", b"\xff, ", b"\xff\n"] {
            assert_eq!(address_of(PROXY, &[forged, b"192.0.2.1:80"].concat()), "192.0.2.1");
            assert_eq!(address_of(PROXY, &[forged, b"unknown"].concat()), PROXY);
            assert_eq!(address_of(PROXY, forged), PROXY);
        }
        assert_eq!(address_of("192.0.2.1", b"192.0.2.7"), "192.0.2.1");
    }
}
