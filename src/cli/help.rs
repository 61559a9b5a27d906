//! `--help` in Chinese. clap's own complaints about a command line stay English.

use std::collections::HashMap;

use clap::{Arg, Command};

const CHINESE: &str = include_str!("../../assets/locales/help.zh.toml");

pub(super) fn in_chinese(command: Command) -> Command {
    let table: HashMap<String, String> = toml_edit::de::from_str(CHINESE).expect("a valid embedded table");
    translate(command, &|english| table.get(english).map_or(english, String::as_str).to_owned())
}

fn translate(mut command: Command, put: &dyn Fn(&str) -> String) -> Command {
    // This adds `--help` and the like, so that they are translated as well.
    command.build();
    let template = format!("{{about-with-newline}}\n{}{{usage}}\n\n{{all-args}}{{after-help}}", put("Usage:"));
    let about = command.get_about().map(|text| put(&text.to_string())).unwrap_or_default();
    if let Some(text) = command.get_after_help().map(|text| put(&text.to_string())) {
        command = command.after_help(text);
    }
    let command = command.about(about).help_template(template).subcommand_help_heading(&*put("Commands").leak());
    command.mut_args(|argument| translate_argument(argument, put)).mut_subcommands(|inner| translate(inner, put))
}

fn translate_argument(argument: Arg, put: &dyn Fn(&str) -> String) -> Arg {
    let english = argument.get_help().map(|text| text.to_string());
    let mut parts: Vec<_> = english.iter().map(|text| put(text.split(" (see ").next().unwrap_or(text))).collect();
    let takes_value = argument.get_action().takes_values();
    let possible = argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect::<Vec<_>>();
    let usual = argument.get_default_values().iter().map(|value| value.to_string_lossy().into_owned()).collect();
    for (name, values) in [("default", usual), ("possible values", possible)] {
        parts.extend((takes_value && !values.is_empty()).then(|| format!("[{}：{}]", put(name), values.join("、"))));
    }
    let heading = put(if argument.is_positional() { "Arguments" } else { "Options" });
    let argument = argument.help(parts.join(" ")).long_help(None).help_heading(&*heading.leak());
    argument.hide_possible_values(takes_value).hide_default_value(takes_value)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_line_of_help_has_its_chinese_and_none_is_left_over() {
        let asked = RefCell::new(BTreeSet::new());
        translate(Cli::command(), &|english| (asked.borrow_mut().insert(english.to_owned()), english.into()).1);
        let table: HashMap<String, String> = toml_edit::de::from_str(CHINESE).unwrap();
        let (asked, known) = (asked.into_inner(), table.into_keys().collect::<BTreeSet<_>>());
        assert_eq!(asked.difference(&known).collect::<Vec<_>>(), [""; 0]);
        if cfg!(all(feature = "gui", target_os = "linux")) {
            assert_eq!(known.difference(&asked).collect::<Vec<_>>(), [""; 0]);
        }
        let help =
            in_chinese(Cli::command()).try_get_matches_from(["tidepool", "race", "--help"]).unwrap_err().to_string();
        assert!(
            help.contains("用法：tidepool race") && help.contains("游戏难度") && help.contains("显示帮助"),
            "{help}"
        );
    }
}
