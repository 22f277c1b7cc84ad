//! The effects of a student in an assignment.
//!
//! Each command is one transaction that reads the student's place and writes the next. That gives
//! all their connections one order of moves, and a reissued token stops working at once.

use bullpen_core::assignment::{GradedCommand, Mark};
use bullpen_core::games::Response;
use bullpen_core::protocol::{ErrorCode, Refusal, Token};
use jiff::Timestamp;

use super::Driver;
use crate::store::Database;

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
        self.login = token;
        self.session.enrol();
        self.session.send(&progress.welcome(
            enrolment.student.id,
            enrolment.assignment,
            &enrolment.rules,
        ));
        Ok(())
    }

    pub(super) async fn graded(&mut self, command: GradedCommand) -> Result<(), Refusal> {
        let token = self.login.ok_or_else(bad_token)?;
        let (store, only_reads) = (&self.services.store, command.only_reads());
        let step = move |database: &Database| {
            let Some(enrolment) = database.login(token.hash())? else {
                return Ok(Err(bad_token()));
            };
            let (before, now) = (database.progress(&enrolment)?, Timestamp::now());
            let (mut progress, rules) = (before.clone(), enrolment.rules);
            let answer = progress.execute(&command, &rules, now, &mut rand::rng());
            if progress != before {
                database.save_progress(enrolment.key, &progress, now)?;
            }
            Ok(match answer {
                Ok(Response::Now(reply))
                    if before.is_in_attempt(&rules) && !progress.is_in_attempt(&rules) =>
                {
                    Ok(Response::Now(database.student(enrolment)?.conclude(reply)))
                }
                Err(refusal) if refusal.is(ErrorCode::NoAttempts) => {
                    Err(database.student(enrolment)?.remind(refusal))
                }
                other => other,
            })
        };
        let answer = if only_reads { store.read(step).await } else { store.write(step).await };
        let reply = match answer?? {
            Response::Now(reply) => reply,
            Response::Later(question) => self.services.ask_coach(self.origin(), question).await?,
        };
        self.session.send(&reply);
        Ok(())
    }

    pub(super) async fn score(&mut self) -> Result<(), Refusal> {
        let token = self.login.ok_or_else(bad_token)?;
        let record = self.services.store.read(move |database| {
            database.login(token.hash())?.map(|enrolment| database.student(enrolment)).transpose()
        });
        let record = record.await?.ok_or_else(bad_token)?;
        self.session.send(&Mark::reply(record.mark(), &record.rules));
        Ok(())
    }
}

fn bad_token() -> Refusal {
    ErrorCode::BadToken.because("Type LOGIN and the latest token that your course gave you.")
}
