//! The errands of a student in an assignment.
//!
//! Each command is one transaction that reads the student's place and writes the next. That gives
//! all their connections one order of moves, and a reissued token stops working at once.

use jiff::Timestamp;

use super::Session;
use crate::course::Graded;
use crate::play::Reply;
use crate::protocol::{Fault, Message, Pass, Refusal};

impl Session {
    pub(super) async fn login(&mut self, token: Option<Pass>) -> Result<Message, Refusal> {
        let found = self.hub.store.read(move |database| {
            let enrolment =
                token.map(|token| database.login(token.ticket())).transpose()?.flatten();
            enrolment.map(|enrolment| Ok((database.progress(&enrolment)?, enrolment))).transpose()
        });
        let Some((progress, enrolment)) = found.await? else {
            self.slow_down().await;
            return Err(bad_token());
        };
        self.leave().await;
        self.token = token;
        self.player.enrol();
        let reply = Message::ok("welcome").with("student", enrolment.student.id);
        Ok(progress.welcome(reply.with("assignment", enrolment.assignment), &enrolment.rules))
    }

    pub(super) async fn graded(&mut self, command: Graded) -> Result<Message, Refusal> {
        let token = self.token.ok_or_else(bad_token)?;
        let step = self.hub.store.write(move |database| {
            let Some(enrolment) = database.login(token.ticket())? else {
                return Ok(Err(bad_token()));
            };
            let (before, now) = (database.progress(&enrolment)?, Timestamp::now());
            let mut progress = before.clone();
            let answer = progress.obey(&command, &enrolment.rules, now, &mut rand::rng());
            if progress != before {
                database.save_progress(enrolment.key, &progress, now)?;
            }
            Ok(answer)
        });
        match step.await?? {
            Reply::Now(reply) => Ok(reply),
            Reply::Later(question) => self.hub.coach(question).await,
        }
    }
}

fn bad_token() -> Refusal {
    Fault::BadToken.because("Type LOGIN and the latest token that your course gave you.")
}
