//! Compressed streams, each read to its last member or frame with its checksums verified.

use std::io::{self, BufRead, BufReader};

use super::stream::{Outlet, Stream};

/// Zeros may follow a member, as tapes and block devices leave them.
pub(super) fn gzip(mut input: BufReader<Stream>, outlet: &Outlet) -> io::Result<()> {
    loop {
        match input.fill_buf()? {
            [] => return Ok(()),
            [0, ..] => input.consume(1),
            _ => outlet.copy(flate2::bufread::GzDecoder::new(&mut input))?,
        }
    }
}

#[cfg(feature = "zstd")]
pub(super) fn zstandard(input: BufReader<Stream>, outlet: &Outlet) -> io::Result<()> {
    outlet.copy(zstd::Decoder::with_buffer(input)?)
}

/// For builds without C. This crate's reader takes one frame, and leaves the checksum to its caller.
#[cfg(not(feature = "zstd"))]
pub(super) fn zstandard(mut input: BufReader<Stream>, outlet: &Outlet) -> io::Result<()> {
    use ruzstd::decoding::errors::{FrameDecoderError::ReadFrameHeaderError, ReadFrameHeaderError::SkipFrame};
    while !input.fill_buf()?.is_empty() {
        let is_sound = match ruzstd::decoding::StreamingDecoder::new(&mut input) {
            Ok(mut frame) => {
                outlet.copy(&mut frame)?;
                let sum = frame.decoder.get_calculated_checksum();
                frame.decoder.get_checksum_from_data().is_none_or(|stored| Some(stored) == sum)
            }
            Err(ReadFrameHeaderError(SkipFrame { length, .. })) => {
                io::copy(&mut io::Read::take(&mut input, length.into()), &mut io::sink())? == u64::from(length)
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        is_sound.then_some(()).ok_or(io::ErrorKind::InvalidData)?;
    }
    Ok(())
}

pub(super) fn bzip2(input: BufReader<Stream>, outlet: &Outlet) -> io::Result<()> {
    outlet.copy(bzip2::bufread::MultiBzDecoder::new(input))
}

pub(super) fn xz(input: BufReader<Stream>, outlet: &Outlet) -> io::Result<()> {
    /// The decoder holds a dictionary of the size that the file asks for.
    const MAX_KIB: u32 = 256 << 10;
    outlet.copy(lzma_rust2::XzReader::new_mem_limit(input, true, MAX_KIB))
}
