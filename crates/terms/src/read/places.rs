//! Jurisdictions by name. Capitals do not show where a name ends, and "English law" names England.

const PLACES: &str = "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, \
    Delaware, District of Columbia, Florida, Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, \
    Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, \
    Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, \
    North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Puerto Rico, Rhode Island, \
    South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, \
    West Virginia, Wisconsin, Wyoming, \
    Alberta, British Columbia, Manitoba, Nova Scotia, Ontario, Quebec, Saskatchewan, \
    New South Wales, Queensland, South Australia, Victoria, Western Australia, \
    Australia, Austria, Belgium, Bermuda, Brazil, British Virgin Islands, Canada, Cayman Islands, \
    China, Denmark, England, England and Wales, Finland, France, Germany, Hong Kong, India, \
    Ireland, Israel, Italy, Japan, Korea, Luxembourg, Malaysia, Mexico, Netherlands, New Zealand, \
    Northern Ireland, Norway, People's Republic of China, Scotland, Singapore, South Africa, \
    Spain, Sweden, Switzerland, Taiwan, United Arab Emirates, United Kingdom, United States";

const OTHER_NAMES: [(&str, &str); 22] = [
    ("austrian", "Austria"),
    ("belgian", "Belgium"),
    ("chinese", "People's Republic of China"),
    ("danish", "Denmark"),
    ("dutch", "Netherlands"),
    ("england & wales", "England and Wales"),
    ("english", "England"),
    ("finnish", "Finland"),
    ("french", "France"),
    ("german", "Germany"),
    ("indian", "India"),
    ("irish", "Ireland"),
    ("israeli", "Israel"),
    ("italian", "Italy"),
    ("japanese", "Japan"),
    ("norwegian", "Norway"),
    ("prc", "People's Republic of China"),
    ("scots", "Scotland"),
    ("scottish", "Scotland"),
    ("spanish", "Spain"),
    ("swedish", "Sweden"),
    ("swiss", "Switzerland"),
];

/// The place that `text` starts with, and the length of its name there.
pub(super) fn place_at(text: &str) -> Option<(&'static str, usize)> {
    let names = PLACES.split(", ").map(|place| (place, place)).chain(OTHER_NAMES);
    let matching = names.filter(|(name, _)| {
        text.split_at_checked(name.len()).is_some_and(|(first, rest)| {
            first.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphabetic)
        })
    });
    let (name, place) = matching.max_by_key(|(name, _)| name.len())?;
    // "the laws of the United States and the State of Ohio" are those of Ohio.
    let state =
        text.split_once("state of ").filter(|_| ["United States", "Canada"].contains(&place));
    let state = state.and_then(|(_, state)| place_at(state)).map(|(state, _)| state);
    Some((state.unwrap_or(place), name.len()))
}
