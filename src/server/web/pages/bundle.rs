//! Joins a page's modules into one script, and drops the comments from it and from style sheets.
//!
//! A browser finds a module's imports only once it has the module, so separate files cost a round
//! trip for each level of imports. A real bundler would need Node, or minutes more of compiling.
//! This one knows only the forms that the pages use, and refuses any other:
//!
//! - `import { a, b } from "./relative.js";`, with no renaming and no cycle.
//! - `export` before a `const`, a `class`, a `function` or an `async function`.
//! - A template literal on one line, because comments and indentation are found line by line.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const DECLARATIONS: [&str; 4] = ["const ", "class ", "function ", "async function "];

/// Reads a file by its path in `web/`.
pub type Read<'a> = &'a dyn Fn(&str) -> Result<String>;

/// The module at `entry` and all that it imports, as one script.
pub fn script(entry: &str, read: Read) -> Result<String> {
    let mut bundle = Bundle { read, text: String::new(), begun: Vec::new(), added: Vec::new() };
    bundle.add(entry)?;
    Ok(bundle.text)
}

struct Bundle<'a> {
    read: Read<'a>,
    text: String,
    begun: Vec<String>,
    /// The modules that are in `text`. The exports of the first are in `$0`, and so on.
    added: Vec<String>,
}

impl Bundle<'_> {
    /// Adds a module after those that it imports, and returns its number. Each becomes a function
    /// that is called at once, so its own names stay its own.
    fn add(&mut self, path: &str) -> Result<usize> {
        if let Some(number) = self.added.iter().position(|it| it == path) {
            return Ok(number);
        }
        ensure!(!self.begun.iter().any(|it| it == path), "{path} is in a cycle of imports");
        self.begun.push(path.into());
        let (body, exports) = self.convert(path).with_context(|| format!("in {path}"))?;
        let number = self.added.len();
        self.added.push(path.into());
        self.text += &format!(
            "// {path}\nconst ${number} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        );
        Ok(number)
    }

    /// Returns a module's code without `import` or `export`, and the list of the names that it exports.
    fn convert(&mut self, path: &str) -> Result<(String, String)> {
        let source = (self.read)(path)?;
        let (mut body, mut exports, mut lines) = (String::new(), Vec::new(), code_lines(&source));
        while let Some(line) = lines.next() {
            ensure!(line.matches('`').count() % 2 == 0, "a template literal is left open: {line}");
            if let Some(import) = line.strip_prefix("import ") {
                let rest = [import].into_iter().chain(lines.by_ref());
                let import = rest.take_while_inclusive(|it| !it.ends_with(';')).join(" ");
                let Some((names, from)) = parse_import(&import) else {
                    bail!("this form is not supported: import {import}");
                };
                body += &format!("const {names} = ${};", self.add(&resolve(path, from))?);
            } else if let Some(declaration) = line.strip_prefix("export ") {
                let name = declared_name(declaration);
                exports.push(name.with_context(|| format!("this form is not supported: {line}"))?);
                body += declaration;
            } else {
                body += line;
            }
            body.push('\n');
        }
        Ok((body, exports.join(", ")))
    }
}

/// Splits `{ a, b } from "./c.js";` into the names with their braces, and the path.
fn parse_import(import: &str) -> Option<(&str, &str)> {
    let (names, path) = import.strip_suffix("\";")?.split_once(" from \"")?;
    (names.starts_with('{') && !names.contains(" as ") && path.starts_with('.'))
        .then_some((names, path))
}

fn declared_name(declaration: &str) -> Option<&str> {
    let rest = DECLARATIONS.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|name| !name.is_empty())
}

/// The path that `relative` names in the file at `from`.
fn resolve(from: &str, relative: &str) -> String {
    let mut parts: Vec<_> = from.split('/').dropping_back(1).collect();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// The lines of a script or a style sheet, without indentation or any comment that begins a line.
pub fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    let mut is_in_comment = false;
    source.lines().filter_map(move |line| {
        let mut line = line.trim();
        if is_in_comment || line.starts_with("/*") {
            let after = line.split_once("*/").map(|(_, after)| after.trim_start());
            is_in_comment = after.is_none();
            line = after?;
        }
        (!line.is_empty() && !line.starts_with("//")).then_some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(main: &str, other: &str) -> Result<String> {
        script("page/main.js", &|path| match path {
            "page/main.js" => Ok(main.into()),
            "ui/other.js" => Ok(other.into()),
            _ => bail!("there is no {path}"),
        })
    }

    #[test]
    fn a_module_comes_after_its_imports_and_without_its_comments() {
        let main = "/**\n * About.\n */\nimport {\n  a,\n} from \"../ui/other.js\";\n  // Why.\n/** @type {X} */ (a)(\"//\");";
        assert_eq!(
            bundle(main, "export async function a() {}").unwrap(),
            "// ui/other.js\nconst $0 = (() => {\nasync function a() {}\nreturn { a };\n})();\n\
             // page/main.js\nconst $1 = (() => {\nconst { a, } = $0;\n(a)(\"//\");\nreturn {  };\n})();\n"
        );
    }

    #[test]
    fn a_form_that_would_change_its_meaning_is_refused() {
        for other in [
            "export let a = 1;",
            "export default a;",
            "export const { a } = b;",
            "import * as b from \"./b.js\";",
            "import { b } from \"./missing.js\";",
            "import { b } from \"../page/main.js\";",
            "const a = `one\n  two`;",
        ] {
            let error = bundle("import { a } from \"../ui/other.js\";", other).unwrap_err();
            assert!(format!("{error:#}").contains("in ui/other.js"), "{other}");
        }
    }
}
