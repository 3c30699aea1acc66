//! The macro that makes, of one declaration, a command's dispatch and its TypeScript.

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
        pub fn run(context: &Context, command: &str, mut arguments: serde_json::Value) -> Result<String> {
            // Called through a pointer: inlined into one function, they are slow to optimise.
            let run: fn(&Context, &mut serde_json::Value) -> Result<String> = match command {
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
            run(context, &mut arguments)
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

pub(super) fn argument<T: DeserializeOwned>(arguments: &mut Value, name: &str) -> Result<T> {
    let value = arguments.get_mut(camel_case(name)).map(Value::take);
    serde_json::from_value(value.unwrap_or_default()).map_err(|error| refusal(&error.to_string()))
}

/// Puts serde's reason for refusing an argument in words for the person who typed it.
fn refusal(reason: &str) -> Error {
    // Our own types, such as a date, quote what they refuse in words meant for people.
    if reason.starts_with('"') {
        return Error::invalid(format!("{reason}."));
    }
    let number = |kind| Some(reason.split_once(kind)?.1.split_once('`')?.0);
    Error::invalid(match (number("integer `"), number("floating point `")) {
        (Some(number), _) if number.starts_with('-') => format!("{number} is too small a number."),
        (Some(number), _) => format!("{number} is too large a number."),
        (_, Some(number)) => format!("{number} is not a whole number."),
        _ => "Something that was entered is missing or cannot be used.".into(),
    })
}
