//! `run --until-stable`.

use serde_json::{Value, json};

use crate::Folder;

fn with_r_pentomino() -> Folder {
    let folder = Folder::new();
    folder.write("r.rle", "x = 3, y = 3\nb2o$2o$bo!\n");
    folder
}

#[test]
fn it_reports_the_first_generation_of_a_periodic_population() {
    let folder = with_r_pentomino();
    let report = folder.report("run r.rle --until-stable");
    assert_eq!(report["stable"], json!({ "generation": 1103, "period": 1 }));
    assert_eq!(report["population"], 116);
    assert!(folder.succeed("run r.rle --until-stable").contains("from generation 1103"));
    assert_eq!(folder.report("run r.rle -g 2000").get("stable"), Some(&Value::Null));

    folder.write("row.rle", "x = 10, y = 1\n10o!\n");
    let report = folder.report("run row.rle --size 40x30 --edges torus --until-stable");
    assert_eq!(report["stable"], json!({ "generation": 2, "period": 15 }));
}

#[test]
fn a_count_or_a_last_generation_is_the_limit() {
    let folder = with_r_pentomino();
    for limit in ["-g 1000", "--to 1000"] {
        let report = folder.report(&format!("run r.rle --until-stable {limit}"));
        assert_eq!((&report["stable"], &report["generation"]), (&Value::Null, &json!(1000)));
    }
    assert!(folder.succeed("run r.rle --until-stable -g 5").contains("not yet"));
}

#[test]
fn the_answer_is_told_beside_a_file_and_admits_what_the_run_has_not_seen() {
    let folder = with_r_pentomino();
    for (line, answer) in [
        ("r.rle -g 5 -o end.rle", "not yet"),
        ("r.rle -o end.rle", "from generation 1103, with"),
        ("end.rle -o later.rle", "or earlier"),
    ] {
        let outcome = folder.run(&format!("run {line} --until-stable"));
        assert!(outcome.status == Some(0) && outcome.stderr.contains(answer), "{outcome:?}");
    }
}

#[test]
fn a_log_a_file_and_a_gif_end_where_it_stops() {
    let folder = with_r_pentomino();
    let plain = folder.report("run r.rle --until-stable");
    for flags in ["--log log.csv --log-every 7 -o end.rle", "-o run.gif --viewport 0,0,9,9"] {
        let report = folder.report(&format!("run r.rle --until-stable {flags}"));
        assert_eq!(
            (&report["stable"], &report["generation"]),
            (&plain["stable"], &plain["generation"])
        );
    }
    assert!(folder.text("log.csv").ends_with(&format!("\n{},116\n", plain["generation"])));
    assert_eq!(folder.report("run end.rle -g 0")["generation"], plain["generation"]);
    // The frames are spread over the run, and not over its limit.
    assert!(folder.read("run.gif").len() > 2000);
}
