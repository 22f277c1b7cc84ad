//! The starter bots and their tutorial, which a student downloads from `/bots`.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::Html;

const FILES: [(&str, &str); 4] = [
    ("bot.py", include_str!("../../../scripts/starter/bot.py")),
    ("Bot.java", include_str!("../../../scripts/starter/Bot.java")),
    ("bot.cpp", include_str!("../../../scripts/starter/bot.cpp")),
    ("first-bot.md", include_str!("../../../docs/first-bot.md")),
];

/// The page that offers the files, with the commands that reach this server's line port.
pub fn page(host: &str, port: u16, has_tls: bool) -> Html<String> {
    let address = format!("{host} {port}{}", if has_tls { " --tls" } else { "" });
    let address = address.replace('&', "&amp;").replace('<', "&lt;");
    Html(include_str!("starter_bots.html").replace("ADDRESS", &address))
}

pub async fn file(Path(name): Path<String>) -> Result<&'static str, (StatusCode, &'static str)> {
    let found = FILES.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name));
    found
        .map(|&(_, text)| text)
        .ok_or((StatusCode::NOT_FOUND, "There is no such file. Try /bots.\n"))
}
