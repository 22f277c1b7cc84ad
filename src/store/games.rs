//! Kept solo games.

use super::{Database, Error, Result};
use crate::game::Game;
use crate::protocol::Ticket;

const MAX_KEPT_GAMES: i64 = 1_000_000;

impl Database {
    /// Keeps a game, in place of any with the same ticket.
    pub fn keep_game(&self, ticket: Ticket, game: &Game) -> Result<()> {
        let row: Option<i64> = self.value(
            "INSERT INTO kept_games (ticket, game) VALUES (?, ?) ON CONFLICT (ticket)
             DO UPDATE SET game = excluded.game, kept_at = excluded.kept_at RETURNING rowid",
            (ticket.0, serde_json::to_string(game)?),
        )?;
        if row > Some(MAX_KEPT_GAMES) { Err(Error::Full("kept games")) } else { Ok(()) }
    }

    pub fn kept_game(&self, ticket: Ticket) -> Result<Option<Game>> {
        let json: Option<String> =
            self.value("SELECT game FROM kept_games WHERE ticket = ?", [ticket.0])?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }
}
