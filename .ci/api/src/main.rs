//! Takes the rustdoc JSON of a release and of the present library, and fails if a program written
//! against the release could stop compiling.

use std::collections::BTreeSet;
use std::process::ExitCode;

use public_api::{Builder, Error};

/// Lines that promise nothing: a trait that a type lacks, those that stable Rust cannot name, and
/// a method that every error has, whether or not it spells it out.
const NO_PROMISE: [&str; 4] = [" !core::", "::Freeze for", "::UnsafeUnpin for", "Error::source("];

fn main() -> Result<ExitCode, Error> {
    let paths = Vec::from_iter(std::env::args().skip(1));
    let (release, present) = (listing(&paths[0])?, listing(&paths[1])?);
    // A function may become `const`.
    let kept = BTreeSet::from_iter(present.iter().map(|line| line.replace("const fn", "fn")));
    let lost = release.difference(&present).filter(|line| !kept.contains(*line));
    let added = present.difference(&release).filter(|line| extends_closed_type(line, &release));
    let breaks = Vec::from_iter(
        (lost.map(|line| format!("removed or changed: {line}")))
            .chain(added.map(|line| format!("added to an exhaustive type: {line}"))),
    );
    breaks.iter().for_each(|line| eprintln!("{line}"));
    println!("{} items in the release, {} breaking changes", release.len(), breaks.len());
    Ok(ExitCode::from(u8::from(release.is_empty() || !breaks.is_empty())))
}

/// One line for each item. Items are named by their public paths, and parameters have no names.
fn listing(json: &str) -> Result<BTreeSet<String>, Error> {
    let api = Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let lines = api.items().map(ToString::to_string);
    Ok(lines.filter(|line| !NO_PROMISE.iter().any(|words| line.contains(words))).collect())
}

/// Whether a line is a field or a variant of something that a program may have matched in full.
fn extends_closed_type(line: &str, release: &BTreeSet<String>) -> bool {
    let path = line.trim_start_matches("#[non_exhaustive] ").strip_prefix("pub lifebits::");
    let name = path.and_then(|path| path.split([' ', '(']).next());
    let Some((parent, _)) = name.and_then(|name| name.rsplit_once("::")) else { return false };
    let mut paths = release.iter().filter_map(|line| {
        let line = line.strip_prefix("pub ")?;
        line.trim_start_matches("enum ").trim_start_matches("struct ").split(['<', '(']).next()
    });
    paths.any(|path| path.strip_prefix("lifebits::") == Some(parent))
}
