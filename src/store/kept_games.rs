//! Kept solo games.

use super::records::{decode_game, encode_game};
use super::{Database, Error, Result};
use crate::games::Game;
use crate::protocol::TokenHash;

const MAX_KEPT_GAMES: u32 = 1_000_000;

impl Database {
    /// Keeps a game, in place of any under the same code.
    pub fn keep_game(&self, code: TokenHash, game: &Game) -> Result<()> {
        let values = (code.0, encode_game(game)?);
        let update = "UPDATE kept_games SET game = ?2, kept_at = unixepoch() WHERE ticket = ?1";
        if self.run(update, values.clone())? > 0 {
            return Ok(());
        }
        // Counting takes time, so it waits until the rows' numbers are far enough apart to matter.
        let span =
            "SELECT (SELECT max(rowid) FROM kept_games) - (SELECT min(rowid) FROM kept_games)";
        if self.value::<Option<u32>>(span, [])?.flatten() >= Some(MAX_KEPT_GAMES - 1)
            && self.count_kept_games()? >= MAX_KEPT_GAMES
        {
            return Err(Error::Full("kept games"));
        }
        self.run("INSERT INTO kept_games (ticket, game) VALUES (?, ?)", values).map(drop)
    }

    pub fn count_kept_games(&self) -> Result<u32> {
        Ok(self.value("SELECT count(*) FROM kept_games", [])?.unwrap_or_default())
    }

    /// Deletes the games that were last kept at least this long ago, and returns how many.
    pub fn delete_kept_games(&self, days: u32) -> Result<usize> {
        self.run("DELETE FROM kept_games WHERE kept_at <= unixepoch() - ? * 86400", [days])
    }

    pub fn kept_game(&self, code: TokenHash) -> Result<Option<Game>> {
        let json: Option<String> =
            self.value("SELECT game FROM kept_games WHERE ticket = ?", [code.0])?;
        json.as_deref().map(decode_game).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameOptions;
    use crate::protocol::Token;
    use crate::random;

    #[test]
    fn a_full_store_updates_games_and_takes_new_ones_once_old_ones_are_deleted() {
        let (database, rng) = (Database::in_memory().unwrap(), &mut random::seeded(1));
        let game = Game::new(GameOptions::default().deal_at_once(rng).unwrap().unwrap());
        let [first, second] = [(); 2].map(|()| Token::random(rng).hash());
        let fill = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
                    INSERT INTO kept_games SELECT CAST(format('%07d', i) AS BLOB), '', (i > 2) << 40 FROM n";
        database.run(fill, [MAX_KEPT_GAMES]).unwrap();
        database.keep_game(first, &game).unwrap();
        assert!(matches!(database.keep_game(second, &game), Err(Error::Full(_))));
        database.keep_game(first, &game).unwrap();
        assert_eq!(database.delete_kept_games(1).unwrap(), 1);
        database.keep_game(second, &game).unwrap();
    }
}
