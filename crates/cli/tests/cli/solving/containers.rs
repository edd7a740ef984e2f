//! Archives, workbooks and Parquet. The Python package's tests read those that other programs write.

use crate::support::{EASY, EASY_SOLUTION, Folder, pipe};
use nonet::formats::npy_header;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

fn archive<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn array(grid: &str, count: usize, shift: u8) -> Vec<u8> {
    let cells = Vec::from_iter(grid.bytes().map(|symbol| symbol.wrapping_add(shift) - b'0'));
    [npy_header(count, 9, 9), cells.repeat(count)].concat()
}

#[test]
fn a_zip_is_read_as_its_files() {
    let zip = archive(&[
        ("set/README.md", format!("For example:\n{EASY}\n")),
        ("__MACOSX/set/._a.txt", "junk".to_owned()),
        ("set/a.txt", format!("{EASY}\n")),
        ("set/notes.txt", "Nothing here.\n".to_owned()),
        ("set/b.csv", format!("id,quiz\n7,{EASY}\n8,123\n")),
    ]);
    let folder = Folder::new();
    let run = folder.write("all.zip", &zip).run(&["solve", "all.zip"]).exits(1);
    let run =
        run.says("all.zip/set/b.csv:3: found 3 cells").says("all.zip: skipped \"set/notes.txt\"");
    assert_eq!(run.lines(), [EASY_SOLUTION, EASY_SOLUTION, "unreadable"]);
    assert_eq!(folder.run(&["convert", "all.zip", "--format", "csv"]).lines()[0], "puzzle,id");
    folder
        .run(&["audit", "all.zip"])
        .says("all.zip/set/b.csv:2: exact duplicate: the same as all.zip/set/a.txt:1");
    assert_eq!(pipe(&zip, &["solve", "--member", "a.txt"]).exits(0).lines(), [EASY_SOLUTION]);
    pipe(&zip, &["solve", "--member", "c.txt"]).exits(2).says("found no member \"c.txt\"");
}

#[test]
fn damage_and_size_are_refused_by_what_a_container_unpacks_to() {
    let whole = archive(&[("a.txt", format!("{EASY}\n").repeat(100))]);
    pipe(&whole[..whole.len() - 30], &["solve"]).exits(2).says("cannot read the zip archive");
    let mut changed = whole.clone();
    changed[60] ^= 1;
    assert_eq!(pipe(changed, &["solve"]).status, Some(2));
    pipe(archive(&[("a.txt", "1".repeat(5 << 20))]), &["solve"])
        .exits(2)
        .says("a.txt:1: the line is longer than the limit");
    let nested = (0..3).fold(whole, |inner, _| archive(&[("inner.zip", inner)]));
    pipe(nested, &["solve"]).exits(2).says("only 3 deep");
    pipe(archive(&[("[Content_Types].xml", "<a/>")]), &["solve"])
        .exits(2)
        .says("no .xlsx workbook");

    // The index says that the workbook's first part unpacks to 1 GiB.
    let mut workbook = archive(&[("xl/workbook.xml", "<workbook/>")]);
    let entry = workbook.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    workbook[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    pipe(workbook, &["solve"]).exits(2).says("more than the limit of 512 MiB");
}

#[test]
fn arrays_of_one_length_are_a_table() {
    let npz = archive(&[
        ("y_train.npy", array(EASY_SOLUTION, 3, u8::MAX)),
        ("x_train.npy", array(EASY, 3, 0)),
        ("x_test.npy", array(EASY, 3, 1)),
        ("y_test.npy", array(EASY_SOLUTION, 3, 1)),
    ]);
    assert_eq!(pipe(&npz, &["solve"]).exits(0).lines(), [EASY_SOLUTION; 6]);
    let rows = pipe(&npz, &["convert", "--member", "train", "--format", "csv"]).exits(0);
    assert_eq!(
        rows.lines()[..2],
        ["y_train,x_train", &format!("{EASY_SOLUTION},{}", EASY.replace('0', "."))]
    );
    assert_eq!(pipe(archive(&[("data.npz", npz)]), &["check"]).exits(0).lines(), ["consistent"; 6]);
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_keeps_every_column_its_type_and_every_rule() {
    let rows = [
        format!(
            r#"{{"id":"007","n":1,"puzzle":"{EASY}","source":{{"a":[1]}},"steps":[[1,null],[]],"ok":true}}"#
        ),
        format!(
            r#"{{"id":"é\n","n":null,"puzzle":"{EASY}","source":null,"steps":null,"ok":false}}"#
        ),
    ];
    let (folder, text) = (Folder::new(), (rows.join("\n") + "\n").repeat(100));
    folder.pipe(&text, &["convert", "-o", "a.parquet"]).exits(0);
    assert_eq!(folder.run(&["convert", "a.parquet", "--format", "json"]).exits(0).stdout, text);
    for dataset in ["killer", "variant-jigsaw", "variant-x", "16x16"] {
        folder.run(&["convert", dataset, "-o", "b.parquet"]).exits(0);
        assert!(
            folder.run(&["convert", "b.parquet"]).exits(0).stdout
                == folder.run(&["convert", dataset]).stdout,
            "{dataset}"
        );
    }
    folder.run(&["count", "a.parquet", "-o", "c.parquet"]).exits(0);
    assert!(
        folder
            .run(&["convert", "c.parquet", "--format", "json"])
            .stdout
            .contains(r#""solutions":1,"status":"exact""#)
    );
    let whole = std::fs::read(folder.path("a.parquet")).unwrap();
    pipe(&whole[..whole.len() - 20], &["solve"]).exits(2).says("cannot read the Parquet file");
}

#[test]
#[cfg(feature = "parquet")]
fn a_folder_of_parquet_files_is_one_table_with_columns_from_its_names() {
    let folder = Folder::new();
    for part in ["parts/model=a%2Fb/n=1", "parts/model=__HIVE_DEFAULT_PARTITION__/n=02"] {
        std::fs::create_dir_all(folder.path(part)).unwrap();
        let row = format!("{{\"id\":7,\"puzzle\":\"{EASY}\"}}");
        folder.pipe(row, &["convert", "-o", &format!("{part}/0.parquet")]).exits(0);
    }
    let run = folder.write("parts/_SUCCESS", "").run_line("convert parts --format json").exits(0);
    let row = |end| format!(r#"{{"id":7,"puzzle":"{EASY}",{end}}}"#);
    assert_eq!(run.lines(), [row(r#""model":null,"n":"02""#), row(r#""model":"a/b","n":1"#)]);
    folder.write("parts/model=a%2Fb/n=1/more.txt", EASY);
    let pattern = ["parts", "*", "*", "*"].join(std::path::MAIN_SEPARATOR_STR);
    folder.run_line("convert parts").exits(2).says(&pattern);
}

#[test]
#[cfg(feature = "parquet")]
fn several_layouts_come_back_from_parquet_under_the_same_keys() {
    let rules = ["", r#","regions":"aabbacbbaccdcddd""#, r#","rules":"x""#];
    // Long runs of one layout take the reader's quick way.
    let rows =
        rules.map(|rules| format!("{{\"puzzle\":\"1...............\"{rules}}}\n").repeat(50));
    let (folder, text) = (Folder::new(), rows.concat());
    folder.pipe(&text, &["convert", "-o", "a.parquet"]).exits(0);
    assert_eq!(folder.run(&["convert", "a.parquet", "--format", "json"]).exits(0).stdout, text);
}
