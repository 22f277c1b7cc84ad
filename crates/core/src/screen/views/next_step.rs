//! The line above the prompt, which always says what can be typed next.

use crate::message::{Pause, SeatState};
use crate::room::Stage;
use crate::screen::model::{Focus, Model, Overlay, ShownRoom};
use crate::screen::standings::Standings;

/// The text of that line. `height` is the height of the view, in rows.
pub fn instructions(model: &Model, height: usize) -> String {
    let room = model.room.as_ref().and_then(|room| Some((room, room.standings.as_ref()?)));
    match (&model.overlay, model.focus, &model.solo, room) {
        _ if model.unconfirmed.is_some() => "Type Y for yes or N for no, and press Enter.".into(),
        (Some(Overlay::Form(form)), ..) => {
            format!("{} BACK goes back.", form.question().map_or("", |it| it.instructions()))
        }
        (Some(Overlay::Pager(pager)), ..) if pager.has_more(height) => {
            "Press Enter for more, or type BACK.".into()
        }
        (Some(Overlay::Pager(_)), ..) => "Press Enter to go back, or type any command.".into(),
        (_, Focus::Solo, Some(game), _) => match (game.is_playing(), model.is_graded) {
            (true, true) => game.board.instructions(model.has_keys),
            (true, false) => {
                format!("{} Or HINT, GIVEUP, MENU.", game.board.instructions(model.has_keys))
            }
            (false, true) => "Type NEW for your next game, or REVIEW.".into(),
            (false, false) if game.board.shows_review() => {
                "Type AGAIN for another game, or MENU.".into()
            }
            (false, false) => "Type AGAIN for another game, REVIEW, or MENU.".into(),
        },
        (_, Focus::Room | Focus::RoomGame, _, Some((room, standings))) => {
            in_room(model, room, standings, height)
        }
        _ if model.live_room().is_some() => {
            "You are still in a room. Type BACK to return to it, or LEAVE.".into()
        }
        _ if model.is_graded => "Type ATTEMPT to begin, and NEW for each game.".into(),
        _ => "Type a number and press Enter. HELP lists every command, and QUIT leaves.".into(),
    }
}

fn in_room(model: &Model, room: &ShownRoom, standings: &Standings, height: usize) -> String {
    let game = room.current_game();
    if let Some(game) = game.filter(|game| game.is_playing() && standings.stage == Stage::Running) {
        let others = if standings.allows_hints { "HINT, GIVEUP" } else { "GIVEUP" };
        return format!("{} Or {others}.", game.board.instructions(model.has_keys));
    }
    let (is_host, is_seated) = (room.is_host, room.is_seated());
    let is_running = standings.stage == Stage::Running;
    let is_for_two = is_seated && standings.players <= 2;
    let latecomers = standings.rows.iter().filter(|it| it.state == SeatState::Waiting).count();
    if let Some(seconds @ 4..) = standings.starts_in {
        let hold = if is_host { " PAUSE holds it, and START starts it now." } else { "" };
        return format!("The next round starts in {seconds} seconds.{hold}");
    }
    if is_host && is_running && latecomers > 0 && !standings.has_bracket() {
        return format!(
            "{latecomers} came late: ADMIT name deals one in. Or PAUSE, EXTEND 60, END, VOID."
        );
    }
    match standings.stage {
        _ if room.is_closed => "Type MENU for something else, or QUIT.",
        Stage::Running if standings.choosing.is_some() && room.current_opponent().is_some() => {
            "Type the code, and press Enter. Until play begins you can change it."
        }
        _ if is_host && standings.starts_in.is_some() => "Type VOID to cancel the start.",
        Stage::Running if is_host && standings.is_settled => {
            "Every pair is decided. The other games are practice, and END stops them."
        }
        Stage::Lobby | Stage::Between | Stage::Over
            if standings.is_voided && standings.starts_in.is_none() =>
        {
            match is_host {
                true => "The round was taken back. Type START to play it again, or SETTINGS.",
                false => "The round was taken back, and does not count. Wait for the next.",
            }
        }
        Stage::Between if standings.pause.is_some() && is_host => {
            "The next round is held. Type CONTINUE."
        }
        Stage::Between if standings.pause.is_some() => "The next round is held. Wait for it.",
        Stage::Between if standings.is_automatic => "The next round starts by itself.",
        Stage::Lobby if standings.is_private => {
            "Give your friend that code. It starts when they join. LEAVE goes back."
        }
        Stage::Over
            if !standings.has_host
                && is_seated
                && standings.rows.iter().any(|it| it.state == SeatState::Left) =>
        {
            "Type REVIEW to go over your game, RACE for another opponent, or MENU."
        }

        _ if standings.starts_in.is_some_and(|seconds| seconds <= 3) => "",
        Stage::Closed => "This room is closed. EXPORT has its results, and LEAVE leaves.",
        Stage::Paused if is_host => "The round is paused. Type CONTINUE to go on.",
        Stage::Paused => match standings.pause {
            Some(Pause::Host) => "The host has paused the round. Wait for it.",
            Some(Pause::Store) => "Moves cannot be saved just now, so the clock has stopped.",
            _ => "The round is paused because the server was stopped. Wait for it.",
        },
        Stage::Lobby if is_host => {
            "Type START when all are in. Or BOT, SETTINGS, KICK name, CODE, CLOSE."
        }
        Stage::Lobby if !standings.has_host => {
            "Wait here, or type BOT to race a bot now. LEAVE goes back."
        }
        Stage::Running if is_host => {
            "Type PAUSE, EXTEND 60, END or PLAYERS. VOID takes the round back."
        }
        Stage::Running if game.is_some() => {
            "You have finished. The results come when everybody has."
        }
        Stage::Running if is_seated => "You play in the next round.",
        Stage::Between | Stage::Over if model.focus == Focus::RoomGame => {
            "Press Enter to go back to the results."
        }
        Stage::Between if is_host => "Type START for the next round. Or TOTALS, EXPORT, SETTINGS.",
        Stage::Between if game.is_some() => {
            "Wait for the next round, or type REVIEW to go over your game."
        }
        Stage::Lobby | Stage::Between if is_seated => "Wait for the host to start, or type RULES.",
        Stage::Over if is_host && !is_for_two => {
            "Type START for a rematch, EXPORT for the results, or CLOSE."
        }
        Stage::Over if standings.own().is_some_and(|own| own.wants_rematch) => {
            "You have asked for a rematch. Wait for it, or type LEAVE."
        }
        Stage::Over if is_seated => {
            "Type AGAIN for a rematch, REVIEW to go over your game, or LEAVE."
        }
        _ if standings.stage == Stage::Lobby && height <= 17 && !model.has_keys => {
            "Watching. On a large terminal, type PLAY and its size, such as PLAY 160x50."
        }
        _ if standings.is_locked || !standings.has_host || standings.stage == Stage::Lobby => {
            "Watching. Type LEAVE to stop."
        }
        _ => {
            return format!(
                "To join, run  {}  then type  PLAY  and  {}",
                model.directions.connect, room.code
            );
        }
    }
    .into()
}
