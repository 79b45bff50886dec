//! Tells an archive's format from its first bytes.

use std::io::{BufReader, Read};

use super::gzip::Gunzip;
use crate::Error;
use crate::ingest::RandomAccess;
use crate::ingest::access::Stream;

const TAR_BLOCK_BYTES: usize = 512;

/// The first bytes of formats that are refused, and their names.
const OTHER_FORMATS: &[(&[u8], &str)] = &[
    (b"BZh", "bzip2"),
    (b"\xfd7zXZ\0", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"7z\xbc\xaf\x27\x1c", "7z"),
    (b"Rar!\x1a\x07", "RAR"),
    (b"# v2 git bundle", "git bundle"),
    (b"# v3 git bundle", "git bundle"),
];

pub enum Format {
    Zip,
    Tar { is_gzipped: bool },
}

impl Format {
    pub fn of(bytes: &dyn RandomAccess) -> Result<Self, Error> {
        let start = first_block(Stream::new(bytes))?;
        if is_tar(&start) {
            return Ok(Self::Tar { is_gzipped: false });
        }
        let fault = match start.as_slice() {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => return Ok(Self::Zip),
            [0x1f, 0x8b, ..] if is_tar(&first_block(Gunzip::new(BufReader::new(Stream::new(bytes))))?) => {
                return Ok(Self::Tar { is_gzipped: true });
            }
            [0x1f, 0x8b, ..] => "this gzip file holds no tar archive".to_owned(),
            [] => "the file is empty".to_owned(),
            _ => match OTHER_FORMATS.iter().find(|(magic, _)| start.starts_with(magic)) {
                Some((_, name)) => format!("the {name} format is not read"),
                None => "the file is not an archive, or is damaged".to_owned(),
            },
        };
        Err(Error::new(format!("{fault}; give a folder, or a zip, tar or tar.gz archive")))
    }
}

fn first_block(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut block = Vec::with_capacity(TAR_BLOCK_BYTES);
    reader.take(TAR_BLOCK_BYTES as u64).read_to_end(&mut block).map_err(super::damaged)?;
    Ok(block)
}

/// The oldest tar format has no signature, so a header is known by its checksum. An empty archive is all zeros.
fn is_tar(block: &[u8]) -> bool {
    block.len() == TAR_BLOCK_BYTES && {
        let header = tar::Header::from_byte_slice(block);
        let mut summed = header.clone();
        summed.set_cksum();
        header.cksum().ok() == summed.cksum().ok() || block.iter().all(|&byte| byte == 0)
    }
}
