//! The starter bots and their tutorial, which a student downloads from `/bots`, and the protocol.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::Html;

use crate::server::public_address::LineAddress;

const FILES: [(&str, &str); 4] = [
    ("bot.py", include_str!("../../../scripts/starter/bot.py")),
    ("Bot.java", include_str!("../../../scripts/starter/Bot.java")),
    ("bot.cpp", include_str!("../../../scripts/starter/bot.cpp")),
    ("first-bot.md", include_str!("../../../docs/first-bot.md")),
];

/// The tutorial links to this as `../protocol.md`.
pub const PROTOCOL: &str = include_str!("../../../protocol.md");

/// The page that offers the files, with the commands that reach this server's line port.
pub fn page(lines: Option<LineAddress>) -> Html<String> {
    let Some(lines) = lines else { return Html(include_str!("no_bots.html").into()) };
    let mut page = include_str!("starter_bots.html").to_owned();
    if lines.has_tls {
        // The C++ bot has no TLS, so it connects through socat.
        let server = escape(&format!("{}:{}", lines.host, lines.port));
        let relay = format!("socat TCP-LISTEN:2894,bind=127.0.0.1,fork OPENSSL:{server} &amp;");
        page = page.replace("./bot ADDRESS", &format!("{relay}\n./bot 127.0.0.1 2894"));
    }
    let address = lines.arguments() + if lines.has_tls { " --tls" } else { "" };
    Html(page.replace("ADDRESS", &escape(&address)))
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

pub async fn file(Path(name): Path<String>) -> Result<&'static str, (StatusCode, &'static str)> {
    let found = FILES.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
    found
        .map(|&(_, text)| text)
        .ok_or((StatusCode::NOT_FOUND, "There is no such file. Try /bots.\n"))
}
