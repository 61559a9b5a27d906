//! From a video's YUV to RGB.

use kurbo::Rect;
use rusty_vp9::DecodedFrame;

use super::frame::{Frame, premultiplied};

const FRACTION_BITS: u32 = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Matrix {
    #[default]
    Bt601,
    Bt709,
    Bt2020,
    /// The planes are green, blue and red.
    Rgb,
}

/// Each channel as a sum over the three planes and a constant, in fixed point.
pub(super) struct Conversion([[i32; 4]; 3]);

impl Conversion {
    pub fn new(matrix: Matrix, full_range: bool) -> Self {
        let (black, luma, chroma) = if full_range { (0.0, 1.0, 1.0) } else { (16.0, 255.0 / 219.0, 255.0 / 224.0) };
        let yuv = |red: f64, blue: f64| {
            let (v, u, green) = (2.0 * (1.0 - red) * chroma, 2.0 * (1.0 - blue) * chroma, 1.0 - red - blue);
            [(0.0, v), (-u * blue / green, -v * red / green), (u, 0.0)]
                .map(|(u, v)| [luma, u, v, 0.5 - luma * black - 128.0 * (u + v)])
        };
        let sums = match matrix {
            Matrix::Bt601 => yuv(0.299, 0.114),
            Matrix::Bt709 => yuv(0.2126, 0.0722),
            Matrix::Bt2020 => yuv(0.2627, 0.0593),
            Matrix::Rgb => [[0.0, 0.0, 1.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]],
        };
        Self(sums.map(|sum| sum.map(|weight| (weight * f64::from(1 << FRACTION_BITS)).round() as i32)))
    }

    /// Both pictures have 8 bits a sample, and one size. The luma of the second is the alpha.
    pub fn frame(&self, colour: &DecodedFrame, alpha: Option<&DecodedFrame>, canvas: Rect) -> Frame {
        let width = colour.width as usize;
        let opaque = if alpha.is_none() { vec![u8::MAX; colour.planes[0].len()] } else { Vec::new() };
        let alpha = alpha.map_or(&opaque, |alpha| &alpha.planes[0]);
        Frame::crop(alpha, width, canvas, |y, span, pixels| {
            let row = |plane: usize, y: usize| &colour.planes[plane][y * colour.strides[plane]..];
            let (luma, us, vs) = (row(0, y), row(1, y >> colour.subsampling_y), row(2, y >> colour.subsampling_y));
            let alpha = &alpha[y * width..];
            for (x, pixel) in span.zip(pixels) {
                let coarse = x >> colour.subsampling_x;
                *pixel = premultiplied(self.rgb(luma[x], us[coarse], vs[coarse]), alpha[x]);
            }
        })
    }

    #[inline]
    fn rgb(&self, y: u8, u: u8, v: u8) -> [u8; 3] {
        let (y, u, v) = (i32::from(y), i32::from(u), i32::from(v));
        let channel = |[a, b, c, d]: [i32; 4]| ((a * y + b * u + c * v + d) >> FRACTION_BITS).clamp(0, 255) as u8;
        [channel(self.0[0]), channel(self.0[1]), channel(self.0[2])]
    }
}

/// Drops the low bits of 10- and 12-bit samples.
pub(super) fn to_8_bits(mut picture: DecodedFrame) -> DecodedFrame {
    if picture.bit_depth > 8 {
        let narrow = |sample: &[u8; 2]| (u16::from_le_bytes(*sample) >> (picture.bit_depth - 8)) as u8;
        for (plane, stride) in picture.planes.iter_mut().zip(&mut picture.strides) {
            (*plane, *stride) = (plane.as_chunks().0.iter().map(narrow).collect(), *stride / 2);
        }
        picture.bit_depth = 8;
    }
    picture
}
