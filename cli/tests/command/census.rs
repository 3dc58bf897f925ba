//! `analyse` and `census`.

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn analyse_reports_every_key_and_names_what_it_knows() {
    let folder = Folder::new();
    let glider = json!({
        "kind": "spaceship", "start": 0, "period": 4, "displacement": [1, 1], "heat": 4.0,
        "apgcode": "xq4_153", "objects": {"xq4_153": 1},
    });
    assert_eq!(folder.report("analyze glider.rle"), glider);
    assert!(folder.succeed("analyse glider.rle").contains("xq4_153 (glider)"));

    folder.write("r.rle", "b2o$2o$bo!");
    let unknown = folder.report("analyse r.rle -g 100");
    assert_eq!((&unknown["kind"], unknown.get("objects")), (&json!("unknown"), Some(&Value::Null)));
    let text = folder.succeed("analyse r.rle");
    let rows =
        Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")));
    assert_eq!(rows[..2], ["kind ash", "start generation 1103"]);
    assert_eq!(rows[4], "xs4_33 8 32.000% block");
}

#[test]
fn each_line_is_what_its_seed_opens_and_the_census_is_their_sum() {
    let (folder, soups) = (Folder::new(), "--symmetry C2_4 --rule B36/S125");
    let search = format!("census --soups 3 --first 9 --prefix x\"y {soups}");
    let (lines, mut sums) = (folder.succeed(&format!("{search} --each")), json!({}));
    for (index, line) in (9..).zip(lines.lines()) {
        let objects =
            &folder.report(&format!("analyse --census-seed x\"y{index} {soups}"))["objects"];
        let expected = json!({"seed": format!("x\"y{index}"), "objects": objects});
        assert_eq!(serde_json::from_str::<Value>(line).unwrap(), expected);
        for (code, count) in objects.as_object().unwrap() {
            sums[code] = json!(sums[code].as_u64().unwrap_or(0) + count.as_u64().unwrap());
        }
    }
    let census = folder.report(&search);
    assert_eq!(
        (&census["soups"], &census["objects"], &census["unresolved"]),
        (&json!(3), &sums, &json!([]))
    );
    assert_eq!(folder.report("run --census-seed a -g 0")["edges"], "unbounded");
    assert_eq!(folder.report("run --census-seed a --size 40x30")["size"], json!([40, 30]));
}

#[test]
fn the_table_has_a_seed_for_rare_objects_and_for_unresolved_soups() {
    let folder = Folder::new();
    let table = folder.succeed("census --soups 2");
    let row = |code| table.lines().find(|row| row.starts_with(code)).unwrap();
    assert!(
        row("xs4_33 ").ends_with("block") && row("xs7_178c ").ends_with("k_lifebits0"),
        "{table}"
    );
    assert!(folder.succeed("census --soups 1 --rule B2/S").contains("unresolved  1: k_lifebits0"));
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::new();
    folder.fail("census", 2, "--soups");
    folder.fail("census --soups 1 --symmetry C3", 2, "D8_4");
    folder.fail("census --soups 1 --rule B3/S23:T8,8", 2, "unbounded plane");
    folder.fail("census --soups 2^63 --first 2^63", 2, "64 bits");
    folder.fail("census --soups 1 --rule B03/S23", 1, "B0");
    folder.fail("run glider.rle --symmetry D8_1", 2, "cannot be used with");
    folder.fail("run --census-seed a --seed 1", 2, "cannot be used with");
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_to_carry_on_after_the_last_line() {
    use std::io::Read;

    let folder = Folder::new();
    let mut running =
        crate::running::Running::start(&folder, "census --soups 1e12 --first 5 --each");
    running.wait_for_output();
    running.signal(libc::SIGINT);
    let mut lines = String::new();
    running.0.stdout.take().unwrap().read_to_string(&mut lines).unwrap();
    let (done, (status, said)) = (lines.lines().count() as u64, running.wait());
    assert_eq!(status.code(), Some(130));
    let command = format!(
        "lifebits census --soups {} --first {} --prefix",
        1_000_000_000_000 - done,
        5 + done
    );
    assert!(said.contains(&command) && said.ends_with("--each\n"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_reader_that_has_seen_enough_ends_the_search() {
    let outcome = Folder::new().shell("\"$0\" census --soups 1e12 --each | head -n 1");
    assert!(
        outcome.stdout.starts_with(r#"{"seed":"k_lifebits0","objects":{"#)
            && outcome.stderr.is_empty()
    );
}
