//! Generates `web/protocol.d.ts`, and fails while the committed copy is stale.

use std::collections::BTreeMap;
use std::{env, fs};

use itertools::Itertools;
use strum::VariantNames;
use ts_rs::{Config, TS, TypeVisitor};

use super::{Event, Reply};
use crate::games::{bulls, sudoku};
use crate::protocol::{ErrorCode, Fault, Maybe, Table};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/protocol.d.ts");
const REGENERATE: &str = "UPDATE_TYPES=1 cargo test --lib typescript";

const PRELUDE: &str = r#"export type Message = Reply | Refusal | Event;
export type Reply = { status: "ok" } & ReplyFields & Words;
export type Refusal = { status: "err" } & Fault & Words;
export type Event = { status: "event" } & EventFields & Words;

/** What a message says to people. */
export type Words = { message?: string, lines?: Array<string> };

/** A group of fields that a message has either all of or none of. */
export type Maybe<T> = T | { [Key in T extends unknown ? keyof T : never]?: undefined };
"#;

impl<T: TS + 'static> TS for Maybe<T> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        format!("Maybe<{}>", T::name(config))
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn inline_flattened(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<T>();
    }
}

impl<R: TS + 'static> TS for Table<R> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(config: &Config) -> String {
        Vec::<R>::name(config)
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<R>();
    }
}

/// Collects a type's declaration, and those of all the types in it, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // Only derived types have a path. The rest, such as numbers, need no declaration.
        if T::output_path().is_some() {
            let text =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            let earlier = self.by_name.insert(T::ident(&self.config), text.clone());
            assert!(earlier.is_none_or(|it| it == text), "two types have one name: {text}");
        }
        T::visit_dependencies(self);
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    all.visit::<Reply>();
    all.visit::<Event>();
    all.visit::<Fault>();
    let words = [ErrorCode::VARIANTS, bulls::ErrorCode::VARIANTS, sudoku::ErrorCode::VARIANTS];
    let words = words.concat().iter().map(|word| format!("{word:?}")).join(" | ");
    // Each message of a union gets a line of its own, so that a change is easy to review.
    let types = all.by_name.values().join("\n").replace(r#" | { "word""#, "\n  | { \"word\"");
    let header = format!("// Generated from the server's types. To update it, run: {REGENERATE}");
    let text = format!("{header}\n\n{PRELUDE}\nexport type ErrorWord = {words};\n\n{types}");
    text.replace(" \n", "\n")
}

#[test]
fn the_pages_have_the_types_that_the_server_sends() {
    let types = generate();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(PATH, &types).unwrap();
    }
    let committed = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(committed == types, "web/protocol.d.ts is stale. To update it, run: {REGENERATE}");
}
