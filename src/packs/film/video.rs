//! A VP9 clip with alpha, decoded a picture at a time.

use std::path::{Path, PathBuf};

use kurbo::Rect;
use rusty_vp9::{BitReader, DecodedFrame, FrameHeader, Vp9Decoder};

use super::colour::{Conversion, Matrix, to_8_bits};
use super::webm::{Packet, Webm, check_size};
use super::{Frame, damaged};
use crate::msg;
use crate::text::Message;

const LONGEST_SECONDS: f64 = 600.0;
const SHORTEST_SECONDS: f64 = 0.01;
const MOST_FRAMES: usize = 36_000;
/// A superframe's index has room for this many frames.
const FRAMES_IN_A_PACKET: usize = 8;

#[derive(Debug)]
pub(in crate::packs) struct Video {
    pub path: PathBuf,
    pub seconds: f64,
    canvas: Rect,
}

/// One pass through a video.
pub(super) struct Lap<'a> {
    video: &'a Video,
    webm: Webm,
    conversion: Conversion,
    decoders: Box<[Vp9Decoder; 2]>,
    /// The time of the first packet, from which the others count.
    origin: f64,
    next: Option<Packet>,
    decoded: usize,
    shown: Option<(f64, Frame)>,
}

impl Video {
    /// Reads only the header, unless that does not give the length.
    pub fn open(path: &Path, canvas: Rect) -> Result<Self, Message> {
        let mut webm = Webm::open(path)?;
        let first = first_packet(&mut webm)?.seconds;
        let seconds = match webm.seconds {
            Some(seconds) => seconds,
            None => {
                let (mut last, mut steps) = (first, 0.0);
                while let Some(packet) = webm.packet()? {
                    (last, steps) = (packet.seconds, steps + 1.0);
                }
                (last - first) * (1.0 + 1.0 / f64::max(steps, 1.0))
            }
        };
        if seconds > LONGEST_SECONDS {
            return Err(too_long(path));
        }
        Ok(Self { path: path.into(), seconds: seconds.max(SHORTEST_SECONDS), canvas })
    }

    pub(super) fn lap(&self) -> Result<Lap<'_>, Message> {
        let mut webm = Webm::open(&self.path)?;
        let first = first_packet(&mut webm)?;
        let (matrix, full_range) = colour_of(&first.colour).ok_or_else(|| damaged(&self.path))?;
        let conversion =
            Conversion::new(webm.track.matrix.unwrap_or(matrix), webm.track.full_range.unwrap_or(full_range));
        let (origin, decoders) = (first.seconds, Box::default());
        Ok(Lap { video: self, webm, conversion, decoders, origin, next: Some(first), decoded: 0, shown: None })
    }

    pub(super) fn verify(&self, frames: usize) -> Result<(), Message> {
        let mut lap = self.lap()?;
        lap.wind(f64::INFINITY, frames)?;
        while lap.webm.packet()?.is_some() {}
        Ok(())
    }
}

impl Lap<'_> {
    /// When the next picture is due, unless the lap is over.
    pub fn due(&self) -> Option<f64> {
        self.next.as_ref().map(|packet| packet.seconds - self.origin).filter(|&due| due < self.video.seconds)
    }

    /// The picture for `seconds` and the time at which it began, or the latest that `most` more packets lead to.
    pub fn wind(&mut self, seconds: f64, most: usize) -> Result<(f64, Frame), Message> {
        let (mut latest, mut count) = (None, 0);
        while let Some(due) = self.due() {
            if (latest.is_some() || self.shown.is_some()) && (due > seconds || count >= most) {
                break;
            }
            latest = self.decode_next()?.map(|pictures| (due, pictures)).or(latest);
            count += 1;
        }
        if let Some((due, (colour, alpha))) = latest {
            self.shown = Some((due, self.conversion.frame(&colour, alpha.as_ref(), self.video.canvas)));
        }
        self.shown.clone().ok_or_else(|| damaged(&self.video.path))
    }

    /// Colour and alpha, or none if the packet holds only a reference for later ones.
    fn decode_next(&mut self) -> Result<Option<(DecodedFrame, Option<DecodedFrame>)>, Message> {
        let path = &self.video.path;
        let Some(packet) = std::mem::replace(&mut self.next, self.webm.packet()?) else { return Ok(None) };
        self.decoded += 1;
        if self.decoded > MOST_FRAMES {
            return Err(too_long(path));
        }
        let colour = decode(path, &mut self.decoders[0], &packet.colour)?;
        let alpha = packet.alpha.map(|alpha| decode(path, &mut self.decoders[1], &alpha)).transpose()?.flatten();
        match (colour, alpha) {
            (Some(colour), Some(alpha)) if (colour.width, colour.height) != (alpha.width, alpha.height) => {
                Err(damaged(path))
            }
            (colour, alpha) => Ok(colour.map(|colour| (colour, alpha))),
        }
    }
}

fn too_long(path: &Path) -> Message {
    msg!("pack-too-long", path = path.display(), seconds = LONGEST_SECONDS, frames = MOST_FRAMES)
}

fn first_packet(webm: &mut Webm) -> Result<Packet, Message> {
    webm.packet()?.ok_or_else(|| msg!("pack-no-video", path = webm.path.display()))
}

fn decode(path: &Path, decoder: &mut Vp9Decoder, packet: &[u8]) -> Result<Option<DecodedFrame>, Message> {
    // Any frame may declare a size of its own, and the decoder would allocate it.
    for header in frames_of(packet).into_iter().filter_map(header_of) {
        check_size(path, header.width.into(), header.height.into())?;
    }
    decoder.push(packet, None).map_err(|_| damaged(path))?;
    let mut picture = None;
    for _ in 0..FRAMES_IN_A_PACKET {
        match decoder.next_frame() {
            Ok(shown) => picture = Some(to_8_bits(shown)),
            Err(rusty_vp9::Error::Again) => {}
            Err(_) => return Err(damaged(path)),
        }
    }
    Ok(picture)
}

/// The packet, and the frames in it if it ends in the index of a superframe (VP9, annex B).
fn frames_of(packet: &[u8]) -> Vec<&[u8]> {
    let mut frames = vec![packet];
    let Some(&marker) = packet.last().filter(|&marker| marker >> 5 == 0b110) else { return frames };
    let (count, bytes_each) = (usize::from(marker & 7) + 1, usize::from(marker >> 3 & 3) + 1);
    let index = packet.len().checked_sub(count * bytes_each + 2).map(|start| &packet[start..packet.len() - 1]);
    if let Some(sizes) = index.and_then(|index| index.strip_prefix(&[marker])) {
        let mut rest = packet;
        let size = |bytes: &[u8]| bytes.iter().rfold(0, |size, &byte| size << 8 | usize::from(byte));
        frames.extend(sizes.chunks(bytes_each).map_while(|bytes| rest.split_off(..size(bytes))));
    }
    frames
}

/// A frame that takes its size from an earlier one reads as 0×0.
fn header_of(frame: &[u8]) -> Option<FrameHeader> {
    rusty_vp9::parse_uncompressed_header(&mut BitReader::new(frame), &[(0, 0); 8]).ok()
}

/// A key frame's matrix, and whether its range is full.
fn colour_of(frame: &[u8]) -> Option<(Matrix, bool)> {
    let header = header_of(frame).filter(|header| header.key_frame)?;
    let matrix = match header.color_space {
        2 => Matrix::Bt709,
        5 => Matrix::Bt2020,
        7 => Matrix::Rgb,
        _ => Matrix::Bt601,
    };
    // The parser passes over this bit. Profiles 2 and 3 have one and two more before it.
    let bit = 35 + header.profile.saturating_sub(1) as usize;
    Some((matrix, frame.get(bit / 8)? >> (7 - bit % 8) & 1 == 1))
}
