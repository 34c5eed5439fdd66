use super::*;

const SAMPLE: &str = "game = \"bubble\"\nname = \"First\"\ngoal = \"clear\"\nmoves = 20\nqueue = \"R R G\"\nboard = \"\"\"\nR R G ?\n R G* B\n\"\"\"\n";

#[test]
fn however_an_editor_saves_a_file_it_is_the_same_stage() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{SAMPLE}");
    let texts = [
        marked.clone(),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace(' ', "\u{3000} "),
        SAMPLE.replace('\n', "  \n    "),
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.to_lowercase().replace("first", "First"),
        SAMPLE.to_uppercase().replace("FIRST", "First"),
    ];
    let wide = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), utf16(SAMPLE, u16::to_le_bytes)];
    for file in texts.map(String::into_bytes).into_iter().chain(wide) {
        assert_eq!(
            Stage::parse(&file),
            Ok(Stage::parse(SAMPLE.as_bytes()).unwrap()),
            "{:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    let wide = format!("game='bubble'\nboard='{}'", "R ".repeat(25));
    let tall = format!("game='swap'\nboard='''\n{}'''", "? ? ?\n".repeat(17));
    for (file, line, cause) in [
        ("game='bubble'\nmoevs=3\nboard='R R'", 2, "unknown key `moevs`; did you mean `moves`?"),
        ("name='x'", 1, "`game` is missing"),
        ("\ngame='chess'", 2, "not one of: bubble, swap"),
        ("game='swap'\nGame='swap'", 2, "given twice"),
        ("game='swap'\nmoves=\n", 2, "not valid TOML"),
        ("game='swap'\nmoves='ten'", 2, "must be a whole number"),
        ("game='swap'\nmoves=0", 2, "from 1 to 9999"),
        ("game='swap'\nmoves=-1", 2, "out of range"),
        ("game='swap'\norb=3", 2, "does not apply to a swap stage"),
        ("game='swap'\ncolors='R G'", 2, "at least 3 colours"),
        ("game='swap'\nqueue='R X'", 2, "unknown token \"X\""),
        ("game='swap'\nstars=[3,2,1]", 2, "three rising scores"),
        ("game='swap'\nname=\"\\u001b[2J\"", 2, "one line"),
        ("game='bubble'\nboard='''\n\nR R R\nR X\n'''", 5, "unknown token \"X\" (column 1, row 1"),
        ("game='bubble'\nboard='''\nR R R\nR R R\n'''", 4, "has 3 cells, but needs 2"),
        ("game='bubble'\nboard='''\nR . .\n. R\n'''", 4, "a bubble floats"),
        ("game='bubble'\nboard='. . .'", 2, "the board is empty"),
        ("game='bubble'\nboard=''", 2, "the board is empty"),
        ("game='swap'\nboard=''", 2, "the board is empty"),
        (&wide, 2, "2 to 24 cells wide, not 25"),
        (&tall, 19, "at most 16×16"),
        ("game='swap'\nboard='''\nR G B\nR G\n'''", 4, "has 2 cells, but the first has 3"),
        ("game='swap'\nboard='''\nG B G\nR R R\n'''", 4, "a line of three is ready"),
        ("game='swap'\nboard='''\nR G\nG R\n'''", 2, "no move in any colouring"),
        ("game='swap'\nboard='? ? ? ? @'", 2, "an ingredient starts at the bottom"),
        ("game='swap'\ngoal='clear'", 2, "the goal cannot be met"),
        ("game='swap'\ngoal='jelly'", 2, "the stage has no jelly"),
        ("game='swap'\ngoal={collect={W=5}}", 2, "no pieces of that colour"),
        ("game='swap'\ngoal={scroe=5}", 2, "did you mean `score`?"),
        ("game='bubble'\ngoal={rescue=2}\nboard='R@ G'", 2, "asks for 2 captives, and the stage has 1"),
        ("game='bubble'\ngoal='boss'\nboard='R* G'", 2, "asks for 100 damage from fairies, and the stage has 10"),
        ("game='bubble'\ngoal='ghost'\nboard='R G'", 2, "no ghost"),
        ("game='bubble'\ngoal='clear'\nspecials=false\nboard='R #'", 2, "the stone in its top row"),
        ("game='bubble'\ngoal='ghost'\norb=0\nboard='''\nR R\n#\n& .'''", 2, "no blast to open its row of stone"),
        ("game='bubble'\ngoal='rescue'\norb=0\nboard='''\nR@ R\n#'''", 2, "no captives below its row of stone"),
        ("game='swap'\ntranslations={'k o'={name='x'}}", 2, "not a language code"),
        ("game='bubble'\ngoal='boss'\nboard='$ R'", 3, "a spawner has no lane"),
        (
            "game='bubble'\ngoal='boss'\nboard='$ . .'\nlanes=[\n{from='0,0',path='E E E'}]",
            5,
            "step 3 of the lane leaves",
        ),
        ("game='bubble'\ngoal='boss'\nboard='$ . .'\nlanes=[{from='1,0',path='E'}]", 4, "does not start at a spawner"),
    ] {
        let error = Stage::parse(file.as_bytes()).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{file:?} gave {error}");
    }
    assert_eq!(Stage::parse(b"game='swap'\nname='caf\xe9'").unwrap_err().line, 2);
    assert!(Stage::parse(&[b' '; 65 * 1024]).unwrap_err().cause.contains("64 KiB"));
}

#[test]
fn a_frozen_bubble_set_becomes_stages_without_its_floating_bubbles() {
    let set = "0 0 1 1 - - 7 7\r\n  2 - - - - - 3\r\n- - - - 4 - - -\r\n\r\n\r\n- - - - - - - -\r\n\r\n5 5 6 6 - - - -";
    let levels = import_frozen_bubble(set.as_bytes()).unwrap();
    let first = levels[0].stage.as_deref().unwrap();
    assert!(first.ends_with("ceiling_every = 9\nboard = \"\"\"\nR R O O . . W W\n Y . . . . . G\n\"\"\"\n"), "{first}");
    let warned: Vec<Vec<_>> =
        levels.iter().map(|level| level.warnings.iter().map(|warning| warning.line).collect()).collect();
    assert_eq!(warned, [vec![3], vec![6], vec![]]);
    let parsed = levels.iter().map(|level| level.stage.as_ref().map(|file| Stage::parse(file.as_bytes()).is_ok()));
    assert_eq!(parsed.collect::<Vec<_>>(), [Some(true), None, Some(true)]);
}

#[test]
fn a_broken_frozen_bubble_set_is_refused_with_its_line() {
    for (set, line, cause) in [
        ("0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0", 2, "has 8 cells, but needs 7"),
        ("0 0 0 0 0 0 0 0\n\n0 0 0 0 0 0 0 8", 3, "level 2: unknown token \"8\""),
        ("\n\n", 1, "no levels"),
    ] {
        let error = import_frozen_bubble(set.as_bytes()).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{set:?} gave {error}");
    }
}
