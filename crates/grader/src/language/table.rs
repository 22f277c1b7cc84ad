//! The table of languages. To add one, write a [`Language`] here and list it in [`LANGUAGES`].

use std::sync::LazyLock;

use bullpen_core::protocol::pattern;
use regex::Regex;

use super::code::Syntax;
use super::{Language, Toolchain, c, java, named_files};

pub static LANGUAGES: &[&Language] = &[&C, &CPP, &JAVA, &PYTHON, &JAVASCRIPT];

const VERSION: &[&str] = &["--version"];

static C_MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:_t)?main\s*\([^;{]*\{"));
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?m)^\s*#\s*include\s*"([^"\n]+)""#));

pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    // A header alone never makes a program one in C++, so all headers are listed here.
    headers: &["h", "hpp", "hh", "hxx"],
    syntax: Syntax {
        joins_lines: true,
        has_digit_quotes: true,
        raw_prefixes: &["R", "LR", "uR", "UR", "u8R"],
        ..Syntax::USUAL
    },
    main: Some(&C_MAIN),
    needs: |text| named_files(&INCLUDE, text).map(String::from).collect(),
    commands: c::commands,
    toolchain: Toolchain {
        tools: &[("gcc", VERSION), ("cc", VERSION), ("clang", VERSION)],
        setup: "add_packages gcc libc6-dev",
        ..Toolchain::EMPTY
    },
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    headers: &[],
    toolchain: Toolchain {
        tools: &[("g++", VERSION), ("clang++", VERSION)],
        setup: "add_packages g++",
        ..Toolchain::EMPTY
    },
    ..C
};

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    headers: &[],
    syntax: java::SYNTAX,
    main: Some(&java::MAIN),
    needs: java::needs,
    commands: java::commands,
    toolchain: Toolchain {
        tools: &[("java", &["-version"]), ("javac", &["-version"])],
        reads: &["class", "jar", "properties"],
        homes: &["JAVA_HOME"],
        setup: r#"# Ubuntu 22.04's default is Java 11, which has no records or switch expressions.
add_packages "$(apt-cache pkgnames openjdk- | grep -Ex 'openjdk-[0-9]+-jdk-headless' | sort -V | tail -n 1)""#,
        ..Toolchain::EMPTY
    },
};

static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*(?:from|import)[ \t]([^#\n]+)"));

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    headers: &[],
    syntax: Syntax {
        line_comment: "#",
        block_comment: None,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        format_prefixes: &["f", "fr", "rf"],
        ..Syntax::USUAL
    },
    main: None,
    needs: |text| {
        let lines = IMPORT.captures_iter(text).filter_map(|it| it.get(1));
        let words = lines.flat_map(|it| it.as_str().split([' ', '.', ',', '\r', '(', ')']));
        words.map(|word| format!("{word}.py")).collect()
    },
    commands: |program| program.run_by(if cfg!(windows) { "python" } else { "python3" }),
    toolchain: Toolchain {
        tools: &[("python3", &["-c", "pass"]), ("python", &["-c", "pass"])],
        implied: &[("import", &["__init__"]), ("m", &["__init__", "__main__"])],
        folder_entries: Some(&["__main__.py"]),
        // Python on Windows otherwise crashes when it prints an emoji.
        variables: &[("PYTHONUTF8", "1")],
        inherited: &["PYENV_VERSION"],
        setup: r#"# Ubuntu 22.04 has Python 3.10, which refuses f"{"".join(code)}".
add_packages python3 python3-pip
python3 -c 'import sys; sys.exit(sys.version_info < (3, 12))' || {
  python3 -m pip install --target "$downloads/uv" 'uv>=0.8,<1' &&
    UV_PYTHON_INSTALL_DIR="$newer/python" UV_PYTHON_BIN_DIR="$newer/bin" \
      "$downloads/uv/bin/uv" python install 3.13 &&
    ln -sf python3.13 "$newer/bin/python3"
} || echo 'WARNING: Python 3.13 could not be installed, so an older one is used.'"#,
        ..Toolchain::EMPTY
    },
};

static REQUIRE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:require|from|import)\s*\(?\s*['"](\.[^'"\n]+)['"]"#));
const NODE_FILES: &[&str] = &["package", "index", "node_modules"];
const NODE_IS_MODERN: &str = "if (parseInt(process.versions.node) < 18) { \
    console.log('Node 18 or later is needed, and this is ' + process.version); process.exit(1) }";

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    headers: &[],
    syntax: Syntax { quotes: &["`", "\"", "'"], has_regular_expressions: true, ..Syntax::USUAL },
    main: None,
    needs: |text| {
        let extension = |name| if Language::of(name).is_some() { "" } else { ".js" };
        named_files(&REQUIRE, text).map(|name| format!("{name}{}", extension(name))).collect()
    },
    commands: |program| program.run_by("node"),
    toolchain: Toolchain {
        tools: &[("node", &["-e", NODE_IS_MODERN])],
        reads: &["ts", "json"],
        implied: &[("node", NODE_FILES), ("npm", NODE_FILES)],
        build_files: &["package.json"],
        folder_entries: Some(&["index.js", "package.json"]),
        setup: r#"# Ubuntu 22.04 has Node 12, which has no `?.`, `??` or readline/promises.
add_packages ca-certificates curl
{
  curl -fsS --retry 3 -o "$downloads/node.tar.gz" https://nodejs.org/dist/v22.14.0/node-v22.14.0-linux-x64.tar.gz &&
    echo "9d942932535988091034dc94cc5f42b6dc8784d6366df3a36c4c9ccb3996f0c2  $downloads/node.tar.gz" | sha256sum -c &&
    tar -xzf "$downloads/node.tar.gz" -C "$newer" --strip-components=1 --no-same-owner
} || {
  echo 'WARNING: Node 22 could not be installed, so the one of this system is used.'
  add_packages nodejs
}"#,
        ..Toolchain::EMPTY
    },
};

/// The toolchains that are used only when the teacher's commands name them.
pub static OTHER_TOOLCHAINS: &[Toolchain] = &[
    Toolchain {
        tools: &[("make", VERSION), ("cmake", VERSION)],
        reads: &["mk", "sh"],
        implied: &[("make", &["Makefile", "makefile", "GNUmakefile"]), ("cmake", &["CMakeLists"])],
        build_files: &["Makefile", "makefile", "CMakeLists.txt"],
        // Make otherwise echoes its commands, which would look like the program's output.
        variables: &[("MAKEFLAGS", "s")],
        setup: "add_packages make",
        ..Toolchain::EMPTY
    },
    Toolchain {
        tools: &[("cargo", VERSION), ("rustc", VERSION)],
        reads: &["rs", "toml"],
        implied: &[("cargo", &["Cargo", "src", "main", "lib"])],
        build_files: &["Cargo.toml"],
        inherited: &["RUSTUP_TOOLCHAIN"],
        homes: &["RUSTUP_HOME"],
        ..Toolchain::EMPTY
    },
    Toolchain {
        tools: &[("go", &["list", "fmt"])],
        reads: &["go", "mod"],
        inherited: &["GOROOT"],
        installation: &["pkg/tool", "bin", "pkg", "src", "lib", "go.env", "VERSION"],
        ..Toolchain::EMPTY
    },
    Toolchain {
        tools: &[("dotnet", &["--list-runtimes"])],
        reads: &["cs", "csproj"],
        variables: &[("DOTNET_NOLOGO", "1"), ("DOTNET_CLI_TELEMETRY_OPTOUT", "1")],
        inherited: &["DOTNET_ROOT"],
        installation: &["host/fxr", "dotnet", "shared", "sdk", "sdk-manifests", "packs"],
        // They write to `/tmp`, whatever `TMPDIR` is.
        unconfinable: &["dotnet build", "dotnet publish", "dotnet run"],
        ..Toolchain::EMPTY
    },
    Toolchain {
        tools: &[("mono", VERSION), ("mcs", VERSION)],
        installation: &["etc/mono"],
        ..Toolchain::EMPTY
    },
    Toolchain {
        tools: &[("ruby", &["-e", "1"])],
        reads: &["rb"],
        folder_entries: Some(&[]),
        ..Toolchain::EMPTY
    },
];
