//! NumPy's `.npy` files.

use nonet_formats::{ReadOptions, Reader, Record, npy_header};

const MAGIC: &[u8] = b"\x93NUMPY";
const GRID: [u8; 16] = [1, 2, 0, 4, 3, 0, 0, 2, 2, 0, 4, 1, 4, 1, 0, 3];

fn file(kind: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [MAGIC, &[2, 0, header.len() as u8, 0, 0, 0], header.as_bytes(), data].concat()
}

/// The givens of each record, or the error in its place.
fn read(bytes: &[u8]) -> Vec<Result<Vec<u8>, String>> {
    let givens = |record: Record| match record.into_puzzle() {
        Ok(puzzle) => Ok(puzzle.givens().to_vec()),
        Err(cause) => Err(cause.to_string()),
    };
    match Reader::new(bytes, &ReadOptions::new()) {
        Ok(reader) => reader
            .records()
            .map(|record| givens(record.map_err(|error| error.to_string())?))
            .collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

#[test]
fn what_is_written_reads_back_in_any_size_and_number() {
    for (side, count) in [(4, 4), (4, 16), (9, 9), (9, 81), (9, 2000), (16, 3), (6, 1)] {
        let digit = |grid: usize, cell: usize| u8::from(cell == grid % (side * side)) * side as u8;
        let grids: Vec<Vec<u8>> = (0..count)
            .map(|grid| (0..side * side).map(|cell| digit(grid, cell)).collect())
            .collect();
        let header = npy_header(count, side, side);
        assert_eq!(header.len(), 128);
        let expected: Vec<_> = grids.iter().cloned().map(Ok).collect();
        assert_eq!(read(&[header, grids.concat()].concat()), expected, "{count} of {side}");
    }
}

#[test]
fn every_type_order_and_shape_gives_the_same_puzzle() {
    let wide =
        |bytes: fn(u8) -> Vec<u8>| GRID.iter().flat_map(|&digit| bytes(digit)).collect::<Vec<_>>();
    let by_column: Vec<u8> = (0..16).map(|index| GRID[index % 4 * 4 + index / 4]).collect();
    for array in [
        file("|i1", "False", "(16,)", &GRID),
        file("|u1", "False", "(4, 4)", &GRID),
        file("|u1", "True", "(1, 4, 4)", &by_column),
        file("<i8", "False", "(1, 16)", &wide(|digit| i64::from(digit).to_le_bytes().to_vec())),
        file(">u2", "False", "(1, 16)", &wide(|digit| u16::from(digit).to_be_bytes().to_vec())),
        file("<f4", "False", "(1, 16)", &wide(|digit| f32::from(digit).to_le_bytes().to_vec())),
    ] {
        assert_eq!(read(&array), [Ok(GRID.to_vec())], "{}", String::from_utf8_lossy(&array));
    }
}

#[test]
fn a_number_too_large_for_the_side_is_no_list_of_candidates() {
    let small = [12, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
    let mut classic: [u8; 81] = std::array::from_fn(|cell| ((cell + cell / 9) % 9 + 1) as u8);
    classic[0] = 12;
    let arrays: [(&str, &[u8]); 4] =
        [("(1, 4, 4)", &small), ("(4, 4)", &small), ("(1, 81)", &classic), ("(9, 9)", &classic)];
    for (shape, data) in arrays {
        let records = read(&file("|u1", "False", shape, data));
        let is_refused = matches!(&records[..], [Err(cause)] if cause.contains("r1c1 holds"));
        assert!(is_refused, "{shape}: {records:?}");
    }
}

#[test]
fn a_bad_grid_keeps_its_place_and_a_bad_file_says_why() {
    for bad in [0xFF, 5] {
        let mut data = GRID.repeat(3);
        data[18] = bad;
        let records = read(&file("|i1", "False", "(3, 4, 4)", &data));
        assert_eq!(records.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    }
    let mut data = [0; 3 * 81];
    data[90] = 10;
    let records = read(&file("|u1", "False", "(3, 81)", &data));
    assert_eq!(records.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    for (array, cause) in [
        (file("|u1", "False", "(3, 16)", &GRID), "cut short"),
        (file("|u1", "True", "(99999999999999999, 16)", &GRID), "limit of 512 MiB"),
        (file("|u1", "True", "(99999, 16)", &GRID), "cut short"),
        (file("|u1", "False", "(1, 9, 9, 9)", &GRID), "(1, 9, 9, 9) is not"),
        (file("<c16", "False", "(1,)", &GRID), "holds <c16"),
        (file("|O", "False", "(1,)", &GRID), "pickled objects"),
        (file("|b1", "False", "(1, 16)", &[1; 16]), "as a mask does"),
        (MAGIC.to_vec(), "cut short"),
        (file("|u1", "False", "(0, 0)", &[]), "(0, 0) is not"),
        (file("|u1", "False", "(4, 4, 1)", &GRID), "(4, 4, 1) is not"),
        (file("|u1", "False", "(3, 4)", &GRID[..12]), "part of a grid"),
        (file("|u1", "False", "(1, 16)", &GRID).repeat(2), "more data follows"),
    ] {
        let error = read(&array).pop().unwrap().unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_one_hot_array_is_refused() {
    let hot = Vec::from_iter(
        GRID.iter().flat_map(|&given| [1, 2, 3, 4].map(|digit| u8::from(digit == given))),
    );
    for shape in ["(16, 4)", "(4, 4, 4)", "(1, 64)"] {
        let [cause] = read(&file("|u1", "False", shape, &hot)).try_into().unwrap();
        assert!(cause.unwrap_err().contains("one-hot"), "{shape}");
    }
}

#[test]
fn the_digits_of_a_square_show_whether_it_is_one_grid() {
    assert_eq!(
        read(&file("|u1", "False", "(16, 16)", &GRID.repeat(16))),
        vec![Ok(GRID.to_vec()); 16]
    );
    let large = Vec::from_iter((0..256).map(|cell| ((cell + cell / 16) % 17) as u8));
    assert_eq!(read(&file("|u1", "False", "(16, 16)", &large)), [Ok(large)]);
}

#[test]
fn bytes_that_mean_something_in_text_are_numbers_in_an_array() {
    let mut data = [0; 40 * 256];
    data[..3].copy_from_slice(&[0xFF, 0xFE, 1]);
    data[30 * 256..][..2].copy_from_slice(b"\r\n");
    let records = read(&file("|u1", "False", "(40, 256)", &data));
    assert!(records.len() == 40 && records[0].is_err());
    assert_eq!(records[30].as_ref().unwrap()[..3], [13, 10, 0]);
}

#[test]
fn other_codings_are_read_only_where_the_numbers_leave_no_doubt() {
    let usual = read(&file("|u1", "False", "(40, 16)", &GRID.repeat(40)));
    let coded = |code: fn(i8) -> i8| {
        let bytes = GRID.map(|digit| code(digit as i8) as u8).repeat(40);
        let wide =
            Vec::from_iter(bytes.iter().flat_map(|&byte| f64::from(byte as i8).to_le_bytes()));
        let narrow = read(&file("|i1", "False", "(40, 16)", &bytes));
        assert_eq!(narrow, read(&file("<f8", "False", "(40, 4, 4)", &wide)));
        narrow
    };
    assert!(usual.iter().all(Result::is_ok));
    assert_eq!(coded(|digit| digit + 1), usual);
    assert_eq!(coded(|digit| digit - 1), usual);
    assert_eq!(coded(|digit| if digit == 0 { -1 } else { digit }), usual);
    // A zero could be a blank or a digit here, and a 5 a typo.
    assert!(coded(|digit| if digit == 1 { -1 } else { digit }).iter().all(Result::is_err));
    assert!(coded(|digit| if digit == 4 { 5 } else { digit }).iter().all(Result::is_err));
}

#[test]
fn an_array_may_have_a_string_for_each_puzzle() {
    let text = String::from_iter(GRID.map(|digit| char::from(b'0' + digit))) + "\0\0";
    let wide = Vec::from_iter(text.chars().flat_map(|symbol| u32::from(symbol).to_le_bytes()));
    let usual = read(&file("|u1", "False", "(2, 16)", &GRID.repeat(2)));
    assert_eq!(read(&file("<U18", "False", "(2,)", &wide.repeat(2))), usual);
    assert_eq!(read(&file("|S18", "False", "(2,)", text.repeat(2).as_bytes())), usual);
}
