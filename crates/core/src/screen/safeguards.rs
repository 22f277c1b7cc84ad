//! Asks before a command that would lose something unfinished, or cost points, and stops a move
//! that was mistyped.

use super::Screen;
use super::model::Focus;
use super::terminal::Style;
use crate::games::Action;
use crate::protocol::{Refusal, normalize};
use crate::room::{HostCommand, RoomRequest, Stage};
use crate::session::{Command, parse};

impl Screen {
    /// If a command would lose something unfinished, returns the question to ask first.
    pub(super) fn loss_from(&self, command: &Command) -> Option<String> {
        let under_way =
            self.model.live_room().filter(|(_, it)| it.is_in_round() || it.stage == Stage::Between);
        let is_in_match = under_way.is_some_and(|(_, it)| it.own().is_some());
        let is_class = self.model.live_room().is_some_and(|(_, it)| it.is_class);
        Some(match (command, self.model.unfinished_solo(), &self.model.solo_code) {
            (Command::Room(RoomRequest::Manage(HostCommand::Close)), ..)
                if under_way.is_some_and(|it| it.0.is_host) =>
            {
                match is_class {
                    true => "The match is not over. End it, and the lesson?".into(),
                    false => {
                        "The match is not over. Close the room for good, for everybody?".into()
                    }
                }
            }
            (Command::Room(RoomRequest::Manage(HostCommand::Void(Some(round)))), ..)
                if self
                    .model
                    .live_room()
                    .is_some_and(|(room, it)| room.is_host && it.voidable == Some(*round)) =>
            {
                format!("Take back round {round}? Everybody loses what they scored in it.")
            }
            (Command::Quit | Command::Room(RoomRequest::Leave), ..) if is_in_match && is_class => {
                "The match is not over. Leave it?".into()
            }
            (Command::Room(RoomRequest::Manage(HostCommand::Erase(name))), ..) if is_class => {
                format!("Erase the name and ID of {name} for good?")
            }
            (Command::Quit | Command::Room(RoomRequest::Leave), ..) if is_in_match => {
                "The match is not over, and you would give up your seat for good. Leave it?".into()
            }
            (Command::New(_) | Command::Resume(_), Some(_), Some(code)) if !is_in_match => {
                format!("Leave your unfinished game? To return to it later, type RESUME {code}")
            }
            (Command::New(_) | Command::Resume(_) | Command::Quit, Some(_), None)
                if !is_in_match =>
            {
                "Discard your unfinished game? To return to it later, type KEEP first.".into()
            }
            _ => return None,
        })
    }

    /// If a command may cost points that the player does not expect, returns the question to ask first.
    pub(super) fn cost_of(&mut self, command: &Command) -> Option<String> {
        let Command::Act(action) = command else { return None };
        let is_in_room = self.model.focus != Focus::Solo;
        let is_refused = *action == Action::Hint
            && self.model.live_room().is_some_and(|(_, it)| is_in_room && !it.allows_hints);
        let game = self.model.game_mut(is_in_room).filter(|it| it.is_playing() && !is_refused)?;
        game.board.warn_of_cost(action)
    }

    /// If the rules would play a move that the player cannot have meant, says what is wrong with it.
    pub(super) fn slip_in(&mut self, action: &Action) -> Option<String> {
        let game = self.model.game_mut(self.model.plays_in_room).filter(|it| it.is_playing())?;
        game.board.slip_in(action)
    }

    /// Handles the answer to either question. Typing the command again also counts as a yes.
    pub(super) fn confirm(&mut self, command: Command, line: &str) -> Result<(), Refusal> {
        let is_repeated = matches!(parse(line), Some(Ok(typed)) if typed == command);
        match normalize(line).to_lowercase().as_str() {
            "y" | "yes" => self.requests.push(command),
            _ if is_repeated => self.requests.push(command),
            "n" | "no" | "" => self.model.tell(Style::Plain, "Nothing has changed."),
            _ => return self.interpret(line),
        }
        Ok(())
    }
}
