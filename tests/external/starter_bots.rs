//! The tutorial, in the languages that need a compiler.

use crate::support::tutorial::{Language, follow_tutorial};

#[test]
fn the_tutorial_works_in_java() {
    let function = ["    static String nextGuess", "}\n"];
    let guess = "return randomCode(digits)";
    follow_tutorial(&Language { fence: "java", file: "Bot.java", function, guess });
}

#[test]
fn the_tutorial_works_in_cpp() {
    let function = ["string next_guess", "}\n"];
    let guess = "return random_code(digits)";
    follow_tutorial(&Language { fence: "cpp", file: "bot.cpp", function, guess });
}
