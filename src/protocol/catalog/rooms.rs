//! The commands for a room.

use super::{Arguments, Entry, optional, plain};
use crate::protocol::command::first_word;
use crate::protocol::options::{choice, number};
use crate::protocol::{Command, Control, MAX_SECONDS, Name, RoomCommand, Setup};

fn control(control: Control) -> Command {
    Command::Room(RoomCommand::Control(control))
}

pub const RACE: &[Entry] = &[
    Entry {
        usage: "JOIN room [name]",
        about: "Takes a seat in the room whose code the host gave you.",
        example: "JOIN KM47PX Ada",
        arguments: Arguments::Required(|text| {
            let (room, name) = first_word(text);
            Ok(Command::Join(room.parse()?, optional(name, str::parse::<Name>)?))
        }),
    },
    Entry {
        usage: "RACE [name]",
        about: "Races you against the next player who asks.",
        example: "RACE Ada",
        arguments: Arguments::Optional(|name| optional(name, str::parse).map(Command::Race)),
    },
    plain("WAIT", "Answers once you have a round to play. For scripts.", || {
        Command::Room(RoomCommand::Wait)
    }),
    Entry {
        usage: "STANDINGS [rows]",
        about: "Shows who is ahead. Your own row is always there.",
        example: "STANDINGS 10",
        arguments: Arguments::Optional(|text| {
            let most = optional(text, |text| number("STANDINGS", text, 1..=100_000))?;
            Ok(Command::Room(RoomCommand::Standings(most)))
        }),
    },
    Entry {
        usage: "WATCH room",
        about: "Follows a room without a seat.",
        example: "WATCH KM47PX",
        arguments: Arguments::Required(|room| room.parse().map(Command::Watch)),
    },
    plain("LEAVE", "Gives up your seat.", || Command::Room(RoomCommand::Leave)),
];

pub const HOST: &[Entry] = &[
    Entry {
        usage: "HOST [game and its options] [rounds=] [seconds=] [room options]",
        about: "Opens a room for a race.\n\
                rank=time: the earliest solver wins, not the one with fewest tries.\n\
                late=play: a player who joins during a round plays it.\n\
                hints=on: players may use HINT.\n\
                codes=each: every player gets their own secret.\n\
                names=random: names are assigned. names=any: none is refused as rude.",
        example: "HOST digits=3 rounds=2 seconds=120",
        arguments: Arguments::Optional(|text| Setup::parse("HOST", text).map(Command::Host)),
    },
    Entry {
        usage: "START [options of HOST]",
        about: "Starts the next round, or a rematch after the last.",
        example: "START digits=5",
        arguments: Arguments::Optional(|text| {
            Ok(control(Control::Start(Setup::parse("START", text)?)))
        }),
    },
    plain("END", "Ends the round now.", || control(Control::End)),
    plain("PAUSE", "Stops the clock and all moves.", || control(Control::Pause)),
    plain("CONTINUE", "Ends a pause.", || control(Control::Continue)),
    Entry {
        usage: "EXTEND seconds",
        about: "Adds time to the round.",
        example: "EXTEND 60",
        arguments: Arguments::Required(|text| {
            Ok(control(Control::Extend(number("EXTEND", text, 1..=MAX_SECONDS)?)))
        }),
    },
    plain("LOCK", "Lets nobody else join.", || control(Control::Lock(true))),
    plain("UNLOCK", "Lets players join again.", || control(Control::Lock(false))),
    Entry {
        usage: "EXPORT [csv|json]",
        about: "Prints the results so far. The JSON form has every move.",
        example: "EXPORT",
        arguments: Arguments::Optional(|text| {
            let format = optional(text, |text| choice("EXPORT", text))?;
            Ok(control(Control::Export(format.unwrap_or_default())))
        }),
    },
    plain("CLOSE", "Closes the room for good. Its results are kept.", || control(Control::Close)),
    plain("PLAYERS", "Lists the players, and who has gone quiet.", || control(Control::Players)),
    Entry {
        usage: "BOT [easy|medium|hard]",
        about: "Adds a bot to your room, or races one while you wait in RACE.",
        example: "BOT hard",
        arguments: Arguments::Optional(|text| {
            let strength = optional(text, |text| choice("BOT", text))?;
            Ok(control(Control::Bot(strength.unwrap_or_default())))
        }),
    },
    Entry {
        usage: "KICK name",
        about: "Removes a player. Their resume code stops working.",
        example: "KICK Ada",
        arguments: Arguments::Required(|name| Ok(control(Control::Kick(name.parse()?)))),
    },
    Entry {
        usage: "RENAME name new-name",
        about: "Gives a player another name. Write a space in the first as _.",
        example: "RENAME Ada Ada Lovelace",
        arguments: Arguments::Required(|text| {
            let (name, new) = first_word(text);
            Ok(control(Control::Rename(name.parse()?, new.parse()?)))
        }),
    },
    Entry {
        usage: "REISSUE name",
        about: "Gives a new resume code for a player who has lost theirs.",
        example: "REISSUE Ada",
        arguments: Arguments::Required(|name| Ok(control(Control::Reissue(name.parse()?)))),
    },
    Entry {
        usage: "ADMIT name",
        about: "Lets a latecomer play the round that is running.",
        example: "ADMIT Ada",
        arguments: Arguments::Required(|name| Ok(control(Control::Admit(name.parse()?)))),
    },
];
