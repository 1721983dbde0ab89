//! `spield roster`: the class list and its tokens.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::output::{print_with, remark, remarks};
use crate::cli::Error;
use crate::cli::args::tutor::ImportArgs;
use crate::course::lists::export::{self, Format};
use crate::course::lists::roster::{self, ClassList, TokenList};
use crate::gradebook::{self, Deliver, Gradebook, Issued};

/// A function that writes tokens in some form.
type WriteTokens<'a> = &'a dyn Fn(&[Issued], &mut dyn Write) -> io::Result<()>;

pub fn import(gradebook: &Gradebook, args: &ImportArgs) -> Result<(), Error> {
    let refused = |cause: roster::Error| {
        let path = args.file.display();
        Error::Failed(format!("{path}: {cause}. Nothing was imported"))
    };
    let file = File::open(&args.file).map_err(|cause| refused(cause.into()))?;
    let id_column = args.id_column.as_deref();
    let output = args.output.as_deref();
    let Some(heading) = &args.tokens_into else {
        let list = roster::read(file, id_column).map_err(refused)?;
        return enrol(gradebook, &list, output, &write_table);
    };
    let list = TokenList::read(file, id_column, heading).map_err(refused)?;
    let write_list = |issued: &[Issued], out: &mut dyn Write| {
        let filled = list.fill(issued);
        remarks(&filled.remarks);
        out.write_all(&filled.bytes)
    };
    enrol(gradebook, &list.class_list, output, &write_list)
}

fn enrol(
    gradebook: &Gradebook,
    list: &ClassList,
    output: Option<&Path>,
    write: WriteTokens,
) -> Result<(), Error> {
    let new = with_delivery(output, write, |deliver| {
        gradebook.import(
            &Vec::from_iter(list.students.iter().map(roster::Student::applicant)),
            deliver,
        )
    })?;
    let known = list.students.len() - new;
    remarks(&list.remarks);
    remark(&format!(
        "{new} new, {known} already known and left as they were"
    ));
    Ok(())
}

pub fn reissue(
    gradebook: &Gradebook,
    id: Option<&str>,
    output: Option<&Path>,
) -> Result<(), Error> {
    with_delivery(output, &write_table, |deliver| {
        gradebook.reissue(id, deliver)
    })
}

pub fn list(gradebook: &Gradebook, format: Format) -> Result<(), Error> {
    let class = gradebook.class()?;
    print_with(|out| format.class(&class, out))
}

fn write_table(issued: &[Issued], out: &mut dyn Write) -> io::Result<()> {
    export::tokens(issued, out)
}

/// Runs `issue` with a way to deliver tokens: to the new file `output`, or else to standard output.
fn with_delivery<T>(
    output: Option<&Path>,
    write: WriteTokens,
    issue: impl FnOnce(Deliver) -> Result<T, gradebook::Error>,
) -> Result<T, Error> {
    let Some(path) = output else {
        return Ok(issue(&|issued| write(issued, &mut io::stdout()))?);
    };
    let file = gradebook::create_private(path).map_err(|cause| {
        Error::Failed(format!(
            "{}: {cause}; --output writes only a new file. Nothing was changed",
            path.display()
        ))
    })?;
    let result = issue(&|issued| {
        write(issued, &mut &file)?;
        file.sync_all()?;
        // The file's name is part of its directory, which must reach the disk too.
        let directory = Path::new(".").join(path).with_file_name(".");
        File::open(directory)?.sync_all()
    });
    if result.is_err() {
        // The tokens in the file were not stored, so nobody should hand them out.
        _ = fs::remove_file(path);
    }
    Ok(result?)
}
