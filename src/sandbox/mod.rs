//! Runs one process under limits and reports what happened.
