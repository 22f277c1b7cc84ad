//! Finds a roster's ID, login or name in the name of a folder or a file.
//!
//! This one rule serves every download that has no layout of its own, such as Schoology's
//! `Li, Zoë - 00123`, GitHub Classroom's `hw5-zoeli` and a teacher's `zli_hw5`.

use std::ops::Range;
use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use itertools::Itertools;
use regex::{Match, Regex};

use super::lookup::Lookup;
use super::spelling::{are_clearly_different, has_digit, is_capitalised, is_number};
use super::unmatched::Unmatched;
use crate::lms::roster::Roster;

/// Text with more words than this is not searched, which bounds the work for each folder.
const MAX_WORDS: usize = 24;
/// The shortest ID that counts among other words. A shorter number is likely to be a day or a
/// version, and a shorter login is likely to be somebody's initials.
const SHORTEST_ID: usize = 3;

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\p{L}\p{N}\p{M}]+"));
static COMMON_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?ix)^(?: (?: hw|homework|assignment|lab|project|part|version|revision|attempt|v
                      | main|src|test|readme|solution|final|late|class|files|submitted|submissions )
                    [0-9]{0,2}
                  | 20[23][0-9] (?:[01][0-9][0-3][0-9])? )$",
    )
});
/// A number after one of these words is not an ID, as in `Team 101`.
static COUNTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:version|revision|attempt|submission|team|group|section|room)$")
});

/// Whether text holds nothing but dates and words that anybody's homework may have in its path,
/// as `HW5`, `main` and `Version 2` do.
pub fn is_common(text: &str) -> bool {
    let (common, rest): (Vec<_>, Vec<_>) =
        WORD.find_iter(text).map(|it| it.as_str()).partition(|it| COMMON_WORD.is_match(it));
    !common.is_empty() && rest.iter().all(|it| is_number(it) && it.len() < SHORTEST_ID)
}

/// Whether text has at least two words that are capitalised like a person's names.
pub fn may_be_a_name(text: &str) -> bool {
    let words = WORD.find_iter(text).map(|it| it.as_str());
    words.filter(|it| is_capitalised(it) && !is_common(it)).count() > 1
}

pub struct Finder<'a> {
    roster: &'a Roster,
    ids: Lookup,
    names: Lookup,
    name_words: Lookup,
}

/// The name of a folder or file, split into words.
struct Words<'a> {
    text: &'a str,
    words: Vec<Match<'a>>,
    /// How many of the words belong to the title that the whole download shares.
    in_title: usize,
    is_alone: bool,
}

/// A run of words that matches the ID or name of one or more students.
struct Mention<'a> {
    words: Range<usize>,
    places: &'a [usize],
    is_name: bool,
}

impl<'a> Finder<'a> {
    /// `texts` are the names of the download's folders and files. They show which column of IDs the
    /// download uses, and whether it puts first or last names first.
    pub fn new(roster: &'a Roster, texts: &[&str]) -> Self {
        Self {
            roster,
            ids: Lookup::of_any_id(roster, texts),
            names: Lookup::of_names(roster, texts),
            name_words: Lookup::of_name_words(roster),
        }
    }

    /// The students whom `text` may name, judged without the rest of its download.
    pub fn named_by(&self, text: &str) -> Vec<usize> {
        self.find(text, "", true).unwrap_or_default()
    }

    /// Whether `text` is exactly some student's ID or login.
    pub fn is_id(&self, text: &str) -> bool {
        !self.ids.get(text).is_empty()
    }

    /// The students whom `text` may name. `title` is the prefix that the whole download shares.
    /// `is_alone` means that the download has only one submission, and a login that is also a
    /// common word, such as `main`, is then ignored.
    pub(super) fn find(
        &self,
        text: &str,
        title: &str,
        is_alone: bool,
    ) -> Result<Vec<usize>, Unmatched> {
        if let Some((places, _)) = self.look_up(text).filter(|_| !(is_alone && is_common(text))) {
            return Ok(places.into());
        }
        let words = WORD.find_iter(text).take(MAX_WORDS + 1).collect_vec();
        if words.len() > MAX_WORDS {
            return Ok(Vec::new());
        }
        let in_title = words.iter().filter(|it| it.end() <= title.len()).count();
        let words = Words { text, words, in_title, is_alone };
        let mentions = self.mentions(&words);
        let everybody = mentions.iter().flat_map(|it| it.places).copied().unique().collect_vec();
        let fits_all = |it: &usize| mentions.iter().all(|mention| mention.has(*it));
        match everybody.iter().copied().filter(fits_all).collect_vec()[..] {
            // The ID is one student's, and the name another's.
            [] => Ok(everybody),
            [place] => self.check_the_rest(&words, &mentions, place).map(|()| vec![place]),
            ref namesakes => Ok(namesakes.into()),
        }
    }

    /// The students who have this ID, or else this name, and whether it was a name.
    fn look_up(&self, text: &str) -> Option<(&[usize], bool)> {
        let found = [(&self.ids, false), (&self.names, true)].into_iter();
        found.map(|(it, is_name)| (it.get(text), is_name)).find(|it| !it.0.is_empty())
    }

    /// The IDs and names in the words, except those that are probably there by accident.
    fn mentions(&self, words: &Words) -> Vec<Mention<'_>> {
        let runs = (0..=words.words.len()).array_combinations().map(|[start, end]| start..end);
        let mention = |run: Range<usize>| {
            let (places, is_name) = self.look_up(words.run(&run))?;
            Some(Mention { words: run, places, is_name })
        };
        let mut found = runs.filter(|it| it.end > words.in_title).filter_map(mention).collect_vec();
        // Drop a match that lies inside a longer one, such as the login `li` in the name `Li, Bo`.
        let runs = found.iter().map(|it| it.words.clone()).collect_vec();
        found.retain(|Mention { words: own, .. }| {
            !runs.iter().any(|it| it != own && it.start <= own.start && own.end <= it.end)
        });
        found.retain(|it| it.is_name || !self.is_accident(words, it));
        let mentioned = found.iter().flat_map(|it| it.words.clone()).collect_vec();
        found.retain(|mention| {
            let mut neighbours = words.neighbours(&mention.words);
            neighbours.all(|(at, gap)| {
                mentioned.contains(&at) || self.may_stand_beside(words, mention, at, gap)
            })
        });
        found
    }

    /// Whether an ID is as likely to be something else: a date, a count, or a part of a name.
    fn is_accident(&self, words: &Words, mention: &Mention) -> bool {
        let id = words.run(&mention.words);
        let is_whole = mention.words == (words.in_title..words.words.len());
        let is_counted = || {
            words.neighbours(&mention.words).any(|(at, gap)| {
                let word = words.word(at);
                at < mention.words.start && COUNTED.is_match(word)
                    || is_number(word) && !words.is_break(gap)
            })
        };
        if is_number(id) && (id.len() < SHORTEST_ID || is_counted()) {
            true
        } else if is_whole {
            words.is_alone && is_common(id)
        } else {
            is_common(id) || self.name_words.get(id).iter().any(|&it| !mention.has(it))
        }
    }

    /// Whether a mention still holds with the word `at` next to it, across `gap`. For example,
    /// `Ann Lee` does not hold next to `Smith`, because `Ann Lee Smith` is somebody else.
    fn may_stand_beside(&self, words: &Words, mention: &Mention, at: usize, gap: &str) -> bool {
        let (word, id) = (words.word(at), words.run(&mention.words));
        let has_name = |&place: &usize| !self.roster.entries[place].student.name.is_empty();
        let is_no_name = mention.places.iter().all(has_name) && self.name_words.get(id).is_empty();
        let is_distinctive = !mention.is_name
            && id.len() >= SHORTEST_ID
            && (has_digit(id) || is_no_name && ["-", "_"].contains(&gap));
        let owners = self.name_words.get(word);
        at < words.in_title
            || words.is_break(gap)
            || has_digit(word)
            || is_common(word)
            || mention.places.iter().any(|it| owners.binary_search(it).is_ok())
            // All that follows a title is the login, so `hw5-zoeli-dev` is not from `zoeli`.
            || is_distinctive && (words.in_title == 0 || gap != "-")
    }

    /// Fails if the other words hold a name or an ID that is not this student's.
    fn check_the_rest(
        &self,
        words: &Words,
        mentions: &[Mention],
        place: usize,
    ) -> Result<(), Unmatched> {
        let student = &self.roster.entries[place].student;
        let rest = (words.in_title..words.words.len())
            .filter(|at| !mentions.iter().any(|it| it.words.contains(at)))
            .map(|at| words.word(at))
            .filter(|it| !is_common(it));
        let name = rest.clone().join(" ");
        let is_like_id = |word: &str| {
            let id = &student.id;
            is_number(word) && is_number(id) && word.len() == id.len() && id.len() >= SHORTEST_ID
        };
        match mentions.iter().map(|it| it.is_name).all_equal_value() {
            Ok(true) if rest.into_iter().any(is_like_id) => Err(Unmatched::Nobody),
            Ok(false) if may_be_a_name(&name) && are_clearly_different(&name, &student.name) => {
                Err(Unmatched::other_name(student))
            }
            _ => Ok(()),
        }
    }
}

impl Mention<'_> {
    fn has(&self, place: usize) -> bool {
        self.places.binary_search(&place).is_ok()
    }
}

impl Words<'_> {
    fn word(&self, at: usize) -> &str {
        self.words[at].as_str()
    }

    /// A run of one or more words, with whatever stands between them.
    fn run(&self, run: &Range<usize>) -> &str {
        &self.text[self.words[run.start].start()..self.words[run.end - 1].end()]
    }

    /// The word on each side of a run, with the gap that separates it from the run.
    fn neighbours(&self, run: &Range<usize>) -> impl Iterator<Item = (usize, &str)> {
        let gap_after = |at: usize| &self.text[self.words[at].end()..self.words[at + 1].start()];
        let before = run.start.checked_sub(1).map(|at| (at, gap_after(at)));
        let after = (run.end < self.words.len()).then(|| (run.end, gap_after(run.end - 1)));
        before.into_iter().chain(after)
    }

    /// Whether no name or login could continue across this gap. An underscore may stand for a
    /// space, unless the text has real spaces.
    fn is_break(&self, gap: &str) -> bool {
        gap.contains(" - ")
            || gap.contains(['(', ')', '[', ']'])
            || gap.contains('_') && self.text.contains(' ')
    }
}
