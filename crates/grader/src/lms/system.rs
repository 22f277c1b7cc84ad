//! The systems whose files have a form of their own.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, strum::Display,
)]
pub enum System {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
}
