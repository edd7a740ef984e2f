//! The types of Parquet's columns, and how their values are spelled in JSON.
//!
//! A table passes through the program as JSON, which has no dates and one type of number. So the
//! reader notes each column's [`Kind`], and the writer uses it again if every value still fits.

use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type as Physical};
use parquet::schema::types::ColumnDescriptor;
use std::io::Write;

/// JSON has no infinite number, so the positive and the negative one go as these texts.
pub(crate) const INFINITIES: [&str; 2] = [r#""Infinity""#, r#""-Infinity""#];

/// The names of an input's columns, each with its kind if the writer has one like it.
pub(crate) type Kinds = Vec<(String, Option<Kind>)>;

/// What a column's values are, under its lists. A time counts in units of so many `decimals` of a
/// second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Truth,
    Whole { bits: i8, is_signed: bool },
    Float,
    Double,
    Decimal { scale: u32, precision: u32 },
    Date,
    Time { decimals: u32, is_utc: bool },
    Timestamp { decimals: u32, is_utc: bool },
    Text,
    Json,
}

const SECONDS_IN_DAY: i128 = 86_400;

impl Kind {
    pub(crate) const LONG: Self = Self::Whole { bits: 64, is_signed: true };

    pub(crate) fn of(column: &ColumnDescriptor) -> Option<Self> {
        use ConvertedType as Old;
        let decimals = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 3,
            TimeUnit::MICROS => 6,
            TimeUnit::NANOS => 9,
        };
        let whole = |bits, is_signed| Self::Whole { bits, is_signed };
        Some(match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(time)), _) => Self::Timestamp {
                decimals: decimals(&time.unit),
                is_utc: time.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Time(time)), _) => {
                Self::Time { decimals: decimals(&time.unit), is_utc: time.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Integer(own)), _) if (8..=64).contains(&own.bit_width) => {
                whole(own.bit_width, own.is_signed)
            }
            (_, Old::TIMESTAMP_MILLIS) => Self::Timestamp { decimals: 3, is_utc: true },
            (_, Old::TIMESTAMP_MICROS) => Self::Timestamp { decimals: 6, is_utc: true },
            (_, Old::UINT_32) => whole(32, false),
            (_, Old::UINT_64) => whole(64, false),
            (_, Old::DATE) => Self::Date,
            (_, Old::UTF8 | Old::ENUM) => Self::Text,
            (_, Old::JSON) => Self::Json,
            (_, Old::DECIMAL) => Self::Decimal {
                scale: column.type_scale().try_into().ok().filter(|&scale| scale <= 38)?,
                precision: column.type_precision().try_into().ok().filter(|&all| all <= 38)?,
            },
            _ => match column.physical_type() {
                Physical::BOOLEAN => Self::Truth,
                Physical::INT32 => whole(32, true),
                Physical::INT64 => Self::LONG,
                Physical::INT96 => Self::Timestamp { decimals: 9, is_utc: false },
                Physical::FLOAT => Self::Float,
                Physical::DOUBLE => Self::Double,
                Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => return None,
            },
        })
    }

    /// How it is stored.
    pub(crate) fn types(self) -> (Physical, Option<LogicalType>) {
        let unit = |decimals| match decimals {
            3 => TimeUnit::MILLIS,
            6 => TimeUnit::MICROS,
            _ => TimeUnit::NANOS,
        };
        let whole = |is_short| if is_short { Physical::INT32 } else { Physical::INT64 };
        let (physical, logical) = match self {
            Self::Truth => return (Physical::BOOLEAN, None),
            Self::Float => return (Physical::FLOAT, None),
            Self::Double => return (Physical::DOUBLE, None),
            Self::LONG => return (Physical::INT64, None),
            Self::Whole { bits, is_signed } => {
                (whole(bits <= 32), LogicalType::integer(bits, is_signed))
            }
            Self::Decimal { scale, precision } => (
                Physical::FIXED_LEN_BYTE_ARRAY,
                LogicalType::decimal(scale as i32, precision as i32),
            ),
            Self::Date => (Physical::INT32, LogicalType::Date),
            Self::Time { decimals, is_utc } => {
                (whole(decimals == 3), LogicalType::time(is_utc, unit(decimals)))
            }
            Self::Timestamp { decimals, is_utc } => {
                (Physical::INT64, LogicalType::timestamp(is_utc, unit(decimals)))
            }
            Self::Text => (Physical::BYTE_ARRAY, LogicalType::String),
            Self::Json => (Physical::BYTE_ARRAY, LogicalType::Json),
        };
        (physical, Some(logical))
    }

    /// Appends the JSON for a value that is stored as a whole `number`. Times follow ISO 8601.
    pub(crate) fn spell(self, number: i128, out: &mut Vec<u8>) {
        let (decimals, is_utc) = match self {
            Self::Decimal { scale: scale @ 1.., .. } => {
                let (size, one) = (number.unsigned_abs(), 10u128.pow(scale));
                let (sign, width) = (if number < 0 { "-" } else { "" }, scale as usize);
                return write!(out, "{sign}{}.{:0width$}", size / one, size % one)
                    .unwrap_or_default();
            }
            Self::Date => return write!(out, "\"{}\"", date(number)).unwrap_or_default(),
            Self::Time { decimals, is_utc } | Self::Timestamp { decimals, is_utc } => {
                (decimals, is_utc)
            }
            _ if (0..=9).contains(&number) => return out.push(b'0' + number as u8),
            _ => return write!(out, "{number}").unwrap_or_default(),
        };
        let one = 10i128.pow(decimals);
        let (seconds, fraction) = (number.div_euclid(one), number.rem_euclid(one));
        let time = seconds.rem_euclid(SECONDS_IN_DAY);
        out.push(b'"');
        if matches!(self, Self::Timestamp { .. }) {
            _ = write!(out, "{}T", date(seconds.div_euclid(SECONDS_IN_DAY)));
        }
        // Every value has the same decimals, since pandas expects one format in a column.
        let (width, zone) = (decimals as usize, if is_utc { "Z" } else { "" });
        let (hour, minute, second) = (time / 3600, time / 60 % 60, time % 60);
        _ = write!(out, "{hour:02}:{minute:02}:{second:02}.{fraction:0width$}{zone}\"");
    }

    /// The number that [`spell`](Self::spell) turns into `json`. For any other text it means nothing.
    pub(crate) fn number(self, json: &str) -> Option<i128> {
        let mut fields = json.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u32>);
        let mut next = || fields.next().map(i128::from);
        let days = match self {
            Self::Decimal { .. } => return json.replace('.', "").parse().ok(),
            Self::Date | Self::Timestamp { .. } => days(next()?, next()?, next()?),
            Self::Time { .. } => 0,
            _ => return json.parse().ok(),
        };
        let (Self::Time { decimals, .. } | Self::Timestamp { decimals, .. }) = self else {
            return Some(days);
        };
        let seconds = days * SECONDS_IN_DAY + next()? * 3600 + next()? * 60 + next()?;
        Some(seconds * 10i128.pow(decimals) + next()?)
    }

    /// Whether a column of this kind would give `json` back as it is.
    pub(crate) fn fits(self, json: &str) -> bool {
        let limit = match self {
            Self::Truth => return matches!(json, "true" | "false"),
            Self::Float | Self::Double if INFINITIES.contains(&json) => return true,
            Self::Float => return json.parse::<f32>().is_ok_and(|own| format!("{own:?}") == json),
            Self::Double => return json.parse::<f64>().is_ok(),
            Self::Text => return json.starts_with('"'),
            Self::Json => return true,
            Self::Whole { bits, is_signed } => {
                let range =
                    if is_signed { -1 << (bits - 1)..1 << (bits - 1) } else { 0..1 << bits };
                return json.parse::<i128>().is_ok_and(|number| range.contains(&number));
            }
            Self::Decimal { precision, .. } => 10u128.pow(precision),
            Self::Date => 1 << 31,
            Self::Time { .. } | Self::Timestamp { .. } => 1 << 63,
        };
        let mut spelled = Vec::new();
        if let Some(number) = self.number(json).filter(|number| number.unsigned_abs() < limit) {
            self.spell(number, &mut spelled);
        }
        spelled == json.as_bytes()
    }
}

/// The days from 1970-01-01 to a date.
fn days(year: i128, month: i128, day: i128) -> i128 {
    // In a year that starts in March, the leap day comes last, and any five months have 153 days.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 + day - 719_469
}

/// The date so many days after 1970-01-01.
fn date(number: i128) -> String {
    // 400 years have 146,097 days, which gives the year to within one.
    let near = 1970 + (400 * number).div_euclid(146_097);
    let year = (near - 1..=near + 1).rfind(|&year| days(year, 1, 1) <= number).unwrap_or(near);
    let month = (1..=12).rfind(|&month| days(year, month, 1) <= number).unwrap_or(1);
    format!("{year:04}-{month:02}-{:02}", number - days(year, month, 0))
}
