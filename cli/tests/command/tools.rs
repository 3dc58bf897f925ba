//! `--crop`, `--orient` and `--shift`.

use serde_json::json;

use crate::Folder;

#[test]
fn the_result_is_cropped_then_turned_then_moved() {
    let folder = Folder::new();
    let flags = "--shift 10,-5 --orient rotate90 --crop 1,3,9,9";
    for engine in ["tiles", "hash"] {
        let report =
            folder.report(&format!("run glider.rle -g 4 --engine {engine} {flags} -o a.rle"));
        assert_eq!((&report["bounds"], &report["generation"]), (&json!([7, -4, 1, 3]), &json!(4)));
        assert!(folder.text("a.rle").contains("#N Glider"));
        assert_eq!(folder.report("run a.rle -g 0")["bounds"], report["bounds"]);
    }
    let report = folder.report("run glider.rle -g 0 --size 10x8 --orient transpose");
    assert_eq!(report["size"], json!([8, 10]));
}

#[test]
fn a_crop_can_bring_a_pattern_within_a_formats_limit() {
    let folder = Folder::new();
    folder.write("far.rle", "x = 1, y = 1\n2o9999999$9999999b2o!");
    folder.fail("run far.rle -g 0 -o a.csv", 1, "limit");
    assert_eq!(folder.run("run far.rle -g 0 --crop 0,0,5,5 -o a.csv").status, Some(0));
    assert_eq!(folder.text("a.csv"), "1,1\n");
}

#[test]
fn what_cannot_be_done_is_named() {
    let folder = Folder::new();
    folder.fail("run glider.rle --orient sideways", 2, "flip-left-right");
    folder.fail("run glider.rle --shift 1", 2, "DX,DY");
    folder.fail("run glider.rle --crop 0,0,0,5", 2, "W and H");
    folder.fail("run glider.rle --shift 1,1 -o a.gif", 2, "GIF");
    folder.fail("run glider.rle --shift 9223372036854775807,0 -o a.rle", 1, "cannot apply --shift");
    assert_eq!(folder.names(), ["glider.rle"]);
}
