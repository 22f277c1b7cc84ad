//! The commands that the screen has yet to give, and the replies that it is owed.

use std::collections::VecDeque;

use crate::protocol::Token;
use crate::room::{HostCommand, RoomRequest};
use crate::session::Command;

/// Who wanted a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Player,
    /// The screen asked, to have something to draw. A refusal is not shown.
    Screen,
    /// The screen asked again for the table that is in the pager.
    Pager,
    /// The player gave a code that `RESUME` did not know, so the screen is trying it as a token.
    UnknownCode,
}

/// What the screen remembers about a command, in order to handle its reply.
#[derive(Clone, Debug)]
pub struct Sent {
    pub origin: Origin,
    pub is_for_game: bool,
    /// The code that was given to `RESUME`, which `OK resumed` does not repeat.
    pub resumed: Option<Token>,
    /// The request, if it is for one of a room's tables, which change as the room does.
    pub table: Option<RoomRequest>,
}

#[derive(Debug, Default)]
pub struct Requests {
    waiting: VecDeque<(Command, Origin)>,
    sent: VecDeque<Sent>,
}

impl Requests {
    pub fn push(&mut self, command: Command) {
        self.waiting.push_back((command, Origin::Player));
    }

    /// Queues a command that the screen itself needs, unless the same one is already queued.
    pub fn ask(&mut self, command: Command) {
        self.ask_for(Origin::Screen, command);
    }

    /// As [`ask`](Self::ask), for a reply that needs handling of its own.
    pub fn ask_for(&mut self, origin: Origin, command: Command) {
        let request = (command, origin);
        if !self.waiting.contains(&request) {
            self.waiting.push_back(request);
        }
    }

    pub fn peek(&self) -> Option<&Command> {
        self.waiting.front().map(|(command, _)| command)
    }

    pub fn take(&mut self) -> Option<Command> {
        let (command, origin) = self.waiting.pop_front()?;
        let resumed = if let Command::Resume(code) = command { code } else { None };
        let table = match &command {
            Command::Room(
                request @ (RoomRequest::Standings(_)
                | RoomRequest::Totals(_)
                | RoomRequest::Teams
                | RoomRequest::Bracket(_)
                | RoomRequest::Opponent
                | RoomRequest::Manage(HostCommand::Players)),
            ) => Some(request.clone()),
            _ => None,
        };
        self.sent.push_back(Sent {
            origin,
            is_for_game: matches!(command, Command::Act(_)),
            resumed,
            table,
        });
        Some(command)
    }

    /// Takes the command that the next reply answers. Every command gets exactly one reply, in
    /// order.
    pub fn answered(&mut self) -> Option<Sent> {
        self.sent.pop_front()
    }
}
