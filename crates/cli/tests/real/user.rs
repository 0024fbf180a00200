use ::sqlite3::Database;
use std::ptr::null_mut;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (data, mut packed, mut back) = (b"tide ".repeat(1000), [0; 100], [0; 6000]);
    let used = zlib::compress(&mut packed, &data)?;
    let restored = zlib::uncompress(&mut back, &packed[..used])?;
    assert_eq!(back[..restored], data);
    let error = zlib::uncompress(&mut back, b"not zlib").unwrap_err();
    assert_eq!(error.status(), Some(zlib::sys::Z_DATA_ERROR));
    assert_eq!(zlib::version()?.as_deref(), zlib::sys::ZLIB_VERSION.to_str().ok());

    use ::sqlite3::sys::*;
    let database = Database::open(":memory:")?;
    let (raw, mut query) = (database.as_raw(), null_mut());
    let fill = c"create table t(n); insert into t values (20), (22)";
    // SAFETY: the database is open, each text ends in NUL, and the query is finalised once.
    let sum = unsafe {
        assert_eq!(sqlite3_exec(raw, fill.as_ptr(), None, null_mut(), null_mut())?, SQLITE_OK);
        sqlite3_prepare_v2(raw, c"select sum(n) from t".as_ptr(), -1, &mut query, null_mut())?;
        assert_eq!(sqlite3_step(query)?, SQLITE_ROW);
        let sum = sqlite3_column_int(query, 0)?;
        sqlite3_finalize(query)?;
        sum
    };
    println!("{} rows sum to {sum}", database.changes()?);
    Ok(())
}
