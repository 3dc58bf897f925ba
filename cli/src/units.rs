//! The quantities on the command line, as people type them and as they are printed.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// A board's size, `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn cells(self) -> f64 {
        self.width as f64 * self.height as f64
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) =
            text.split_once(['x', 'X', '×']).ok_or("expected WxH, as in 640x480")?;
        let side = |text| usize::try_from(parse_count(text)?).map_err(|_| TOO_LARGE.to_owned());
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

/// An amount of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub usize);

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected = "expected a size such as 512M, 8GiB or 2GB";
        let number = text.trim_end_matches(char::is_alphabetic);
        let unit = text[number.len()..].to_ascii_lowercase();
        let (prefix, suffix) = unit.split_at_checked(1).unwrap_or((&unit, ""));
        let power = ["k", "m", "g", "t"].iter().position(|&known| known == prefix);
        let multiplier = match (power, suffix) {
            (Some(power), "" | "i" | "ib") => 1024_f64.powi(power as i32 + 1),
            (Some(power), "b") => 1000_f64.powi(power as i32 + 1),
            _ if unit.is_empty() || unit == "b" => 1.0,
            _ => return Err(expected.into()),
        };
        match number.trim().parse::<f64>() {
            Ok(number) if number >= 0.0 => Ok(Self((number * multiplier) as usize)),
            _ => Err(expected.into()),
        }
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(4);
        let amount = self.0 as f64 / 1024_f64.powi(power as i32);
        let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
        write!(f, "{} {unit}", (amount * 100.0).round() / 100.0)
    }
}

const TOO_LARGE: &str = "the number is too large: the limit is 64 bits";

/// Parses a whole number, which may be written `1_000_000` or `1e6`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    if !is_number(digits) || !is_number(exponent) {
        return Err("expected a whole number, 0 or more".into());
    }
    let power = exponent.parse().ok().and_then(|exponent| 10_u64.checked_pow(exponent));
    let count = digits.parse().ok().zip(power).and_then(|(n, power)| power.checked_mul(n));
    count.ok_or_else(|| TOO_LARGE.into())
}

/// [`parse_count`] for a number that cannot be 0.
pub fn parse_positive(text: &str) -> Result<u64, String> {
    parse_count(text)
        .and_then(|count| if count > 0 { Ok(count) } else { Err("the least is 1".into()) })
}

/// Billions of cell updates a second.
pub fn gcups(size: Size, generations: u64, time: Duration) -> f64 {
    size.cells() * generations as f64 / time.as_secs_f64().max(1e-9) / 1e9
}

/// `1 thread`, `2 threads`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts() {
        assert_eq!(parse_count("1_000"), Ok(1000));
        assert_eq!(parse_count("25e5"), Ok(2_500_000));
        assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
        for bad in ["", "-1", "1.5", "e3", "1e", "2e19", "18446744073709551616", "1e99999999999"] {
            assert!(parse_count(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn amounts_of_memory() {
        let good = [("100", 100), ("4k", 4096), ("1.5 MiB", 3 << 19), ("2GB", 2_000_000_000)];
        for (text, bytes) in good {
            assert_eq!(text.parse(), Ok(Bytes(bytes)));
        }
        for bad in ["", "G", "-1G", "8 gigs", "nan", "1é"] {
            assert!(bad.parse::<Bytes>().is_err(), "{bad}");
        }
        assert_eq!(Bytes(3 << 19).to_string(), "1.5 MiB");
        assert_eq!(Bytes(0).to_string(), "0 bytes");
    }
}
