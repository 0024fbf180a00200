//! A real library, wrapped once and then used with no `unsafe`.

#![deny(unsafe_code)]

#[allow(unsafe_code)]
mod wrapped {
    use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};

    #[bindery_macros::wrap]
    #[link(name = "z")]
    unsafe extern "C" {
        #[rust(version)]
        #[returns(str)]
        pub safe fn zlibVersion() -> *const c_char;

        #[rust(bound)]
        pub safe fn compressBound(#[typed(usize)] len: c_ulong) -> c_ulong;

        #[rust(pack)]
        #[returns(status)]
        pub safe fn compress2(
            #[slice(len = room_len)] room: *mut u8,
            room_len: *mut c_ulong,
            #[slice(len = data_len)] data: *const u8,
            data_len: c_ulong,
            level: c_int,
        ) -> c_int;

        #[rust(unpack)]
        #[returns(status)]
        pub safe fn uncompress(
            #[slice(len = room_len)] room: *mut u8,
            room_len: *mut c_ulong,
            #[slice(len = data_len)] data: *const u8,
            data_len: c_ulong,
        ) -> c_int;

        #[rust(checksum)]
        pub safe fn crc32(
            #[fixed(0)] start: c_ulong,
            #[slice(len = len)] data: *const u8,
            len: c_uint,
        ) -> c_ulong;

        #[handle(raw = *mut c_void, release = gzclose, send)]
        pub type GzFile;
        fn gzclose(file: *mut c_void) -> c_int;

        #[rust(GzFile::open)]
        #[returns(owned(Self))]
        pub safe fn gzopen(#[path] path: *const c_char, #[str] mode: *const c_char) -> *mut c_void;

        #[rust(GzFile::write)]
        pub safe fn gzwrite(
            #[this(mut)] file: *mut c_void,
            #[slice(u8, len = len)] data: *const c_void,
            len: c_uint,
        ) -> c_int;

        #[rust(GzFile::read)]
        pub safe fn gzread(
            #[this(mut)] file: *mut c_void,
            #[slice(u8, len = len)] room: *mut c_void,
            len: c_uint,
        ) -> c_int;
    }
}

use bindery_macros::Error;
use wrapped::*;

fn data() -> Vec<u8> {
    (0..100_000_u32).map(|index| (index % 251) as u8).collect()
}

#[test]
fn memory_goes_there_and_back() -> Result<(), Error> {
    let (data, mut back) = (data(), vec![0; 200_000]);
    let mut packed = vec![0; bound(data.len())? as usize];
    let used = pack(&mut packed, &data, 9)?;
    assert!(used < 1000);
    let restored = unpack(&mut back, &packed[..used])?;
    assert_eq!(back[..restored], data);

    let statuses = [
        unpack(&mut back[..10], &packed),
        unpack(&mut back, b"not zlib"),
        pack(&mut packed, &data, 99),
    ];
    assert_eq!(
        statuses.map(|result| result.unwrap_err().status()),
        [Some(-5), Some(-3), Some(-2)]
    );
    assert_eq!(checksum(b"123456789")?, 0xcbf4_3926);
    assert!(version().unwrap().starts_with("1."));
    Ok(())
}

#[test]
fn a_file_is_whole_once_its_handle_is_dropped() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let (path, data, mut back) = (
        folder.path().join("tide table.gz"),
        data(),
        vec![0; 200_000],
    );
    assert!(GzFile::open(&path, "rb").is_err());
    assert_eq!(GzFile::open(&path, "wb")?.write(&data)?, 100_000);
    assert_eq!(std::fs::read(&path).unwrap()[..2], [0x1f, 0x8b]);
    let restored = GzFile::open(&path, "rb")?.read(&mut back)?;
    assert_eq!(back[..restored as usize], data);
    Ok(())
}
