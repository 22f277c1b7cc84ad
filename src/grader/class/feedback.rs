//! The zip of every student's report, for the LMS to hand back.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Class;

impl Class<'_> {
    pub fn feedback(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for student in &self.students {
            zip.start_file(&student.identity.feedback_name, SimpleFileOptions::default())?;
            zip.write_all(student.text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
