//! Checking every copy before any is cut, and the budgets that a sheet and a page must keep to.
//!
//! An item's cost is the number of squares of its pitch that it covers. Its memory and its time grow with that.

use super::Edition;
use crate::SheetError;
use crate::settings::ItemSettings;

/// What a sheet's items may cost together, besides the largest, which has its engine's own limit. It is four of the
/// largest ornaments.
const MOST_FOR_SHEET: f32 = (1 << 23) as f32;
/// What the copies that share a page may cost together. An A0 page that is full of stamps or notes is within it.
const MOST_FOR_PAGE: f32 = (1 << 24) as f32;

/// An item that has been found sound.
#[derive(Clone)]
struct Checked {
    settings: ItemSettings,
    cost: f32,
}

impl Edition<'_> {
    /// Gives the first fault of each copy that has one, up to `most` of them. A fault of no single copy is returned alone.
    pub(super) fn check(&mut self, most: usize) -> Vec<SheetError> {
        let mut checked = vec![None; self.sheet.entries.len()];
        let mut faults = Vec::new();
        let mut page_cost = 0.0;
        for copy in 0..self.copies.len() {
            let is_first_on_page = copy % self.places.len() == 0;
            let shares = !is_first_on_page && self.target.can_share_marks();
            match self.check_copy(copy, &mut checked, shares) {
                Ok(cost) if is_first_on_page => page_cost = cost,
                Ok(cost) if page_cost + cost <= MOST_FOR_PAGE => page_cost += cost,
                Ok(_) => {
                    return vec![SheetError::new(format!(
                        "{} copies are too much for one page in this format: the limit is about 4,100 lines each \
                         way, which {} of them reach",
                        self.places.len(),
                        copy % self.places.len()
                    ))];
                }
                Err(fault) if fault.copy.is_none() => return vec![fault],
                Err(fault) => faults.push(fault),
            }
            if faults.len() == most {
                break;
            }
        }
        self.files.sort();
        self.files.dedup();
        self.sides.sort_unstable();
        if self.sides.is_empty() {
            self.sides.push(self.sheet.only_page.unwrap_or(1));
        }
        faults
    }

    /// Checks the items that have changed since they were last `checked`, and gives the copy's cost. If the copy `shares`
    /// its unchanged items with the copy before, only the changed items count.
    fn check_copy(
        &mut self,
        copy: usize,
        checked: &mut [Option<Checked>],
        shares: bool,
    ) -> Result<f32, SheetError> {
        self.title(copy)?;
        let mut whole = 0.0;
        let mut largest = 0.0_f32;
        let mut fresh = 0.0;
        for (index, settings) in self.settings(copy)?.into_iter().enumerate() {
            let line = settings.line();
            let side = self.sheet.entries[index].page;
            if self.sheet.only_page.is_some_and(|only| only != side) {
                continue;
            }
            if settings.is_shown && !self.sides.contains(&side) {
                self.sides.push(side);
            }
            let cost = match &checked[index] {
                Some(last) if last.settings == settings => last.cost,
                last => {
                    self.is_shared[index] &= last.is_none();
                    let needs = self
                        .job(index, &settings)
                        .check()
                        .map_err(|error| self.blame(copy, index, error))?;
                    self.files.extend(needs.files);
                    checked[index] = Some(Checked { settings, cost: needs.cost });
                    fresh += needs.cost;
                    needs.cost
                }
            };
            whole += cost;
            largest = largest.max(cost);
            if whole - largest > MOST_FOR_SHEET {
                let cause = "with this item, the sheet has too many lines: besides the largest, its items may cover \
                             about 2,900 lines each way together. Widen a pitch, or leave some out";
                return Err(SheetError {
                    copy: (copy > 0).then_some(copy),
                    ..SheetError::at(line, cause)
                });
            }
        }
        Ok(if shares { fresh } else { whole })
    }
}
