//! Opening the SQLite file: creating it, and checking its version first.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::error::Cause;

/// The migration at index n leads from version n to version n + 1.
const MIGRATIONS: [&str; 4] = [
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
    include_str!("schema-4.sql"),
];
const VERSION: u32 = MIGRATIONS.len() as u32;

/// SQLite's locks have no queue: whoever waits for one has to keep trying. SQLite's own
/// timeout soon tries only ten times a second, and misses the gaps in a busy daemon's writes.
const LOCK_POLL: Duration = Duration::from_millis(1);
/// A writer rests this long after each commit, so that a waiting process finds the lock free.
pub const REST_AFTER_WRITE: Duration = LOCK_POLL.saturating_mul(3);

pub fn open(path: &Path, patience: Duration) -> Result<Connection, Cause> {
    if !path.try_exists()? {
        return Err(Cause::Missing);
    }
    let mut database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let deadline = Instant::now() + patience;
    database.busy_handler(Some(move |_tries| {
        thread::sleep(LOCK_POLL);
        Instant::now() < deadline
    }))?;
    // A file of a newer format must be refused before anything else touches it.
    version(&database)?;
    // SQLite's default journal keeps the gradebook in one self-contained file. A change is
    // committed when that journal is deleted, and EXTRA makes the deletion reach the disk.
    // With secure_delete, a removed student's name does not linger in the file.
    database.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
    )?;
    Ok(database)
}

fn version(database: &Connection) -> Result<u32, Cause> {
    match database.pragma_query_value(None, "user_version", |row| row.get(0))? {
        found if found > VERSION => Err(Cause::Newer {
            found,
            known: VERSION,
        }),
        found => Ok(found),
    }
}

/// Brings the format up to date, in one transaction.
pub fn migrate(database: &mut Connection) -> Result<(), Cause> {
    if version(database)? == VERSION {
        return Ok(());
    }
    let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have migrated the file while this one waited for the lock.
    let found = version(&change)?;
    if found == 0 && change.prepare("SELECT 1 FROM sqlite_schema")?.exists([])? {
        return Err(Cause::Foreign);
    }
    for migration in &MIGRATIONS[found as usize..] {
        change.execute_batch(migration)?;
    }
    change.pragma_update(None, "user_version", VERSION)?;
    Ok(change.commit()?)
}

/// The gradebook in the current format, for reading. An old file that cannot be written,
/// such as an archived backup or one on a full disk, is copied into memory and migrated there.
pub fn readable(mut database: Connection) -> Result<Connection, Cause> {
    let Err(cause) = migrate(&mut database) else {
        return Ok(database);
    };
    if cause.is_lock() || version(&database)? == 0 {
        return Err(cause);
    }
    // Two connections share a database in memory if they give it the same name.
    let name = format!("file:/{}?vfs=memdb", rand::random::<u128>());
    let mut copy = Connection::open(&name)?;
    back_up(&database, name.as_bytes())?;
    migrate(&mut copy)?;
    Ok(copy)
}

/// Has SQLite write a consistent copy into the empty database with this name.
pub fn back_up(database: &Connection, name: &[u8]) -> Result<(), Cause> {
    database.execute("VACUUM INTO CAST(?1 AS TEXT)", [name])?;
    Ok(())
}

/// Creates an empty file for the database unless there is one.
pub fn create(path: &Path) -> io::Result<()> {
    let directory = path.parent().unwrap_or(path);
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(directory)?;
    // Only its owner can read the file, because it will hold names and results.
    let mut options = OpenOptions::new();
    match options.write(true).create_new(true).mode(0o600).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        Err(error) => Err(error),
        Ok(file) => {
            // A tutor may get here first, as root, and the daemon must still get in.
            let owner = fs::metadata(directory)?;
            if file.metadata()?.uid() == 0 && owner.uid() != 0 {
                fchown(&file, Some(owner.uid()), Some(owner.gid()))?;
            }
            Ok(())
        }
    }
}
