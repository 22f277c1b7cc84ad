//! The effects of a student in an assignment.
//!
//! Each command is one transaction that reads the student's place and writes the next. That gives
//! all their connections one order of moves, and a reissued token stops working at once.

use bullpen_core::assignment::{GradedCommand, Mark, Rules, StudentProgress};
use bullpen_core::games::{GameOptions, Response};
use bullpen_core::message::Message;
use bullpen_core::protocol::{ErrorCode, Refusal, Token};
use jiff::Timestamp;

use super::Driver;
use crate::store::{self, Database};

type Answer = Result<Response<Message>, Refusal>;

/// The student whom a connection has logged in as.
pub struct Login {
    token: Token,
    /// The assignment's game, which never changes. With it, a puzzle can be generated before the
    /// transaction that deals it.
    game: GameOptions,
}

impl Driver {
    pub(super) async fn log_in(&mut self, token: Option<Token>) -> Result<(), Refusal> {
        let found = self.services.store.read(move |database| {
            let enrolment = token.map(|token| database.login(token.hash())).transpose()?.flatten();
            enrolment.map(|enrolment| Ok((database.progress(&enrolment)?, enrolment))).transpose()
        });
        let Some((progress, enrolment)) = found.await? else {
            self.delay_after_wrong_code().await;
            return Err(bad_token());
        };
        self.leave_room().await;
        self.login =
            token.map(|token| Box::new(Login { token, game: enrolment.rules.task.game.clone() }));
        self.session.enrol();
        self.session.send(&progress.welcome(
            enrolment.student.id,
            enrolment.assignment,
            &enrolment.rules,
        ));
        Ok(())
    }

    pub(super) async fn graded(&mut self, command: GradedCommand) -> Result<(), Refusal> {
        let (services, origin) = (&self.services, self.origin());
        let Login { token, game } = self.login.as_deref().ok_or_else(bad_token)?;
        let (store, token) = (&services.store, *token);
        let answer = match command {
            GradedCommand::Attempt => {
                store
                    .write(step(token, |it, rules, now| it.attempt(rules, now).map(Response::Now)))
                    .await
            }
            GradedCommand::New(asked) => {
                let puzzle = services.deal(origin, game.clone()).await;
                let deal = step(token, move |it, rules, now| {
                    it.deal(&asked, rules, now, || puzzle).map(Response::Now)
                });
                store.write(deal).await
            }
            GradedCommand::Play(action) => {
                let only_reads = action.only_reads();
                let play = step(token, move |it, rules, now| it.play(&action, rules, now));
                if only_reads { store.read(play).await } else { store.write(play).await }
            }
        };
        let reply = match answer?? {
            Response::Now(reply) => reply,
            Response::Later(question) => services.ask_coach(origin, question).await?,
        };
        self.session.send(&reply);
        Ok(())
    }

    pub(super) async fn score(&mut self) -> Result<(), Refusal> {
        let token = self.login.as_ref().ok_or_else(bad_token)?.token;
        let record = self.services.store.read(move |database| {
            database.login(token.hash())?.map(|enrolment| database.student(enrolment)).transpose()
        });
        let record = record.await?.ok_or_else(bad_token)?;
        self.session.send(&Mark::reply(record.mark(), &record.rules.task));
        Ok(())
    }
}

/// The store's job for one command: it loads the student's place, applies `command`, and saves any
/// change.
fn step(
    token: Token,
    command: impl FnOnce(&mut StudentProgress, &Rules, Timestamp) -> Answer,
) -> impl FnOnce(&Database) -> store::Result<Answer> {
    move |database| {
        let Some(enrolment) = database.login(token.hash())? else {
            return Ok(Err(bad_token()));
        };
        let (before, now) = (database.progress(&enrolment)?, Timestamp::now());
        let (mut progress, rules) = (before.clone(), &enrolment.rules);
        let answer = command(&mut progress, rules, now);
        if progress != before {
            database.save_progress(enrolment.key, &progress, now)?;
        }
        let ends_attempt = before.is_in_attempt(rules) && !progress.is_in_attempt(rules);
        Ok(match answer {
            Ok(Response::Now(reply)) if ends_attempt => {
                Ok(Response::Now(database.student(enrolment)?.conclude(reply)))
            }
            Err(refusal) if refusal.is(ErrorCode::NoAttempts) => {
                Err(database.student(enrolment)?.remind(refusal))
            }
            other => other,
        })
    }
}

fn bad_token() -> Refusal {
    ErrorCode::BadToken.because("Type LOGIN and the latest token that your course gave you.")
}
