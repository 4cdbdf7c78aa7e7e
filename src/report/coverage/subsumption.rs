//! Which techniques find the eliminations of others.

use super::CoverageReport;
use crate::report::Section;
use crate::report::heat::{Heat, HeatMap};
use crate::report::sheet::{Rows, Sheet, Value};
use crate::study::coverage::{Claim, Comparison, Fact};

/// Every pair is in the data file. The page has room for this many columns.
const MOST_COLUMNS: usize = 26;

impl CoverageReport<'_> {
    pub(super) fn subsumption(&self) -> [Section; 2] {
        let comparison = &self.plan.comparison;
        let names: Vec<_> = comparison.names().collect();
        let (techniques, families) = (0..comparison.techniques.len(), comparison.techniques.len()..names.len());
        let finds = |&group: &usize| self.ledger.get(Fact::Found(group)) > 0;
        let heat = |a: usize, b: usize| {
            let (share, found) = (Comparison::share(&self.ledger, self.draw(), a, b), self.count(Fact::Found(a)));
            let strength = share.filter(|_| a != b).map(|share| share.value);
            // Only a share with no exception reads 100, and only one with no instance reads 0.
            let percent =
                |share: f64| if share % 1.0 == 0.0 { 100.0 * share } else { (100.0 * share).clamp(1.0, 99.0) };
            let share = Value::estimated(Value::Share, share);
            let detail = format!("{} finds {share} of the {found} eliminations of {}", names[b], names[a]);
            Heat { label: strength.map(|share| format!("{:.0}", percent(share))).unwrap_or_default(), detail, strength }
        };
        let map = |rows: std::ops::Range<usize>, columns: Vec<usize>| HeatMap {
            row_title: "Eliminations of",
            column_title: "percent also found by",
            rows: rows
                .filter(finds)
                .map(|a| (names[a].to_owned(), columns.iter().map(|&b| heat(a, b)).collect()))
                .collect(),
            columns: columns.iter().map(|&b| names[b].to_owned()).collect(),
        };
        let mut strongest: Vec<_> = techniques.clone().filter(finds).collect();
        strongest.sort_by_key(|&group| std::cmp::Reverse(self.ledger.get(Fact::Found(group))));
        strongest.truncate(MOST_COLUMNS);
        strongest.sort_unstable();
        let pairs = (0..names.len()).filter(finds).flat_map(|a| (0..names.len()).map(move |b| (a, b)));
        let rows = Rows::of(pairs.filter(|(a, b)| a != b))
            .column("technique", "", |(a, _)| Value::code(names[a]))
            .column("by", "", |(_, b)| Value::code(names[b]));
        let note = format!(
            "Over the {} positions without a single on the paths of {}. Point at a cell for its counts.",
            self.count(Fact::Positions),
            self.basis()
        );
        [
            Section::new("Subsumption, by family", note, self.share_columns(rows, |pair| pair).showing(|_| false))
                .file("subsumption")
                .heat_map(map(families.clone(), families.filter(finds).collect())),
            Section::new(
                "Subsumption, by technique",
                "The columns are those that eliminate the most.",
                Sheet::default(),
            )
            .heat_map(map(techniques, strongest)),
        ]
    }

    fn share_columns<T: Copy>(&self, rows: Rows<T>, groups: impl Fn(T) -> (usize, usize)) -> Rows<T> {
        let count = |row, fact: fn(usize, usize) -> Fact| self.count(fact(groups(row).0, groups(row).1));
        let share = |row| Comparison::share(&self.ledger, self.draw(), groups(row).0, groups(row).1);
        rows.column("eliminations", "Eliminations", |row| count(row, |a, _| Fact::Found(a)))
            .column("shared", "Also found", |row| count(row, Fact::Shared))
            .estimates("share", "Share", Value::Share, share)
            .column("puzzles_missed", "Puzzles with a miss", |row| count(row, Fact::Missed))
    }

    pub(super) fn claims(&self) -> [Section; 2] {
        let (comparison, claims) = (&self.plan.comparison, Claim::standing());
        let tested = |claim: &Claim| -> Vec<(usize, usize)> {
            let groups = claim
                .about
                .iter()
                .filter_map(|technique| comparison.group_of(technique).zip(comparison.group_of(claim.by)));
            groups.filter(|&(a, _)| self.ledger.get(Fact::Found(a)) > 0).collect()
        };
        let total = |claim, fact: fn(usize, usize) -> Fact| {
            tested(claim).iter().map(|&(a, b)| self.ledger.get(fact(a, b))).sum()
        };
        let exceptions =
            |claim| tested(claim).into_iter().filter(|&(a, b)| self.ledger.get(Fact::Missed(a, b)) > 0).count();
        let verdicts = Rows::of(claims.iter().filter(|claim| !tested(claim).is_empty()))
            .column("", "Claim", |claim| Value::text(claim.statement))
            .column("", "Also found", |claim| {
                Value::share(total(claim, Fact::Shared), total(claim, |a, _| Fact::Found(a)))
            })
            .column("", "Outcome", |claim| match exceptions(claim) {
                0 => Value::text(format!("holds for all {} techniques seen", tested(claim).len())),
                some => Value::text(format!("fails for {some} of {} techniques seen", tested(claim).len())),
            });
        let rows = Rows::of(claims.iter().flat_map(tested))
            .column("technique", "Technique", |(a, _)| Value::code(comparison.techniques[a]))
            .column("by", "Compared with", |(_, b)| Value::code(comparison.techniques[b]));
        let rows = self.share_columns(rows, |pair| pair).showing(|(a, b)| self.ledger.get(Fact::Missed(a, b)) > 0);
        [
            Section::new(format!("Two standing claims, on {}", self.basis()), "", verdicts),
            Section::new("Exceptions to the claims", "--list missed:A:B writes out the puzzles.", rows).file("claims"),
        ]
    }
}
