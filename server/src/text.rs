//! What people may call themselves and say.

use popfall_protocol::Code;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::secrets::random_number;

const NAME_LENGTHS: std::ops::RangeInclusive<usize> = 2..=20;
const LONGEST_CHAT: usize = 200;
/// Enough for any script, and too few to smear a name over its neighbours.
const MOST_STACKED_MARKS: usize = 3;

/// A nickname, normalised.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn parse(text: &str) -> Result<Self, Code> {
        if text.contains(char::is_control) {
            return Err(Code::BadName);
        }
        let name = tidy(text);
        let letters: Vec<_> = name.chars().collect();

        let is_allowed = |letter: &char| {
            (letter.is_alphanumeric() || is_mark(letter) || " -_.".contains(*letter)) && !is_invisible(*letter)
        };
        let is_valid = NAME_LENGTHS.contains(&letters.len())
            && letters.iter().all(is_allowed)
            && letters.iter().any(|letter| letter.is_alphanumeric())
            && !is_mark(&letters[0])
            && !is_smeared(&letters);
        if is_valid { Ok(Self(name)) } else { Err(Code::BadName) }
    }

    pub(crate) fn for_guest() -> Self {
        const MOODS: [&str; 16] = [
            "Brave", "Calm", "Clever", "Cosy", "Eager", "Fizzy", "Gentle", "Happy", "Jolly", "Keen", "Lucky", "Merry",
            "Nimble", "Proud", "Sunny", "Swift",
        ];
        const ANIMALS: [&str; 16] = [
            "Badger", "Crane", "Finch", "Fox", "Gecko", "Hare", "Heron", "Koala", "Lynx", "Newt", "Otter", "Owl",
            "Panda", "Robin", "Seal", "Wren",
        ];
        let number = random_number() as usize;
        Self(format!("{} {} {}", MOODS[number & 15], ANIMALS[number >> 4 & 15], 1000 + (number >> 8) % 9000))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn key(&self) -> String {
        name_key(&self.0)
    }
}

/// The same for names that differ only in case, width or composition.
pub(crate) fn name_key(name: &str) -> String {
    caseless::default_case_fold_str(&tidy(name)).nfkc().collect()
}

fn is_mark(letter: &char) -> bool {
    letter.general_category_group() == GeneralCategoryGroup::Mark
}

fn is_smeared(letters: &[char]) -> bool {
    letters.windows(MOST_STACKED_MARKS + 1).any(|run| run.iter().all(is_mark))
}

fn tidy(text: &str) -> String {
    text.nfkc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Letters and marks that draw nothing, and so would let one name pass for another.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// One line, with nothing that could move a cursor or reorder the text around it.
pub(crate) fn chat_line(text: &str) -> Result<String, Code> {
    let is_hostile = |letter: char| {
        letter.is_control() && !letter.is_whitespace()
            || letter.general_category() == GeneralCategory::Format
                && !matches!(letter, '\u{200c}' | '\u{200d}' | '\u{e0020}'..='\u{e007f}')
    };
    let line: String =
        text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().filter(|&letter| !is_hostile(letter)).collect();
    let letters: Vec<_> = line.chars().collect();
    let is_blank = line.nfkc().all(|letter| letter == ' ' || is_invisible(letter));
    if is_blank || letters.len() > LONGEST_CHAT || is_smeared(&letters) { Err(Code::BadText) } else { Ok(line) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_be_in_any_script_and_are_normalised() {
        for (typed, kept) in [
            ("  Ada   L. ", "Ada L."),
            ("\u{1112}\u{1161}\u{11ab}글", "한글"),
            ("Ｂｏｂ", "Bob"),
            ("नमस्ते", "नमस्ते"),
            ("Zoe\u{308}", "Zoë"),
        ] {
            assert_eq!(Name::parse(typed).unwrap().as_str(), kept);
        }
        assert!(Name::parse(Name::for_guest().as_str()).is_ok());
    }

    #[test]
    fn names_that_hide_or_disturb_are_refused() {
        let smeared = format!("ab{}", "\u{35c}".repeat(4));
        for name in [
            "a",
            "--",
            "a\nb",
            "a\u{1b}[2J",
            "ab\u{202e}",
            "a\u{200b}b",
            "\u{3164}\u{3164}",
            "ab\u{fe0f}",
            "<b>",
            &"x".repeat(21),
            &smeared,
        ] {
            assert_eq!(Name::parse(name), Err(Code::BadName), "{name:?}");
        }
    }

    #[test]
    fn names_clash_whatever_their_case() {
        assert_eq!(name_key("STRASSE"), name_key("Straße"));
        assert_eq!(name_key("ΟΔΟΣ"), name_key("οδος"));
        assert_ne!(name_key("Zoe"), name_key("Zoë"));
    }

    #[test]
    fn chat_becomes_one_harmless_line() {
        assert_eq!(chat_line(" <b>hi</b>\n\u{1b}[2J\u{202e}there ").unwrap(), "<b>hi</b> [2Jthere");
        for text in ["\u{7} ", "\u{3164}", &"가".repeat(201), &format!("x{}", "\u{35c}".repeat(9))] {
            assert_eq!(chat_line(text), Err(Code::BadText));
        }
    }
}
