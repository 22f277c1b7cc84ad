//! The commands for a class: its list, and its wall.

use super::Command;
use super::rooms::manage;
use super::wall::WALL;
use crate::protocol::{Arguments, CommandHelp, CommandSpec, ErrorCode, Parser, Refusal};
use crate::room::{Enrolment, HostCommand};

/// A longer link would make a picture that a phone cannot read from a card.
const MAX_LINK: usize = 200;

fn enrol(text: &str) -> Result<Command, Refusal> {
    let mut arguments = Arguments::parse("ENROL", text)?;
    let (surname, word) = (arguments.choice("surname")?, arguments.leading::<String>());
    if arguments.leftover().is_some()
        || word.as_ref().is_some_and(|it| !it.eq_ignore_ascii_case("preview"))
    {
        return Err(ErrorCode::BadOption
            .because("Type ENROL alone, or add preview, surname=first or surname=last."));
    }
    Ok(Command::Enrol(Box::new(Enrolment {
        lines: Vec::new(),
        surname,
        is_preview: word.is_some(),
    })))
}

pub const CLASS: &[CommandSpec<Command>] = &[
    WALL,
    CommandSpec {
        help: CommandHelp {
            name: "ADD",
            arguments: "name",
            about: "Makes a seat for a pupil who is not here yet, and gives its code.\n\
                    The seat lasts until you remove it. Everybody will see the name that you type.\n\
                    To keep a full name private, use PASTE and ENROL, or the host page.",
            example: "ADD Ada",
        },
        parser: Parser::Required(|name| Ok(manage(HostCommand::Add(name.parse()?)))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "PASTE",
            arguments: "[line]",
            about: "Adds one line to a list of pupils. Type PASTE and a name for each pupil.\n\
                    Then type ENROL to make their seats. PASTE alone empties the list.",
            example: "PASTE Lovelace, Ada",
        },
        parser: Parser::Optional(|line| {
            // The bar protects a line's first tabs, which would otherwise be trimmed.
            let text = line.strip_prefix('|').unwrap_or(line);
            Ok(Command::Paste((!line.is_empty()).then(|| text.into())))
        }),
    },
    CommandSpec {
        help: CommandHelp {
            name: "ENROL",
            arguments: "[preview] [surname=first|last]",
            about: "Makes a seat for each new pupil in the pasted list, and empties the list.\n\
                    preview: only shows who would be added.\n\
                    surname=first or last: says where the surname comes in each name.",
            example: "ENROL",
        },
        parser: Parser::Optional(enrol),
    },
    CommandSpec::plain(
        "CARDS",
        "Lists each pupil's resume code. Show each pupil only their own.",
        || manage(HostCommand::Cards),
    ),
    CommandSpec {
        help: CommandHelp {
            name: "FORGET",
            arguments: "name",
            about: "Erases a pupil's name and ID for good, and gives up their seat.",
            example: "FORGET Ada",
        },
        parser: Parser::Required(|name| Ok(manage(HostCommand::Erase(name.parse()?)))),
    },
    CommandSpec {
        help: CommandHelp {
            name: "QR",
            arguments: "link",
            about: "Gives the squares of a QR code, for a program that prints cards.",
            example: "QR http://192.168.1.20:2895/#card=KM47P-XD3TW-9HCRF",
        },
        parser: Parser::Required(|link| match link.len() {
            ..=MAX_LINK => Ok(Command::Qr(link.into())),
            _ => Err(ErrorCode::BadOption.because(format!("A link has at most {MAX_LINK} bytes."))),
        }),
    },
];
