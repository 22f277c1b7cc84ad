//! Lists as teachers paste them, and the public names that their pupils get.

use super::*;
use crate::message::Surname;

fn read(text: &str, surname: Option<Surname>) -> Vec<Listed> {
    read_pasted(&text.lines().map(String::from).collect_vec(), surname).unwrap()
}

fn names(text: &str, taken: &[&str]) -> String {
    let taken = taken.iter().map(|it| it.parse().unwrap()).collect_vec();
    short_names(&read(text, None).iter().collect_vec(), taken.iter()).iter().join(" ")
}

#[test]
fn every_layout_of_a_list_gives_the_same_pupils() {
    for text in [
        "Zoë Lee\n\n  Bob   O'Ray \n",
        "Class 9B\n1. Zoë Lee\n2) Bob O'Ray",
        "Names:\n• Zoë Lee\n-\tBob O'Ray",
        "Name\nLee, Zoë\nO'Ray, Bob",
        "Zoë\tLee\t9B\nBob\tO'Ray\t9B",
        "1\tLee, Zoë\tFemale\t2012\n2\tO'Ray, Bob\tMale\t2012",
        "Register\nSurname\tForename\tID\nLee\tZoe\u{308}\t007\nO'Ray\tBob\t\nLee\tZoë\t007",
        "\u{feff}ID,Student name\n1,\"Lee, Zoë\"\n2,\"O'Ray, Bob\"",
        "Zoë Lee; Bob O'Ray",
        "Zoë Lee,zoe@example.org\nBob O'Ray,bob@example.org",
        "Zoë Lee <zoe@example.org>; Bob O'Ray <bob@example.org>",
        "Zoë Lee zoe@example.org\nBob O'Ray (bob@example.org)",
        "Zoë Lee,Female\nBob O'Ray,Male",
        "First name,Last name,Note\nZoë,Lee,front row; glasses\nBob,O'Ray,",
        "Nom;Prénom\nLee;Zoë\nO'Ray;Bob",
        "Last name, First name\tForm\nLee, Zoë\t9B\nO'Ray, Bob\t9B",
        "Student\tID\nPoints Possible\t\nLee, Zoë\t1\nO'Ray, Bob\t2\nStudent, Test\t3",
    ] {
        let people = read(text, None);
        let found = people.iter().map(|it| (&*it.first, &*it.full_name)).collect_vec();
        assert_eq!(found, [("Zoë", "Zoë Lee"), ("Bob", "Bob O'Ray")], "{text}");
    }
    for text in ["Lee Zoë", "Lee\tZoë"] {
        assert_eq!(read(text, Some(Surname::First))[0].full_name, "Zoë Lee");
    }
    assert!(read_pasted(&["Name".into(), "12".into()], None).is_err());
}

#[test]
fn a_public_name_shows_no_more_than_it_must() {
    for (text, taken, expected) in [
        ("Ann Lee\nann Ray\nBob Ray", &[][..], "Ann_L ann_R Bob"),
        ("Ann Lee\nAnn Lam\nAnn Ray", &[], "Ann_Le Ann_La Ann_R"),
        ("Ann Lee\nAnn Lee\nJo\nJo", &[], "Ann_L Ann_L2 Jo Jo2"),
        ("Ann Moss\nBob Ray", &["Ann_L", "Bob"], "Ann_M Bob_R"),
        ("DUPONT Marie-Claire\nJJ Smith\n李小龍\nمحمد علي", &[], "Marie-Claire JJ 李小龍 محمد"),
        (
            "Oluwaseyifunmilayoade Ige\nOluwaseyifunmilayoade Oni",
            &[],
            "Oluwaseyifunmilayo_I Oluwaseyifunmilayo_O",
        ),
    ] {
        assert_eq!(names(text, taken), expected);
    }
}

#[test]
fn a_pupil_is_recognised_in_another_layout_or_spelling() {
    for (seated, text, expected) in [
        ("Bob O'Ray", "O’RAY, Bob", &[true][..]),
        ("Bob O'Ray", "bob o'ray\t10024", &[true]),
        ("Bob O'Ray", "Bob Ray", &[false]),
        ("Seán O'Brien", "O’Brien, Sean", &[true]),
        ("Jurgen Muller", "Müller, Jürgen", &[true]),
        ("Łukasz Sørensen", "Lukasz Sorensen", &[true]),
        ("Seán Lee", "Sean Lee\nSeán Lee", &[false, true]),
        ("कमल राय", "कमला राय", &[false]),
    ] {
        let full_name = Some(seated.into());
        let pupil = Pupil { name: "Bob".parse().unwrap(), full_name, student: None, salt: 0 };
        let pupils = [(0, pupil)].into();
        let found = recognise(&read(text, None), &pupils);
        assert_eq!(found.iter().map(Option::is_some).collect_vec(), expected, "{text}");
    }
}
