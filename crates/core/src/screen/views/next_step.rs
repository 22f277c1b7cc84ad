//! The line above the prompt, which says what can be typed next. What is happening in a
//! room is said by the server's sentence, in the line above this one.

use crate::message::{SeatState, Situation};
use crate::room::Stage;
use crate::screen::model::{Focus, Model, Overlay, ShownRoom};
use crate::screen::standings::Standings;

/// The text of that line. `height` is the height of the view, in rows.
pub fn instructions(model: &Model, height: usize) -> String {
    match (&model.overlay, model.focus, &model.solo, model.shown_room()) {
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
                "Type AGAIN for another game, or MENU. The REVIEW of your guesses is above.".into()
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
    if let Some(seconds @ 4..) = standings.starts_in {
        let hold = if room.is_host { " PAUSE holds it, and START starts it now." } else { "" };
        return format!("The next round starts in {seconds} seconds.{hold}");
    }
    match standings.situation {
        Situation::Choose => "Type the code, and press Enter.".into(),
        Situation::Chosen => "Wait for the round. To change your code, type another.".into(),
        _ if standings.has_results() && model.focus == Focus::RoomGame => {
            "Press Enter to go back to the results.".into()
        }
        _ if let Some(slide) = room.slide.as_ref().filter(|_| room.is_host) => {
            slide.instructions.into()
        }
        _ if room.is_host => for_host(room, standings),
        Situation::Closed | Situation::ClosedEarly => {
            "Type MENU for something else, or QUIT.".into()
        }
        Situation::Starting => String::new(),
        _ if room.is_seated() => for_player(standings, game.is_some()).into(),
        _ if standings.stage == Stage::Lobby && height <= 17 && !model.has_keys => {
            "Watching. On a large terminal, type PLAY and its size, such as PLAY 160x50.".into()
        }
        _ if standings.is_locked || !standings.has_host || standings.stage == Stage::Lobby => {
            "Watching. Type LEAVE to stop.".into()
        }
        _ => {
            let code = room.grouped_code("-");
            match (&model.directions.connect, &model.directions.url) {
                (Some(command), _) => {
                    format!("To join, run  {command}  then type  PLAY  and  {code}")
                }
                (None, Some(url)) => format!("To join, open  {url}  and type  {code}"),
                (None, None) => format!("To join, use the room code  {code}"),
            }
        }
    }
}

fn for_host(room: &ShownRoom, standings: &Standings) -> String {
    let latecomers = standings.rows.iter().filter(|it| it.state == SeatState::Waiting).count();
    match standings.situation {
        Situation::Closed | Situation::ClosedEarly => "Type EXPORT for the results, or LEAVE.",
        Situation::Starting => "Type VOID to cancel the start.",
        Situation::Paused | Situation::Held => "Type CONTINUE to go on.",
        Situation::Voided => "Type START to play it again, or SETTINGS.",
        Situation::Settled | Situation::WaitingForOffline => "Type END to end the round now.",
        Situation::Gathering if standings.is_class => {
            "Type START when all are in. PLAYERS says who is absent. Or ADD name, CARDS."
        }
        Situation::Gathering => {
            "Type START when all are in. Or BOT, SETTINGS, KICK name, CODE, CLOSE."
        }
        _ if standings.is_in_round() && latecomers > 0 && !standings.has_bracket() => {
            return format!(
                "{latecomers} came late: ADMIT name lets one play. Or PAUSE, EXTEND 60, END, VOID."
            );
        }
        _ if standings.is_in_round() => {
            "Type PAUSE, EXTEND 60, END or PLAYERS. VOID takes the round back."
        }
        _ if !standings.is_final() => {
            "Type START for the next round. Or WALL summary, TOTALS, EXPORT, SETTINGS."
        }
        _ if standings.is_class => {
            "Type START for another match, WALL summary, EXPORT term, or CLOSE the lesson."
        }
        _ if room.is_seated() && standings.players <= 2 => for_player(standings, true),
        _ => "Type START for a rematch, WALL summary, EXPORT for the results, or CLOSE.",
    }
    .into()
}

fn for_player(standings: &Standings, has_game: bool) -> &'static str {
    match standings.situation {
        Situation::Seeking | Situation::BotOffered => {
            "Wait here, or type BOT to race a bot now. LEAVE goes back."
        }
        Situation::Inviting => "Give your friend the room code. LEAVE goes back.",
        Situation::OpponentLeft | Situation::OpponentAway => {
            "Type REVIEW to go over your game, RACE for another opponent, or MENU."
        }
        Situation::RematchAsked => "Wait for it, or type LEAVE.",
        Situation::Over | Situation::RematchWanted => {
            "Type AGAIN for a rematch, REVIEW to go over your game, or LEAVE."
        }
        _ if has_game && standings.has_results() => {
            "Wait for the next round, or type REVIEW to go over your game."
        }
        _ if standings.is_class => "Wait here, or type RULES. Your seat is kept if you LEAVE.",
        _ => "Wait here, or type RULES. LEAVE gives up your seat.",
    }
}
