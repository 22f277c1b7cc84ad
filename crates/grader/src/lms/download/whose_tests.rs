//! Tests that each submission in a download is matched to the right student in a roster.

use std::fs;

use super::*;
use crate::lms::roster;

/// Some logins are also words that turn up in paths by accident.
const CLASS: &str = "First name,Last name,Student ID,Username\nZoë,Li,00123,zli\nBo,Ek,00124,bek\n\
    Wei,Li,00125,li\nAl,Oh,00126,hw5\nMai,Ng,00127,main\nGil,Ame,2027,game\nJo,Um,2,jum\n\
    Sam,Lee,00128,slee\nSam,Lee,00129,slee2";
const TEAMS: &str = "Identifier,Full name,Email address,Status,Group,Grade\n\
    Participant 10,Zoë Li,zli,,Team A,\nParticipant 11,Bo Ek,bek,,Team A,\n\
    Participant 12,Cy Oh,coh,,R&D_2,\nParticipant 13,Di Um,dum,,Default group,";
const CANVAS: &str = "Student,ID,Section\n\"Li, Zoë\",101,A\n\"Ek, Bo\",102,A\n\"Oh, Cy\",1,A";

/// The download as a zip and as a folder.
fn open(roster: &Roster, names: &[&str]) -> [Download; 2] {
    let work = tempfile::tempdir().unwrap();
    let (zip, folder) = (work.path().join("download.zip"), work.path().join("download"));
    let files = names.iter().map(|&it| (it, "")).collect_vec();
    fs::write(&zip, crate::lms::zip_of(&files, 0o644).unwrap()).unwrap();
    zip::ZipArchive::new(File::open(&zip).unwrap()).unwrap().extract(&folder).unwrap();
    let open =
        |path: PathBuf| Download::open(&path, "reports".as_ref(), Some(roster), &|_, _| true);
    [zip, folder].map(|it| open(it).unwrap())
}

/// Each submission as its student's ID, or `?` if it is flagged, and then what `describe` says.
/// The zip and the folder must agree.
fn described(roster: &str, names: &[&str], describe: impl Fn(&Submission) -> String) -> String {
    let roster = roster::read(roster, None).unwrap();
    let [zipped, unzipped] = open(&roster, names).map(|download| {
        let authors = download.submissions.iter().map(|it| &it.author).collect_vec();
        let places = match_download(&roster, download.system, &authors);
        let lines = places.iter().zip(&download.submissions).map(|(place, submission)| {
            let place = place.as_ref().ok().filter(|_| !submission.may_be_earlier);
            let id = place.map_or("?", |&it| &roster.entries[it].student.id);
            format!("{id} {}", describe(submission)).trim_end().to_owned()
        });
        lines.sorted().join(" | ")
    });
    assert_eq!(zipped, unzipped, "{names:?}");
    zipped
}

fn whose(roster: &str, names: &[&str]) -> String {
    described(roster, names, |_| String::new())
}

fn files(roster: &str, names: &[&str]) -> String {
    described(roster, names, |it| it.files.keys().join(" "))
}

#[test]
fn a_moodle_teams_work_goes_to_its_members() {
    let names = [
        "Team A_12_assignsubmission_file/a.c",
        "RD 2_10_assignsubmission_file/b.c",
        "Default group_assignsubmission_file/c.c",
        "Team Z_11_assignsubmission_file/d.c",
    ];
    assert_eq!(files(TEAMS, &names), "? d.c | bek a.c | coh b.c | dum c.c | zli a.c");
    assert_eq!(
        described(TEAMS, &names[..1], |it| it.origin.clone()),
        "bek Team A_12_assignsubmission_file | zli Team A_12_assignsubmission_file"
    );
    let anonymous = "Identifier,Status,Group,Grade\nParticipant 10,,Team A,\nParticipant 12,,B,";
    assert_eq!(whose(anonymous, &names[..1]), "Participant 10");
}

#[test]
fn a_moodle_folder_is_never_matched_by_its_number_alone() {
    let no_groups = TEAMS.replace("Group", "Other");
    for (owner, expected) in [
        ("Team A_12", "?"),
        ("Team Oh_12", "?"),
        ("Al Oh_12", "?"),
        ("Default group", "?"),
        ("Cy Oh_12", "coh"),
        ("Participant_12", "coh"),
        ("Red-Cy Oh_12", "coh"),
        ("Red-Participant_12", "coh"),
    ] {
        let name = format!("{owner}_assignsubmission_file/a.c");
        assert_eq!(whose(&no_groups, &[&name]), expected, "{owner}");
    }
}

#[test]
fn a_team_that_is_unclear_is_flagged() {
    let twice = ["Team A_1_assignsubmission_file/a.c", "Team A_2_assignsubmission_file/b.c"];
    assert_eq!(whose(TEAMS, &twice), "? | ?");
    assert_eq!(whose(&TEAMS.replace("R&D_2", "Team_A"), &twice[..1]), "?");
    let ungrouped = TEAMS.replace("R&D_2", "Default group");
    assert_eq!(whose(&ungrouped, &["Default group_assignsubmission_file/a.c"]), "?");
}

#[test]
fn a_group_before_a_moodle_students_name_is_no_part_of_it() {
    let names = ["Group 1-Zoë Li_7_assignsubmission_file/a", "Li-Bo Ek_8_assignsubmission_file/b"];
    assert_eq!(files(CLASS, &names), "00123 a | ? b");
}

#[test]
fn the_roster_shows_which_of_canvas_numbers_is_the_student() {
    for (name, expected) in [
        ("team_2_101_5001_hw4.c", "101 hw4.c"),
        ("lab_3_team_2_101_5001_4_5_hw.c", "101 4_5_hw.c"),
        ("team_2_101_5001_20270115_hw.c", "101 20270115_hw.c"),
        ("team_1_LATE_101_5001_hw4.c", "101 hw4.c"),
        ("team_2_101_text.html", "101 text.html"),
        ("lizoë_101_5001_102_7000_hw.c", "101 102_7000_hw.c"),
        ("ohcy_1_101_5001_hw4.c", "1 5001_hw4.c"),
        ("team_1_101_5001_hw4.c", "? hw4.c"),
        ("team_1_999_5001_hw4.c", "? hw4.c"),
        ("gone_999_5001_101_2_hw.c", "? 101_2_hw.c"),
    ] {
        assert_eq!(files(CANVAS, &[name]), expected, "{name}");
    }
    let names = ["team_1_101_5001_a.c", "team_1_101_5002_b.h", "ohcy_1_5003_c.c"];
    assert_eq!(files(CANVAS, &names), "1 c.c | ? a.c b.h");
    assert_eq!(files(&CANVAS.replace(",1,", ",103,"), &names[..2]), "101 a.c b.h");
}

#[test]
fn canvas_feedback_carries_the_number_of_a_text_file() {
    let names = [
        "lizoë_101_5001_hw4.c",
        "lizoë_101_5002_report.pdf",
        "lizoë_101_5003_a.out",
        "ekbo_102_5004_work.zip",
        "ohcy_1_text.html",
    ];
    assert_eq!(
        described(CANVAS, &names, |it| format!("{} {:?}", it.version, it.feedback_prefix)),
        r#"1 0 None | 101 5003 Some("lizoë_101_5001_") | 102 5004 None"#
    );
}

#[test]
fn a_worksheet_gives_the_times_in_any_language() {
    let sheet = "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,\
        Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n\
        Teilnehmer/in10,Zoë Li,1,z@x,Abgegeben,,\"24,00\",Ja,\"Montag, 1. März 2027, 12:01\",-\n\
        Teilnehmer/in11,Bo Ek,2,b@x,Abgegeben,,\"24,00\",Ja,\"Montag, 1. März 2027, 12:00\",-\n\
        Teilnehmer/in12,Cy Oh,3,c@x,Abgegeben,,\"24,00\",Ja,-,-";
    let names = [
        "Zoë Li_10_assignsubmission_file/a.c",
        "Teilnehmerin_11_assignsubmission_file/a.c",
        "Cy Oh_12_assignsubmission_file/a.c",
    ];
    let due = "2027-03-01T12:00[Europe/Berlin]".parse().unwrap();
    assert_eq!(
        described(sheet, &names, |it| format!("{:?}", it.is_late(Some(&due)))),
        "1 Some(true) | 2 Some(false) | 3 None"
    );
}

#[test]
fn the_latest_numbered_version_is_taken() {
    let names = [
        "Li, Zoë - 00123/Revision 9 - On time/hw4.c",
        "Li, Zoë - 00123/Revision 10 - Late/bulls.c",
        "Li, Zoë - 00123/notes.pdf",
        "Ek, Bo - 00124/Revision 1 - Late/a.c",
        "Ek, Bo - 00124/Revision 2 - On time/b.c",
        "jum/HW5/Version 1/hw4.c",
        "jum/HW5/Version 2/src/bulls.c",
    ];
    let describe = |it: &Submission| {
        let files = it.files.keys().join(" ");
        format!("{files} {} of {} {:?}", it.version, it.attempts, it.is_late(None))
    };
    assert_eq!(
        described(CLASS, &names, describe),
        "00123 bulls.c 10 of 2 Some(true) | 00124 b.c 2 of 2 Some(false) | 2 src/bulls.c 2 of 2 None"
    );
    let [_, unzipped] = open(&roster::read(CLASS, None).unwrap(), &names[5..]);
    assert!(unzipped.submissions[0].place.as_ref().unwrap().ends_with("jum/HW5/Version 2"));
}

#[test]
fn versions_in_no_clear_order_are_flagged() {
    assert_eq!(whose(CLASS, &["zli/HW4/Version 3/a.c", "zli/HW5/Version 1/a.c"]), "?");
    assert_eq!(whose(CLASS, &["zli/a.c", "zli/Version 1/a.c"]), "?");
    assert_eq!(whose(CLASS, &["zli/a.c", "Zoë Li/a.c"]), "? | ?");
    assert_eq!(files(CLASS, &["zli/a.js", "zli/lib/v4/b.js"]), "00123 a.js lib/v4/b.js");
}

#[test]
fn a_student_is_found_in_any_path_alone_or_in_a_class() {
    for form in [
        "Submitted files/{first} {last}/HW5/Version 2/main.py",
        "Course/Submitted files/{first} {last}/HW5/Version 2/main.py",
        "{last}, {first} - {id}/Revision 2 - Late/main.py",
        "hw5-submissions/hw5-{login}/main.py",
        "bulls-and-cows-{login}/main.py",
        "hw5/{first} {last}/main.py",
        "2027/{login}/main.py",
        "{login}/main.py",
        "{id}_{last}_2027-01-02.py",
        "{first} {last}_bulls.py",
        "main - {first} {last}.py",
        "{id}-2000001 - {login} {first} {last} - Jul 30, 2026 1053 PM/main.py",
        "{id}-46025 - {id} {last} - 05 March 2026 612 PM/main.py",
    ] {
        let names = [["Zoë", "Li", "00123", "zli"], ["Bo", "Ek", "00124", "bek"]].map(|values| {
            let fields = ["{first}", "{last}", "{id}", "{login}"].into_iter().zip(values);
            fields.fold(form.to_owned(), |path, (field, value)| path.replace(field, value))
        });
        assert_eq!(whose(CLASS, &[&names[0], &names[1]]), "00123 | 00124", "{form}");
        assert_eq!(whose(CLASS, &[&names[0]]), "00123", "{form}");
    }
}

#[test]
fn nobody_is_found_by_accident() {
    for name in [
        "Li, Bo/main.py",
        "Li, Bo - 00999/Revision 2/main.py",
        "Submitted files/Pat Doe/HW5/Version 2/game.py",
        "hw5-submissions/hw5-pdoe/main.py",
        "hw5-bo-li/main.py",
        "hw5/main.py",
        "hw5-main/a.py",
        "main - Pat Doe.py",
        "game - Pat Doe.py",
        "pdoe 2027-01-02/main.py",
        "Team 2/main.py",
        "Zoë Li Smith/main.py",
        "Doe, Pat - 00123/main.py",
        "Ek, Bo - 00123/main.py",
        "Ek, Bo - 00999/main.py",
        "Sam Lee/main.py",
        "00124 - Zoë Li.py",
        "00124/Zoë Li/main.py",
        "1-2 - zli Pat Doe - Jul 30, 2026 1053 PM/main.py",
        "1-2 - Li Wei Chen - Jul 30, 2026 1053 PM/main.py",
    ] {
        assert_eq!(whose(CLASS, &[name]), "?", "{name}");
    }
    assert_eq!(whose(CLASS, &["zli/a.py", "main.py"]), "00123 | ?");
}

#[test]
fn an_id_in_the_path_tells_namesakes_apart() {
    assert_eq!(whose(CLASS, &["Lee, Sam - 00129/a.py"]), "00129");
    assert_eq!(whose(CLASS, &["1-2 - slee2 Sam Lee - Jul 30, 2026 1053 PM/a.py"]), "00129");
}

#[test]
fn github_classroom_matches_by_the_whole_username() {
    let roster = "identifier,github_username,github_id,name\n\
        1001,bo-li,7,\n1002,li,8,\n1003,main,9,\n1004,zoeli,10,\n1005,,,";
    let names = ["bo-li", "li", "main", "zoeli-dev"].map(|it| format!("all/hw5-{it}/{it}.py"));
    assert_eq!(
        files(roster, &names.each_ref().map(String::as_str)),
        "1001 bo-li.py | 1002 li.py | 1003 main.py | ? zoeli-dev.py"
    );
}

#[test]
fn google_classrooms_files_come_together_under_their_own_names() {
    let names = ["Main - Zoë Li.java", "Game - Zoë Li.java", "a - Zoë Li.pdf", "hw - Bo Ek(1).py"];
    assert_eq!(files(CLASS, &names), "00123 Game.java Main.java a.pdf | 00124 hw(1).py");
}

#[test]
fn students_are_found_inside_a_folder_for_each_section() {
    let names = ["A/zli/a.py", "A/pdoe/b.py", "B/bek/c.py", "Working files/bek/d.py"];
    assert_eq!(files(CLASS, &names), "00123 a.py | 00124 c.py | ? b.py");
}

#[test]
fn an_id_survives_a_spreadsheet() {
    let roster = "id\n100.0\n123\n0045\n045";
    assert_eq!(whose(roster, &["100/a.py", "00123/a.py", "45/a.py"]), "100 | 123 | ?");
    assert_eq!(whose("Student,ID,Section\nAl,101.0,A", &["al_101_5001_a.c"]), "101");
}
