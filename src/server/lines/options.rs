//! Telnet option negotiation. The server refuses every option but the three that the screen needs.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;

const ECHO: u8 = 1;
const SUPPRESS_GO_AHEAD: u8 = 3;
pub const WINDOW_SIZE: u8 = 31;

/// The verb and option of each request that the server makes. A client that agrees to the last two
/// sends each key as it is pressed.
const WANTED: [(u8, u8); 3] = [(DO, WINDOW_SIZE), (WILL, SUPPRESS_GO_AHEAD), (WILL, ECHO)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unwanted,
    Asked,
    Agreed,
    Declined,
}

/// The state of each wanted option. The server answers only a message that changes a state, so that
/// it and the client cannot answer each other for ever.
#[derive(Debug, Default)]
pub struct Options([State; 3]);

impl Options {
    /// Asks for every wanted option, and returns the bytes to send.
    pub fn ask(&mut self) -> impl Iterator<Item = u8> + use<> {
        self.0 = [State::Asked; 3];
        WANTED.into_iter().flat_map(|(verb, option)| [IAC, verb, option])
    }

    /// Turns off the options that the client agreed to, and returns the bytes to send. A client
    /// that agreed to none, such as netcat, is sent nothing.
    pub fn withdraw(&mut self) -> impl Iterator<Item = u8> + use<> {
        let agreed =
            WANTED.into_iter().zip(std::mem::take(&mut self.0)).filter(|it| it.1 == State::Agreed);
        agreed.flat_map(|((verb, option), _)| [IAC, negative(verb), option])
    }

    pub fn sends_keys(&self) -> bool {
        matches!(self.0, [.., State::Agreed])
    }

    /// Records a client's WILL, WONT, DO or DONT, and returns the answer to send, if one is needed.
    pub fn answer(&mut self, verb: u8, option: u8) -> Option<[u8; 3]> {
        let (is_yes, own) =
            (matches!(verb, WILL | DO), if matches!(verb, WILL | WONT) { DO } else { WILL });
        let index = WANTED.iter().position(|&wanted| wanted == (own, option));
        let Some(state) = index.map(|it| &mut self.0[it]).filter(|it| **it != State::Unwanted)
        else {
            return is_yes.then_some([IAC, negative(own), option]);
        };
        match (
            std::mem::replace(state, if is_yes { State::Agreed } else { State::Declined }),
            is_yes,
        ) {
            (State::Declined, true) => Some([IAC, own, option]),
            (State::Agreed, false) => Some([IAC, negative(own), option]),
            _ => None,
        }
    }
}

fn negative(verb: u8) -> u8 {
    if verb == DO { DONT } else { WONT }
}
