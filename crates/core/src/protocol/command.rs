//! How a command is declared. The parser and `HELP` read the same declaration.

use super::{ErrorCode, Refusal, first_word};

/// A command whose arguments are read as a `T`.
pub struct CommandSpec<T> {
    pub help: CommandHelp,
    pub parser: Parser<T>,
}

#[derive(Clone, Copy, Debug)]
pub struct CommandHelp {
    /// The command's name, then its arguments.
    pub usage: &'static str,
    pub about: &'static str,
    pub example: &'static str,
}

/// Whether a command takes arguments, and the function that reads them.
pub enum Parser<T> {
    NoArguments(fn() -> T),
    Optional(fn(&str) -> Result<T, Refusal>),
    Required(fn(&str) -> Result<T, Refusal>),
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        first_word(self.usage).0
    }

    /// The reply to this command when its arguments are missing.
    pub fn missing_arguments(&self, advice: &str) -> Refusal {
        let Self { usage, example, .. } = self;
        ErrorCode::BadOption.because(format!("Type {usage}, such as {example}.{advice}"))
    }
}

impl<T> CommandSpec<T> {
    /// A command that takes no arguments.
    pub const fn plain(name: &'static str, about: &'static str, make: fn() -> T) -> Self {
        let help = CommandHelp { usage: name, about, example: name };
        Self { help, parser: Parser::NoArguments(make) }
    }

    /// Reads what follows the command's name.
    pub fn parse(&self, arguments: &str) -> Result<T, Refusal> {
        match self.parser {
            Parser::NoArguments(make) if arguments.is_empty() => Ok(make()),
            Parser::NoArguments(_) => {
                Err(ErrorCode::BadOption.because(format!("Type {} on its own.", self.help.name())))
            }
            Parser::Required(_) if arguments.is_empty() => Err(self.help.missing_arguments("")),
            Parser::Optional(parse) | Parser::Required(parse) => parse(arguments),
        }
    }
}
