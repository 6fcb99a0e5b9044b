//! Writing mutants out as files.

use std::fs;
use std::path::Path;

use crate::error::{AtPath, Error, Result};
use crate::mutant::Mutant;

/// Keeps the folder out of version control, and out of later runs.
const IGNORE_ALL: &str = "# Mutants, written by mutagram.\n*\n";

/// Writes each mutated file to `folder/id/path`. The folder must be empty, or hold only earlier mutants.
pub fn emit(mutants: &[Mutant], folder: &Path) -> Result<()> {
    let marker = folder.join(".gitignore");
    fs::create_dir_all(folder).at(folder)?;
    if fs::read_dir(folder).at(folder)?.next().is_some()
        && fs::read(&marker).ok().as_deref() != Some(IGNORE_ALL.as_bytes())
    {
        return Err(Error::input("this folder holds other files")
            .at(folder.display())
            .remedy("give --emit a new or empty folder"));
    }
    fs::write(&marker, IGNORE_ALL).at(&marker)?;
    for mutant in mutants {
        let file = folder.join(&mutant.id).join(&mutant.source.path);
        fs::create_dir_all(file.parent().unwrap_or(folder)).and_then(|()| fs::write(&file, mutant.file())).at(&file)?;
    }
    Ok(())
}
