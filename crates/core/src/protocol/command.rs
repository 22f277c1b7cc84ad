//! How a command is declared. The parser and `HELP` read the same declaration.

use super::{ErrorCode, Refusal};

/// A command whose arguments are read as a `T`.
pub struct CommandSpec<T> {
    pub help: CommandHelp,
    pub parser: Parser<T>,
}

#[derive(Clone, Copy, Debug)]
pub struct CommandHelp {
    /// The command's first word, in capitals.
    pub name: &'static str,
    /// What may follow the name, such as `room [name]`.
    pub arguments: &'static str,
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
    /// The name and then the arguments, such as `JOIN room [name]`.
    pub fn usage(&self) -> String {
        format!("{} {}", self.name, self.arguments).trim_end().into()
    }

    /// The reply to this command when its arguments are missing.
    pub fn missing_arguments(&self, advice: &str) -> Refusal {
        let (usage, example) = (self.usage(), self.example);
        ErrorCode::BadOption.because(format!("Type {usage}, such as {example}.{advice}"))
    }
}

impl<T> CommandSpec<T> {
    /// A command that takes no arguments.
    pub const fn plain(name: &'static str, about: &'static str, make: fn() -> T) -> Self {
        let help = CommandHelp { name, arguments: "", about, example: name };
        Self { help, parser: Parser::NoArguments(make) }
    }

    /// Reads what follows the command's name.
    pub fn parse(&self, arguments: &str) -> Result<T, Refusal> {
        match self.parser {
            Parser::NoArguments(make) if arguments.is_empty() => Ok(make()),
            Parser::NoArguments(_) => {
                Err(ErrorCode::BadOption.because(format!("Type {} on its own.", self.help.name)))
            }
            Parser::Required(_) if arguments.is_empty() => Err(self.help.missing_arguments("")),
            Parser::Optional(parse) | Parser::Required(parse) => parse(arguments),
        }
    }
}
