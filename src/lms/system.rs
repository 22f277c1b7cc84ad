//! The systems whose files have a form of their own.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum System {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
}
