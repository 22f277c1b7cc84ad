//! The records of Bulls & Cows. A code or a guess is its digits, leading zero included.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::games::bulls::{Code, Length, Options, Puzzle, Source};
use crate::records::Result;
use crate::records::{damaged, word_record};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleRecord {
    code: String,
    limit: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionsRecord {
    #[serde(deserialize_with = "Option::deserialize")]
    length: Option<LengthRecord>,
    source: SourceRecord,
    #[serde(deserialize_with = "Option::deserialize")]
    tries: Option<u32>,
}

#[derive(Serialize, Deserialize, EnumCount)]
#[serde(rename_all = "lowercase")]
enum SourceRecord {
    Random,
    Seeded(u64),
    Chosen(String),
}

word_record!(LengthRecord for Length { "three" => Three, "four" => Four, "five" => Five, });

pub fn encode_code(code: Code) -> String {
    code.digits().iter().map(|digit| char::from(b'0' + digit)).collect()
}

pub fn decode_code(text: &str) -> Result<Code> {
    let number = text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
    let code =
        number.zip(Length::new(text.len())).and_then(|(n, length)| Code::split(n, length).ok());
    code.ok_or_else(|| damaged("it holds a bad code"))
}

fn decode_limit(tries: u32) -> Result<u32> {
    if tries > 0 { Ok(tries) } else { Err(damaged("it allows no tries")) }
}

impl PuzzleRecord {
    pub fn encode(puzzle: &Puzzle) -> Self {
        Self { code: encode_code(puzzle.code), limit: puzzle.limit }
    }

    pub fn decode(self) -> Result<Puzzle> {
        Ok(Puzzle { code: decode_code(&self.code)?, limit: decode_limit(self.limit)? })
    }
}

impl OptionsRecord {
    pub fn encode(options: &Options) -> Self {
        let source = match options.source {
            Source::Random => SourceRecord::Random,
            Source::Seeded(seed) => SourceRecord::Seeded(seed),
            Source::Chosen(code) => SourceRecord::Chosen(encode_code(code)),
        };
        Self { length: options.length.map(Into::into), source, tries: options.tries }
    }

    pub fn decode(self) -> Result<Options> {
        let source = match self.source {
            SourceRecord::Random => Source::Random,
            SourceRecord::Seeded(seed) => Source::Seeded(seed),
            SourceRecord::Chosen(code) => Source::Chosen(decode_code(&code)?),
        };
        let tries = self.tries.map(decode_limit).transpose()?;
        Ok(Options { length: self.length.map(Into::into), source, tries })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::examples::{pin, pin_words};

    #[test]
    fn every_variant_is_pinned() {
        pin::<SourceRecord>(&[r#""random""#, r#"{"seeded":7}"#, r#"{"chosen":"029"}"#]);
        pin_words::<LengthRecord>("three four five");
    }
}
