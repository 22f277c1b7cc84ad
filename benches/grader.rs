//! Times `grade program`: a class beside its compile time, and one program in each language.
//! It needs g++, Python, Java, Node and libfaketime.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rayon::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const STUDENTS: usize = 30;
const LARGE_CLASS: usize = 300;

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

/// A large class as Canvas hands it out, each student with a flowchart beside their program.
fn from_a_zip(desk: &Path, source: &str, seconds_to_compile: f64) {
    let mut zip = ZipWriter::new(File::create(desk.join("class.zip")).unwrap());
    let mut roster = String::from("Student,ID,Section\n");
    for id in 0..LARGE_CLASS {
        roster += &format!("Student {id},{id},A\n");
        for (name, text) in
            [("1_hw4.cpp", format!("// {id}\n{source}")), ("2_chart.pdf", "x".repeat(1 << 20))]
        {
            zip.start_file(format!("student_{id}_{id}{name}"), SimpleFileOptions::default())
                .unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
    fs::write(desk.join("roster.csv"), roster).unwrap();
    let arguments =
        "--each class.zip --roster roster.csv --upload upload.csv --feedback feedback.zip";
    let [(seconds, sheet), (again, _)] = [(); 2].map(|()| grade(desk, arguments));
    assert_eq!(sheet.matches(",100,100,").count(), LARGE_CLASS, "{sheet}");
    let times = seconds / seconds_to_compile / LARGE_CLASS as f64;
    println!(
        "{LARGE_CLASS} from a zip: {seconds:.1} s, {times:.1} times their compiling; again {again:.2} s"
    );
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
        let (seconds, sheet) = grade(
            desk.path(),
            "--each class --reports small --fresh --build 'g++ -o hw {}' -- ./hw",
        );
        assert_eq!(sheet.matches(",100,100,").count(), STUDENTS, "{sheet}");
        seconds
    };
    let grading = grade_class();
    println!(
        "{STUDENTS} in C++: compiled in {compiling:.1} s, graded in {grading:.1} s, {:.1} times",
        grading / compiling
    );
    from_a_zip(desk.path(), &source, compiling / STUDENTS as f64);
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
