//! `spield roster`: the class list and its tokens.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::files::{WriteTokens, with_delivery};
use super::output::{print_with, remark, remarks};
use crate::cli::Error;
use crate::cli::args::tutor::ImportArgs;
use crate::course::lists::export::{self, Format};
use crate::course::lists::roster::{self, ClassList, TokenList};
use crate::gradebook::{Cause, Gradebook, Issued};

pub fn import(gradebook: &Gradebook, args: &ImportArgs) -> Result<(), Error> {
    let refused = |cause: roster::Error| refusal(args, cause);
    let file = File::open(&args.file).map_err(|cause| refused(cause.into()))?;
    let id_column = args.id_column.as_deref();
    let Some(heading) = &args.tokens_into else {
        let list = roster::read(file, id_column).map_err(refused)?;
        return enrol(gradebook, &list, args, &write_table);
    };
    let list = TokenList::read(file, id_column, heading).map_err(refused)?;
    let write_list = |issued: &[Issued], out: &mut dyn Write| {
        let filled = list.fill(issued);
        remarks(&filled.remarks);
        out.write_all(&filled.bytes)
    };
    enrol(gradebook, &list.class_list, args, &write_list)
}

fn refusal(args: &ImportArgs, cause: impl Display) -> Error {
    let path = args.file.display();
    Error::Failed(format!("{path}: {cause}. Nothing was imported"))
}

fn enrol(
    gradebook: &Gradebook,
    list: &ClassList,
    args: &ImportArgs,
    write: WriteTokens,
) -> Result<(), Error> {
    let applicants = Vec::from_iter(list.students.iter().map(roster::Student::applicant));
    let imported = with_delivery(args.output.as_deref(), write, |deliver| {
        gradebook.import(&applicants, deliver)
    })?;
    let new = imported.map_err(|error| match error.cause {
        Cause::InRow(index, cause) => {
            let place = &list.students[index].place;
            refusal(args, format!("{place}: {cause}"))
        }
        _ => error.into(),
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
    let reissued = with_delivery(output, &write_table, |deliver| {
        gradebook.reissue(id, deliver)
    })?;
    Ok(reissued?)
}

pub fn list(gradebook: &Gradebook, format: Format) -> Result<(), Error> {
    let class = gradebook.class()?;
    print_with(|out| format.class(&class, out))
}

fn write_table(issued: &[Issued], out: &mut dyn Write) -> io::Result<()> {
    export::tokens(issued, out)
}
