//! The values that cases draw from the seed.

use bullpen_core::games::bulls::{Code, Length};
use bullpen_core::random;
use rand::Rng;
use rand::rngs::ChaCha8Rng;

/// A case's own generator, so that running it alone repeats it exactly.
pub fn rng_for(name: &str, seed: u64) -> ChaCha8Rng {
    let mut rng = random::seeded(seed);
    rng.set_stream(
        name.bytes().fold(0, |sum: u64, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
    );
    rng
}

pub fn draw_code(length: Length, rng: &mut dyn Rng, is_wanted: impl Fn(Code) -> bool) -> Code {
    loop {
        let code = Code::random(length, rng);
        if is_wanted(code) {
            return code;
        }
    }
}

pub fn is_padded(code: Code) -> bool {
    code.digits().starts_with(&[0])
}

/// A valid guess that is not the code and needs no padding.
pub fn wrong_guess(code: Code, rng: &mut dyn Rng) -> Code {
    draw_code(code.length(), rng, |guess| guess != code && !is_padded(guess))
}
