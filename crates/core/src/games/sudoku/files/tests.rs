use itertools::Itertools;

use super::*;
use crate::games::sudoku::Move;

fn puzzle1() -> Puzzle {
    Puzzle::new(PUZZLE1.parse().unwrap()).unwrap().named("p")
}

fn library(files: &[(&str, &str)]) -> Library {
    let file = |&(name, text): &(&str, &str)| File { name: name.into(), content: Ok(text.into()) };
    Library::new(files.iter().map(file).collect(), Vec::new())
}

fn load(files: &[(&str, &str)]) -> Result<Puzzle, String> {
    library(files).find("P").unwrap().puzzle().map_err(|bad| bad.to_string())
}

fn names(files: &[(&str, &str)]) -> Vec<String> {
    library(files).items().iter().map(|item| item.name.clone()).collect()
}

#[test]
fn every_way_of_saving_a_puzzle_loads_the_same() {
    let givens = write_givens(puzzle1().givens());
    let rows = write_solution(puzzle1().givens());
    let solution = write_solution(puzzle1().solution());
    let spread = |text: &str, gap| {
        let line = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(gap) + "\n";
        text.lines().map(line).collect::<String>()
    };
    for text in [
        givens.trim_end().to_owned(),
        givens.replace('\n', " \r\n\r\n"),
        givens.replace('\n', "\r"),
        format!("Puzzle 1\nrow,column,digit\n{}", spread(&givens, ",")),
        rows.replace('.', "0"),
        format!("Grid 01\n{}", spread(&rows, " | ").replace('\n', "\n--+--\n")),
        spread(&rows, ";").replace('.', ""),
        rows.replace('.', "X").replace('8', "８"),
        spread(&rows, ",").replace('.', "").replace('8', "8.0"),
        spread(&rows, ",")
            .lines()
            .map(|it| format!("{},{}", &it[..6], &it[6..]).replace('.', ""))
            .join("\n"),
        rows.replace('.', "-"),
        spread(&rows, "\t").replace('.', ""),
        spread(&rows, "\t").replace('.', "").lines().map(str::trim_end).join("\n"),
        spread(&rows, ",")
            .replace('.', "")
            .lines()
            .map(|it| format!(",{it},\n,,,,,,,,,,"))
            .join("\n"),
        format!(
            "*-----------*\n{}",
            rows.lines().map(|it| format!("|{it}|\n---|---|---")).join("\n")
        ),
        format!(
            "2027-01-02\n{rows}\n{solution}Difficulty: Easy\n1 puzzle generated in 0.01 seconds."
        ),
        format!("Puzzle,Solution,Givens,\n{PUZZLE1},{},28,\n", puzzle1().solution()),
        format!("{PUZZLE1}\n{}\n", puzzle1().solution()),
        format!(
            "<?xml version='1.0'?>\n<pack>\n<game data='{}'/></pack>",
            PUZZLE1.replace('.', "0")
        ),
        format!("# comment\n00af3 {PUZZLE1} 1.2\n"),
    ] {
        assert_eq!(load(&[("p.TXT", &text)]), Ok(puzzle1()), "{text}");
    }
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause() {
    let givens = write_givens(puzzle1().givens());
    let solution = write_solution(puzzle1().solution());
    let fault = |givens: &str, solution: &str| load(&[("p.txt", givens), ("pS.txt", solution)]);
    for (fault, start) in [
        (fault(&format!("{givens}125B"), &solution), "p.txt, line 29: expected a row, a column"),
        (fault(&format!("{givens}119"), &solution), "p.txt, line 29: row 1, column 1 is given two"),
        (fault(&format!("{givens}128"), &solution), "p.txt: the 8 at row 1, column 1 clashes"),
        (
            fault(&format!("{givens}122"), &solution),
            "p.txt: it disagrees with pS.txt at row 1, column 2",
        ),
        (fault("118", &solution), "p.txt: it has several solutions"),
        (fault("", &solution), "p.txt: there is nothing in it"),
        (fault(&givens, &solution[1..]), "pS.txt, line 1: expected a row of nine"),
        (fault(&givens, &solution[10..]), "pS.txt, line 1: a grid has nine rows, and this has 8"),
        (fault(&givens, &solution.replacen('6', "0", 1)), "p.txt: it disagrees with pS.txt"),
        (load(&[("p.txt", &format!("{givens}122"))]), "p.txt: it has no solution"),
    ] {
        assert!(fault.as_ref().is_err_and(|fault| fault.starts_with(start)), "{start}: {fault:?}");
    }
}

#[test]
fn solutions_and_kept_games_are_not_puzzles_but_names_that_end_alike_are() {
    let solution = write_solution(puzzle1().solution());
    let two = format!("{PUZZLE1}\n12345\n");
    let files = [
        ("puzzle.txt", PUZZLE1),
        ("puzzles.txt", &two),
        ("my a.txt", PUZZLE1),
        ("MY As.txt", &solution),
        ("my aP.txt", "my a\n0\n1\n126\n"),
        ("lostS.txt", &solution),
    ];
    assert_eq!(names(&files), ["puzzle", "my_a", "puzzles-1", "puzzles-2"]);
    assert!(library(&files).find("puzzles-1").unwrap().puzzle().is_ok());
    assert_eq!(library(&files).find("My A.txt").unwrap().course_name(), "my a");
    assert!(library(&files).kept("MY_A").is_some());
}

fn verdicts(text: &str) -> Vec<String> {
    let verdict = |item: &Item| item.puzzle().map_or_else(|bad| bad.to_string(), |_| "ok".into());
    library(&[("p.txt", text)]).items().iter().map(verdict).collect()
}

#[test]
fn a_file_holds_several_grids_and_a_faulty_one_costs_only_itself() {
    let other = Puzzle::seeded(Level::Easy, 1);
    let [a, b, a_solved, b_solved] =
        [puzzle1().givens(), other.givens(), puzzle1().solution(), other.solution()]
            .map(write_solution);
    for text in [
        format!("Grid 01\n{a}Grid 02\n{b}"),
        format!("1.\n{a}2.\n{b}"),
        format!("{a}{b}"),
        format!("{a}\n{a_solved}\n{b}\n{b_solved}"),
        format!("{a}\n{b}\nAnswers\n{a_solved}\n{b_solved}"),
        format!("<a><game data=\"{PUZZLE1}\"/><game data=\"{}\"/></a>", other.givens()),
    ] {
        assert_eq!(verdicts(&text), ["ok", "ok"], "{text}");
    }
    assert_eq!(
        verdicts(&format!("{}\n{b}", &a[10..])),
        ["p.txt, line 1: a grid has nine rows, and this has 8.", "ok"]
    );
    assert_eq!(
        verdicts(&format!("One\n{a}Two\nO{}", &b[1..])),
        ["ok", "p.txt, line 12: expected a row of nine cells."]
    );
    assert_eq!(
        verdicts(&format!("a1f {PUZZLE1} 1.2\nb2e {} 3.4", &PUZZLE1[1..])),
        ["ok", "p.txt, line 2: expected a grid of 81 cells."]
    );
    assert_eq!(
        verdicts(&format!("{a}\n{b_solved}")),
        ["ok", "p.txt, line 11: it has no empty cell."]
    );
}

#[test]
fn a_spreadsheets_row_with_no_givens_is_still_a_row() {
    let mut givens = *puzzle1().solution();
    (36..45).for_each(|index| givens[crate::games::sudoku::Cell::at(index)] = None);
    let sheet = write_solution(&givens).lines().map(|row| row.chars().join(",")).join("\n");
    assert_eq!(load(&[("p.csv", &sheet.replace('.', ""))]).unwrap().givens(), &givens);
}

#[test]
fn every_file_is_a_puzzle_a_fault_a_solution_in_use_or_listed_as_skipped() {
    let (rows, solution) =
        (write_solution(puzzle1().givens()), write_solution(puzzle1().solution()));
    let two = format!("{rows}{rows}");
    let library = library(&[
        ("math.txt", &rows),
        ("maths.txt", &rows[10..]),
        ("mathP.txt", "math\n0\n0\n"),
        ("lostS.txt", &solution),
        ("set.txt", &two),
        ("setS.txt", &solution),
    ]);
    assert!(library.find("math").unwrap().puzzle().is_ok());
    assert_eq!(library.find("maths").unwrap().puzzle().unwrap_err().problem, Problem::BadRows(8));
    let skipped: Vec<_> = library.skipped().iter().map(|it| it.file.as_str()).collect();
    assert_eq!(skipped, ["lostS.txt", "mathP.txt", "setS.txt"]);
}

fn read_kept(text: &str) -> Result<(crate::games::sudoku::Game, usize), String> {
    let file = File { name: "pP.txt".into(), content: Ok(text.into()) };
    kept_game::read(&file, Arc::new(puzzle1())).map_err(|bad| bad.to_string())
}

#[test]
fn a_kept_game_loads_whole_or_not_at_all() {
    let (game, skipped) = read_kept("P\r\n-16\r\n4\r\n119\r\n015\r\n122\r\n126").unwrap();
    assert_eq!((game.score(), game.tries(), skipped), (-16, 2, 2));
    assert_eq!(kept_game::write("p", &game).0, "p\n-16\n2\n122\n126\n");
    for (text, cause) in [
        ("q\n0\n1\n126\n", "another puzzle"),
        ("p\nten\n1\n126\n", "line 2: expected a score"),
        ("p\n0\n2\n126\n", "should hold 2 entries, and holds 1"),
        ("p\n0\n2\n126\n14", "line 5: expected an entry"),
        ("p\n0\n", "a count of entries"),
    ] {
        assert!(read_kept(text).is_err_and(|fault| fault.contains(cause)), "{text}");
    }
}

#[test]
fn a_long_game_is_kept_within_what_the_original_can_load() {
    let (mut game, _) = read_kept("p\n0\n1\n141\n").unwrap();
    for digit in (1..=9).cycle().take(200) {
        game.apply(Move::Write(format!("12{digit}").parse().unwrap())).unwrap();
    }
    let (text, dropped) = kept_game::write("p", &game);
    let (reloaded, _) = read_kept(&text).unwrap();
    assert_eq!((reloaded.grid(), reloaded.tries(), dropped), (game.grid(), 159, 42));
}
