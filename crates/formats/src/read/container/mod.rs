//! Files that hold other files or tables: zip archives, `.npz`, `.xlsx` and Parquet.
//!
//! Each is turned into members that the other readers know: an archive into its files, a sheet into
//! CSV, and arrays or columns into JSON Lines. So names, rules and limits mean the same everywhere.

mod arrays;
mod background;
#[cfg(feature = "parquet")]
mod parquet;
mod stored;
mod workbook;

use super::limits;
use super::source::{self, Content};
use crate::ReadOptions;
#[cfg(feature = "parquet")]
use crate::parquet_kind::Kinds;
use background::{Sender, channel};
use nonet_escape::terminal;
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use stored::Stored;
use zip::ZipArchive;

#[cfg(not(feature = "parquet"))]
type Kinds = ();

/// The bytes that are passed between the threads at a time.
const BLOCK: usize = 256 << 10;

/// Archives inside one another. A zip of `.npz` files has two.
const DEPTH: usize = 3;

/// The bytes of one member, as they are unpacked. Dropping it skips the rest.
pub(super) struct Member {
    block: Cursor<Vec<u8>>,
    /// The lock is never contended. It only lets a reader be shared, as one of a plain file can.
    blocks: Mutex<Receiver<io::Result<Vec<u8>>>>,
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let next = self.blocks.get_mut().ok().and_then(|blocks| blocks.recv().ok());
            self.block = Cursor::new(next.transpose()?.unwrap_or_default());
        }
        self.block.read(buffer)
    }
}

type Named = io::Result<(String, Member)>;

/// The members of a container, each with its name. One that is a single table has one, with no
/// name.
pub(super) struct Members {
    members: Option<Mutex<Receiver<Named>>>,
    thread: Option<JoinHandle<()>>,
    /// Those of the first Parquet table, which are known before its first row.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    pub(super) kinds: Arc<OnceLock<Kinds>>,
}

impl Members {
    /// Takes the members that the `options` ask for.
    pub(super) fn open(
        content: Content,
        input: &mut dyn Read,
        is_packed: bool,
        options: &ReadOptions,
    ) -> io::Result<Self> {
        let stored = Stored::new(input, is_packed)?;
        let (members, received) = channel(0);
        let (wanted, partition) = (options.member.clone(), options.partition.clone());
        let kinds = Arc::default();
        let shared = Arc::clone(&kinds);
        let thread = background::start(move || {
            let unpacker = Unpacker {
                members: &members,
                folder: String::new(),
                depth: 1,
                wanted,
                table: (partition.as_deref().unwrap_or_default(), &shared),
            };
            if let Err(error) = unpacker.container(content, stored) {
                _ = members.send(Err(error));
            }
        })?;
        Ok(Self { members: Some(Mutex::new(received)), thread, kinds })
    }
}

/// The last member must have been dropped.
impl Iterator for Members {
    type Item = Named;

    fn next(&mut self) -> Option<Named> {
        self.members.as_mut()?.get_mut().ok()?.recv().ok()
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        // With nobody to send to, the thread ends.
        self.members = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Sends on the members of one container.
struct Unpacker<'a> {
    members: &'a Sender<Named>,
    /// The container's own name, if it is inside another.
    folder: String,
    depth: usize,
    wanted: Option<String>,
    /// For a Parquet table: its [partition](ReadOptions::partition), and where its kinds go.
    #[cfg_attr(not(feature = "parquet"), allow(dead_code))]
    table: (&'a str, &'a OnceLock<Kinds>),
}

/// Where a member's bytes go.
type Output = BufWriter<Blocks>;

struct Blocks(Sender<io::Result<Vec<u8>>>);

impl Write for Blocks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let block = bytes[..bytes.len().min(BLOCK)].to_vec();
        let length = block.len();
        self.0.send(Ok(block)).map(|()| length).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Unpacker<'_> {
    fn container(&self, content: Content, stored: Stored) -> io::Result<()> {
        guarded(|| match content {
            #[cfg(feature = "parquet")]
            Content::Parquet => self.member("", |out| parquet::write_rows(stored, self.table, out)),
            #[cfg(not(feature = "parquet"))]
            Content::Parquet => Err(damaged(source::NO_PARQUET)),
            _ => self.archive(
                ZipArchive::new(stored)
                    .map_err(|error| damaged(format!("cannot read the zip archive: {error}")))?,
            ),
        })
    }

    fn archive(&self, mut archive: ZipArchive<Stored>) -> io::Result<()> {
        let has = |name: &str| archive.index_for_name(name).is_some();
        if has("xl/workbook.xml") {
            return workbook::unpack(self, archive);
        } else if has("[Content_Types].xml") || has("META-INF/manifest.xml") {
            return Err(damaged(
                "this is an office document, but no .xlsx workbook; save it as that or as CSV",
            ));
        }
        let names = archive.file_names().map(|name| name.unwrap_or_default().into_owned());
        let files = Vec::from_iter(names.enumerate().filter(|(_, name)| !is_incidental(name)));
        let are_arrays = files.iter().all(|(_, name)| name.ends_with(".npy"));
        let files = files.into_iter().map(|(index, name)| match name.strip_suffix(".npy") {
            Some(name) if are_arrays => (index, name.to_owned()),
            _ => (index, name),
        });
        let files = self.choose(files.collect())?;
        if are_arrays && files.len() > 1 {
            return arrays::unpack(self, &archive, &files);
        }
        for (index, name) in files {
            let named = |error: io::Error| damaged(format!("cannot unpack {name:?}: {error}"));
            let file = archive.by_index(index).map_err(|error| named(error.into()))?;
            match source::unpack(file).map_err(named)? {
                (Content::Text | Content::Array, mut bytes) => {
                    self.member(&name, |out| io::copy(&mut bytes, out).map(drop))?
                }
                _ if self.depth == DEPTH => {
                    return Err(named(damaged(format!("archives may be only {DEPTH} deep"))));
                }
                (content, mut bytes) => {
                    let inner = Unpacker {
                        folder: self.path(&name),
                        depth: self.depth + 1,
                        wanted: None,
                        ..*self
                    };
                    Stored::new(&mut bytes, true)
                        .and_then(|stored| inner.container(content, stored))
                        .map_err(named)?
                }
            }
        }
        Ok(())
    }

    /// The one of these members that has the wanted name, or else those with that text in theirs.
    fn choose<T>(&self, mut all: Vec<(T, String)>) -> io::Result<Vec<(T, String)>> {
        let Some(wanted) = &self.wanted else { return Ok(all) };
        let has_it = all.iter().any(|(_, name)| name == wanted);
        let fits =
            |name: &String| if has_it { name == wanted } else { name.contains(wanted.as_str()) };
        if !all.iter().any(|(_, name)| fits(name)) {
            let known = Vec::from_iter(all.iter().take(20).map(|(_, name)| name));
            return Err(damaged(format!("found no member {wanted:?} among {known:?}")));
        }
        all.retain(|(_, name)| fits(name));
        Ok(all)
    }

    fn path(&self, name: &str) -> String {
        terminal::safe(format!("{}/{name}", self.folder).trim_matches('/')).into_owned()
    }

    /// Sends the member that `write` makes. It fails only if the reader has gone.
    fn member(
        &self,
        name: &str,
        write: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> io::Result<()> {
        let (blocks, received) = channel(2);
        let member = Member { block: Cursor::default(), blocks: Mutex::new(received) };
        self.members.send(Ok((self.path(name), member))).map_err(|_| io::ErrorKind::BrokenPipe)?;
        let mut out = BufWriter::with_capacity(BLOCK, Blocks(blocks.clone()));
        let written = guarded(|| write(&mut out));
        // The rows before a fault are good.
        _ = out.flush();
        _ = written.map_err(|error| blocks.send(Err(damaged(error))));
        Ok(())
    }
}

/// Whether a file of an archive is a folder, or only describes the others.
fn is_incidental(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    name.is_empty()
        || path.contains("__MACOSX/")
        || [".", "readme", "licen", "copying"].iter().any(|start| name.starts_with(start))
}

/// A library may panic on a damaged file. The end of its thread must not look like the end of the
/// file.
fn guarded(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    result.unwrap_or_else(|_| Err(damaged("the file is damaged")))
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, terminal::safe(&cause.to_string()).into_owned())
}

/// Refuses a part that has to be held whole, if it unpacks to too many `bytes`.
fn check_size(part: &str, bytes: u128) -> io::Result<()> {
    match bytes <= limits::UNPACKED as u128 {
        true => Ok(()),
        false => Err(damaged(format!(
            "{part} unpacks to more than the limit of {} MiB",
            limits::UNPACKED >> 20
        ))),
    }
}
