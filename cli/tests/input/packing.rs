//! Writes archives, also such as no careful tool would.

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder, ZlibEncoder};
use tar::EntryType;

use crate::scene::Files;

pub type Members = Vec<(String, Vec<u8>)>;

pub fn members(prefix: &str, files: &Files<'_>) -> Members {
    files.iter().map(|(path, text)| (format!("{prefix}{path}"), text.as_bytes().to_vec())).collect()
}

/// One deflated member of a zip, whose fields a test may change.
#[derive(Clone)]
pub struct Zipped {
    pub name: Vec<u8>,
    pub flags: u16,
    pub method: u16,
    pub checksum: u32,
    pub size: u64,
    pub stored: Vec<u8>,
}

impl Zipped {
    pub fn new(name: impl AsRef<[u8]>, bytes: &[u8]) -> Self {
        let (mut encoder, mut checksum) = (DeflateEncoder::new(Vec::new(), Compression::default()), flate2::Crc::new());
        encoder.write_all(bytes).unwrap();
        checksum.update(bytes);
        let (name, stored) = (name.as_ref().to_vec(), encoder.finish().unwrap());
        Self { name, flags: 0, method: 8, checksum: checksum.sum(), size: bytes.len() as u64, stored }
    }

    /// What the local header and the directory share. The sizes stand in a Zip64 field.
    fn fields(&self) -> Vec<u8> {
        let short = |numbers: &[u16]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
        let (start, lengths) = (short(&[45, self.flags, self.method, 0, 33]), short(&[self.name.len() as u16, 20]));
        [&start[..], &self.checksum.to_le_bytes(), &[0xff; 8], &lengths].concat()
    }

    fn name_and_sizes(&self) -> Vec<u8> {
        [&self.name[..], &[1, 0, 16, 0], &self.size.to_le_bytes(), &(self.stored.len() as u64).to_le_bytes()].concat()
    }
}

pub fn zip(members: &Members) -> Vec<u8> {
    zip_of(&members.iter().map(|(name, bytes)| Zipped::new(name, bytes)).collect::<Vec<_>>())
}

/// Always Zip64, since git writes the plain kind for other tests.
pub fn zip_of(members: &[Zipped]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for member in members {
        let (fields, name, offset) = (member.fields(), member.name_and_sizes(), (body.len() as u32).to_le_bytes());
        directory.extend([&b"PK\x01\x02\x2d\0"[..], &fields, &[0; 10], &offset, &name].concat());
        body.extend([&b"PK\x03\x04"[..], &fields, &name, &member.stored].concat());
    }
    let numbers = [members.len(), members.len(), directory.len(), body.len()].map(|it| (it as u64).to_le_bytes());
    let end = [&b"PK\x06\x06"[..], &44_u64.to_le_bytes(), b"\x2d\0\x2d\0", &[0; 8], numbers.as_flattened()].concat();
    let end_offset = ((body.len() + directory.len()) as u64).to_le_bytes();
    let locator = [&b"PK\x06\x07"[..], &[0; 4], &end_offset, &[1, 0, 0, 0]].concat();
    [&body[..], &directory, &end, &locator, b"PK\x05\x06\0\0\0\0", &[0xff; 12], &[0; 2]].concat()
}

/// A tar header, with `name` unchecked.
pub fn tar_header(name: &str, entry_type: EntryType, size: u64, target: &str) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_link_name_literal(target).unwrap();
    header.set_entry_type(entry_type);
    header.set_size(size);
    header.set_cksum();
    header.as_bytes().to_vec()
}

/// A tar of these members, and then of `more` blocks.
pub fn tar(members: &Members, more: &[Vec<u8>]) -> Vec<u8> {
    let mut archive = Vec::new();
    for (name, bytes) in members {
        archive.extend(tar_header(name, EntryType::Regular, bytes.len() as u64, ""));
        archive.extend(bytes);
        archive.resize(archive.len().next_multiple_of(512), 0);
    }
    [archive, more.concat(), vec![0; 1024]].concat()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
