//! The tuned numbers of the first ranking. A benchmark can vary any of them by name.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// BM25's `k1` and `b`.
    pub saturation: f32,
    pub length_penalty: f32,
    /// What each kind of keyword is worth, where an English word is 1.
    pub word_pair: f32,
    pub han_character: f32,
    pub han_pair: f32,
    pub concept_name: f32,
    pub concept_wording: f32,
    /// A concept's phrases add up as a norm of this order, so the second adds less than the first.
    pub concept_norm: f32,
    /// Added to the keyword scores' deviation, as a share of what a word found only once would
    /// score. Without it, one stray word of a lay question would look like a certain match.
    pub keyword_deviation_floor: f32,

    /// What each kind of match is worth, where one in the passage's own words is 1.
    pub heading: f32,
    pub defined_term: f32,
    pub defined_term_asked_for: f32,
    /// A heading says most about what comes first under it, and little when much stands under it.
    pub heading_distance_penalty: f32,
    pub heading_size_penalty: f32,
    pub meaning: f32,
    /// The thesaurus knows a term of art better than a general model does.
    pub meaning_with_concept: f32,
    /// When no keyword matches, some passage needs this cosine for any to count.
    pub least_cosine: f32,

    /// What a passage gains from its neighbours' scores.
    pub neighbours: f32,
    /// The share of a score that reaches the next passage, by what the two have in common.
    pub next_in_clause: f32,
    pub next_in_section: f32,
    pub next_in_parent: f32,
    pub next_unrelated: f32,
    /// The best match of a chapter lifts the rest of it, less with each passage between.
    pub chapter: f32,
    pub next_in_chapter: f32,
    /// How much a passage's score falls each time its size grows by a factor of e.
    pub size_penalty: f32,

    /// The most that a follow-up gains from the words of its subject, and from lying near what the
    /// last answer drew on.
    pub subject_words: f32,
    pub subject_place: f32,
    /// The share of that for a question that neither points back nor brings a subject of its own.
    pub doubtful_follow_up: f32,
    /// How much a match is multiplied for being on the subject. Unlike an addition, this cannot
    /// bring back a passage that the new question does not match.
    pub on_subject: f32,
    pub on_former_subject: f32,
    /// What a turn's place is worth beside that of the turn after it.
    pub older_turn: f32,
    /// The share of a place's worth that reaches the next passage.
    pub place_in_section: f32,
    pub place_in_parent: f32,
    pub place_unrelated: f32,

    /// Links are followed from passages that score this share of the best.
    pub least_share_to_link: f32,
    /// The share of that passage's score that each kind of link carries.
    pub lead_in: f32,
    pub continuation: f32,
    pub exception: f32,
    pub definition: f32,
    pub cross_reference: f32,
    pub amendment: f32,
    /// Each further link of a kind carries this share of the one before.
    pub further_link: f32,
    /// A term used in more than this share of the passages needs no definition.
    pub common_term_share: f32,
    /// What the opening scores beside the best match, for a question on the parties.
    pub opening: f32,

    /// The documents under discussion keep a question when their best is this share of the best.
    pub least_share_to_stay: f32,
    /// A document whose best passage is this share of the best of all gets an early turn.
    pub least_share_for_a_turn: f32,
    /// A passage below this share of the best score is left out.
    pub least_share_to_keep: f32,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights {
            saturation: 0.8,
            length_penalty: 0.6,
            word_pair: 0.4,
            han_character: 0.6,
            han_pair: 0.75,
            concept_name: 0.6,
            concept_wording: 0.8,
            concept_norm: 1.6,
            keyword_deviation_floor: 0.3,

            heading: 0.7,
            defined_term: 0.2,
            defined_term_asked_for: 2.0,
            heading_distance_penalty: 0.2,
            heading_size_penalty: 0.15,
            meaning: 1.0,
            meaning_with_concept: 0.5,
            least_cosine: 0.15,

            neighbours: 0.25,
            next_in_clause: 0.9,
            next_in_section: 0.5,
            next_in_parent: 0.3,
            next_unrelated: 0.2,
            chapter: 0.3,
            next_in_chapter: 0.9,
            size_penalty: 0.25,

            subject_words: 8.0,
            subject_place: 8.0,
            doubtful_follow_up: 0.6,
            on_subject: 1.0,
            on_former_subject: 0.2,
            older_turn: 0.8,
            place_in_section: 0.9,
            place_in_parent: 0.6,
            place_unrelated: 0.1,

            least_share_to_link: 0.75,
            lead_in: 0.6,
            continuation: 0.6,
            exception: 0.6,
            definition: 0.4,
            cross_reference: 0.4,
            amendment: 0.99,
            further_link: 0.85,
            common_term_share: 0.15,
            opening: 1.2,

            least_share_to_stay: 0.7,
            least_share_for_a_turn: 0.7,
            least_share_to_keep: 0.1,
        }
    }
}
