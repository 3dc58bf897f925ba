//! `lifebits bench`: what it prints, never how fast it is.

use serde_json::{Value, json};

use crate::Folder;

/// The keys whose values differ from machine to machine.
const MEASURED: [&str; 5] = ["gcups", "median_gcups", "limit_gcups", "cpu", "samples"];

#[test]
fn json_has_the_rows_of_the_table() {
    let flags = "--edges torus --rule B36/S23 --backend portable --json";
    let lines = Folder::new().succeed(&format!("bench --size 65 {flags}"));
    assert_eq!(lines.lines().count(), 2);
    for (line, generations) in lines.lines().zip([1, 64]) {
        let mut row: Value = serde_json::from_str(line).unwrap();
        let [best, median, limit, cpu, samples] =
            MEASURED.map(|key| row.as_object_mut().unwrap().remove(key).unwrap());
        let [best, median, limit] = [best, median, limit].map(|it| it.as_f64().unwrap());
        assert!(0.0 < median && median <= best && 0.0 < limit && cpu.as_str().unwrap() != "");
        assert!(samples.as_u64().unwrap() >= 3);
        let expected = json!({
            "size": [65, 65], "generations": generations, "backend": "portable", "threads": 1,
            "rule": "B36/S23", "edges": "torus", "version": env!("CARGO_PKG_VERSION"),
        });
        assert_eq!(row, expected);
    }
}

#[test]
fn csv_has_a_row_for_each_combination() {
    let folder = Folder::new();
    let text = folder.succeed("bench --size 8192x2048 -g 40 -g 70 --threads 1 --threads 2 --csv");
    let (header, rows) = text.split_once('\n').unwrap();
    assert_eq!(
        header,
        "width,height,generations,threads,gcups,median_gcups,limit_gcups,rule,edges,backend,cpu,version,samples"
    );
    assert_eq!(rows.lines().count(), 4);
    for (row, work) in rows.lines().zip([["40", "1"], ["70", "1"], ["40", "2"], ["70", "2"]]) {
        let fields = Vec::from_iter(row.split(','));
        assert_eq!(fields[..4], ["8192", "2048", work[0], work[1]]);
        assert!(fields[4..7].iter().all(|it| it.parse::<f64>().unwrap() > 0.0), "{row}");
        assert_eq!(fields[7..9], ["B3/S23", "dead"]);
    }
    folder.fail("bench --csv --json", 2, "cannot be used with");
}

#[test]
fn rules_and_back_ends_repeat_and_each_is_a_line_of_the_plot() {
    let (folder, best) = (Folder::new(), lifebits::Backend::best());
    let flags = format!("--rule B36/S23 --rule B2-a/S12 --backend {best} --backend portable");
    let table = folder.succeed(&format!("bench --size 70x9 -g 2 {flags} --plot a.svg"));
    let svg = std::fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("70x9") && svg.ends_with("</svg>\n"), "{svg}");
    let mut parts = table.split("back end  ").skip(1);
    for rule in ["B36/S23", "B2-a/S12"] {
        for backend in [best.name(), "portable"] {
            let part = parts.next().unwrap();
            assert!(part.starts_with(&format!("{backend}\nwork      {rule} ")), "{table}");
            assert_eq!(part.matches(" 70x9 ").count(), 1);
            assert!(svg.contains(&format!("2 generations a call, {rule}, {backend}, 1 thread")));
        }
    }
    folder.fail("bench --plot a.png", 2, ".svg");
    folder.fail("bench --plot missing/a.svg", 1, "cannot write missing/a.svg");
    folder.fail("bench --backend portable --backend mmx", 2, "mmx");
    folder.fail("bench --size 64y", 2, "WxH");
}

#[test]
fn the_table_leaves_out_what_memory_cannot_hold() {
    let folder = Folder::new();
    let outcome = folder.run("bench --max-memory 120K");
    assert_eq!(outcome.status, Some(0));
    assert!(
        ["CPU", "back end", " 64x64 "].iter().all(|words| outcome.stdout.contains(words)),
        "{outcome:?}"
    );
    let rows = outcome.stdout.lines().filter(|line| line.contains(" 64x64 ") && line.contains('%'));
    let generations = rows.map(|row| row.split_whitespace().nth(1).unwrap());
    assert_eq!(Vec::from_iter(generations), ["1", "64"]);
    for size in ["1024x1024", "65536x65536"] {
        assert!(
            outcome.stderr.contains(&format!("left out {size}")) && !outcome.stdout.contains(size)
        );
    }
    folder.fail("bench --size 1e7x1e7 --json", 1, "memory limit");
}

#[test]
fn a_count_times_a_batch() {
    let folder = Folder::new();
    let line = folder.succeed("bench --size 25x24 --count 1e3 -g 64 --edges torus --json");
    let row: Value = serde_json::from_str(&line).unwrap();
    assert_eq!((&row["count"], &row["size"]), (&json!(1000), &json!([25, 24])));
    assert!(row["gcups"].as_f64().unwrap() > 0.0);
    folder.fail("bench --size 25x25 --count 1e18 --json", 1, "memory limit");
    folder.fail("bench --count 0", 2, "--count");
}
