use super::*;
use crate::lms::roster;

fn matched(roster: &str, system: Option<System>, authors: &[(&str, &str)]) -> String {
    let roster = roster::read(roster, None).unwrap();
    let authors = authors.iter().map(|(id, name)| Author::new(id, name)).collect_vec();
    let found = match_download(&roster, system, &authors.iter().collect_vec());
    let describe = |it: &Result<usize, Unmatched>| match it {
        Ok(place) => &*roster.entries[*place].student.id,
        Err(Unmatched::Nobody | Unmatched::OtherName(_)) => "nobody",
        Err(Unmatched::Several(_)) => "several",
        Err(Unmatched::Shared(_)) => "shared",
    };
    found.iter().map(describe).join(" ")
}

#[test]
fn a_name_matches_only_where_one_student_has_it() {
    let roster = "First name,Last name,ID number\nZoë,O'Li,1\nSam,Lee,2\nSam,Lee,3\nBo,Ek,4\nAnn,Alee,5\nAnna,Lee,6";
    let authors = [
        ("4", "OLi Zoe"),
        ("7", "Sam Lee"),
        ("8", "Bo Ek"),
        ("9", "Bo Ek"),
        ("10", "Anna Lee"),
        ("5", "Cy Oh"),
    ];
    assert_eq!(matched(roster, Some(System::Moodle), &authors), "1 several shared shared 6 nobody");
}

#[test]
fn the_other_names_show_which_comes_first() {
    let roster = "First name,Last name,ID number\nLee,Kim,1\nKim,Lee,2\nBo,Ek,3\nŁucja,Søren,4";
    let matched = |other| matched(roster, Some(System::Moodle), &[("7", "Lee Kim"), ("8", other)]);
    assert_eq!(["Bo Ek", "Ek Bo", "Lucja Soren"].map(matched), ["1 3", "2 3", "several 4"]);
}

#[test]
fn an_id_with_somebody_elses_name_matches_nobody() {
    let text = "Identifier,Full name,Email address,Grade\nParticipant 7,Bo Ek,a@x,\nParticipant 8,Sam Lee,b@x,";
    assert_eq!(matched(text, Some(System::Moodle), &[("7", "Sam Lee")]), "several");
    assert_eq!(matched("SID,Name\n7,Bo Ek", Some(System::Gradescope), &[("7", "Al Oh")]), "nobody");
    let students = [("a@x", "Ek, Robert"), ("b@x", "Zoë Li")]
        .map(|(id, name)| roster::student(id, name).unwrap());
    let found = match_students(&roster::read(text, None).unwrap(), &students.each_ref());
    assert_eq!(found, [Ok(0), Err(Unmatched::OtherName("Sam Lee".into()))]);
}

#[test]
fn an_id_tells_namesakes_apart_and_is_looked_for_in_its_own_column() {
    let canvas =
        "Student,ID,SIS User ID,Section\n\"Lee, Sam\",1,2,A\n\"Lee, Sam\",2,1,A\n\"Ek, Bo\",3,4,A";
    let authors = [("1", "leesam"), ("2", "leesam"), ("4", "ekbo")];
    assert_eq!(matched(canvas, Some(System::Canvas), &authors), "2 1 nobody");
    assert_eq!(matched(canvas, Some(System::Gradescope), &authors), "1 2 4");
    assert_eq!(matched(canvas, None, &[("1", ""), ("2", ""), ("3", "")]), "2 1 4");
    let worksheet = "Identifier,Full name,Email address,Grade\nParticipant 7,Sam Lee,a@x,\nParticipant 8,Sam Lee,b@x,";
    assert_eq!(matched(worksheet, Some(System::Moodle), &[("8", "Sam Lee")]), "b@x");
}
