//! The repository's Markdown pages: their links lead somewhere, and their commands work.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|item| item.unwrap().path());
    let folders = ["", "docs", "fuzz", "examples/data"].map(|name| root().join(name));
    let files = folders.into_iter().chain(entries(root().join("crates"))).flat_map(entries);
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

#[derive(Default)]
struct Page {
    anchors: Vec<String>,
    links: Vec<String>,
    /// Each fenced block's language and text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (source, mut page) = (fs::read_to_string(path).unwrap(), Self::default());
        let (mut text, mut language) = (String::new(), String::new());
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(name) => name.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Text(more) | Event::Code(more) => text.push_str(&more),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => page.blocks.push((language.clone(), text.clone())),
                _ => {}
            }
        }
        page
    }
}

/// A heading's anchor, as GitHub and crates.io make it.
fn anchor(heading: &str) -> String {
    let is_dropped = |letter: char| !letter.is_alphanumeric() && !" -_".contains(letter);
    heading.to_lowercase().replace(is_dropped, "").replace(' ', "-")
}

#[test]
fn relative_links_reach_a_file_and_a_heading_and_stay_in_their_package() {
    let (mut checked, mut broken) = (0, Vec::new());
    for path in pages() {
        let folder = path.parent().unwrap();
        let bounds = if folder.starts_with(root().join("crates")) { folder } else { &root() };
        for link in Page::read(&path).links.iter().filter(|link| !link.contains(':')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { folder.join(file) };
            let is_there = target.exists()
                && (!file.contains("..") || target.canonicalize().unwrap().starts_with(bounds));
            let has_heading = || Page::read(&target).anchors.iter().any(|name| name == heading);
            if !(is_there && (heading.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", path.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 50 && broken.is_empty(), "{checked} links: {broken:#?}");
}

// With networks, the pages would train them for minutes.
#[cfg(all(unix, not(feature = "nn")))]
mod commands {
    use std::process::{Command, Output};

    use super::*;

    /// A folder that looks like the repository's root to a command that reads the sample.
    fn reader_folder() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples"))
            .unwrap();
        folder
    }

    fn run(folder: &Path, script: &str) -> Output {
        let binaries = Path::new(env!("CARGO_BIN_EXE_topicmood")).parent().unwrap();
        let mut bash = Command::new("bash");
        bash.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        bash.env("HOME", folder).env_remove("TOPICMOOD_DATA");
        bash.current_dir(folder).args(["-eo", "pipefail", "-c", script]).output().unwrap()
    }

    /// The commands of a block, each with the output that the page shows for it, if it shows any.
    fn commands(language: &str, text: &str) -> Vec<(String, Option<String>)> {
        let text = text.replace("\\\n", "");
        let shown = |part: &str| {
            let (command, output) = part.split_once('\n').unwrap_or((part, ""));
            (command.to_owned(), Some(output.trim().to_owned()))
        };
        match language {
            "sh" => text.lines().map(|line| (line.to_owned(), None)).collect(),
            "console" => format!("\n{text}").split("\n$ ").skip(1).map(shown).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a command failed only for want of the reader's own files, or of a feature.
    fn is_excused(command: &str, output: &Output) -> bool {
        let message = String::from_utf8_lossy(&output.stderr);
        let needs_own_file = (message.contains("No such file") && !message.contains("examples/"))
            || message.contains(".tmood` is neither");
        let needs_networks = message.contains("--features nn");
        // `ARCH` stands for any architecture.
        output.status.code() == Some(1)
            && (needs_own_file || needs_networks || command.contains("--arch ARCH"))
    }

    #[test]
    fn the_tutorial_runs_from_top_to_bottom() {
        let blocks = Page::read(&root().join("docs/tutorial.md")).blocks;
        let is_step = |(language, text): &&(String, String)| {
            language == "sh" && !text.starts_with("cargo install")
        };
        let script: String = blocks.iter().filter(is_step).map(|(_, text)| text.as_str()).collect();
        let output = run(reader_folder().path(), &script);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        let warns = |line: &str| line.starts_with("Rising words") && line.contains("cholera");
        assert!(printed.lines().any(warns), "{printed}");
    }

    #[test]
    fn the_other_pages_commands_are_understood_and_print_what_is_shown() {
        let mut succeeded = 0;
        for path in pages().iter().filter(|path| !path.ends_with("tutorial.md")) {
            let (folder, blocks) = (reader_folder(), Page::read(path).blocks);
            let all = blocks.iter().flat_map(|(language, text)| commands(language, text));
            for (command, shown) in all {
                if !command.starts_with("topicmood ") && !command.contains("| topicmood ") {
                    continue;
                }
                let output = run(folder.path(), &command);
                let place = format!("{}: {command}", path.display());
                if let Some(shown) = shown {
                    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), shown, "{place}");
                }
                let message = String::from_utf8_lossy(&output.stderr);
                assert!(
                    output.status.success() || is_excused(&command, &output),
                    "{place}\n{message}"
                );
                succeeded += usize::from(output.status.success());
            }
        }
        assert!(succeeded > 5, "{succeeded}");
    }
}
