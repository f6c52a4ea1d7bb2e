//! Builds C and C++ with the compiler's sanitizers.

use super::file::File;
use super::template::Template;
use super::{Recipe, Runnable};
use crate::model::Builder;
use crate::source::Dialect;

/// Unoptimised code keeps every faulty access, and its line. An empty array and copying no bytes from a null pointer
/// are undefined too, but work the same everywhere. Fixed addresses suit kernels that scatter them widely.
const FLAGS: &str = "-g -O0 -w -no-pie -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all \
                     -fno-sanitize=vla-bound,nonnull-attribute,object-size -D_GLIBCXX_ASSERTIONS";
/// A cached build runs from another folder than it was built in.
const RELATIVE_PATHS: &str = "-fdebug-prefix-map={src}=.";
/// Short traces fit in the part of stderr that is kept.
const OPTIONS: &str = "stack_trace_format=' %S':print_legend=0:print_summary=0:print_stacktrace=1:malloc_context_size=24:\
                       handle_abort=1:allocator_may_return_null=1:detect_stack_use_after_return=1:detect_odr_violation=0:\
                       max_leaks=8:color=never";
const COMPILERS: [&str; 6] = ["cc", "c++", "gcc", "g++", "clang", "clang++"];

impl Recipe {
    /// The same program with the sanitizers built in, if it is C or C++.
    pub fn with_sanitizers(self) -> Option<Self> {
        let mut recipe = Some(self).filter(|recipe| recipe.spec.dialect.has_preprocessor())?;
        let mut flags: Vec<_> = FLAGS.split_whitespace().collect();
        // Unoptimised, a C function that is only `inline` would have no definition.
        flags.extend((recipe.spec.dialect == Dialect::C).then_some("-fgnu89-inline"));
        recipe.spec.precompile.clear();
        if recipe.project == Some(Builder::Make) {
            // A Makefile may call its compiler by any of these names, with any flags.
            for name in COMPILERS {
                let script =
                    format!("#!/bin/sh\nPATH=${{PATH#*:}}\nexec {name} \"$@\" {} \"$RELATIVE\"\n", flags.join(" "));
                recipe.layout.support.push(File::of_text(format!("compilers/{name}"), script));
            }
            let start = Template::of(&[
                "/bin/sh",
                "-c",
                r#"export PATH="$0:$PATH" RELATIVE="$1"; shift; exec "$@""#,
                "{out}/compilers",
                RELATIVE_PATHS,
            ]);
            let make = std::mem::replace(&mut recipe.spec.build, start);
            recipe.spec.build.append(&make);
        } else {
            recipe.sanitizers = Template::of(&[&flags[..], &[RELATIVE_PATHS]].concat());
        }
        Some(recipe)
    }
}

impl Runnable {
    /// With the sanitizers' settings.
    pub fn sanitized(&self, finds_leaks: bool) -> Self {
        let options = format!("{OPTIONS}:detect_leaks={}", u8::from(finds_leaks));
        let added =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS"].map(|name| (name.to_owned(), options.clone().into()));
        let mut runnable = self.clone();
        runnable.env.extend(added);
        runnable
    }
}
