//! The rule behind the sizes that fail.

use crate::words::stress::FailingSizes;

impl FailingSizes {
    /// Both lists ascend.
    pub(super) fn among(tried: &[usize], failing: Vec<usize>) -> Self {
        let [first, second, ..] = failing[..] else { return Self::OnlyOne };
        let step = second - first;
        let is_due = |n: &&usize| **n >= first && (**n - first).is_multiple_of(step);
        let has_no_gap = tried.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        if has_no_gap && failing.len() > 2 && tried.iter().filter(is_due).eq(&failing) {
            Self::Every { first, step }
        } else {
            Self::These(failing)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::FailingSizes::{self, *};

    #[test]
    fn a_rule_is_told_only_if_it_has_no_exception() {
        let among = |failing: &[usize]| FailingSizes::among(&Vec::from_iter(1..=9), failing.into());
        assert_eq!(among(&[2, 4, 6, 8]), Every { first: 2, step: 2 });
        assert_eq!(among(&[7, 8, 9]), Every { first: 7, step: 1 });
        assert_eq!(among(&[2, 4, 6]), These(vec![2, 4, 6]));
        assert_eq!(among(&[1, 9]), These(vec![1, 9]));
        assert_eq!(among(&[3]), OnlyOne);
    }
}
