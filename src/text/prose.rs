//! Numbers and lists as English prose, the same in messages, captions and reports.

/// Groups the digits in threes, like `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Writes a number with its noun, like `1 move`, `2 moves` or `3 classes`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let ending = if number == 1 {
        ""
    } else if noun.ends_with('s') {
        "es"
    } else {
        "s"
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// Joins the items like `a, b or c`.
pub(crate) fn listed<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {conjunction} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Returns a warning if there are more `captions` than the `count` of things to put them on, which `noun` names.
pub(crate) fn spare_captions(captions: usize, count: usize, noun: &str) -> Option<String> {
    let warning = format!("there are {} for {}", counted(captions as u64, "caption"), counted(count as u64, noun));
    (count > 0 && captions > count).then_some(warning)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// Describes the falling walk or the legal walk, in a sentence without its full stop.
pub(crate) fn walk_in_words(may_fall: bool) -> &'static str {
    if may_fall {
        "Falling walk: every move is equally likely, and leaving the board ends it"
    } else {
        "Legal walk: every move that stays on the board is equally likely"
    }
}

/// Writes a share in whole per cent, without the sign. Only a share of 1 or more gives `100`, and any share under a
/// hundredth, even 0, gives `<1`.
pub(crate) fn percent(share: f64) -> String {
    match share {
        ..0.01 => "<1".to_owned(),
        ..1.0 => (share * 100.0).round().min(99.0).to_string(),
        _ => "100".to_owned(),
    }
}

/// Writes `-12` as `⁻¹²`.
pub(crate) fn superscript(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |character: char| match character.to_digit(10) {
        Some(digit) => DIGITS[digit as usize],
        None => '⁻',
    };
    number.to_string().chars().map(raise).collect()
}

/// Rounds a value to `digits` significant digits, in scientific notation below 10⁻⁴ and from 10⁹ up. Between those,
/// digits before the point are never rounded away, and trailing zeros are dropped only if the value is exact.
pub(crate) fn rounded(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let scientific = format!("{value:.*e}", digits - 1);
    let exponent = scientific.split_once('e').and_then(|(_, power)| power.parse::<i32>().ok());
    match exponent {
        Some(exponent @ -4..=8) => {
            let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
            let text = format!("{value:.decimals$}");
            if text.parse() == Ok(value) { value.to_string() } else { text }
        }
        _ => scientific,
    }
}

/// This holds the number of significant digits that the author asked for, if any.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Digits(pub Option<u8>);

impl Digits {
    pub fn or(self, default: usize) -> usize {
        self.0.map_or(default, usize::from)
    }

    /// Rounds away the digits before the point that the author does not want, which [`rounded`] alone would keep.
    pub fn coarse(self, value: f64) -> f64 {
        match self.0 {
            Some(digits) if value.abs() >= libm::exp10(digits.into()) => {
                format!("{value:.*e}", usize::from(digits) - 1).parse().unwrap_or(value)
            }
            _ => value,
        }
    }

    pub fn rounded(self, value: f64, default: usize) -> String {
        rounded(self.coarse(value), self.or(default))
    }
}

/// Rounds a chance to `digits`. A chance that is too small for a float is read from its logarithm.
pub(crate) fn chance_in_words(chance: f64, log10: f64, digits: usize) -> String {
    if chance >= f64::MIN_POSITIVE || log10.is_infinite() {
        return rounded(chance, digits);
    }
    // The exponent uses up some of the logarithm's digits, which leaves about eight for the mantissa.
    let decimals = digits.min(8) - 1;
    let mantissa = format!("{:.decimals$}", libm::pow(10.0, log10 - log10.floor()));
    if mantissa.starts_with("10") {
        return format!("{:.decimals$}e{}", 1.0, log10.floor() + 1.0);
    }
    format!("{mantissa}e{}", log10.floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_whole_digits_and_marks_what_is_inexact() {
        let shown = [0.25, 2.99999, 15543.9, 0.000012345, 168.0].map(|value| rounded(value, 3));
        assert_eq!(shown, ["0.25", "3.00", "15544", "1.23e-5", "168"]);
    }

    #[test]
    fn a_tiny_chance_that_rounds_up_to_ten_carries() {
        assert_eq!(chance_in_words(0.0, libm::log10(9.996) - 400.0, 3), "1.00e-399");
        assert_eq!(chance_in_words(0.0, libm::log10(9.94) - 400.0, 3), "9.94e-400");
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(counted(1, "class"), "1 class");
        assert_eq!(counted(1_200, "class"), "1,200 classes");
    }
}
