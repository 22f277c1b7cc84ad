//! What students hand in that is no part of their program.

use crate::language::Language;

/// What an operating system, an editor or a package manager leaves in a folder.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 7] = [
        "__MACOSX",
        "__pycache__",
        "Thumbs.db",
        "desktop.ini",
        "venv",
        "site-packages",
        "CMakeFiles",
    ];
    NAMES.contains(&name) || name.starts_with('.') && ![".", ".."].contains(&name)
}

/// A report, a picture or a recording, which is for a person to look at.
pub fn is_document(name: &str) -> bool {
    const KINDS: &str = "pdf doc docx odt odg odp rtf pages ppt pptx xlsx htm html png jpg jpeg \
        gif heic webp tif tiff svg drawio vsd vsdx mp4 mov";
    has_extension(name, KINDS)
}

/// A source or a note, which opens in a text editor.
pub fn is_text(name: &str) -> bool {
    const KINDS: &str = "txt text md ts cs go rs rb kt swift scala hs ml lua pl php r m jl sh sql s \
        asm pas rkt scm";
    Language::of(name).is_some() || has_extension(name, KINDS)
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, "zip")
}

pub fn is_other_archive(name: &str) -> bool {
    has_extension(name, "7z rar tar gz tgz bz2 xz")
}

fn has_extension(name: &str, kinds: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| kinds.split(' ').any(|it| it.eq_ignore_ascii_case(own)))
}
