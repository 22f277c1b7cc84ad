//! What the server prints when it starts.

use std::net::SocketAddr;
use std::path::Path;

use crate::server::PublicAddress;

pub fn text(address: &PublicAddress, classic: Option<SocketAddr>, data: &Path) -> String {
    let mut lines = vec![format!("Listening on {}", address.lines)];
    lines.extend(classic.map(|port| format!("Classic Bulls & Cows on {port}")));
    lines.push(format!("Keeping games in {}", data.display()));
    if let Some((port, url)) = address.web.zip(address.pages()) {
        lines.extend(address.url.as_ref().map(|_| format!("Web port on {port}")));
        lines.push(format!("Pages on {url}"));
        lines.extend(address.host_page().map(|page| format!("To run a lesson, open: {page}")));
    }
    lines.push(match address.public_lines(None) {
        Some(public) => format!("To play, type: {}", public.command()),
        None => format!("To play on this machine, type: {}", address.own_lines().command()),
    });
    lines.push("Then type: PLAY".into());
    lines.extend(advice(address));
    lines.join("\n")
}

/// Says who is shut out or would get a wrong address, and which option changes that.
fn advice(address: &PublicAddress) -> Option<String> {
    let is_given_out = address.public_lines(None).is_some();
    Some(match (address.shares_pages(), address.shares_lines()) {
        _ if address.proxy.is_some() && address.url.is_none() => {
            "Add --public-url with the proxy's address, so that links lead to the proxy.".into()
        }
        (false, false) => "Only this machine can connect. Add --lan to let others in.".into(),
        (true, false) => format!(
            "Other machines can use only the pages. For terminals and bots, add --listen 0.0.0.0:{}",
            address.lines.port()
        ),
        (_, true) if !is_given_out => {
            "Players are shown no address for terminals and bots. Add one with --public-tcp.".into()
        }
        (false, true) if address.web.is_some() => {
            "Only this machine can open the pages. Add --lan to let others in.".into()
        }
        (_, true) => return None,
    })
}
