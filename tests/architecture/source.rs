//! Reads a crate's source as modules and the paths that each one mentions, outside its tests.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Such as `["crate", "room", "Room"]`.
pub type ItemPath = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// From imports, code and macros alike, with `self` and `super` spelt out.
    pub paths: Vec<ItemPath>,
    /// The macros that it calls by a bare name.
    pub macros: Vec<String>,
}

pub struct Source(pub BTreeMap<ItemPath, Module>);

impl Source {
    /// `folder` holds the crate's `src`.
    pub fn read(folder: &str) -> Self {
        let mut source = Self(BTreeMap::new());
        source.add(
            &["crate".into()],
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src"),
        );
        source
    }

    fn add(&mut self, module: &[String], folder: &Path) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let child = [module, &[stem.into()]].concat();
            if is_test_only(folder, stem) {
                continue;
            }
            if path.is_dir() {
                self.add(&child, &path);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let name = if ["lib", "mod"].contains(&stem) { module.to_vec() } else { child };
                self.0.insert(
                    name.clone(),
                    Module::parse(&name, &fs::read_to_string(&path).unwrap()),
                );
            }
        }
    }

    /// The module that defines what a path names, through any re-exports.
    pub fn definer(&self, path: &[String]) -> Option<ItemPath> {
        let length = (1..=path.len()).rfind(|&length| self.0.contains_key(&path[..length]))?;
        let (module, item) = (&path[..length], path.get(length));
        let is_reexport =
            |it: &&ItemPath| it.len() > length + 1 && it.starts_with(module) && it.last() == item;
        let inner = self.0[module]
            .paths
            .iter()
            .filter(is_reexport)
            .find(|it| self.0.contains_key(&it[..=length]));
        inner.map_or(Some(module.to_vec()), |inner| self.definer(inner))
    }
}

fn is_test_only(folder: &Path, module: &str) -> bool {
    let parent = fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
    parent.replace("\r\n", "\n").contains(&format!("#[cfg(test)]\nmod {module};"))
}

impl Module {
    pub fn parse(name: &[String], text: &str) -> Self {
        let mut module = Self::default();
        module.scan(&text.parse::<TokenStream>().unwrap().into_iter().collect::<Vec<_>>(), &[]);
        for path in &mut module.paths {
            let ups = path.iter().take_while(|segment| *segment == "super").count();
            if ups > 0 || path[0] == "self" {
                path.splice(..ups.max(1), name[..name.len() - ups].iter().cloned());
            }
            path.retain(|segment| segment != "self");
        }
        module
    }

    /// `prefix` is what comes before the braces, inside an import such as `a::{b, c::d}`.
    fn scan(&mut self, mut tokens: &[TokenTree], prefix: &[String]) {
        let mut path = prefix.to_vec();
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            match (token, rest) {
                (TokenTree::Ident(word), [TokenTree::Ident(name), _, rest @ ..])
                    if word == "mod" && name == "tests" =>
                {
                    tokens = rest;
                }
                (TokenTree::Ident(word), [TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..])
                    if [a.as_char(), b.as_char()] == [':', ':'] =>
                {
                    path.push(word.to_string());
                    tokens = rest;
                    continue;
                }
                (TokenTree::Ident(word), [TokenTree::Punct(mark), ..])
                    if path.is_empty() && mark.as_char() == '!' =>
                {
                    self.macros.push(word.to_string());
                }
                (TokenTree::Ident(word), _) if !path.is_empty() => {
                    self.paths.push([&path[..], &[word.to_string()]].concat());
                }
                (TokenTree::Group(group), _) => {
                    let inner = if group.delimiter() == Delimiter::Brace { &path[..] } else { &[] };
                    self.scan(&group.stream().into_iter().collect::<Vec<_>>(), inner);
                }
                _ if path.len() > prefix.len() => self.paths.push(path),
                _ => {}
            }
            path = prefix.to_vec();
        }
    }
}

#[test]
fn every_way_of_writing_a_path_is_found() {
    let name = ["crate", "room", "round"].map(String::from);
    let text = "use crate::store; use super::super::{cli::{self, main}, lms::*};
                fn f() { m!(std::fs::read(self::X)) } mod tests { use crate::grader; }";
    let found: Vec<_> = Module::parse(&name, text).paths.iter().map(|it| it.join("::")).collect();
    assert_eq!(
        found,
        [
            "crate::store",
            "crate::cli",
            "crate::cli::main",
            "crate::lms",
            "std::fs::read",
            "crate::room::round::X"
        ]
    );
}
