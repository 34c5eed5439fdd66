//! A score table is kept under its stage's scoring fingerprint, so a fingerprint that changes empties the table on
//! every server. These numbers come from release 0.1.0. If one differs, change the code and not the number: a new
//! rules field, for example, must stay out of the JSON while it has its default.

use popfall_protocol::{game::Header, stage::Stage};

fn fingerprint(stage: &str) -> u64 {
    Header::for_stage(&Stage::parse(stage.as_bytes()).unwrap()).scoring_fingerprint()
}

#[test]
fn a_bubble_stage_keeps_its_fingerprint() {
    let stage = r#"
game = "bubble"
name = "Pinned"
goal = "rescue"
moves = 20
queue = "R G"
board = """
R R G G B B
 Y@ # ! ? Y
"""
"#;
    assert_eq!(fingerprint(stage), 0xbb1b_009a_57e0_c569);
}

#[test]
fn a_swap_stage_keeps_its_fingerprint() {
    let stage = r#"
game = "swap"
name = "Pinned"
goal = "jelly"
moves = 15
colors = "R Y G B P"
board = """
? ?  ?  ?  ?
? ?~ R- ?~ ?
? ?  I2 ?  ?
? ?  ?  ?  ?
? ?  ?  ?  ?
"""
"#;
    assert_eq!(fingerprint(stage), 0x7341_c252_ac3d_7508);
}
