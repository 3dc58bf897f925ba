//! The quantities on the command line, as people type them and as they are printed.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use lifebits::world::Topology;
use lifebits::{Edges, Rect};

/// A board's size, `WxH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn cells(self) -> f64 {
        self.width as f64 * self.height as f64
    }
}

impl From<(usize, usize)> for Size {
    fn from((width, height): (usize, usize)) -> Self {
        Self { width, height }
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

/// Parses an amount of memory. A lone `K`, `M` or `G` is binary, as it is to batch schedulers.
pub fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    let unit = format!("{unit}iB")
        .parse()
        .or_else(|_| unit.parse())
        .ok()
        .or_else(|| unit.is_empty().then_some(bytesize::Unit::Byte));
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
    let bytes = number.zip(unit).map(|(number, unit)| (number * unit) as usize);
    bytes.ok_or("expected a size such as 512M, 8GiB or 2GB")
}

pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or("expected a length of time such as 30s, 10m or 2h")
}

/// Parses `X,Y,W,H`.
pub fn parse_rectangle(text: &str) -> Result<Rect<i64, u64>, String> {
    let [x, y, width, height] = Vec::from_iter(text.split(','))[..] else {
        return Err("expected X,Y,W,H, as in -50,-50,100,100".into());
    };
    let (x, y) = (parse_coordinate(x)?, parse_coordinate(y)?);
    let side = |text| parse_positive(text).map_err(|cause| format!("for W and H, {cause}"));
    Ok(Rect { x, y, width: side(width)?, height: side(height)? })
}

/// Parses `DX,DY`.
pub fn parse_offset(text: &str) -> Result<(i64, i64), &'static str> {
    let (dx, dy) = text.split_once(',').ok_or("expected DX,DY, as in 10,-5")?;
    Ok((parse_coordinate(dx)?, parse_coordinate(dy)?))
}

fn parse_coordinate(text: &str) -> Result<i64, &'static str> {
    let coordinate = match text.trim().strip_prefix('-') {
        Some(distance) => parse_count(distance).ok().and_then(|n| 0_i64.checked_sub_unsigned(n)),
        None => parse_count(text).ok().and_then(|n| n.try_into().ok()),
    };
    coordinate.ok_or("X and Y must be whole numbers that fit 64 bits with their sign")
}

const TOO_LARGE: &str = "the number is too large: the limit is 64 bits";

/// Parses a whole number, which may be written `1_000_000`, `1e6`, `1.5e5` or `2^30`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    const EXPECTED: &str = "expected a whole number, 0 or more, such as 1000, 1.5e5 or 2^30";
    let number = |digits: &str| match digits.bytes().all(|c| c.is_ascii_digit()) {
        true if !digits.is_empty() => digits.parse::<u64>().map_err(|_| TOO_LARGE),
        _ => Err(EXPECTED),
    };
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);

    let text = text.trim().replace('_', "");
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(number(base)?, number(exponent)?)
    } else {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // `1.000` may well mean a thousand, so a point needs an exponent.
        if mantissa == text && mantissa != whole {
            return Err(EXPECTED.into());
        }
        let fraction = fraction.trim_end_matches('0');
        let exponent = number(exponent.strip_prefix('+').unwrap_or(exponent))?;
        let zeros = exponent.checked_sub(fraction.len() as u64).ok_or(EXPECTED)?;
        let digits = number(&format!("{whole}{fraction}"))?;
        power(10, zeros).and_then(|power| power.checked_mul(digits))
    };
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

/// `64x48 torus`, and the like.
pub fn describe_shape(size: Option<(usize, usize)>, topology: Topology) -> String {
    match (size.map(Size::from), topology) {
        (Some(size), Topology::Bounded(Edges::Torus)) => format!("{size} torus"),
        (Some(size), edges) => format!("{size} board with {edges} edges"),
        (None, Topology::Tube(_)) => topology.to_string(),
        (None, _) => "unbounded plane".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts() {
        for (text, count) in [
            ("1_000", 1000),
            ("25e5", 2_500_000),
            ("1.5e5", 150_000),
            ("1.250E+2", 125),
            ("2^30", 1 << 30),
            ("10^19", 10_u64.pow(19)),
            ("18446744073709551615", u64::MAX),
            ("1.8446744073709551615e19", u64::MAX),
        ] {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
        for bad in ["", "-1", "1.5", "1.000", "1.25e1", "1e-1", "e3", "1e", "2^", "2^-1", "2^3^4"] {
            assert!(parse_count(bad).unwrap_err().contains("whole number"), "{bad}");
        }
        for vast in ["2e19", "2^64", "18446744073709551616", "1e99999999999"] {
            assert_eq!(parse_count(vast), Err(TOO_LARGE.into()), "{vast}");
        }
    }

    #[test]
    fn amounts_of_memory() {
        for (text, bytes) in [
            ("100", 100),
            ("1e3b", 1000),
            ("4k", 4096),
            ("4Ki", 4096),
            ("1.5 MiB", 3 << 19),
            ("2GB", 2_000_000_000),
        ] {
            assert_eq!(parse_bytes(text), Ok(bytes), "{text}");
        }
        for bad in ["", "G", "-1G", "8 gigs", "nan", "1é"] {
            assert!(parse_bytes(bad).is_err(), "{bad}");
        }
    }
}
