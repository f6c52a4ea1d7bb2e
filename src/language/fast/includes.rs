//! Reads the includes at the top of a C++ file.

use crate::names;

/// The other standard headers have no extension.
const C_HEADERS: &str = "assert.h ctype.h errno.h float.h inttypes.h limits.h math.h stdbool.h stddef.h stdint.h \
                         stdio.h stdlib.h string.h time.h bits/stdc++.h";

/// The standard headers that a file includes before it has anything else but comments. Those may come in any order,
/// whereas a macro, a pragma or another header could change what a later one means. So another header counts only if it
/// is the first, and then counts alone.
pub fn leading(mut text: &str) -> Vec<&str> {
    let mut headers = Vec::new();
    while let Some((header, rest)) = after_comments(text).and_then(include) {
        if !header.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') && !names::among(header, C_HEADERS) {
            return if headers.is_empty() { vec![header] } else { headers };
        }
        headers.push(header);
        text = rest;
    }
    headers
}

fn after_comments(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        let comment = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.split_once(close));
        match comment {
            // A backslash at the end of a line joins it to the next, which can move the end of the comment.
            Some((inside, _)) if inside.lines().any(|line| line.trim_end().ends_with('\\')) => return None,
            Some((_, rest)) => text = rest,
            None => return Some(text),
        }
    }
}

/// The header that the text starts by including, and what follows its name.
fn include(text: &str) -> Option<(&str, &str)> {
    let blanks = [' ', '\t'];
    let name = text.strip_prefix('#')?.trim_start_matches(blanks).strip_prefix("include")?.trim_start_matches(blanks);
    let (header, rest) = match name.strip_prefix('<') {
        Some(name) => name.split_once('>')?,
        None => name.strip_prefix('"')?.split_once('"')?,
    };
    // A second include on the same line is not read.
    let line = rest.lines().next().unwrap_or_default().trim();
    let ends_line = line.is_empty() || line.starts_with("//") || line.starts_with("/*") && line.ends_with("*/");
    let is_one_comment = !line.starts_with("/*") || line.matches("*/").count() == 1;
    (ends_line && is_one_comment).then_some((header, rest))
}

#[cfg(test)]
mod tests {
    use super::leading;

    #[test]
    fn only_includes_that_nothing_can_have_changed_are_read() {
        let table: [(&str, &[&str]); 11] = [
            (
                "/* me */\n#include<vector> // why\n\n # include <stdio.h>\nint x;\n#include <map>",
                &["vector", "stdio.h"],
            ),
            ("#include \"bits/stdc++.h\" /* all */\n#include <map>", &["bits/stdc++.h", "map"]),
            ("#include <map>\n#include \"mine.h\"\n#include <vector>", &["map"]),
            ("#include <mine.h>\n#include <vector>", &["mine.h"]),
            ("#define int long\n#include <map>", &[]),
            ("#pragma GCC optimize(3)\n#include <map>", &[]),
            ("// #include <map>\n", &[]),
            ("// C:\\\n#include <map>", &[]),
            ("/* a *\\\n/ int x; /* b */\n#include <map>", &[]),
            ("#include <map> #include <set>", &[]),
            ("#include <map> /* a */ #include <set> /* b */", &[]),
        ];
        for (text, headers) in table {
            assert_eq!(leading(text), headers, "{text}");
        }
    }
}
