//! The arguments of `bullpen grade`.

use std::env;
use std::path::PathBuf;

use clap::{Subcommand, value_parser};
use jiff::ZonedDateTime;

use crate::class::UNMATCHED;
use crate::files::Output;
use crate::gradebook::Gradebook;
use crate::handouts::Handouts;
use crate::lms::due;
use crate::program::Part;
use crate::{Commands, Hints, Preparation, TaskArgs};

#[derive(Debug, Subcommand)]
pub enum Args {
    /// Grade the Bulls & Cows console homework
    Program {
        /// Which homework to grade. hw3 ends once the secret code is printed, and hw4 is the whole game
        #[arg(long, value_name = "hw3|hw4", default_value_t)]
        part: Part,
        /// Make spacing and line ends count in the format case
        #[arg(long)]
        strict: bool,
        /// Start Python afresh for every run, which is several times slower
        #[arg(long)]
        no_warm_start: bool,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        submission: SubmissionArgs,
    },
    /// Grade any console program against files of input and output
    Cases {
        /// A folder in which each NAME.in is an input, and NAME.out or NAME.ans is its right output
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make spacing and blank lines count
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        submission: SubmissionArgs,
    },
    /// Grade a bot. In the bot's command, {host} and {port} stand for the grader's server
    Client {
        #[command(flatten)]
        task: TaskArgs,
        /// Run bots even on a system where the sandbox cannot stop them from connecting to other computers
        #[arg(long)]
        allow_network: bool,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        submission: SubmissionArgs,
    },
    /// Check that a running server follows the core of the protocol
    Server {
        /// The address of the server
        #[arg(value_name = "HOST:PORT")]
        address: String,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Debug, clap::Args)]
pub struct Common {
    /// Draw the cases' values from this seed, in place of a random one
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run only this case. It may be given more than once
    #[arg(long, value_name = "NAME")]
    pub case: Vec<String>,
    /// A TOML file of weights, limits, wording, source checks, items to mark by hand and a late penalty
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Also write Gradescope's results.json. With -, print it in place of the report
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Gradescope's submission_metadata.json, whose times decide a late penalty
    #[arg(long, value_name = "FILE", requires = "gradescope", hide = true)]
    pub gradescope_metadata: Option<PathBuf>,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub struct SubmissionArgs {
    /// The files, the folder or the zip to grade [default: the current folder]
    #[arg(value_name = "FILE", conflicts_with = "autograder")]
    pub files: Vec<PathBuf>,
    /// Put a handout, a data file or a folder into every submission's copy. It may be given more than once
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    /// A shell command to run first, in the submission's copy
    #[arg(long, value_name = "COMMAND", requires = "command")]
    build: Option<String>,
    /// Run submissions without the sandbox. They can then read and change all of your files
    #[arg(long)]
    pub no_sandbox: bool,
    /// Set an environment variable for submissions. NAME alone passes on your own value. It may be given more than once
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    pub env: Vec<(String, String)>,
    /// How many programs may run at once [default: three for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Write a Gradescope autograder that uses these options, instead of grading
    #[arg(long, value_name = "FILE.zip", conflicts_with_all = ["each", "gradescope", "junit", "no_sandbox"])]
    pub autograder: Option<PathBuf>,
    /// A static Linux build of bullpen for the autograder, in place of this one
    #[arg(long, value_name = "FILE", requires = "autograder")]
    pub binary: Option<PathBuf>,
    /// The command that runs the program. If you leave it out, the grader chooses one from the program's files
    #[arg(last = true)]
    command: Vec<String>,
    #[command(flatten)]
    pub class: ClassArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A whole class")]
// clap does not require an argument that conflicts with a given one. So this group repeats the
// conflicts of --each, and `Given` refuses a FILE beside --each.
#[command(group = clap::ArgGroup::new("class").multiple(true).requires("each").conflicts_with_all(["gradescope", "junit", "autograder"]).args(["roster", "feedback", "reports", "marks", "assign", "due", "fresh", "forget_earlier", "forget_options", "output", "item", "points"]))]
pub struct ClassArgs {
    /// Grade your LMS's download, or each folder or file in DIR, and print one CSV
    #[arg(long, value_name = "ZIP|DIR", conflicts_with_all = ["gradescope", "junit"])]
    pub each: Option<PathBuf>,
    #[command(flatten)]
    pub gradebook: Gradebook,
    /// Write the students' reports into a zip that the LMS accepts as feedback
    #[arg(long, value_name = "FILE.zip")]
    pub feedback: Option<PathBuf>,
    /// Where each student's report and the class's page go
    #[arg(long, value_name = "DIR", default_value = "reports")]
    pub reports: PathBuf,
    /// The CSV in which you give marks and comments [default: marks-ITEM.csv among the reports]
    #[arg(long, value_name = "FILE")]
    pub marks: Option<PathBuf>,
    /// Give a submission that matches nobody to a student, as in 1004=00126. Later runs remember it
    #[arg(long, value_name = "SUBMISSION=STUDENT", requires = "roster", value_parser = parse_assignment)]
    pub assign: Vec<(String, String)>,
    /// The due time, for working out who was late. For example: "2027-01-15 23:59 Europe/London"
    #[arg(long, value_name = "TIME", value_parser = due::parse_with_zone)]
    pub due: Option<ZonedDateTime>,
    /// Grade everybody again with a new seed, and not only what has changed
    #[arg(long)]
    pub fresh: bool,
    /// Grade only this download, and drop the submissions from earlier ones. The marks file is kept
    #[arg(long)]
    pub forget_earlier: bool,
    /// Grade even though this command lacks options that the last run had, such as --rubric
    #[arg(long)]
    pub forget_options: bool,
    #[command(flatten)]
    pub output: Output,
}

impl ClassArgs {
    /// Every file that grading a class reads or writes, other than the reports.
    pub fn files(&self) -> [Option<&PathBuf>; 6] {
        let Gradebook { roster, upload, .. } = &self.gradebook;
        [&self.each, roster, upload, &self.feedback, &self.marks, &self.output.output]
            .map(Option::as_ref)
    }
}

impl SubmissionArgs {
    pub fn commands(&self) -> Option<Commands> {
        (!self.command.is_empty())
            .then(|| Commands { build: self.build.clone(), run: self.command.clone() })
    }
}

fn parse_assignment(text: &str) -> Result<(String, String), &'static str> {
    let (submission, student) = text.rsplit_once('=').ok_or("give two IDs, as in 1004=00126")?;
    Ok((submission.strip_prefix(UNMATCHED).unwrap_or(submission).into(), student.into()))
}

fn parse_variable(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some(("", _)) => Err("it needs a name".into()),
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Ok((text.into(), env::var(text).map_err(|error| error.to_string())?)),
    }
}

impl Args {
    /// The homework's name in a gradebook.
    pub fn item(&self) -> String {
        match self {
            Self::Program { part: Part::Hw3, .. } => "HW3".into(),
            Self::Program { part: Part::Hw4, .. } => "HW4".into(),
            Self::Cases { folder, .. } => {
                let folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
                folder.file_name().map_or("Cases".into(), |it| it.display().to_string())
            }
            Self::Client { .. } => "Client".into(),
            Self::Server { .. } => "Server".into(),
        }
    }

    pub fn preparation<'a>(
        &self,
        commands: Option<Commands>,
        handouts: &'a Handouts,
    ) -> Preparation<'a> {
        const HW3: &[&str] = &["hw3", "hw03", "homework3"];
        const HW4: &[&str] = &["hw4", "hw04", "homework4"];
        let (own, other, arguments): (&[&str], &[&str], &[&str]) = match self {
            Self::Program { part: Part::Hw3, .. } => (HW3, HW4, &[]),
            Self::Program { part: Part::Hw4, .. } => (HW4, HW3, &[]),
            Self::Cases { .. } => (&[], &[], &[]),
            Self::Client { .. } | Self::Server { .. } => {
                (&["bot", "client"], &[], &["{host}", "{port}"])
            }
        };
        Preparation { commands, hints: Hints { own, other }, arguments, handouts }
    }

    pub fn allows_network(&self) -> bool {
        matches!(self, Self::Client { allow_network: true, .. })
    }

    pub fn case_folder(&self) -> Option<&PathBuf> {
        if let Self::Cases { folder, .. } = self { Some(folder) } else { None }
    }

    /// What `--with` names.
    pub fn handouts(&self) -> &[PathBuf] {
        self.submission().map_or(&[], |it| &it.with)
    }

    pub fn submission(&self) -> Option<&SubmissionArgs> {
        match self {
            Self::Program { submission, .. }
            | Self::Cases { submission, .. }
            | Self::Client { submission, .. } => Some(submission),
            Self::Server { .. } => None,
        }
    }

    pub fn common(&self) -> &Common {
        let (Self::Program { common, .. }
        | Self::Cases { common, .. }
        | Self::Client { common, .. }
        | Self::Server { common, .. }) = self;
        common
    }
}
