use std::fs;

use super::*;
use crate::language::Toolchain;

const C: &str = "int main(void) { return 0; }";

/// The commands, and a question mark if the choice is in doubt.
fn chosen(files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let mut found = sources::read(folder.path()).unwrap();
    sources::rename(folder.path(), &mut found, &[]).unwrap();
    let Some(choice) = choose(&found, Hints { own: &["hw4"], other: &["hw3"] }) else {
        return "none".into();
    };
    let Commands { build, mut run } = choice.commands(false);
    // Only some systems give Java its encoding as options.
    let build = build.map(|it| it.replace(" -encoding UTF-8", ""));
    run.retain(|it| !it.ends_with(".encoding=UTF-8"));
    let doubt = if choice.rivals.is_empty() { "" } else { "?" };
    format!("{}; {}{doubt}", build.unwrap_or_default(), run.join(" "))
}

#[test]
fn a_tool_is_known_whatever_its_folder_or_version() {
    for word in ["python3", "/opt/bin/python3.12", "g++-13", "node.exe"] {
        assert!(Toolchain::of(word).is_some(), "{word}");
    }
    for word in ["./a.out", "python_game.py", "go.mod", ""] {
        assert!(Toolchain::of(word).is_none(), "{word}");
    }
}

#[test]
fn the_program_is_found_among_what_students_hand_in() {
    let uses_header = format!("#include \"Game.h\"\n{C}");
    let includes_source = format!("#include \"game.cpp\"\n{C}");
    let java = "package a.b;\n// public class No {\nclass Aid { public class In {} }\n\
        public final class Bulls { Game g; public static void main(String[] a) {} }";
    for (files, expected) in [
        (&[("hw4-1.CPP", C)][..], "g++ ./hw4-1.cpp -lm; ./a.out"),
        (&[("hw4.c.TXT", C), ("notes.txt", "")], "gcc ./hw4.c -lm; ./a.out"),
        (&[("hw3.cpp", &uses_header), ("HW_4.cpp", C)], "g++ ./HW_4.cpp -lm; ./a.out"),
        (&[("a.cpp", C), ("b.cpp", "int main() {}")], "g++ ./a.cpp -lm; ./a.out?"),
        (&[("a.cpp", C), ("old/a.cpp", C)], "g++ ./a.cpp -lm; ./a.out"),
        (
            &[
                ("src/main.cpp", &uses_header),
                ("src/game.cpp", "// int main() {"),
                ("inc/game-2.h", ""),
            ],
            "g++ -I./inc/ ./src/game.cpp ./src/main.cpp -lm; ./a.out",
        ),
        (&[("main.cpp", &includes_source), ("game.cpp", "")], "g++ ./main.cpp -lm; ./a.out"),
        (
            &[("hw3/m.c", "int main() {}"), ("hw3/g.c", ""), ("hw4/m.c", C), ("hw4/g.c", "")],
            "gcc ./hw4/g.c ./hw4/m.c -lm; ./a.out",
        ),
        (
            &[
                ("x-1.java", java),
                ("Game.java", "class Game { static void main() {} }"),
                ("GameTest.java", ""),
            ],
            "javac -d . ./Game.java ./Bulls.java; java -cp . a.b.Bulls",
        ),
        (
            &[
                ("play.py", "import os, rules"),
                ("rules-1.py", "x"),
                ("test_play.py", "import play"),
            ],
            "; python3 ./play.py",
        ),
        (&[("a.js", "require('./b')"), ("b.js", "1"), ("node_modules/c.js", "1")], "; node ./a.js"),
        (
            &[("main.py", "1"), ("old/hw4.py", "22"), ("hw4_starter.py", "33")],
            "; python3 ./main.py",
        ),
        (&[("hw4/hw3.py", "11"), ("hw4/bulls.py", "2")], "; python3 ./hw4/bulls.py"),
        (&[("hw4.c", C), ("hw3_functions.c", "")], "gcc ./hw4.c -lm; ./a.out"),
        (
            &[("hw3.java", java), ("hw4.java", java)],
            "javac -d . ./hw4/Bulls.java; java -cp . a.b.Bulls",
        ),
        (&[("main.cpp", "#include \"game.h\""), ("game.h", C)], "g++ -I./ ./main.cpp -lm; ./a.out"),
        (
            &[("a.c", "#include \"b.h\""), ("b.h", "#include \"c.h\""), ("c.h", C), ("d.c", "")],
            "gcc -I./ ./a.c ./d.c -lm; ./a.out",
        ),
        (
            &[("hw4.cpp", "#include \"game.cpp\""), ("game.cpp", C), ("hw3.cpp", "int main() {}")],
            "g++ ./hw4.cpp -lm; ./a.out",
        ),
        (
            &[("main.cpp", &uses_header), ("Game.cpp", "#include \"Game.h\""), ("Game.h", C)],
            "g++ -I./ ./Game.cpp ./main.cpp -lm; ./a.out",
        ),
        (&[("a.cpp", "int _tmain(int n, _TCHAR* a[]) {}")], "g++ ./a.cpp -lm; ./a.out"),
        (&[("game.h", C), ("notes.txt", "")], "none"),
    ] {
        assert_eq!(chosen(files), expected);
    }
}
