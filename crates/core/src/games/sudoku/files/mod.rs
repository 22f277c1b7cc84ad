//! Named puzzles, made from the text of a folder's files.
//!
//! Files are parsed at once and solved only when asked for, so a large collection opens quickly.

mod errors;
mod formats;
pub mod kept_game;
mod lines;
mod pasted;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use strum::VariantArray;

use self::errors::Located;
pub use self::errors::{BadFile, Problem};
use self::formats::Draft;
pub use self::formats::{write_givens, write_solution};
pub use self::pasted::{BadPaste, read_pasted};
use super::messages::{PuzzleRow, Reply};
use crate::games::sudoku::{Level, PUZZLE1, Puzzle};
use crate::protocol::{Envelope, ErrorCode, Refusal, normalize, quote};

/// The extensions of the files that may hold puzzles.
pub const EXTENSIONS: [&str; 8] = ["txt", "csv", "tsv", "sdk", "sdm", "ss", "opensudoku", "xml"];
/// How many puzzles `PUZZLES` lists at a time. Three columns of twenty fill a terminal.
const PAGE: usize = 60;

/// A file's name, and its text or why it has none.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub content: Result<String, String>,
}

impl File {
    /// Whether a player would ask for both by one name.
    pub fn is_named_like(&self, other: &Self) -> bool {
        key(self.stem()) == key(other.stem())
    }

    fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    fn text(&self) -> Result<&str, Located> {
        self.content.as_deref().map_err(|why| Problem::Unreadable(why.clone()).into())
    }

    /// Whether the file holds a puzzle. Its name may end in S or P by chance, as `puzzles.txt`
    /// does, which would otherwise mark it as a solution or a kept game.
    fn is_puzzle_itself(&self) -> bool {
        let Ok(text) = self.text() else { return false };
        // A solution with a digit missing must not be taken for a puzzle.
        let is_open = |draft: &Draft| draft.givens.as_ref().is_ok_and(|it| it.empty().len() > 9);
        formats::empty_cells(text) > 9 || formats::read(text).iter().any(is_open)
    }

    fn is_solution_itself(&self) -> bool {
        let is_one_grid = |text| matches!(formats::read(text)[..], [Draft { givens: Ok(_), .. }]);
        self.stem().ends_with(['S', 's'])
            && self.text().is_ok_and(is_one_grid)
            && !self.is_puzzle_itself()
    }
}

/// Something in the folder that gives no puzzle, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

/// Equal for names that differ only in letter case, spacing or a typed extension.
fn key(name: &str) -> String {
    let name = protocol_name(normalize(name).trim()).to_lowercase();
    let stem = name.rsplit_once('.').filter(|(_, ending)| EXTENSIONS.contains(ending));
    stem.map_or(name.as_str(), |(stem, _)| stem).to_owned()
}

fn protocol_name(stem: &str) -> String {
    stem.replace(|c: char| c.is_whitespace() || c.is_control() || c == '=', "_")
}

/// One puzzle in the library, which may yet prove faulty.
pub struct Item {
    pub name: String,
    file: Arc<str>,
    draft: Draft,
    solution: Option<Arc<File>>,
}

impl Item {
    pub fn puzzle(&self) -> Result<Puzzle, BadFile> {
        let blame = |problem| Located { line: self.draft.line, problem }.within(&self.file);
        let givens = self.draft.givens.clone().map_err(|bad| bad.within(&self.file))?;
        let verdict = Puzzle::new(givens);
        if let Some(file) = self.solution.as_ref().filter(|_| givens.clash().is_none()) {
            let stated = file.text().and_then(formats::read_solution);
            let stated = stated.map_err(|bad| bad.within(&file.name))?;
            let unsolved = verdict.iter().flat_map(|it| it.solution().differences(&stated).first());
            if let Some(cell) = givens.differences(&stated).iter().chain(unsolved).next() {
                return Err(blame(Problem::WrongSolution { file: file.name.clone(), cell }));
            }
        }
        Ok(verdict.map_err(|flaw| blame(flaw.into()))?.named(&self.name))
    }

    /// The puzzle's name in the course's program, which keeps any spaces.
    pub fn course_name(&self) -> &str {
        let stem = self.file.rsplit_once('.').map(|(stem, _)| stem);
        stem.filter(|stem| protocol_name(stem) == self.name).unwrap_or(&self.name)
    }
}

#[derive(Default)]
pub struct Library {
    items: Vec<Item>,
    index: HashMap<String, usize>,
    /// The kept games, by their puzzles' keys.
    kept: HashMap<String, File>,
    skipped: Vec<Skipped>,
}

impl Library {
    pub fn built_in() -> Self {
        Self::new(Self::built_in_files(), Vec::new())
    }

    pub fn built_in_files() -> Vec<File> {
        let file = |name: String, grid: String| File { name, content: Ok(grid) };
        let generated = Level::VARIANTS.iter().flat_map(|&level| {
            (1..=2).map(move |seed| {
                let givens = Puzzle::seeded(level, seed).givens().to_string();
                file(format!("{level}{seed}"), givens)
            })
        });
        [file("puzzle1".into(), PUZZLE1.into())].into_iter().chain(generated).collect()
    }

    /// Builds a library from a folder's files. `skipped` lists the folder's other contents.
    pub fn new(files: Vec<File>, skipped: Vec<Skipped>) -> Self {
        let mut library = Self { skipped, ..Self::default() };
        let (mut solutions, mut drafted) = (HashMap::new(), Vec::new());
        let stems: Vec<_> = files.iter().map(|file| key(file.stem())).collect();
        let is_stem: HashSet<_> = stems.iter().map(String::as_str).collect();
        for (file, stem) in files.into_iter().zip(&stems) {
            let owner = |suffix| {
                stem.strip_suffix(suffix)
                    .filter(|it| is_stem.contains(it) && !file.is_puzzle_itself())
            };
            if let Some(owner) = owner('s') {
                if let Some(other) = solutions.insert(owner, Arc::new(file)) {
                    library.skip(&other, format!("{owner} has another solution file"));
                }
            } else if let Some(owner) = owner('p') {
                library.skip(&file, format!("its name makes it a kept game of {owner}"));
                library.kept.insert(owner.into(), file);
            } else if file.is_solution_itself() {
                library.skip(&file, "it is a solution, and its puzzle is not here".into());
            } else {
                let unread = |bad| vec![Draft::faulty(bad)];
                drafted.push((file.text().map_or_else(unread, formats::read), file, stem));
            }
        }
        // Single puzzles come first, or a collection would push them off the first page.
        drafted.sort_by_key(|(drafts, ..)| drafts.len() > 1);
        for (drafts, file, stem) in drafted {
            let (name, is_single) = (protocol_name(file.stem()), drafts.len() == 1);
            let solution = is_single.then(|| solutions.remove(stem.as_str())).flatten();
            let file: Arc<str> = file.name.into();
            for (draft, number) in drafts.into_iter().zip(1..) {
                let name = if is_single { name.clone() } else { format!("{name}-{number}") };
                library.add(Item { name, file: file.clone(), draft, solution: solution.clone() });
            }
        }
        for (owner, file) in solutions {
            library.skip(&file, format!("it reads as a solution, and {owner} is not one puzzle"));
        }
        library.skipped.sort();
        library
    }

    fn skip(&mut self, file: &File, reason: String) {
        self.skipped.push(Skipped { file: file.name.clone(), reason });
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Whether any file holds a readable grid, even one that is not a valid puzzle.
    pub fn has_grids(&self) -> bool {
        self.items.iter().any(|item| item.draft.givens.is_ok())
    }

    fn add(&mut self, mut item: Item) {
        if *self.index.entry(key(&item.name)).or_insert(self.items.len()) != self.items.len() {
            item.draft.givens = Err(Problem::SameName.into());
        }
        self.items.push(item);
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn find(&self, name: &str) -> Result<&Item, Refusal> {
        self.index.get(&key(name)).and_then(|&index| self.items.get(index)).ok_or_else(|| {
            let some: Vec<_> = self.playable(0).take(3).map(|(name, _)| name).collect();
            let hint = match some[..] {
                [] => "There are no puzzles here.".into(),
                _ => format!("The list starts: {}.", some.join(", ")),
            };
            ErrorCode::NoPuzzle.because(format!("There is no puzzle {}. {hint}", quote(name)))
        })
    }

    /// The file that holds a puzzle's kept game.
    pub fn kept(&self, name: &str) -> Option<&File> {
        self.kept.get(&key(name))
    }

    /// The reply to `PUZZLES`. Pages count from 1.
    pub fn list(&self, page: usize) -> Envelope<Reply> {
        let pages = self.items.len().div_ceil(PAGE).max(1);
        let page = page.clamp(1, pages);
        let playable: Vec<_> = self.playable(page - 1).collect();
        let labels: Vec<_> =
            playable.iter().map(|(name, level)| format!("{name} ({level})")).collect();
        let width = labels.iter().map(|label| label.chars().count() + 2).max().unwrap_or(1);
        let lines = labels.chunks((80 / width).max(1)).map(|labels| {
            labels
                .iter()
                .map(|label| format!("{label:width$}"))
                .collect::<String>()
                .trim_end()
                .to_owned()
        });
        let row = |&(name, level): &(&str, _)| PuzzleRow { name: name.into(), level };
        let rows = playable.iter().map(row).collect();
        let more = if page < pages { format!(", or PUZZLES {}", page + 1) } else { String::new() };
        Envelope::new(Reply::Puzzles { count: playable.len(), page, pages, rows })
            .with_lines(lines)
            .with_prose(format!("Type NEW puzzle=NAME{more}."))
    }

    /// The puzzles on a page that have no fault.
    fn playable(&self, page: usize) -> impl Iterator<Item = (&str, Level)> {
        let items = self.items.iter().skip(page * PAGE).take(PAGE);
        items.filter_map(|item| Some((item.name.as_str(), item.puzzle().ok()?.level())))
    }
}
