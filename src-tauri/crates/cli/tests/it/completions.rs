use std::process::Command;

#[test]
fn bash_completes_commands_and_flags() {
    let script = r#"
        eval "$("$0" completions bash)"
        offer() {
            COMP_WORDS=(copychess "$@") COMP_CWORD=$#
            _copychess copychess "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
            echo "${COMPREPLY[*]}"
        }
        offer pred
        offer train --beat"#;
    let output = Command::new("bash")
        .args(["-c", script, env!("CARGO_BIN_EXE_copychess")])
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "predict\n--beaten-by\n"
    );
}
