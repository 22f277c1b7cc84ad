//! What every submission may read: the system and the toolchains, and nothing of the teacher's.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::language::Toolchain;

const SYSTEM: [&str; 12] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
    "/snap",
    "/gnu/store",
];
/// What a toolchain keeps beside its `bin`. The rest of that folder may hold a password or a course.
const BESIDE_BIN: [&str; 20] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "share",
    "conf",
    "jre",
    "jmods",
    "release",
    "ssl",
    "pyvenv.cfg",
    "shims",
    "versions",
    "version",
    "installs",
    "plugins",
    "pyenv.d",
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
];

#[derive(Debug)]
pub struct Readable(Vec<PathBuf>);

impl Readable {
    /// Nothing in `private` is readable, even inside the system's folders, unless it is a toolchain.
    /// `variable` looks in the submissions' environment, and `program` is their command.
    pub fn new(
        private: &[PathBuf],
        variable: impl Fn(&str) -> Option<String>,
        program: &str,
    ) -> Self {
        let real = |path: PathBuf| path.canonicalize().ok();
        let private: Vec<_> = private.iter().cloned().filter_map(real).collect();
        let holds_private = |folder: &Path| private.iter().any(|it| it.starts_with(folder));
        let search: Vec<_> = env::split_paths(&variable("PATH").unwrap_or_default())
            .filter(|folder| folder.is_absolute())
            .collect();
        // A tool on `PATH` may be a link into a toolchain that is not.
        let tools = Toolchain::all().flat_map(|it| it.tools).map(|it| it.0).chain([program]);
        let linked = itertools::iproduct!(&search, tools)
            .flat_map(|(folder, tool)| [Some(folder.join(tool)), real(folder.join(tool))])
            .filter_map(|tool| Some(tool?.parent()?.to_owned()))
            .filter(|folder| is_bin(folder) && folder.with_file_name("lib").is_dir());
        let homes = Toolchain::all().flat_map(|it| it.homes).filter_map(|name| variable(name));
        let toolchains = (search.iter().cloned().chain(linked).filter_map(real))
            .flat_map(|folder| with_its_toolchain(folder, &private))
            .chain(homes.map(PathBuf::from))
            .chain(Toolchain::all().flat_map(|it| installed_parts(it, &search, &private)))
            .filter_map(real)
            .filter(|path| !holds_private(path));
        let system =
            SYSTEM.iter().filter_map(|it| real(it.into())).flat_map(|it| without(it, &private));
        // Sorted, a folder comes just before all that it holds.
        let mut paths = Vec::from_iter(BTreeSet::from_iter(system.chain(toolchains)));
        paths.dedup_by(|inner, outer| inner.starts_with(outer));
        Self(paths)
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.0
    }

    pub fn has(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.0.iter().any(|it| path.starts_with(it)))
    }
}

fn is_bin(folder: &Path) -> bool {
    ["bin", "shims", "condabin"].iter().any(|name| folder.ends_with(name))
}

fn with_its_toolchain(folder: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    let root =
        folder.parent().filter(|root| is_bin(&folder) && !private.iter().any(|it| it == root));
    // `~/.local/share` is where programs keep the user's data.
    let is_data = |path: &PathBuf| path.ends_with(".local/share");
    let beside = root.into_iter().flat_map(|root| BESIDE_BIN.map(|name| root.join(name)));
    beside.filter(|path| !is_data(path)).chain([folder.clone()]).collect()
}

/// The parts of each [`Toolchain::installation`] that has a tool in one of the `search` folders.
fn installed_parts(toolchain: &Toolchain, search: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let Some(sign) = toolchain.installation.first() else { return Vec::new() };
    let is_root =
        |folder: &&Path| folder.join(sign).is_dir() && !private.iter().any(|it| it == folder);
    let roots = itertools::iproduct!(search, toolchain.tools).filter_map(|(folder, (tool, _))| {
        let tool = folder.join(tool).canonicalize().ok()?;
        // A tool lies in its installation's own folder, or in `bin`.
        tool.ancestors().skip(1).take(2).find(is_root).map(Path::to_owned)
    });
    itertools::iproduct!(roots, toolchain.installation)
        .map(|(root, part)| root.join(part))
        .collect()
}

/// Landlock can only allow, so a folder with something private in it is replaced by its other parts.
fn without(path: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if !private.iter().any(|it| it.starts_with(&path) && *it != path) {
        return vec![path];
    }
    let parts = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let public = parts.filter(|part| !private.contains(part) && !part.is_symlink());
    public.flat_map(|part| without(part, private)).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_toolchain_is_readable_and_what_lies_beside_it_is_not() {
        let home = tempfile::tempdir().unwrap();
        let public = [".pyenv/shims", ".pyenv/versions", ".local/bin", ".local/lib", "bin"];
        let private = [".local/share", ".pyenv/notes", "class", "lib", ""];
        let path = |name: &str| home.path().join(name);
        public.iter().chain(&private).for_each(|name| fs::create_dir_all(path(name)).unwrap());
        let search = env::join_paths([".pyenv/shims", ".local/bin", "bin", "class", ""].map(path));
        let search = search.unwrap().into_string().unwrap() + ":.";
        let variable = |name: &str| (name == "PATH").then(|| search.clone());
        let readable = Readable::new(&[path(""), path("class")], variable, "./hw");
        assert_eq!(public.map(|name| readable.has(&path(name))), [true; 5]);
        assert_eq!(private.map(|name| readable.has(&path(name))), [false; 5]);
    }

    #[test]
    fn a_link_on_the_path_leads_to_the_parts_of_go_and_to_no_more() {
        let home = tempfile::tempdir().unwrap();
        let path = |name: &str| home.path().join(name);
        for name in ["bin", "go/bin", "go/pkg/tool", "go/src", "go/notes"] {
            fs::create_dir_all(path(name)).unwrap();
        }
        fs::write(path("go/bin/go"), "").unwrap();
        std::os::unix::fs::symlink(path("go/bin/go"), path("bin/go")).unwrap();
        let variable = |name: &str| (name == "PATH").then(|| path("bin").display().to_string());
        let readable = Readable::new(&[path("")], variable, "./hw");
        assert!(readable.has(&path("go/src")) && !readable.has(&path("go/notes")));
    }

    #[test]
    fn a_class_inside_a_system_folder_is_not_readable() {
        let readable = Readable::new(&["/usr/share".into()], |_| None, "./hw");
        assert!(readable.has("/usr/bin".as_ref()) && !readable.has("/usr/share".as_ref()));
    }
}
