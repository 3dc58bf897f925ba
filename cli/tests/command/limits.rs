//! `--max-memory`, and the ends of the plane.

use crate::Folder;
use crate::files::gzip;

#[test]
fn whatever_is_too_large_is_refused_by_the_name_of_its_limit() {
    let folder = Folder::new();
    folder.write("header", "x = 1, y = 1, rule = B3/S23:T9999999,9999999\no!");
    folder.write("count", "x = 1, y = 1\n999999999999o!");
    for input in ["header", "count", "--soup 1e7x1e7", "--soup 1e18x1e18"] {
        let line = format!("run {input} --max-memory 1.5G");
        folder.fail(&line, 1, "memory limit of 1.5 GiB (see --max-memory)");
        folder.fail(&format!("run {input}"), 1, "memory limit of");
    }
    folder.write("bomb", gzip(format!("x = 1, y = 1\n{}o!", " ".repeat(12 << 20))));
    for input in ["bomb", "--soup 5000x5000", "--soup 2000x2000 --edges unbounded"] {
        folder.fail(&format!("run {input} --max-memory 1M"), 1, "(see --max-memory)");
        folder.succeed(&format!("run {input} --max-memory 10M"));
    }
}

#[test]
fn a_gzipped_file_opens_under_the_limit_that_it_was_written_under() {
    let folder = Folder::new();
    let first = folder.report("run --soup 2048x2048 --max-memory 1M --threads 1 -o soup.rle.gz");
    let again = folder.report("run soup.rle.gz -g 0 --max-memory 1M --threads 1");
    assert_eq!(first["population"], again["population"]);
}

#[test]
fn a_board_of_width_0_takes_no_time_for_its_rows() {
    let folder = Folder::new();
    for output in ["a.rle", "a.pbm", "a.cells", "a.lif", "a.png", "a.gif", "- --format rle"] {
        let outcome = folder.run(&format!("run --soup 0x1e18 -g 1e18 -o {output}"));
        assert_eq!(outcome.status, Some(0), "{output}: {outcome:?}");
    }
    for input in ["a.pbm", "--soup 0x1e18 --edges unbounded", "--soup 0x1e17 --size 0x1e18"] {
        assert!(folder.succeed(&format!("run {input}")).contains("population  0"));
    }
}

#[test]
fn a_plane_at_a_limit_saves_the_whole_generation_reached() {
    let folder = Folder::new();
    folder.write("seeds", "x = 2, y = 3, rule = B2/S\n2o2$o!");
    folder.write("edge", "#CXRLE Pos=9223372036854775000,0\nbo$2bo$3o!");
    let causes = [("seeds", "memory limit of 100 KiB"), ("edge", "coordinate range")];
    for ((input, cause), engine) in causes.into_iter().flat_map(|it| [(it, "tiles"), (it, "hash")])
    {
        let input = format!("{input} --engine {engine}");
        let outcome =
            folder.run(&format!("run {input} -g 1e6 --max-memory 100K -o out.rle --json"));
        assert!(outcome.status == Some(1) && outcome.stderr.contains(cause), "{outcome:?}");
        let report: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        let reached = report["generation"].as_u64().unwrap();
        let flags = format!("-o out.rle --json --engine {engine} --max-memory 100K\n");
        assert!(outcome.stderr.ends_with(&flags), "{outcome:?}");
        assert!(reached > 50 && outcome.stderr.contains(&format!("after {reached} of")));
        assert_eq!(
            folder.text("out.rle"),
            folder.run(&format!("run {input} -g {reached} -o -")).stdout
        );
    }
}

#[test]
fn distance_costs_no_memory() {
    let folder = Folder::new();
    let far = 1_000_000_000_000_u64;
    let pair = format!("bo$2bo$3o{far}${}bo${}bo${far}b3o!", far + 1, far + 2);
    folder.write("pair", &pair);
    let saved = folder.run("run pair -g 4000 --max-memory 64K -o -").stdout;
    assert!(saved.starts_with("#CXRLE Pos=1000,1000 Gen=4000\n"), "{saved}");
    assert_eq!(saved.lines().skip(2).collect::<String>(), pair);
    folder.fail("run pair -o pair.cells", 1, "limit of 1 GiB");
}
