use proviso_text::numeral::{arabic_or_chinese, letter, ordinal, roman, word};

#[test]
fn a_number_is_read_in_every_numeral() {
    for text in ["585", "５８５", "五百八十五", "伍佰捌拾伍", "五八五"] {
        assert_eq!(arabic_or_chinese(text), Some(585), "{text}");
    }
    assert_eq!(arabic_or_chinese("两百零一"), Some(201));
    assert_eq!([roman("XIV"), word("Fourteen"), letter("n")], [Some(14); 3]);
    assert_eq!(ordinal("third"), Some(3));
}

#[test]
fn words_are_not_numbers() {
    assert_eq!([roman("civil"), arabic_or_chinese("一些"), arabic_or_chinese("")], [None; 3]);
}
