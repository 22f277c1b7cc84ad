//! The mistakes that a student makes on first checking their own work.

use super::grade_in;
use crate::support::{assert_has, folder_of};

#[test]
fn a_mistyped_file_name_is_an_error_with_no_score() {
    let folder = folder_of(&[("hw4.py", "input()")]);
    for (files, complaint) in [
        ("hw5.py", "there is no file hw5.py. Check its name"),
        ("hw4.py helper.py", "there is no file helper.py."),
        ("python3 hw4.py", "there is no file python3. Name only your own files"),
    ] {
        let graded = grade_in(folder.path(), &format!("program {files}"));
        assert_has(&graded.report, complaint);
        assert!(graded.status == 2 && !graded.report.contains("Score"), "{}", graded.report);
    }
}
