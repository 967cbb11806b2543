//! Zip files in memory. The usual crate for them, and even a table for the checksum, would weigh on the page.

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord};

const DAMAGED: &str = "it is damaged";

/// A file in a zip.
pub struct Entry<'z> {
    pub name: String,
    /// In seconds since 1970. A time without a zone is taken as UTC.
    pub modified: Option<u64>,
    /// As the zip states it. No more than this is ever inflated.
    pub size: u64,
    record: ZipFileHeaderRecord<'z>,
    stored: Option<&'z [u8]>,
}

/// Shows the files of a zip to `visit`. An error is a clause.
pub fn unzip(zip: &[u8], visit: &mut dyn FnMut(&[Entry])) -> Result<(), &'static str> {
    let archive = ZipArchive::from_slice(zip).map_err(|_| DAMAGED)?;
    let mut entries = Vec::new();
    for record in archive.entries() {
        let record = record.map_err(|_| DAMAGED)?;
        let at = record.last_modified();
        let time = UtcDateTime::from_components(
            at.year(),
            at.month(),
            at.day(),
            at.hour(),
            at.minute(),
            at.second(),
            0,
        );
        entries.push(Entry {
            name: String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/"),
            modified: time.and_then(|time| time.to_unix().try_into().ok()),
            size: record.uncompressed_size_hint(),
            stored: archive.get_entry(record.wayfinder()).ok().map(|entry| entry.data()),
            record,
        });
    }
    entries.retain(|entry| !entry.name.ends_with('/'));
    visit(&entries);
    Ok(())
}

impl Entry<'_> {
    pub fn content(&self) -> Result<Vec<u8>, &'static str> {
        let stored = self.stored.ok_or(DAMAGED)?;
        let content = match self.record.compression_method() {
            _ if self.record.flags().is_encrypted() => return Err("it has a password"),
            CompressionMethod::STORE => (stored.len() as u64 == self.size).then(|| stored.to_vec()),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(stored, self.size as usize).ok(),
            _ => return Err("it is compressed in an unusual way"),
        };
        content.filter(|content| checksum(content) == self.record.crc32()).ok_or(DAMAGED)
    }
}

/// CRC-32.
fn checksum(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| (sum >> 1) ^ (0xEDB8_8320 * (sum & 1));
    !bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift))
}

/// A zip of fewer than 65,536 files, not compressed, with these Unix permissions.
pub fn zip(files: &[(String, Vec<u8>)], permissions: u32) -> Vec<u8> {
    const VERSION: u16 = 20;
    const MADE_ON_UNIX: u16 = 3 << 8;
    const NAMES_IN_UTF_8: u16 = 1 << 11;
    const FIRST_DAY_OF_1980: u16 = 1 << 5 | 1;
    const PLAIN_FILE: u32 = 0o100_000;
    let short = |numbers: &[u16]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let long = |numbers: &[u32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let join = |parts: &[&[u8]]| parts.concat();
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, content) in files {
        let header = join(&[
            &short(&[VERSION, NAMES_IN_UTF_8, 0, 0, FIRST_DAY_OF_1980]),
            &long(&[checksum(content), content.len() as u32, content.len() as u32]),
            &short(&[name.len() as u16, 0]),
        ]);
        let (maker, name) = (short(&[MADE_ON_UNIX | VERSION]), name.as_bytes());
        let place = long(&[(PLAIN_FILE | permissions) << 16, body.len() as u32]);
        directory.extend(join(&[b"PK\x01\x02", &maker, &header, &[0; 6], &place, name]));
        body.extend(join(&[b"PK\x03\x04", &header, name, content]));
    }
    let (count, extent) = (files.len() as u16, long(&[directory.len() as u32, body.len() as u32]));
    join(&[&body, &directory, b"PK\x05\x06", &short(&[0, 0, count, count]), &extent, &[0; 2]])
}
