//! The quotas of `rate --band`: a record goes to the first band that it matches and that has room.
//!
//! Only the thread that writes knows which bands have room when a record's turn comes. So a worker offers a row for
//! each band that the record matches, and that thread takes one or none.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Summary;
use crate::base::error::Error;
use crate::filter::{Filter, Selection};
use crate::generate::{Band, BandCount};
use crate::output::ResultReader;
use crate::rater::Settings;

/// The rows that a record could get. They are the last of their piece.
#[derive(Default)]
pub(crate) struct BandOffer {
    /// Each band that it matches, and where the row for that band lies.
    pub(super) rows: Vec<(usize, Range<usize>)>,
    /// Of any one of them.
    pub(super) summary: Summary,
}

/// Some bands, and how full they are.
pub(crate) struct Strata {
    pub(super) bands: Vec<Band>,
    settings: Arc<Settings>,
    filling: Mutex<Filling>,
}

struct Filling {
    found: Vec<u64>,
    /// Matches every band that has room. A worker may hold an older one, which only lets more through.
    wanted: Arc<Selection>,
}

impl Strata {
    pub(super) fn new(bands: Vec<Band>, settings: Arc<Settings>) -> Result<Self, Error> {
        if let Some((_, band)) = (0..).zip(&bands).find(|&(at, band)| bands[..at].iter().any(|it| it.name == band.name))
        {
            return Err(Error::usage(format_args!("two bands are named {:?}", band.name)));
        }
        let wanted = Arc::new(Selection::new(Filter::any(bands.iter().map(|band| band.filter.clone())), &settings));
        Ok(Self { filling: Mutex::new(Filling { found: vec![0; bands.len()], wanted }), bands, settings })
    }

    fn filling(&self) -> MutexGuard<'_, Filling> {
        self.filling.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn wanted(&self) -> Arc<Selection> {
        Arc::clone(&self.filling().wanted)
    }

    pub(super) fn counts(&self) -> Vec<BandCount> {
        let count = |(band, &found): (&Band, _)| BandCount {
            name: band.name.clone(),
            quota: band.quota,
            found,
            last: 0,
            advice: String::new(),
        };
        self.bands.iter().zip(&self.filling().found).map(count).collect()
    }

    pub(super) fn is_filled(&self) -> bool {
        self.bands.iter().zip(&self.filling().found).all(|(band, &found)| found >= band.quota)
    }

    /// Puts a row in a band, and tells whether that had room.
    fn admit(&self, band: usize) -> bool {
        let Filling { found, wanted } = &mut *self.filling();
        if found[band] >= self.bands[band].quota {
            return false;
        }
        found[band] += 1;
        if found[band] == self.bands[band].quota {
            let open = self.bands.iter().zip(found).filter(|(band, found)| **found < band.quota);
            *wanted = Arc::new(Selection::new(Filter::any(open.map(|(band, _)| band.filter.clone())), &self.settings));
        }
        true
    }

    /// What is to be written of a piece. The row that is taken, if any, joins the piece's summary.
    pub(super) fn deal(&self, piece: &[u8], offer: BandOffer, summary: &mut Summary) -> Vec<u8> {
        let mut rows = piece[..offer.rows.first().map_or(piece.len(), |(_, first)| first.start)].to_vec();
        if let Some((_, row)) = offer.rows.into_iter().find(|&(band, _)| self.admit(band)) {
            rows.extend_from_slice(&piece[row]);
            summary.merge(offer.summary);
        }
        rows
    }

    /// Counts the rows that an earlier run wrote.
    pub(super) fn resume(&self, rows: ResultReader<'_>) -> Result<(), Error> {
        rows.for_each(&["band"], |row| {
            // The name may have been disarmed for spreadsheets.
            let is_named =
                |band: &Band| row[0].text().is_some_and(|it| it == band.name || it == format!("'{}", band.name));
            if let Some(band) = self.bands.iter().position(is_named) {
                self.admit(band);
            }
            Ok(())
        })
    }
}
