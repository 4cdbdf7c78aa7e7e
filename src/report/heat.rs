//! A table of shares, drawn as colours.

pub(super) struct HeatMap {
    pub(super) row_title: &'static str,
    pub(super) column_title: &'static str,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<(String, Vec<Heat>)>,
}

#[derive(Default)]
pub(super) struct Heat {
    pub(super) label: String,
    /// Shown under the pointer.
    pub(super) detail: String,
    /// From 0 to 1. There is none where a row meets itself.
    pub(super) strength: Option<f64>,
}

impl Heat {
    /// Only a share with no exception reads 100, and only one with no instance reads 0.
    pub(super) fn percent(share: Option<f64>, detail: String) -> Self {
        let percent = |share: f64| if share % 1.0 == 0.0 { 100.0 * share } else { (100.0 * share).clamp(1.0, 99.0) };
        Self { label: share.map(|share| format!("{:.0}", percent(share))).unwrap_or_default(), detail, strength: share }
    }

    pub(super) fn style(&self) -> String {
        let Some(strength) = self.strength else { return "background:#e9ebee".to_owned() };
        let ink = if strength > 0.62 { "#fff" } else { "#1c2430" };
        format!("background:hsl(212 68% {:.0}%);color:{ink}", 99.0 - 66.0 * strength)
    }
}

impl HeatMap {
    /// Its classes in the style sheet.
    pub(super) fn layout(&self) -> &'static str {
        match self.columns.iter().map(|name| name.chars().count()).max().unwrap_or(0) {
            _ if self.columns.len() > 14 => "upright",
            8.. => "roomy upright",
            4.. => "roomy wordy",
            _ => "roomy",
        }
    }
}
