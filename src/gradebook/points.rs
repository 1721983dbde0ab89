//! A number of points, which may end in a half.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::str::FromStr;

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points {
    halves: u32,
}

impl Points {
    pub fn whole(points: u32) -> Self {
        Self { halves: 2 * points }
    }

    /// The same share of `new_most` as these points are of `most`, to the nearest half.
    pub fn rescaled(self, most: Self, new_most: Self) -> Self {
        let share = f64::from(self) / f64::from(most);
        let halves = (share * f64::from(new_most.halves)).round() as u32;
        Self { halves }
    }

    /// The points as `2.5` or as `2,5`.
    pub fn with_separator(self, decimal_separator: char) -> String {
        let whole = self.halves / 2;
        match self.halves % 2 {
            0 => whole.to_string(),
            _ => format!("{whole}{decimal_separator}5"),
        }
    }
}

impl Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.with_separator('.'))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected whole or half points, such as 3, 2.5 or 2,5")]
pub struct NotPoints;

impl FromStr for Points {
    type Err = NotPoints;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let typed = typed.trim();
        let (whole, fraction) = typed.split_once(['.', ',']).unwrap_or((typed, ""));
        let has_half = match fraction {
            "" | "0" | "00" => false,
            "5" | "50" => true,
            // Three decimals are refused too, because "1.000" may mean a thousand.
            _ => return Err(NotPoints),
        };
        let whole: u16 = match whole {
            "" if has_half => 0,
            digits => digits.parse().map_err(|_| NotPoints)?,
        };
        Ok(Self {
            halves: 2 * u32::from(whole) + u32::from(has_half),
        })
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.halves) / 2.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(addends: I) -> Self {
        Self {
            halves: addends.map(|points| points.halves).sum(),
        }
    }
}

impl ToSql for Points {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.halves.to_sql(target)
    }
}

impl FromSql for Points {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        u32::column_result(value).map(|halves| Self { halves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_rounded_to_the_nearest_half() {
        let of_seven = |points, most| {
            let rescaled = Points::whole(points).rescaled(Points::whole(7), Points::whole(most));
            rescaled.to_string()
        };
        assert_eq!([of_seven(7, 14), of_seven(5, 7)], ["14", "5"]);
        assert_eq!([of_seven(6, 10), of_seven(6, 4)], ["8.5", "3.5"]);
    }

    #[test]
    fn points_come_in_halves_with_either_mark() {
        let read = |typed: &str| typed.parse::<Points>().map(|points| points.to_string());
        assert_eq!(
            ["3", "3,0", "2,5", "2.50", ".5"].map(|typed| read(typed).unwrap()),
            ["3", "3", "2.5", "2.5", "0.5"]
        );
        for typed in ["", ",", "-1", "2.25", "1.000", "2,5,", "1e1", "NaN"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}
