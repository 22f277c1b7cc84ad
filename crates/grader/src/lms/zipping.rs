//! Makes the zips that an LMS takes.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A zip of files, each given by its name and its contents, which all get the Unix `mode`.
pub fn zip_of(files: &[(impl AsRef<str>, impl AsRef<[u8]>)], mode: u32) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(bytes.as_ref())?;
    }
    Ok(zip.finish()?.into_inner())
}
