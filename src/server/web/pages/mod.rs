//! The three pages, each made from `web/` when it is first asked for.
//!
//! A page is four files: its HTML, one script, one style sheet and an icon. The last three have
//! the page's version in their names, so a browser keeps them for good. It asks about the HTML on
//! every visit, and so learns the new names after an upgrade.

mod bundle;

use std::io::Write;

use anyhow::{Context, Result};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use rust_embed::Embed;
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

/// The files in `web/`. A release build holds them in its binary, and a debug build reads the disk.
#[derive(Embed)]
#[folder = "web"]
struct Sources;

const FOLDERS: [&str; 3] = ["player", "host", "projector"];
const FOR_GOOD: &str = "public, max-age=31536000, immutable";

pub struct Page {
    /// The page's folder and a hash of its content, such as `player-5f0c1e7a9b3d2c48`.
    pub version: String,
    pub html: File,
    script: File,
    style: File,
    icon: File,
}

impl Page {
    /// The page in one of the folders of `web/`.
    pub async fn get(folder: &str) -> Option<&'static Self> {
        static PAGES: [OnceCell<Page>; FOLDERS.len()] = [const { OnceCell::const_new() }; _];
        let (&folder, page) = FOLDERS.iter().zip(&PAGES).find(|(name, _)| **name == folder)?;
        let build = async || tokio::task::spawn_blocking(|| Self::build(folder)).await?;
        let built = page.get_or_try_init(build).await;
        built.inspect_err(|error| tracing::error!("a page cannot be made: {error:#}")).ok()
    }

    /// The page that has this version, unless the version is another release's.
    pub async fn of_version(version: &str) -> Option<&'static Self> {
        Self::get(version.split_once('-')?.0).await.filter(|page| page.version == version)
    }

    /// The file that has this name under `/assets/`.
    pub async fn asset(name: &str) -> Option<&'static File> {
        let (version, extension) = name.split_once('.')?;
        let page = Self::of_version(version).await?;
        match extension {
            "js" => Some(&page.script),
            "css" => Some(&page.style),
            "svg" => Some(&page.icon),
            _ => None,
        }
    }

    fn build(folder: &str) -> Result<Self> {
        let (html, icon) = (read(&format!("{folder}/index.html"))?, read("icon.svg")?);
        let sheets: Vec<_> = html.lines().filter_map(linked_sheet).map(read).try_collect()?;
        let style = sheets.iter().flat_map(|sheet| bundle::code_lines(sheet)).join("\n");
        let script = bundle::script(&format!("{folder}/main.js"), &read)?;

        let hash = Sha256::digest([&*html, &script, &style, &icon].concat());
        let version = format!("{folder}-{:02x}", hash[..8].iter().format(""));
        let link = format!(r#"<link rel="stylesheet" href="/assets/{version}.css"></head>"#);
        let html = (html.lines().filter(|line| linked_sheet(line).is_none()).join("\n"))
            .replace("</head>", &link)
            .replace(&format!("/{folder}/main.js"), &format!("/assets/{version}.js"))
            .replace("/icon.svg", &format!("/assets/{version}.svg"))
            .replace("<html ", &format!(r#"<html data-version="{version}" "#));
        let file = |kind, caching, text| File::new(kind, caching, &version, text);
        Ok(Self {
            html: file("text/html", "no-cache", html)?,
            script: file("text/javascript", FOR_GOOD, script)?,
            style: file("text/css", FOR_GOOD, style)?,
            icon: file("image/svg+xml", FOR_GOOD, icon)?,
            version,
        })
    }
}

fn read(path: &str) -> Result<String> {
    let file = Sources::get(path).with_context(|| format!("there is no web/{path}"))?;
    Ok(String::from_utf8(file.data.into_owned())?)
}

/// The path of the style sheet that a line of HTML links to, if it does.
fn linked_sheet(line: &str) -> Option<&str> {
    line.trim().strip_prefix(r#"<link rel="stylesheet" href="/"#)?.strip_suffix(r#"">"#)
}

pub struct File {
    kind: &'static str,
    caching: &'static str,
    /// The version in quotes, as an entity tag has it.
    tag: String,
    plain: Bytes,
    gzipped: Bytes,
}

impl File {
    fn new(kind: &'static str, caching: &'static str, version: &str, text: String) -> Result<Self> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(text.as_bytes())?;
        let (tag, gzipped) = (format!("\"{version}\""), encoder.finish()?.into());
        Ok(Self { kind, caching, tag, plain: text.into(), gzipped })
    }

    pub fn respond(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, format!("{}; charset=utf-8", self.kind)),
            (header::CACHE_CONTROL, self.caching.into()),
            // The tag is weak because it is the same with and without compression.
            (header::ETAG, format!("W/{}", self.tag)),
            (header::VARY, header::ACCEPT_ENCODING.to_string()),
        ];
        if listed(request, header::IF_NONE_MATCH).any(|tag| tag.ends_with(&self.tag)) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if listed(request, header::ACCEPT_ENCODING).any(allows_gzip) {
            (headers, [(header::CONTENT_ENCODING, "gzip")], self.gzipped.clone()).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}

/// The items of a header that is a list.
pub fn listed(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|list| list.split(',')).map(str::trim)
}

/// Whether an item of `Accept-Encoding` is gzip, with a weight other than zero.
fn allows_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
    let weight = weight.trim().strip_prefix("q=").and_then(|it| it.parse::<f32>().ok());
    coding.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
}
