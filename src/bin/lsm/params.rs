//! `lsm params`.

use levelsmith::{Kit, Level, Param, ParamKind};
use serde_json::{Value, json};

use crate::{Verdict, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON list
    #[arg(long)]
    json: bool,
    /// List the parameters of `lsm kit build`, not those of a level
    #[arg(long)]
    modules: bool,
}

pub fn run(arguments: &Arguments) -> Verdict {
    let table = if arguments.modules {
        Kit::module_params().table()
    } else {
        Level::new().params().table()
    };
    if arguments.json {
        console::say(format_args!("{:#}", Value::from_iter(table.iter().map(entry))));
    } else {
        table.iter().map(paragraph).for_each(console::say);
    }
    Verdict::Done
}

fn type_name(param: &Param) -> &'static str {
    match param.kind {
        ParamKind::Bool => "bool",
        ParamKind::Integer => "integer",
        ParamKind::Choice(_) => "choice",
        ParamKind::Colour => "colour",
        _ => "number",
    }
}

fn paragraph(param: &Param) -> String {
    let Param { name, help, .. } = param;
    let (kind, range, default) = (type_name(param), param.range(), param.text(param.default));
    let or_kit = if param.follows_kit { ", or the kit's" } else { "" };
    format!("{name} ({kind}): {range}; default {default}{or_kit}\n    {help}")
}

/// Each value has the type that it would have in a scene.
fn entry(param: &Param) -> Value {
    let value = |value: f64| match param.kind {
        ParamKind::Bool => json!(value != 0.0),
        ParamKind::Choice(_) | ParamKind::Colour => json!(param.text(value)),
        _ if value.fract() == 0.0 => json!(value as i64),
        _ => json!(value),
    };
    let mut entry = json!({
        "name": param.name,
        "type": type_name(param),
        "range": param.range(),
        "default": value(param.default),
        "follows_kit": param.follows_kit,
        "unit": param.unit,
        "help": param.help,
    });
    match param.kind {
        ParamKind::Choice(names) => entry["choices"] = json!(names),
        ParamKind::Bool | ParamKind::Colour => {}
        _ => (entry["min"], entry["max"]) = (value(param.min), value(param.max)),
    }
    entry
}
