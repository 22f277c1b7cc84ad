use std::fs;

use super::*;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    crate::lms::zip_of(files, 0o644).unwrap()
}

fn open(files: &[(&str, &[u8])]) -> Download {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, zipped(files)).unwrap();
    Download::open(file.path(), "reports".as_ref(), None, &|_, are_most| are_most).unwrap()
}

/// Each student as `id name: files`, with a star if they were late.
fn students(names: &[&str]) -> String {
    let download = open(&names.iter().map(|&name| (name, &b""[..])).collect::<Vec<_>>());
    let describe = |it: &Submission| {
        let late = if it.is_late(None) == Some(true) { "*" } else { "" };
        format!("{}{late} {}: {}", it.author.id, it.author.name, it.files.keys().join(" "))
    };
    download.submissions.iter().map(describe).join(" | ")
}

#[test]
fn each_layout_gives_each_student_their_latest_files() {
    for (names, expected) in [
        (
            &[
                "lizoë_9101_555001_main.cpp",
                "lizoë_9101_555002_2_game.h",
                "ekbo_LATE_9102_555003_Bulls.java",
                "oh_9103_text.html",
                "LATE_anon_x7Kq2_555004_main.cpp",
                "__MACOSX/._ekbo",
            ][..],
            "9101 lizoë: 2_game.h main.cpp | 9102* ekbo: Bulls.java | 9103 oh: text.html | x7Kq2* : main.cpp",
        ),
        (
            &[
                "hw/Zoe\u{308} Li_77_assignsubmission_file_/src/main.cpp",
                "hw/Zoë Li_77_assignsubmission_onlinetext/onlinetext.html",
                "hw/Bo Ek_78_assignsubmission_file_my_hw.py",
            ],
            "77 Zoë Li: onlinetext.html src/main.cpp | 78 Bo Ek: my_hw.py",
        ),
        (
            &[
                "1-9 - Zoë Li - May 9, 2027 1124 AM/old.py",
                "1-9 - Zoë Li - May 10, 2027 1224 AM/older.py",
                "1-9 - Zoë Li - May 10, 2027 105 AM/new.py",
                "2-9 - Bo Ek-Oh - May 1, 2027 105 PM - a - b.py",
                "index.html",
            ],
            "1 Zoë Li: new.py | 2 Bo Ek-Oh: a - b.py",
        ),
        (
            &[
                "HW_5_z_li_attempt_2027-01-15-22-10-03_new.cpp",
                "HW_5_z_li_attempt_2027-01-14-23-10-03_old.cpp",
                "HW_5_bek_attempt_2027-01-15-22-10-03.txt",
            ],
            "bek :  | z_li : new.cpp",
        ),
        (
            &["class/ann/hw.py", "class/bo.zip", "class/notes.txt", "class/cy/hw.py"],
            "ann : hw.py | bo : bo.zip | cy : hw.py",
        ),
        (
            &["ann_2027_01_hw.py", "bo_2027_01_hw.py"],
            "ann_2027_01_hw : ann_2027_01_hw.py | bo_2027_01_hw : bo_2027_01_hw.py",
        ),
    ] {
        assert_eq!(students(names), expected);
    }
}

#[test]
fn gradescope_gives_a_group_one_submission_and_keeps_leading_zeros() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Zoë Li\n    :sid: 00123\n  \
        - :name: Bo Ek\n    :sid:\n    :email: b@x\n  :created_at: 2027-01-15 22:10:03.5 -08:00\n";
    let download =
        open(&[("e/submission_metadata.yml", metadata.as_bytes()), ("e/submission_1/a.py", b"")]);
    let due = "2027-01-16T06:00[UTC]".parse().unwrap();
    let found =
        download.submissions.iter().map(|it| (&*it.author.id, &*it.origin, it.is_late(Some(&due))));
    assert_eq!(found.collect_vec(), ["00123", "b@x"].map(|id| (id, "submission_1", Some(true))));
}

#[test]
fn a_bad_archive_writes_nothing_outside_and_costs_only_its_student() {
    let nested = (0..4).fold(zipped(&[("a.py", b"")]), |inner, _| zipped(&[("in.zip", &inner)]));
    let download = open(&[
        ("a/x.zip", &zipped(&[("../../evil", b"")])),
        ("b/x.zip", &zipped(&[("..\\..\\evil", b"")])),
        ("c/../../evil", b""),
        ("d/x.zip", b"not a zip"),
        ("e/x.zip", &zipped(&[("zeros", &vec![0; 101 << 20])])),
        ("f/x.zip", &nested),
        ("g/x.zip", &zipped(&[("hw=/a.py", b""), ("chart.pdf", b"")])),
        ("../evil", b""),
    ]);
    assert_eq!(download.ignored, ["../evil"]);
    let outer = tempfile::tempdir().unwrap();
    let unpack =
        |it: &Submission| download.unpack(it, &outer.path().join("in").join(&it.author.id), None);
    let outcomes: Vec<_> = download.submissions.iter().map(unpack).collect();
    let causes =
        ["leads out", "leads out", "leads out", "x.zip: ", "over 100 MiB", "nested over 3"];
    for (outcome, cause) in outcomes.iter().zip(causes) {
        assert!(outcome.as_ref().is_err_and(|it| it.to_string().contains(cause)), "{outcome:?}");
    }
    assert_eq!(outcomes[6].as_ref().unwrap().documents, ["chart.pdf"]);
    assert!(outer.path().join("in/g/x.zip/hw_/a.py").exists());
    assert!(walkdir::WalkDir::new(&outer).into_iter().flatten().all(|it| it.file_name() != "evil"));
}
