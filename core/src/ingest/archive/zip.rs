//! Zip and Zip64. The central directory lists the members, and each is unpacked when it is read.

use std::io::{self, Read};

use codepage_437::{BorrowFromCp437, CP437_CONTROL};
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord, ZipLocator};

use super::allowance::Allowance;
use super::{Scan, Store, commit_id, damaged};
use crate::ingest::access::{crc32, read_exactly};
use crate::ingest::limits::MOST_PATH_BYTES;
use crate::ingest::listing::Member;
use crate::ingest::names::{self, show};
use crate::ingest::{Bytes, Kind, RandomAccess, Visit};
use crate::{Content, Error, parallel};

/// A version and a checksum stand before the name in the extra field that holds a Unicode path.
const UNICODE_PATH_OFFSET: usize = 5;

pub struct Zip(ZipArchive<Reader>);

pub struct Place {
    wayfinder: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_held: bool,
}

struct Reader(Box<dyn RandomAccess>);

impl ReaderAt for Reader {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        self.0.read_at(offset, buffer)
    }
}

pub fn scan(bytes: Box<dyn RandomAccess>) -> Result<Scan<Zip>, Error> {
    let size = bytes.size();
    let mut buffer = vec![0; 4 * rawzip::RECOMMENDED_BUFFER_SIZE];
    let located = ZipLocator::new().locate_in_reader(Reader(bytes), &mut buffer, size);
    let zip = Zip(located.map_err(|(_, error)| damaged(error))?);
    let mut comment = Vec::new();
    zip.0.comment().read_to_end(&mut comment).map_err(damaged)?;
    let commit = commit_id(&comment);

    let (mut members, mut allowance) = (Vec::new(), Allowance::new(size));
    let mut records = zip.0.entries(&mut buffer);
    while let Some(record) = records.next_entry().map_err(damaged)? {
        members.push(zip.member(&record, commit.is_some(), &mut allowance)?);
    }
    // This reads all over the archive, so it waits until the directory is known to be within the limits.
    let mut header_buffer = buffer.clone();
    let mut records = zip.0.entries(&mut buffer);
    while let Some(record) = records.next_entry().map_err(damaged)? {
        zip.compare_with_header(&record, &mut header_buffer)?;
    }

    // Writers without Zip64 let the count wrap around.
    if members.len() as u16 != zip.0.entries_hint() as u16 {
        return Err(damaged("its directory lacks some entries"));
    }
    members.retain(|member| member.kind != Kind::Folder);
    Ok(Scan { store: zip, members, commit })
}

impl Zip {
    fn member(
        &self,
        record: &ZipFileHeaderRecord<'_>,
        is_made_by_git: bool,
        allowance: &mut Allowance,
    ) -> Result<Member<Place>, Error> {
        let name = if is_made_by_git { name_from_git(record) } else { name(record) };
        let (path, size) = (names::clean(&name)?, record.uncompressed_size_hint());
        if record.flags().is_encrypted() {
            return Err(Error::new(format!("the archive is encrypted, so {} cannot be read", show(&path))));
        }
        let is_held = allowance.holds(&path, size);
        let place = Place { wayfinder: record.wayfinder(), method: record.compression_method(), is_held };
        let mut member = Member { path, kind: Kind::File, place };
        if name.ends_with('/') {
            member.kind = Kind::Folder;
        } else if record.mode().is_symlink() && size <= MOST_PATH_BYTES as u64 {
            member.kind = Kind::Link(names::spell(&self.unpack(&member)?).into());
        }
        allowance.add(&member.path, &member.kind, size)?;
        Ok(member)
    }

    /// No checksum covers a name or a size, but each is stored twice.
    fn compare_with_header(&self, record: &ZipFileHeaderRecord<'_>, buffer: &mut [u8]) -> Result<(), Error> {
        let entry = self.0.get_entry(record.wayfinder()).map_err(damaged)?;
        let header = entry.local_header(buffer).map_err(damaged)?;
        let (listed, stored) = (record.file_path(), header.file_path());
        let is_separator = |byte: &u8| matches!(byte, b'/' | b'\\');
        let has_same_name = listed.as_ref().split(is_separator).eq(stored.as_ref().split(is_separator));
        // A writer that streams does not know the size yet.
        let has_same_size =
            header.flags().has_data_descriptor() || header.uncompressed_size_hint() == record.uncompressed_size_hint();
        if has_same_name && has_same_size {
            return Ok(());
        }
        Err(damaged(format_args!("its directory and its content disagree on {}", show(&name(record)))))
    }

    fn unpack(&self, member: &Member<Place>) -> Result<Vec<u8>, Error> {
        let Place { wayfinder, method, .. } = member.place;
        let size = wayfinder.uncompressed_size_hint();
        let fault = |cause: &dyn std::error::Error| damaged(format_args!("{}: {cause}", show(&member.path)));
        let entry = self.0.get_entry(wayfinder).map_err(|error| fault(&error))?;
        let checksum = entry.reader().claim_verifier().crc;
        let bytes = match method {
            CompressionMethod::STORE => read_checked(entry.reader(), size, checksum),
            CompressionMethod::DEFLATE => {
                read_checked(flate2::read::DeflateDecoder::new(entry.reader()), size, checksum)
            }
            other => {
                let fault = format!("{} is compressed with {other}", show(&member.path));
                return Err(Error::new(format!("{fault}, which is not read; make the archive with deflate")));
            }
        };
        bytes.map_err(|error| fault(&error))
    }
}

fn read_checked(mut reader: impl Read, size: u64, checksum: u32) -> io::Result<Vec<u8>> {
    let bytes = read_exactly(&mut reader, size)?;
    if reader.read(&mut [0])? != 0 {
        return Err(io::Error::other("it is longer than it says"));
    }
    if crc32(&bytes) == checksum { Ok(bytes) } else { Err(io::Error::other("its checksum is wrong")) }
}

/// Git stores the bytes of a name as they are, and a backslash is then part of it.
fn name_from_git(record: &ZipFileHeaderRecord<'_>) -> String {
    names::spell(record.file_path().as_ref()).into()
}

/// UTF-8 whether or not it is flagged so, since macOS does not flag it. Else the code page that zip specifies.
fn name(record: &ZipFileHeaderRecord<'_>) -> String {
    let unicode = record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let unicode = unicode.and_then(|(_, field)| field.get(UNICODE_PATH_OFFSET..)).filter(|name| !name.is_empty());
    let stored = record.file_path();
    let bytes = unicode.unwrap_or(stored.as_ref());
    let name = String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| String::borrow_from_cp437(bytes, &CP437_CONTROL));
    name.replace('\\', "/")
}

impl Store for Zip {
    type Place = Place;

    const KEEPS_LINKS: bool = false;

    fn size(place: &Place) -> u64 {
        place.wayfinder.uncompressed_size_hint()
    }

    fn load(&self, member: &Member<Place>) -> Result<Option<Bytes>, Error> {
        member.place.is_held.then(|| self.unpack(member).map(Bytes::new)).transpose()
    }

    fn read(&self, wanted: Vec<(usize, &Member<Place>)>, visit: &Visit<'_>) -> Result<(), Error> {
        parallel::try_each(
            &wanted,
            || (),
            |(), &(index, member)| {
                visit(index, Content::Bytes(&self.unpack(member)?));
                Ok(())
            },
        )
    }
}
