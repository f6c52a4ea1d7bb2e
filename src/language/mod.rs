//! Turns the files of a program into something that runs.
