//! `mutagram init`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::flags::{self, Choice, State, Testing};
use crate::error::{AtPath, Error, Result};
use crate::pipeline::{Project, Request};
use crate::project::{CONFIG_FILE, Config};
use crate::toolchain::Plan;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the config in place of writing it
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    state: State,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    testing: Testing,
}

pub fn run(root: PathBuf, arguments: Arguments) -> Result<ExitCode> {
    let path = root.join(CONFIG_FILE);
    let config = flags::given(&root, arguments.choice, arguments.testing, arguments.state);
    let request = Request { root, config, only: Vec::new(), flags: Vec::new() };
    let plan = Project::open(&request, &|_| {})?.plan;
    let text = text(&request, &plan);
    if arguments.print {
        return super::print(text);
    }
    if path.exists() {
        return Err(Error::input("this file exists already")
            .at(path.display())
            .remedy("edit it, or remove it first; `mutagram init --print` shows what would be written"));
    }
    std::fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).at(&path)?;
    super::say(&format!("{}\nWrote {}", plan.describe(&request.root), path.display()));
    Ok(ExitCode::SUCCESS)
}

/// Every key, with what it means. One that was not given is commented out, with an example.
fn text(request: &Request, plan: &Plan) -> String {
    use toml::Value;
    let Config {
        paths,
        exclude,
        operators,
        operator_dir,
        system: _,
        build,
        test,
        compare,
        strategy,
        jobs,
        timeout,
        sample,
        seed,
        state,
        places: _,
    } = &request.config;
    let list = |items: Vec<String>| (!items.is_empty()).then(|| Value::from(items));
    let path = |path: &PathBuf| path.strip_prefix(&request.root).unwrap_or(path).display().to_string();
    let number = |number: u64| i64::try_from(number).ok().map(Value::from);
    let detected_test =
        plan.system.and_then(|system| system.test_command(&request.root)).unwrap_or("./run-tests".into());
    let keys: [(&str, &str, Option<Value>, Value); 14] = [
        (
            "system",
            "cmake, maven, cargo, make, pytest, mujava or none. It supplies the build and the tests.",
            plan.system.map(|system| system.id().into()),
            "none".into(),
        ),
        (
            "build",
            "Your own build command, run in a copy of the project.",
            build.clone().map(Value::from),
            plan.build.as_deref().unwrap_or("make").into(),
        ),
        (
            "test",
            "Your own tests, one for each command. A table may also have `name`, `stdin` and `files`.",
            list(test.0.iter().map(|test| test.command.clone()).collect()),
            vec![detected_test].into(),
        ),
        (
            "compare",
            "status: a test kills by failing. output: by an exit status or output unlike the original's.",
            compare.and_then(|value| Value::try_from(value).ok()),
            "status".into(),
        ),
        ("paths", "Mutate only these files and folders.", list(paths.0.iter().map(path).collect()), vec!["src"].into()),
        (
            "exclude",
            "Do not mutate files that match.",
            list(exclude.0.iter().map(ToString::to_string).collect()),
            vec!["src/legacy/**"].into(),
        ),
        (
            "operators",
            "Operators, rules and sets; `mutagram operators` lists them.",
            list(operators.0.clone()),
            vec!["default"].into(),
        ),
        (
            "operator-dir",
            "Folders of your own operator files.",
            list(operator_dir.0.iter().map(path).collect()),
            vec!["operators"].into(),
        ),
        ("sample", "Test only this many mutants.", sample.and_then(|size| number(size as u64)), 200.into()),
        ("seed", "Which sample to draw.", seed.and_then(number), 0.into()),
        (
            "strategy",
            "auto is fast; rebuild is the reference.",
            strategy.and_then(|value| Value::try_from(value).ok()),
            "auto".into(),
        ),
        ("jobs", "Workers; one for each core if absent.", jobs.and_then(|jobs| number(jobs.get() as u64)), 4.into()),
        (
            "timeout",
            "Seconds for one test; worked out from the unmutated run if absent.",
            timeout.map(|limit| limit.as_secs_f64().into()),
            10.into(),
        ),
        ("state", "Where results are stored.", state.as_ref().map(|folder| path(folder).into()), ".mutagram".into()),
    ];
    let entry = |(key, about, given, example): (&str, &str, Option<Value>, Value)| match given {
        Some(value) => format!("# {about}\n{key} = {value}\n"),
        None => format!("# {about}\n# {key} = {example}\n"),
    };
    keys.map(entry).join("\n")
}
