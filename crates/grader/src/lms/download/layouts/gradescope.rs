//! Gradescope: `submission_111/main.cpp`, with the students named in a file beside the folders.

use std::collections::HashMap;
use std::io;

use yaml_rust2::parser::{MarkedEventReceiver, Parser};
use yaml_rust2::scanner::{Marker, TScalarStyle};
use yaml_rust2::{Event, Yaml, YamlLoader};

use super::Labels;
use crate::lms::author::Author;
use crate::lms::download::archive::Archive;
use crate::lms::download::label::{Attempt, Label, Time};

const METADATA: &str = "submission_metadata.yml";
const MAX_METADATA: u64 = 256 << 20;

/// Loads every value as text, so that an ID keeps its leading zeros.
#[derive(Default)]
struct TextLoader(YamlLoader);

impl MarkedEventReceiver for TextLoader {
    fn on_event(&mut self, event: Event, place: Marker) {
        let event = match event {
            Event::Scalar(text, _, anchor, _) => {
                Event::Scalar(text, TScalarStyle::SingleQuoted, anchor, None)
            }
            other => other,
        };
        self.0.on_event(event, place);
    }
}

pub fn labels(archive: &Archive) -> io::Result<Option<Labels>> {
    let Some(metadata) = archive.entries.iter().find(|it| it.path == METADATA) else {
        return Ok(None);
    };
    let mut loader = TextLoader::default();
    Parser::new_from_str(&archive.text(metadata, MAX_METADATA)?)
        .load(&mut loader, false)
        .map_err(|error| io::Error::other(format!("{METADATA}: {error}")))?;
    let submissions = loader.0.documents().iter().filter_map(Yaml::as_hash).flatten();
    let submissions: HashMap<_, _> =
        submissions.filter_map(|(key, it)| Some((key.as_str()?, it))).collect();
    let labels = |path: &str| {
        let (folder, own_name) = path.split_once('/').unwrap_or((path, ""));
        let submission = submissions.get(folder).copied().unwrap_or(&Yaml::Null);
        let mut authors: Vec<_> =
            submission[":submitters"].as_vec().into_iter().flatten().map(author).collect();
        authors.retain(|it| !it.id.is_empty());
        if authors.is_empty() && folder.starts_with("submission_") && path != METADATA {
            authors.push(Author::new(folder, ""));
        }
        // Ruby writes a space before the zone.
        let time = text(&submission[":created_at"])
            .rsplit_once(' ')
            .map(|(time, zone)| format!("{time}{zone}"));
        let time = time.and_then(|it| it.parse().ok()).map(Time::Exact);
        let label = |author| Label {
            author,
            attempt: Attempt::at(folder, time),
            own_name: own_name.into(),
            ..Label::default()
        };
        authors.into_iter().map(label).collect()
    };
    Ok(Some(archive.entries.iter().map(|it| labels(&it.path)).collect()))
}

fn author(submitter: &Yaml) -> Author {
    let [sid, email, name] = [":sid", ":email", ":name"].map(|key| text(&submitter[key]));
    let id = [sid, email, name].into_iter().find(|it| !it.is_empty()).unwrap_or("");
    Author { email: email.into(), ..Author::new(id, name) }
}

fn text(value: &Yaml) -> &str {
    value.as_str().filter(|it| !["~", "null"].contains(it)).unwrap_or("").trim()
}
