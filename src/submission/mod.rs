//! Finds the submissions in files, folders and archives.
