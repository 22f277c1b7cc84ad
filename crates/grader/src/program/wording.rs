//! The course's wording, which a rubric may change.

use bullpen_core::games::bulls::classic::{ASK_CODE, ASK_CODE_LENGTH, ASK_GUESS, ASK_LENGTH};
use regex::Regex;
use serde::Deserialize;

/// Each field is a line or a prompt, with names in braces for what varies.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wording {
    pub(super) ask_length: String,
    pub(super) ask_code: String,
    pub(super) ask_code_length: String,
    pub(super) ask_guess: String,
    code: String,
    score: String,
    too_long: String,
    repeated: String,
    win: String,
}

impl Default for Wording {
    fn default() -> Self {
        Self {
            ask_length: ASK_LENGTH.into(),
            ask_code: ASK_CODE.into(),
            ask_code_length: ASK_CODE_LENGTH.into(),
            ask_guess: ASK_GUESS.into(),
            code: "Number to guess: {code}".into(),
            score: "{bulls} bulls\n{cows} cows".into(),
            too_long: "You can only enter {digits} digits.".into(),
            repeated: "Each number must be different.".into(),
            win: "{digits} bulls - {code} is Correct!".into(),
        }
    }
}

impl Wording {
    /// Refuses a name in braces that would never be filled in.
    pub fn check(&self) -> Result<(), String> {
        let lines =
            [self.code("", 0), self.score(0, 0), self.too_long(0), self.repeated(), self.win("")];
        match self.prompts().into_iter().chain(&lines).find(|text| text.contains('{')) {
            Some(text) => Err(format!(
                "the wording {:?} has a name in braces that it cannot take",
                text.trim()
            )),
            None => Ok(()),
        }
    }

    fn prompts(&self) -> [&String; 4] {
        [&self.ask_length, &self.ask_code, &self.ask_code_length, &self.ask_guess]
    }

    /// Matches any prompt, however it is spaced.
    pub(super) fn any_prompt(&self) -> Option<Regex> {
        let pattern = |prompt: &String| {
            let characters = prompt.chars().filter(|it| !it.is_whitespace());
            characters.map(|it| regex::escape(&it.to_string()) + " *").collect::<String>()
        };
        Regex::new(&format!("(?i){}", self.prompts().map(pattern).join("|"))).ok()
    }

    pub(super) fn code(&self, code: &str, digits: usize) -> String {
        self.code.replace("{code}", code).replace("{digits}", &digits.to_string()) + "\n"
    }

    pub(super) fn score(&self, bulls: u32, cows: u32) -> String {
        self.score.replace("{bulls}", &bulls.to_string()).replace("{cows}", &cows.to_string())
            + "\n"
    }

    pub(super) fn too_long(&self, digits: usize) -> String {
        self.too_long.replace("{digits}", &digits.to_string()) + "\n"
    }

    pub(super) fn repeated(&self) -> String {
        format!("{}\n", self.repeated)
    }

    pub(super) fn win(&self, code: &str) -> String {
        let digits = code.len().to_string();
        self.win.replace("{code}", code).replace("{digits}", &digits).replace("{bulls}", &digits)
            + "\n"
    }
}
