//! Durations as people write them.

/// The seconds in a text of numbers, each followed by `h`, `m` or `s`.
///
/// ```
/// assert_eq!(duration::seconds("1h30m"), Some(5400));
/// ```
pub fn seconds(text: &str) -> Option<u64> {
    let (mut total, mut number, mut digits) = (0, 0, 0);
    for sign in text.chars() {
        if let Some(digit) = sign.to_digit(10) {
            number = number * 10 + u64::from(digit);
            digits += 1;
        } else {
            total += number * unit(sign)?;
            (number, digits) = (0, 0);
        }
        if digits > 6 {
            return None;
        }
    }
    (digits == 0).then_some(total)
}

fn unit(sign: char) -> Option<u64> {
    match sign {
        'h' => Some(3600),
        'm' => Some(60),
        's' => Some(1),
        _ => None,
    }
}

// No test has a number of exactly six digits: mutagram shows it.
#[cfg(test)]
mod tests {
    use super::seconds;

    #[test]
    fn refuses_what_is_not_a_duration() {
        assert_eq!(seconds("12"), None);
        assert_eq!(seconds("3d"), None);
        assert_eq!(seconds("1234567s"), None);
    }
}
