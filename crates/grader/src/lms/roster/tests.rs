use super::*;

fn students(text: &str, id_column: Option<&str>) -> Result<String, String> {
    let roster = read(text, id_column).map_err(|bad| bad.to_string())?;
    Ok(roster
        .entries
        .iter()
        .map(|it| &it.student)
        .map(|it| format!("{}={}", it.id, it.name))
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn every_way_of_saving_a_roster_reads_the_same() {
    for text in [
        "student,name\n007,Zoë Li\n042,Bo Ek",
        "CS 101, autumn\r\n\r\nNAME;Student ID\r\n;\r\nZoë Li;'007\r\n Bo Ek ;\"=\"\"042\"\"\"\r\n",
        "sep=\t\nFirst name\tSurname\tID number\tEmail address\nZoë\tLi\t007\tz@x\nBo\tEk\t042\tb@x\n",
        "Student,ID,SIS User ID,Section,HW1\n,,,,Manual Posting\n    Points Possible,,,,10\n\
             Zoë Li,91,007,A,\nBo Ek,92,042,A,\n\"Student, Test\",93,,A,\n",
        "First name,Last name,ID number,Username\nZoë,Li,,007\nBo,Ek,,042\n",
    ] {
        assert_eq!(students(text, None).as_deref(), Ok("007=Zoë Li 042=Bo Ek"), "{text}");
    }
}

#[test]
fn what_is_unclear_names_the_row_or_the_option() {
    for (text, cause) in [
        ("id\r\n\r\nab\r\n7\r\n\r\nAB\r\n", "row 6: the ID \"AB\" is on row 3 too"),
        ("name,id\nAl,1\nBo,\n", "row 3: the ID is blank"),
        ("id\n1.23E+11\n", "row 2: the ID \"1.23E+11\" has been rounded"),
        ("id,name\n1,Zo\u{fffd}\n", "row 2: the text is not UTF-8"),
        ("id,name\n1,\"Al\n2,Bo\n", "row 2: a cell holds a line break"),
        ("ID,Student ID\n1,2\n", "Choose one with --id-column"),
        ("name,code\nAl,1\n", "--id-column"),
        ("id\n", "no students"),
    ] {
        assert!(
            students(text, None).is_err_and(|bad| bad.contains(cause)),
            "{:?}",
            students(text, None)
        );
    }
    assert_eq!(students("name,code\nAl,1\n", Some("CODE")).as_deref(), Ok("1=Al"));
}

#[test]
fn each_system_is_known_and_its_extra_rows_are_skipped() {
    use System::*;
    for (system, text) in [
        (
            Some(Canvas),
            "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,HW5 (1)\n,,,,,,Manual Posting\n\
             Points Possible,,,,,,10\nLi,Zoë,91,007,zli,A,\nEk,Bo,042,,bek,A,\nStudent,Test,93,,ab12,A,",
        ),
        (
            Some(Canvas),
            "HW5 (1),Section,SIS Login ID,SIS User ID,ID,Student\nManual Posting,,,,,\n10,,,,,Puntos posibles\n\
             ,A,zli,007,91,Zoë Li\n,A,bek,042,92,Bo Ek\n,A,abcdef,,93,\"prueba, Estudiante de\"",
        ),
        (
            Some(Moodle),
            "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Aufgabe\n\
             Zoë,Li,007,,,z@x.edu,-\nBo,Ek,042,,,b@x.edu,-",
        ),
        (
            Some(Brightspace),
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#z,Li,Zoë,#\n#,#042,Ek,Bo,#",
        ),
        (
            Some(Blackboard),
            "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\nLi\tZoë\tz\t007\t\nEk\tBo\t042\t\t",
        ),
        (
            Some(Gradescope),
            "First Name,Last Name,SID,Email,Role\nPat,Oh,,p@x,Instructor\nZoë,Li,007,z@x,Student\n\
             Al,Um,5,a@x,TA\nBo,Ek,042,b@x,Student",
        ),
        (
            None,
            "Last Name,First Name,Email Address,HW5\nDate,,,1 May\nPoints,,,10\nLi,Zoë,007,\nEk,Bo,042,",
        ),
    ] {
        assert_eq!(students(text, None).as_deref(), Ok("007=Zoë Li 042=Bo Ek"), "{text}");
        assert_eq!(read(text, None).unwrap().system, system, "{text}");
    }
}

#[test]
fn a_real_student_is_never_taken_for_the_test_student() {
    let text = "Student,ID,SIS User ID,SIS Login ID,Section\n\"Testa, Ada\",1,,atesta,A";
    assert_eq!(students(text, None).as_deref(), Ok("1=Testa, Ada"));
}

#[test]
fn a_chosen_column_has_no_fallback() {
    let refusal = students("code,email\n1,a@x\n,b@x", Some("code")).unwrap_err();
    assert!(refusal.contains("row 3: the ID is blank"), "{refusal}");
}

#[test]
fn an_id_loses_its_decimals_in_every_column_of_ids() {
    let roster = read("Student,ID,SIS User ID,Section\nAl,100.0,7.00,1.0", None).unwrap();
    assert_eq!([1, 2, 3].map(|it| roster.entries[0].cell(it)), ["100", "7", "1.0"]);
    assert_eq!(students("id\n1.5\nv1.0\n1.000", None).as_deref(), Ok("1.5= v1.0= 1.000="));
}

#[test]
fn a_worksheets_columns_are_found_in_any_language() {
    for (text, student, expected) in [
        (
            "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,\
             Geändert (Abgabe),Geändert (Bewertung),Kommentar\n\
             Teilnehmer/in10,Zoë Li,007,z@x,Offen,\"24,00\",\"24,00\",Ja,-,-,5",
            "007=Zoë Li",
            "ID||Bewertung|Bestwertung|Geändert (Abgabe)|Geändert (Bewertung)",
        ),
        (
            "Identifiant;Nom complet;Courriel;Statut;Dès;Délai;Limite;Groupe;Note;Note maximale;Flux;\
             Modifiable;Remis;Texte;Noté\nParticipant7;Zoë Li;z@x;Remis;-;lundi 1 mars 2027, 12:00;-;\
             A;;20;Publié;Oui;lundi 1 mars 2027, 11:00;Voilà;-",
            "z@x=Zoë Li",
            "Identifiant|Groupe|Note|Note maximale|Remis|Noté",
        ),
        (
            "Identificador,Estado,Grupo,Calificación,Escala,Cambiable,Modificación (calificación)\n\
             Participante7,Enviado,A,,\"Mal\nBien\",Sí,",
            "Participante7=",
            "Identificador|Grupo|Calificación|||Modificación (calificación)",
        ),
    ] {
        let roster = read(text, None).unwrap();
        assert_eq!(roster.system, Some(System::Moodle));
        assert_eq!(students(text, None).as_deref(), Ok(student));
        let english =
            "identifier group grade maximumgrade lastmodifiedsubmission lastmodifiedgrade";
        let own = |it| roster.columns(&[it]).into_iter().map(|it| &roster.own_header[it]).join(",");
        assert_eq!(english.split(' ').map(own).join("|"), expected);
    }
}

#[test]
fn a_list_of_marks_is_not_taken_for_a_worksheet() {
    assert_eq!(read("id,section,mark,most\ns1,A,5,10\ns2,A,,10", None).unwrap().system, None);
}
