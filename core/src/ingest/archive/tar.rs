//! Tar, plain or gzipped. It reads only from its start: one pass lists it, and another fetches what was not kept.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use tar::EntryType;

use super::allowance::Allowance;
use super::gzip::Gunzip;
use super::{Scan, Store, commit_id, damaged};
use crate::collections::{Map, Order};
use crate::ingest::access::{Stream, read_exactly};
use crate::ingest::listing::Member;
use crate::ingest::names::{self, show};
use crate::ingest::{Bytes, Kind, RandomAccess, Visit};
use crate::{Content, Error, parallel};

const BUFFER_BYTES: usize = 256 << 10;
/// The tar crate holds long names and pax records in memory, whatever size they claim.
const MOST_HEADER_BYTES: u64 = 1 << 20;
/// Small files are kept from the first pass, so that most archives need no second one.
const MOST_BYTES_OF_A_KEPT_FILE: u64 = 1 << 20;
const MOST_KEPT_BYTES: u64 = 32 << 20;

pub struct Tar {
    bytes: Box<dyn RandomAccess>,
    is_gzipped: bool,
}

#[derive(Clone, Default)]
pub struct Place {
    /// In the unpacked stream.
    offset: u64,
    size: u64,
    kept: Option<Bytes>,
}

pub fn scan(bytes: Box<dyn RandomAccess>, is_gzipped: bool) -> Result<Scan<Tar>, Error> {
    let allowance = Allowance::for_stream(bytes.size());
    let mut pass = FirstPass { members: Map::default(), commit: None, allowance, room: MOST_KEPT_BYTES };
    let tar = Tar { bytes, is_gzipped };
    pass.run(tar.stream())?;
    let members = pass.members.into_iter().map(|(path, (kind, place))| Member { path, kind, place }).collect();
    Ok(Scan { store: tar, members, commit: pass.commit })
}

struct FirstPass {
    members: Map<String, (Kind, Place)>,
    commit: Option<String>,
    allowance: Allowance,
    /// For small files.
    room: u64,
}

impl FirstPass {
    fn run(&mut self, stream: impl Read) -> Result<(), Error> {
        let ration = Cell::new(MOST_HEADER_BYTES);
        let mut archive = tar::Archive::new(Rationed { stream, position: 0, ration: &ration });
        for entry in archive.entries_with_seek().map_err(damaged)? {
            let mut entry = entry.map_err(damaged)?;
            self.allowance.unpack(MOST_HEADER_BYTES - ration.get())?;
            if entry.header().entry_type() == EntryType::XGlobalHeader {
                self.allowance.add("", &Kind::Folder, 0)?;
                let comment = pax_value(&mut entry, |key| key == b"comment")?;
                self.commit = comment.and_then(|comment| commit_id(&comment));
            } else {
                let size = entry.size();
                ration.set(size);
                self.add(&mut entry)?;
                skip(&mut entry, size)?;
            }
            ration.set(MOST_HEADER_BYTES);
        }
        finish(archive.into_inner().stream)
    }

    fn add(&mut self, entry: &mut tar::Entry<'_, impl Read>) -> Result<(), Error> {
        let name = names::spell(&entry.path_bytes()).into_owned();
        let (path, size, entry_type) = (names::clean(&name)?, entry.size(), entry.header().entry_type());
        if entry_type.is_gnu_sparse() || pax_value(entry, |key| key.starts_with(b"GNU.sparse."))?.is_some() {
            return Err(Error::new(format!("{} is stored as a sparse file, which is not read", show(&path))));
        }
        let target = names::spell(&entry.link_name_bytes().unwrap_or_default()).into_owned();
        let kind = match entry_type {
            _ if entry_type.is_dir() || name.ends_with('/') => Kind::Folder,
            EntryType::Regular | EntryType::Continuous | EntryType::Link => Kind::File,
            EntryType::Symlink => Kind::Link(target.clone()),
            _ => Kind::Special,
        };
        self.allowance.add(&path, &kind, size)?;
        let member = match kind {
            Kind::Folder => return Ok(()),
            Kind::File if entry_type.is_hard_link() => self.linked(&path, &target)?,
            Kind::File => (kind, self.place(&path, entry)?),
            Kind::Link(_) | Kind::Special => (kind, Place::default()),
        };
        if self.members.contains_key(&path) {
            return Err(Error::new(format!("the path {} is repeated", show(&path))));
        }
        self.members.insert(path, member);
        Ok(())
    }

    /// A hard link is another name for an earlier member.
    fn linked(&self, path: &str, target: &str) -> Result<(Kind, Place), Error> {
        let original = self.members.get(&names::clean(target)?).cloned();
        original.ok_or_else(|| damaged(format_args!("{} is a hard link to a file that it lacks", show(path))))
    }

    fn place(&mut self, path: &str, entry: &mut tar::Entry<'_, impl Read>) -> Result<Place, Error> {
        let size = entry.size();
        let is_kept = self.allowance.holds(path, size) || self.makes_room(size);
        let kept = is_kept.then(|| read_exactly(entry, size)).transpose().map_err(damaged)?;
        Ok(Place { offset: entry.raw_file_position(), size, kept: kept.map(Bytes::new) })
    }

    fn makes_room(&mut self, size: u64) -> bool {
        let fits = size <= MOST_BYTES_OF_A_KEPT_FILE.min(self.room);
        if fits {
            self.room -= size;
        }
        fits
    }
}

fn pax_value(entry: &mut tar::Entry<'_, impl Read>, is_key: fn(&[u8]) -> bool) -> Result<Option<Vec<u8>>, Error> {
    let mut records = entry.pax_extensions().map_err(damaged)?.into_iter().flatten().flatten();
    Ok(records.find(|record| is_key(record.key_bytes())).map(|record| record.value_bytes().to_vec()))
}

/// Reads what follows the end marker, which lets gzip compare its checksum.
fn finish(stream: impl Read) -> Result<(), Error> {
    let mut rest = Vec::new();
    match stream.take(MOST_HEADER_BYTES).read_to_end(&mut rest) {
        Err(error) => Err(damaged(error)),
        Ok(_) if rest.iter().any(|&byte| byte != 0) => Err(damaged("there is more after its end")),
        Ok(_) => Ok(()),
    }
}

fn skip(stream: &mut impl Read, bytes: u64) -> Result<(), Error> {
    let mut skipped = stream.take(bytes);
    io::copy(&mut skipped, &mut io::sink()).map(drop).map_err(damaged)
}

/// Fails past its ration, and at the stream's end, which the tar crate would take for the archive's end marker.
struct Rationed<'a, R> {
    stream: R,
    position: u64,
    ration: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let filled = self.stream.read(buffer)?;
        if filled == 0 && !buffer.is_empty() {
            return Err(io::Error::other("it ends too soon"));
        }
        let left = self.ration.get().checked_sub(filled as u64);
        self.ration.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        self.position += filled as u64;
        Ok(filled)
    }
}

/// Forwards only. Left to skip by itself, the tar crate clears a large buffer for every header.
impl<R: Read> Seek for Rationed<'_, R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(bytes @ 0..) = place else { return Err(io::ErrorKind::Unsupported.into()) };
        io::copy(&mut self.take(bytes.unsigned_abs()), &mut io::sink())?;
        Ok(self.position)
    }
}

impl Tar {
    fn stream(&self) -> Box<dyn Read + Send + '_> {
        let stored = BufReader::with_capacity(BUFFER_BYTES, Stream::new(self.bytes.as_ref()));
        if self.is_gzipped {
            Box::new(BufReader::with_capacity(BUFFER_BYTES, Gunzip::new(stored)))
        } else {
            Box::new(stored)
        }
    }

    fn second_pass(&self, mut wanted: Vec<(usize, &Place)>, visit: &Visit<'_>) -> Result<(), Error> {
        wanted.order_by_key(|(_, place)| place.offset);
        let (mut stream, mut position) = (self.stream(), 0);
        let files = wanted.chunk_by(|left, right| left.1.offset == right.1.offset).map(|names| {
            let Place { offset, size, .. } = *names[0].1;
            skip(&mut stream, offset - position)?;
            position = offset + size;
            Ok((names, read_exactly(&mut stream, size).map_err(damaged)?))
        });
        parallel::try_each_arriving(files, |file: Result<_, Error>| {
            let (names, bytes) = file?;
            names.iter().for_each(|(index, _)| visit(*index, Content::Bytes(&bytes)));
            Ok(())
        })
    }
}

impl Store for Tar {
    type Place = Place;

    const KEEPS_LINKS: bool = true;

    fn size(place: &Place) -> u64 {
        place.size
    }

    fn load(&self, member: &Member<Place>) -> Result<Option<Bytes>, Error> {
        Ok(member.place.kept.clone())
    }

    fn read(&self, wanted: Vec<(usize, &Member<Place>)>, visit: &Visit<'_>) -> Result<(), Error> {
        let passed_over = parallel::map(&wanted, |_, &(index, member)| {
            let Some(bytes) = &member.place.kept else { return Some((index, &member.place)) };
            visit(index, Content::Bytes(bytes));
            None
        });
        self.second_pass(passed_over.into_iter().flatten().collect(), visit)
    }
}
