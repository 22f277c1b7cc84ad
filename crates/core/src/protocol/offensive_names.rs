//! Tells plainly offensive names from real ones that merely contain a rude word.

use super::{Cause, Name, Refusal};
use rustrict::{Censor, Type};

/// Real names that the word filter would reject.
const REAL_NAMES: &str = "adolf anais anal anass annus arreola babe balz bich boner bonner butt \
    coon cumming cummings darling dick dicks dijck dong dyke dykes fanny frick fuchs fuk fuku \
    furrer gailys gay gaylord hell ho hoare hooker hore hornig kiaan kike kilian kink kiss klisz \
    kok kokk kum kumer kummer kuntz lenin marry osama ossama phuc poos porn reich seaman semen \
    sik suk tiit verga villagra wang weiner wiener willy";
/// Rude words that are refused even inside a longer word, because no name has them by accident.
const UNMISTAKABLE: [&str; 12] = [
    "fuck", "nigger", "nigga", "bitch", "asshole", "arsehole", "faggot", "hitler", "wanker",
    "shithead", "dickhead", "bullshit",
];
const BLOT: char = '\u{2588}';

impl Name {
    /// Whether whole words of the name are rude. A rude run of letters inside a word is not enough.
    pub fn is_offensive(&self) -> bool {
        let key = self.key();
        let is_real =
            |word: &String| REAL_NAMES.split(' ').any(|real| real.eq_ignore_ascii_case(word));
        let words: Vec<_> =
            words(self.as_str()).into_iter().filter(|word| !is_real(word)).collect();
        UNMISTAKABLE.iter().any(|rude| key.contains(rude))
            || words.iter().any(|word| is_rude(word))
            || words.iter().all(|word| word.len() <= 2) && is_rude(&words.concat())
    }

    pub fn refuse_offensive() -> Refusal {
        Cause::Offensive.because("That name is not allowed. If it is yours, a host can RENAME you.")
    }
}

/// Splits at punctuation and before a capital, and drops a number from each word's end.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push('_');
        }
        spaced.push(c);
    }
    let words = spaced.split(['_', '-', '.']).map(|word| word.trim_end_matches(char::is_numeric));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_rude(word: &str) -> bool {
    let rude = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MILD_OR_HIGHER;
    let censored = Censor::from_str(word)
        .with_censor_threshold(rude)
        .with_censor_first_character_threshold(Type::ANY)
        .with_censor_replacement(BLOT)
        .censor();
    // The word list is English, and reads other scripts as disguised Latin letters.
    word.is_ascii()
        && censored.starts_with(BLOT)
        && ["", "s", "S"].contains(&censored.trim_start_matches(BLOT))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offensive(names: &str) -> Vec<(&str, bool)> {
        names
            .split_whitespace()
            .map(|it| (it, it.parse::<Name>().unwrap().is_offensive()))
            .collect()
    }

    #[test]
    fn plainly_offensive_names_are_refused() {
        let names = "fuck FuckYou xxfuckxx f_u_c_k sh1t Shit123 BigPenis cunt Mr_Asshole b1tch n1gger \
            ass whore Slut99 cock pussy Nazi retard";
        assert_eq!(
            offensive(names).iter().filter(|it| !it.1).collect::<Vec<_>>(),
            [&("", false); 0]
        );
    }

    #[test]
    fn real_names_that_contain_a_rude_word_are_not() {
        let names = "Dickinson Cockburn Hancock Scunthorpe Assunta Cassandra Titus Kshitij Shital \
            Harshit Matsushita Fukuda Phuc Analise Cummings Nazir Nigel Sexton Supaporn Wang_Dong \
            Dick_Van_Dyke Anass Hassan Penistone Lipshitz Ana_L Sam_Butt Cassie Kuntz Essex p69 Anaïs Ho ნანი";
        assert_eq!(
            offensive(names).iter().filter(|it| it.1).collect::<Vec<_>>(),
            [&("", false); 0]
        );
    }
}
