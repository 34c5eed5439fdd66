//! The names that guests are given: an adjective, an animal and a number.

type Words = [&'static str; 16];

const ENGLISH: [Words; 2] = [
    [
        "Brave", "Calm", "Clever", "Cosy", "Eager", "Fizzy", "Gentle", "Happy", "Jolly", "Keen", "Lucky", "Merry",
        "Nimble", "Proud", "Sunny", "Swift",
    ],
    [
        "Badger", "Crane", "Finch", "Fox", "Gecko", "Hare", "Heron", "Koala", "Lynx", "Newt", "Otter", "Owl", "Panda",
        "Robin", "Seal", "Wren",
    ],
];

#[rustfmt::skip]
const KOREAN: [Words; 2] = [
    [
        "용감한", "차분한", "똑똑한", "포근한", "씩씩한", "상냥한", "다정한", "행복한",
        "명랑한", "귀여운", "즐거운", "날쌘", "당당한", "느긋한", "든든한", "반짝이는",
    ],
    [
        "수달", "다람쥐", "토끼", "판다", "코알라", "펭귄", "부엉이", "돌고래",
        "고양이", "강아지", "호랑이", "사슴", "두루미", "햄스터", "알파카", "고슴도치",
    ],
];

/// One that guests can be named in.
#[derive(Clone, Copy, Default)]
pub(crate) enum Language {
    #[default]
    English,
    Korean,
}

impl Language {
    /// From a tag such as `ko` or `ko-KR`.
    pub(crate) fn nearest_to(tag: &str) -> Self {
        let primary = tag.split(['-', '_']).next().unwrap_or_default();
        if primary.eq_ignore_ascii_case("ko") { Self::Korean } else { Self::English }
    }

    pub(super) fn guest_name(self, random: u64) -> String {
        let [moods, animals] = match self {
            Self::English => ENGLISH,
            Self::Korean => KOREAN,
        };
        format!(
            "{} {} {}",
            moods[random as usize & 15],
            animals[random as usize >> 4 & 15],
            1000 + (random >> 8) % 9000
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::text::Name;

    #[test]
    fn every_pair_of_words_makes_a_valid_name() {
        for language in [Language::English, Language::Korean] {
            for name in (0..256).map(|pair| language.guest_name(pair)) {
                assert_eq!(Name::parse(&name).unwrap().as_str(), name);
            }
        }
    }
}
