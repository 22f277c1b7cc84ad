//! The bytes that real clients send, each also split at every position.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn decode<'a>(chunks: impl IntoIterator<Item = &'a [u8]>) -> Vec<Frame> {
    let (mut codec, mut input, mut frames) = (FrameDecoder::default(), BytesMut::new(), Vec::new());
    for chunk in chunks {
        input.extend_from_slice(chunk);
        frames.extend(std::iter::from_fn(|| codec.next(&mut input)));
        assert!(input.is_empty() && codec.typed.len() <= MAX_LINE);
    }
    frames
}

#[track_caller]
fn check(bytes: &[u8], expected: &[Frame]) {
    for cut in 0..=bytes.len() {
        assert_eq!(decode([&bytes[..cut], &bytes[cut..]]), expected, "cut at {cut}");
    }
    assert_eq!(decode(bytes.chunks(1)), expected);
}

fn line(text: &str) -> Frame {
    Frame::Line(Ok(text.into()))
}

#[test]
fn every_kind_of_enter_ends_one_line_at_once() {
    for enter in ["\n", "\r\n", "\r\0", "\r"] {
        check(format!("a{enter}{enter}b{enter}").as_bytes(), &[line("a"), line(""), line("b")]);
    }
}

#[test]
fn puttys_offers_are_refused() {
    let hello =
        b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03";
    let answers =
        [(254, 0x1f), (254, 0x20), (254, 0x18), (254, 0x27), (252, 1), (254, 3), (252, 3)];
    check(hello, &answers.map(|(verb, option)| Frame::Telnet([255, verb, option])));
}

#[test]
fn refusals_and_subnegotiation_are_skipped() {
    check(
        b"pi\xff\xfc\x01\xff\xfe\x03\xff\xfa\x18\0\x0a\xff\xff\xf0\x0d\xff\xf0ng\n",
        &[line("ping")],
    );
}

#[test]
fn telnets_interrupt_is_answered_before_its_notice() {
    let expected = [Frame::Telnet([255, 252, 6]), Frame::Interrupt, line("ok")];
    check(b"junk\xff\xf4\xff\xfd\x06ok\n", &expected);
    check(b"junk\xff\xed\xff\xfd\x06ok\n", &expected);
    check(b"junk\xff\xf4ok\n", &expected[1..]);
}

#[test]
fn puttys_interrupt_drops_the_line() {
    check(b"junk\xff\xf8\x03ok\n", &[Frame::Interrupt, line("ok")]);
}

#[test]
fn ctrl_d_ends_the_input_only_on_an_empty_line() {
    check(b"\x04", &[Frame::EndOfInput]);
    check(b"\xff\xec", &[Frame::EndOfInput]);
    check(b"a\x04b\n", &[line("ab")]);
}

#[test]
fn backspace_erases_one_whole_character() {
    check("aé\x7f李\x08b\n\x08\x08c\n".as_bytes(), &[line("ab"), line("c")]);
}

#[test]
fn arrow_keys_are_dropped() {
    check(b"1\x1b[A2\x1bOB3\x1b[1;5C4\x1b[3~\n\x1b\n", &[line("1234"), line("")]);
}

#[test]
fn bad_bytes_spoil_only_their_own_line() {
    for bad in [&b"a\xc3"[..], b"\xff\xfe", b"\xffa", b"\xff\xff", b"\xff"] {
        check(&[bad, b"\nok\n"].concat(), &[Frame::Line(Err(BadLine::NotUtf8)), line("ok")]);
    }
}

#[test]
fn a_byte_order_mark_is_ignored() {
    check(b"\xef\xbb\xbfping\r\n", &[line("ping")]);
    check("\u{feff}\u{feff}ping\n".as_bytes(), &[line("ping")]);
}

#[test]
fn the_limit_does_not_count_the_line_end() {
    let full = "x".repeat(MAX_LINE);
    check(format!("{full}\r\n").as_bytes(), &[line(&full)]);
    for excess in ["x", &full.repeat(2)] {
        let bytes = format!("{full}{excess}\r\nok\r\n");
        check(bytes.as_bytes(), &[Frame::Line(Err(BadLine::TooLong)), line("ok")]);
    }
}

#[test]
fn a_browser_is_known_by_its_first_line() {
    check(b"POST / HTTP/1.1\r\n", &[Frame::Http]);
    let long = format!("POST /{}", "x".repeat(MAX_LINE));
    assert_eq!(decode([long.as_bytes()])[0], Frame::Http);
    check(b"PUT 257\r\n", &[line("PUT 257")]);
}

#[test]
fn a_client_that_agrees_sends_its_size_and_single_keys_until_that_is_withdrawn() {
    let (mut codec, mut input) = (FrameDecoder::default(), BytesMut::new());
    assert_eq!(codec.options.ask().count(), 9);
    input.extend(
        b"\xff\xfb\x1f\xff\xfa\x1f\0\xff\xff\0\x32\xff\xf0\xff\xfd\x03\xff\xfd\x01\xff\xfd\x01",
    );
    input.extend(b"\xc3\xa9\xc3a\x1b[A\x1b[3~\x1b[17~\x1b[1~\x1bOF\x17\t\r\0");
    let keys = [
        Key::Character('é'),
        Key::Character('a'),
        Key::Arrow(Direction::Up),
        Key::Delete,
        Key::Home,
        Key::End,
        Key::EraseWord,
        Key::Tab,
        Key::Enter,
    ];
    let expected = [Frame::Size("255x50".parse().unwrap())].into_iter().chain(keys.map(Frame::Key));
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| codec.next(&mut input))),
        Vec::from_iter(expected)
    );
    assert_eq!(Vec::from_iter(codec.options.withdraw()), b"\xff\xfe\x1f\xff\xfc\x03\xff\xfc\x01");
    input.extend(b"\xff\xfe\x01ping\r\n");
    assert_eq!(codec.next(&mut input), Some(line("ping")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn how_bytes_are_split_never_matters(
        bytes in prop::collection::vec(prop_oneof![0..32u8, 32..128u8, 230..=255u8], 0..200),
        size in 1..20usize,
    ) {
        prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
    }
}
