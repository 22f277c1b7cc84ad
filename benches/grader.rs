//! Times `grade program`: a class beside its compile time, and one program in each language.
//! It needs g++, Python, Java, Node and libfaketime.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rayon::prelude::*;

const STUDENTS: usize = 30;

fn submission(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/submissions").join(name);
    fs::read_to_string(path).unwrap()
}

/// The seconds that grading takes, and what it prints.
fn grade(folder: &Path, arguments: &str) -> (f64, String) {
    let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_bullpen")));
    command.args(["grade", "program"]).args(shlex::split(arguments).unwrap());
    let output = command.current_dir(folder).output().unwrap();
    (start.elapsed().as_secs_f64(), String::from_utf8(output.stdout).unwrap())
}

fn main() {
    let desk = tempfile::tempdir().unwrap();
    let (class, source) = (desk.path().join("class"), submission("homework.cpp"));
    fs::create_dir(&class).unwrap();
    let file = |student| class.join(format!("{student}.cpp"));
    for student in 0..STUDENTS {
        // Identical files would be graded once.
        fs::write(file(student), format!("// Student {student}\n{source}")).unwrap();
    }
    let start = Instant::now();
    (0..STUDENTS).into_par_iter().for_each(|student| {
        let built = desk.path().join(student.to_string());
        assert!(
            Command::new("g++").arg(file(student)).arg("-o").arg(built).status().unwrap().success()
        );
    });
    let compiling = start.elapsed().as_secs_f64();
    let grade_class = || {
        let (seconds, sheet) = grade(desk.path(), "--each class --build 'g++ -o hw {}' -- ./hw");
        assert_eq!(sheet.matches(",100,100,").count(), STUDENTS, "{sheet}");
        seconds
    };
    let grading = grade_class();
    println!(
        "{STUDENTS} in C++: compiled in {compiling:.1} s, graded in {grading:.1} s, {:.1} times",
        grading / compiling
    );
    for (place, line) in
        [("start", "srand("), ("first guess", "bulls += "), ("repeats", "cout << \"Each")]
    {
        let hanging = source.replace(line, &format!("for (;;) if (rand() < 0) {line}"));
        fs::write(file(STUDENTS), hanging).unwrap();
        println!("One more that hangs at the {place} adds {:.1} s", grade_class() - grading);
    }
    for (name, arguments) in [
        ("program.py", "-- python3 program.py clock-seed"),
        ("homework.mjs", "-- node homework.mjs"),
        ("Main.java", "--build 'javac Main.java' -- java Main"),
    ] {
        fs::write(desk.path().join(name), submission(name)).unwrap();
        let (seconds, report) = grade(desk.path(), arguments);
        assert!(report.starts_with("Score: 100%"), "{report}");
        println!("{name}: {seconds:.1} s");
    }
}
