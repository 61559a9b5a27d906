//! Takes a WebM file's VP9 packets out one at a time, each with the packet of alpha that rides beside it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::colour::Matrix;
use super::damaged;
use super::ebml::{self, children, find, uint};
use crate::files::unreadable;
use crate::msg;
use crate::packs::folder;
use crate::text::{Message, shorten};

const MOST_MIB: u64 = 128;
const LARGEST_ELEMENT: u64 = 8 << 20;
const LONGEST_SIDE: u64 = 2_048;

const SIGNATURE: [u8; 4] = [0x1A, 0x45, 0xDF, 0xA3];
const SEGMENT: u64 = 0x1853_8067;
const INFO: u64 = 0x1549_A966;
const TIMESTAMP_SCALE: u64 = 0x2A_D7B1;
const DURATION: u64 = 0x4489;
const TRACKS: u64 = 0x1654_AE6B;
const TRACK_ENTRY: u64 = 0xAE;
const TRACK_NUMBER: u64 = 0xD7;
const CODEC_ID: u64 = 0x86;
const VIDEO: u64 = 0xE0;
const PIXEL_WIDTH: u64 = 0xB0;
const PIXEL_HEIGHT: u64 = 0xBA;
const ALPHA_MODE: u64 = 0x53C0;
const COLOUR: u64 = 0x55B0;
const MATRIX_COEFFICIENTS: u64 = 0x55B1;
const RANGE: u64 = 0x55B9;
const CLUSTER: u64 = 0x1F43_B675;
const TIMESTAMP: u64 = 0xE7;
const SIMPLE_BLOCK: u64 = 0xA3;
const BLOCK_GROUP: u64 = 0xA0;
const BLOCK: u64 = 0xA1;
const BLOCK_ADDITIONS: u64 = 0x75A1;
const BLOCK_MORE: u64 = 0xA6;
const BLOCK_ADD_ID: u64 = 0xEE;
const BLOCK_ADDITIONAL: u64 = 0xA5;

pub(super) struct Webm {
    pub path: PathBuf,
    /// What a recorder that cannot go back to its header leaves out.
    pub seconds: Option<f64>,
    pub track: Track,
    source: BufReader<File>,
    /// The bytes that are still to be read.
    left: u64,
    tick_seconds: f64,
    cluster_ticks: u64,
}

#[derive(Default)]
pub(super) struct Track {
    pub matrix: Option<Matrix>,
    pub full_range: Option<bool>,
    number: u64,
    has_alpha: bool,
}

pub(super) struct Packet {
    pub seconds: f64,
    pub colour: Vec<u8>,
    pub alpha: Option<Vec<u8>>,
}

impl Webm {
    /// Reads up to the first cluster of packets.
    pub fn open(path: &Path) -> Result<Self, Message> {
        let (file, left) = folder::open(path, MOST_MIB)?;
        let mut source = BufReader::new(file);
        let start = source.fill_buf().map_err(|why| unreadable(path, why))?;
        if start.get(4..8) == Some(b"ftyp") {
            return Err(msg!("pack-codec", path = path.display(), codec = "MOV/MP4 (HEVC, H.264)"));
        } else if !start.starts_with(&SIGNATURE) {
            return Err(msg!("pack-not-webm", path = path.display()));
        }
        let (path, track) = (path.to_owned(), Track::default());
        let mut webm = Self { path, seconds: None, track, source, left, tick_seconds: 1e-3, cluster_ticks: 0 };
        let mut track = None;
        while let Some((id, contents)) = webm.element().map_err(|why| webm.fault(why))? {
            match id {
                INFO => {
                    webm.tick_seconds =
                        find(&contents, &[TIMESTAMP_SCALE]).map_or(1e6, |nanos| uint(nanos) as f64) / 1e9;
                    let ticks = find(&contents, &[DURATION]).and_then(ebml::float);
                    webm.seconds = ticks.map(|ticks| ticks * webm.tick_seconds).filter(|&seconds| seconds > 0.0);
                }
                TRACKS => track = Track::read(&webm.path, &contents)?,
                CLUSTER => break,
                _ => {}
            }
        }
        webm.track = track.ok_or_else(|| msg!("pack-no-video", path = webm.path.display()))?;
        Ok(webm)
    }

    pub fn packet(&mut self) -> Result<Option<Packet>, Message> {
        while let Some((id, contents)) = self.element().map_err(|why| self.fault(why))? {
            let (mut block, alpha) = match id {
                TIMESTAMP => {
                    self.cluster_ticks = uint(&contents);
                    continue;
                }
                SIMPLE_BLOCK => (&contents[..], None),
                BLOCK_GROUP => (find(&contents, &[BLOCK]).unwrap_or_default(), alpha_of(&contents)),
                _ => continue,
            };
            if ebml::number(&mut block).map_err(|_| damaged(&self.path))?.0 != self.track.number {
                continue;
            }
            let [high, low, _flags, colour @ ..] = block else { return Err(damaged(&self.path)) };
            let ticks = self.cluster_ticks as f64 + f64::from(i16::from_be_bytes([*high, *low]));
            let alpha = alpha.filter(|_| self.track.has_alpha).map(Vec::from);
            return Ok(Some(Packet { seconds: ticks * self.tick_seconds, colour: colour.into(), alpha }));
        }
        Ok(None)
    }

    /// The next element of use. A cluster comes empty and its children follow, so its size need not be known.
    fn element(&mut self) -> io::Result<Option<(u64, Vec<u8>)>> {
        while self.left > 0 {
            let (id, size, length) = ebml::header(&mut self.source)?;
            let after = |left: u64, bytes| left.checked_sub(bytes).ok_or(ErrorKind::UnexpectedEof);
            self.left = after(self.left, length)?;
            let rest = after(self.left, size.unwrap_or(0))?;
            match (id, size) {
                (SEGMENT, _) => self.left = size.unwrap_or(self.left),
                (CLUSTER, _) => return Ok(Some((id, Vec::new()))),
                (INFO | TRACKS | TIMESTAMP | SIMPLE_BLOCK | BLOCK_GROUP, Some(size @ ..=LARGEST_ELEMENT)) => {
                    let mut contents = vec![0; size as usize];
                    self.source.read_exact(&mut contents)?;
                    self.left = rest;
                    return Ok(Some((id, contents)));
                }
                (SIMPLE_BLOCK | BLOCK_GROUP, _) | (_, None) => return Err(ErrorKind::InvalidData.into()),
                (_, Some(size)) => {
                    self.source.seek_relative(size as i64)?;
                    self.left = rest;
                }
            }
        }
        Ok(None)
    }

    fn fault(&self, why: io::Error) -> Message {
        match why.kind() {
            ErrorKind::UnexpectedEof => msg!("pack-cut-short", path = self.path.display()),
            ErrorKind::InvalidData => damaged(&self.path),
            _ => unreadable(&self.path, why),
        }
    }
}

impl Track {
    /// The first video track.
    fn read(path: &Path, tracks: &[u8]) -> Result<Option<Self>, Message> {
        let Some(entry) = children(tracks, TRACK_ENTRY).find(|entry| find(entry, &[VIDEO]).is_some()) else {
            return Ok(None);
        };
        let codec = String::from_utf8_lossy(find(entry, &[CODEC_ID]).unwrap_or_default());
        let codec = codec.trim_start_matches("V_").trim_end_matches('\0');
        if codec != "VP9" {
            return Err(msg!("pack-codec", path = path.display(), codec = shorten(codec, 40)));
        }
        let number = |path: &[u64]| find(entry, path).map(uint);
        check_size(path, number(&[VIDEO, PIXEL_WIDTH]).unwrap_or(0), number(&[VIDEO, PIXEL_HEIGHT]).unwrap_or(0))?;
        let matrix = match number(&[VIDEO, COLOUR, MATRIX_COEFFICIENTS]) {
            Some(1) => Some(Matrix::Bt709),
            Some(5 | 6) => Some(Matrix::Bt601),
            Some(9 | 10) => Some(Matrix::Bt2020),
            _ => None,
        };
        Ok(Some(Self {
            matrix,
            full_range: number(&[VIDEO, COLOUR, RANGE]).filter(|range| matches!(range, 1 | 2)).map(|range| range == 2),
            number: number(&[TRACK_NUMBER]).ok_or_else(|| damaged(path))?,
            has_alpha: number(&[VIDEO, ALPHA_MODE]) == Some(1),
        }))
    }
}

fn alpha_of(group: &[u8]) -> Option<&[u8]> {
    let mut additions = children(find(group, &[BLOCK_ADDITIONS])?, BLOCK_MORE);
    find(additions.find(|more| find(more, &[BLOCK_ADD_ID]).map_or(1, uint) == 1)?, &[BLOCK_ADDITIONAL])
}

pub(super) fn check_size(path: &Path, width: u64, height: u64) -> Result<(), Message> {
    if width.max(height) <= LONGEST_SIDE {
        return Ok(());
    }
    let (size, limit) = (format!("{width}×{height}"), format!("{LONGEST_SIDE}×{LONGEST_SIDE}"));
    Err(msg!("pack-too-many-pixels", path = path.display(), size = size, limit = limit))
}
