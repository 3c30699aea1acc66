//! The macro that makes, of one declaration, a command's dispatch and its TypeScript.

use copychess_games::GameDate;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result};

/// `fn name(argument: Type) -> Answer { … }` declares a command; its body sees the context.
/// `in "line"` has the page send it only after its earlier commands of that line are answered.
macro_rules! commands {
    (
        $cx:ident;
        $($(#[doc = $doc:literal])* fn $name:ident($($argument:ident: $type:ty),*) -> $answer:ty $(, in $line:literal)? $body:block)*
    ) => {
        /// Runs a command with its arguments by their camel-case names, and gives the answer as JSON.
        pub fn run(context: &Context, command: &str, arguments: serde_json::Value) -> Result<String> {
            // Called through a pointer: inlined into one function, they are slow to optimise.
            let run: fn(&Context, &serde_json::Value) -> Result<String> = match command {
                $(stringify!($name) => |_context, _arguments| {
                    fn body($cx: &Context, $($argument: $type),*) -> Result<$answer> {
                        let _ = $cx;
                        $body
                    }
                    let answer = body(_context, $(declare::argument(_arguments, stringify!($argument))?),*)?;
                    serde_json::to_string(&answer).map_err(Error::internal)
                },)*
                _ => return Err(Error::internal(format!("there is no command called {command}"))),
            };
            run(context, &arguments)
        }

        fn describe_commands(script: &mut typescript::Script) {
            let each: &[fn(&mut typescript::Script)] = &[$(|script| {
                let arguments = [$((stringify!($argument), script.name_of::<$type>())),*];
                let answer = script.name_of::<$answer>();
                script.command(&[$($doc),*], stringify!($name), &arguments, &answer, [$($line)?].first().copied());
            }),*];
            each.iter().for_each(|describe| describe(script));
        }
    };
}
pub(super) use commands;

pub(super) fn camel_case(name: &str) -> String {
    let mut words = name.split(['_', '-']);
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |joined, word| {
        joined + &word[..1].to_uppercase() + &word[1..]
    })
}

pub(super) fn argument<T: DeserializeOwned>(arguments: &Value, name: &str) -> Result<T> {
    let value = &arguments[camel_case(name)];
    T::deserialize(value).map_err(|_| refusal(name, value))
}

fn refusal(name: &str, value: &Value) -> Error {
    Error::invalid(match fault(name, value) {
        Some(fault) => format!("{fault}."),
        None => "Something that was entered is missing or cannot be used.".into(),
    })
}

/// The first date or number in a refused argument that a person must have mistyped.
fn fault(name: &str, value: &Value) -> Option<String> {
    match value {
        Value::Object(fields) => fields.iter().find_map(|(name, value)| fault(name, value)),
        Value::String(text) if matches!(name, "since" | "until") => {
            Some(text.parse::<GameDate>().err()?.to_string())
        }
        Value::Number(number) => match number.as_i128() {
            None => Some(format!("{number} is not a whole number")),
            Some(..0) => Some(format!("{number} is too small a number")),
            Some(whole) => {
                (whole > u32::MAX.into()).then(|| format!("{number} is too large a number"))
            }
        },
        _ => None,
    }
}
