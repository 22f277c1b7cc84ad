//! Times `grade program`: a class beside its compile time, and a class in each language.
//! It needs Linux, g++, Python, Java, Node and libfaketime.

use std::env;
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
const SMALL_CLASS: usize = 12;
const TICKS_PER_SECOND: f64 = 100.0;

/// A right program, and four faults as its old text and the new. The last is in the random code.
type Language = (&'static str, [(&'static str, &'static str); 4]);

const LANGUAGES: [Language; 4] = [
    (
        "homework.cpp",
        [
            ("length > 5", "length > 6"),
            ("if (repeats)", "if (repeats > 1)"),
            ("place && found", "place && place && found"),
            ("% 10", "% 9"),
        ],
    ),
    (
        "program.py",
        [
            ("        5,", "5, 6,"),
            ("< len(guess):", "< len(guess) - 1:"),
            ("set(code) &", "set(code[1:]) &"),
            ("0123456789", "012345678"),
        ],
    ),
    (
        "Main.java",
        [
            ("length > 5", "length > 6"),
            ("count() < length", "count() < length - 1"),
            ("found >= 0", "found > 0"),
            ("0123456789", "012345678"),
        ],
    ),
    (
        "homework.mjs",
        [
            ("4, 5]", "4, 5, 6]"),
            (".size < length) console", ".size < length - 1) console"),
            ("code.includes", "code.slice(1).includes"),
            ("10 * Math", "9 * Math"),
        ],
    ),
];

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

/// Times classes in C++ beside their compile time, and what a program that hangs adds.
fn time_pipeline() {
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
}

/// Times a class of right programs, and then a class in which one program in three has a fault.
fn time_language(&(file, faults): &Language) {
    let (desk, right) = (tempfile::tempdir().unwrap(), submission(file));
    let comment = if file.ends_with(".py") { "#" } else { "//" };
    for (kind, faults) in [("right", &[][..]), ("mixed", &faults[..])] {
        for student in 0..SMALL_CLASS {
            let source =
                faults.get(student).map_or(right.clone(), |(old, new)| right.replace(old, new));
            let folder = desk.path().join(format!("{kind}/{student}"));
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(file), format!("{source}{comment} {kind} {student}\n")).unwrap();
        }
        let before = processor_seconds();
        let (seconds, sheet) =
            grade(desk.path(), &format!("--each {kind} --reports {kind}-reports"));
        assert_eq!(sheet.matches(",100,100,").count(), SMALL_CLASS - faults.len(), "{sheet}");
        let [wall, processor] =
            [seconds, processor_seconds() - before].map(|it| it / SMALL_CLASS as f64);
        println!("{file}, {kind}: {wall:.2} s a student, and {processor:.2} s of processor time");
    }
}

/// The processor time of this process's finished children.
fn processor_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let children = stat.rsplit(')').next().unwrap().split_whitespace().skip(13).take(2);
    children.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_PER_SECOND
}

/// `cargo bench --bench grader -- .py` times only the languages whose files end so.
fn main() {
    let only = env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    LANGUAGES.iter().filter(|it| it.0.ends_with(&only)).for_each(time_language);
    if only.is_empty() {
        time_pipeline();
    }
}
