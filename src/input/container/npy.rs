//! NumPy arrays of numbers or of strings, as a table of text.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, Schema};
use npyz::{DType, Deserialize, NpyHeader, Order, TypeRead};

use super::batches::Batches;
use super::stream::failure;
use super::{Package, READ_SIZE};
use crate::input::MAX_RECORD;

/// Steps along the first axis in a batch. A multiple of 81, since that axis may run over cells or rows.
const STEPS: usize = 81 * 16;

/// Gives the text of the grid that some elements' bytes are.
type ElementDecoder = Box<dyn Fn(&[u8]) -> io::Result<String> + Send>;

fn decoder<T: Deserialize + 'static>(dtype: &DType, size: usize, text: fn(Vec<T>) -> String) -> Option<ElementDecoder>
where
    T::TypeReader: Send,
{
    let reader = T::reader(dtype).ok()?;
    Some(Box::new(move |bytes| bytes.chunks(size).map(|one| reader.read_one(one)).collect::<Result<_, _>>().map(text)))
}

/// 81 digits where that is possible, which is the fastest to read, and else a list.
fn numbers(cells: impl ExactSizeIterator<Item = f64> + Clone) -> String {
    let digit = |cell: f64| char::from_digit(cell as u32, 10).filter(|_| f64::from(cell as u32) == cell);
    let digits = cells.clone().map(digit).collect::<Option<_>>().filter(|_| cells.len() == 81);
    digits.unwrap_or_else(|| format!("{:?}", cells.collect::<Vec<_>>()).replace(".0,", ",").replace(".0]", "]"))
}

fn refuse(what: &str) -> io::Error {
    let advice = "save an array of N x 81 or N x 9 x 9 integers, or of N strings";
    failure(io::ErrorKind::InvalidData, format!("this NumPy array {what}; {advice}"))
}

pub(super) fn open(mut package: Package) -> io::Result<Batches> {
    let mut head = (&mut package.stream).take(MAX_RECORD as u64);
    let header = NpyHeader::from_reader(&mut head)?;
    let (start, dtype) = (MAX_RECORD as u64 - head.limit(), header.dtype());
    let size = dtype.num_bytes().filter(|&size| size > 0 && !header.uses_pickled_array());
    let size = size.ok_or_else(|| refuse("holds Python objects"))?;
    macro_rules! numeric {
        ($($number:ty),*) => {
            None$(.or_else(|| decoder::<$number>(&dtype, size, |cells| numbers(cells.iter().map(|&cell| cell as f64)))))*
        };
    }
    // Strings of a few characters are cells or rows.
    let strings = || {
        decoder::<String>(&dtype, size, |parts| if let [one] = &parts[..] { one.clone() } else { format!("{parts:?}") })
    };
    let decode = numeric!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64).or_else(strings);
    let decode = decode.ok_or_else(|| refuse("holds neither plain numbers nor strings"))?;

    let (steps, inner) = header.shape().split_first().map_or((1, &[][..]), |(&steps, inner)| (steps, inner));
    let step = inner.iter().try_fold(1, |step: usize, &length| step.checked_mul(length.try_into().ok()?));
    let step = step.filter(|step| (1..=MAX_RECORD / 16).contains(&step.saturating_mul(size)));
    let step = step.ok_or_else(|| refuse(&format!("has the shape {:?}", header.shape())))?;
    // The elements of a grid, and the grids of a row.
    let (grid, width) = match step {
        _ if size >= 81 => (1, step),
        162 => (81, 2),
        1 | 9 if header.len().is_multiple_of(81) => (81, 1),
        _ => (step, 1),
    };
    let name = |number| if width == 1 { "puzzle".to_owned() } else { format!("column_{number}") };
    let schema =
        Arc::new(Schema::new((1..=width).map(|at| Field::new(name(at), DataType::Utf8, false)).collect::<Vec<_>>()));

    type ReadRows = Box<dyn FnMut(u64, &mut [u8]) -> io::Result<()> + Send>;
    let mut read: ReadRows = match header.order() {
        Order::C => {
            let mut stream = BufReader::with_capacity(READ_SIZE, package.stream);
            Box::new(move |_, bytes| stream.read_exact(bytes))
        }
        // Each cell's values lie together, as a data frame's `to_numpy` leaves them.
        Order::Fortran => {
            let start = if package.stored.is_some() { start } else { 0 };
            let (mut stored, inner) = (package.stored()?, inner.to_vec());
            Box::new(move |first, bytes| {
                let mut values = vec![0; bytes.len() / step];
                for cell in 0..step {
                    let transposed = inner
                        .iter()
                        .rfold((0, cell as u64), |(to, from), axis| (to * axis + from % axis, from / axis))
                        .0;
                    stored.seek(SeekFrom::Start(start + (transposed * steps + first) * size as u64))?;
                    stored.read_exact(&mut values)?;
                    for (row, value) in bytes.chunks_mut(step * size).zip(values.chunks(size)) {
                        row[cell * size..][..size].copy_from_slice(value);
                    }
                }
                Ok(())
            })
        }
    };
    let own_schema = Arc::clone(&schema);
    let rest = (0..steps).step_by(STEPS).map(move |first| {
        let mut bytes = vec![0; (steps - first).min(STEPS as u64) as usize * step * size];
        read(first, &mut bytes)?;
        let column = |at| {
            let texts =
                bytes.chunks(grid * size).skip(at).step_by(width).map(&decode).collect::<Result<Vec<_>, _>>()?;
            Ok(Arc::new(StringArray::from(texts)) as ArrayRef)
        };
        RecordBatch::try_new(Arc::clone(&own_schema), (0..width).map(column).collect::<io::Result<_>>()?)
            .map_err(io::Error::other)
    });
    Ok(Batches { schema, is_given: false, rest: Box::new(rest) })
}
