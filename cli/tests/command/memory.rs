//! A lack of memory is an error, and never an abort.

use crate::{Folder, Outcome};

const FILL: &str = "x = 1, y = 1, rule = B12345678/S012345678\no!";

/// Runs `line` with its address space capped at so many KiB.
fn capped(folder: &Folder, cap: u64, line: &str) -> Outcome {
    folder.shell(&format!(r#"ulimit -v {cap}; exec "$0" {line}"#))
}

/// The cap in KiB, within a few hundred, that the system's loader and the argument parser need.
fn least_cap(folder: &Folder) -> u64 {
    let caps = Vec::from_iter((0..4096).map(|quarters| quarters * 256));
    caps[caps.partition_point(|&cap| capped(folder, cap, "run --help").status != Some(0)) + 1]
}

#[test]
fn under_any_cap_a_run_ends_with_status_0_or_1_and_leaves_no_draft() {
    let folder = Folder::new();
    folder.write("fill", FILL);
    folder.succeed("run --soup 3000x3000 --density 0.01 -g 0 -o soup.rle.gz");
    let least = least_cap(&folder);
    for (index, line) in (0..).zip([
        "soup.rle.gz --edges unbounded -o out.rle",
        "soup.rle.gz --size 6000x6000 -g 2 -o out.pbm.gz",
        "--soup 8000x4000 -g 8 --log log --checkpoint 1ms -o out.pbm",
        "--soup 1500x1500 --scale 1 -o out.png",
        "fill -g 2000 -o out.rle.gz",
        "fill -g 2000 --engine tiles -o out.rle.gz",
        "--soup 300x300 --edges unbounded -g 2000 --engine hash -o out.mc",
        "fill -g 2000 --viewport core --scale 1/16 -o out.png",
        "fill -g 2000 --every 1000 --scale 1/16 -o out.gif",
    ]) {
        let mut statuses = Vec::new();
        // With the flag the system refuses memory, and without it the default limit mostly does.
        let flags = ["", "--max-memory 1T"].into_iter().cycle();
        for (cap, flag) in (least + 97 * index..).step_by(700).zip(flags).take(80) {
            let outcome = capped(&folder, cap, &format!("run {line} {flag}"));
            let case = format!("{line} {flag} under {cap} KiB: {outcome:?}");
            assert!(matches!(outcome.status, Some(0 | 1)), "{case}");
            assert!(!outcome.stderr.contains("see --max-memory"), "{case}");
            assert!(!folder.names()[0].starts_with(".lifebits-"), "{case}");
            statuses.extend(outcome.status);
            if statuses.ends_with(&[0; 3]) {
                break;
            }
        }
        assert!(statuses.starts_with(&[1]) && statuses.ends_with(&[0]), "{line}: {statuses:?}");
    }
}

#[test]
fn under_any_cap_an_analysis_or_a_census_ends_with_status_0_or_1() {
    let folder = Folder::new();
    let row = "2o3b".repeat(200);
    folder.write("blocks.rle", format!("{}!", format!("{row}${row}4$").repeat(100)));
    let least = least_cap(&folder);
    for line in [
        "analyse blocks.rle",
        "census --soups 1 --rule B2/S --threads 1",
        "census --soups 100 --threads 1",
    ] {
        let mut statuses = Vec::new();
        let flags = ["", "--max-memory 1T"].into_iter().cycle();
        for (cap, flag) in (0..80).map(|step| least + 300 * step + 30 * step * step).zip(flags) {
            let outcome = capped(&folder, cap, &format!("{line} {flag}"));
            assert!(matches!(outcome.status, Some(0 | 1)), "{line} {flag}, {cap} KiB: {outcome:?}");
            statuses.extend(outcome.status);
            if statuses.ends_with(&[0; 2]) {
                break;
            }
        }
        assert!(statuses.starts_with(&[1]) && statuses.ends_with(&[0]), "{line}: {statuses:?}");
    }
}

#[test]
fn threads_that_only_just_get_their_stacks_do_not_abort() {
    let folder = Folder::new();
    // Only some 30 KiB of caps would show it, wherever they lie.
    let least = least_cap(&folder);
    for cap in (least + 5000..least + 9000).step_by(20) {
        let outcome =
            capped(&folder, cap, "run --soup 4096x2048 -g 16 --threads 2 --max-memory 1T");
        assert!(matches!(outcome.status, Some(0 | 1)), "under {cap} KiB: {outcome:?}");
    }
}

#[test]
fn a_plane_that_has_taken_all_memory_is_still_saved() {
    let folder = Folder::new();
    folder.write("fill", FILL);
    let cap = least_cap(&folder) + 16_000;
    for flag in ["", "--max-memory 1T"] {
        let Outcome { status, stderr, .. } =
            capped(&folder, cap, &format!("run fill -g 1e6 --engine tiles -o out.rle {flag}"));
        assert!(
            status == Some(1) && stderr.contains("memory") && !stderr.contains("see --max"),
            "{stderr}"
        );
        let saved = folder.report("run out.rle -g 0");
        let generation = saved["generation"].as_u64().unwrap();
        assert!(generation > 500 && stderr.contains(&format!("at generation {generation},")));
        assert_eq!(saved["population"], (2 * generation + 1).pow(2));
    }
}

#[test]
fn the_default_limit_is_what_the_process_can_have() {
    let folder = Folder::new();
    for line in ["run --soup 200000x200000", "bench --size 200000x200000 --max-memory 1T"] {
        let Outcome { status, stderr, .. } = capped(&folder, 1_000_000, line);
        assert!(status == Some(1) && stderr.ends_with("MiB (all that this process can have)\n"));
    }
}

#[test]
fn a_picture_takes_far_less_memory_than_its_pixels() {
    let folder = Folder::new();
    let cap = least_cap(&folder) + 8_000;
    for name in ["a.png", "a.gif"] {
        let line = format!("run glider.rle --size 4000x4000 -g 0 --threads 1 --scale 1 -o {name}");
        let outcome = capped(&folder, cap, &line);
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
    }
}
