//! Tells which programs and files a shell command names, so that one which cannot work is refused before it runs.

use crate::names::among;

/// Words that may come before a command's name.
const LEADERS: &str = "if then else elif do while until ! { time exec command env";
const BUILT_IN: &str = ": . [ [[ } bash break case cd continue done echo esac eval exit export false fi for \
    kill let local printf pwd \
                        read return select set sh shift source test trap true type ulimit umask unset wait";

/// The simple commands in `text`, each as its words without their quotes. A redirection's sign is a word of its own.
pub fn commands(text: &str) -> Vec<Vec<String>> {
    let (mut commands, mut word, mut quote) = (vec![Vec::new()], String::new(), None);
    let mut characters = text.chars().chain(['\n']).peekable();
    while let Some(next) = characters.next() {
        match (quote, next) {
            (Some(open), _) if next == open => quote = None,
            (None | Some('"'), '\\') => word.extend(characters.next().filter(|&escaped| escaped != '\n')),
            (Some(_), _) => word.push(next),
            (None, '\'' | '"') => quote = Some(next),
            (None, '#') if word.is_empty() => while characters.next_if(|&next| next != '\n').is_some() {},
            (None, _) if !next.is_whitespace() && !";&|()`<>".contains(next) => word.push(next),
            _ => {
                let words = commands.last_mut().expect("there is always one");
                words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()));
                if matches!(next, '<' | '>') || next == '&' && characters.peek() == Some(&'>') {
                    while characters.next_if(|next| "<>&".contains(*next)).is_some() {}
                    words.push(">".to_owned());
                } else if next == '\n' || !next.is_whitespace() {
                    commands.push(Vec::new());
                }
            }
        }
    }
    commands.retain(|words| !words.is_empty());
    commands
}

/// A command's words from its name on.
pub fn from_name(mut words: &[String]) -> &[String] {
    loop {
        words = match words {
            [first, _, rest @ ..] if first == ">" || first == "timeout" && !words[1].starts_with('-') => rest,
            [first, rest @ ..] if among(first, LEADERS) || first.contains('=') => rest,
            _ => return words,
        };
    }
}

/// The programs that `text` finds through `PATH`.
pub fn tools(text: &str) -> Vec<String> {
    let called = |words: &[String]| match words {
        // Each of these is installed as a command too, by which it can be looked for.
        [python, flag, module, ..]
            if flag == "-m" && among(module, "pytest flake8 pylint mypy coverage pycodestyle black ruff") =>
        {
            vec![python.clone(), module.clone()]
        }
        _ => words.iter().take(1).cloned().collect(),
    };
    let names = commands(text).into_iter().flat_map(|words| called(from_name(&words)));
    let is_name = |name: &String| name.starts_with(char::is_alphabetic) && !name.contains(['/', '$', '*']);
    names.filter(|name| is_name(name) && !among(name, BUILT_IN)).collect()
}

/// Why `text` cannot work here, if that is so.
pub fn obstacle(text: &str) -> Option<String> {
    for words in commands(text) {
        let words: Vec<_> = from_name(&words).iter().map(|word| word.trim_start_matches("./")).collect();
        let Some(&name) = words.first() else { continue };
        let is_installer = |word: &&str| {
            word.starts_with("pip")
                || among(word, "npm yarn pnpm apt apt-get conda poetry gem bundle cargo go composer uv")
        };
        let installs = words.iter().take(4).any(is_installer)
            && words.iter().skip(1).take(5).any(|word| among(word, "install i ci add get update sync"));
        if installs || among(name, "curl wget gradle gradlew mvn mvnw npx dotnet docker sbt") {
            let advice = "install what it needs on the grading machine, and take the step out of the file";
            return Some(format!("`{}` needs the network, which the sandbox denies; {advice}", words.join(" ")));
        }
        if name == "sudo" {
            return Some(format!("`{}` needs root, which no program has here", words.join(" ")));
        }
    }
    let missing = tools(text).into_iter().find(|tool| which::which(tool).is_err())?;
    Some(format!("`{missing}` is not installed on this machine"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_commands_are_tools() {
        let text =
            "X=1 timeout 5 python3 'a b.py' <in 2>&1 | sort && if grep -q \"a;b\" f; then ./run $(cat x); fi # wc";
        assert_eq!(tools(text), ["python3", "sort", "grep", "cat"]);
        assert_eq!(tools("python3 -m pytest -q; python3 -m own"), ["python3", "pytest", "python3"]);
    }
}
